"""Chaos shaping in its own game: the builder's part, and a ready-made shaper."""

from collections.abc import Iterator

from dropleaf import Character, Context, Toggle, Widget
from dropleaf_plugins.creation import Budget, Build, Step
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.chaos.formulas import native_skill
from dropleaf_rules.norns.chaos.plugin import plugin as shaping
from dropleaf_rules.norns.chaos.shapes import Bond, Power, Shape, Shaper
from dropleaf_rules.norns.chaos.sums import LABEL
from dropleaf_rules.norns.creation.draft import MAGIC_STEP, free_budget, rolled, skill_budget, skill_field
from dropleaf_rules.norns.free import FREE_SKILL
from dropleaf_rules.norns.needs import INT, POW
from dropleaf_rules.norns.numbers import BEST_SKILL, line
from dropleaf_rules.norns.samples import ReadyMade
from dropleaf_rules.norns.scores import change

building = part("chaos_creation", "Chaos shaping can be chosen in the builder.", "norns.creation", shaping.id)
sample = part("chaos_sample", "A ready-made chaos shaper.", shaping.id)

_CHOSEN, _POINTS = "chaos_shaping", "on_chaos_shaping"
_SHAPER = ReadyMade(
    id="shaper",
    name="Shaper",
    description="A Shannella chaos shaper, in a mantle of her own making.",
    people="shannella",
    age=38,
    scores=[10, 14, 12, 13, 19, 20, 14, 16, 7, 3, 4],
    skills={"melee": 60, "defend": 55, "craft": 65, "lore": 55, "notice": 40, "stealth": 30},
    equipped=["medium"],
)


def _native(build: Build) -> int:
    return native_skill(rolled(build, POW), rolled(build, INT))


@building.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    parts: list[Widget] = [Toggle(name=_CHOSEN, label=LABEL, hint="Costs 1 FREE.")]
    if build.flag(_CHOSEN):
        parts.append(skill_field(ctx, build, _POINTS, LABEL, _native(build), "It limits the points you can shape."))
    yield Step(*MAGIC_STEP, parts)


@building.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    if build.flag(_CHOSEN):
        yield skill_budget([(LABEL, build.number(_POINTS))])
        mastery = [line(f"{LABEL} over {FREE_SKILL}%", -1)] * (_native(build) + build.number(_POINTS) > FREE_SKILL)
        yield from free_budget(ctx, build, [line(LABEL, -1), *mastery])


@building.hook
def react_built(ctx: Context, build: Build) -> None:
    if build.flag(_CHOSEN):
        ctx.data(build.character, Shaper).skill = min(BEST_SKILL, _native(build) + build.number(_POINTS))


@sample.sample(_SHAPER.id, _SHAPER.name, _SHAPER.description)
def build_shaper(ctx: Context, character: Character) -> None:
    _SHAPER.build(ctx, character)
    ctx.data(character, Shaper).skill = 75
    powers = [Power(effect="armor", points=10, extra=12), Power(effect="infravision", points=15)]
    mantle = ctx.add(
        Shape(character=character.id, name="Shifting mantle", stage="kept", dice=2, power=8, powers=powers)
    )
    ctx.add(Bond(character=character.id, shape=mantle.id, complete=True, bound=True))
    change(ctx, character, POW, -1)
