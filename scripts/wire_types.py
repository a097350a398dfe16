"""Writes the client's wire types from the server's models. With --check, fails if they are stale instead."""

import sys
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import BaseModel, JsonValue

from dropleaf.engine.clock import Clock
from dropleaf.engine.entity import Entity, visibility
from dropleaf.engine.messages import Content, Header, Line
from dropleaf.engine.modifiers import Breakdown
from dropleaf.engine.prompts import Prompt
from dropleaf.engine.secrecy import Seen
from dropleaf.engine.widgets import Download, FormField, Preview, Widget
from dropleaf.live import wire
from dropleaf.simulation.tallies import SimulationReport
from dropleaf.tabletop.areas import Area
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.handouts import Handout, PrivateNote
from dropleaf.tabletop.markings import Marking
from dropleaf.tabletop.panels import Panels
from dropleaf.tabletop.save_points import SavePoint
from dropleaf.tabletop.saved_rolls import SavedRoll
from dropleaf.tabletop.scenes import Scene, TableInfo
from dropleaf.tabletop.seats import Invite, Seat
from dropleaf.tabletop.sight.fog import FogPatch
from dropleaf.tabletop.sight.lights import Light
from dropleaf.tabletop.sight.records import Explored, Outlook
from dropleaf.tabletop.sight.viewing import PlayersView
from dropleaf.tabletop.sight.walls import Wall
from dropleaf.tabletop.sound import Sound
from dropleaf.tabletop.switchboard import Switches
from dropleaf.tabletop.token_commands import Move
from dropleaf.tabletop.token_groups import Copied
from dropleaf.tabletop.tokens import Token
from dropleaf.tabletop.undo import Recent, Undone
from dropleaf.tabletop.uploads import UploadedFile

TARGET = Path(__file__).parent.parent / "web_client" / "src" / "wire.ts"

ENTITIES: list[type[Entity]] = [Area, Character, Clock, Invite, Panels, Prompt, Scene, Seat, Switches, TableInfo, Token]
ENTITIES += [Explored, FogPatch, Handout, Light, Marking, Outlook, PrivateNote, Sound, SavePoint, UploadedFile, Wall]
ENTITIES += [SavedRoll]
PAYLOADS: list[type[BaseModel]] = [Content, Copied, Download, Header, Move, PlayersView, Preview, Recent, Undone]
PAYLOADS += [SimulationReport]
PAYLOADS += [model for model in vars(wire).values() if getattr(model, "__module__", None) == wire.__name__]
UNIONS = {"FormField": FormField, "Widget": Widget}

# What the projection for a seat takes out, and puts in.
STRIPPED = {"seen_by", "stand_in"}
STRIPPED_FROM: dict[type, set[str]] = {Line: {"step"}}
ADDED: dict[type, list[str]] = {Breakdown: ["total: number"], Line: ["undone?: boolean"]}

SCALARS = {str: "string", int: "number", float: "number", bool: "boolean"}


class Writer:
    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._models: dict[str, type] = {}

    def type_of(self, annotation: Any) -> str:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if annotation is JsonValue:
            return "Json"
        if origin is Annotated:
            return self.type_of(arguments[0])
        if origin is Literal:
            return " | ".join(f'"{value}"' for value in arguments)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(self.type_of(each) for each in arguments if each is not NoneType))
        if origin is list:
            item = self.type_of(arguments[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is dict:
            return f"Record<string, {self.type_of(arguments[1])}>"
        if annotation in SCALARS:
            return SCALARS[annotation]
        if isinstance(annotation, ForwardRef) or not issubclass(annotation, BaseModel):
            raise TypeError(f"{annotation} has no wire type")
        return self._declare(annotation)

    def _declare(self, model: type[BaseModel]) -> str:
        name = model.__name__
        if self._models.setdefault(name, model) is not model:
            raise TypeError(f"two wire models are called {name}")
        if name not in self.interfaces:
            self.interfaces[name] = ""
            members = self._entity(model) if issubclass(model, Entity) else self._members(model)
            body = "".join(f"  {member};\n" for member in [*members, *ADDED.get(model, [])])
            self.interfaces[name] = f"export interface {name} {{\n{body}}}\n"
        return name

    def _entity(self, kind: type[Entity]) -> list[str]:
        """Its visible fields, and those it derives. A field that only some seats see is optional."""
        seen = visibility(kind)
        members = self._members(
            kind, hidden=seen.get(Seen.NOBODY, ()), private=seen.get(Seen.GM, ()) + seen.get(Seen.OWNERS, ())
        )
        derived = self._members(kind.derive.__annotations__["return"]) if kind.derive is not Entity.derive else []
        return [f'kind: "{kind.kind}"', *members, *derived]

    def _members(
        self, model: type[BaseModel], hidden: tuple[str, ...] = (), private: tuple[str, ...] = ()
    ) -> list[str]:
        model.model_rebuild()
        left_out = {*STRIPPED, *STRIPPED_FROM.get(model, ()), *hidden}
        members = []
        for name, field in model.model_fields.items():
            if name not in left_out:
                optional = name in private or NoneType in get_args(field.annotation)
                members.append(f"{name}{'?' * optional}: {self.type_of(field.annotation)}")
        return members


def generate() -> str:
    writer = Writer()
    for model in PAYLOADS:
        writer.type_of(model)
    kinds = "".join(f"  {kind.kind}: {writer.type_of(kind)};\n" for kind in ENTITIES)
    blocks = [
        "// Generated by scripts/wire_types.py from the server's models. Do not edit.\n",
        "export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };\n",
        "export type Message = Header & Content;\n",
        *(f"export type {name} = {writer.type_of(union)};\n" for name, union in UNIONS.items()),
        f"export interface Entities {{\n{kinds}}}\n",
    ]
    return "\n".join([*blocks, *(text for _, text in sorted(writer.interfaces.items()))])


if __name__ == "__main__":
    fresh = generate()
    if sys.argv[1:] == []:
        TARGET.write_text(fresh, encoding="utf-8")
    elif sys.argv[1:] != ["--check"]:
        sys.exit("Usage: wire_types.py [--check]")
    elif not TARGET.is_file() or TARGET.read_text(encoding="utf-8") != fresh:
        sys.exit("web_client/src/wire.ts is stale. Run: python scripts/wire_types.py")
