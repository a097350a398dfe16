"""Every change to a balance is a line in the ledger, which is kept in pages that no sheet carries."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import NOBODY, Audience, Character, Context, Data, Entity, Link, Model, Name, Refusal, Seen
from dropleaf_plugins.wealth.money import LARGEST, Minor, currency
from dropleaf_plugins.wealth.plugin import plugin

LINES_PER_PAGE = 100
Count = Annotated[int, Field(ge=0, le=10**9)]


class Credit(Model):
    limit: Annotated[Minor, Field(ge=0)] = 0
    percent: Annotated[int, Field(ge=0, le=1000)] = 0  # A year, on a balance below zero.


class Job(Model):
    kind: str
    title: Name
    years: Count = 0  # Whole years held.
    pay: Annotated[Minor, Field(ge=0)] | None = None  # A year, set by the GM in place of the book's.


class Work(Model):
    job: Job | None = None
    last_job: Job | None = None
    left_because: str | None = None
    weeks_out: Count = 0
    hunting: bool = False
    benefit: Annotated[Minor, Field(ge=0)] = 0  # A week.
    benefit_weeks: Count = 0


@plugin.data(Character)
class Account(Data):
    balance: Annotated[Minor, Seen.OWNERS] = 0
    credit: Annotated[Credit | None, Seen.OWNERS] = None  # Set by the GM in place of the book's.
    work: Annotated[Work, Seen.OWNERS] = Work()
    page: Annotated[str | None, Seen.NOBODY] = None


@plugin.entity
class LedgerPage(Entity):
    kind = "ledger_page"

    character: Annotated[str, Link.PART_OF]
    opening: int
    times: list[int] = []
    amounts: list[int] = []
    labels: list[str] = []

    def audience(self, ctx: Context) -> Audience:
        return NOBODY

    def lines(self) -> Iterator["Line"]:
        balance = self.opening
        for at, amount, label in zip(self.times, self.amounts, self.labels, strict=True):
            balance += amount
            yield Line(at, label, amount, balance)


@dataclass(frozen=True, slots=True)
class Line:
    at: int
    label: str
    amount: int
    balance: int


@plugin.decides
def decide_credit(ctx: Context, character: Character) -> Credit | None:
    """How far below zero a character may spend, and at what interest."""


@plugin.reacts
def react_in_debt(ctx: Context, character: Character) -> None:
    """A balance has just gone below zero."""


def account_of(ctx: Context, character: Character) -> Account:
    return ctx.data(character, Account)


def credit_of(ctx: Context, character: Character) -> Credit:
    return account_of(ctx, character).credit or decide_credit(ctx, character) or Credit()


def available(ctx: Context, character: Character) -> int:
    return account_of(ctx, character).balance + credit_of(ctx, character).limit


def post(ctx: Context, character: Character, amount: int, label: str) -> None:
    """Adds to a balance, or takes from it even past its credit."""
    if not amount:
        return
    account = account_of(ctx, character)
    if abs(account.balance + amount) > LARGEST:
        raise Refusal(f"That would take the balance of {character} past what a ledger can hold.", code="limit")
    page = ctx.find(LedgerPage, account.page)
    if page is None or len(page.times) >= LINES_PER_PAGE:
        page = ctx.add(LedgerPage(character=character.id, opening=account.balance))
        account.page = page.id
    page.times.append(ctx.now)
    page.amounts.append(amount)
    page.labels.append(label)
    account.balance += amount
    if account.balance < 0 <= account.balance - amount:
        react_in_debt(ctx, character)


def spend(ctx: Context, character: Character, amount: int, label: str) -> None:
    """Refused if its money and credit together fall short."""
    if amount > (most := max(0, available(ctx, character))):
        show = currency(ctx).show
        credit = ", credit included" if credit_of(ctx, character).limit else ""
        raise Refusal(f"That costs {show(amount)}, and {character} has {show(most)}{credit}.")
    post(ctx, character, -amount, label)


def lines_of(ctx: Context, character: Character, *, since: int | None = None) -> list[Line]:
    """Oldest first; with `since`, those after that moment."""
    pages: list[LedgerPage] = []
    for key in reversed(ctx.ids(LedgerPage, of=character)):
        pages.append(page := ctx.get(LedgerPage, key))
        if since is not None and page.times and page.times[0] <= since:
            break
    return [line for page in reversed(pages) for line in page.lines() if since is None or line.at > since]


def open_ledger(ctx: Context, character: Character) -> None:
    """For a character from a file or a copy, which brings its balance and not its history."""
    account = account_of(ctx, character)
    brought, account.balance, account.page = account.balance, 0, None
    post(ctx, character, brought, "Brought forward")
