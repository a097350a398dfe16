"""Money is a whole number of the smallest coin. A currency says how people write it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from dropleaf import Context, Refusal, Text
from dropleaf_plugins.wealth.plugin import plugin

LARGEST = 10**15
Minor = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Typed = Annotated[str, Field(max_length=40)] | Minor  # Text as a person writes it, or a number of the smallest coin.

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.[0-9]*)?")
_PLAIN = re.compile(r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+|[0-9]+,[0-9]{1,2}")


@dataclass(frozen=True, slots=True)
class Currency:
    prefix: str = ""
    suffix: str = " coins"
    per_unit: int = 1  # How many of the smallest coin make the one that prices are written in. It divides 10,000.

    def plain(self, amount: int, grouping: str = "") -> str:
        value = Decimal(amount) / self.per_unit
        places = -int((1 / Decimal(self.per_unit)).as_tuple().exponent) if amount % self.per_unit else 0
        return f"{value:{grouping}.{places}f}"

    def show(self, amount: int, *, signed: bool = False) -> str:
        sign = "−" if amount < 0 else "+" if signed and amount else ""
        return f"{sign}{self.prefix}{self.plain(abs(amount), ',')}{self.suffix}"

    def read(self, typed: str | int) -> int:
        if isinstance(typed, int):
            return typed
        text = " ".join(typed.replace("−", "-").replace("–", "-").casefold().split())
        for mark in filter(None, (self.prefix.strip().casefold(), self.suffix.strip().casefold())):
            text = text.replace(mark, "", 1).strip()
        negative, digits = text.startswith("-"), text[1:].strip() if text.startswith(("-", "+")) else text
        if _GROUPED.fullmatch(digits):
            digits = re.sub("[, ]", "", digits)
        elif not _PLAIN.fullmatch(digits):
            raise Refusal(f'Write the amount as a number, such as 120, not "{typed}".', code="invalid")
        amount = Fraction(digits.replace(",", ".")) * self.per_unit
        if amount.denominator != 1:
            raise Refusal(f"The smallest amount there is, is {self.show(1)}.", code="invalid")
        if amount > LARGEST:
            raise Refusal("That amount is too large.", code="invalid")
        return -int(amount) if negative else int(amount)

    def read_positive(self, typed: str | int) -> int:
        if (amount := self.read(typed)) <= 0:
            raise Refusal("The amount must be more than nothing.", code="invalid")
        return amount


@plugin.decides
def decide_currency(ctx: Context) -> Currency | None:
    """How this game's money is written; whole coins if no plugin says."""


def currency(ctx: Context) -> Currency:
    return decide_currency(ctx) or Currency()


def amount_field(ctx: Context, hint: str | None = None, value: str = "") -> Text:
    money = currency(ctx)
    return Text(name="amount", label=f"Amount ({(money.prefix or money.suffix).strip()})", hint=hint, value=value)
