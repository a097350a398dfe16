"""What the builder's steps share: the characteristics so far, and the budgets that every magic draws on."""

from collections.abc import Iterable

from dropleaf import Context, Modifier, Need, Number
from dropleaf_plugins.creation import Budget, Build
from dropleaf_rules.norns import free
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.tables import PEOPLES, People, stand_in
from dropleaf_rules.norns.numbers import line

plugin = part("creation", "The builder, and random characters.", "creation")

PEOPLE_STEP, SKILLS_STEP, MAGIC_STEP, TRAITS_STEP = (
    ("people", "People", 10),
    ("skills", "Skills", 30),
    ("magic", "Magic", 40),
    ("traits", "Traits", 60),
)


@plugin.decides
def decide_norns_dice(ctx: Context, build: Build, need: Need, dice: str) -> str | None:
    """Other dice for a characteristic, as with a taint. The choice "taint" is locked once POW is rolled."""


def people_in(ctx: Context, build: Build) -> People:
    return PEOPLES.at(ctx)[build.text("people") or "human"]


def rolled(build: Build, need: Need) -> int:
    """An average, until it is rolled."""
    return max(1, min(200, need.average if (total := build.total(need.id)) is None else total))


def skill_field(ctx: Context, build: Build, key: str, label: str, start: int = 0, hint: str = "") -> Number:
    """Points put into a skill, kept under `key`."""
    most = max(0, stand_in(ctx, "starting_cap") - start)
    return Number(name=key, label=f"{label} points", hint=f"Now {start + build.number(key)}%. {hint}", min=0, max=most)


def skill_budget(spent: Iterable[tuple[str, int]]) -> Budget:
    """Joins the builder's budget of skill points. Each entry is a label and what was put into it."""
    return Budget("skills", "Skill points", [line(label, -points) for label, points in spent if points])


def free_budget(ctx: Context, build: Build, lines: Iterable[Modifier]) -> list[Budget]:
    """Joins the builder's FREE, while that rule is on."""
    counts = ctx.is_on(free.plugin.id) and people_in(ctx, build).associations
    return [Budget("free", "FREE", list(lines))] if counts else []
