"""The GM changes a book's tables, or adds to them, for this table alone. What is typed is data, never code."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import JsonValue, ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import invalid, not_found
from dropleaf.engine.model import Id, Model, explain
from dropleaf.engine.model_forms import fields_of, read_model
from dropleaf.engine.searching import Search
from dropleaf.engine.secrecy import NOBODY, Audience
from dropleaf.engine.widgets import Button, Choice, Option, Row, Rows, Section, Tag, Text, Toggle, Widget
from dropleaf.extensions.tables import RuleTable
from dropleaf.tabletop.characters import Character, check_sheets
from dropleaf.tabletop.core import catalog_of, core

_ROWS_SHOWN = 25
_MOST_EDITS = 500


@core.entity
class TableEdits(Entity):
    kind = "table_edits"

    rows: dict[str, str] = {}  # Each as JSON text, so that two versions of a row are never merged.

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


def _editable(ctx: Context) -> dict[str, RuleTable[Any]]:
    plugins = catalog_of(ctx).plugins
    return {key: table for plugin in ctx.run.rules.manifests for key, table in plugins[plugin].tables.items()}


def _find(ctx: Context, table_id: str) -> RuleTable[Any]:
    if (table := _editable(ctx).get(table_id)) is None:
        raise not_found("table of rules")
    return table


def _title(row: Any) -> str:
    return str(getattr(row, "name", None) or getattr(row, "label", None) or row.id.replace("_", " ").capitalize())


def rule_tables_section(ctx: Context) -> Iterator[Section]:
    options = [Option(value=key, label=table.noun.capitalize()) for key, table in _editable(ctx).items()]
    if options:
        browse = Button(
            label="Add or change an entry",
            title="The rules' tables",
            command="rules.browse",
            fields=[
                Choice(name="table", label="Table", options=sorted(options, key=lambda option: option.label)),
                Text(name="search", label="Search", hint="To add an entry, open one like it and save it as new."),
            ],
            preview=True,
            look_only=True,
        )
        yield Section(id="rule_tables", title="The rules' tables", tab="Table", order=80, widgets=[browse])


class TableSearch(Search):
    table: Id


@core.look("rules.browse", "Look through a table of rules")
def browse(ctx: Context, args: TableSearch) -> Iterator[Widget]:
    table = _find(ctx, args.table)
    edited = ctx.peek(table.edits_id, "rows") or {}
    found = [row for row in table.at(ctx).values() if args.finds("", _title(row))]
    found.sort(key=lambda row: row.id not in edited)
    rows = [_row(table, row, edited=row.id in edited) for row in found[:_ROWS_SHOWN]]
    if len(found) > _ROWS_SHOWN:
        rows.append(Row(id="", title=f"{len(found) - _ROWS_SHOWN} more. Search to find them."))
    yield Rows(rows=rows, empty="Nothing matches.")


def _row(table: RuleTable[Any], row: Any, *, edited: bool) -> Row:
    args: dict[str, JsonValue] = {"table": table.id, "row": row.id}
    fields = [Toggle(name="as_new", label="Save as a new entry"), *fields_of(row, "values.", leave_out={"id"})]
    edit = Button(
        label="Edit", title=f"Edit {_title(row)}", submit="Save", command="rules.edit", args=args, fields=fields
    )
    shown = Row(id=row.id, title=_title(row), widgets=[edit])
    if edited:
        shown.widgets.insert(0, Tag(text="Changed" if row.id in table.rows else "Your own"))
        label = "Back to the book" if row.id in table.rows else "Remove"
        shown.widgets.append(Button(label=label, title=f"{label}: {_title(row)}", command="rules.reset", args=args))
    return shown


class OneRow(Model):
    table: Id
    row: Id


class RowEdit(OneRow):
    values: dict[str, JsonValue]
    as_new: bool = False


class Saved(Model):
    id: str


@core.command("rules.edit", "Change a table of rules")
def edit_row(ctx: Context, args: RowEdit) -> Saved:
    table = _find(ctx, args.table)
    rows = table.at(ctx)
    try:
        row = read_model(rows[args.row], args.values | {"id": args.row})
        if args.as_new:
            row = read_model(row, {"id": _unused_id(_title(row), set(rows))})
    except ValidationError as error:
        raise invalid(f"Could not read that: {explain(error)}.") from None
    edits = ctx.find(TableEdits, table.edits_id) or ctx.add(TableEdits(id=table.edits_id))
    edits.rows[row.id] = row.model_dump_json()
    if len(edits.rows) > _MOST_EDITS:
        raise invalid(f"A table of rules can have {_MOST_EDITS} changes at most.")
    check_sheets(ctx, ctx.all(Character), "That entry would break")
    ctx.describe(f"{'Add' if args.as_new else 'Change'} the {table.noun} {_title(row)}")
    return Saved(id=row.id)


@core.command("rules.reset", "Take back a change to a table of rules")
def reset_row(ctx: Context, args: OneRow) -> None:
    edits = ctx.find(TableEdits, _find(ctx, args.table).edits_id)
    if edits is None or edits.rows.pop(args.row, None) is None:
        raise not_found("changed entry")
    check_sheets(ctx, ctx.all(Character), "That entry is in use. Without it, this would break")


def _unused_id(name: str, taken: set[str]) -> str:
    """The prefix keeps it clear of any id that a later version of the book adds."""
    stem = "own_" + re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:40]
    return next(key for key in (stem, *(f"{stem}_{n}" for n in range(2, len(taken) + 3))) if key not in taken)
