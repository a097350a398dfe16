"""A turn's other actions: drawing, readying, loading in a hurry and breaking free."""

from collections.abc import Iterator

from dropleaf import Button, Character, Choice, Context, FormField, Id, Model, Option, Refusal, Tag, Toggle
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import (
    Combatant,
    action_objections,
    begin_action,
    combatant_of,
    counted,
    cure,
    fault_of,
    find_condition,
    load,
    override_field,
    shots_left,
)
from dropleaf_plugins.inventory import Item, carried, equipped, set_equipped
from dropleaf_rules.micea.combat.arms import Aim, plugin
from dropleaf_rules.micea.combat.rounds import BREAKING_FREE, FREE_ACTION, HELD
from dropleaf_rules.micea.gear import has_room, in_hand
from dropleaf_rules.micea.tables import WEAPONS


class Handling(Model):
    item: Id
    override: bool = False


class Drawing(Handling):
    fast: bool = False


class Struggle(Model):
    character: Id
    override: bool = False


def _in_fight(ctx: Context, character: Character) -> bool:
    return bool(ctx.ids(Combatant, of=character))


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    if not _in_fight(ctx, ctx.get(Character, item.character)):
        return
    if item.use == "wear":
        yield "There is no time for that in a fight."
    elif not item.equipped:
        yield "In a fight, that takes an action. Use Draw."


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag]:
    if ctx.data(item, Aim).readied:
        yield Tag(text="Readied", tone="good")


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if find_condition(ctx, character, HELD):
        yield _button("Break free", "micea.break_free", {"character": character.id})
    if not _in_fight(ctx, character):
        return
    stowed = [i for i in carried(ctx, character) if i.use == "wield" and not i.equipped and not fault_of(ctx, i)]
    if stowed:
        fields: list[FormField] = [
            Choice(name="item", label="What", options=[Option(value=item.id, label=item.name) for item in stowed]),
            Toggle(name="fast", label="Try a Fastdraw", hint="Once a round. A success leaves you your action."),
        ]
        yield Button(label="Draw", title=f"{character} draws", command="micea.draw", fields=[*fields, override_field()])
    for item, row in in_hand(ctx, character):
        left = shots_left(ctx, item)
        if row.special == "must_be_readied" and left != 0 and not ctx.data(item, Aim).readied:
            yield _button("Ready", "micea.ready", {"item": item.id}, f"Ready {item.name}")
        if row.speedload and left is not None and left < row.shots:
            yield _button("Speedload", "micea.speedload", {"item": item.id}, f"Speedload {item.name}")


def _button(label: str, command: str, args: dict[str, str], title: str | None = None) -> Button:
    return Button(label=label, title=title, command=command, args={**args}, fields=[override_field()])


def _try_for_free(ctx: Context, character: Character, skill: str, title: str, trick: str, override: bool) -> bool:
    """Each trick can be tried once a round. A failure costs nothing more, so the action is still there to use."""
    objections = list(action_objections(ctx, character, FREE_ACTION))
    if counted(ctx, character, trick):
        objections.append(f"{character} has already tried a {trick} this round.")
    if objections and not (override and ctx.actor.gm):
        raise Refusal(objections[0])
    if combatant := combatant_of(ctx, character):
        combatant.count(trick)
    ctx.post(title, seen_by=character.audience(ctx))
    return prepare(ctx, character, skill).roll(ctx).passed


@plugin.command("micea.draw", "Draw a weapon", who="anyone")
def draw(ctx: Context, args: Drawing) -> None:
    item = ctx.owned(Item, args.item)
    character, row = ctx.get(Character, item.character), WEAPONS.at(ctx).get(item.ware or "")
    if item.use != "wield" or item.equipped:
        raise Refusal(f"{item} is {'in hand already' if item.equipped else 'not something to hold'}.")
    if fault := fault_of(ctx, item):
        raise Refusal(f"{item} is {fault.lower()}.")
    if not args.fast:
        begin_action(ctx, character, "draw", f"{character} draws: {item.name}", override=args.override)
    elif row is None or row.fastdraw is None:
        raise Refusal(f"There is no Fastdraw skill for {item}.")
    elif not _try_for_free(ctx, character, row.fastdraw, f"{character} grabs: {item.name}", "Fastdraw", args.override):
        return
    # Weapons are put away before a shield is.
    for other in sorted(equipped(ctx, character), key=lambda other: other.ware not in WEAPONS.at(ctx)):
        if other.use == "wield" and not has_room(ctx, character, item):
            set_equipped(ctx, other, False)
            ctx.card.say(f"Puts away: {other.name}", tone="muted")
    set_equipped(ctx, item, True)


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
    if _try_for_free(ctx, character, row.speedload, f"{character} loads in a hurry", "Speedload", args.override):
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
