"""Damage, what it does, and how it heals."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal, total
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.body import BODY, location_at
from dropleaf_rules.percentile.character.skills import UNTRAINED
from dropleaf_rules.percentile.combat.formulas import damage_lines
from dropleaf_rules.percentile.combat.injury import HEALER_DICE, Injury, injury, recovery, stun_rounds, wound_penalty
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import D10, Count, Percent
from dropleaf_rules.percentile.options.fixed_damage import fixed_line
from dropleaf_rules.percentile.options.hit_locations import Effect, effect_of
from dropleaf_rules.percentile.options.quick_kill import kills


class DamageTerms(Model):
    might: Percent
    dice: list[D10] = []
    modifier: int = 0
    unarmed: bool = False
    mighty_blow: Count = 0
    specialist_skill: Annotated[int, Field(ge=0, le=100)] = 0
    fixed: bool = False
    quick_kill: bool = False


class DamageResult(Model):
    raw: int
    temporary: bool
    kills: bool


def _misfit(args: DamageTerms) -> str | None:
    dice = args.dice
    if args.fixed:
        return "Fixed damage takes no dice." if dice else None
    if args.unarmed:
        return None if len(dice) == 1 and dice[0] <= 5 else "Unarmed damage takes one d5."
    exploded = dice and dice[-1] < 10 and all(face == 10 for face in dice[:-1])
    return None if exploded else "A weapon's dice are any number of 10s, then one from 1 to 9."


@book.calculator("percentile.damage")
def damage(args: DamageTerms) -> DamageResult:
    """The damage of a blow, before armour."""
    if problem := _misfit(args):
        raise Refusal(problem, code="invalid")
    start = fixed_line(figures(), unarmed=args.unarmed).amount if args.fixed else sum(args.dice)
    bonus = total(damage_lines(args.might, args.modifier, args.mighty_blow, args.specialist_skill))
    return DamageResult(raw=max(0, start + bonus), temporary=args.unarmed, kills=args.quick_kill and kills(args.dice))


class HitTerms(Model):
    raw: Count
    stamina: Percent
    location_roll: Percent
    aimed_at: str = ""
    armour: Count = 0
    cover: Count = 0
    defensive: Count = 0
    temporary: bool = False
    locations: bool = True


class HitResult(Model):
    location: str
    part: str
    multiplier: int
    damage: int
    effect: Effect


@book.calculator("percentile.hit")
def hit(args: HitTerms) -> HitResult:
    """Where a blow lands, what gets through, and the roll that it calls for."""
    location = BODY[args.aimed_at] if args.aimed_at else location_at(args.location_roll, BODY.rows.values())
    through = max(0, args.raw - args.armour - args.cover - args.defensive)
    if not args.locations:
        return HitResult(location="body", part="body", multiplier=1, damage=through, effect="none")
    taken = through * location.multiplier
    return HitResult(
        location=location.id,
        part=location.part(args.location_roll),
        multiplier=location.multiplier,
        damage=taken,
        effect=effect_of(location, taken, args.stamina, temporary=args.temporary),
    )


class Patient(Model):
    stamina: Percent
    damage: Count
    temporary: Count = 0


class ConditionTerms(Patient):
    will: Percent = UNTRAINED
    stun_roll: Annotated[int, Field(ge=0, le=10)] = 0


class ConditionResult(Injury):
    penalty: int
    stun_rounds: int


@book.calculator("percentile.condition")
def condition(args: ConditionTerms) -> ConditionResult:
    """How badly hurt someone is."""
    rounds = stun_rounds(args.stamina, args.will, args.stun_roll) if args.stun_roll else 0
    state = injury(args.stamina, args.damage, args.temporary)
    return ConditionResult(**dict(state), penalty=wound_penalty(state.wound, figures()), stun_rounds=rounds)


class HealTerms(Patient):
    days: Count = 0
    rest_hours: Count = 0
    healer: Literal["none", "success", "critical"] = "none"
    dice: list[D10] = []


class HealResult(Model):
    damage: int
    temporary: int
    hp: int


@book.calculator("percentile.heal")
def heal(args: HealTerms) -> HealResult:
    """What is left after a healer's care and some rest."""
    if injury(args.stamina, args.damage).wound == "dead":
        raise Refusal("The dead cannot be healed.", code="invalid")
    if len(args.dice) != (wanted := HEALER_DICE.get(args.healer, 0)):
        raise Refusal(f'With healer "{args.healer}", dice must hold {wanted} d10.', code="invalid")
    left = max(0, args.damage - sum(args.dice))
    if injury(args.stamina, left).hp > 0:
        left = max(0, left - args.days * recovery(args.stamina))
    temporary = max(0, args.temporary - args.rest_hours * recovery(args.stamina))
    return HealResult(damage=left, temporary=temporary, hp=injury(args.stamina, left).hp)
