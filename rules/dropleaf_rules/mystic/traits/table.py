"""The advantages and disadvantages, what they cost together, and which cannot be had."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from dropleaf import Context, Model, RuleTable
from dropleaf_plugins.advantages import Trait, clash
from dropleaf_rules.mystic.character import Race, Skill, Stat

Counts = Mapping[str, int]  # Copies, by trait.

UNLIMITED = 100  # The `most` of a trait that the book puts no limit on.
CONTACTS = ("mundane_contact", "street_contact", "mage_contact")
_FROM_HISTORY = ("history_national", "history_world", "familiarity_area")
_SCORING_PREJUDICES = 3


class Test(Model):
    label: str
    passed: str
    failed: str
    stat: Stat = "intuition"


class MysticTrait(Trait):
    saves: dict[str, int] = {}  # By what the save is against.
    immune: list[str] = []  # Saves against these always pass.
    proof: str | None = None  # A tag of damage: none is taken, or half if it is magical.
    bars: list[str] = []  # Skills, by id or tag.
    doubles: list[str] = []
    free_skill: str | None = None
    ladder: str | None = None  # On one ladder, the best scores in full, the next half and the rest 1 each.
    approval: bool = False
    wanted: bool = False
    bars_buying_firearms: bool = False
    test: Test | None = None


ADVANTAGES = RuleTable("advantage", MysticTrait, Path(__file__).with_name("advantages.toml"))
DISADVANTAGES = RuleTable("disadvantage", MysticTrait, Path(__file__).with_name("disadvantages.toml"))


Traits = Mapping[str, MysticTrait]


def all_traits(ctx: Context) -> Traits:
    return {**ADVANTAGES.at(ctx), **DISADVANTAGES.at(ctx)}


def book_traits() -> Traits:
    """For calculators, which have no table."""
    return {**ADVANTAGES.rows, **DISADVANTAGES.rows}


def cost_for(trait: MysticTrait, race: Race) -> int:
    return 2 if trait.id == "universal_digestion" and race.poison_protection else trait.cost


def disadvantage_points(held: Counts, rows: Traits) -> dict[str, int]:
    """What each trait scores."""
    scores: dict[str, int] = {}
    places: dict[str, int] = {}
    traits = [rows[key] for key in held]
    for trait in sorted(traits, key=lambda trait: (trait.id != "government_agent", trait.cost)):
        value, count = -trait.cost, held[trait.id]
        if trait.ladder:
            first = places.get(trait.ladder, 0)
            places[trait.ladder] = first + count
            scores[trait.id] = sum({0: value, 1: value // 2}.get(place, 1) for place in range(first, first + count))
        elif trait.id == "corporate_enemy":
            scores[trait.id] = value + count - 1
        else:
            scores[trait.id] = value * (min(count, _SCORING_PREJUDICES) if trait.id == "prejudice" else count)
    return scores


def race_objection(trait_id: str, race: Race) -> str | None:
    barred = {"dark_elf": "albinism", "shadoe": "dormant_illness"}.get(race.id) == trait_id
    if barred or (race.shifts and trait_id in ("fast_metabolism", "hyper_metabolism")):
        return f"A {race.name} cannot have it."
    return None


def unmet_need(trait_id: str, held: Counts, aptitude: int) -> str | None:
    if trait_id == "magic_amplifier" and aptitude < 5:
        return "It needs a Magical Aptitude of 5 or more."
    if trait_id == "magic_dampener" and aptitude > 20:
        return "It needs a Magical Aptitude of 20 or less."
    if trait_id == "drug_addiction" and not any(key in held for key in CONTACTS):
        return "It needs a mundane, street or mage contact to supply it."
    return None


def contradictions(held: Counts, race: Race, rows: Traits) -> Iterator[str]:
    traits = [rows[key] for key in held]
    for trait in traits:
        if reason := clash(trait, traits) or race_objection(trait.id, race):
            yield f"{trait.name}: {reason}"


def barred_by(skill: Skill, held: Counts, rows: Traits) -> MysticTrait | None:
    return next((trait for key in held if skill.is_among((trait := rows[key]).bars)), None)


def education_cost(skill: Skill, ranks: int, held: Counts, rows: Traits) -> int:
    each = 1 + ("outside_timeline" in held and skill.id in _FROM_HISTORY)
    if any(skill.is_among(rows[key].doubles) for key in held):
        each *= 2
    if "asthma" in held and "exertion" in skill.tags and not skill.levelled:
        each *= 3
    return -(-each * ranks // 2) if "natural_linguist" in held and "language" in skill.tags else each * ranks
