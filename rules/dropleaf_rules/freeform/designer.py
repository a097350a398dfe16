"""The GM's panel for designing the sheet."""

from collections.abc import Iterator

from dropleaf import Button, Choice, Context, FormField, Note, Number, Option, Row, Rows, Section, Text, Toggle, Widget
from dropleaf_rules.freeform.expressions import expression_of
from dropleaf_rules.freeform.plugin import plugin
from dropleaf_rules.freeform.template import FIRST_SECTION, MODES, TEXT_LENGTH, SheetPart, sheet_parts

TAB = "Sheets"
DICE_HINT = "Such as 1d20+@speed. For a number of dice, write @{speed}d6."

_BLANKS = (
    SheetPart(type="number", label=""),
    SheetPart(type="text", label=""),
    SheetPart(type="meter", label="", number=10, on_token=True),
    SheetPart(type="roll", label="", written="1d20"),
    SheetPart(type="heading", label=""),
)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    parts = sheet_parts(ctx)
    rows = [_row(ctx, part, first=part is parts[0], last=part is parts[-1]) for part in parts]
    widgets: list[Widget] = [Note(text="Every character has this sheet. Players fill in their own.", tone="muted")]
    for blank in _BLANKS:
        label = f"Add a {blank.type}" + " field" * (blank.type == "text")
        form = [*_form(ctx, blank), *_section_choice(parts, blank)]
        widgets.append(
            Button(label=label, submit="Add", command="freeform.add", args={"type": blank.type}, fields=form)
        )
    widgets.append(Rows(rows=rows, empty="The sheet is empty."))
    yield Section(id="sheet_design", title="Sheet design", tab=TAB, order=30, widgets=widgets)
    if removed := [_removed_row(ctx, part) for part in sheet_parts(ctx, removed=True)]:
        widgets = [Note(text="What people filled in is kept until you delete it.", tone="muted"), Rows(rows=removed)]
        yield Section(id="sheet_removed", title="Removed", tab=TAB, order=32, widgets=widgets)


def _form(ctx: Context, part: SheetPart) -> list[FormField]:
    form: list[FormField] = [Text(name="label", label="Name", value=part.label, max_length=80)]
    hint = "For every character who has not filled it in."
    match part.type:
        case "number":
            form.append(Number(name="number", label="Default", hint=hint, value=part.number))
        case "text":
            hint += " Rolls can use a text that holds dice, such as 1d8."
            form.append(Text(name="text", label="Default", hint=hint, value=part.text, max_length=TEXT_LENGTH))
        case "meter":
            form.append(Number(name="number", label="Default maximum", hint=hint, value=part.number, min=0))
            hint = "Players never see a foe's."
            form.append(Toggle(name="on_token", label="Show on the token", hint=hint, value=part.on_token))
        case "roll":
            modes = [Option(value=mode, label=label) for mode, label in MODES.items()]
            form.append(
                Text(
                    name="expression",
                    label="Dice",
                    hint=DICE_HINT,
                    value=expression_of(ctx, part),
                    max_length=TEXT_LENGTH,
                )
            )
            form.append(Choice(name="mode", label="Seen by", value=part.mode, options=modes))
    return form


def _section_choice(parts: list[SheetPart], blank: SheetPart) -> Iterator[Choice]:
    """A section ends before the next heading. The one offered first is the last that is empty or holds the like."""
    headings = [part for part in parts if part.type == "heading"]
    if blank.type == "heading" or not headings:
        return
    titles, ends = [FIRST_SECTION, *(each.label for each in headings)], [*(each.id for each in headings), ""]
    likely, section = len(headings), 0
    for part in parts:
        section += part.type == "heading"
        if part.type != "heading" and part.holds_a_value == blank.holds_a_value:
            likely = section
    options = [Option(value=end, label=title) for title, end in zip(titles, ends, strict=True)]
    yield Choice(
        name="before", label="Section", options=options, value="" if parts[-1] is headings[-1] else ends[likely]
    )


def _summary(ctx: Context, part: SheetPart) -> str:
    match part.type:
        case "roll":
            return f"Roll: {expression_of(ctx, part)}" + ("" if part.mode == "open" else f". {MODES[part.mode]}")
        case "meter":
            return f"Meter: @{part.key}, @{part.key}.max"
    return f"{part.type.capitalize()}: @{part.key}" if part.holds_a_value else "Heading"


def _button(part: SheetPart, label: str, command: str, **args: str) -> Button:
    return Button(label=label, title=f"{label}: {part.label}", command=command, args={"part": part.id, **args})


def _row(ctx: Context, part: SheetPart, *, first: bool, last: bool) -> Row:
    edit = _button(part, "Edit", "freeform.change")
    edit.fields, edit.submit = _form(ctx, part), "Save"
    row = Row(id=part.id, title=part.label, detail=_summary(ctx, part), widgets=[edit])
    for direction, at_the_end in (("up", first), ("down", last)):
        if not at_the_end:
            row.widgets.append(_button(part, direction.capitalize(), "freeform.move", direction=direction))
    row.widgets.append(_button(part, "Remove", "freeform.remove"))
    return row


def _removed_row(ctx: Context, part: SheetPart) -> Row:
    delete = _button(part, "Delete for good", "freeform.delete")
    delete.style = "danger"
    return Row(
        id=part.id,
        title=part.label,
        detail=_summary(ctx, part),
        widgets=[_button(part, "Put back", "freeform.restore"), delete],
    )
