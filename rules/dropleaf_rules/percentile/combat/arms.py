"""Weapons, armour and shields in a fight."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import (
    GM_ONLY,
    Button,
    Character,
    Context,
    Data,
    Figure,
    Id,
    Model,
    Modifier,
    Query,
    Refusal,
    Section,
    Seen,
    Tag,
    Widget,
)
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import ATTACKS, Attack, Blow, Defence, Weapon, combatant_of, unable_to_act
from dropleaf_plugins.inventory import Item, equipped, set_equipped, use_up
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.body import BODY
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.defences import open_defences
from dropleaf_rules.percentile.combat.formulas import halving_line, shield_after, size_line
from dropleaf_rules.percentile.combat.hands import armed_attacks, armour_worn, hands_of, weapon_row
from dropleaf_rules.percentile.combat.state import fighting, kind_of, spend_action
from dropleaf_rules.percentile.combat.steps import struck
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS
from dropleaf_rules.percentile.gear.wares import free_hands, hands_for
from dropleaf_rules.percentile.numbers import line

plugin = part("arms", "Weapons, armour and shields in a fight.", fighting.id, "percentile.gear")


@plugin.data(Item)
class Wear(Data):
    dented: Annotated[bool, Seen.OWNERS] = False


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    return armed_attacks(ctx, character)


@plugin.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    hands = hands_of(ctx, attack.target)
    held = (
        ("parry", "Parry", hands.main),
        ("offhand", "Off-hand parry", hands.off),
        ("shield", "Shield", hands.shield),
    )
    offers = [
        Defence(id=kind, label=label, ability="melee", hint=item.name, counts=kind == "parry")
        for kind, label, item in held
        if item
    ]
    return open_defences(ctx, attack, offers)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    character, blow = query.character, query.about
    if query.target == "soak" and isinstance(blow, Blow):
        if armour := armour_worn(ctx, character).get(struck(blow)):
            yield line(armour.name, armour.stops, "Armor")
    elif query.target == "defence" and isinstance(blow, Attack) and blow.defence:
        yield from _parry_modifiers(ctx, blow, blow.defence.id)
    elif query.target == "initiative" and (weapon := hands_of(ctx, character).main):
        combatant = combatant_of(ctx, character)
        if combatant and not combatant.this_fight.get(ATTACKS):
            yield line(f"{weapon.name}: reach", weapon_row(ctx, weapon).reach, "Ranged Modifiers")


def _parry_modifiers(ctx: Context, attack: Attack, kind: str) -> Iterator[Modifier]:
    hands = hands_of(ctx, attack.target)
    if kind == "shield" and hands.shield and not ctx.data(hands.shield, Wear).dented:
        yield line(hands.shield.name, SHIELDS.at(ctx)[hands.shield.ware or ""].parry, "Armor")
    parrying = {"parry": hands.main, "offhand": hands.off}.get(kind)
    if parrying and (attacking := WEAPONS.at(ctx).get(attack.weapon.kind)):
        yield size_line(weapon_row(ctx, parrying).size, attacking.size)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if not isinstance(blow, Attack):
        return
    item = ctx.find(Item, blow.weapon.item)
    if blow.step == "declare" and item and not item.equipped:
        _draw(ctx, blow.attacker, item)
    elif blow.step == "roll" and item and kind_of(blow.weapon) == "ranged" and weapon_row(ctx, item).size:
        set_equipped(ctx, item, False)  # Thrown.
    elif blow.step == "defend" and blow.defence and blow.defence.id == "shield" and blow.defence_roll:
        _batter_shield(ctx, blow.target, blow.defence_roll.face)


def _batter_shield(ctx: Context, character: Character, roll: int) -> None:
    if (shield := hands_of(ctx, character).shield) is None:
        return
    state = shield_after(SHIELDS.at(ctx)[shield.ware or ""].material, roll)
    if state != "intact":
        ctx.card.say(f"A double: {character}'s shield is {state}", tone="bad", seen_by=character.audience(ctx))
    if state == "shattered":
        shield.equipped = False
        use_up(ctx, shield)
    elif state == "dented":
        ctx.data(shield, Wear).dented = True


def _draw(ctx: Context, character: Character, item: Item) -> None:
    """Whatever is in the way is put away, weapons before a shield."""
    for other in sorted(equipped(ctx, character), key=lambda other: other.ware in SHIELDS.at(ctx)):
        if hands_for(ctx, other) and free_hands(ctx, character) < hands_for(ctx, item):
            set_equipped(ctx, other, False)
    set_equipped(ctx, item, True)
    if combatant_of(ctx, character):
        skill = min("action", "melee", key=lambda skill: rating(ctx, character, skill))
        half = halving_line("Quick draw", rating(ctx, character, skill), "Initiative")
        if not prepare(ctx, character, skill, tags=["quick_draw"], extra=[half]).roll(ctx, "Quick draw").passed:
            spend_action(ctx, character)
            ctx.card.say("Drawing takes an action", tone="muted", seen_by=character.audience(ctx))


def _must_be_drawn(ctx: Context, item: Item) -> bool:
    return item.use == "wield" and not item.equipped and bool(combatant_of(ctx, ctx.get(Character, item.character)))


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    if _must_be_drawn(ctx, item):
        yield "In a fight, use Quick draw, or just attack with it."


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag | Button]:
    if _must_be_drawn(ctx, item):
        yield Button(
            label="Quick draw", title=f"Quick draw: {item.name}", command="percentile.draw", args={"item": item.id}
        )
    if ctx.data(item, Wear).dented:
        yield Tag(text="Dented", tone="warning", hint="No parry bonus until it is mended.")
        yield Button(label="Mend", command="percentile.mend", args={"item": item.id}, seen_by=GM_ONLY)


class OneItem(Model):
    item: Id


@plugin.command("percentile.draw", "Quick draw", who="anyone")
def quick_draw(ctx: Context, args: OneItem) -> None:
    item = ctx.owned(Item, args.item)
    character = ctx.get(Character, item.character)
    if not _must_be_drawn(ctx, item):
        raise Refusal(f"{item} needs no quick draw.")
    if condition := unable_to_act(ctx, character):
        raise Refusal(f"{character} is {condition.lower()}.")
    ctx.post(f"{character} draws: {item.name}", seen_by=character.audience(ctx))
    _draw(ctx, character, item)


@plugin.command("percentile.mend", "Mend a shield")
def mend(ctx: Context, args: OneItem) -> None:
    ctx.data(ctx.get(Item, args.item), Wear).dented = False


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    armour = armour_worn(ctx, character)
    worn = {location.name: armour.get(location.id) for location in BODY.rows.values()}
    figures: list[Widget] = [
        Figure(label=name, text=f"{row.stops} ({row.name.lower()})") for name, row in worn.items() if row
    ]
    if figures:
        yield Section(id="armour", title="Armour", tab="Gear", order=65, widgets=figures)
