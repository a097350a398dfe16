"""Dates. Game time only ever runs forward from zero; the calendar says what its days are called."""

import datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Model, Name

CALENDAR = "calendar"
MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 7 * 86400

_MONTHS = "January February March April May June July August September October November December"
_GREGORIAN = tuple(zip(_MONTHS.split(), (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), strict=True))
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYS_IN_400_YEARS = 146_097
_PAY_DAY = _WEEKDAYS.index("Friday")

Period = Literal["day", "week", "month", "year"]


class Date(NamedTuple):
    year: int
    month: int
    day: int


class Month(Model):
    name: Name
    days: Annotated[int, Field(ge=1, le=1000)]


class Recurrence(Model):
    """The midnights that start each day, each Friday, or one day of each month or year.

    A day that a month lacks falls on its last, so a leap-day birthday comes every year.
    """

    period: Period
    month: int = 1
    day: int = 1


class Calendar(Entity):
    """Gregorian, unless it has months of its own. Weeks have seven days in either."""

    kind = "calendar"

    months: list[Month] = []
    first_day: int = datetime.date(2000, 1, 1).toordinal() - 1  # Days from the start of year 1 to time zero.

    def month_names(self) -> list[str]:
        return [month.name for month in self.months] or [name for name, _ in _GREGORIAN]

    def days_in(self, year: int, month: int) -> int:
        if self.months:
            return self.months[month - 1].days
        return _GREGORIAN[month - 1][1] + (month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))

    def date_at(self, time: int) -> Date:
        days = self.first_day + time // DAY
        if not self.months:
            cycles, days = divmod(days, _DAYS_IN_400_YEARS)
            found = datetime.date.fromordinal(days + 1)
            return Date(found.year + 400 * cycles, found.month, found.day)
        years, days = divmod(days, sum(month.days for month in self.months))
        month = 0
        while days >= self.months[month].days:
            days -= self.months[month].days
            month += 1
        return Date(years + 1, month + 1, days + 1)

    def start_of(self, year: int, month: int, day: int) -> int:
        """The midnight that starts a date. Months past the year's end run on; days past the month's end do not."""
        years, month = divmod(month - 1, len(self.months) or 12)
        year += years
        day = min(day, self.days_in(year, month + 1))
        if self.months:
            lengths = [each.days for each in self.months]
            days = (year - 1) * sum(lengths) + sum(lengths[:month]) + day - 1
        else:
            cycles, year = divmod(year - 1, 400)
            days = cycles * _DAYS_IN_400_YEARS + datetime.date(year + 1, month + 1, day).toordinal() - 1
        return (days - self.first_day) * DAY

    def months_after(self, time: int, count: int) -> int:
        date = self.date_at(time)
        return self.start_of(date.year, date.month + count, date.day) + time % DAY

    def next_after(self, time: int, rule: Recurrence) -> int:
        tomorrow = time // DAY + 1
        if rule.period == "day":
            return tomorrow * DAY
        if rule.period == "week":
            return (tomorrow + (_PAY_DAY - self.first_day - tomorrow) % 7) * DAY
        date, year_length = self.date_at(time), len(self.months) or 12
        month, step = (date.month, 1) if rule.period == "month" else (min(rule.month, year_length), year_length)
        due = self.start_of(date.year, month, rule.day)
        return due if due > time else self.start_of(date.year, month + step, rule.day)

    def call_today(self, now: int, date: Date) -> None:
        names = self.month_names()
        if not 1 <= date.month <= len(names):
            raise invalid(f"The month must be from 1 to {len(names)}.")
        if not 1 <= date.day <= (days := self.days_in(date.year, date.month)):
            raise invalid(f"{names[date.month - 1]} {date.year} has {days} days.")
        self.first_day += self.start_of(*date) // DAY - now // DAY

    def in_words(self, time: int) -> str:
        date = self.date_at(time)
        return f"{date.day} {self.month_names()[date.month - 1]} {date.year}"

    def with_time(self, time: int) -> str:
        weekday = "" if self.months else f"{_WEEKDAYS[(self.first_day + time // DAY) % 7][:3]} "
        return f"{weekday}{self.in_words(time)}, {time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}:{time % MINUTE:02}"
