"""Declaring an attack: the form, its preview, and the command."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf import (
    GM_ONLY,
    Amount,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Note,
    Option,
    Refusal,
    Toggle,
    Widget,
    distance_between,
    read_form,
    total,
)
from dropleaf_plugins.checks import Check, modifier_field
from dropleaf_plugins.combat.blows import Attack
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.damage import damage_of
from dropleaf_plugins.combat.encounter import combatant_of
from dropleaf_plugins.combat.exchange import attack_check
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.hooks import collect_attack_objections, collect_attack_options, collect_weapons
from dropleaf_plugins.combat.pipeline import resolve
from dropleaf_plugins.combat.plugin import plugin


class Declaration(Model):
    attacker: Id
    target: Id
    weapon: Id | None = None
    options: dict[str, JsonValue] = {}
    modifier: Amount = 0
    without: list[str] = []
    override: bool = False


def attack_button(ctx: Context, character: Character) -> Button | None:
    weapons = [Option(value=each.id, label=each.name, hint=each.hint) for each in collect_weapons(ctx, character)]
    if not weapons:
        return None
    options = [f.model_copy(update={"name": f"options.{f.name}"}) for f in collect_attack_options(ctx, character)]
    fields: list[FormField] = [
        Choice(name="target", label="Target", source="targets"),
        Choice(name="weapon", label="Weapon", options=weapons),
        *options,
        modifier_field().model_copy(update={"advanced": True}),
        Toggle(name="override", label="Override the rules", advanced=True, seen_by=GM_ONLY),
    ]
    return Button(
        label="Attack",
        title=f"{character} attacks",
        command="combat.attack",
        args={"attacker": character.id},
        fields=fields,
        preview=True,
        style="primary",
    )


@plugin.command("combat.attack", "Attack", who="anyone")
def attack(ctx: Context, args: Declaration) -> None:
    declared = _declare(ctx, args)
    objections = list(_objections(ctx, declared, attack_check(ctx, declared)))
    if objections and not (args.override and ctx.actor.gm):
        raise Refusal(objections[0])
    attacker, target = declared.attacker, declared.target
    card = ctx.post(f"{attacker} attacks {target}", seen_by=attacker.audience(ctx) | target.audience(ctx))
    for objection in objections:
        card.say(f"The GM overrode: {objection}", tone="warning", seen_by=attacker.insiders(ctx))
    resolve(ctx, declared)


@plugin.preview("combat.attack")
def preview_attack(ctx: Context, args: Declaration) -> Iterator[Widget]:
    declared = _declare(ctx, args)
    check = attack_check(ctx, declared)
    yield from check.preview(ctx, "Chance to hit")
    damage = damage_of(ctx, declared)
    fixed = total(line for line in damage.base if line.seen_by is None)
    if text := (f"{damage.dice}{fixed:+}" if fixed else damage.dice) if damage.dice else str(fixed or ""):
        yield Figure(label="Damage", text=text)
    if declared.feet is not None:
        yield Figure(label="Distance", text=f"{declared.feet} ft")
    for objection in _objections(ctx, declared, check):
        yield Note(text=objection, tone="warning")


def _declare(ctx: Context, args: Declaration) -> Attack:
    attacker, target = ctx.owned(Character, args.attacker), ctx.seen(Character, args.target)
    if attacker is target:
        raise Refusal("Choose a target other than the attacker.")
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
        feet=distance.feet if distance else None,
        adjacent=distance is not None and distance.adjacent,
        in_fight=combatant_of(ctx, attacker) is not None,
    )


def _objections(ctx: Context, attack: Attack, check: Check) -> Iterator[str]:
    attacker, weapon = attack.attacker, attack.weapon
    if condition := unable_to_act(ctx, attacker):
        yield f"{attacker} is {condition.lower()}."
    if is_dead(ctx, attack.target):
        yield f"{attack.target} is already dead."
    if combatant := combatant_of(ctx, attacker):
        if combatant.phase != "acting":
            yield f"It is not {attacker}'s turn."
        if attack.feet is not None and not attack.adjacent and attack.feet > weapon.reach_feet:
            yield f"{attack.target} is {attack.feet} ft away, out of reach. Move closer first."
    yield from collect_attack_objections(ctx, attack)
    if objection := check.objection(ctx.actor):
        yield objection
