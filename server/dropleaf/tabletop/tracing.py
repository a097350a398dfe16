"""For the GM: which plugins ran in an action, and what each changed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import DATA_PREFIX, VERSION_KEY, Stored, visibility
from dropleaf.engine.errors import not_found
from dropleaf.engine.history import Entry
from dropleaf.engine.model import Json, Model
from dropleaf.engine.secrecy import Seen
from dropleaf.engine.widgets import Grid, Note, Widget
from dropleaf.tabletop.core import catalog_of, core, house_rules

_MOST_LINES = 30


class OneAction(Model):
    action: Annotated[str, Field(pattern=r"^[0-9]{1,15}$")]


@core.look("table.trace", "Show what the plugins did")
def trace(ctx: Context, args: OneAction) -> Iterator[Widget]:
    if not (steps := [Entry(**entry) for entry in ctx.run.archive.need_steps(int(args.action))]):
        raise not_found("action")
    plugins = catalog_of(ctx).plugins
    owners = {name: plugin.id for plugin in plugins.values() for name in plugin.commands}
    did: dict[str, list[str]] = defaultdict(list)
    ran: dict[str, list[str]] = defaultdict(list)
    for step in steps:
        did[owners.get(step.type, "A plugin that is no longer loaded")].append(f"Ran the command {step.type}")
        for plugin, items in step.trace.items():
            did[plugin] += [item[1:] for item in items if item[0] == "="]
            did[plugin] += [f"Answered {item[1:]}" for item in items if item.startswith("*decide_")]
            ran[plugin] += [item.removeprefix("*") for item in items if item[0] != "="]
        for plugin, text in _changes(ctx, step):
            did[plugin].append(text)

    def title(plugin: str) -> str:
        return f"{plugins[plugin].manifest.title} ({plugin})" if plugin in plugins else plugin

    # House rules first: they are what a GM most often suspects.
    houses = {house_rules.id, *(key for key, plugin in plugins.items() if plugin.manifest.layer == "house")}
    for plugin in sorted(did, key=lambda key: key not in houses):
        if lines := list(dict.fromkeys(did[plugin])):
            lines[_MOST_LINES:] = [f"{len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
            lines += [f"Ran in {', '.join(dict.fromkeys(ran[plugin]))}"] if ran[plugin] else []
            yield Grid(label=title(plugin), columns=[""], rows=[[line] for line in lines])
    if quiet := [title(plugin) for plugin in ran if not did[plugin]]:
        yield Note(text=f"Also ran: {', '.join(quiet)}.", tone="muted")


def _changes(ctx: Context, step: Entry) -> Iterator[tuple[str, str]]:
    """Each under the plugin that keeps that data."""
    installed = ctx.run.installed
    for entity_id, (back, forth) in step.changes.items():
        known = (ctx.run.draft.raw(entity_id) or {}) | (back or {}) | (forth or {})
        if (kind := installed.kinds.get(known.get("kind", ""))) is None:
            continue
        keeper, noun = installed.plugin_of(kind), kind.kind.replace("_", " ")
        name = known.get("name") or known.get("label")
        if back is None or forth is None:
            yield keeper, f"{'Added' if back is None else 'Removed'} the {noun} {name or ''}".strip()
            continue
        who = name or f"The {noun}"
        yield from ((keeper, f"{who}: {text}") for text in _fields(kind, back, forth))
        for key in (key for key in forth if key[0] == DATA_PREFIX and key[1:] in catalog_of(ctx).plugins):
            if model := installed.data_model(key[1:], kind.kind):
                before, after = back.get(key) or model().to_json(), forth[key] or {}
                yield from ((key[1:], f"{who}: {text}") for text in _fields(model, before, after))


def _fields(model: type[Stored], before: Json, after: Json) -> Iterator[str]:
    withheld = visibility(model).get(Seen.NOBODY, ())
    for name, new in after.items():
        if name[0] == DATA_PREFIX or name == VERSION_KEY or (old := before.get(name)) == new:
            continue
        label = name.replace("_", " ")
        if name in withheld or isinstance(old or new, dict | list) or isinstance(new, dict | list):
            yield f"{label} changed"
        else:
            yield f"{label} {_short(old)} → {_short(new)}"


def _short(value: Any) -> str:
    return "none" if value is None else str(value)[:60]
