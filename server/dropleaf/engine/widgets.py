"""What plugins describe sheets, panels and forms with. The client draws these and knows no game."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from dropleaf.engine.model import Model
from dropleaf.engine.modifiers import Breakdown
from dropleaf.engine.secrecy import Secret

Tone = Literal["plain", "good", "bad", "warning", "muted"]


class Call(Model):
    """A command, with the arguments that are known already."""

    command: str
    args: dict[str, JsonValue] = {}


class Input(Secret):
    """In a form, its value is sent under `name`, where a dot nests. On a sheet, a change is sent to `edit`."""

    name: str = "value"
    label: str
    hint: str | None = None
    advanced: bool = False  # Folded away until asked for.
    edit: Call | None = None  # Gets `value`, and `was`: the value that the person started from.


class Number(Input):
    type: Literal["number"] = "number"
    value: int = 0
    min: int = -1_000_000
    max: int = 1_000_000


class Text(Input):
    type: Literal["text"] = "text"
    value: str = ""
    multiline: bool = False
    max_length: int = 200


class Toggle(Input):
    type: Literal["toggle"] = "toggle"
    value: bool = False


class Option(Secret):
    value: str
    label: str
    hint: str | None = None
    group: str | None = None
    breakdown: Breakdown | None = None  # What taking this option would roll against.
    closed: str | None = None  # Why it cannot be chosen.


class Choice(Input):
    """One of `options`, by default the first open one; or, with `multiple`, a list. A long list can be searched."""

    type: Literal["choice"] = "choice"
    options: list[Option] = []
    value: str | list[str] | None = None
    multiple: bool = False
    # The client lists these after `options`. "owned" is those the seat may act with; "targets" leaves out the
    # character whose button this is.
    source: Literal["characters", "owned", "targets", "players"] | None = None
    untick: str | None = None  # The name under which the ids of an option's unticked modifiers are sent.


class Upload(Input):
    """A text file, sent as its content."""

    type: Literal["upload"] = "upload"
    value: str = ""
    accept: str = ".json"


class Position(Model):
    scene: str
    x: float
    y: float


class Spot(Input):
    """A place on the map, picked by pointer or by its column and row. It may be left empty."""

    type: Literal["spot"] = "spot"
    value: Position | None = None


FormField = Annotated[Number | Text | Toggle | Choice | Upload | Spot, Field(discriminator="type")]


class Download(Model):
    """A command that returns this makes the browser save a file."""

    filename: str
    media_type: str
    text: str


class Button(Secret):
    """Sends a command: at once, or from a form if it has `fields` or a `preview`."""

    type: Literal["button"] = "button"
    label: str
    command: str
    args: dict[str, JsonValue] = {}
    fields: list[FormField] = []
    title: str | None = None  # Heads the form, and names the button for screen readers.
    submit: str | None = None  # The form's button, if not `label`.
    preview: bool = False  # The form shows the command's preview as it is filled in.
    look_only: bool = False  # The form is there for its preview, and sends nothing.
    fetched: bool = False  # `command` is a look that yields the real button, whose long form is not sent until then.
    style: Literal["plain", "primary", "danger"] = "plain"


class Figure(Secret):
    """A labelled value: `text`, or the total of a breakdown that opens on a click. With `roll`, it can be rolled."""

    type: Literal["figure"] = "figure"
    label: str
    text: str | None = None
    breakdown: Breakdown | None = None
    roll: Button | None = None
    untick: str | None = None  # In a preview: the argument that takes the ids of unticked modifiers.
    stand_in: "Figure | None" = None


class Meter(Secret):
    type: Literal["meter"] = "meter"
    label: str
    value: int
    max: int
    edit: Call | None = None


class Note(Secret):
    type: Literal["note"] = "note"
    text: str
    tone: Tone = "plain"
    stand_in: "Note | None" = None


class Tag(Secret):
    """A word or two about a character. The tone "turn" marks those who may act now, and "out" those who cannot."""

    type: Literal["tag"] = "tag"
    text: str
    tone: Tone | Literal["turn", "out"] = "plain"
    hint: str | None = None


class Row(Secret):
    id: str
    title: str
    detail: str | None = None
    character: str | None = None  # Clicking the row selects this character.
    active: bool = False
    widgets: list[Annotated[Figure | Tag | Button | Toggle | Number | Choice, Field(discriminator="type")]] = []
    stand_in: "Row | None" = None


class Rows(Secret):
    type: Literal["rows"] = "rows"
    rows: list[Row]
    empty: str | None = None  # Shown when there are none.


class Grid(Secret):
    """Text in columns."""

    type: Literal["grid"] = "grid"
    label: str
    columns: list[str]
    rows: list[list[str]]
    numeric: list[int] = []  # The columns that hold figures, counted from 0.


class Point(Model):
    label: str
    value: int
    text: str  # The value, as people read it.


class Chart(Secret):
    """A small line chart of evenly spaced points."""

    type: Literal["chart"] = "chart"
    label: str
    points: list[Point]


Widget = Annotated[
    Number | Text | Toggle | Choice | Button | Figure | Meter | Note | Tag | Rows | Grid | Chart,
    Field(discriminator="type"),
]


class Section(Secret):
    """A block of a sheet, which only its owners see by default, or of the side panel, which only the GM does."""

    id: str
    title: str
    widgets: list[Widget]
    tab: str = "Sheet"
    order: int = 50
    folded: bool = False
    pinned: bool = False  # It stays in view above every tab of its sheet, as a running budget should.


class Preview(Model):
    widgets: list[Widget]
