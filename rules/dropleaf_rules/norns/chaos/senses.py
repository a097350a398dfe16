"""Shaped senses: the dark that they see through, the hidden that they find, and the danger that they warn of."""

from collections.abc import Iterator

from dropleaf import Character, Context, Sense, characters_within, feet_between, position_of
from dropleaf_plugins import combat
from dropleaf_rules.norns.chaos.design import describe
from dropleaf_rules.norns.chaos.formulas import acuity
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import Shape, Working, shapes_in_use, working_of, workings
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.chaos.things import ask_gm
from dropleaf_rules.norns.chaos.veils import darkness_over, picked, uncover, upkeep_of
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.numbers import feet_in

_FARTHEST_METRES = 3000


@plugin.decides
def decide_norns_true_sight(ctx: Context, character: Character) -> bool | None:
    """Whether it sees the invisible by some other magic."""


def reach_feet(working: Working) -> int:
    if not working.row.natural and working.power.mode == "passive":
        return 0
    found = acuity(working.row.id, working.points, working.power.extra)
    return feet_in(100 * min(_FARTHEST_METRES, (found.range_m if found else 0) or working.row.reach_m))


def _finders(ctx: Context, character: Character) -> list[Working]:
    if not ctx.ids(Shape, of=character):
        return []
    return workings(ctx, character, *(row.id for row in POWERS.at(ctx).values() if row.finds))


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    return (Sense(dark_feet=reach_feet(working)) for working in _finders(ctx, character))


def foiled(ctx: Context, seeker: Character, other: Character) -> set[str]:
    """The special senses that fail between the two."""
    dark = [*darkness_over(ctx, seeker), *darkness_over(ctx, other)]
    veiled = {sense for working in workings(ctx, other, "veil") for sense in picked(working)}
    return veiled | {sense for each in dark for sense in each.blocks}


def _finds(ctx: Context, working: Working, other: Character) -> bool:
    seeker = working.shape.bearer(ctx)
    here, there = position_of(ctx, seeker), position_of(ctx, other)
    feet = (feet_between(ctx, here, there) if here and there else None) or 1
    return feet <= reach_feet(working) and working.row.id not in foiled(ctx, seeker, other)


def perceives(ctx: Context, seeker: Character, other: Character) -> bool:
    in_the_dark = any(darkness_over(ctx, seeker)) or any(darkness_over(ctx, other))
    if not in_the_dark and (not upkeep_of(ctx, other, "invisibility") or decide_norns_true_sight(ctx, seeker)):
        return True
    return any(_finds(ctx, working, other) for working in _finders(ctx, seeker))


def point_out(ctx: Context, character: Character) -> bool:
    """Puts an invisible character back on everyone's map. It is still hard to hit."""
    if upkeep := upkeep_of(ctx, character, "invisibility"):
        uncover(ctx, upkeep)
    return upkeep is not None


def sweep(ctx: Context, working: Working) -> None:
    """Tells who is in range, and who notices an active sense. Those whom the GM has hidden are left to the GM."""
    seeker, row = working.shape.bearer(ctx), working.row
    here = position_of(ctx, seeker)
    near = [each for each, _ in characters_within(ctx, here, reach_feet(working)) if each is not seeker] if here else []
    for other in near:
        if row.finds and _finds(ctx, working, other) and point_out(ctx, other):
            ctx.card.say(f"{row.name} finds {other}, who is invisible", tone="good")
        if working.power.mode == "active" and workings(ctx, other, row.id):
            ctx.card.say(f"{other} notices the active {row.name.lower()}", seen_by=other.owners(ctx))
    veiled = [f"{other}" for other in ctx.all(Character) if row.id in foiled(ctx, seeker, other)]
    text = f"{row.text} This one: {describe(ctx, working)}." + f" It fails on {', '.join(veiled)}." * bool(veiled)
    ask_gm(ctx, seeker, f"{seeker} uses {row.name.lower()}", text)


def _chance(ctx: Context, character: Character, text: str, chance: int) -> bool:
    roll = ctx.roll("1d100", by=character)
    passed = passes(chance, int(roll.total))
    verdict = "Success" if passed else "Failure"
    ctx.card.say(f"{text}, at {chance}%", roll=roll, verdict=verdict, seen_by=character.insiders(ctx))
    return passed


def sense_powers(ctx: Context, working: Working, other: Character) -> None:
    seeker = working.shape.bearer(ctx)
    shapes = [] if "powersense" in foiled(ctx, seeker, other) else ctx.all(Shape, of=other)
    found = [working_of(ctx, shape, power) for shape in shapes if shape.stage == "kept" for power in shape.powers]
    ctx.card.say(f"{other} bears {'shaped' if found else 'no'} chaos", seen_by=seeker.owners(ctx))
    keenness = acuity("powersense", working.points)
    if largest := sorted(found, key=lambda each: -each.power.cost)[: keenness.detail if keenness else 0]:
        exact = _chance(ctx, seeker, "To learn their strength", working.points)
        for each in largest:
            strength = f", {each.power.cost} points: {describe(ctx, each)}" if exact else ""
            ctx.card.say(f"{each.row.name}{strength}", seen_by=seeker.owners(ctx))


def sense_danger(ctx: Context, working: Working) -> bool:
    return _chance(ctx, working.shape.bearer(ctx), "Danger sense", working.roll(ctx, "the chance of a warning"))


@plugin.hook
def react_condition_started(ctx: Context, condition: combat.Condition) -> None:
    character = ctx.get(Character, condition.character)
    if condition.type == "surprised" and shapes_in_use(ctx, character):
        for working in workings(ctx, character, "danger_sense")[:1]:
            if not ctx.has_card:
                ctx.post(f"{character} senses for danger", seen_by=character.insiders(ctx))
            if sense_danger(ctx, working):
                ctx.card.say(f"{character} felt it coming", tone="good", seen_by=character.audience(ctx))
                combat.end_condition(ctx, condition)
