"""The attacker's side: the form's options, the chance to hit, and what the rules forbid."""

from collections.abc import Iterator

from dropleaf import Character, Context, FormField, Modifier, Toggle
from dropleaf_plugins.combat import Attack, can_defend, counted, find_condition
from dropleaf_rules.mystic.character import knacks_of
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas import hitting
from dropleaf_rules.mystic.combat.gear import DRAWN, armour_penalty, carrying, held, wielded
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.rounds import attack_budget_objections, is_moving

POISON = "dart_poison"


def has(ctx: Context, character: Character, *conditions: str) -> bool:
    return any(find_condition(ctx, character, condition) for condition in conditions)


@plugin.hook
def collect_attack_options(ctx: Context, character: Character) -> Iterator[FormField]:
    rows = [row for _, row in wielded(ctx, character)]
    yield Toggle(name="backstab", label="Unseen by the target", advanced=True)
    yield Toggle(name="off_hand", label="Off hand", hint="A second weapon is always in the off hand.", advanced=True)
    if any(row.kind == "firearm" for row in rows):
        yield Toggle(name="obscured", label="View obscured", advanced=True)
    if any("takes_poison" in row.tags for row in rows) and carrying(ctx, character, POISON):
        yield Toggle(name="poison", label="Poisoned dart")


def _in_off_hand(ctx: Context, attack: Attack) -> bool:
    attacker = attack.attacker
    in_hand = [item.id for item, _ in held(ctx, attacker)]
    second = attack.weapon.item in in_hand[1:]
    maimed = attack.weapon.item in in_hand and has(ctx, attacker, "broken_arm", "lost_arm")
    return bool(attack.options.get("off_hand") or second or maimed) and "ambidextrous" not in knacks_of(ctx, attacker)


def attack_modifiers(ctx: Context, attack: Attack) -> Iterator[Modifier]:
    attacker, target, row = attack.attacker, attack.target, row_of(ctx, attack.weapon)
    firearm = row.kind == "firearm"
    shot = hitting.Shot(
        feet=attack.feet,
        armour_penalty=armour_penalty(ctx, attacker),
        backstab=bool(attack.options.get("backstab")),
        off_hand=_in_off_hand(ctx, attack),
        moving=firearm and is_moving(ctx, attacker),
        drawing=firearm and counted(ctx, attacker, f"{DRAWN}:{attack.weapon.item}") > 0,
        obscured=firearm
        and bool(attack.options.get("obscured") or has(ctx, attacker, "obscured") or has(ctx, target, "obscured")),
        target_immobile=firearm and (has(ctx, target, "immobile") or not can_defend(ctx, target)),
    )
    yield from hitting.attack_lines(row, shot)
    if row.kind != "melee" and (sights := carrying(ctx, attacker, "sights")) and sights.equipped:
        yield Modifier(id="sights", label=sights.name, amount=10)


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    attacker, row = attack.attacker, row_of(ctx, attack.weapon)
    if attack.in_fight:
        yield from hitting.distance_objections(row, attack.feet)
        yield from attack_budget_objections(ctx, attack, row)
    if row.two_handed and (has(ctx, attacker, "broken_arm", "lost_arm") or "one_arm" in knacks_of(ctx, attacker)):
        yield f"{row.name} takes two good arms."
    if row.id == "kick" and has(ctx, attacker, "broken_leg", "lost_leg"):
        yield "A kick takes two good legs."
    if attack.options.get("poison") and "takes_poison" not in row.tags:
        yield f"{row.name} cannot carry poison."
