"""The sums of a fight, as lines of a breakdown. The table and the calculators both add these up."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from dropleaf import Amount, Context, Model, Modifier, Name, RuleTable
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.figures import Figures
from dropleaf_rules.percentile.gear.tables import ShieldMaterial
from dropleaf_rules.percentile.numbers import Count, line, up

AttackKind = Literal["melee", "brawling", "ranged", "offhand"]
DefenceKind = Literal["parry", "block", "dodge", "offhand", "shield"]
ShieldState = Literal["intact", "shattered", "dented"]
Ambush = Literal["surprise", "noticed", "fumble"]

OFF_HAND = ("offhand", "shield")


class RangeBand(Model):
    id: str
    name: Name
    modifier: Amount
    feet: int = Field(default=0, ge=0, le=10_000, description="It ends at this many feet.")
    ranges: int = Field(default=0, ge=0, le=100, description="And this many times the weapon's range.")

    def limit(self, range_feet: int) -> int:
        return self.feet + self.ranges * range_feet


class Material(Model):
    id: str
    name: Name
    stops: Count


RANGES = book.table(RuleTable("range", RangeBand, Path(__file__).with_name("ranges.toml")))
MATERIALS = book.table(RuleTable("cover", Material, Path(__file__).with_name("materials.toml")))
USUAL_RANGE = "moderate"


def band_at(ctx: Context, feet: int, range_feet: int) -> RangeBand:
    bands = sorted(RANGES.at(ctx).values(), key=lambda band: band.limit(range_feet))
    return next((band for band in bands if feet <= band.limit(range_feet)), bands[-1])


def longest_shot(ctx: Context, range_feet: int) -> int:
    return max(band.limit(range_feet) for band in RANGES.at(ctx).values())


def ambush_by_stealth(stealth: int, roll: int) -> Ambush | None:
    """None after a plain failure, when it comes down to the enemy's Perception."""
    if roll <= stealth:
        return "surprise"
    return "fumble" if roll >= 2 * stealth else None


def closing_line(feet: int, rules: Figures) -> Modifier:
    return line(f"Closing {feet} ft", rules.initiative_per_ten_feet * up(feet, 10), "Initiative")


def outpaces(initiative: int, other: int, rules: Figures) -> bool:
    """Whether the other fighter gets no defence against this one's first attack of a round."""
    return initiative - other >= rules.lead_that_bars_defence


def halving_line(label: str, skill: int, rule: str) -> Modifier:
    return line(f"{label}: half", up(skill, 2) - skill, rule)


def action_penalty(kind: str, number: int, rules: Figures) -> int:
    """The off hand's one action stands outside the round's count."""
    return 0 if number == 1 or kind in OFF_HAND else rules.second_action_modifier << (number - 2)


def action_line(kind: str, skill: int, number: int, rules: Figures) -> Modifier:
    if kind in OFF_HAND:
        return halving_line("Off hand", skill, "Melee Modifiers")
    return line(f"Action {number} this round", action_penalty(kind, number, rules), "Combat")


def attack_lines(
    kind: AttackKind,
    skill: int,
    number: int,
    rules: Figures,
    *,
    higher_ground: bool,
    mighty_blow: int,
    defensive: int,
    band: RangeBand,
) -> list[Modifier]:
    lines = [action_line(kind, skill, number, rules)]
    if kind == "ranged":
        return [*lines, line(f"Range: {band.name.lower()}", band.modifier, "Ranged Modifiers")]
    lines.append(line("Higher ground", rules.higher_ground_modifier * higher_ground, "Melee Modifiers"))
    lines.append(line("Mighty blow", rules.mighty_blow_modifier * mighty_blow, "Melee Modifiers"))
    if kind != "brawling":
        lines.append(line("Fighting defensively", -rules.defensive_step * defensive, "Melee Modifiers"))
    return lines


def defence_lines(kind: DefenceKind, skill: int, number: int, rules: Figures, *, defensive: int) -> list[Modifier]:
    lines = [action_line(kind, skill, number, rules)]
    if kind in ("parry", *OFF_HAND):
        lines.append(line("Fighting defensively", rules.defensive_step * defensive, "Melee Modifiers"))
    return lines


def meets(defence: DefenceKind, attack: AttackKind) -> bool:
    if attack == "ranged":
        return defence in ("shield", "dodge")
    return attack == "brawling" or defence != "block"


def size_line(parrying: int, attacking: int, rules: Figures) -> Modifier:
    return line("Much smaller weapon", rules.small_weapon_parry_modifier * (attacking - parrying >= 2), "Combat")


def shield_after(material: ShieldMaterial, roll: int) -> ShieldState:
    if roll % 11 and roll != 100:
        return "intact"
    if material == "wood":
        return "shattered"
    return "intact" if roll % 2 else "dented"


def damage_lines(might: int, weapon: int, mighty_blow: int, specialist_skill: int) -> list[Modifier]:
    return [
        line("Might", up(might, 10), "Damage Levels"),
        line("Weapon", weapon, "Damage Levels"),
        line("Mighty blow", mighty_blow, "Melee Modifiers"),
        line("Specialist", up(specialist_skill, 10), "Damage Levels"),
    ]
