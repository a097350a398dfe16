"""The log as people read it: what was said, and cards that grow with an action."""

from collections.abc import Iterable
from typing import Literal

from dropleaf.dice import Roll
from dropleaf.engine.model import Json, Model
from dropleaf.engine.modifiers import Breakdown
from dropleaf.engine.secrecy import ANY_GM, ANY_PLAYER, GM_ONLY, Audience, Redactor, Secret, Viewer
from dropleaf.engine.widgets import Button, Tone, Widget

MESSAGE_FORMAT = 1
MESSAGES_PER_COMMIT = 2**16


class Line(Secret):
    text: str
    roll: Roll | None = None
    breakdown: Breakdown | None = None
    verdict: str | None = None  # A word for the result, shown after the numbers.
    tone: Tone = "plain"
    stand_in: "Line | None" = None
    step: int | None = None  # The commit that added it.


class Retry(Secret):
    """A prompt that this action can be taken back to."""

    seen_by: Audience | None = GM_ONLY
    step: int
    label: str


class Card(Model):
    title: str
    lines: list[Line] = []
    widgets: list[Widget] = []  # Shown below the lines.
    buttons: list[Button] = []
    retries: list[Retry] = []

    def say(
        self,
        text: str,
        *,
        tone: Tone = "plain",
        roll: Roll | None = None,
        breakdown: Breakdown | None = None,
        verdict: str | None = None,
        seen_by: Audience | None = None,
        otherwise: str | None = None,
    ) -> None:
        """Adds a line. Those outside `seen_by` get `otherwise`, or nothing."""
        stand_in = None if otherwise is None else Line(text=otherwise)
        self.lines.append(
            Line(
                text=text,
                tone=tone,
                roll=roll,
                breakdown=breakdown,
                verdict=verdict,
                seen_by=seen_by,
                stand_in=stand_in,
            )
        )


class Content(Secret):
    text: str
    speaker: str | None = None  # The character spoken as.
    parts: list[str | Roll] | None = None  # The text cut around its inline rolls.
    roll: Roll | None = None
    card: Card | None = None
    stand_in: "Content | None" = None


class Header(Model):
    id: str = ""
    seq: int = 0
    at: int = 0  # Milliseconds since 1970, by the server's clock.
    seat: str | None = None
    author: str | None = None
    mode: Literal["say", "roll", "gmroll", "blindroll", "whisper", "card"] = "card"
    to: str | None = None
    action: str | None = None
    undone: bool = False
    deleted: bool = False


class KnownName(Model):
    name: str
    seen_by: Audience


class Message(Header):
    """Its audience, and who knew each name in it, are fixed when it is written."""

    format: int = MESSAGE_FORMAT
    position: int = 0
    seen_by: Audience
    content: Content
    names: dict[str, KnownName] = {}
    undone_steps: list[int] = []


_HEADER_FIELDS = tuple(Header.model_fields)


def message_view(stored: Json, viewer: Viewer) -> Json | None:
    return _shown(stored, Redactor(viewer, stored["names"]))


def message_views(stored: Json, viewers: Iterable[Viewer]) -> dict[Viewer, Json | None]:
    """Seats that nothing singles out share one view."""
    roles = {role.gm: Redactor(role, stored["names"]) for role in (ANY_GM, ANY_PLAYER)}
    shared = {is_gm: _shown(stored, redactor) for is_gm, redactor in roles.items()}
    return {
        viewer: message_view(stored, viewer) if viewer.seat in roles[viewer.gm].singled_out else shared[viewer.gm]
        for viewer in viewers
    }


def _shown(stored: Json, redactor: Redactor) -> Json | None:
    """The header and the content in one object. A card's undone lines are marked, and its spent retries left out."""
    shown = redactor.redact({"seen_by": stored["seen_by"], "content": stored["content"]})
    if shown is None:
        return None
    view: Json = {key: stored[key] for key in _HEADER_FIELDS if key in stored} | shown["content"]
    if card := view.get("card"):
        undone = stored["undone_steps"]
        lines = [dict(line) for line in card["lines"]]
        for line in lines:
            if line.pop("step", None) in undone:
                line["undone"] = True
        retries = [retry for retry in card["retries"] if retry["step"] not in undone]
        view["card"] = card | {"lines": lines, "retries": retries}
    return view
