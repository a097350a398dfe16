"""Harm, healing and conditions by hand, for whatever the rules do not cover."""

from typing import Annotated

from pydantic import Field

from dropleaf import Amount, Character, Context, Edit, Id, Model, Name, Prose, Refusal, validate_roll
from dropleaf_plugins.combat.blows import Blow, Weapon
from dropleaf_plugins.combat.conditions import Condition, afflict, condition_types, cure, end_condition
from dropleaf_plugins.combat.health import Wounds, health_of, kill, revive, settle
from dropleaf_plugins.combat.pipeline import resolve
from dropleaf_plugins.combat.plugin import plugin

_MOST = 1_000_000


class Harm(Model):
    character: Id
    damage: Prose
    cause: Name = "Harm"
    armour: bool = False
    temporary: bool = False
    tags: Annotated[Prose, Field(max_length=200)] = ""  # Words that the rules know, such as "fire".


@plugin.command("combat.harm", "Deal damage")
def harm(ctx: Context, args: Harm) -> None:
    validate_roll(args.damage)
    target = ctx.get(Character, args.character)
    ctx.post(f"{target}: {args.cause}", seen_by=target.audience(ctx))
    weapon = Weapon(id="harm", name=args.cause, dice=args.damage, tags=args.tags.lower().replace(",", " ").split())
    blow = Blow(target=target, weapon=weapon, temporary=args.temporary)
    if not args.armour:
        blow.step, blow.ignores_armour = "damage", True
    resolve(ctx, blow)


class SetHealth(Edit[Amount]):
    character: Id
    temporary: bool = False  # Sets the temporary damage instead.


@plugin.command("combat.set_health", "Set health", who="anyone")
def set_health(ctx: Context, args: SetHealth) -> None:
    character = ctx.owned(Character, args.character)
    wounds, before = ctx.data(character, Wounds), health_of(ctx, character)
    if before.dead and not ctx.actor.gm:
        raise Refusal("Only the GM can bring back the dead.", code="forbidden")
    if args.temporary:
        old, new = wounds.temporary, max(0, args.replacing(wounds.temporary))
        wounds.temporary = new
    else:
        old, new = before.shown, args.replacing(before.shown)
        if new > max(old, most := before.max - before.unexplained) and not ctx.actor.gm:
            raise Refusal(f"{before.label} is at most {most}.")
        wounds.damage = max(-_MOST, min(_MOST, wounds.damage + old - new))
    label = "temporary damage" if args.temporary else before.label
    ctx.post(f"{character}: {label} set by hand, {old} → {new}", seen_by=character.insiders(ctx))
    settle(ctx, character, before)


class NewCondition(Model):
    character: Id
    condition: Id
    rounds: Annotated[int, Field(ge=0, le=1_000_000)] = 0  # 0: until it is taken off.


@plugin.command("condition.add", "Add a condition")
def add_condition(ctx: Context, args: NewCondition) -> Condition:
    character = ctx.get(Character, args.character)
    if args.condition == "dead":
        kill(ctx, character)
    condition = afflict(ctx, character, args.condition, rounds=args.rounds or None)
    ctx.describe(f"{character}: {condition.label.lower()}")
    return condition


class OneCondition(Model):
    condition: Id


@plugin.command("condition.remove", "Take off a condition")
def remove_condition(ctx: Context, args: OneCondition) -> None:
    condition = ctx.get(Condition, args.condition)
    character = ctx.get(Character, condition.character)
    ctx.describe(f"{character}: no longer {condition.label.lower()}")
    if condition.type == "dead":
        revive(ctx, character)
    else:
        end_condition(ctx, condition)


class Stance(Edit[bool]):
    character: Id
    condition: Id


@plugin.command("condition.toggle", "Take a stance", who="anyone")
def toggle_condition(ctx: Context, args: Stance) -> None:
    character, kind = ctx.owned(Character, args.character), condition_types(ctx).get(args.condition)
    if kind is None or not kind.voluntary:
        raise Refusal("That is not something a character can choose.")
    ctx.describe(f"{character}: {'' if args.value else 'no longer '}{kind.label.lower()}")
    if args.value:
        afflict(ctx, character, kind.id)
    else:
        cure(ctx, character, kind.id)
