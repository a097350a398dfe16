"""A table for testing rules, with no server: scripted dice, answers to prompts, and what each seat sees.

It runs the same engine as a real table, and each seat builds its picture from updates, as a browser does.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import orjson

from dropleaf.dice import ScriptedDice, SeededDice
from dropleaf.engine.archive import Archive
from dropleaf.engine.context import Context
from dropleaf.engine.limits import Limits
from dropleaf.engine.messages import message_view
from dropleaf.engine.model import Json
from dropleaf.engine.patches import patched
from dropleaf.engine.secrecy import ANY_GM, Viewer
from dropleaf.engine.table import Request, Setup, Table, finish
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.catalog import Catalog
from dropleaf.extensions.discovery import discover
from dropleaf.extensions.plugin import Plugin
from dropleaf.tabletop.core import BUILT_IN

__all__ = ["PlayTable", "Player"]


class Player:
    """One seat. A refused command raises `Refusal`."""

    def __init__(self, table: "PlayTable", seat: str) -> None:
        self.id = seat
        self._table = table
        self.received: list[Json] = []  # Every snapshot, update, result and preview, for tests of secrecy.
        self.entities: dict[str, Json] = {}
        self.messages: dict[str, Json] = {}

    def do(self, command: str, /, **args: Any) -> Json:
        self.received.append(result := self._table.submit(Request(self.id, command, args)))
        return result

    def make(self, command: str, /, **args: Any) -> str:
        return str(self.do(command, **args)["id"])

    def preview(self, command: str, /, **args: Any) -> list[Json]:
        self.received.append(result := self._table.preview(Request(self.id, command, args)))
        return list(result["widgets"])

    def all(self, kind: str) -> list[Json]:
        return [entity for _, entity in sorted(self.entities.items()) if entity["kind"] == kind]

    @property
    def prompts(self) -> list[Json]:
        return self.all("prompt")

    def answer(self, **values: Any) -> None:
        """Answers the oldest open prompt that this seat sees."""
        if not self.prompts:
            raise LookupError("This seat has no open prompt.")
        self.do("prompt.answer", prompt=self.prompts[0]["id"], values=values)

    @property
    def card(self) -> Json:
        """The latest card in the log."""
        for message in reversed(self.messages.values()):
            if "card" in message:
                return dict(message["card"])
        raise LookupError("This seat sees no card yet.")

    @property
    def lines(self) -> list[str]:
        """The text of each line of the latest card."""
        return [line["text"] for line in self.card["lines"]]

    def widget(self, character: str, label: str) -> Json:
        """The first widget with this label on a character's status line or sheet."""
        view = self.entities[character]
        widgets = [*view["status"], *(widget for section in view["sheet"].values() for widget in section["widgets"])]
        for widget in widgets:
            if widget.get("label") == label:
                return dict(widget)
        labels = ", ".join(sorted({widget["label"] for widget in widgets if "label" in widget}))
        raise LookupError(f"This seat sees no widget labelled {label!r} there, only: {labels}")

    def has_received(self, text: str) -> bool:
        return text in orjson.dumps(self.received).decode()

    def take_in(self, update: Json) -> None:
        # A copy, as over a socket: the engine shares its views between seats, and even between tables.
        self.received.append(update := orjson.loads(orjson.dumps(update)))
        if "entities" in update:
            self.entities, self.messages = dict(update["entities"]), {}
        for key, patch in update.get("changes", {}).items():
            if (entity := patched(self.entities.pop(key, None), patch)) is not None:
                self.entities[key] = entity
        self.messages |= {message["id"]: message for message in update.get("messages", ())}


class PlayTable:
    """`plugins` are installed beside the built-in ones, and switched on. Unscripted dice follow `seed`."""

    def __init__(self, ruleset: str, *, plugins: Iterable[Plugin] = (), seed: int = 0, demo: bool = False) -> None:
        extra = tuple(plugins)
        self.dice = ScriptedDice(then=SeededDice(seed))
        self.engine = Table(Setup(_catalog(extra), self.dice, Limits(), Watchdog()))
        self.seats: list[Player] = []
        self._archive = Archive(entries=[], complete=True)
        order = {"name": "Test", "ruleset": ruleset, "demo": demo, "gm_key": "", "invite_key": ""}
        self.gm = self._seat(self.submit(Request(None, "table.create", order))["id"])
        for plugin in extra:
            if plugin.manifest.layer != "ruleset":
                self.switch(plugin.id)

    def join(self, name: str) -> Player:
        return self._seat(self.submit(Request(None, "seat.join", {"invite": "", "name": name, "key": ""}))["id"])

    def sample(self, sample: str | None = None, *, owner: Player | None = None, **args: Any) -> str:
        """Adds a ready-made character, and returns its id."""
        return self.gm.make("character.sample", sample=sample, owner=owner and owner.id, **args)

    def script(self, *faces: int) -> None:
        """The faces that the next dice will show."""
        self.dice.add(*faces)

    def switch(self, plugin: str, *, on: bool = True) -> None:
        self.gm.do("plugin.enable" if on else "plugin.disable", plugin=plugin)

    def configure(self, plugin: str, /, **settings: Any) -> None:
        """Changes some of a plugin's settings, as its form does."""
        self.gm.do("plugin.configure", plugin=plugin, settings=settings)

    def advance(self, seconds: int, *, unattended: bool = True) -> None:
        """Moves the clock on. Prompts on the way take their defaults; if it is attended, the clock waits at each."""
        self.gm.do("clock.advance", seconds=seconds, unattended=unattended)

    def preview(self, request: Request) -> Json:
        return finish(self.engine.preview(request, self._archive))

    def look(self) -> Context:
        """The true state, to read. Changes made through it are not kept."""
        return self.engine.as_seat(ANY_GM)

    def submit(self, request: Request) -> Json:
        outcome = finish(self.engine.run(request, self._archive, at=0))
        if not outcome.only_answers:
            self._archive.need_entries().append(orjson.loads(orjson.dumps(outcome.entry.to_json())))
            self._archive.messages |= {change.after["id"]: change.after for change in outcome.messages if change.after}
            viewers = {viewer: seat for seat in self.seats if (viewer := self.engine.viewer(seat.id))}
            for viewer, update in self.engine.apply(outcome, viewers).items():
                viewers[viewer].take_in(update)
        if self.engine.views.faults:
            raise self.engine.views.faults.pop()
        return dict(outcome.result)

    def snapshot(self, seat: Player) -> Json:
        """What the seat would get on connecting to a server that has just started."""
        state = self.engine.state
        fresh = Table(self.engine.setup, state.seq, orjson.loads(orjson.dumps(state.entities)))
        return self._snapshot(fresh, seat)

    def _snapshot(self, engine: Table, seat: Player) -> Json:
        viewer = engine.viewer(seat.id) or Viewer(seat.id, gm=False)
        messages = [message_view(message, viewer) for message in self._archive.messages.values() if message]
        return {"entities": engine.entities_for(viewer), "messages": [message for message in messages if message]}

    def _seat(self, seat_id: str) -> Player:
        player = Player(self, seat_id)
        self.seats.append(player)
        player.take_in(self._snapshot(self.engine, player))
        return player


@cache
def _catalog(extra: tuple[Plugin, ...]) -> Catalog:
    ids = {plugin.id for plugin in extra}
    installed = [found for found in discover() if isinstance(found, Plugin) and found.id not in ids]
    catalog = Catalog([*BUILT_IN, *installed, *extra])
    for failure in catalog.failures:
        if failure.source in ids:
            raise ValueError(f"{failure.source} did not load: {failure.reason}")
    return catalog
