"""Combat on the sheet, on the token and in the side panel."""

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
from dropleaf_plugins.combat.attacking import attack_button
from dropleaf_plugins.combat.conditions import Condition, condition_types, conditions_of
from dropleaf_plugins.combat.encounter import Combatant, combatant_of, current_fight, in_order, round_seconds
from dropleaf_plugins.combat.health import Wounds, decide_health
from dropleaf_plugins.combat.plugin import plugin

_MOST_ROUNDS_SHOWN = 100


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter | Tag]:
    conditions = conditions_of(ctx, character)
    if health := decide_health(ctx, character):
        yield Meter(label=health.label, value=health.current, max=health.max)
        if health.word and all(kind.id not in ("dead", "dying") for _, kind in conditions):
            yield Tag(text=health.word, tone="warning", seen_by=EVERYONE)
    for condition, kind in conditions:
        yield Tag(text=condition.label, tone="bad", hint=kind.hint, seen_by=EVERYONE if kind.obvious else None)
    if _is_acting(ctx, character):
        yield Tag(text="Acting", tone="turn", seen_by=EVERYONE)


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if button := attack_button(ctx, character):
        yield button
    if _is_acting(ctx, character):
        yield Button(label="End turn", command="combat.end_turn", args={"character": character.id})


def _is_acting(ctx: Context, character: Character) -> bool:
    return (combatant := combatant_of(ctx, character)) is not None and combatant.phase == "acting"


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if (health := decide_health(ctx, character)) is None:
        return
    edit = Call(command="combat.set_health", args={"character": character.id})
    widgets: list[Widget] = [Meter(label=health.label, value=health.current, max=health.max, edit=edit)]
    if temporary := ctx.data(character, Wounds).temporary:
        edit = Call(command="combat.set_health", args={"character": character.id, "temporary": True})
        widgets.append(Number(label="Temporary damage", value=temporary, min=0, edit=edit))
    if rows := [_condition_row(ctx, condition, kind.hint) for condition, kind in conditions_of(ctx, character)]:
        widgets.append(Rows(rows=rows))
    yield Section(id="health", title="Health", order=10, widgets=[*widgets, *_by_hand(ctx, character)])


def _condition_row(ctx: Context, condition: Condition, hint: str) -> Row:
    if condition.until is not None:
        seconds = condition.until - ctx.now
        rounds = -(-seconds // round_seconds(ctx))
        left = span_in_words(seconds) if rounds > _MOST_ROUNDS_SHOWN else f"{rounds} round{'s' * (rounds != 1)}"
        hint = f"{left} left. {hint}"
    remove = Button(label="Take off", command="condition.remove", args={"condition": condition.id}, seen_by=GM_ONLY)
    return Row(id=condition.id, title=condition.label, detail=hint, widgets=[remove])


def _by_hand(ctx: Context, character: Character) -> Iterator[Button]:
    yield Button(
        label="Deal damage",
        command="combat.harm",
        args={"character": character.id},
        fields=[
            Text(name="damage", label="Damage", value="1d10", hint="A number or a roll."),
            Text(name="cause", label="Cause", value="Harm", max_length=80),
            Toggle(name="armour", label="Location and armour count"),
            Toggle(name="temporary", label="Temporary", advanced=True),
        ],
        seen_by=GM_ONLY,
    )
    options = [Option(value=kind.id, label=kind.label) for kind in condition_types(ctx).values()]
    yield Button(
        label="Add a condition",
        submit="Add",
        command="condition.add",
        args={"character": character.id},
        fields=[
            Choice(name="condition", label="Condition", options=options),
            Number(name="rounds", label="Rounds", min=0, hint="0 lasts until you take it off."),
        ],
        seen_by=GM_ONLY,
    )


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    encounter = current_fight(ctx)
    rows = Rows(rows=[_turn_row(ctx, combatant) for combatant in in_order(ctx)], empty="Nobody is fighting.")
    choose = Choice(name="characters", label="Fighters", source="characters", multiple=True)
    if encounter is None:
        buttons = [
            Button(label="Start a fight", command="combat.start", style="primary"),
            Button(label="Choose who fights", submit="Start", command="combat.start", fields=[choose]),
        ]
    else:
        buttons = [
            Button(label="Next turn", command="combat.next", style="primary"),
            Button(label="Add fighters", submit="Add", command="combat.join", fields=[choose]),
            Button(label="End the fight", command="combat.end"),
        ]
    for button in buttons:
        button.seen_by = GM_ONLY
    title = f"Round {encounter.round}" if encounter else "Turn order"
    yield Section(id="turns", title=title, tab="Fight", order=10, widgets=[*buttons, rows], seen_by=EVERYONE)


def _turn_row(ctx: Context, combatant: Combatant) -> Row:
    character = ctx.get(Character, combatant.character)
    args = {"character": character.id}
    acting = combatant.phase == "acting"
    row = Row(id=character.id, title=character.name, character=character.id, active=acting)
    row.seen_by, row.detail = character.audience(ctx), "Has acted" if combatant.phase == "done" else None
    row.widgets.append(Figure(label="Initiative", breakdown=combatant.initiative, seen_by=character.insiders(ctx)))
    if acting:
        end = Button(label="End turn", command="combat.end_turn", args={**args}, seen_by=character.owners(ctx))
        row.widgets.append(end)
    score = Number(label="Initiative", value=combatant.initiative.total)
    for button in (
        Button(label="Edit", submit="Set", command="combat.set_initiative", args={**args}, fields=[score]),
        Button(label="Remove", command="combat.leave", args={**args}),
    ):
        button.title, button.seen_by = f"{button.label} {character.name}", GM_ONLY
        row.widgets.append(button)
    return row
