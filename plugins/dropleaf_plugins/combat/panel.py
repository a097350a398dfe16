"""The side panel's Fight tab: the turn order, and the GM's controls."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import (
    EVERYONE,
    GM_ONLY,
    Audience,
    Breakdown,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Toggle,
    Widget,
)
from dropleaf_plugins.combat.actions import override_field
from dropleaf_plugins.combat.display import condition_button
from dropleaf_plugins.combat.encounter import Combatant, Encounter, current_fight
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turn_commands import turn_buttons


@dataclass(frozen=True, slots=True)
class _Place:
    id: str
    character: Character
    audience: Audience
    initiative: Breakdown
    rank: tuple[int, ...]


def _place(ctx: Context, key: str) -> _Place:
    """Peeked at field by field, so that counting an attack does not redraw the panel."""
    character = ctx.get(Character, ctx.peek(key, "character"))
    initiative = Breakdown.model_validate(ctx.peek(key, "initiative"))
    rank = (not ctx.peek(key, "held"), initiative.total, *ctx.peek(key, "tiebreak"))
    return _Place(key, character, character.audience(ctx), initiative, rank)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    encounter = current_fight(ctx)
    places = sorted((_place(ctx, key) for key in ctx.ids(Combatant)), key=lambda place: place.rank, reverse=True)
    rows = Rows(rows=[_turn_row(ctx, place, places) for place in places], empty="Nobody is fighting.")
    controls = _controls(encounter)
    for control in controls:
        control.seen_by = GM_ONLY
    title = f"Round {encounter.round}" if encounter else "Turn order"
    widgets: list[Widget] = [*controls, rows]
    if encounter and encounter.awaits_answers:
        widgets.insert(-1, Note(text="The round ends when the last blow is answered, or with the GM's Next turn."))
    yield Section(id="turns", title=title, tab="Fight", order=10, widgets=widgets, seen_by=EVERYONE)
    yield Section(id="foes", title="The GM's side", tab="Fight", order=20, widgets=list(_tools(ctx, encounter)))


def _controls(encounter: Encounter | None) -> list[Button]:
    choose = Choice(name="characters", label="Fighters", source="characters", multiple=True)
    surprised = Choice(name="surprised", label="Surprised", source="characters", multiple=True)
    if encounter is None:
        choose.hint = "Leave it empty for everyone on the map."
        return [
            Button(label="Start a fight", command="combat.start", style="primary"),
            Button(label="Choose who fights", submit="Start", command="combat.start", fields=[choose, surprised]),
        ]
    return [
        Button(label="Next turn", command="combat.next", style="primary"),
        Button(label="Foes attack", command="combat.run_foes"),
        Button(label="Add fighters", submit="Add", command="combat.join", fields=[choose, surprised]),
        Button(label="End the fight", command="combat.end"),
    ]


def _tools(ctx: Context, encounter: Encounter | None) -> Iterator[Widget]:
    nearest = Option(value="", label="The nearest player character")
    yield Button(
        label="Attack as a group",
        submit="Attack",
        command="combat.group_attack",
        fields=[
            Choice(name="attackers", label="Attackers", source="characters", multiple=True),
            Choice(name="target", label="Target", options=[nearest], source="characters"),
            override_field(),
        ],
    )
    yield condition_button(ctx)
    if encounter:
        yield Toggle(
            label="Foes answer for themselves",
            hint="They take their best defence and roll for wounds without asking you.",
            value=encounter.foes_answer,
            edit=Call(command="combat.foes_answer"),
        )


def _turn_row(ctx: Context, place: _Place, places: list[_Place]) -> Row:
    character, phase = place.character, ctx.peek(place.id, "phase")
    row = Row(id=character.id, title=character.name, character=character.id, active=phase == "acting")
    row.seen_by = place.audience
    if phase == "done":
        row.detail = "Has acted"
    elif ctx.peek(place.id, "late"):
        row.detail = "Acts again"
    elif ctx.peek(place.id, "held"):
        row.detail = "Waiting"
    row.widgets.append(Figure(label="Initiative", breakdown=place.initiative, seen_by=character.insiders(ctx)))
    if tied := [other.audience for other in places if other.rank == place.rank and other is not place]:
        seen_by = GM_ONLY
        for audience in tied:
            seen_by |= audience
        row.widgets.append(Tag(text="Together", hint="Tied fighters act at the same moment.", seen_by=seen_by))
    for button in turn_buttons(ctx, character, place.id):
        button.seen_by = character.owners(ctx)
        row.widgets.append(button)
    args = {"character": character.id}
    score = Number(label="Initiative", value=place.initiative.total)
    for button in (
        Button(label="Edit", submit="Set", command="combat.set_initiative", args={**args}, fields=[score]),
        Button(label="Remove", command="combat.leave", args={**args}),
    ):
        button.title, button.seen_by = f"{button.label} {character.name}", GM_ONLY
        row.widgets.append(button)
    return row
