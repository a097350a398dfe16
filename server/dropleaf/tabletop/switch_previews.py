"""What a change of rules would do to the table's sheets, shown before it is made."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from dropleaf.engine.context import Context
from dropleaf.engine.model import Json
from dropleaf.engine.views import redact
from dropleaf.engine.widgets import Grid, Note, Widget
from dropleaf.tabletop import switchboard
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core

_MOST_SHEETS = 20
_MOST_LINES = 12


def _values(widget: Json, within: str = "") -> Iterator[tuple[str, str]]:
    label = f"{within}{widget.get('label', '')}"
    match widget["type"]:
        case "figure" if sums := widget.get("breakdown"):
            yield label, f"{sums['total'] / sums.get('per', 1):g}{sums['unit']}"
        case "figure":
            yield label, widget.get("text", "")
        case "meter":
            yield label, f"{widget['value']} of {widget['max']}"
        case "tag":
            yield within + widget["text"], "Shown"
        case "button" if not within:
            yield label, "Offered"
        case "rows":
            for row in widget["rows"]:
                for inner in row["widgets"]:
                    yield from _values(inner, f"{row['title']}: ")


def _sheet(ctx: Context, character_id: str) -> dict[tuple[str, str], str]:
    """Each value that the GM would read, by its section and label."""
    if (character := ctx.find(Character, character_id)) is None:
        return {}
    view = character.derive(ctx).to_json()
    sections = [part.json for part in character.parts(ctx)["sheet"].values()]
    shown: dict[tuple[str, str], str] = {}
    for button in view["actions"]:
        shown |= {("", f"{button['label']}: {field['label']}"): "Offered" for field in button["fields"]}
    for section in redact(ctx, [{"title": "", "widgets": view["status"] + view["actions"]}, *sections], ctx.actor):
        shown[section["title"], ""] = "Shown"
        shown |= {(section["title"], label): text for each in section["widgets"] for label, text in _values(each)}
    return shown


def _differences(before: dict[tuple[str, str], str], after: dict[tuple[str, str], str]) -> Iterator[tuple[str, ...]]:
    for section, label in before | after:
        old, new = before.get((section, label), "—"), after.get((section, label), "—")
        # A section that comes or goes stands for all that is in it.
        if old != new and (not label or ((section, "") in before and (section, "") in after)):
            yield label or f"The section {section}", old, new


def sheet_changes(change: Callable[[Context, Any], object], ctx: Context, args: Any) -> Iterator[Widget | None]:
    """Nothing at all if no sheet would change, and no other rule would wake or sleep."""
    then, was_on = ctx.trial(), ctx.run.rules.manifests
    change(ctx, args)
    is_on, asked = ctx.run.rules.manifests, getattr(args, "plugin", None)
    for words, one, other in (("Comes on", is_on, was_on), ("Goes off", was_on, is_on)):
        titles = [m.title for key, m in one.items() if key not in (*other, asked) and m.layer != "ruleset"]
        if titles:
            yield Note(text=f"{words}{' with it' if asked else ''}: {', '.join(titles)}.", tone="warning")
    everyone = sorted(then.all(Character), key=lambda character: not character.party)
    changed: list[tuple[str, list[tuple[str, ...]]]] = []
    for character in everyone[:_MOST_SHEETS]:
        changed.append((character.name, list(_differences(_sheet(then, character.id), _sheet(ctx, character.id)))))
        yield None
    counts = Counter(line for _, lines in changed for line in set(lines))
    common = [line for line in changed[0][1] if counts[line] == len(changed)] if len(changed) > 1 else []
    for name, lines in [("Every sheet", common), *((name, [x for x in xs if x not in common]) for name, xs in changed)]:
        rows = [list(line) for line in dict.fromkeys(lines)]
        if len(rows) > _MOST_LINES:
            rows[_MOST_LINES:] = [[f"{len(rows) - _MOST_LINES} more", "", ""]]
        if rows:
            yield Grid(label=name, columns=["What changes", "Now", "After"], rows=rows)
    if counts and len(everyone) > _MOST_SHEETS:
        yield Note(text=f"Only the first {_MOST_SHEETS} sheets were compared.", tone="muted")


core.preview("plugin.enable")(partial(sheet_changes, switchboard.enable))
core.preview("plugin.disable")(partial(sheet_changes, switchboard.disable))
core.preview("plugin.preset")(partial(sheet_changes, switchboard.use_preset))
core.preview("plugin.configure")(partial(sheet_changes, switchboard.configure))
