"""Age on the sheet, and the GM's hand on it."""

from collections.abc import Iterator

from dropleaf import GM_ONLY, Button, Character, Context, Figure, Id, Model, Note, Number, Refusal, Section, Tag, Widget
from dropleaf_plugins.aging.ages import (
    OLDEST,
    Years,
    age_of,
    collect_brackets,
    decide_ageless,
    grow_older,
    keep_birthdays,
    set_age,
)
from dropleaf_plugins.aging.plugin import plugin


class NewAge(Model):
    character: Id
    years: Years
    month: int | None = None
    day: int | None = None


@plugin.command("age.set", "Set an age")
def change_age(ctx: Context, args: NewAge) -> None:
    character = ctx.get(Character, args.character)
    age, calendar = age_of(ctx, character), ctx.calendar
    month, day = age.month if args.month is None else args.month, age.day if args.day is None else args.day
    # Year 4 is a leap year, so that 29 February can be a birthday.
    if not (1 <= month <= len(calendar.month_names()) and 1 <= day <= calendar.days_in(4, month)):
        raise Refusal("The calendar has no such birthday.", code="invalid")
    ctx.post(f"{character}: the GM sets the age to {args.years}", seen_by=character.owners(ctx))
    if age.years is None:
        set_age(ctx, character, args.years, (month, day))
        return
    if args.years != age.years:
        age.overridden = age.years if age.overridden is None else age.overridden
        grow_older(ctx, character, args.years - age.years)
    age.month, age.day = month, day
    keep_birthdays(ctx, character)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    age, months = age_of(ctx, character), ctx.calendar.month_names()
    month = min(age.month, len(months))
    change = Button(
        label="Set the age",
        submit="Set",
        command="age.set",
        args={"character": character.id},
        fields=[
            Number(name="years", label="Age", value=age.years or 0, min=0, max=OLDEST),
            Number(name="month", label="Month of birth", value=month, min=1, max=len(months)),
            Number(name="day", label="Day of birth", value=min(age.day, ctx.calendar.days_in(4, month)), min=1),
        ],
        seen_by=GM_ONLY,
    )
    if age.years is None:
        yield Section(id="age", title="Age", order=70, widgets=[change], seen_by=GM_ONLY)
        return
    widgets: list[Widget] = [
        Figure(label="Age", text=str(age.years)),
        Figure(label="Birthday", text=f"{age.day} {months[month - 1]}"),
    ]
    if age.overridden is not None:
        widgets.append(Tag(text="Set by the GM", tone="warning", hint=f"The rules gave {age.overridden}."))
    coming = [bracket for bracket in collect_brackets(ctx, character) if bracket.age > age.of_body]
    if decide_ageless(ctx, character):
        widgets.append(Note(text=f"Does not age, and stays {age.of_body}.", tone="muted"))
    elif coming:
        bracket = min(coming, key=lambda bracket: bracket.age)
        widgets.append(Note(text=f"At {bracket.age + age.years_spared}: {bracket.summary}", tone="muted"))
    yield Section(id="age", title="Age", order=70, widgets=[*widgets, change])
