"""One table, without any input or output: run a command to get an outcome, store it, then apply it."""

from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass
from functools import partial
from types import GeneratorType
from typing import NamedTuple, TypeVar, cast

from dropleaf.dice import DiceError, DiceSource, SystemDice
from dropleaf.engine.archive import Archive
from dropleaf.engine.context import Context
from dropleaf.engine.draft import Draft
from dropleaf.engine.entity import linked_ids
from dropleaf.engine.errors import Refusal, forbidden, invalid, validated
from dropleaf.engine.limits import Limits
from dropleaf.engine.messages import message_views
from dropleaf.engine.model import Json, Model
from dropleaf.engine.outcome import Outcome, conclude
from dropleaf.engine.real_dice import REAL_DICE, Replay, TypedDice
from dropleaf.engine.registry import DELETION, RULES, Command, Installed
from dropleaf.engine.run import Run
from dropleaf.engine.secrecy import ANY_GM, ANY_PLAYER, Viewer
from dropleaf.engine.state import State
from dropleaf.engine.views import Views, redact
from dropleaf.engine.watchdog import CORE, Watchdog
from dropleaf.engine.widgets import Preview, Widget

T = TypeVar("T")


class Request(NamedTuple):
    seat: str | None  # None: the server itself.
    type: str
    args: Json
    id: str | None = None
    dice: list[int] | None = None  # The faces typed so far, from a seat that throws real dice.


@dataclass(frozen=True, slots=True)
class Setup:
    """What all the tables of a server share."""

    installed: Installed
    dice: DiceSource
    limits: Limits
    watchdog: Watchdog


class Table:
    def __init__(self, setup: Setup, seq: int = 0, entities: dict[str, Json] | None = None) -> None:
        self.setup = setup
        self.state = State(setup.installed.kinds, seq, entities or {})
        self.rules = setup.installed.rules_for(self.state.entities.get(RULES))
        self.views = Views(self._look)
        self._drawn: dict[str | None, tuple[str | None, list[int]]] = {}  # By seat, for its command that wants dice.

    def viewer(self, seat: str) -> Viewer | None:
        stored = None if DELETION in self.state.entities else self.state.entities.get(seat)
        return Viewer(seat, stored["gm"]) if stored and stored["kind"] == "seat" else None

    def holder_of(self, kind: str, key: str) -> str | None:
        """The seat or invite with this hash."""
        state = self.state
        return next((held for held in state.index.get(("kind", kind), ()) if key in state.entities[held]["keys"]), None)

    def shows_link_to(self, target: str, viewer: Viewer) -> bool:
        """Whether a seat is now sent an entity with a field that links to this one."""
        for name, kind in self.state.kinds.items():
            for key in self.state.index.get(("link", name, target), ()):
                if target in linked_ids(kind, self.views.view(key, viewer) or {}):
                    return True
        return False

    def run(self, request: Request, archive: Archive, at: int) -> Generator[None, None, Outcome]:
        """Changes nothing. A long command yields between slices, each of which has a budget of its own."""
        ctx, command, arguments = self._begin(request, self.setup.dice, archive)
        if request.dice is not None and ctx.is_on(REAL_DICE):
            self._take_typed_dice(ctx.run, request)
        call = self.setup.watchdog.call

        def start() -> Outcome | Generator[None, None, None]:
            returned = call(command.plugin, command.name, command.handler, ctx, arguments)
            if isinstance(returned, GeneratorType):
                return returned
            return call(CORE, command.name, conclude, ctx, command, returned, at)

        def one_slice(remaining: Generator[None, None, None]) -> Outcome | None:
            if call(command.plugin, command.name, next, remaining, StopIteration) is not StopIteration:
                return None
            return call(CORE, command.name, conclude, ctx, command, None, at)

        if isinstance(started := self._guarded(ctx, start), Outcome):
            return started
        while (outcome := self._guarded(ctx, one_slice, started)) is None:
            yield
        return outcome

    def preview(self, request: Request, archive: Archive) -> Generator[None, None, Json]:
        """Runs on a draft that is thrown away, with dice that are not the table's. A long one yields, as `run` does."""
        ctx, command, arguments = self._begin(request, SystemDice(), archive)
        if (preview := command.preview) is None:
            raise invalid(f"{command.name} has no preview.")
        widgets: list[Widget] = []

        def parts() -> Iterator[Widget | None]:
            yield from preview(ctx, arguments)

        def one_slice(remaining: Iterator[Widget | None]) -> Json | None:
            for widget in remaining:
                if widget is None:
                    return None
                widgets.append(widget)
            shown: Json = redact(ctx, Preview(widgets=widgets).to_json(), ctx.actor)
            return shown

        call = partial(self.setup.watchdog.call, command.plugin, f"the preview of {command.name}", one_slice, parts())
        while (summary := self._guarded(ctx, call)) is None:
            yield
        return summary

    def apply(self, outcome: Outcome, viewers: Collection[Viewer]) -> dict[Viewer, Json]:
        """Takes in a stored outcome. Returns the update for each viewer who can see any of it."""
        touched = self.state.apply(outcome.seq, outcome.changes)
        rules = self.rules
        if RULES in outcome.changes:
            self.rules = self.setup.installed.rules_for(self.state.entities.get(RULES))
        patches = self.views.refresh(outcome.changes, touched if self.rules is rules else None, viewers)
        updates: dict[Viewer, Json] = {
            viewer: {"seq": outcome.seq, "changes": patch} for viewer, patch in patches.items()
        }
        for before, after in outcome.messages if viewers else ():
            known = message_views(before, viewers) if before else {}
            for viewer, shown in message_views(after, viewers).items() if after else ():
                if shown and shown != known.get(viewer):
                    updates.setdefault(viewer, {"seq": outcome.seq}).setdefault("messages", []).append(shown)
        return updates

    def entities_for(self, viewer: Viewer) -> dict[str, Json]:
        views = ((entity_id, self.views.view(entity_id, viewer)) for entity_id in sorted(self.state.entities))
        return {entity_id: view for entity_id, view in views if view is not None}

    def as_seat(self, viewer: Viewer) -> Context:
        """For asking what a seat sees or owns, outside any command."""
        return Context(self._new_run(viewer))

    def _look(self, skipped: Collection[str]) -> Context:
        ctx = self.as_seat(ANY_PLAYER)
        ctx.run.skipped = skipped
        return ctx

    def _take_typed_dice(self, run: Run, request: Request) -> None:
        command_id, drawn = self._drawn.get(request.seat, (None, []))
        if command_id != request.id or not request.dice:
            self._drawn[request.seat] = request.id, (drawn := [])
        run.dice = Replay(self.setup.dice, drawn)
        run.typed_dice = TypedDice(request.dice or [], run.dice)

    def _new_run(self, actor: Viewer) -> Run:
        setup = self.setup
        draft = Draft(self.state, setup.installed.plugin_of)
        return Run(setup.installed, self.rules, draft, setup.watchdog, setup.limits, actor)

    def _begin(self, request: Request, dice: DiceSource, archive: Archive) -> tuple[Context, Command, Model]:
        actor = ANY_GM if request.seat is None else self.viewer(request.seat)
        if actor is None:
            raise Refusal("This seat is no longer at the table.", code="unauthorized")
        command = self.rules.commands.get(request.type)
        if command is None or (command.who == "server" and actor is not ANY_GM):
            raise Refusal(self.setup.installed.why_no_command(request.type), code="unknown_command")
        if command.who == "gm" and not actor.gm:
            raise forbidden("Only the GM can do that.")
        arguments = validated(command.arguments, request.args)
        run = self._new_run(actor)
        run.dice, run.archive, run.action = dice, archive, str(run.seq)
        return Context(run), command, arguments

    def _guarded(self, ctx: Context, work: Callable[..., T], *arguments: object) -> T:
        try:
            with self.setup.watchdog:
                return work(*arguments)
        except DiceError as error:
            raise Refusal(str(error), code="dice") from None
        except Refusal as refusal:
            # The draft may be half changed, so who sees a name is asked of the state as it stands.
            refusal.message = redact(self.as_seat(ctx.actor), refusal.message, ctx.actor)
            raise


def finish(slices: Generator[None, None, T]) -> T:
    """Runs a command or a preview straight through, where no other table is waiting."""
    try:
        while True:
            next(slices)
    except StopIteration as finished:
        return cast(T, finished.value)
