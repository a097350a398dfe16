"""All that a plugin may touch: state, dice, the clock, the log and people, always through `ctx`."""

import heapq
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from dropleaf.dice import Roll, roll
from dropleaf.engine import clock, prompts
from dropleaf.engine.calendar import CALENDAR, Calendar, Recurrence
from dropleaf.engine.clock import CLOCK, Clock, Event
from dropleaf.engine.draft import Draft
from dropleaf.engine.entity import Data, Entity, Link, links
from dropleaf.engine.errors import forbidden, not_found
from dropleaf.engine.hooks import React
from dropleaf.engine.messages import Card, Content, Message
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Question
from dropleaf.engine.registry import RULES, Continuation
from dropleaf.engine.run import Run
from dropleaf.engine.secrecy import EVERYONE, Audience, Viewer

E = TypeVar("E", bound=Entity)
D = TypeVar("D", bound=Data)
M = TypeVar("M", bound=Model)


class Context:
    """Models that it hands out are live: change them, and the change is committed with the command."""

    def __init__(self, run: Run) -> None:
        self.run = run  # The engine's own; not part of the plugin API.

    # Who is acting. A sheet or panel is worked out once for all seats, so there this is nobody.

    @property
    def actor(self) -> Viewer:
        return self.run.actor

    def sees(self, entity: Entity) -> bool:
        return self.actor.within(entity.audience(self))

    def seen(self, kind: type[E], entity_id: str) -> E:
        """For an id that a person sent: what is hidden from them is refused just like what does not exist."""
        entity = self.find(kind, entity_id)
        if entity is None or not self.sees(entity):
            raise not_found(kind.kind.replace("_", " "))
        return entity

    def owned(self, kind: type[E], entity_id: str) -> E:
        entity = self.seen(kind, entity_id)
        if not self.actor.within(entity.owners(self)):
            raise forbidden(f"That {kind.kind.replace('_', ' ')} is not yours.")
        return entity

    # State

    def find(self, kind: type[E], entity_id: str | None) -> E | None:
        entity = self.run.draft.entity(entity_id) if entity_id else None
        return entity if isinstance(entity, kind) else None

    def get(self, kind: type[E], entity_id: str) -> E:
        if (entity := self.find(kind, entity_id)) is None:
            raise not_found(kind.kind.replace("_", " "))
        return entity

    def ids(self, kind: type[Entity], *, of: Entity | str | None = None) -> list[str]:
        return self.run.draft.ids(kind, of.id if isinstance(of, Entity) else of)

    def all(self, kind: type[E], *, of: Entity | str | None = None) -> list[E]:
        """Every entity of a kind, oldest first; with `of`, those that link to it."""
        draft = self.run.draft
        return list(map(draft.entity, draft.ids(kind, of if of is None or isinstance(of, str) else of.id)))  # type: ignore[arg-type]

    def peek(self, entity_id: str, field: str) -> Any:
        """One stored field. A view that peeks is not worked out again when the entity's other fields change."""
        return self.run.draft.field(entity_id, field)

    def data(self, entity: Entity, model: type[D]) -> D:
        """A plugin's data on an entity, with its defaults if none is stored."""
        if (plugin := self.run.installed.data_owners.get((entity.kind, model))) is None:
            raise TypeError(f"{model.__name__} is not registered for a {entity.kind}")
        return self.run.draft.data(entity.id, plugin, model)

    def add(self, entity: E) -> E:
        self.run.installed.plugin_of(type(entity))
        entity.id = entity.id or self.run.new_id()
        self.run.draft.add(entity)
        return entity

    def delete(self, entity: Entity) -> None:
        """Deletes what is part of it too, and clears links that point at it."""
        gone: list[Entity] = []
        self._delete(entity, gone)
        for each in gone:
            react_deleted(self, each)

    def _delete(self, entity: Entity, gone: list[Entity]) -> None:
        if self.run.draft.raw(entity.id) is None:
            return
        self.run.draft.replace(entity.id, None)
        gone.append(entity)
        for kind in self.run.installed.kinds.values():
            for other in self.all(kind, of=entity) if links(kind) else ():
                for name, link in links(kind).items():
                    value = getattr(other, name)
                    if entity.id not in (value if isinstance(value, list) else [value]):
                        continue
                    if link is Link.PART_OF:
                        self._delete(other, gone)
                    else:
                        setattr(other, name, [v for v in value if v != entity.id] if isinstance(value, list) else None)

    def trial(self) -> "Context":
        """The table as it was before this command, on a draft that is thrown away."""
        run = self.run
        draft = Draft(run.draft.state, run.installed.plugin_of)
        return Context(Run(run.installed, run.rules, draft, run.watchdog, run.limits, run.actor))

    # Plugins

    def is_on(self, plugin: str) -> bool:
        return plugin in self.run.rules.manifests

    def settings(self, model: type[M]) -> M:
        stored = (self.peek(RULES, "settings") or {}).get(self.run.installed.plugin_of(model), {})
        return model.model_validate({name: value for name, value in stored.items() if name in model.model_fields})

    # Dice

    def roll(
        self, expression: str, attributes: Mapping[str, int | str] | None = None, *, by: Entity | None = None
    ) -> Roll:
        """`by` is the character whose player would throw these dice, and may at a table that types real ones in."""
        if self.run.dice is None:
            raise RuntimeError("dice cannot be rolled while a sheet or panel is drawn")
        self.run.sealed = True
        if by is not None and self.run.typed_dice and self._throws_for(by):
            return self.run.typed_dice.roll(expression, attributes, getattr(by, "name", by.kind))
        return roll(expression, self.run.dice, attributes)

    def _throws_for(self, entity: Entity) -> bool:
        seats = entity.owners(self).seats
        return self.actor.seat in seats if seats else self.actor.gm

    # The log

    def describe(self, label: str) -> None:
        """Names this action in the GM's list of what can be undone."""
        self.run.label = label

    def post(self, title: str, *, seen_by: Audience = EVERYONE, only_if_used: bool = False) -> Card:
        """Starts a card in the log. It becomes `ctx.card`, here and after any prompt asked from now on.

        With `only_if_used`, it is left out unless a line is added or a prompt asked.
        """
        card = Card(title=title)
        self.run.card = self.run.write(Message(seen_by=seen_by, content=Content(text=title, card=card)))
        if only_if_used:
            self.run.unused_cards.add(self.run.card.id)
        else:
            self.run.label = self.run.label or title
        return card

    @property
    def has_card(self) -> bool:
        return self.run.card is not None

    @property
    def card(self) -> Card:
        if self.run.card is None or self.run.card.content.card is None:
            raise RuntimeError("there is no card yet: call ctx.post first")
        return self.run.card.content.card

    @property
    def card_id(self) -> str | None:
        return self.run.card.id if self.run.card else None

    def reopen_card(self, card_id: str | None) -> bool:
        """Makes an earlier command's card `ctx.card` again, so that it can grow. False if there is no such card."""
        found = [message for message in self.run.reopen([card_id] if card_id else []) if message.content.card]
        if found:
            self.run.card = found[0]
        return bool(found)

    # People

    def ask(self, question: Question, then: Continuation[M], payload: M, *, about: Iterable[Entity] = ()) -> None:
        """Calls `then` with the answer: at once if there is a standing one, otherwise in a later command.

        The prompt is withdrawn if anything in `about` is deleted.
        """
        prompts.ask(self, question, then, payload, [entity.id for entity in about])

    # The clock

    @property
    def now(self) -> int:
        return self.get(Clock, CLOCK).now

    @property
    def calendar(self) -> Calendar:
        return self.get(Calendar, CALENDAR)

    def schedule(
        self, then: Continuation[M], payload: M, *, at: int, every: int | None = None, about: Iterable[Entity] = ()
    ) -> Event:
        """Calls `then` when the clock reaches `at`. The event is cancelled if anything in `about` is deleted."""
        ids = [entity.id for entity in about]
        event = self.add(Event(due=at, every=every, continuation=then.name, payload=payload.to_json(), about=ids))
        if self.run.agenda is not None:
            heapq.heappush(self.run.agenda, (at, event.id))
        return event

    def repeat(self, then: Continuation[M], payload: M, on: Recurrence, *, about: Iterable[Entity] = ()) -> Event:
        """Calls `then` on each such day of the calendar from tomorrow, even if the GM changes the date."""
        event = self.schedule(then, payload, at=self.calendar.next_after(self.now, on), about=about)
        event.on = on
        return event

    def scheduled(self, then: Continuation[Any], about: Entity) -> list[Event]:
        return [event for event in self.all(Event, of=about) if event.continuation == then.name]

    def cancel(self, then: Continuation[Any], about: Entity) -> None:
        for event in self.scheduled(then, about):
            self.delete(event)

    def pass_time(self, seconds: int) -> None:
        """For short spans, such as a round. Prompts on the way stay open and do not hold the clock."""
        for _ in clock.advance(self, self.now + seconds, pause=False):
            pass


@React
def react_deleted(ctx: Context, entity: Entity) -> None:
    """An entity has been deleted, on its own or as part of another."""
