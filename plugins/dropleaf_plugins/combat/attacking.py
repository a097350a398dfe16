"""Declaring an attack: the form, its preview, and the command."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    Amount,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Number,
    Option,
    Refusal,
    Widget,
    distance_between,
    read_form,
    total,
)
from dropleaf_plugins.checks import modifier_field
from dropleaf_plugins.combat.actions import action_objections, open_card, override_field, warnings
from dropleaf_plugins.combat.ammunition import weapon_objections
from dropleaf_plugins.combat.blows import Attack
from dropleaf_plugins.combat.confirming import needs_confirming, waiting_objections
from dropleaf_plugins.combat.damage import damage_of
from dropleaf_plugins.combat.encounter import METRES_PER_FOOT, combatant_of, decide_distance_unit, distance_in_words
from dropleaf_plugins.combat.exchange import attack_check, roll_objections
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.hooks import collect_attack_objections, collect_attack_options, collect_weapons
from dropleaf_plugins.combat.pipeline import resolve
from dropleaf_plugins.combat.plugin import plugin


class Declaration(Model):
    attacker: Id
    target: Id
    weapon: Id | None = None
    options: dict[str, JsonValue] = {}
    # These count only if the map does not give the distance.
    feet: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    metres: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    modifier: Amount = 0
    without: list[str] = []
    override: bool = False


def attack_button(ctx: Context, character: Character) -> Iterator[Button]:
    if not (weapons := collect_weapons(ctx, character)):
        return
    fields: list[FormField] = [
        Choice(name="target", label="Target", source="targets"),
        Choice(name="weapon", label="Weapon", options=[Option(value=w.id, label=w.name, hint=w.hint) for w in weapons]),
        *(
            field.model_copy(update={"name": f"options.{field.name}"})
            for field in collect_attack_options(ctx, character)
        ),
    ]
    if any(weapon.reach_feet for weapon in weapons):
        hint = "Only if the two are not on one map."
        unit = "metres" if decide_distance_unit(ctx) == "m" else "feet"
        fields.append(Number(name=unit, label=f"Distance in {unit}", min=0, hint=hint, advanced=True))
    yield Button(
        label="Attack",
        title=f"{character} attacks",
        command="combat.attack",
        args={"attacker": character.id},
        fields=[*fields, modifier_field().model_copy(update={"advanced": True}), override_field()],
        preview=True,
        style="primary",
    )


@plugin.command("combat.attack", "Attack", who="anyone")
def attack(ctx: Context, args: Declaration) -> None:
    declared = declare(ctx, args)
    declared.unconfirmed = needs_confirming(ctx)
    launch(ctx, declared, objections_to(ctx, declared), override=args.override)


@plugin.preview("combat.attack")
def preview_attack(ctx: Context, args: Declaration) -> Iterator[Widget]:
    declared = declare(ctx, args)
    yield from attack_check(ctx, declared).preview(ctx, "Chance to hit")
    damage = damage_of(ctx, declared)
    fixed = total(line for line in damage.base if line.seen_by is None)
    if text := (f"{damage.dice}{fixed:+}" if fixed else damage.dice) if damage.dice else str(fixed or ""):
        yield Figure(label="Damage", text=text)
    if declared.feet is not None:
        yield Figure(label="Distance", text=distance_in_words(ctx, declared.feet))
    yield from warnings(objections_to(ctx, declared))


def declare(ctx: Context, args: Declaration) -> Attack:
    attacker, target = ctx.owned(Character, args.attacker), ctx.seen(Character, args.target)
    if attacker is target:
        raise Refusal("Choose a target other than the attacker.")
    for character in (attacker, target):
        if not character.ready:
            raise Refusal(f"{character} is still being made.")
    weapons = collect_weapons(ctx, attacker)
    weapon = next((each for each in weapons if args.weapon in (None, each.id, each.kind)), None)
    if weapon is None:
        raise Refusal(f"{attacker} has no such weapon." if weapons else f"{attacker} has nothing to attack with.")
    distance = distance_between(ctx, attacker, target)
    return Attack(
        attacker=attacker,
        target=target,
        weapon=weapon,
        options=read_form(collect_attack_options(ctx, attacker), args.options, ctx.actor),
        modifier=args.modifier,
        without=args.without,
        feet=distance.feet if distance else args.feet or round(args.metres / METRES_PER_FOOT) or None,
        adjacent=distance is not None and distance.adjacent,
        in_fight=combatant_of(ctx, attacker) is not None,
    )


def objections_to(ctx: Context, attack: Attack) -> list[str]:
    found = [*action_objections(ctx, attack.attacker, "attack"), *waiting_objections(ctx, attack.attacker)]
    if is_dead(ctx, attack.target):
        found.append(f"{attack.target} is already dead.")
    if attack.in_fight and attack.feet is not None and not attack.adjacent and attack.feet > attack.weapon.reach_feet:
        found.append(f"{attack.target} is {distance_in_words(ctx, attack.feet)} away, out of reach. Move closer first.")
    found += [*weapon_objections(ctx, attack), *collect_attack_objections(ctx, attack)]
    return [*found, *roll_objections(ctx, attack)]


def launch(ctx: Context, attack: Attack, objections: list[str], *, override: bool = False) -> None:
    title = f"{attack.attacker} attacks {attack.target}"
    open_card(ctx, attack.attacker, title, objections, override, also=attack.target.audience(ctx))
    resolve(ctx, attack)
