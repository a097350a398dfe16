"""A table of rules as a spreadsheet: written as CSV, and read as people paste or save one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Json, Model, Prose, explain
from dropleaf.engine.model_forms import as_text, loosely, read_model, read_new, schemas_of
from dropleaf.engine.widgets import Download, Note, Widget
from dropleaf.extensions.tables import RuleTable
from dropleaf.tabletop.character_files import file_stem
from dropleaf.tabletop.characters import Character, check_sheets
from dropleaf.tabletop.core import house_rules
from dropleaf.tabletop.house_rules.tables import find_table, keep_row, title_of, unused_id

_KEYS = ("id", "name", "label")
_MOST_ROWS = 2000
# A spreadsheet would run a cell that starts so as a formula.
_FORMULA = re.compile(r"'*(?![-+]?[0-9.]+$)[=+@\t\r-]")


class OneTable(Model):
    table: Id


@house_rules.command("rules.export_sheet", "Export a table of rules", undoable=False)
def export_sheet(ctx: Context, args: OneTable) -> Download:
    table, text = find_table(ctx, args.table), io.StringIO()
    schemas, writer = schemas_of(table.row), csv.writer(text)
    writer.writerow(schemas)
    for row in table.at(ctx).values():
        cells = (as_text(schemas[name], value) for name, value in row.model_dump(mode="json").items())
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return Download(filename=f"{file_stem(table.noun)}.csv", media_type="text/csv", text=f"\ufeff{text.getvalue()}")


@dataclass(frozen=True, slots=True)
class _Sheet:
    columns: list[str]  # A field's name, or blank.
    rows: list[tuple[int, list[str]]]  # Each with its line.
    delimiter: str


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            # A fence comes along when rows are copied out of a chat or a Markdown page.
            if any(trimmed := [cell.strip() for cell in cells]) and not trimmed[0].startswith("```"):
                yield line, trimmed
            line = reader.line_num + 1
    except csv.Error as error:
        raise invalid(f"Line {line}: {error}.") from None


def _find_header(text: str, schemas: dict[str, Json]) -> _Sheet:
    """The delimiter and the header are those that name the most fields, so a title above them does no harm."""
    fields = {loosely(word): name for name, schema in schemas.items() for word in (schema.get("title", name), name)}
    best: tuple[int, str, list[tuple[int, list[str]]]] = 0, "", []
    for delimiter in "\t;,|":
        rows = list(_rows(text, delimiter))
        for index, (_, cells) in enumerate(rows[:20]):
            named = {fields.get(loosely(cell)) for cell in cells} - {None}
            if named & {*_KEYS} and len(named) > best[0]:
                best = len(named), delimiter, rows[index:]
    if not best[0]:
        raise invalid(f"There is no header row. It needs an id or a name, and may have: {', '.join(schemas)}.")
    _, delimiter, ((line, header), *rows) = best
    columns = [fields.get(loosely(cell), "") for cell in header]
    for cell, name in zip(header, columns, strict=True):
        if cell and not name:
            raise invalid(f'Line {line}: there is no column called "{cell[:40]}". They are: {", ".join(schemas)}.')
        if name and columns.count(name) > 1:
            raise invalid(f'Line {line}: the column "{cell}" is there twice.')
    if len(rows) > _MOST_ROWS:
        raise invalid(f"A sheet can have {_MOST_ROWS:,} rows at most.")
    return _Sheet(columns, [row for row in rows if row[1] != header], delimiter)


def _number(name: str, cell: str, *, whole: bool, delimiter: str) -> str:
    text = re.sub(r"[\s'’]", "", cell).replace("–", "-")
    if "," in text and "." in text:
        return text.replace(min(",.", key=text.rindex), "").replace(",", ".")
    if not (grouped := re.fullmatch(r"[-−+]?[1-9][0-9]{0,2}(([.,])[0-9]{3})+", text)):
        return text.replace(",", ".")
    mark = grouped[2]
    if whole or text.count(mark) > 1:
        return text.replace(mark, "")
    # Semicolons are what a spreadsheet saves with where the comma is the decimal mark.
    if (mark, delimiter) in ((",", ";"), (".", ",")):
        return text.replace(",", ".")
    raise invalid(f'{name} is "{cell}", which could be thousands or a fraction. Write it with no thousands mark.')


def _values(sheet: _Sheet, cells: list[str], schemas: dict[str, Json]) -> dict[str, str]:
    """A blank cell empties its field, if that can be empty, and otherwise leaves it as it is."""
    columns = sheet.columns + [""] * (len(cells) - len(sheet.columns))
    values = {}
    for name, cell in zip(columns, cells, strict=False):
        if cell and not name:
            raise invalid(f'"{cell[:40]}" is under no column.')
        kind = schemas[name].get("type") if name else None
        if cell and kind in ("integer", "number"):
            values[name] = _number(name, cell, whole=kind == "integer", delimiter=sheet.delimiter)
        elif cell or (
            name and name not in _KEYS and (kind in ("string", "array", "boolean") or schemas[name]["optional"])
        ):
            values[name] = cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
    return values


def _row(table: RuleTable[Any], known: dict[str, Any], values: dict[str, str]) -> Any:
    key, title = loosely(values.pop("id", "")), values.get("name") or values.get("label") or ""
    if not (key or title):
        raise invalid("it has no id or name.")
    same = [
        row for row in known.values() if (loosely(row.id) == key if key else loosely(title_of(row)) == loosely(title))
    ]
    if len(same) > 1:
        raise invalid(f"several entries are called {title}. Add an id column to say which is meant.")
    if not same:
        new_id = key.replace(" ", "_") if key.startswith("own ") else unused_id(key or title, set(known))
        return read_new(table.row, {name: value for name, value in values.items() if value}, {"id": new_id})
    # Cells are trimmed, and a name in another case finds the entry, so neither of those is a change.
    schemas, old = schemas_of(table.row), same[0].model_dump(mode="json")
    kept = {name for name, cell in values.items() if cell == as_text(schemas[name], old[name]).strip()}
    kept.update(_KEYS if loosely(title) == loosely(title_of(same[0])) else ())
    return read_model(same[0], {name: cell for name, cell in values.items() if name not in kept})


class SheetImport(OneTable):
    pasted: Prose = ""
    file: str = ""


class Imported(Model):
    added: list[str]
    changed: list[str]


@house_rules.command("rules.import_sheet", "Import rows into a table of rules")
def import_sheet(ctx: Context, args: SheetImport) -> Imported:
    table = find_table(ctx, args.table)
    if not (text := (args.file or args.pasted).removeprefix("\ufeff")).strip():
        raise invalid("Paste some rows, or choose a file.")
    schemas, known = schemas_of(table.row), dict(table.at(ctx))
    sheet, done, lines = _find_header(text, schemas), Imported(added=[], changed=[]), dict[str, int]()
    for line, cells in sheet.rows:
        try:
            row = _row(table, known, _values(sheet, cells, schemas))
            if lines.setdefault(row.id, line) != line:
                raise invalid(f"{title_of(row)} is on line {lines[row.id]} too.")
        except ValidationError as error:
            raise invalid(f"Line {line}: {explain(error)}.") from None
        except Refusal as refusal:
            raise invalid(f"Line {line}: {refusal}") from None
        if row != known.get(row.id):
            (done.changed if row.id in known else done.added).append(title_of(row))
            known[row.id] = row
            keep_row(ctx, table, row)
    check_sheets(ctx, ctx.all(Character), "Those rows would break")
    ctx.describe(f"Import rows: {table.noun}")
    return done


@house_rules.preview("rules.import_sheet")
def preview_sheet(ctx: Context, args: SheetImport) -> Iterator[Widget]:
    yield from import_notes(import_sheet(ctx, args))


def import_notes(done: Imported) -> Iterator[Note]:
    for verb, titles in (("Adds", done.added), ("Changes", done.changed)):
        if titles:
            more = f" and {len(titles) - 20} more" if len(titles) > 20 else ""
            yield Note(text=f"{verb} {', '.join(titles[:20])}{more}.", tone="good")
    if not (done.added or done.changed):
        yield Note(text="This table has all of that already.", tone="muted")
