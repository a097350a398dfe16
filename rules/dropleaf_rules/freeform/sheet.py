"""A character's sheet, drawn from the template and filled in by its player."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Amount,
    Attribute,
    Call,
    Character,
    Context,
    Edit,
    Id,
    Meter,
    Model,
    Number,
    Refusal,
    Section,
    Text,
    Widget,
)
from dropleaf_rules.freeform.editing import live_part
from dropleaf_rules.freeform.plugin import plugin
from dropleaf_rules.freeform.rolling import roll_row
from dropleaf_rules.freeform.template import (
    FIRST_SECTION,
    TEXT_LENGTH,
    Line,
    PartType,
    SheetPart,
    Values,
    fields,
    sheet_parts,
)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    values = ctx.data(character, Values)
    sections = [Section(id="sheet", title=FIRST_SECTION, order=0, widgets=[])]
    for part in sheet_parts(ctx):
        if part.type == "heading":
            sections.append(Section(id=part.id, title=part.label, order=len(sections), widgets=[]))
        else:
            sections[-1].widgets += _widgets(ctx, character, values, part)
    return (section for section in sections if section.widgets)


def _widgets(ctx: Context, character: Character, values: Values, part: SheetPart) -> Iterator[Widget]:
    def edit(command: str) -> Call:
        return Call(command=command, args={"character": character.id, "part": part.id})

    match part.type:
        case "number":
            yield Number(
                label=part.label, hint=f"@{part.key}", value=values.number(part), edit=edit("freeform.set_number")
            )
        case "text":
            yield Text(
                label=part.label,
                hint=f"@{part.key}",
                value=values.text(part),
                max_length=TEXT_LENGTH,
                edit=edit("freeform.set_text"),
            )
        case "meter":
            maximum = values.maximum(part)
            yield Meter(label=part.label, value=values.number(part), max=maximum, edit=edit("freeform.set_number"))
            yield Number(
                label=f"{part.label} maximum",
                hint=f"@{part.key}.max",
                value=maximum,
                min=0,
                edit=edit("freeform.set_maximum"),
            )
        case "roll":
            yield roll_row(ctx, character, part)


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter]:
    values = ctx.data(character, Values)
    for part in fields(ctx):
        if part.type == "meter" and part.on_token:
            yield Meter(label=part.label, value=values.number(part), max=values.maximum(part))


@plugin.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    for name, value in ctx.data(character, Values).named(fields(ctx)):
        yield Attribute(name=name, value=value)


class Blank(Model):
    character: Id
    part: Id


class NewNumber(Edit[Amount], Blank):
    pass


class NewMaximum(Edit[Annotated[Amount, Field(ge=0)]], Blank):
    pass


class NewText(Edit[Line], Blank):
    pass


def _opened(ctx: Context, blank: Blank, *types: PartType) -> tuple[Values, SheetPart]:
    character, part = ctx.owned(Character, blank.character), live_part(ctx, blank.part)
    if part.type not in types:
        raise Refusal(f"{part.label} is not a {' or a '.join(types)}.", code="invalid")
    ctx.describe(f"Edit {character}: {part.label}")
    return ctx.data(character, Values), part


@plugin.command("freeform.set_number", "Fill in a number", who="anyone")
def set_number(ctx: Context, args: NewNumber) -> None:
    """A meter may go below 0 or above its maximum, since some games do."""
    values, part = _opened(ctx, args, "number", "meter")
    values.numbers[part.id] = args.replacing(values.number(part))


@plugin.command("freeform.set_maximum", "Fill in a maximum", who="anyone")
def set_maximum(ctx: Context, args: NewMaximum) -> None:
    values, part = _opened(ctx, args, "meter")
    values.maxima[part.id] = args.replacing(values.maximum(part))


@plugin.command("freeform.set_text", "Fill in a text", who="anyone")
def set_text(ctx: Context, args: NewText) -> None:
    values, part = _opened(ctx, args, "text")
    values.texts[part.id] = args.replacing(values.text(part))
