"""Random characters, each shaped by a calling so that stats, skills and gear fit together."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from dropleaf import Choice, Context, FormField, Model, Option, RuleTable
from dropleaf_plugins.creation import Build, Plan, Throw, pick
from dropleaf_rules.mystic.character import RACES, SKILLS, STATS, Stat
from dropleaf_rules.mystic.character.races import race_rolled
from dropleaf_rules.mystic.character.skills import TEACHER_LEVEL
from dropleaf_rules.mystic.combat import outfit
from dropleaf_rules.mystic.creation.plugin import plugin
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.traits import held

MAGE = "mage"
_LEFT_FOR_MAGIC = {"points": 4, "education": 10}
_FLAWS = ("code_of_honor", "impulsive", "loyalty", "vengeful", "tobacco_addict", "hidden_secret", "rival_known")
_EDGES = ("mundane_contact", "street_contact", "close_relative", "mage_contact", "ambidextrous", "fear_competent")


class Calling(Model):
    id: str
    name: str
    stats: list[Stat]
    skills: list[str]
    gear: list[str]


CALLINGS = RuleTable("calling", Calling, Path(__file__).with_name("callings.toml"))


@plugin.hook
def collect_npc_fields(ctx: Context) -> Iterator[FormField]:
    for name, table in (("calling", CALLINGS), ("race", RACES)):
        options = [Option(value=row.id, label=row.name) for row in table.at(ctx).values()]
        yield Choice(name=name, label=name.capitalize(), options=[Option(value="", label="Any"), *options])


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    choices = build.choices
    if step == "origin":
        choices["race"] = build.text("race") or race_rolled(RACES.at(ctx), int(ctx.roll("1d100").total)).id
        choices["calling"] = build.text("calling") or pick(ctx, list(CALLINGS.rows))
    elif step == "traits":
        build.put("advantages", pick(ctx, _EDGES), 1)
        if ctx.is_on(held.disadvantages.id):
            build.put("disadvantages", pick(ctx, _FLAWS), 1)
    elif step == "body":
        choices["frame"] = pick(ctx, ["male", "female"])
        choices["physique"] = pick(ctx, ["average", "average", "athletic", "husky", "underweight"])
        if not isinstance(dice := Plan(ctx, build).find(Throw, "height_roll").dice, str):
            dice(ctx)
    elif step == "stats":
        _buy_stats(ctx, build, CALLINGS[build.text("calling")])
    elif step == "skills":
        _buy_skills(ctx, build, CALLINGS[build.text("calling")])


def _left(ctx: Context, build: Build, budget: str) -> int:
    kept = _LEFT_FOR_MAGIC[budget] * (build.text("calling") == MAGE)
    return Plan(ctx, build).budgets[budget].left - kept


def _buy_stats(ctx: Context, build: Build, calling: Calling) -> None:
    limits, stats = Draft(ctx, build).limits, {}
    for name, (least, most) in limits.items():
        wanted = int(ctx.roll("15+1d10" if name in calling.stats else "1d4" if name == "aptitude" else "7+1d10").total)
        stats[name] = max(least, min(most, wanted + 10 * (name == "education")))
    build.choices.update(stats.items())
    left, htk = _left(ctx, build, "points"), 0
    shares = cycle([*calling.stats, "education", *(name for name in STATS if name != "aptitude"), "education"])
    while left > 0:
        if stats[name := next(shares)] < limits[name][1]:
            stats[name], left = stats[name] + 1, left - 1
        elif name == "hardiness" and htk < 3:
            htk, left = htk + 1, left - 1
    build.choices.update(stats.items(), htk_points=htk)


def _buy_skills(ctx: Context, build: Build, calling: Calling) -> None:
    """The first of a calling's skills get most. A long education spills over into others, short of mastery."""
    free, left = Draft(ctx, build).free_ranks, _left(ctx, build, "education")
    others = [skill.id for skill in SKILLS.rows.values() if skill.levelled and skill.difficulty == "easy"]
    for place, key in enumerate(dict.fromkeys([*calling.skills, *(pick(ctx, others) for _ in range(left // 4))])):
        wanted = max(3, min(TEACHER_LEVEL - 1, 6 - place + int(ctx.roll("1d4").total)))
        ranks = max(0, min(left, wanted - free[key]))
        build.put("skills", key, ranks)
        left -= ranks


def equip_for_calling(ctx: Context, build: Build) -> None:
    if calling := CALLINGS.rows.get(build.text("calling")):
        outfit(ctx, build.character, *calling.gear)
