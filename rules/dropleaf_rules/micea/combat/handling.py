"""A turn's other actions: drawing, readying, loading in a hurry and breaking free."""

from collections.abc import Iterator

from dropleaf import Button, Character, Context, Id, Model, Refusal, Tag
from dropleaf_plugins.checks import Check, prepare
from dropleaf_plugins.combat import (
    Combatant,
    Drawing,
    begin_action,
    cure,
    find_condition,
    load,
    override_field,
    shots_left,
    try_for_free,
)
from dropleaf_plugins.inventory import Item, carried
from dropleaf_rules.micea.combat.arms import Aim, plugin
from dropleaf_rules.micea.combat.rounds import BREAKING_FREE, HELD
from dropleaf_rules.micea.gear import in_hand
from dropleaf_rules.micea.tables import WEAPONS


class Handling(Model):
    item: Id
    override: bool = False


class Struggle(Model):
    character: Id
    override: bool = False


@plugin.hook
def decide_drawing() -> Drawing:
    return Drawing("Fastdraw")


@plugin.hook
def decide_draw_check(ctx: Context, character: Character, item: Item) -> Check | None:
    row = WEAPONS.at(ctx).get(item.ware or "")
    return prepare(ctx, character, row.fastdraw) if row and row.fastdraw else None


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag]:
    if ctx.data(item, Aim).readied:
        yield Tag(text="Readied", tone="good")


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if find_condition(ctx, character, HELD):
        yield _button("Break free", "micea.break_free", {"character": character.id})
    for item, row in in_hand(ctx, character) if ctx.ids(Combatant, of=character) else ():
        left = shots_left(ctx, item)
        if row.special == "must_be_readied" and left != 0 and not ctx.data(item, Aim).readied:
            yield _button("Ready", "micea.ready", {"item": item.id}, f"Ready {item.name}")
        if row.speedload and left is not None and left < row.shots:
            yield _button("Speedload", "micea.speedload", {"item": item.id}, f"Speedload {item.name}")


def _button(label: str, command: str, args: dict[str, str], title: str | None = None) -> Button:
    return Button(label=label, title=title, command=command, args={**args}, fields=[override_field()])


@plugin.command("micea.speedload", "Speedload", who="anyone")
def speedload(ctx: Context, args: Handling) -> None:
    item = ctx.owned(Item, args.item)
    character, row = ctx.get(Character, item.character), WEAPONS.at(ctx).get(item.ware or "")
    if row is None or row.speedload is None:
        raise Refusal(f"There is no Speedload skill for {item}.")
    if not item.equipped or shots_left(ctx, item) == row.shots:
        raise Refusal(f"{item} is {'full already' if item.equipped else 'not in hand'}.")
    if row.ammunition and character.party and all(each.ware != row.ammunition for each in carried(ctx, character)):
        raise Refusal(f"{character} has nothing to load {item} with.")
    check = prepare(ctx, character, row.speedload)
    if try_for_free(ctx, check, "Speedload", f"{character} loads in a hurry", override=args.override):
        load(ctx, item)


@plugin.command("micea.ready", "Ready a gun", who="anyone")
def ready(ctx: Context, args: Handling) -> None:
    item = ctx.owned(Item, args.item)
    character, row = ctx.get(Character, item.character), WEAPONS.at(ctx).get(item.ware or "")
    if row is None or row.special != "must_be_readied" or ctx.data(item, Aim).readied:
        raise Refusal(f"{item} needs no readying.")
    if not item.equipped or shots_left(ctx, item) == 0:
        raise Refusal(f"{item} must be loaded and in hand.")
    begin_action(ctx, character, "ready", f"{character} readies: {item.name}", override=args.override)
    ctx.data(item, Aim).readied = True


@plugin.command("micea.break_free", "Break free", who="anyone")
def break_free(ctx: Context, args: Struggle) -> None:
    character = ctx.owned(Character, args.character)
    if not find_condition(ctx, character, HELD):
        raise Refusal(f"{character} is not held.")
    begin_action(ctx, character, BREAKING_FREE, f"{character} struggles to get free", override=args.override)
    if prepare(ctx, character, "dexterity").roll(ctx).passed:
        cure(ctx, character, HELD)
