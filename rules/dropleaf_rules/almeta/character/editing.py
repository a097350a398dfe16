"""The GM changes a character by hand."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    FormField,
    Id,
    Model,
    Number,
    Option,
    Row,
    Rows,
    Search,
    Section,
    Widget,
    search_button,
)
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character.formulas import LEAST_HALVES, MOST_HALVES
from dropleaf_rules.almeta.character.person import Person, person_of, react_almeta_changed
from dropleaf_rules.almeta.numbers import Count, Halves, Level, Small
from dropleaf_rules.almeta.tables import CHARACTERISTICS, RACES, SKILLS, STATIONS

_UNTRAINED = -1
_ROWS_SHOWN = 30


def editing_section(ctx: Context, character: Character) -> Section:
    person = person_of(ctx, character)
    args: dict[str, JsonValue] = {"character": character.id}
    races = [Option(value=row.id, label=row.name) for row in RACES.at(ctx).values()]
    stations = [Option(value=row.id, label=f"{row.station}: {row.name}") for row in STATIONS.rows.values()]
    fields: list[FormField] = [
        Choice(name="race", label="Race", options=races, value=person.race),
        Choice(name="station", label="Station", options=stations, value=person.station),
        Number(name="build_roll", label="Build (3D6)", value=person.build_roll, min=3, max=18),
        Number(name="cep_gained", label="CEP earned in play", value=person.cep_gained, min=0),
        Number(name="mel", label="MEL", value=person.mel, min=0, max=1000),
    ]
    widgets: list[Widget] = [
        search_button("Set characteristics", "almeta.browse_characteristics", args),
        search_button("Set skills", "almeta.browse_skills", args),
        Button(label="Set background", submit="Save", command="almeta.set_background", args=args, fields=fields),
    ]
    return Section(id="by_hand", title="Change by hand", order=85, folded=True, widgets=widgets, seen_by=GM_ONLY)


def _edited(ctx: Context, character: Character, what: str) -> None:
    person_of(ctx, character).by_hand = True
    ctx.post(f"The GM sets {character}'s {what}", seen_by=character.owners(ctx))
    react_almeta_changed(ctx, character)


class Looking(Search):
    character: Id


@book.look("almeta.browse_characteristics", "Look through a character's characteristics")
def browse_characteristics(ctx: Context, args: Looking) -> Iterator[Widget]:
    person = person_of(ctx, ctx.get(Character, args.character))
    found = (row for row in CHARACTERISTICS.at(ctx).values() if args.finds("", row.name))
    yield Rows(rows=[_characteristic_row(args.character, person, row.id, row.name) for row in found])


def _characteristic_row(character: str, person: Person, key: str, name: str) -> Row:
    change = Button(label="Set", title=f"Set {name}", command="almeta.set_characteristic")
    change.args = {"character": character, "key": key}
    halves = person.multiplier(key)
    change.fields = [
        Number(name="native", label="Native", value=person.native(key), min=1, max=1000),
        Number(name="halves", label="Twice the multiplier", value=halves, min=LEAST_HALVES, max=MOST_HALVES),
        Number(name="raised", label="Points raised", value=person.raised.get(key, 0), min=0, max=1000),
    ]
    return Row(id=key, title=name, detail=f"{person.bought(key)}, of {person.maximum(key)}", widgets=[change])


class NewCharacteristic(Model):
    character: Id
    key: Id
    native: Small
    halves: Halves
    raised: Level = 0


@book.command("almeta.set_characteristic", "Set a characteristic")
def set_characteristic(ctx: Context, args: NewCharacteristic) -> None:
    character, row = ctx.get(Character, args.character), CHARACTERISTICS.at(ctx)[args.key]
    person = person_of(ctx, character)
    if args.native != person.native(row.id):
        person.natives[row.id] = args.native
        person.native_gains.pop(row.id, None)
    person.halves[row.id], person.raised[row.id] = args.halves, args.raised
    _edited(ctx, character, row.name)


@book.look("almeta.browse_skills", "Look through a character's skills")
def browse_skills(ctx: Context, args: Looking) -> Iterator[Widget]:
    els = person_of(ctx, ctx.get(Character, args.character)).skills
    found = sorted((s for s in SKILLS.at(ctx).values() if args.finds(s.group, s.name)), key=lambda s: s.id not in els)
    rows = []
    for skill in found[:_ROWS_SHOWN]:
        edit = Call(command="almeta.set_skill", args={"character": args.character, "skill": skill.id})
        el = Number(label="EL", value=els.get(skill.id, _UNTRAINED), min=_UNTRAINED, max=1000, edit=edit)
        rows.append(Row(id=skill.id, title=skill.name, detail=None if skill.id in els else "Not learned", widgets=[el]))
    if len(found) > _ROWS_SHOWN:
        rows.append(Row(id="", title=f"{len(found) - _ROWS_SHOWN} more. Search to find them."))
    yield Rows(rows=rows, empty="Nothing matches.")


class NewEl(Edit[Annotated[int, Field(ge=_UNTRAINED, le=1000)]]):
    character: Id
    skill: Id


@book.command("almeta.set_skill", "Set a skill")
def set_skill(ctx: Context, args: NewEl) -> None:
    character, skill = ctx.get(Character, args.character), SKILLS.at(ctx)[args.skill]
    els = person_of(ctx, character).skills
    if (el := args.replacing(els.pop(skill.id, _UNTRAINED))) != _UNTRAINED:
        els[skill.id] = el
    _edited(ctx, character, skill.name)


class NewBackground(Model):
    character: Id
    race: Id
    station: Id
    build_roll: Annotated[int, Field(ge=3, le=18)]
    cep_gained: Count
    mel: Level


@book.command("almeta.set_background", "Set a background")
def set_background(ctx: Context, args: NewBackground) -> None:
    character = ctx.get(Character, args.character)
    person = person_of(ctx, character)
    person.race, person.station = RACES.at(ctx)[args.race].id, STATIONS[args.station].id
    person.build_roll, person.cep_gained = args.build_roll, args.cep_gained
    person.apprenticed = person.apprenticed and args.mel > 0
    person.mel_gained = args.mel - person.apprenticed
    _edited(ctx, character, "background")
