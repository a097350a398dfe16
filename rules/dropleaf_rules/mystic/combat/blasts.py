"""A grenade or an explosive going off, and the launchers that deliver one."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Option, Position, characters_within, position_of
from dropleaf_plugins.combat import Attack, Blow, Weapon, afflict, is_dead, mark_area, resolve, scatter
from dropleaf_plugins.inventory import Item, carried, use_up
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.exploding import blast_damage
from dropleaf_rules.mystic.combat.gear import wielded, with_rows
from dropleaf_rules.mystic.combat.plugin import combat_part
from dropleaf_rules.mystic.combat.weapons import CHARGES, ChargeRow
from dropleaf_rules.mystic.combat.wounds import KNOCKOUT

plugin = combat_part("explosives", "Grenades, launchers and demolition charges.", "inventory")

_CLOUD_ROUNDS = 10


def charges_of(ctx: Context, character: Character, *, grenades: bool) -> list[tuple[Item, ChargeRow]]:
    found = with_rows(carried(ctx, character), CHARGES.at(ctx))
    return [(item, row) for item, row in found if row.grenade == grenades]


def go_astray(ctx: Context, spot: Position | None, victim: Character | None, row: ChargeRow) -> None:
    """After a miss. With no map, it still catches its target if it lands near enough."""
    away, oclock = ctx.roll("2d10"), int(ctx.roll("1d12").total)
    feet = int(away.total)
    ctx.card.say(f"It lands {feet} ft away, at {oclock} o'clock", roll=away)
    explode(ctx, spot and scatter(ctx, spot, feet, oclock), victim if feet <= row.radius else None, row)


def explode(ctx: Context, spot: Position | None, victim: Character | None, row: ChargeRow, quantity: int = 1) -> None:
    """At the spot; or, with no map, on the victim alone. One roll of damage serves for all who are caught."""
    radius = row.radius * quantity
    roll = ctx.roll(f"{row.dice * quantity}d10") if row.dice else None
    damage, heat = blast_damage(row, roll.faces if roll else [])
    ctx.card.say(f"{row.name} goes off, {radius} ft around" + (f": {damage} damage" if damage else ""), roll=roll)
    caught = [victim] if victim else []
    if spot:
        mark_area(ctx, spot, radius, row.name, rounds=_CLOUD_ROUNDS if "obscured" in row.effects else 2)
        caught = [character for character, _ in characters_within(ctx, spot, radius)]
    for character in caught:
        if character.ready:
            _catch(ctx, character, row, damage - heat, heat)


def _catch(ctx: Context, character: Character, row: ChargeRow, plain: int, heat: int) -> None:
    saves = [KNOCKOUT] if "knockout_save" in row.effects else []
    for amount, tags in ((plain, ["blast"]), (heat, ["blast", "heat", "fire"])):
        if amount and not is_dead(ctx, character):
            weapon = Weapon(id=row.id, name=row.name, tags=tags)
            resolve(ctx, Blow(target=character, weapon=weapon, step="damage", rolled=amount, saves=saves))
            saves = []
    for effect in row.effects:
        if effect != "knockout_save" and not is_dead(ctx, character):
            afflict(ctx, character, effect, rounds=_CLOUD_ROUNDS)


@plugin.hook
def collect_attack_options(ctx: Context, character: Character) -> Iterator[Choice]:
    if any(row.fires == "any" for _, row in wielded(ctx, character)):
        options = [Option(value=item.id, label=item.name) for item, _ in charges_of(ctx, character, grenades=True)]
        if options:
            yield Choice(name="grenade", label="Grenade to launch", options=options)


def _payload(ctx: Context, attack: Attack) -> tuple[Item | None, ChargeRow | None]:
    fires = row_of(ctx, attack.weapon).fires
    item = ctx.find(Item, str(attack.options.get("grenade", ""))) if fires == "any" else None
    return item, CHARGES.at(ctx).get((item and item.ware) or fires)


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if row_of(ctx, attack.weapon).fires and _payload(ctx, attack)[1] is None:
        yield f"{attack.attacker} has no grenade to launch."


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step not in ("declare", "roll") or not isinstance(blow, Attack) or not row_of(ctx, blow.weapon).fires:
        return
    blow.notes["no_critical"] = True
    if blow.step == "declare":
        return
    hit, blow.stopped = not blow.stopped, True
    item, row = _payload(ctx, blow)
    if item:
        use_up(ctx, item)
    if row and blow.roll and blow.roll.grade != "fumble":
        (explode if hit else go_astray)(ctx, position_of(ctx, blow.target), blow.target, row)
