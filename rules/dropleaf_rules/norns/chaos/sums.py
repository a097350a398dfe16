"""What chaos adds to a character's skills, reserves and rolls."""

from collections.abc import Iterator
from functools import partial

from dropleaf import Breakdown, Character, Context, Modifier, Query
from dropleaf_plugins.checks import Ability, Rating, Rolled
from dropleaf_plugins.combat import Blow
from dropleaf_plugins.magic import Casting, Pool
from dropleaf_rules.norns.chaos.design import SKILLED_SENSES
from dropleaf_rules.norns.chaos.fighting import CHANCES, Drain, blow_modifiers
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import SKILL, Shape, Shaper, Working, shapes_in_use, working_of, workings
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.chaos.things import SIZING, scaled
from dropleaf_rules.norns.chaos.veils import STATES, STORE, stored_points
from dropleaf_rules.norns.d100 import TAG
from dropleaf_rules.norns.needs import CHARACTERISTICS
from dropleaf_rules.norns.numbers import BEST_SKILL, line
from dropleaf_rules.norns.powers.points import MAGIC_POINTS, Magic, overnight
from dropleaf_rules.norns.scores import target_of
from dropleaf_rules.norns.skills import Skill

LABEL = "Chaos shaping"


@plugin.hook
def collect_norns_magics(ctx: Context, character: Character) -> Iterator[Magic]:
    if ctx.data(character, Shaper).skill is not None:
        yield Magic(LABEL, uses_points=False)
    if any(power.effect in STATES for shape in shapes_in_use(ctx, character) for power in shape.powers):
        yield Magic("Shaped chaos", free=0)


@plugin.hook
def collect_abilities() -> Iterator[Ability]:
    yield Ability(SKILL, LABEL, "Chaos")
    yield from (Ability(f"norns_{key}", POWERS[key].name, "Chaos") for key in SKILLED_SENSES)


@plugin.hook
def collect_norns_skills(ctx: Context, character: Character) -> Iterator[Skill]:
    if (shaper := ctx.data(character, Shaper)).skill is not None:
        yield Skill(SKILL, LABEL, shaper.skill, partial(setattr, shaper, "skill"))
    for key, each in {each.row.id: each for each in workings(ctx, character, *SKILLED_SENSES)}.items():
        yield Skill(
            f"norns_{key}", each.row.name, min(BEST_SKILL, each.power.value), partial(setattr, each.power, "value")
        )


@plugin.hook
def decide_rating(ability: str) -> Rating | None:
    return Rating(CHANCES[ability][0], [line(*CHANCES[ability])], frozenset({TAG})) if ability in CHANCES else None


@plugin.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    lines = [line(each.name, points) for each in shapes_in_use(ctx, character) if (points := stored_points(ctx, each))]
    if lines:
        yield Pool(STORE, "Points in shapes", Breakdown(modifiers=lines), overnight, "Most points in shapes", False)


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    pools = casting.spell.pools
    if MAGIC_POINTS in pools and STORE not in pools and any(collect_pools(ctx, casting.caster(ctx))):
        pools.append(STORE)


def _knowledge(ctx: Context, query: Query) -> list[Working]:
    if "roll" not in query.tags or query.target == SIZING:
        return []
    shapes = shapes_in_use(ctx, query.character)
    found = [(s, p) for s in shapes for p in s.powers if p.effect == "knowledge" and p.subject in query.tags]
    return [working_of(ctx, shape, power) for shape, power in found]


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target.startswith("norns_"):
        for drain in ctx.all(Drain, of=query.character):
            yield Modifier(
                label="Drained", amount=-drain.amount, target=target_of(CHARACTERISTICS[drain.characteristic])
            )
    elif isinstance(query.about, Blow):
        yield from blow_modifiers(ctx, query, query.about)
    for each in _knowledge(ctx, query) if ctx.ids(Shape, of=query.character) else ():
        dice, sides = each.measure
        percent = each.measure.fixed if each.fixed else min(dice * sides, each.power.value)
        yield Modifier(label=each.shape.name, amount=scaled(ctx, query.character, each.power.subject, percent))


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    """Knowledge is in flux: its dice are thrown afresh after each use, so the next roll's chance can be shown."""
    for each in _knowledge(ctx, rolled.query) if rolled.mode != "blind" else ():
        if not each.fixed:
            each.power.value = int(ctx.roll(each.dice).total)
