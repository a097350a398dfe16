"""Taking something in hand during a fight, and the rolls that make an action free."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import Button, Character, Choice, Context, FormField, Option, Refusal, Toggle
from dropleaf_plugins.checks import Check
from dropleaf_plugins.combat.actions import action_objections, begin_action, count_action, open_card, override_field
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import Combatant, combatant_of, counted
from dropleaf_plugins.combat.items import OneItem, fault_of
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.inventory import Item, carried, make_room, set_equipped

FREE_ACTION = "free"  # The kind of action that `try_for_free` asks objections for.


@dataclass(frozen=True, slots=True)
class Drawing:
    trick: str  # The name of the roll that makes it free.
    reflex: bool = False  # Every draw is that roll, in turn or out of it. A failure draws too, and counts as an action.


@plugin.decides
def decide_drawing(ctx: Context) -> Drawing | None:
    """An answer makes drawing an action in a fight, and leaves no time there to change armour."""


@plugin.decides
def decide_draw_check(ctx: Context, character: Character, item: Item) -> Check | None:
    """The roll that draws this item for free."""


def _drawing(ctx: Context, character: Character) -> Drawing | None:
    return decide_drawing(ctx) if ctx.ids(Combatant, of=character) else None


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    if not item.equipped and (fault := fault_of(ctx, item)):
        yield f"{item} is {fault.lower()}."
    if _drawing(ctx, ctx.get(Character, item.character)):
        if item.use == "wear":
            yield "There is no time for that in a fight."
        elif not item.equipped:
            yield "Use Draw for that in a fight."


def draw_button(ctx: Context, character: Character) -> Iterator[Button]:
    if (drawing := _drawing(ctx, character)) is None:
        return
    stowed = [i for i in carried(ctx, character) if i.use == "wield" and not i.equipped and not fault_of(ctx, i)]
    if not stowed:
        return
    fields: list[FormField] = [
        Choice(name="item", label="What", options=[Option(value=item.id, label=item.name) for item in stowed])
    ]
    if not drawing.reflex:
        hint = "Once a round. A success leaves you your action."
        fields.append(Toggle(name="fast", label=f"Try a {drawing.trick}", hint=hint))
    yield Button(label="Draw", title=f"{character} draws", command="combat.draw", fields=[*fields, override_field()])


def try_for_free(ctx: Context, check: Check, trick: str, title: str, *, override: bool = False) -> bool:
    """Each trick can be tried once a round. A failure costs nothing more, so the action is still there to use."""
    character = check.query.character
    objections = list(action_objections(ctx, character, FREE_ACTION))
    if counted(ctx, character, trick):
        objections.append(f"{character} has already tried a {trick} this round.")
    open_card(ctx, character, title, objections, override)
    if combatant := combatant_of(ctx, character):
        combatant.count(trick)
    return check.roll(ctx).passed


def take_in_hand(ctx: Context, item: Item) -> None:
    """On the current card. In a fight where drawing is a reflex, it makes the roll."""
    character = ctx.get(Character, item.character)
    for other in make_room(ctx, item):
        ctx.card.say(f"Puts away: {other.name}", tone="muted", seen_by=character.audience(ctx))
    set_equipped(ctx, item, True)
    if (drawing := _drawing(ctx, character)) and drawing.reflex:
        check = decide_draw_check(ctx, character, item)
        if not (check and check.roll(ctx, drawing.trick).passed):
            count_action(ctx, character, "draw")
            ctx.card.say("Drawing takes an action", tone="muted", seen_by=character.audience(ctx))


class Draw(OneItem):
    fast: bool = False
    override: bool = False


@plugin.command("combat.draw", "Draw a weapon", who="anyone")
def draw(ctx: Context, args: Draw) -> None:
    item = ctx.owned(Item, args.item)
    character = ctx.get(Character, item.character)
    if item.use != "wield" or item.equipped:
        raise Refusal(f"{item} is {'in hand already' if item.equipped else 'not something to hold'}.")
    if fault := fault_of(ctx, item):
        raise Refusal(f"{item} is {fault.lower()}.")
    if (drawing := _drawing(ctx, character)) is None:
        raise Refusal('That needs no drawing just now. Tick "In hand".')
    title = f"{character} draws: {item.name}"
    if drawing.reflex:
        unable = unable_to_act(ctx, character)
        open_card(ctx, character, title, [f"{character} is {unable.lower()}."] if unable else [], args.override)
    elif not args.fast:
        begin_action(ctx, character, "draw", title, override=args.override)
    elif (check := decide_draw_check(ctx, character, item)) is None:
        raise Refusal(f"There is no {drawing.trick} for {item}.")
    elif not try_for_free(ctx, check, drawing.trick, f"{character} grabs: {item.name}", override=args.override):
        return
    take_in_hand(ctx, item)
