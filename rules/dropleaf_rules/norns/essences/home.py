"""Essences in their own game: the builder's part, and a ready-made invoker."""

from collections.abc import Iterator

from dropleaf import Character, Context, Toggle
from dropleaf_plugins.creation import Budget, Build, Step
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.creation.draft import MAGIC_STEP, free_budget
from dropleaf_rules.norns.essences.kinds import Embodiment, Essence, Investment, Invoker
from dropleaf_rules.norns.essences.plugin import plugin as essences
from dropleaf_rules.norns.essences.sums import LABEL
from dropleaf_rules.norns.needs import WIL
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.samples import ReadyMade
from dropleaf_rules.norns.scores import change

building = part("essence_creation", "Invoking essences can be chosen in the builder.", "norns.creation", essences.id)
sample = part("essence_sample", "A ready-made invoker.", essences.id)

_CHOSEN = "essences"
_INVOKER = ReadyMade(
    id="invoker",
    name="Invoker",
    description="A wandering paladin with an essence of knowledge, and the holiness to call more.",
    age=44,
    scores=[13, 13, 13, 11, 14, 17, 15, 11, 10, 3, 4],
    skills={"melee": 70, "defend": 60, "persuade": 60, "lore": 55, "memory": 45, "heal": 60, "notice": 50},
    equipped=["medium", "medium_armour"],
)


@building.hook
def collect_steps() -> Iterator[Step]:
    yield Step(*MAGIC_STEP, [Toggle(name=_CHOSEN, label=LABEL, hint="Costs 1 FREE. Holiness is earned in play.")])


@building.hook
def collect_budgets(ctx: Context, build: Build) -> list[Budget]:
    return free_budget(ctx, build, [line(LABEL, -1)]) if build.flag(_CHOSEN) else []


@building.hook
def react_built(ctx: Context, build: Build) -> None:
    if build.flag(_CHOSEN):
        ctx.data(build.character, Invoker).trained = True


@sample.sample(_INVOKER.id, _INVOKER.name, _INVOKER.description)
def build_invoker(ctx: Context, character: Character) -> None:
    _INVOKER.build(ctx, character)
    invoker = ctx.data(character, Invoker)
    invoker.trained, invoker.holiness = True, 40
    body = Embodiment(kind="knowledge_basic", thing="a worn psalter", subject="memory", second_skill="lore")
    essence = ctx.add(Essence(character=character.id, body=body, power=11, intelligence=19))
    ctx.add(Investment(character=character.id, essence=essence.id))
    change(ctx, character, WIL, -1)
