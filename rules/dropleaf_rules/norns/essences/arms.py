"""Essences of attack and defence in a fight. A weapon is one of the game's own, so the game knows how to wield it."""

from collections.abc import Iterator
from dataclasses import replace

from dropleaf import Character, Choice, Context, Entity, Id, Modifier, Option, Query, Refusal, tally
from dropleaf_plugins import combat, inventory, magic
from dropleaf_plugins.combat import Attack, Blow
from dropleaf_plugins.inventory import Item, Ware
from dropleaf_rules.norns.chaos.things import overcomes, scaled
from dropleaf_rules.norns.essences.formulas import gifts
from dropleaf_rules.norns.essences.kinds import WEAPONS, Essence, OneEssence, borne, commanded
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.needs import CON
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.scores import change

_HOST = "norns_essence_host"


def weapon_wares(ctx: Context, like: str = "") -> dict[str, Ware]:
    """With `like`, those of that one's family."""
    wares = {ware.id: ware for ware in inventory.collect_wares(ctx) if ware.use == "wield" and not ware.stacks}
    return {key: ware for key, ware in wares.items() if like not in wares or ware.group == wares[like].group}


def weapon_choice(ctx: Context, name: str, like: str = "") -> Choice:
    options = [Option(value=ware.id, label=ware.name, group=ware.group) for ware in weapon_wares(ctx, like).values()]
    return Choice(name=name, label="Weapon", options=options)


def take_form(ctx: Context, essence: Essence) -> None:
    old = ctx.find(Item, essence.item)
    in_hand = old is not None and old.equipped and old.character == essence.character
    if old:
        ctx.delete(old)
    if ware := weapon_wares(ctx).get(essence.body.subject):
        named = replace(ware, name=f"{ware.name[:60]} (essence)")
        essence.item = inventory.give(ctx, essence.bearer(ctx), named, equipped=in_hand).id


class Shift(OneEssence):
    weapon: Id | None = None


@plugin.command("norns.shift_essence", "Call an essence's weapon to hand", who="anyone")
def shift(ctx: Context, args: Shift) -> None:
    bearer, essence = commanded(ctx, args.essence, *WEAPONS)
    wanted, item = args.weapon or essence.body.subject, ctx.find(Item, essence.item)
    if wanted == essence.body.subject and item and item.character == bearer.id:
        raise Refusal(f"{bearer} has {item.name} already.")
    if wanted != essence.body.subject and essence.body.kind != "attack_higher":
        raise Refusal("Only a higher essence of attack can change its form.")
    if (ware := weapon_wares(ctx, essence.body.subject).get(wanted)) is None:
        raise Refusal("It can only become a kindred weapon.")
    essence.body.subject = wanted
    take_form(ctx, essence)
    ctx.post(f"An essence takes form for {bearer}: {ware.name}", seen_by=bearer.audience(ctx))


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Essence) and (item := ctx.find(Item, entity.item)):
        ctx.delete(item)


def _wielded(ctx: Context, blow: Blow) -> Essence | None:
    held = borne(ctx, blow.attacker, *WEAPONS) if blow.attacker and blow.weapon.item else []
    return next((each for each in held if each.item == blow.weapon.item), None)


def blow_modifiers(ctx: Context, query: Query, blow: Blow) -> Iterator[Modifier]:
    if query.target == "attack" and (weapon := _wielded(ctx, blow)) and (bonus := weapon.gifts.hit_bonus):
        yield Modifier(label="The essence's INT", amount=scaled(ctx, query.character, blow.weapon.ability, bonus))
    elif query.target == "soak":
        for each in borne(ctx, query.character, "defense_basic", "defense_higher", form="person"):
            yield line(each.title(ctx), each.gifts.armor or 0, "Essences II")
        if type(extra := blow.notes.get(_HOST)) is int and extra:
            yield line("Armour that holds an essence", extra, "Essences II")


def _worn(ctx: Context, target: Character, blow: Blow) -> int:
    """The game's own armour: no spell, and nothing that the GM or these rules add."""
    others = (magic.plugin.manifest.title, plugin.manifest.title, "Chaos shaping", "The GM")
    lines = tally(ctx, Query("soak", target, about=blow)).modifiers
    return sum(each.amount for each in lines if each.applied and each.seen_by is None and each.source not in others)


def _strengthen_host(ctx: Context, blow: Blow, essence: Essence) -> None:
    plain = Blow(attacker=blow.attacker, target=blow.target, weapon=blow.weapon, location=blow.location)
    whole = gifts(essence.body.kind, essence.power, essence.intelligence, _worn(ctx, blow.target, plain))
    critical = isinstance(blow, Attack) and blow.roll is not None and blow.roll.grade == "critical"
    due = (whole.critical_armor if critical else whole.armor) or 0
    blow.notes[_HOST] = max(0, due - essence.power - _worn(ctx, blow.target, blow))


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "damage":
        for essence in borne(ctx, blow.target, "defense_higher", form="person")[:1]:
            _strengthen_host(ctx, blow, essence)
    elif blow.step == "wound" and blow.taken > 0 and blow.attacker and (weapon := _wielded(ctx, blow)):
        _bite(ctx, blow.attacker, weapon, blow.target)
    elif blow.step == "aftermath":
        for character in filter(None, (blow.attacker, blow.target)):
            _mend(ctx, character)


def _bite(ctx: Context, bearer: Character, essence: Essence, target: Character) -> None:
    if not (harm := essence.gifts.con_damage) or combat.is_dead(ctx, target):
        return
    won, higher = overcomes(ctx, bearer, "The essence", essence.power, target), essence.body.kind == "attack_higher"
    if won and higher:
        combat.kill(ctx, target)
    elif won or higher:
        change(ctx, target, CON, -harm)


def _mend(ctx: Context, character: Character) -> None:
    for essence in borne(ctx, character, *WEAPONS):
        if (item := ctx.find(Item, essence.item)) and (
            combat.fault_of(ctx, item) == "Broken" or combat.durability_left(ctx, item) == 0
        ):
            item.equipped = True
            take_form(ctx, essence)
            ctx.card.say(f"{item.name} cannot be broken", tone="good", seen_by=character.audience(ctx))
