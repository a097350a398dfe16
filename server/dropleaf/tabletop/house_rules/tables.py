"""The GM changes a book's tables, or adds to them, for this table alone."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from pydantic import JsonValue, ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import invalid, not_found, unreadable
from dropleaf.engine.model import Id, Model
from dropleaf.engine.model_forms import fields_of, read_model
from dropleaf.engine.searching import Search
from dropleaf.engine.secrecy import NOBODY, Audience
from dropleaf.engine.widgets import Button, Choice, Option, Row, Rows, Tag, Text, Toggle, Upload, Widget
from dropleaf.extensions.tables import RuleTable
from dropleaf.tabletop.characters import Character, check_sheets
from dropleaf.tabletop.core import catalog_of, house_rules

_ROWS_SHOWN = 25
_MOST_EDITS = 500


@house_rules.entity
class TableEdits(Entity):
    kind = "table_edits"

    rows: dict[str, str] = {}  # Each as JSON text, so that two versions of a row are never merged.

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


def editable_tables(ctx: Context) -> dict[str, RuleTable[Any]]:
    plugins = catalog_of(ctx).plugins
    return {key: table for plugin in ctx.run.rules.manifests for key, table in plugins[plugin].tables.items()}


def find_table(ctx: Context, table_id: str) -> RuleTable[Any]:
    if (table := editable_tables(ctx).get(table_id)) is None:
        raise not_found("table of rules")
    return table


def title_of(row: Any) -> str:
    return str(getattr(row, "name", None) or getattr(row, "label", None) or row.id.replace("_", " ").capitalize())


def edited_ids(ctx: Context, table: RuleTable[Any]) -> list[str]:
    return list(ctx.peek(table.edits_id, "rows") or ())


def changed_rows(ctx: Context) -> list[str]:
    return [f"{table.noun} ({len(ids)})" for table in editable_tables(ctx).values() if (ids := edited_ids(ctx, table))]


def tables_button(ctx: Context) -> Iterator[Button]:
    options = [Option(value=key, label=table.noun.capitalize()) for key, table in editable_tables(ctx).items()]
    if options:
        yield Button(
            label="Edit the book's tables",
            title="The book's tables",
            command="rules.browse",
            fields=[
                Choice(name="table", label="Table", options=sorted(options, key=lambda option: option.label)),
                Text(name="search", label="Search", hint="To add an entry, open one like it and save it as new."),
            ],
            preview=True,
            look_only=True,
        )


def _spreadsheet_buttons(table: RuleTable[Any]) -> Iterator[Button]:
    yield Button(label="Export as CSV", command="rules.export_sheet", args={"table": table.id})
    hint = "A header row, then a row for each entry. One with a known name is changed, and any other is added."
    yield Button(
        label="Paste or import rows",
        submit="Import",
        command="rules.import_sheet",
        args={"table": table.id},
        fields=[
            Text(name="pasted", label="Rows from a spreadsheet", multiline=True, max_length=200_000, hint=hint),
            Upload(name="file", label="Or a CSV file", accept=".csv,.tsv,.txt"),
        ],
        preview=True,
    )


class TableSearch(Search):
    table: Id


@house_rules.look("rules.browse", "Look through a table of rules")
def browse(ctx: Context, args: TableSearch) -> Iterator[Widget]:
    table = find_table(ctx, args.table)
    yield from _spreadsheet_buttons(table)
    edited, book = edited_ids(ctx, table), table.unedited(ctx)
    found = [row for row in table.at(ctx).values() if args.finds("", title_of(row))]
    found.sort(key=lambda row: row.id not in edited)
    rows = [_row(table, row, edited=row.id in edited, in_book=row.id in book) for row in found[:_ROWS_SHOWN]]
    if len(found) > _ROWS_SHOWN:
        rows.append(Row(id="", title=f"{len(found) - _ROWS_SHOWN} more. Search to find them."))
    yield Rows(rows=rows, empty="Nothing matches.")


def _row(table: RuleTable[Any], row: Any, *, edited: bool, in_book: bool) -> Row:
    args: dict[str, JsonValue] = {"table": table.id, "row": row.id}
    fields = [Toggle(name="as_new", label="Save as a new entry"), *fields_of(row, "values.", leave_out={"id"})]
    edit = Button(
        label="Edit", title=f"Edit {title_of(row)}", submit="Save", command="rules.edit", args=args, fields=fields
    )
    shown = Row(id=row.id, title=title_of(row), widgets=[edit])
    if edited:
        shown.widgets.insert(0, Tag(text="Changed" if in_book else "Your own"))
        label = "Back to the book" if in_book else "Remove"
        shown.widgets.append(Button(label=label, title=f"{label}: {title_of(row)}", command="rules.reset", args=args))
    return shown


class OneRow(Model):
    table: Id
    row: Id


class RowEdit(OneRow):
    values: dict[str, JsonValue]
    as_new: bool = False


class Saved(Model):
    id: str


@house_rules.command("rules.edit", "Change a table of rules")
def edit_row(ctx: Context, args: RowEdit) -> Saved:
    table = find_table(ctx, args.table)
    rows = table.at(ctx)
    try:
        row = read_model(rows[args.row], args.values | {"id": args.row})
        if args.as_new:
            row = read_model(row, {"id": unused_id(title_of(row), set(rows))})
    except ValidationError as error:
        raise unreadable(error) from None
    keep_row(ctx, table, row)
    check_sheets(ctx, ctx.all(Character), "That entry would break")
    ctx.describe(f"{'Add' if args.as_new else 'Change'} the {table.noun} {title_of(row)}")
    return Saved(id=row.id)


def keep_row(ctx: Context, table: RuleTable[Any], row: Any) -> None:
    edits = ctx.find(TableEdits, table.edits_id) or ctx.add(TableEdits(id=table.edits_id))
    edits.rows[row.id] = row.model_dump_json()
    if row == table.unedited(ctx).get(row.id):
        del edits.rows[row.id]
    if len(edits.rows) > _MOST_EDITS:
        raise invalid(f"A table of rules can have {_MOST_EDITS} changes at most.")


@house_rules.command("rules.reset", "Take back a change to a table of rules")
def reset_row(ctx: Context, args: OneRow) -> None:
    edits = ctx.find(TableEdits, find_table(ctx, args.table).edits_id)
    if edits is None or edits.rows.pop(args.row, None) is None:
        raise not_found("changed entry")
    check_sheets(ctx, ctx.all(Character), "That entry is in use. Without it, this would break")


def unused_id(name: str, taken: set[str]) -> str:
    """The prefix keeps it clear of any id that a later version of the book adds."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(char))
    stem = "own_" + re.sub(r"[^a-z0-9]+", "_", plain).strip("_")[:40]
    return next(key for key in (stem, *(f"{stem}_{n}" for n in range(2, len(taken) + 3))) if key not in taken)
