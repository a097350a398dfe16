"""Spells that are aimed at other spells: quelling and countering, and banishing, binding or birthing a spirit."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import Character, Choice, Context, FormField, Model, Modifier, Option, Refusal
from dropleaf_plugins.magic import Casting, interrupt
from dropleaf_rules.norns.d100 import struggle
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.scores import characteristic, sacrifice
from dropleaf_rules.norns.wizardry import formulas
from dropleaf_rules.norns.wizardry.formulas import FORMS, QUELL
from dropleaf_rules.norns.wizardry.schools import SCHOOLS, Tongue, plugin
from dropleaf_rules.norns.wizardry.works import Work, end_work, live_works, recipe_of, weaken

_NOTE = "norns_undoing"
_WAYS = {
    "quell": (QUELL, "removes twice its own difficulty from the weaker element"),
    "counter": (FORMS["counter"], "cancels any spell that is no harder"),
    "banish": (FORMS["banish"], "dismisses a spirit"),
    "bind": (FORMS["bind"], "ties a spirit to an item"),
    "birth": (FORMS["birth"], "makes a spirit lasting, for 1 POW"),
}


@plugin.decides
def decide_norns_thread(ctx: Context, character: Character) -> str | None:
    """The name of a garment of theirs that can hold spirits."""


@dataclass(frozen=True, slots=True)
class Quarry:
    """A spell that lasts, or one that is still being spoken."""

    id: str
    name: str
    tongue: str
    difficulty: int
    bearer: Character
    work: Work | None


class Undoing(Model):
    way: str
    quarry: str
    removes: int
    item: str


def _quarries(ctx: Context) -> Iterator[Quarry]:
    for work in live_works(ctx):
        yield Quarry(work.id, work.name, work.recipe.tongue, work.difficulty, ctx.get(Character, work.character), work)
    for casting in ctx.all(Casting):
        if recipe := recipe_of(casting):
            name = f"{recipe.name}, being spoken"
            yield Quarry(casting.id, name, recipe.tongue, recipe.difficulty, casting.caster(ctx), None)


def fields(ctx: Context) -> list[FormField]:
    ways = [Option(value=key, label=f"{key.capitalize()} ({cost}%)", hint=hint) for key, (cost, hint) in _WAYS.items()]
    options = [
        Option(
            value=each.id,
            label=f"{each.name}: {each.tongue} {each.difficulty}%, with {each.bearer}",
            seen_by=each.bearer.audience(ctx),
        )
        for each in _quarries(ctx)
    ]
    against = Choice(name="quarry", label="Against", options=[Option(value="", label="Choose a spell"), *options])
    return [Choice(name="way", label="Form", options=ways), against]


def _find(ctx: Context, key: str) -> Quarry | None:
    return next((each for each in _quarries(ctx) if each.id == key), None)


def declare(ctx: Context, casting: Casting, tongue: Tongue) -> tuple[str, list[Modifier]]:
    """Its name and its difficulty. What cannot work is refused."""
    way, caster, item = casting.text("way"), casting.caster(ctx), " ".join(casting.text("item").split())
    if (quarry := _find(ctx, casting.text("quarry"))) is None:
        raise Refusal("Choose the spell or spirit that it is aimed at.")
    difficulty, removes = _WAYS[way][0], quarry.difficulty
    if way == "quell":
        difficulty = casting.number("strength") or formulas.quelling_needed(quarry.difficulty)
        removes = formulas.quelled(tongue.id, quarry.tongue, quarry.difficulty, difficulty)
        if quarry.work is None and removes < quarry.difficulty:
            raise Refusal(
                f"A spell that is being spoken must be quelled whole: {formulas.quelling_needed(quarry.difficulty)}%."
            )
    elif way == "counter":
        if quarry.tongue not in SCHOOLS.rows or quarry.difficulty > difficulty:
            raise Refusal(f"A counter cancels elemental wizardry of {difficulty}% at most.")
    elif quarry.work is None or quarry.work.form != "invocation":
        raise Refusal(f"Only an invoked spirit answers to {way}.")
    elif way != "banish" and quarry.tongue != tongue.id:
        raise Refusal(f"That spirit answers only to the language of {quarry.tongue}.")
    elif way == "birth" and (quarry.work.lasting or characteristic(ctx, caster, POW) < 2):
        raise Refusal("That spirit is lasting already." if quarry.work.lasting else f"{caster} cannot spare 1 POW.")
    elif way == "bind" and not (item := item or decide_norns_thread(ctx, caster) or ""):
        raise Refusal("Name an item to bind it to. A spirit shirt serves only if it has enchanted thread.")
    casting.targets = [quarry.bearer.id]
    casting.notes[_NOTE] = Undoing(way=way, quarry=quarry.id, removes=removes, item=item).to_json()
    return way.capitalize(), [line(way.capitalize(), difficulty)]


def take_effect(ctx: Context, casting: Casting) -> None:
    if _NOTE not in casting.notes:
        return
    undoing, caster = Undoing.model_validate(casting.notes[_NOTE]), casting.caster(ctx)
    if (quarry := _find(ctx, undoing.quarry)) is None:
        ctx.card.say("What it was aimed at is gone", tone="muted")
    elif (work := quarry.work) is None:
        interrupt(ctx, quarry.bearer, "is quelled" if undoing.way == "quell" else "is countered")
    elif undoing.way in ("quell", "counter") and undoing.removes < work.difficulty:
        text = f"{work.name} is weakened: {work.difficulty}% → {work.difficulty - undoing.removes}%"
        ctx.card.say(text, seen_by=quarry.bearer.audience(ctx))
        weaken(ctx, work, work.difficulty - undoing.removes)
    elif undoing.way == "birth":
        if characteristic(ctx, caster, POW) > 1:
            sacrifice(ctx, caster, POW, 1)
            work.lasting = True
            ctx.card.say(f"{work.name} is born to last", tone="good", seen_by=quarry.bearer.audience(ctx))
    elif undoing.way in ("banish", "bind") and not struggle(ctx, caster, work.power).roll(ctx).passed:
        ctx.card.say(f"{work.name} holds out", tone="muted", seen_by=quarry.bearer.audience(ctx))
    elif undoing.way == "bind":
        work.character, work.caster, work.bound_to = caster.id, caster.id, undoing.item
        ctx.card.say(f"{work.name} is bound to {undoing.item}", tone="good", seen_by=caster.audience(ctx))
    else:
        end_work(ctx, work)
