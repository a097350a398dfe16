"""The GM's changes to the template. None but "Delete for good" touches what people have filled in."""

from itertools import count
from typing import Literal

from dropleaf import Amount, Character, Context, Id, Model, Name, Refusal
from dropleaf_rules.freeform.expressions import expression_of, set_expression
from dropleaf_rules.freeform.plugin import plugin
from dropleaf_rules.freeform.template import TEXT_LENGTH, Line, Mode, SheetPart, Values, fields, key_of, sheet_parts

_MOST_PARTS = 200


class Definition(Model):
    """What is left out stays as it is."""

    label: Name | None = None
    number: Amount | None = None
    text: Line | None = None
    on_token: bool | None = None
    expression: Line | None = None
    mode: Mode | None = None


class NewPart(Definition):
    type: Literal["heading", "number", "text", "meter", "roll"]
    label: Name
    before: str = ""  # The part that it goes in front of. Left out, it goes last.


class OnePart(Model):
    part: Id


class ChangedPart(Definition, OnePart):
    pass


class Move(OnePart):
    direction: Literal["up", "down"]


def _define(ctx: Context, part: SheetPart, definition: Definition) -> None:
    for name in Definition.model_fields.keys() - {"expression"}:
        if (value := getattr(definition, name)) is not None:
            setattr(part, name, value)
    _check(ctx, part, definition.expression)


def _check(ctx: Context, part: SheetPart, expression: str | None = None) -> None:
    if part.holds_a_value:
        if not part.key:
            raise Refusal("A field's name needs a letter or a digit, so that rolls can use it.", code="invalid")
        if twin := next((other for other in fields(ctx) if other.key == part.key and other.id != part.id), None):
            raise Refusal(f'"{twin.label}" is already @{part.key} in rolls. Choose another name.', code="invalid")
    if part.type == "meter" and part.number < 0:
        raise Refusal("A meter's maximum cannot be below 0.", code="invalid")
    if part.type == "roll":
        set_expression(ctx, part, expression_of(ctx, part) if expression is None else expression)


def live_part(ctx: Context, part_id: str) -> SheetPart:
    part = ctx.find(SheetPart, part_id)
    if part is None or part.removed or part.type == "initiative":
        raise Refusal("That is no longer on the sheet.", code="not_found")
    return part


@plugin.command("freeform.add", "Add to the sheet")
def add_part(ctx: Context, args: NewPart) -> SheetPart:
    existing = ctx.all(SheetPart)
    if len(existing) >= _MOST_PARTS:
        raise Refusal(f"A sheet has {_MOST_PARTS} parts at most, counting those that were removed.", code="limit")
    stem = f"sheet:{args.type}:{key_of(args.label)[:60]}"
    candidates = (f"{stem}:{number}" if number else stem for number in count())
    part = SheetPart(
        id=next(candidate for candidate in candidates if ctx.find(SheetPart, candidate) is None),
        type=args.type,
        label=args.label,
        position=max((other.position for other in existing), default=0) + 1,
    )
    if args.before:
        part.position = live_part(ctx, args.before).position
        for other in existing:
            if other.position >= part.position:
                other.position += 1
    _define(ctx, part, args)
    ctx.describe(f"Add {part.label} to the sheet")
    return ctx.add(part)


@plugin.command("freeform.change", "Change the sheet")
def change_part(ctx: Context, args: ChangedPart) -> None:
    part = live_part(ctx, args.part)
    ctx.describe(f"Change {part.label} on the sheet")
    _define(ctx, part, args)
    for user in ctx.all(SheetPart, of=part):
        if len(expression_of(ctx, user)) > TEXT_LENGTH:
            raise Refusal(f"That name would make {user.label} too long to roll.", code="limit")


@plugin.command("freeform.move", "Reorder the sheet")
def move_part(ctx: Context, args: Move) -> None:
    part, parts = live_part(ctx, args.part), sheet_parts(ctx)
    index = parts.index(part) + (1 if args.direction == "down" else -1)
    if not 0 <= index < len(parts):
        raise Refusal(f"{part.label} is already {'first' if index < 0 else 'last'}.")
    part.position, parts[index].position = parts[index].position, part.position
    ctx.describe(f"Move {part.label} {args.direction}")


@plugin.command("freeform.remove", "Remove from the sheet")
def remove_part(ctx: Context, args: OnePart) -> None:
    part = live_part(ctx, args.part)
    if users := [user.label for user in ctx.all(SheetPart, of=part) if not user.removed]:
        raise Refusal(f"{part.label} is used in {', '.join(users)}. Change or remove that first.")
    part.removed = True
    ctx.describe(f"Remove {part.label} from the sheet")


@plugin.command("freeform.restore", "Put back on the sheet")
def restore_part(ctx: Context, args: OnePart) -> None:
    part = ctx.get(SheetPart, args.part)
    if twin := next((f for f in fields(ctx) if part.holds_a_value and f.key == part.key and f is not part), None):
        raise Refusal(f'"{twin.label}" has taken its name. Rename or remove that first.')
    part.removed = False
    if part.type != "initiative":
        _check(ctx, part)
    ctx.describe(f"Put {part.label} back on the sheet")


@plugin.command("freeform.delete", "Delete from the sheet for good")
def delete_part(ctx: Context, args: OnePart) -> None:
    part = ctx.get(SheetPart, args.part)
    if not part.removed:
        raise Refusal(f"Remove {part.label} from the sheet first.")
    for character in ctx.all(Character):
        values = ctx.data(character, Values)
        for filled_in in (values.numbers, values.maxima, values.texts):
            filled_in.pop(part.id, None)
    ctx.describe(f"Delete {part.label} and its values")
    ctx.delete(part)
