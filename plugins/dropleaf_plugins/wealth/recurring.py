"""Charges and incomes that come round by the calendar, interest on debt, and what happens when a bill cannot be met."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    Audience,
    Character,
    Choice,
    Context,
    Entity,
    Json,
    Link,
    Model,
    Name,
    Option,
    Question,
    Recurrence,
    Seen,
    report,
)
from dropleaf_plugins.wealth.ledger import account_of, available, credit_of, post
from dropleaf_plugins.wealth.money import LARGEST, Minor, currency
from dropleaf_plugins.wealth.plugin import plugin

Period = Literal["week", "month", "year"]


@plugin.entity
class Recurring(Entity):
    """It falls on Fridays, on the first of the month, or on the day of the year when it was set up."""

    kind = "recurring"
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]
    label: Annotated[Name, Seen.OWNERS]
    amount: Annotated[Minor, Seen.OWNERS]  # Negative for a charge.
    period: Annotated[Period, Seen.OWNERS]
    every: Annotated[int, Field(ge=1, le=1000), Seen.OWNERS] = 1  # 3 months make a quarter.
    waited: Annotated[int, Field(ge=0, le=1000), Seen.OWNERS] = 0
    source: Annotated[str | None, Seen.OWNERS] = None  # A book's name for it, to find it again.

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(ctx.peek(self.character, "owner"))

    def owners(self, ctx: Context) -> Audience:
        return self.audience(ctx)


class About(Model):
    id: str


def add_recurring(
    ctx: Context,
    character: Character,
    label: str,
    amount: int,
    period: Period,
    *,
    every: int = 1,
    source: str | None = None,
) -> Recurring:
    """It replaces any with the same `source`."""
    if source:
        stop_recurring(ctx, character, source)
    made = Recurring(character=character.id, label=label, amount=amount, period=period, every=every, source=source)
    ctx.add(made)
    keep_due(ctx, character, made)
    return made


def stop_recurring(ctx: Context, character: Character, source: str) -> None:
    for each in ctx.all(Recurring, of=character):
        if each.source == source:
            ctx.delete(each)


def keep_due(ctx: Context, character: Character, recurring: Recurring) -> None:
    if character.ready and not ctx.scheduled(fall_due, recurring):
        _, month, day = ctx.calendar.date_at(ctx.now)
        on = Recurrence(period=recurring.period, month=month, day=day if recurring.period == "year" else 1)
        ctx.repeat(fall_due, About(id=recurring.id), on, about=[recurring])


@plugin.decides
def decide_accounts_frozen(ctx: Context, character: Character) -> bool | None:
    """Whether wages, bills and interest have stopped, as they do for the dead."""


@plugin.event
def fall_due(ctx: Context, about: About) -> None:
    recurring = ctx.get(Recurring, about.id)
    character = ctx.get(Character, recurring.character)
    recurring.waited = (recurring.waited + 1) % recurring.every
    if recurring.waited or decide_accounts_frozen(ctx, character):
        return
    means = available(ctx, character) if account_of(ctx, character).balance + recurring.amount < 0 else None
    post(ctx, character, recurring.amount, recurring.label)
    # The GM hears when a character first falls short, and not of every bill after that.
    if means is not None and 0 <= means < -recurring.amount:
        _put_to_gm(ctx, character, Shortfall(id=character.id, label=recurring.label, amount=-recurring.amount - means))


class Shortfall(About):
    label: str
    amount: int


def _put_to_gm(ctx: Context, character: Character, short: Shortfall) -> None:
    options = [Option(value="debt", label="Let it run as debt"), Option(value="waive", label="Waive what is missing")]
    question = Question(
        id="shortfall",
        title=f"{character} cannot pay: {short.label}",
        text=f"On {ctx.calendar.in_words(ctx.now)}, {currency(ctx).show(short.amount)} is missing.",
        fields=[Choice(name="ruling", label="Ruling", options=options)],
        character=character.id,
        gm=True,
        standing="When a bill cannot be paid",
    )
    ctx.ask(question, settle_shortfall, short)


@plugin.answer
def settle_shortfall(ctx: Context, short: Shortfall, values: Json) -> None:
    character = ctx.get(Character, short.id)
    if values["ruling"] == "waive":
        post(ctx, character, short.amount, "Waived")
    else:
        report(ctx, character, f"Falls {currency(ctx).show(short.amount)} short on {short.label}", tone="bad")


@plugin.hook
def react_in_debt(ctx: Context, character: Character) -> None:
    if not ctx.scheduled(charge_interest, character):
        ctx.repeat(charge_interest, About(id=character.id), Recurrence(period="month"), about=[character])


@plugin.event
def charge_interest(ctx: Context, about: About) -> None:
    """On the credit that is drawn. Debt past the limit is between the character and the GM."""
    character = ctx.get(Character, about.id)
    balance, credit = account_of(ctx, character).balance, credit_of(ctx, character)
    if balance >= 0:
        ctx.cancel(charge_interest, character)
    elif not decide_accounts_frozen(ctx, character):
        interest = min(-balance, credit.limit) * credit.percent // (100 * len(ctx.calendar.month_names()))
        post(ctx, character, -min(interest, LARGEST + balance), "Interest")
