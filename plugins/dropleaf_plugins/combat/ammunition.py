"""Spending shots, and reloading. In a fight that takes rounds; outside one it is done at once."""

from collections.abc import Iterator

from dropleaf import Button, Character, Context, Figure, Refusal
from dropleaf_plugins.combat.actions import begin_action, override_field
from dropleaf_plugins.combat.blows import Attack
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import combatant_of, round_seconds, rounds_in_words
from dropleaf_plugins.combat.items import (
    Magazine,
    OneItem,
    Upkeep,
    decide_magazine,
    decide_missile,
    fault_of,
    shots_left,
)
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.inventory import Item, carried, equipped, find_ware, use_up


def _in_hand(ctx: Context, character: Character) -> list[Item]:
    return equipped(ctx, character) if ctx.is_on("inventory") else []


def weapon_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    for held in _in_hand(ctx, attack.attacker):
        if attack.in_fight and ctx.data(held, Upkeep).reloading and decide_magazine(ctx, held):
            yield f"{attack.attacker} is busy reloading. Stop that first."
        if held.id == attack.weapon.item:
            if shots_left(ctx, held) == 0 and (magazine := decide_magazine(ctx, held)):
                yield (
                    f"{held} has been thrown. Fetch it first."
                    if magazine.thrown
                    else f"{held} is empty. Reload it first."
                )
            yield from _supply_objections(ctx, attack.attacker, decide_missile(ctx, held))
            if fault := fault_of(ctx, held):
                yield f"{held} is {fault.lower()}."


def spend_shots(ctx: Context, attack: Attack) -> None:
    if (item := ctx.find(Item, attack.weapon.item)) is None:
        return
    if (magazine := decide_magazine(ctx, item)) and (attack.in_fight or not magazine.thrown):
        upkeep = ctx.data(item, Upkeep)
        upkeep.spent = min(magazine.shots, upkeep.spent + attack.shots)
    if supply := _supply(ctx, attack.attacker, decide_missile(ctx, item)):
        use_up(ctx, supply, attack.shots)


@plugin.hook
def react_fight_ended(ctx: Context, fighters: list[Character]) -> None:
    for item in (item for character in fighters for item in carried(ctx, character)) if ctx.is_on("inventory") else ():
        if ctx.data(item, Upkeep).spent and (magazine := decide_magazine(ctx, item)) and magazine.thrown:
            ctx.data(item, Upkeep).spent = 0


def load_figure(ctx: Context, item: Item) -> Iterator[Figure]:
    if magazine := decide_magazine(ctx, item):
        left = max(0, magazine.shots - ctx.data(item, Upkeep).spent)
        yield Figure(label="To throw" if magazine.thrown else "Shots", text=f"{left} of {magazine.shots}")
    elif missile := decide_missile(ctx, item):
        supply = _supply(ctx, ctx.get(Character, item.character), missile)
        yield Figure(label="Shots", text=str(supply.quantity if supply else 0))


def reload_buttons(ctx: Context, character: Character) -> Iterator[Button]:
    for item in _in_hand(ctx, character):
        upkeep = ctx.data(item, Upkeep)
        if not upkeep.spent or (magazine := decide_magazine(ctx, item)) is None or magazine.reload_rounds is None:
            continue
        if upkeep.reloading and combatant_of(ctx, character):
            yield Button(label="Stop reloading", command="combat.stop_reloading", args={"item": item.id})
        else:
            verb = "Fetch" if magazine.thrown else "Reload"
            yield Button(
                label=f"{verb} ({max(0, magazine.shots - upkeep.spent)} left)",
                title=f"{verb} {item.name}",
                command="combat.reload",
                args={"item": item.id},
                fields=[override_field()],
            )


class Reload(OneItem):
    override: bool = False


@plugin.command("combat.reload", "Reload", who="anyone")
def reload(ctx: Context, args: Reload) -> None:
    item = ctx.owned(Item, args.item)
    character, upkeep = ctx.get(Character, item.character), ctx.data(item, Upkeep)
    magazine, in_fight = decide_magazine(ctx, item), combatant_of(ctx, character) is not None
    if magazine is None or magazine.reload_rounds is None:
        raise Refusal(f"{item} cannot be reloaded.")
    if not upkeep.spent or (upkeep.reloading and in_fight):
        raise Refusal(f"{item} is {'being loaded' if upkeep.spent else 'full'} already.")
    objections = [] if item.equipped or not in_fight else [f"{item} is not in hand."]
    objections += _supply_objections(ctx, character, magazine.ammunition)
    title = f"{character} fetches {item.name}" if magazine.thrown else f"{character} reloads"
    begin_action(ctx, character, "reload", title, objections, override=args.override)
    _stop(ctx, item)
    if in_fight and magazine.reload_rounds:
        upkeep.reloading = True
        at = ctx.now + magazine.reload_rounds * round_seconds(ctx)
        ctx.schedule(finish_reloading, OneItem(item=item.id), at=at, about=[item])
        ctx.card.say(f"It takes {rounds_in_words(magazine.reload_rounds)}", seen_by=character.insiders(ctx))
    else:
        _fill(ctx, character, item, magazine)


@plugin.command("combat.stop_reloading", "Stop reloading", who="anyone")
def stop_reloading(ctx: Context, args: OneItem) -> None:
    _stop(ctx, ctx.owned(Item, args.item))


@plugin.event
def finish_reloading(ctx: Context, payload: OneItem) -> None:
    item = ctx.get(Item, payload.item)
    character = ctx.get(Character, item.character)
    ctx.data(item, Upkeep).reloading = False
    if (magazine := decide_magazine(ctx, item)) and not unable_to_act(ctx, character):
        _fill(ctx, character, item, magazine)


@plugin.hook
def react_equipped(ctx: Context, item: Item) -> None:
    _stop(ctx, item)


def _stop(ctx: Context, item: Item) -> None:
    ctx.data(item, Upkeep).reloading = False
    ctx.cancel(finish_reloading, item)


def _supply(ctx: Context, character: Character, ware: str | None) -> Item | None:
    return next((each for each in carried(ctx, character) if each.ware == ware), None) if ware else None


def _fill(ctx: Context, character: Character, item: Item, magazine: Magazine) -> None:
    upkeep, supply = ctx.data(item, Upkeep), _supply(ctx, character, magazine.ammunition)
    wanted = min(upkeep.spent, magazine.shots)
    loaded = min(wanted, supply.quantity) if supply and magazine.per_shot and character.party else wanted
    upkeep.spent = wanted - loaded
    if supply:
        use_up(ctx, supply, loaded if magazine.per_shot else 1)


def _supply_objections(ctx: Context, character: Character, ware: str | None) -> Iterator[str]:
    if ware and character.party and not _supply(ctx, character, ware):
        yield f"{character} has no {find_ware(ctx, ware).name.lower()} left."


def load(ctx: Context, item: Item) -> None:
    """At once, for a rule that saves the time."""
    character = ctx.get(Character, item.character)
    if (magazine := decide_magazine(ctx, item)) is None or not ctx.data(item, Upkeep).spent:
        raise Refusal(f"{item} needs no loading.")
    for objection in _supply_objections(ctx, character, magazine.ammunition):
        raise Refusal(objection)
    _stop(ctx, item)
    _fill(ctx, character, item, magazine)


def unload(ctx: Context, item: Item) -> None:
    if magazine := decide_magazine(ctx, item):
        ctx.data(item, Upkeep).spent = magazine.shots
