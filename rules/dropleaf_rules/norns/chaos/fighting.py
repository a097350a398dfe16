"""Shapes in a fight. Their dice are rolled as a blow goes through its steps, and noted for the sums that follow."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import HOUR, Character, Context, Entity, Link, Model, Modifier, Query, Refusal, Token
from dropleaf_plugins import combat
from dropleaf_plugins.combat import Attack, Blow, ConditionType, Recovery, Weapon
from dropleaf_rules.norns.chaos.formulas import PROJECTION_METRES, projection_chance
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.senses import perceives
from dropleaf_rules.norns.chaos.shapes import Working, workings
from dropleaf_rules.norns.chaos.tables import FORCES, IDENTITIES, stand_in
from dropleaf_rules.norns.chaos.things import REGENERATION_ROUNDS, overcomes, scaled
from dropleaf_rules.norns.chaos.veils import intangible_to
from dropleaf_rules.norns.d100 import struggle
from dropleaf_rules.norns.needs import CHARACTERISTICS, SIZ, STR
from dropleaf_rules.norns.numbers import CM_PER_FOOT, feet_in, line
from dropleaf_rules.norns.scores import characteristic

PROJECTION, SNARL = "norns_chaos_projection", "norns_chaos_snarl"
CHANCES = {PROJECTION: ("Projection", 100), SNARL: ("Snarl", 90)}
SNARLED = "norns_snarled"
_SNARL_METRES = 3
_RANGED = ("missile", "ranged", "firearm", "thrown")
_FORCE_OF_TAG = {
    **dict.fromkeys(("fire", "heat", "light", "laser", "radiation"), "radiative"),
    **dict.fromkeys(("lightning", "electric", "electricity", "shock"), "electrical"),
    **{force: force for force in FORCES},
}


@plugin.entity
class Drain(Entity):
    kind = "norns_chaos_drain"

    character: Annotated[str, Link.PART_OF]
    characteristic: str
    amount: int


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    for index, working in enumerate(workings(ctx, character, "projection", "snarl")):
        weapon = Weapon(id=f"{working.shape.id}:{index}", name=f"{working.shape.name}: snarl", ability=SNARL)
        weapon.dice, weapon.hint, weapon.kind = working.dice, working.dice, f"chaos_{working.row.id}"
        weapon.tags, weapon.reach_feet = ["ranged", "chaos", "kinetic"], feet_in(100 * _SNARL_METRES)
        if working.row.id == "projection":
            name, force, harm = IDENTITIES.get(working.power.subject, IDENTITIES["fire"])
            weapon.name, weapon.ability = f"{working.shape.name}: {name.lower()}", PROJECTION
            weapon.tags, weapon.reach_feet = ["ranged", "chaos", force, harm], feet_in(100 * PROJECTION_METRES)
        yield weapon


def force_of(blow: Blow) -> str | None:
    """Harm that armour cannot stop and that names no force, such as poison, has none."""
    named = next((_FORCE_OF_TAG[tag] for tag in blow.weapon.tags if tag in _FORCE_OF_TAG), None)
    return named or ("kinetic" if isinstance(blow, Attack) or not blow.ignores_armour else None)


def _metres(attack: Attack) -> int:
    return round((attack.feet or 0) * CM_PER_FOOT / 100)


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if (force := force_of(attack)) in intangible_to(ctx, attack.attacker):
        yield f"{attack.attacker} is intangible to {force} force, and must turn solid to use it."
    if attack.weapon.ability == SNARL and not attack.adjacent and _metres(attack) > _SNARL_METRES:
        yield f"A snarl reaches {_SNARL_METRES} m."


def _note(blow: Blow, target: str, label: str, amount: int) -> None:
    key = f"norns_chaos:{target}:{label}"
    blow.notes[key] = amount + (before if type(before := blow.notes.get(key)) is int else 0)


def blow_modifiers(ctx: Context, query: Query, blow: Blow) -> Iterator[Modifier]:
    for key, amount in blow.notes.items():
        if key.startswith(prefix := f"norns_chaos:{query.target}:") and type(amount) is int:
            yield line(key.removeprefix(prefix), amount)
    if not isinstance(blow, Attack) or query.target not in ("attack", "defence"):
        return
    attacking = query.target == "attack"
    if attacking and blow.weapon.ability == PROJECTION:
        yield Modifier(label="Range", amount=projection_chance(_metres(blow)) - 100, rule="Special Powers 6")
    if not perceives(ctx, query.character, blow.target if attacking else blow.attacker):
        ability = blow.defence.ability if blow.defence and not attacking else blow.weapon.ability
        penalty = scaled(ctx, query.character, ability, stand_in(ctx, "unseen_penalty"))
        yield line("A foe that cannot be sensed", -penalty)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.stopped:
        return
    if blow.step == "declare" and isinstance(blow, Attack):
        for ward in workings(ctx, blow.target, "ward"):
            _note(blow, "attack", "A ward", -scaled(ctx, blow.attacker, blow.weapon.ability, ward.roll(ctx)))
    elif blow.step in ("roll", "locate") and force_of(blow) in intangible_to(ctx, blow.target):
        blow.stopped = True
        ctx.card.say(f"It passes through {blow.target}", tone="muted", seen_by=blow.target.audience(ctx))
    elif blow.step == "defend" and blow.weapon.ability == SNARL:
        blow.stopped = True
        _snarl(ctx, blow)
    elif blow.step == "locate" and isinstance(blow, Attack) and not any(tag in _RANGED for tag in blow.weapon.tags):
        _touch(ctx, blow)
    elif blow.step == "damage" and not blow.ignores_armour:
        for armour in workings(ctx, blow.target, "armor"):
            if covers(ctx, armour):
                _note(blow, "soak", armour.shape.name, armour.roll(ctx))


def covers(ctx: Context, armour: Working) -> bool:
    return armour.power.wild or armour.power.extra >= characteristic(ctx, armour.shape.bearer(ctx), SIZ)


def _touch(ctx: Context, attack: Attack) -> None:
    """One struggle for each shape, however many powers it has."""
    won: dict[str, bool] = {}
    for working in workings(ctx, attack.attacker, "weapon", "special"):
        shape = working.shape
        if shape.id not in won:
            won[shape.id] = overcomes(ctx, attack.attacker, shape.name, shape.power, attack.target)
        if won[shape.id] and working.row.id == "weapon":
            _note(attack, "damage", shape.name, working.roll(ctx, "extra damage"))
        elif won[shape.id] and working.power.subject in CHARACTERISTICS:
            _drain(ctx, attack.target, working.power.subject, working.roll(ctx))


class OneDrain(Model):
    drain: str


def _drain(ctx: Context, target: Character, key: str, amount: int) -> None:
    before = combat.health_of(ctx, target)
    drain = ctx.add(Drain(character=target.id, characteristic=key, amount=amount))
    ctx.schedule(end_drain, OneDrain(drain=drain.id), at=ctx.now + stand_in(ctx, "drain_hours") * HOUR, about=[drain])
    text = f"{target} is drained of {amount} {CHARACTERISTICS[key].label}"
    combat.say_about(ctx, target, text, f"{target} is drained", tone="bad")
    combat.settle(ctx, target, before)


@plugin.event
def end_drain(ctx: Context, payload: OneDrain) -> None:
    drain = ctx.get(Drain, payload.drain)
    target = ctx.get(Character, drain.character)
    before = combat.health_of(ctx, target)
    ctx.delete(drain)
    if not combat.is_dead(ctx, target):
        combat.settle(ctx, target, before)


class Tangle(Model):
    condition: str
    strength: int


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield ConditionType(SNARLED, "Snarled", "Cannot move or act. Struggles with STR each round.", can_act=False)


def _breaks_free(ctx: Context, target: Character, strength: int) -> bool:
    return strength <= 0 or struggle(ctx, target, strength, STR).roll(ctx, f"{target} fights the snarl").passed


def _snarl(ctx: Context, blow: Blow) -> None:
    roll = ctx.roll(blow.weapon.dice or "0", by=blow.attacker)
    ctx.card.say("The STR of the snarl", roll=roll)
    if not _breaks_free(ctx, blow.target, int(roll.total)):
        condition = combat.afflict(ctx, blow.target, SNARLED)
        held = [event.payload["strength"] for event in ctx.scheduled(strain, condition)]
        _hold(ctx, condition, max([int(roll.total), *(each for each in held if type(each) is int)]))


def _hold(ctx: Context, condition: combat.Condition, strength: int) -> None:
    ctx.cancel(strain, condition)
    tangle = Tangle(condition=condition.id, strength=strength)
    ctx.schedule(strain, tangle, at=ctx.now + combat.round_seconds(ctx), about=[condition])


@plugin.event
def strain(ctx: Context, tangle: Tangle) -> None:
    condition = ctx.get(combat.Condition, tangle.condition)
    target = ctx.get(Character, condition.character)
    if not ctx.has_card:
        ctx.post(f"{target} is snarled", seen_by=target.audience(ctx))
    roll = ctx.roll("1d3")
    strength = max(0, tangle.strength - int(roll.total))
    ctx.card.say(f"The snarl frays: STR {tangle.strength} → {strength}", roll=roll, seen_by=target.audience(ctx))
    if combat.is_dead(ctx, target) or _breaks_free(ctx, target, strength):
        ctx.card.say(f"{target} is free", tone="good", seen_by=target.audience(ctx))
        combat.end_condition(ctx, condition)
    else:
        _hold(ctx, condition, strength)


@plugin.hook
def react_token_moved(ctx: Context, token: Token) -> None:
    character = ctx.find(Character, token.character)
    if character and not ctx.actor.gm and combat.find_condition(ctx, character, SNARLED):
        raise Refusal(f"{character} is snarled.")


@plugin.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[Recovery]:
    if found := workings(ctx, character, "regeneration"):
        below_zero = combat.health_of(ctx, character).current < 0
        amount = sum(each.measure.dice for each in found if each.power.deep or not below_zero)
        yield Recovery("norns_chaos", amount, REGENERATION_ROUNDS * combat.round_seconds(ctx))
