"""Combat on the sheet and on the token."""

from collections.abc import Iterator

from dropleaf import (
    EVERYONE,
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    Meter,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Toggle,
    Widget,
    span_in_words,
)
from dropleaf_plugins.combat.ammunition import load_figure, reload_buttons
from dropleaf_plugins.combat.attacking import attack_button
from dropleaf_plugins.combat.conditions import Condition, condition_types, conditions_of
from dropleaf_plugins.combat.drawing import draw_button
from dropleaf_plugins.combat.encounter import Combatant, round_seconds, rounds_in_words
from dropleaf_plugins.combat.health import Wounds, decide_health
from dropleaf_plugins.combat.items import item_widgets
from dropleaf_plugins.combat.mending import mend_button
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.treatment import treat_button
from dropleaf_plugins.combat.turn_commands import turn_buttons
from dropleaf_plugins.inventory import Item

_MOST_ROUNDS_SHOWN = 100
_OUT = ("dead", "down", "unconscious")
_SUMS = {
    "attack": "Attacks",
    "defence": "Defences",
    "damage": "Damage dealt",
    "soak": "Damage absorbed",
    "initiative": "Initiative",
    "save": "Saves against wounds",
}


@plugin.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    return (Option(value=target, label=label, group="Combat") for target, label in _SUMS.items())


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter | Tag]:
    conditions = conditions_of(ctx, character)
    if health := decide_health(ctx, character):
        yield Meter(label=health.label, value=health.shown, max=health.max - health.unexplained)
        if health.word and all(kind.id not in ("dead", "dying") for _, kind in conditions):
            yield Tag(text=health.word, tone="warning", seen_by=EVERYONE)
    for condition, kind in conditions:
        tag = Tag(text=condition.label, hint=kind.hint, seen_by=EVERYONE if kind.obvious else None)
        tag.tone = "plain" if kind.voluntary else "out" if kind.id in _OUT else kind.tone
        yield tag
    if any(ctx.peek(key, "phase") == "acting" for key in ctx.ids(Combatant, of=character)):
        yield Tag(text="Acting", tone="turn", seen_by=EVERYONE)


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    yield from attack_button(ctx, character)
    yield from draw_button(ctx, character)
    yield from reload_buttons(ctx, character)
    yield from treat_button(ctx, character)
    for key in ctx.ids(Combatant, of=character):
        yield from turn_buttons(ctx, character, key)


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Figure | Tag | Button]:
    yield from load_figure(ctx, item)
    yield from item_widgets(ctx, item)
    yield from mend_button(ctx, item)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if (health := decide_health(ctx, character)) is None:
        return
    edit = Call(command="combat.set_health", args={"character": character.id})
    widgets: list[Widget] = [
        Meter(label=health.label, value=health.shown, max=health.max - health.unexplained, edit=edit)
    ]
    if temporary := ctx.data(character, Wounds).temporary:
        edit = Call(command="combat.set_health", args={"character": character.id, "temporary": True})
        widgets.append(Number(label="Temporary damage", value=temporary, min=0, edit=edit))
    held, types = conditions_of(ctx, character), condition_types(ctx).values()
    if rows := [_condition_row(ctx, condition, kind.hint) for condition, kind in held if not kind.voluntary]:
        widgets.append(Rows(rows=rows))
    for kind in types:
        if kind.voluntary:
            edit = Call(command="condition.toggle", args={"character": character.id, "condition": kind.id})
            on = any(condition.type == kind.id for condition, _ in held)
            widgets.append(Toggle(label=kind.label, hint=kind.hint, value=on, edit=edit))
    yield Section(id="health", title="Health", order=10, widgets=[*widgets, _harm_button(character)])


def _condition_row(ctx: Context, condition: Condition, hint: str) -> Row:
    if condition.until is not None:
        seconds = condition.until - ctx.now
        rounds = -(-seconds // round_seconds(ctx))
        hint = f"{span_in_words(seconds) if rounds > _MOST_ROUNDS_SHOWN else rounds_in_words(rounds)} left. {hint}"
    remove = Button(label="Take off", command="condition.remove", args={"condition": condition.id}, seen_by=GM_ONLY)
    return Row(id=condition.id, title=condition.label, detail=hint, widgets=[remove])


def _harm_button(character: Character) -> Button:
    return Button(
        label="Deal damage",
        command="combat.harm",
        args={"character": character.id},
        fields=[
            Text(name="damage", label="Damage", value="1d10", hint="A number or a roll."),
            Text(name="cause", label="Cause", value="Harm", max_length=80),
            Toggle(name="armour", label="Location and armour count"),
            Text(name="tags", label="Kind", hint="Such as fire, acid or silver.", advanced=True),
            Toggle(name="temporary", label="Temporary", advanced=True),
        ],
        seen_by=GM_ONLY,
    )


def condition_button(ctx: Context) -> Button:
    options = [Option(value=kind.id, label=kind.label, hint=kind.hint) for kind in condition_types(ctx).values()]
    return Button(
        label="Add a condition",
        submit="Add",
        command="condition.add",
        fields=[
            Choice(name="character", label="Character", source="characters"),
            Choice(name="condition", label="Condition", options=options),
            Number(name="rounds", label="Rounds", min=0, hint="0 lasts until you take it off."),
        ],
    )
