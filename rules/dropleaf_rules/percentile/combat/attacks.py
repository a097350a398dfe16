"""Declaring an attack, its target number and its damage."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, FormField, Modifier, Number, Option, Toggle
from dropleaf_plugins.combat import Attack, Blow, Damage
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat import formulas
from dropleaf_rules.percentile.combat.formulas import RANGES, USUAL_RANGE, RangeBand
from dropleaf_rules.percentile.combat.state import (
    Fighter,
    defensive_steps,
    fighting,
    kind_of,
    next_action,
    off_hand_is_free,
)
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS
from dropleaf_rules.percentile.numbers import signed

_BY_THE_MAP = "map"


@fighting.hook
def collect_attack_options(ctx: Context) -> Iterator[FormField]:
    rules = figures(ctx)
    yield Number(
        name="mighty_blow",
        label="Mighty blow",
        hint=f"Each step is {signed(rules.mighty_blow_modifier)} to hit and +1 damage, hand to hand.",
        min=0,
        max=20,
    )
    yield Toggle(
        name="higher_ground",
        label="Higher ground or horseback",
        hint=f"{signed(rules.higher_ground_modifier)}, hand to hand.",
        advanced=True,
    )
    bands = [Option(value=band.id, label=f"{band.name} ({signed(band.modifier)})") for band in RANGES.at(ctx).values()]
    yield Choice(
        name="range",
        label="Range",
        hint="For a shot or a throw.",
        options=[Option(value=_BY_THE_MAP, label="Measure it on the map"), *bands],
        advanced=True,
    )


@fighting.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if kind_of(attack.weapon) == "offhand" and not off_hand_is_free(ctx, attack.attacker):
        yield f"{attack.attacker} has already used the off hand this round."


def attack_modifiers(ctx: Context, attack: Attack) -> list[Modifier]:
    if (kind := kind_of(attack.weapon)) is None:
        return []
    return formulas.attack_lines(
        kind,
        rating(ctx, attack.attacker, attack.weapon.ability),
        next_action(ctx, attack.attacker),
        figures(ctx),
        higher_ground=attack.options.get("higher_ground") is True,
        mighty_blow=_mighty_blow(attack),
        defensive=defensive_steps(ctx, attack.attacker),
        band=_band(ctx, attack),
    )


def _mighty_blow(attack: Attack) -> int:
    steps = attack.options.get("mighty_blow")
    return steps if isinstance(steps, int) and kind_of(attack.weapon) != "ranged" else 0


def _band(ctx: Context, attack: Attack) -> RangeBand:
    if (chosen := str(attack.options.get("range"))) in RANGES.at(ctx):
        return RANGES.at(ctx)[chosen]
    row = WEAPONS.at(ctx).get(attack.weapon.kind)
    if row and attack.feet is not None:
        return formulas.band_at(ctx, attack.feet, row.range_feet)
    return RANGES.at(ctx)[USUAL_RANGE]


@fighting.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if not isinstance(blow, Attack) or (kind := kind_of(blow.weapon)) is None:
        return None
    attacker, weapon = blow.attacker, blow.weapon
    row = WEAPONS.at(ctx).get(weapon.kind)
    bonus = row.damage if row else figures(ctx).shield_bash_damage * (weapon.kind in SHIELDS.at(ctx))
    skill = _specialist_skill(ctx, attacker, weapon.kind, weapon.ability)
    lines = formulas.damage_lines(rating(ctx, attacker, "might"), bonus, _mighty_blow(blow), skill)
    return Damage(weapon.dice, lines, temporary=kind == "brawling")


def _specialist_skill(ctx: Context, character: Character, weapon: str, ability: str) -> int:
    skill = rating(ctx, character, ability)
    return (
        skill
        if skill >= figures(ctx).specialist_from and weapon and ctx.data(character, Fighter).specialism == weapon
        else 0
    )
