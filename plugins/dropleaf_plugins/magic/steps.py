"""What happens at each step of a casting, and what people are asked first."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_

from dropleaf import Character, Choice, Context, Json, Modifier, Number, Option, Question, Refusal
from dropleaf_plugins.checks import Check, Grade, adjustment, modifier_field, prepare
from dropleaf_plugins.combat import round_seconds, say_about
from dropleaf_plugins.magic.castings import Casting, StoredSpell, casting_of, existing
from dropleaf_plugins.magic.effects import enchant
from dropleaf_plugins.magic.fights import is_aware, is_helpless, time_in_words
from dropleaf_plugins.magic.hooks import collect_immunities, decide_may_resist
from dropleaf_plugins.magic.pools import available, schedule_nights, spend
from dropleaf_plugins.magic.quoting import casting_check, cost_of, draw_up, objections_to, out_of_reach
from dropleaf_plugins.magic.workings import lasts, work

_SAVES: dict[Grade, str] = {"critical": "Resisted", "success": "Resisted", "failure": "Fails", "fumble": "Fails"}
_CASTS: dict[Grade, str] = {"critical": "Critical", "success": "Success", "failure": "Failure", "fumble": "Mishap"}


def declare(ctx: Context, casting: Casting) -> None:
    if casting.answers and casting.source is None:
        try:
            draw_up(ctx, casting)
        except Refusal as refusal:  # The rules or the caster changed while the question was open.
            casting.stop(ctx, refusal.message)
            return
        if not casting.overridden and (objection := next(objections_to(ctx, casting), None)):
            casting.stop(ctx, objection)
            return
    for target in existing(ctx, casting.targets) if not casting.quote.unseen else ():
        ctx.card.say(f"At {target}", tone="muted", seen_by=target.audience(ctx))
    if casting.quote.cost.modifiers:
        ctx.card.say("Cost", breakdown=casting.quote.cost, seen_by=casting.caster(ctx).insiders(ctx))


def _free_helpers(ctx: Context, casting: Casting) -> list[Character]:
    return [each for each in existing(ctx, casting.helpers) if not is_helpless(ctx, each) and not casting_of(ctx, each)]


def ask_helpers(ctx: Context, casting: Casting) -> Iterator[Question]:
    options = [Option(value="yes", label="Join"), Option(value="no", label="Stay out")]
    length = time_in_words(ctx, casting.quote.rounds.total * round_seconds(ctx))
    for helper in _free_helpers(ctx, casting):
        most = min(cost_of(casting), available(ctx, helper, casting.spell.pools, as_shown=True))
        yield Question(
            id=f"join:{helper.id}",
            title=f"{casting.caster(ctx)} asks {helper} to join in {casting.spell.name}",
            text=f"It takes {length} and costs {cost_of(casting)} in all. Helpers pay first.",
            fields=[
                Choice(name="answer", label="Answer", options=options),
                Number(name="offer", label="Pay at most", min=0, max=most),
            ],
            character=helper.id,
        )


def join(ctx: Context, casting: Casting) -> None:
    if not casting.quote.invited:
        return
    free = {helper.id for helper in _free_helpers(ctx, casting)}
    for helper in existing(ctx, casting.helpers):
        answer: Json = casting.answers.get(f"join:{helper.id}", {})
        if joins := helper.id in free and answer.get("answer") == "yes":
            casting.offers[helper.id] = answer["offer"]
        ctx.card.say(f"{helper} {'joins' if joins else 'stays out'}", seen_by=helper.audience(ctx))
    casting.helpers = list(casting.offers)
    if _falls_short(ctx, casting) and not casting.quote.perilous:
        casting.stop(ctx, f"Between them they cannot pay {cost_of(casting)}.")


def _falls_short(ctx: Context, casting: Casting) -> bool:
    pools = casting.spell.pools
    offered = sum(min(casting.offers[each.id], available(ctx, each, pools)) for each in existing(ctx, casting.helpers))
    return not casting.overridden and offered + available(ctx, casting.caster(ctx), pools) < cost_of(casting)


def roll(ctx: Context, casting: Casting) -> None:
    quote, short = casting.quote, _falls_short(ctx, casting)
    too_far = quote.unseen and any(out_of_reach(ctx, casting, each) for each in existing(ctx, casting.targets))
    if short and not quote.perilous:
        casting.stop(ctx, f"There is no longer enough to pay {cost_of(casting)}.")
    elif check := casting_check(ctx, casting, doomed=quote.doomed or short or too_far):
        casting.result = check.roll(ctx, f"{casting.caster(ctx)}: {check.label}", verdicts=_CASTS)


def pay(ctx: Context, casting: Casting) -> None:
    owed = cost_of(casting)
    for payer in (*existing(ctx, casting.helpers), casting.caster(ctx)) if owed else ():
        casting.paid[payer.id] = spend(ctx, payer, casting.spell.pools, min(owed, casting.offers.get(payer.id, owed)))
        owed -= casting.paid[payer.id]
    casting.stopped = casting.result is not None and not casting.result.passed


def store(ctx: Context, casting: Casting) -> None:
    if keeping := casting.quote.keeping:
        caster = casting.caster(ctx)
        held_back = casting.paid.get(caster.id, 0) if keeping.holds_back else 0
        ctx.add(StoredSpell(character=caster.id, spell=casting.spell, keeping=keeping, held_back=held_back))
        ctx.card.say(f"{keeping.label}: {casting.spell.name} is ready", tone="good", seen_by=caster.insiders(ctx))
        schedule_nights(ctx, caster)
        casting.stopped = True


def loose(ctx: Context, casting: Casting) -> Iterator[Casting]:
    """A casting of its own for each target."""
    caster, spell, targets = casting.caster(ctx), casting.spell, existing(ctx, casting.targets)
    concerned = reduce(or_, (target.owners(ctx) for target in targets), caster.audience(ctx))
    if concerned & casting.witnesses != concerned:  # The first card was kept from them, along with its caster.
        seen_by = reduce(or_, (target.audience(ctx) for target in targets), concerned)
        ctx.post(f"{caster} casts {spell.name}", seen_by=seen_by)
    if not targets:
        ctx.card.say("The spell finds no target", tone="muted")
    elif any(lasts(spell, working) for working in spell.workings):
        casting.enchantment = enchant(ctx, caster, spell).id
    for target in targets:
        yield casting.model_copy(deep=True, update={"target": target.id, "step": "touch"})


def _resistance_id(casting: Casting) -> str:
    """Two questions, so that a standing answer to curses does not shrug off healing."""
    return "resist_harm" if casting.spell.hostile else "resist_help"


def _save(ctx: Context, casting: Casting, target: Character, extra: int = 0, without: Collection[str] = ()) -> Check:
    spell = casting.spell
    lines = [Modifier(label=label, amount=amount, fixed=True) for label, amount in spell.save_modifiers.items()]
    lines += adjustment(extra, "The GM's adjustment")
    ability = spell.resisted_with or ""
    return prepare(
        ctx, target, ability, target="magic_save", tags=spell.tags, about=casting, extra=lines, without=without
    )


def ask_resistance(ctx: Context, casting: Casting, target: Character) -> Iterator[Question]:
    spell = casting.spell
    willing = target.id == casting.character and not casting.fumbled
    if willing or spell.resisted_with is None or not is_aware(ctx, target) or out_of_reach(ctx, casting, target):
        return
    if decide_may_resist(ctx, casting, target) is False:
        return
    options = [
        Option(value="resist", label="Resist", breakdown=_save(ctx, casting, target).breakdown),
        Option(value="accept", label="Accept"),
    ]
    options = options if spell.hostile else options[::-1]
    yield Question(
        id=_resistance_id(casting),
        title=f"{target}: resist the spell?",
        text=f"{casting.caster(ctx)} casts {spell.name}.",
        fields=[Choice(name="answer", label="Answer", options=options, untick="without"), modifier_field(gm_only=True)],
        character=target.id,
        standing="Against harmful spells" if spell.hostile else "Against helpful spells",
    )


def reach(ctx: Context, casting: Casting, target: Character) -> None:
    answer = casting.answers.get(_resistance_id(casting), {})
    casting.resisting = answer.get("answer") == "resist" and is_aware(ctx, target)
    if out_of_reach(ctx, casting, target):
        casting.stopped = True
        ctx.card.say(f"{target} is out of reach", tone="muted", seen_by=target.audience(ctx))


def resist(ctx: Context, casting: Casting, target: Character) -> None:
    if immunities := collect_immunities(ctx, casting, target):
        casting.stopped = True
        say_about(ctx, target, f"{target} is unaffected: {immunities[0]}", f"{target} is unaffected", tone="muted")
    elif casting.resisting:
        answer: Json = casting.answers[_resistance_id(casting)]
        check = _save(ctx, casting, target, answer["modifier"], answer["without"])
        casting.stopped = casting.resisted = check.roll(ctx, f"{target}: {check.label}", verdicts=_SAVES).passed


def apply(ctx: Context, casting: Casting, target: Character) -> None:
    for working in casting.spell.workings:
        work(ctx, casting, target, working)
