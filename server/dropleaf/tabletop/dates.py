"""The GM names today's date, or gives the world months of its own. No time passes."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, ValidationError

from dropleaf.engine.calendar import Date, Month
from dropleaf.engine.clock import Event
from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Model, explain
from dropleaf.engine.widgets import Button, Choice, Number, Option, Text, Widget
from dropleaf.tabletop.core import core
from dropleaf.tabletop.digests import JOURNAL

_MOST_MONTHS = 100
_MONTH = re.compile(r"(.*?)(?:[ ,;:=(]|[-–—] )+([0-9]{1,4})(?: ?days?)?[ ,;.)]*", re.IGNORECASE)
_NEXT_ON_THE_LINE = re.compile(r"(?:(?<=[0-9)])|(?<= days)) ?[,;] ?(?=[^\W\d])", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"[0-9] [^\W\d]")


class NewDate(Model):
    year: Annotated[int, Field(ge=1, le=999_999)]
    month: int | Annotated[str, Field(pattern=r"^[0-9]{1,3}$")]  # A form's choice sends text.
    day: int


def set_date(ctx: Context, date: Date) -> None:
    """Pay days, birthdays and the like move to their next place in the calendar; nothing else does."""
    if ctx.peek(JOURNAL, "start") is not None:
        raise Refusal("A jump of the clock is under way. Let it finish first.")
    ctx.calendar.call_today(ctx.now, date)
    for event in ctx.all(Event):
        if event.on:
            event.due = ctx.calendar.next_after(ctx.now, event.on)


@core.command("calendar.set_date", "Set the date")
def set_today(ctx: Context, args: NewDate) -> None:
    set_date(ctx, Date(args.year, int(args.month), args.day))
    ctx.post(f"It is {ctx.calendar.in_words(ctx.now)}")


class NewMonths(Model):
    months: Annotated[str, Field(max_length=10_000)]  # A line each: a name, then its days. Blank for Gregorian.


@core.command("calendar.set_months", "Change the calendar")
def set_months(ctx: Context, args: NewMonths) -> None:
    calendar = ctx.calendar
    today = calendar.date_at(ctx.now)
    calendar.months = _read_months(args.months)
    month = min(today.month, len(calendar.month_names()))
    set_date(ctx, Date(today.year, month, min(today.day, calendar.days_in(today.year, month))))
    card = ctx.post(f"The calendar changes. It is {calendar.in_words(ctx.now)}")
    if calendar.months:
        card.say(", ".join(f"{month.name} ({month.days})" for month in calendar.months), tone="muted")


def _read_months(text: str) -> list[Month]:
    lines = (" ".join(line.split()) for line in re.sub('[\ufeff"]', "", text).splitlines())
    entries = [entry for line in lines for entry in _NEXT_ON_THE_LINE.split(line) if entry.strip(" ,;")]
    if len(entries) > _MOST_MONTHS:
        raise invalid(f"A year can have {_MOST_MONTHS} months at most.")
    months = [_read_month(entry) for entry in entries]
    if len(months) == 1 and _RUN_TOGETHER.search(months[0].name):
        raise invalid("Put each month on a line of its own.")
    return months


def _read_month(line: str) -> Month:
    if len(line) > 200 or not (match := _MONTH.fullmatch(line)):
        raise invalid(f'Write each month as its name and its days, such as "Thaw 30", not "{line[:40]}".')
    try:
        return Month(name=match[1], days=int(match[2]))
    except ValidationError as error:
        raise invalid(f'In "{line[:40]}", {explain(error)}.') from None


def date_buttons(ctx: Context) -> Iterator[Widget]:
    calendar = ctx.calendar
    today = calendar.date_at(ctx.now)
    months = [Option(value=str(number), label=name) for number, name in enumerate(calendar.month_names(), 1)]
    yield Button(
        label="Set the date",
        submit="Set",
        command="calendar.set_date",
        fields=[
            Number(name="day", label="Day", value=today.day, min=1, max=1000),
            Choice(name="month", label="Month", options=months, value=str(today.month)),
            Number(name="year", label="Year", value=today.year, min=1, hint="No time passes, and nobody ages."),
        ],
    )
    own = "\n".join(f"{month.name} {month.days}" for month in calendar.months)
    hint = 'A line for each month, such as "Thaw 30". Leave it empty for the Gregorian calendar.'
    yield Button(
        label="Define the months",
        submit="Save",
        command="calendar.set_months",
        fields=[Text(name="months", label="Months", value=own, multiline=True, max_length=10_000, hint=hint)],
    )
