"""One table's side of the store: outcomes go in as bytes, and pages of history come out."""

import orjson

from dropleaf.engine.archive import Archive, NotLoaded
from dropleaf.engine.errors import not_found
from dropleaf.engine.history import UNDO_DEPTH
from dropleaf.engine.messages import message_view
from dropleaf.engine.model import Json
from dropleaf.engine.outcome import Outcome
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.replaying import news_of
from dropleaf.live.searching import matcher
from dropleaf.store import Commit, CommitResult, Receipt, Step, Store, StoredMessage

PAGE = 100
_ENTRY_PAGE = 1000
_MOST_ENTRIES = 50_000  # Chat is no action, so a table that mostly talks could fill any amount of memory.


def stored_message(message: Json) -> StoredMessage:
    return StoredMessage(message["id"], message["position"], orjson.dumps(message))


class Records:
    def __init__(self, store: Store, table_id: str) -> None:
        self._store = store
        self._table = table_id

    async def load(self) -> tuple[int, dict[str, Json]] | None:
        stored = await self._store.load(self._table)
        if stored is None:
            return None
        return stored.seq, {key: orjson.loads(body) for key, body in stored.entities.items()}

    async def commit(self, outcome: Outcome, key: str, answer: Json) -> CommitResult:
        return await self._store.commit(
            Commit(
                table=self._table,
                seq=outcome.seq,
                entities={
                    name: None if c.after is None else orjson.dumps(c.after) for name, c in outcome.changes.items()
                },
                messages=[stored_message(change.after) for change in outcome.messages if change.after],
                entry=orjson.dumps(outcome.entry.to_json()),
                receipt=Receipt(key, orjson.dumps(answer)),
                news=news_of(outcome),
            )
        )

    async def receipt(self, key: str) -> Json | None:
        body = await self._store.receipt(self._table, key)
        return orjson.loads(body) if body else None

    async def seq(self) -> int:
        return (await self._store.seqs([self._table]))[0]

    async def tail(self, after: int) -> list[Step]:
        return await self._store.tail(self._table, after)

    async def hold(self, seconds: float) -> bool:
        return await self._store.hold(self._table, seconds)

    async def fetch(self, wanted: NotLoaded, archive: Archive) -> None:
        if wanted.action is not None:
            bodies = await self._store.entries(self._table, before=wanted.action + _ENTRY_PAGE, limit=_ENTRY_PAGE)
            archive.following[wanted.action] = [orjson.loads(body) for body in reversed(bodies)]
            return
        if not wanted.messages:
            archive.entries = await self._recent_entries()
            return
        found = await self._store.messages_by_id(self._table, wanted.messages)
        archive.messages |= dict.fromkeys(wanted.messages) | {m.id: orjson.loads(m.body) for m in found}

    async def page(self, viewer: Viewer, before: str | None = None, search: str = "") -> list[Json]:
        """The latest messages that this seat may see, oldest first; with `before`, those ahead of that message."""
        position, matches = None, matcher(search)
        if before is not None:
            marker = await self._store.messages_by_id(self._table, [before])
            if not marker or message_view(orjson.loads(marker[0].body), viewer) is None:
                raise not_found("message")
            position = marker[0].position
        shown: list[Json] = []
        while len(shown) < PAGE:
            batch = await self._store.messages(self._table, before=position, limit=PAGE)
            views = (message_view(orjson.loads(message.body), viewer) for message in batch)
            shown += [view for view in views if view and not view["deleted"] and matches(view)]
            if len(batch) < PAGE:
                break
            position = batch[-1].position
        return shown[:PAGE][::-1]

    async def _recent_entries(self) -> list[Json]:
        entries: list[Json] = []
        actions = 0
        while actions <= UNDO_DEPTH and len(entries) < _MOST_ENTRIES:
            before = entries[-1]["seq"] if entries else None
            batch = list(map(orjson.loads, await self._store.entries(self._table, before=before, limit=_ENTRY_PAGE)))
            entries += batch
            actions += sum(entry.get("action") == str(entry["seq"]) for entry in batch)
            if len(batch) < _ENTRY_PAGE:
                break
        return entries[::-1]
