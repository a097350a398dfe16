"""Weapons, armour and shields in a fight."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import (
    Character,
    Context,
    Data,
    Figure,
    Modifier,
    Query,
    Section,
    Seen,
    Tag,
    Widget,
)
from dropleaf_plugins.checks import Check, prepare
from dropleaf_plugins.combat import (
    ATTACKS,
    Attack,
    Blow,
    Defence,
    Drawing,
    Weapon,
    combatant_of,
    take_in_hand,
)
from dropleaf_plugins.inventory import Item, set_equipped, use_up
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.body import BODY
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.defences import open_defences
from dropleaf_rules.percentile.combat.formulas import halving_line, shield_after, size_line
from dropleaf_rules.percentile.combat.hands import armed_attacks, armour_worn, hands_of, weapon_row
from dropleaf_rules.percentile.combat.state import fighting, kind_of
from dropleaf_rules.percentile.combat.steps import struck
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS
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
        yield size_line(weapon_row(ctx, parrying).size, attacking.size, figures(ctx))


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if not isinstance(blow, Attack):
        return
    item = ctx.find(Item, blow.weapon.item)
    if blow.step == "declare" and item and not item.equipped:
        take_in_hand(ctx, item)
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


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag]:
    if ctx.data(item, Wear).dented:
        yield Tag(text="Dented", tone="warning", hint="No parry bonus until it is mended.")


@plugin.hook
def decide_mending_price(ctx: Context, item: Item) -> int | None:
    shield = SHIELDS.at(ctx).get(item.ware or "")
    return shield.mending if shield and ctx.data(item, Wear).dented else None


@plugin.hook
def react_mended(ctx: Context, item: Item) -> None:
    ctx.data(item, Wear).dented = False


@plugin.hook
def decide_drawing() -> Drawing:
    return Drawing("Quick draw", reflex=True)


@plugin.hook
def decide_draw_check(ctx: Context, character: Character) -> Check:
    skill = min("action", "melee", key=lambda skill: rating(ctx, character, skill))
    half = halving_line("Quick draw", rating(ctx, character, skill), "Initiative")
    return prepare(ctx, character, skill, tags=["quick_draw"], extra=[half])


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    armour = armour_worn(ctx, character)
    worn = {location.name: armour.get(location.id) for location in BODY.at(ctx).values()}
    widgets: list[Widget] = [
        Figure(label=name, text=f"{row.stops} ({row.name.lower()})") for name, row in worn.items() if row
    ]
    if widgets:
        yield Section(id="armour", title="Armour", tab="Gear", order=65, widgets=widgets)
