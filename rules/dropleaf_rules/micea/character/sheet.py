"""The sheet: who a character is, its scores, skills and personality."""

from collections.abc import Callable, Iterator

from dropleaf import Character, Context, Figure, Grid, Note, Section, Widget
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.character.creature import (
    Creature,
    attribute_breakdown,
    creature_of,
    derived,
    healing_breakdown,
    openly,
    speed_breakdown,
)
from dropleaf_rules.micea.character.editing import editing_section
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL
from dropleaf_rules.micea.character.skills import learned
from dropleaf_rules.micea.tables import ATTRIBUTES, CLANS, RACES, RELIGIONS, STANDINGS, TRAITS, figures


def passion_id(name: str) -> str:
    return f"passion:{name.lower()}"


def rolled_sections(ctx: Context, character: Character, show: Callable[[str], Figure]) -> list[Section]:
    """`show` takes an ability's id."""
    creature = creature_of(ctx, character)
    attributes: list[Widget] = [show(key) for key in ATTRIBUTES.at(ctx)]
    skills: list[Widget] = [show(each.skill.id) for each in learned(ctx, creature)]
    passions: list[Widget] = [show(passion_id(name)) for name in creature.passions]
    return [
        Section(id="attributes", title="Attributes", order=20, widgets=attributes),
        Section(id="skills", title="Skills", order=30, widgets=skills),
        Section(id="passions", title="Passions", tab="Traits", order=42, widgets=passions or [Note(text="None.")]),
    ]


@book.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    creature = creature_of(ctx, character)
    if not ctx.is_on("checks"):  # With it, the same figures come with a button to roll them.
        yield from rolled_sections(ctx, character, _plain_figures(ctx, character).__getitem__)
    yield Section(id="secondary", title="Body", order=25, widgets=_secondary(ctx, character))
    yield Section(id="origin", title="Race and clan", order=35, widgets=list(_origin(ctx, creature)))
    yield Section(id="personality", title="Personality", tab="Traits", order=44, widgets=[_traits(ctx, creature)])
    yield editing_section(ctx, character)


def _plain_figures(ctx: Context, character: Character) -> dict[str, Figure]:
    creature = creature_of(ctx, character)
    found = {
        key: Figure(label=row.name, breakdown=attribute_breakdown(ctx, character, key))
        for key, row in ATTRIBUTES.at(ctx).items()
    }
    for known in learned(ctx, creature):
        found[known.skill.id] = Figure(label=known.skill.name, text=str(known.level))
    return found | {passion_id(name): Figure(label=name, text=str(n)) for name, n in creature.passions.items()}


def _secondary(ctx: Context, character: Character) -> list[Widget]:
    body, speed = derived(ctx, character), speed_breakdown(ctx, character)
    return [
        Figure(label="Damage", text=f"{body.damage_dice}d6"),
        Figure(label="Speed", breakdown=speed),
        Figure(label="Move", text=f"{openly(speed.modifiers) * figures(ctx).metres_per_speed} m"),
        Figure(label="Knockout above", text=str(body.unconsciousness)),
        Figure(label="Heals in a week", breakdown=healing_breakdown(ctx, character)),
        Figure(label="Base mana", text=str(body.mana)),
    ]


def _origin(ctx: Context, creature: Creature) -> Iterator[Widget]:
    race, clan = RACES.at(ctx)[creature.race], CLANS.at(ctx)[creature.clan]
    standing = STANDINGS.at(ctx)[creature.standing]
    yield Figure(label="Race", text=f"{race.name} ({race.kind})")
    yield Figure(label="Clan", text=clan.name)
    yield Figure(label="Standing", text=standing.name)
    yield Figure(label="Religion", text=RELIGIONS.at(ctx)[creature.religion].name)
    yield from (Note(text=row.note, tone="warning") for row in (clan, standing) if row.note)


def _traits(ctx: Context, creature: Creature) -> Grid:
    lefts = ((pair, creature.left_trait(pair.id)) for pair in TRAITS.at(ctx).values())
    rows = [[pair.name, str(left), pair.opposite, str(PAIR_TOTAL - left)] for pair, left in lefts]
    return Grid(label="Trait pairs", columns=["Trait", "Level", "Opposite", "Level"], rows=rows, numeric=[1, 3])
