"""Fumbles: an attack roll of 96 or more goes wrong."""

from typing import Literal

from dropleaf import Character, Context, Query, RuleTable, distance_between
from dropleaf_plugins.checks import Grade, Result
from dropleaf_plugins.combat import Attack, Blow, afflict, disable, in_order, is_dead, resolve
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.hitting import is_fumble
from dropleaf_rules.mystic.combat.gear import hands_for
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import TABLES, RolledRow, row_rolled

plugin = combat_option("fumbles", "Fumbles", "An attack roll of 96 or more is rolled on a table of mishaps.")


class Fumble(RolledRow):
    ranged: bool = False
    effect: Literal["nothing", "lose_action", "fall", "drop", "jam", "break", "hit_ally", "hit_self"] = "nothing"


FUMBLES = plugin.table(RuleTable("fumble", Fumble, TABLES / "fumbles.toml"))


@plugin.hook
def decide_grade(query: Query, result: Result) -> Grade | None:
    return "fumble" if query.target == "attack" and is_fumble(result.face) else None


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step != "roll" or not isinstance(blow, Attack) or blow.roll is None or blow.roll.grade != "fumble":
        return
    ranged = row_of(ctx, blow.weapon).kind != "melee"
    roll = ctx.roll("1d100", by=blow.attacker)
    if fumble := row_rolled((row for row in FUMBLES.at(ctx).values() if row.ranged == ranged), int(roll.total)):
        ctx.card.say("Fumble", roll=roll, verdict=fumble.name, tone="bad", seen_by=blow.attacker.audience(ctx))
        _suffer(ctx, blow, fumble)


def _suffer(ctx: Context, attack: Attack, fumble: Fumble) -> None:
    attacker, item = attack.attacker, ctx.find(Item, attack.weapon.item)
    item = item if item and hands_for(ctx, item) else None
    match fumble.effect:
        case "fall":
            afflict(ctx, attacker, "fallen", rounds=1)
        case "drop" if item:
            disable(ctx, item, "Dropped", rounds=1)
        case "jam" if item:
            disable(ctx, item, "Jammed", rounds=2)
        case "break" if item:
            disable(ctx, item)
        case "hit_ally" if ally := _ally_in_the_way(ctx, attack):
            resolve(ctx, Blow(attacker=attacker, target=ally, weapon=attack.weapon, notes={"accident": True}))
        case "hit_self":
            resolve(ctx, Blow(attacker=attacker, target=attacker, weapon=attack.weapon, notes={"accident": True}))
        case "lose_action" | "drop" | "jam" | "break" | "hit_ally":
            afflict(ctx, attacker, "stunned", rounds=1, label="Off balance")


def _ally_in_the_way(ctx: Context, attack: Attack) -> Character | None:
    """The nearest fighter of the attacker's own side that the weapon can reach."""
    attacker, near = attack.attacker, []
    for combatant in in_order(ctx) if attack.in_fight else ():
        ally = ctx.get(Character, combatant.character)
        if ally.id in (attacker.id, attack.target.id) or ally.party != attacker.party or is_dead(ctx, ally):
            continue
        distance = distance_between(ctx, attacker, ally)
        if distance and (distance.adjacent or distance.feet <= min(attack.weapon.reach_feet, attack.feet or 0)):
            near.append((distance.feet, ally))
    return min(near, key=lambda pair: pair[0])[1] if near else None
