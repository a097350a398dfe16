"""A build read as the character it would make, and what any character has cost."""

from collections.abc import Mapping

from dropleaf import Context, Modifier
from dropleaf_plugins.creation import Build
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.creature import AVERAGE, Creature
from dropleaf_rules.micea.character.editing import Origin, origins
from dropleaf_rules.micea.character.skills import learned, skills
from dropleaf_rules.micea.numbers import HALVES, line
from dropleaf_rules.micea.tables import ATTRIBUTES, CLANS, RACES, RELIGIONS, STANDINGS, TRAITS, Pair, figures

plugin = part("creation", "Attributes, race, clan, personality and skills, bought with points.", "creation")

SKILLS_BASKET, SHIFTS_BASKET = "skills", "shifts"
ADVANTAGE_BASKET, DISADVANTAGES_BASKET = "advantage", "disadvantages"
MONEY = "money_points"


def trait_key(pair: Pair) -> str:
    return f"trait:{pair.id}"


def passion_key(race: str, name: str) -> str:
    return f"passion:{race}:{name}"


def sides(pair: Pair) -> tuple[str, str]:
    """The ids of the offers that shift a pair to its left and to its right."""
    return f"{pair.id}:left", f"{pair.id}:right"


def drafted(ctx: Context, build: Build) -> Creature:
    """What the GM has since taken out of the tables is left out here; the builder says so."""
    creature = Creature(attributes={key: build.number(key, AVERAGE) for key in ATTRIBUTES.at(ctx)})
    for origin, rows in origins(ctx).items():
        _choose(creature, origin, build.text(origin), rows)
    race, standing = RACES.at(ctx)[creature.race], STANDINGS.at(ctx)[creature.standing]
    shifts, known = build.basket(SHIFTS_BASKET), skills(ctx)
    for pair in TRAITS.at(ctx).values():
        if (rolled := build.total(trait_key(pair))) is not None:
            shift = sum(formulas.shift_towards(pair, each) for each in (race, RELIGIONS.at(ctx)[creature.religion]))
            left, right = (shifts.get(side, 0) for side in sides(pair))
            creature.traits[pair.id] = formulas.left_trait(rolled, shift, left - right, figures(ctx))
    for name in race.passion_dice():
        if (rolled := build.total(passion_key(race.id, name))) is not None:
            creature.passions[name] = formulas.passion(name, rolled, standing)
    creature.skills = {key: level for key, level in build.basket(SKILLS_BASKET).items() if key in known}
    creature.trait_points = sum(shifts.values())
    creature.money_points = build.number(MONEY) if ctx.is_on("wealth") else 0
    return creature


def _choose(creature: Creature, origin: Origin, chosen: str, rows: Mapping[str, object]) -> None:
    if chosen in rows:
        setattr(creature, origin, chosen)


def point_lines(ctx: Context, creature: Creature) -> list[Modifier]:
    """The starting points and all that they went on, in halves."""
    prices = ATTRIBUTES.at(ctx)
    whole = {
        "Attributes": formulas.attribute_cost({key: creature.bought(key) for key in prices}, prices),
        "Clan": CLANS.at(ctx)[creature.clan].cost,
        "Standing": STANDINGS.at(ctx)[creature.standing].cost,
        "Traits": creature.trait_points,
        "Money": creature.money_points,
    }
    return [
        line("To start with", HALVES * figures(ctx).starting_points),
        *(line(label, -HALVES * cost) for label, cost in whole.items() if cost),
        line("Skills", -sum(known.cost(known.level) for known in learned(ctx, creature))),
    ]
