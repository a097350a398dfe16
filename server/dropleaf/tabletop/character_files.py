"""A character with all that is part of it, as a file or a copy. A file holds only what its maker may see."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import orjson
from pydantic import Field, JsonValue, ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.entity import DATA_PREFIX, VERSION_KEY, Entity, Stored, linked_ids, visibility
from dropleaf.engine.errors import PluginFault, Refusal, forbidden, invalid
from dropleaf.engine.model import Id, Json, Model, Name, Prose, explain
from dropleaf.engine.patches import strings_in, without_nulls
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import MENTION_START, Seen
from dropleaf.engine.widgets import Download
from dropleaf.tabletop.character_commands import (
    NOTE_CHARACTERS,
    Arrival,
    NewCharacter,
    OneCharacter,
    arrive,
    new_character,
    numbered,
)
from dropleaf.tabletop.characters import Character, check_sheets
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.token_commands import Place, place_token
from dropleaf.tabletop.tokens import Token

FORMAT = "dropleaf-character"
_SELF = "character:0"
_LARGEST_NUMBER = 10**15

Note = Annotated[Prose, Field(max_length=NOTE_CHARACTERS)]


class CharacterFile(Model):
    format: Literal["dropleaf-character"]
    version: Literal[1]
    ruleset: str
    name: Name
    notes: Note = ""
    gm_notes: Note | None = None
    data: dict[str, dict[str, JsonValue]] = {}  # By plugin.
    parts: Annotated[dict[str, dict[str, JsonValue]], Field(max_length=1000)] = {}  # Items and the like, by id.


def _packed(ctx: Context, character: Character) -> CharacterFile:
    kinds = [kind for kind in ctx.run.installed.kinds.values() if kind.portable]
    parts = [part for kind in kinds for part in ctx.all(kind, of=character) if part.travels(ctx)]
    names = {character.id: _SELF} | {part.id: f"{part.kind}:{number}" for number, part in enumerate(parts, 1)}
    packed: Json = {}
    for part in parts:
        if linked_ids(type(part), part.__dict__) <= names.keys():
            fields = {key: value for key, value in _shown(ctx, part).items() if key != "id"}
            data = {DATA_PREFIX + plugin: values for plugin, values in _data_of(ctx, part).items()}
            packed[part.id] = {"kind": part.kind, **fields, **data}
    return CharacterFile(
        format="dropleaf-character",
        version=1,
        ruleset=ctx.peek(RULES, "ruleset"),
        name=character.name,
        notes=character.notes,
        gm_notes=character.gm_notes if ctx.actor.gm else None,
        data=_renamed(_data_of(ctx, character), names),
        parts=_renamed(packed, names),
    )


def _carried_fields(ctx: Context, model: Stored) -> set[str]:
    marks = (Seen.EVERYONE, Seen.OWNERS, Seen.GM) if ctx.actor.gm else (Seen.EVERYONE, Seen.OWNERS)
    return {name for mark in marks for name in visibility(type(model)).get(mark, ())}


def _shown(ctx: Context, model: Stored) -> Json:
    names = _carried_fields(ctx, model)
    fields = {key: value for key, value in without_nulls(model.to_json()).items() if key in names}
    return {**fields, VERSION_KEY: model.version()}


def _data_of(ctx: Context, entity: Entity) -> dict[str, Json]:
    found = {}
    for key, stored in (ctx.run.draft.raw(entity.id) or {}).items():
        plugin = catalog_of(ctx).plugins.get(key[1:]) if key[0] == DATA_PREFIX else None
        if plugin and (model := plugin.data_models.get(entity.kind)):
            if len(shown := _shown(ctx, ctx.data(entity, model))) > 1:
                found[plugin.id] = shown
        elif key[0] == DATA_PREFIX and ctx.actor.gm:
            found[key[1:]] = stored  # Its plugin is missing, so nobody can say which parts a player may see.
    return found


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, names) for inner in value]
    if isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
        raise invalid("That file holds a number that is too large.")
    return names.get(value, value) if isinstance(value, str) else value


def _unpack(ctx: Context, file: CharacterFile, character: Character) -> Character:
    draft = ctx.run.draft
    names = {_SELF: character.id} | {key: ctx.run.new_id() for key in file.parts if key != _SELF}
    character.notes, character.gm_notes = file.notes, (file.gm_notes or "") if ctx.actor.gm else ""
    data = {DATA_PREFIX + plugin: without_nulls(values) for plugin, values in _renamed(file.data, names).items()}
    draft.replace(character.id, {"kind": character.kind, **character.to_json(), VERSION_KEY: 1, **data})
    for key, part in _renamed(file.parts, names).items():
        kind = ctx.run.installed.kinds.get(str(part.get("kind")))
        if kind is None or not kind.portable or key == character.id:
            raise invalid(f'That file holds a "{str(part.get("kind"))[:40]}", which this server does not know.')
        if "" in part:
            raise invalid(f"A {kind.kind} in that file has a field with no name.")
        draft.replace(key, {**without_nulls(part), "id": key})
    for key in names.values():
        entity = _opened(ctx, key)
        targets = linked_ids(type(entity), entity.__dict__)
        if key != character.id and not (character.id in targets and targets <= set(names.values())):
            raise invalid(f"A {entity.kind} in that file belongs to something that is not in it.")
        if key != character.id and not entity.travels(ctx):
            raise invalid(f"A {entity.kind} in that file is not one that a character can bring along.")
    return ctx.get(Character, character.id)


def _opened(ctx: Context, entity_id: str) -> Entity:
    try:
        entity = ctx.get(Entity, entity_id)
        models: list[Stored] = [] if isinstance(entity, Character) else [entity]
        for plugin in catalog_of(ctx).plugins.values():
            if model := plugin.data_models.get(entity.kind):
                models.append(ctx.data(entity, model))
    except PluginFault as fault:
        raise invalid(f"That file has bad data for {fault.plugin}: {fault.problem}.") from None
    for each in models:
        if extra := sorted(each.model_fields_set - _carried_fields(ctx, each)):
            advice = "" if ctx.actor.gm else " If a GM exported it, a GM must import it."
            raise invalid(f'That file sets "{extra[0]}", which it may not.{advice}')
    return entity


@core.command("character.export", "Export a character", who="anyone", undoable=False)
def export_character(ctx: Context, args: OneCharacter) -> Download:
    character = ctx.owned(Character, args.character)
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    text = orjson.dumps(_packed(ctx, character).to_json(), option=orjson.OPT_INDENT_2).decode()
    return Download(filename=f"{file_stem(character.name)}.json", media_type="application/json", text=text + "\n")


def file_stem(name: str) -> str:
    return re.sub(r"[^\w]+", "-", name).strip("-") or "character"


class Import(Model):
    file: str
    override: bool = False  # The GM takes it even if the rules would not, as with a stat set past its limit.


@core.command("character.import", "Import a character", who="anyone")
def import_character(ctx: Context, args: Import) -> Character:
    if args.override and not ctx.actor.gm:
        raise forbidden("Only the GM can import a character that breaks the rules.")
    file = _read(args.file)
    if file.ruleset != (ruleset := ctx.peek(RULES, "ruleset")):
        raise invalid(f'That character is for the game "{file.ruleset[:40]}", and this table plays "{ruleset}".')
    if not ctx.actor.gm and (unknown := sorted(file.data.keys() - catalog_of(ctx).plugins.keys())):
        raise invalid(f'That file needs the plugin "{unknown[0][:80]}", which this server lacks.')
    character = _unpack(ctx, file, new_character(ctx, NewCharacter(), file.name))
    ctx.describe(f"Import {character.name}")
    check_sheets(ctx, [character], "That file would break")
    arrive(ctx, Arrival(character, sample=None, source="copy" if args.override else "file"))
    return character


def _read(text: str) -> CharacterFile:
    try:
        stored = orjson.loads(text.lstrip("\ufeff"))
    except orjson.JSONDecodeError as error:
        raise invalid(f"That file is not JSON: {error.msg}, on line {error.lineno}.") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise invalid("That is not a Dropleaf character file.")
    if isinstance(version := stored.get("version"), int) and version > 1:
        raise invalid("That file is from a newer version of Dropleaf.")
    if _depth(stored) > 20 or any(MENTION_START in each for each in strings_in(stored)):
        raise invalid("That file is nested too deep, or holds a character that is not text.")
    try:
        file = CharacterFile.model_validate(stored)
    except ValidationError as error:
        raise invalid(f"Could not read that file: {explain(error)}.") from None
    # A table stores no nulls, so one would quietly become a default.
    if place := next(_nulls({"data": file.data, "parts": file.parts}), None):
        raise invalid(f"In that file, {place[:120]} is null. Give it a value, or leave it out.")
    return file


def _nulls(fields: Json) -> Iterator[str]:
    for key, value in fields.items():
        if value is None:
            yield key
        elif isinstance(value, dict):
            yield from (f"{key}.{inner}" for inner in _nulls(value))


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    return depth


class Copies(Model):
    character: Id
    count: Annotated[int, Field(ge=1, le=20)] = 1


@core.command("character.duplicate", "Duplicate a character")
def duplicate_character(ctx: Context, args: Copies) -> Character:
    original = ctx.get(Character, args.character)
    if not original.ready:
        raise Refusal(f"{original} is still being made.")
    file, tokens = _packed(ctx, original), ctx.all(Token, of=original)
    stem = re.sub(r" [0-9]+$", "", original.name)[:70]
    for _ in range(args.count):
        blank = new_character(ctx, NewCharacter(hidden=original.hidden), numbered(ctx, stem, avoid=original.name))
        copy = _unpack(ctx, file, blank)
        if tokens:
            place_token(ctx, ctx.get(Scene, tokens[0].scene), Place(), copy.name, copy)
        arrive(ctx, Arrival(copy, sample=None, source="copy"))
    ctx.describe(f"Duplicate {original.name}")
    return copy
