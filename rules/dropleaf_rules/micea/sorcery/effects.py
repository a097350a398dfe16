"""What comes of a casting: the price of failure, a resisted Strike, and the Ward."""

from collections.abc import Iterator

from dropleaf import Breakdown, Character, Context, Modifier, Query, Tag
from dropleaf_plugins.combat import Blow, break_rest
from dropleaf_plugins.magic import Casting, end_effect, marks_on
from dropleaf_rules.micea.numbers import line
from dropleaf_rules.micea.sorcery import formulas
from dropleaf_rules.micea.sorcery.casting import ART, WARD
from dropleaf_rules.micea.sorcery.spells import plugin


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.art != ART:
        return
    if casting.step == "roll" and casting.result and not casting.result.passed:
        casting.quote.cost = Breakdown(modifiers=[line("A failure", formulas.FAILURE_COST)])
    elif casting.step == "pay":
        break_rest(ctx, casting.caster(ctx))
    elif casting.step == "resist" and casting.resisting:
        casting.stopped = False
    elif casting.step == "apply" and (target := ctx.find(Character, casting.target)):
        _fill_ward(ctx, casting, target)


def _fill_ward(ctx: Context, casting: Casting, target: Character) -> None:
    for ward in marks_on(ctx, target, WARD):
        if ward.enchantment == casting.enchantment and ward.working.dice:
            roll = ctx.roll(ward.working.dice, by=casting.caster(ctx))
            ward.amount = int(roll.total)
            ctx.card.say("The Ward can absorb", roll=roll, seen_by=target.insiders(ctx))


@plugin.hook
def collect_modifiers(query: Query) -> Iterator[Modifier]:
    if query.target == "damage" and isinstance(blow := query.about, Blow) and blow.notes.get("resisted"):
        rolled = sum(blow.damage_faces)
        yield line("Resisted: half", formulas.resisted(rolled) - rolled)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    for ward in marks_on(ctx, blow.target, WARD) if blow.step == "soak" and blow.taken else ():
        absorbed = min(ward.amount, blow.taken)
        blow.taken, ward.amount = blow.taken - absorbed, ward.amount - absorbed
        ctx.card.say(f"The Ward absorbs {absorbed}", tone="good", seen_by=blow.target.insiders(ctx))
        if not ward.amount:
            end_effect(ctx, ward)


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    for ward in marks_on(ctx, character, WARD):
        yield Tag(text=f"Ward absorbs {ward.amount}", tone="good")
