"""The one projection: what each seat sees of each entity.

A view records what it read. After a commit, exactly the views that read something changed are worked out again, so
no command has to declare what it makes visible or stale.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from dropleaf.engine.context import Context
from dropleaf.engine.entity import DATA_PREFIX, Named, Stored, stored_form, visibility
from dropleaf.engine.errors import PluginFault
from dropleaf.engine.memo import Memo, Readers
from dropleaf.engine.messages import KnownName
from dropleaf.engine.model import Json
from dropleaf.engine.patches import difference, without_nulls
from dropleaf.engine.secrecy import (
    ANY_GM,
    ANY_PLAYER,
    EVERYONE,
    GM_ONLY,
    NOBODY,
    Audience,
    Redactor,
    Seen,
    Viewer,
    mentions_in,
)
from dropleaf.engine.state import Key
from dropleaf.engine.watchdog import CORE

log = logging.getLogger(__name__)


def names_in(ctx: Context, value: Any) -> dict[str, KnownName]:
    """Each entity mentioned in some JSON, with who may know of it now."""
    return _names(ctx, mentions_in(value))


def _names(ctx: Context, ids: Iterable[str]) -> dict[str, KnownName]:
    found = (ctx.find(Named, entity_id) for entity_id in ids)
    return {named.id: KnownName(name=named.name, seen_by=named.audience(ctx)) for named in found if named}


def _names_as_json(ctx: Context, ids: Collection[str]) -> dict[str, Json]:
    return {key: name.to_json() for key, name in _names(ctx, ids).items()} if ids else {}


def redact(ctx: Context, value: Any, viewer: Viewer) -> Any:
    """A result, a preview or an error, as one seat may see it."""
    return Redactor(viewer, _names_as_json(ctx, mentions_in(value))).redact(value)


@dataclass(slots=True)
class Exposure:
    """An entity with every secret still in it, and each part labelled with its audience."""

    audience: Audience
    kind: str = ""
    parts: Sequence[tuple[Audience, str | None, Json]] = ()
    derived: Json | None = None
    names: Mapping[str, Json] | None = None
    reads: Collection[Key] = ()
    _views: dict[Viewer, Json | None] = field(default_factory=dict)
    _singled_out: tuple[str, ...] = ()  # Seats that see more than others in their role.

    def view(self, viewer: Viewer) -> Json | None:
        """Seats that nothing singles out share one view, and so one patch and one encoding."""
        views, role = self._views, ANY_GM if viewer.gm else ANY_PLAYER
        if role not in views:
            views[role] = self._cut(role)
        if viewer.seat not in self._singled_out:
            return views[role]
        if viewer not in views:
            views[viewer] = self._cut(viewer)
        return views[viewer]

    def patches(self, before: "Exposure | None", viewers: Iterable[Viewer]) -> list[tuple[Viewer, Json | None]]:
        """What changed, for each viewer who can tell. Those who saw alike and see alike share one patch."""
        if before and self._differs_only_in_the_open(before):
            patch = difference(before.parts[0][2], self.parts[0][2])
            return [(viewer, patch) for viewer in viewers if viewer.within(self.audience)] if patch else []
        found = []
        shared: dict[tuple[int, int], Json | None] = {}
        for viewer in viewers:
            old, new = before.view(viewer) if before else None, self.view(viewer)
            if old is not new:
                if (pair := (id(old), id(new))) not in shared:
                    shared[pair] = difference(old, new)
                if shared[pair] != {}:
                    found.append((viewer, shared[pair]))
        return found

    def _differs_only_in_the_open(self, other: "Exposure") -> bool:
        """The first part holds the entity's own fields that its whole audience sees."""
        if self.derived or other.derived or not (self.parts and other.parts):
            return False
        return (self.audience, self.kind, self.parts[1:]) == (other.audience, other.kind, other.parts[1:])

    def _cut(self, viewer: Viewer) -> Json | None:
        redactor = Redactor(viewer, self.names or {})
        view: Json | None = None
        if redactor.admits(self.audience):
            view = {"kind": self.kind}
            for audience, key, fields in self.parts:
                if redactor.admits(audience):
                    (view if key is None else view.setdefault(key, {})).update(fields)
            if self.derived:
                view.update(redactor.redact(self.derived))
        if redactor.singled_out:
            self._singled_out = tuple(redactor.singled_out.union(self._singled_out))
        return view


class Views:
    def __init__(self, look: Callable[[Collection[str]], Context]) -> None:
        self._look = look
        self._exposures: dict[str, Exposure] = {}
        self._readers = Readers()
        self._memo = Memo()
        self._overran: set[str] = set()
        self.faults: list[PluginFault] = []  # For the live table to report.

    def view(self, entity_id: str, viewer: Viewer) -> Json | None:
        return self._exposure(entity_id).view(viewer)

    def refresh(
        self, changed: Collection[str], touched: Collection[Key] | None, viewers: Collection[Viewer]
    ) -> dict[Viewer, dict[str, Json | None]]:
        """The patches for viewers who have had a snapshot, if any. With `touched` None, every view is stale."""
        stale = set(changed)
        if touched is None:
            stale.update(self._exposures)
            self._overran.clear()
            self._memo = Memo()
        else:
            stale |= self._readers.of(touched)
            self._memo.forget(touched)
        patches: dict[Viewer, dict[str, Json | None]] = {}
        for entity_id in sorted(stale):
            before = self._forget(entity_id)
            for viewer, patch in self._exposure(entity_id).patches(before, viewers) if viewers else ():
                patches.setdefault(viewer, {})[entity_id] = patch
        return patches

    def _forget(self, entity_id: str) -> Exposure | None:
        exposure = self._exposures.pop(entity_id, None)
        self._readers.remove(entity_id, exposure.reads if exposure else ())
        return exposure

    def _exposure(self, entity_id: str) -> Exposure:
        if (known := self._exposures.get(entity_id)) is not None:
            return known
        skipped = set(self._overran)
        reads: set[Key] = set()
        while True:
            # Each try has its own draft, so nothing that a failing plugin changed is shown.
            ctx = self._look(skipped)
            ctx.run.memo = None if skipped else self._memo
            if ctx.run.draft.raw(entity_id) is None:
                return Exposure(NOBODY)
            try:
                with ctx.run.watchdog:
                    exposure = ctx.run.watchdog.call(CORE, "a view", _expose, ctx, entity_id)
                break
            except Exception as error:
                fault = ctx.run.watchdog.as_fault(error)
                self.faults.append(fault)
                self._memo = Memo()  # It may hold parts drawn after the plugin changed something.
                log.warning("%s", fault, exc_info=fault.__cause__)
                if fault.overran:
                    self._overran.add(fault.plugin)
                if fault.plugin in skipped:
                    exposure = Exposure(NOBODY)
                    break
                skipped.add(fault.plugin)
            finally:
                reads |= ctx.run.draft.reads
        # A change to the entity itself always makes its view stale.
        exposure.reads = _shared(frozenset(key for key in reads if (key if type(key) is str else key[0]) != entity_id))
        self._readers.add(entity_id, exposure.reads)
        self._exposures[entity_id] = exposure
        return exposure


@lru_cache(maxsize=1024)
def _shared(reads: frozenset[Key]) -> tuple[Key, ...]:
    """The tokens or walls of a scene all read the same things."""
    return tuple(reads)


def _expose(ctx: Context, entity_id: str) -> Exposure:
    run, call = ctx.run, ctx.run.watchdog.call
    entity = run.draft.entity(entity_id)
    if entity is None or not ctx.is_on(plugin := run.installed.plugin_of(type(entity))):
        return Exposure(NOBODY)
    if (audience := call(plugin, "audience", entity.audience, ctx)) is NOBODY:
        return Exposure(NOBODY)
    owners = call(plugin, "owners", entity.owners, ctx)
    parts = _labelled(entity, None, owners)
    for key in run.draft.raw(entity_id) or ():
        is_active_data = key[0] == DATA_PREFIX and ctx.is_on(owner := key[1:]) and owner not in run.skipped
        if is_active_data and (model := run.installed.data_model(owner, entity.kind)):
            parts += _labelled(run.draft.data(entity_id, owner, model), key, owners)
    worked_out, kept = call(plugin, "derive", entity.derive, ctx), call(plugin, "derive", entity.parts, ctx)
    if not (worked_out or kept):
        return Exposure(audience, entity.kind, parts)
    derived = without_nulls(worked_out.to_json()) if worked_out else {}
    mentions = set(mentions_in(derived)).union(*(part.mentions for each in kept.values() for part in each.values()))
    return Exposure(audience, entity.kind, parts, derived | kept, _names_as_json(ctx, mentions))


def _labelled(model: Stored, key: str | None, owners: Audience) -> list[tuple[Audience, str | None, Json]]:
    """A model's fields, grouped by who sees them."""
    values = stored_form(model)
    return [
        (audience, key, fields)
        for audience, names in zip((EVERYONE, owners, GM_ONLY), _shown_fields(type(model)), strict=True)
        if names and (fields := {name: values[name] for name in names if name in values})
    ]


@cache
def _shown_fields(model: type[Stored]) -> list[tuple[str, ...]]:
    return [visibility(model).get(seen, ()) for seen in (Seen.EVERYONE, Seen.OWNERS, Seen.GM)]
