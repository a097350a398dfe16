"""Random characters. Each follows the calling of a ready-made one, with its own race, scores and personality."""

from collections.abc import Iterator

from dropleaf import Choice, Context, FormField, Option, total
from dropleaf_plugins.creation import Build, pick
from dropleaf_plugins.wealth import post
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character.skills import known_skill, training
from dropleaf_rules.micea.creation import draft
from dropleaf_rules.micea.creation.age import AGE
from dropleaf_rules.micea.creation.draft import (
    ADVANTAGE_BASKET,
    DISADVANTAGES_BASKET,
    MONEY,
    SKILLS_BASKET,
    drafted,
    point_lines,
)
from dropleaf_rules.micea.creation.purse import quarters_for
from dropleaf_rules.micea.samples import READY_MADE, ReadyMade
from dropleaf_rules.micea.tables import ADVANTAGES, ATTRIBUTES, RACES, figures

plugin = part("npcs", "Random characters with a calling and its gear.", draft.plugin.id)

_CALLING = "calling"
_ANY = Option(value="", label="Any")


@plugin.hook
def collect_npc_fields(ctx: Context) -> Iterator[FormField]:
    races = [Option(value=race.id, label=f"{race.name} ({race.kind})") for race in RACES.at(ctx).values()]
    callings = [Option(value=row.id, label=row.calling) for row in READY_MADE.rows.values()]
    yield Choice(name="race", label="Race", options=[_ANY, *races])
    yield Choice(name=_CALLING, label="Calling", options=[_ANY, *callings])


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    choices, rules = build.choices, figures(ctx)
    choices[_CALLING] = build.text(_CALLING) or pick(ctx, list(READY_MADE.rows))
    model = READY_MADE[build.text(_CALLING)]
    if step == "origin":
        choices["race"] = build.text("race") or pick(ctx, list(RACES.at(ctx)))
        choices.update({"clan": model.clan, "standing": model.standing, MONEY: model.money_points})
        choices[AGE] = int(ctx.roll("3d10+14").total)
    elif step == "attributes":
        for key in ATTRIBUTES.at(ctx):
            varied = model.attributes.get(key, 10) + int(ctx.roll("2d3-4").total)
            choices[key] = max(rules.least_attribute, min(rules.most_attribute, varied))
    elif step == "advantages":
        for key, level in model.gifts.items():
            build.put(ADVANTAGE_BASKET if key in ADVANTAGES.at(ctx) else DISADVANTAGES_BASKET, key, level)
    elif step == "skills":
        _train(ctx, build, model)


def _train(ctx: Context, build: Build, model: ReadyMade) -> None:
    """The calling's skills, the most important first, each as near its usual level as the points allow."""
    creature = drafted(ctx, build)
    left = total(point_lines(ctx, creature))
    for key, usual in model.skills.items():
        known = training(ctx, creature, known_skill(ctx, key))
        aim = max(known.first_level, min(known.figures.starting_skill_cap, usual + int(ctx.roll("1d3-2").total)))
        if level := next((n for n in range(aim, known.first_level - 1, -1) if known.cost(n) <= left), None):
            build.put(SKILLS_BASKET, key, level)
            left -= known.cost(level)


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if model := READY_MADE.rows.get(build.text(_CALLING)):
        cost = model.outfit(ctx, build.character)
        if ctx.is_on("wealth"):
            post(ctx, build.character, -min(cost, quarters_for(ctx, build.number(MONEY))), "Starting gear")
