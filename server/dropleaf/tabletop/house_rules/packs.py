"""A table's house rules as one TOML file, to keep or to pass on."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
import tomli_w
from pydantic import ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Json, Model, explain
from dropleaf.engine.model_forms import loosely, read_new
from dropleaf.engine.registry import RULES
from dropleaf.engine.widgets import Download, Widget
from dropleaf.tabletop.adjustments import collect_targets
from dropleaf.tabletop.character_files import file_stem
from dropleaf.tabletop.characters import Character, check_sheets
from dropleaf.tabletop.core import Nothing, house_rules
from dropleaf.tabletop.house_rules.facts import facts_of
from dropleaf.tabletop.house_rules.modifiers import HouseRule, Proviso, Wording, keep_rule
from dropleaf.tabletop.house_rules.spreadsheets import Imported, import_notes
from dropleaf.tabletop.house_rules.tables import editable_tables, edited_ids, keep_row, title_of
from dropleaf.tabletop.scenes import TABLE

FORMAT = 1


@house_rules.command("house_rule.export", "Export the house rules", undoable=False)
def export_pack(ctx: Context, args: Nothing) -> Download:
    blocks = [tomli_w.dumps({"format": FORMAT, "game": ctx.peek(RULES, "ruleset")})]
    for rule in ctx.all(HouseRule):
        fields = rule.wording.model_dump(mode="json", exclude_defaults=True, exclude={"conditions"})
        blocks.append(f"[[rules]]\n{tomli_w.dumps(fields)}")
        blocks += [f"[[rules.conditions]]\n{tomli_w.dumps(each.to_json())}" for each in rule.wording.conditions]
    for name, table in editable_tables(ctx).items():
        for key in edited_ids(ctx, table):
            row = _fields(table.at(ctx)[key], table.unedited(ctx).get(key))
            blocks.append(tomli_w.dumps({"tables": {name: {key: _without_nones(row)}}}))
    if len(blocks) == 1:
        raise Refusal("This table has no house rules yet. Write one, or edit one of the book's tables.")
    filename = f"{file_stem(ctx.peek(TABLE, 'name'))}-rules.toml"
    return Download(filename=filename, media_type="application/toml", text="\n".join(blocks))


def _fields(row: Model, in_book: Model | None) -> Json:
    """A field at its default is left out, unless the book has something else there."""
    book = (in_book or row).model_dump(mode="json")
    changed = {name: value for name, value in row.model_dump(mode="json").items() if value != book[name]}
    return changed | row.model_dump(mode="json", exclude_defaults=True, exclude={"id"})


def _without_nones(value: Any) -> Any:
    """TOML has no null. A blank reads back as one."""
    if isinstance(value, dict):
        return {key: _without_nones(inner) for key, inner in value.items()}
    return list(map(_without_nones, value)) if isinstance(value, list) else "" if value is None else value


class _Lines:
    """tomllib keeps no line numbers, so a block is found again by its header, and a key within that."""

    def __init__(self, text: str) -> None:
        self._lines = [re.sub(r"[\s\"']", "", line).lower() for line in text.split("\n")]

    def _find(self, start: str, after: int = 0, nth: int = 0) -> int:
        found = [at for at, line in enumerate(self._lines) if at >= after and line.startswith(start.lower())]
        return found[nth] if nth < len(found) else after

    @contextmanager
    def blaming(self, header: str, nth: int = 0) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            line, problem = self._find(header, nth=nth), error.errors()[0]
            if problem["loc"] and problem["type"] != "missing":
                line = self._find(f"{problem['loc'][0]}=", after=line)
            raise invalid(f"Line {line + 1}: {explain(error)}.") from None
        except Refusal as refusal:
            raise invalid(f"Line {self._find(header, nth=nth) + 1}: {refusal}") from None


def _block(value: Any) -> Json:
    if not isinstance(value, dict):
        raise invalid("this must be a block of keys and values.")
    return {key.lower().replace(" ", "_"): inner for key, inner in value.items()}


def _blocks(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _meant(given: Any, labels: dict[str, str]) -> Any:
    """An id, from itself or its label in any case."""
    if not isinstance(given, str) or given in labels:
        return given
    return next((key for key, label in labels.items() if loosely(given) in (loosely(key), loosely(label))), given)


def _wording(ctx: Context, block: Json) -> Wording:
    facts = {fact.id: fact.label for fact in facts_of(ctx).values()}
    conditions = [_block(each) for each in _blocks(block.pop("conditions", []))]
    read = [read_new(Proviso, each | {"fact": _meant(each.get("fact"), facts)}, {}).to_json() for each in conditions]
    if "target" in block:
        block["target"] = _meant(block["target"], {option.value: option.label for option in collect_targets(ctx)})
    return read_new(Wording, block, {"conditions": read})


class PackImport(Model):
    file: str = ""


def _read(text: str, lines: _Lines) -> Json:
    if not text.strip():
        raise invalid("Choose a pack.")
    try:
        pack = _block(tomllib.loads(text))
        orjson.dumps(pack)
    except (RecursionError, ValueError, TypeError) as error:
        raise invalid(f"That is not TOML that a pack can hold: {error}.") from None
    for key in pack.keys() - {"format", "game", "rules", "tables"}:
        with lines.blaming(key):
            raise invalid(f'a pack holds format, game, rules and tables, not "{key[:40]}".')
    with lines.blaming("format="):
        if pack.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
            raise invalid(f"this Dropleaf reads packs of format {FORMAT}. Upgrade it to read a later one.")
    return pack


@house_rules.command("house_rule.import", "Import a pack of house rules")
def import_pack(ctx: Context, args: PackImport) -> Imported:
    """A rule with the name of one that is here takes its place."""
    text = re.sub(r"\r\n?", "\n", args.file.removeprefix("\ufeff"))
    pack, done = _read(text, lines := _Lines(text)), Imported(added=[], changed=[])
    for index, block in enumerate(_blocks(pack.get("rules", []))):
        with lines.blaming("[[rules]]", index):
            wording = _wording(ctx, _block(block))
            old = next(
                (rule for rule in ctx.all(HouseRule) if loosely(rule.wording.name) == loosely(wording.name)), None
            )
            if old is None or old.wording != wording:
                (done.changed if old else done.added).append(wording.name)
                keep_rule(ctx, wording, old)
    tables = editable_tables(ctx)
    with lines.blaming("[tables"):
        edits = _block(pack.get("tables", {}))
    for name, rows in edits.items():
        with lines.blaming(f"[tables.{name}"):
            if (table := tables.get(name)) is None:
                longer = next((key for key in tables if key.startswith(f"{name}.")), None)
                hint = f' Put its whole name in quotes, as in [tables."{longer}".ROW].' if longer else ""
                raise invalid(f'the rules that are on here have no table "{name[:60]}".{hint}')
            blocks = _block(rows)
        for key, block in blocks.items():
            with lines.blaming(f"[tables.{name}.{key}"):
                in_book, old_row = table.unedited(ctx).get(key), table.at(ctx).get(key)
                row = read_new(table.row, _block(block), in_book.model_dump(mode="json") if in_book else {"id": key})
                if row != old_row:
                    (done.changed if old_row else done.added).append(title_of(row))
                    keep_row(ctx, table, row)
    check_sheets(ctx, ctx.all(Character), "That pack would break")
    return done


@house_rules.preview("house_rule.import")
def preview_pack(ctx: Context, args: PackImport) -> Iterator[Widget]:
    yield from import_notes(import_pack(ctx, args))
