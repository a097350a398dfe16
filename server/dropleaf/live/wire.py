"""The shapes that cross the wire, beside the entities and messages. The client's types are made from these."""

from typing import Annotated

from pydantic import Field, JsonValue, SkipValidation

from dropleaf.engine.model import Id, Model, Name
from dropleaf.tabletop.scenes import Coordinate


class Envelope(Model):
    """The `command` event. A `preview` event is the same, and needs no id."""

    id: Id
    type: Id
    args: dict[str, SkipValidation[JsonValue]] = {}  # The command's own model checks them.
    dice: Annotated[list[int], Field(max_length=1000)] | None = None  # Set to type in real dice: the faces so far.


class Presence(Model):
    online: list[str]


class Ping(Model):
    scene: Id
    x: Coordinate
    y: Coordinate
    focus: bool = False  # From a GM: everyone's view goes there.
    seat: str | None = None  # The server fills in who sent it.


class Pointer(Model):
    """One point is a pointer, more are a ruler, and none ends either."""

    scene: Id
    points: Annotated[list[Coordinate], Field(max_length=200)]  # x, y, x, y…
    seat: str | None = None


class MapAdded(Model):
    scene: str
    columns: int
    rows: int
    walls: int
    doors: int
    lights: int


class Uploaded(Model):
    id: str


class RulesetInfo(Model):
    id: str
    title: str
    description: str
    demo: bool  # It has foes to lay a demo out with.


class TableSummary(Model):
    table: str
    name: str
    ruleset: str
    demo: bool
    online: int
    deleted_at: int | None = None  # Milliseconds since 1970.


class HostPage(Model):
    tables: list[TableSummary]
    rulesets: list[RulesetInfo]


class TableCreated(Model):
    table: str
    gm_token: str
    invite: str


class JoinOrder(Model):
    invite: Id
    name: Name


class SeatLink(Model):
    seat: str
    token: str


class SavePointOrder(Model):
    name: Name


class InviteOrder(Model):
    gm: bool = False


class InviteCreated(Model):
    id: str
    invite: str
