"""Pressing a roll button."""

from dropleaf import (
    GM_ONLY,
    Amount,
    Button,
    Character,
    Choice,
    Context,
    FormField,
    Id,
    Model,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    attributes_of,
)
from dropleaf_rules.freeform.editing import live_part
from dropleaf_rules.freeform.expressions import expression_of
from dropleaf_rules.freeform.plugin import plugin
from dropleaf_rules.freeform.template import MODES, Mode, SheetPart


def _more_open(mode: Mode, than: Mode) -> bool:
    return list(MODES).index(mode) < list(MODES).index(than)


def roll_row(ctx: Context, character: Character, part: SheetPart) -> Rows:
    modes = [
        Option(value=mode, label=label, seen_by=GM_ONLY if _more_open(mode, part.mode) else None)
        for mode, label in MODES.items()
    ]
    form: list[FormField] = [
        Number(name="modifier", label="Modifier"),
        Choice(name="mode", label="Seen by", value=part.mode, options=modes),
    ]
    now = Button(
        label="Roll",
        title=f"Roll {part.label}",
        command="freeform.roll",
        args={"character": character.id, "part": part.id},
    )
    adjusted = now.model_copy(
        update={"label": "Adjust", "title": f"Adjust and roll {part.label}", "submit": "Roll", "fields": form}
    )
    return Rows(rows=[Row(id=part.id, title=part.label, detail=expression_of(ctx, part), widgets=[now, adjusted])])


class Press(Model):
    character: Id
    part: Id
    modifier: Amount = 0
    mode: Mode | None = None


@plugin.command("freeform.roll", "Roll from a sheet", who="anyone")
def press(ctx: Context, args: Press) -> None:
    character, part = ctx.owned(Character, args.character), live_part(ctx, args.part)
    if part.type != "roll":
        raise Refusal(f"{part.label} is not a roll.", code="invalid")
    mode = args.mode or part.mode
    if _more_open(mode, part.mode) and not ctx.actor.gm:
        raise Refusal("Only the GM can show that roll to more people.", code="forbidden")
    expression = expression_of(ctx, part) + (f"{args.modifier:+}" if args.modifier else "")
    roll = ctx.roll(expression, attributes_of(ctx, character), by=None if mode == "blind" else character)
    card = ctx.post(
        f"{character} rolls {part.label}", seen_by=character.audience(ctx) if mode == "open" else character.owners(ctx)
    )
    if mode == "blind":
        card.say(part.label, roll=roll, seen_by=GM_ONLY, otherwise=f"{part.label}, rolled blind for the GM")
    else:
        # The working holds the sheet's numbers, so a foe's roll shows players only its total.
        card.say(part.label, roll=roll, seen_by=character.insiders(ctx), otherwise=f"{part.label}: {roll.shown}")
