"""The one projection: what each seat sees of each entity.

A view records what it read. After a commit, exactly the views that read something changed are worked out again, so
no command has to declare what it makes visible or stale.
"""

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from dropleaf.engine.context import Context
from dropleaf.engine.entity import DATA_PREFIX, Entity, Named, Stored, visibility
from dropleaf.engine.errors import PluginFault
from dropleaf.engine.memo import Memo, Readers
from dropleaf.engine.messages import KnownName
from dropleaf.engine.model import Json
from dropleaf.engine.patches import difference, without_nulls
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, NOBODY, Audience, Redactor, Seen, Viewer, mentions_in
from dropleaf.engine.state import Key
from dropleaf.engine.watchdog import CORE

log = logging.getLogger(__name__)

_UNNAMED = {True: Viewer(seat=None, gm=True), False: Viewer(seat=None, gm=False)}


def names_in(ctx: Context, value: Any) -> dict[str, KnownName]:
    """Each entity mentioned in some JSON, with who may know of it now."""
    return _names(ctx, mentions_in(value))


def _names(ctx: Context, ids: Iterable[str]) -> dict[str, KnownName]:
    found = (ctx.find(Named, entity_id) for entity_id in ids)
    return {named.id: KnownName(name=named.name, seen_by=named.audience(ctx)) for named in found if named}


def redact(ctx: Context, value: Any, viewer: Viewer) -> Any:
    """A result, a preview or an error, as one seat may see it."""
    return Redactor(viewer, {key: name.to_json() for key, name in names_in(ctx, value).items()}).redact(value)


@dataclass(slots=True)
class Exposure:
    """An entity with every secret still in it, and each part labelled with its audience."""

    audience: Audience = field(default_factory=lambda: NOBODY)
    parts: list[tuple[Audience, str | None, Json]] = field(default_factory=list)
    derived: Json = field(default_factory=dict)
    names: dict[str, Json] = field(default_factory=dict)
    reads: Collection[Key] = ()
    _views: dict[Viewer, tuple[Json | None, Collection[str]]] = field(default_factory=dict)

    def view(self, viewer: Viewer) -> Json | None:
        """Seats that nothing singles out share one view, and so one patch and one encoding."""
        view, singled_out = self._cut(_UNNAMED[viewer.gm])
        return self._cut(viewer)[0] if viewer.seat in singled_out else view

    def _cut(self, viewer: Viewer) -> tuple[Json | None, Collection[str]]:
        if (known := self._views.get(viewer)) is not None:
            return known
        redactor = Redactor(viewer, self.names)
        view: Json | None = None
        if redactor.admits(self.audience):
            view = {}
            for audience, key, fields in self.parts:
                if redactor.admits(audience):
                    (view if key is None else view.setdefault(key, {})).update(fields)
            if self.derived:
                view.update(redactor.redact(self.derived))
        self._views[viewer] = view, redactor.singled_out or ()
        return self._views[viewer]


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
        """The patches for viewers who have had a snapshot. With `touched` None, every view is stale."""
        stale = set(changed)
        if touched is None:
            stale.update(self._exposures)
            self._overran.clear()
            self._memo = Memo()
        else:
            stale |= self._readers.of(touched)
            self._memo.forget(touched)
        patches: dict[Viewer, dict[str, Json | None]] = {viewer: {} for viewer in viewers}
        for entity_id in sorted(stale):
            before = self._forget(entity_id)
            if not viewers:
                continue
            after = self._exposure(entity_id)
            shared: dict[tuple[int, int], Json | None] = {}
            for viewer, patch in patches.items():
                old, new = before.view(viewer) if before else None, after.view(viewer)
                if old is None and new is None:
                    continue
                if (pair := (id(old), id(new))) not in shared:
                    shared[pair] = difference(old, new)
                if shared[pair] != {}:
                    patch[entity_id] = shared[pair]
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
                return Exposure()
            try:
                with ctx.run.watchdog.timing():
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
                    exposure = Exposure()
                    break
                skipped.add(fault.plugin)
            finally:
                reads |= ctx.run.draft.reads
        exposure.reads = tuple(reads - {entity_id})
        self._readers.add(entity_id, exposure.reads)
        self._exposures[entity_id] = exposure
        return exposure


def _expose(ctx: Context, entity_id: str) -> Exposure:
    run = ctx.run
    entity = ctx.find(Entity, entity_id)
    if entity is None or not ctx.is_on(plugin := run.installed.plugin_of(type(entity))):
        return Exposure()
    exposure = Exposure(audience=run.watchdog.call(plugin, "audience", entity.audience, ctx))
    if exposure.audience is NOBODY:
        return exposure
    audiences = {Seen.EVERYONE: EVERYONE, Seen.GM: GM_ONLY}
    audiences[Seen.OWNERS] = run.watchdog.call(plugin, "owners", entity.owners, ctx)

    def add_fields(key: str | None, model: Stored) -> None:
        values = without_nulls(model.to_json())
        for seen, names in visibility(type(model)).items():
            if seen in audiences and (fields := {name: values[name] for name in names if name in values}):
                exposure.parts.append((audiences[seen], key, fields))

    exposure.parts.append((EVERYONE, None, {"kind": entity.kind}))
    add_fields(None, entity)
    for key in run.draft.raw(entity_id) or ():
        owner = key.removeprefix(DATA_PREFIX)
        is_active_data = key[0] == DATA_PREFIX and ctx.is_on(owner) and owner not in run.skipped
        if is_active_data and (model := run.installed.data_model(owner, entity.kind)):
            add_fields(key, run.draft.data(entity_id, owner, model))
    if derived := run.watchdog.call(plugin, "derive", entity.derive, ctx):
        exposure.derived = without_nulls(derived.to_json())
    mentions = set(mentions_in(exposure.derived))
    for name, parts in run.watchdog.call(plugin, "derive", entity.parts, ctx).items():
        exposure.derived[name] = parts
        mentions.update(*(part.mentions for part in parts.values()))
    exposure.names = {key: name.to_json() for key, name in _names(ctx, mentions).items()}
    return exposure
