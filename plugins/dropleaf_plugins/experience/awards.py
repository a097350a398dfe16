"""Earning experience: awards that rules make as play goes on, and the GM's tally, paid at the end of a session."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Amount,
    Character,
    Context,
    Data,
    Edit,
    Entity,
    Id,
    Model,
    Name,
    Nothing,
    Refusal,
    Seen,
    report_total,
)
from dropleaf_plugins.experience.plugin import plugin

DESK = "experience_desk"
Points = Annotated[int, Field(ge=-(10**12), le=10**12)]


@plugin.data(Character)
class Experience(Data):
    balance: Annotated[Points, Seen.OWNERS] = 0
    earned: Annotated[Points, Seen.OWNERS] = 0
    earned_before: Annotated[Points, Seen.OWNERS] = 0  # By the end of the last session.
    sessions: Annotated[int, Field(ge=0, le=10**6), Seen.OWNERS] = 0  # Those in which it earned any.
    used: Annotated[dict[str, bool], Seen.OWNERS] = {}  # Skills used this session, in a game where they rise by use.
    marks: dict[str, int] = {}


@plugin.entity
class Desk(Entity):
    kind = "experience_desk"

    closed: bool = False  # Players cannot spend.
    per_mark: int | None = None


@dataclass(frozen=True, slots=True)
class Scheme:
    unit: str = "experience"
    categories: Sequence[str] = ()  # The columns of the GM's tally.
    per_mark: int = 1
    has_points: bool = True  # False where skills rise by use alone.
    per: int = 1  # With 2, balances and costs are in halves. The GM still awards whole points.

    def show(self, amount: int, *, signed: bool = False) -> str:
        return f"{amount / self.per:{'+' * signed},.15g}"


@dataclass(frozen=True, slots=True)
class Payout:
    character: Character
    tallied: int
    party: Sequence[int]  # What the tally gives each player character.


@plugin.decides
def decide_scheme(ctx: Context) -> Scheme | None:
    """What this game's experience is called, and how the GM tallies it."""


@plugin.decides
def decide_payout(ctx: Context, payout: Payout) -> int | None:
    """What a character gets at the end of a session, if not what the tally comes to."""


@plugin.reacts
def react_session_ended(ctx: Context, character: Character, used: list[str]) -> None:
    """The tally is paid and the marks are cleared. `used` holds the skills that were marked, for raising."""


def scheme(ctx: Context) -> Scheme:
    return decide_scheme(ctx) or Scheme()


def experience_of(ctx: Context, character: Character) -> Experience:
    return ctx.data(character, Experience)


def award(ctx: Context, character: Character, amount: int) -> None:
    """Quietly. It does nothing while experience is switched off."""
    if amount and ctx.is_on(plugin.id):
        held = experience_of(ctx, character)
        held.balance, held.earned = held.balance + amount, held.earned + amount
        report_total(ctx, character, "Experience earned", amount // scheme(ctx).per)


def pay(ctx: Context, character: Character, cost: int, *, on_credit: bool = False) -> None:
    """Refused if the balance falls short. It is free while experience is switched off."""
    if not ctx.is_on(plugin.id):
        return
    held = experience_of(ctx, character)
    if cost > max(0, held.balance) and not on_credit:
        rules = scheme(ctx)
        raise Refusal(f"That costs {rules.show(cost)} {rules.unit}, and {character} has {rules.show(held.balance)}.")
    held.balance -= cost


def mark_used(ctx: Context, character: Character, ability: str) -> None:
    experience_of(ctx, character).used[ability] = True


def per_mark(ctx: Context) -> int:
    own: int | None = ctx.peek(DESK, "per_mark")
    return scheme(ctx).per_mark if own is None else own


def _desk(ctx: Context) -> Desk:
    return ctx.find(Desk, DESK) or ctx.add(Desk(id=DESK))


class Award(Model):
    characters: Annotated[list[Id], Field(min_length=1, max_length=100)]
    amount: Amount
    reason: Name = "From the GM"


@plugin.command("experience.award", "Award experience")
def award_by_hand(ctx: Context, args: Award) -> None:
    card = ctx.post(args.reason, only_if_used=True)
    ctx.describe(f"Award {args.amount:,} {scheme(ctx).unit}")
    for character in [ctx.get(Character, key) for key in dict.fromkeys(args.characters)]:
        award(ctx, character, args.amount * scheme(ctx).per)
        card.say(f"{character}: {args.amount:+,} {scheme(ctx).unit}", tone="good", seen_by=character.owners(ctx))


class Mark(Edit[Annotated[int, Field(ge=0, le=1000)]]):
    character: Id
    category: Id


@plugin.command("experience.mark", "Change the tally")
def mark(ctx: Context, args: Mark) -> None:
    if args.category not in (categories := scheme(ctx).categories):
        raise Refusal(f"The tally's columns are: {', '.join(categories) or 'none'}.", code="invalid")
    marks = experience_of(ctx, ctx.get(Character, args.character)).marks
    marks[args.category] = args.replacing(marks.get(args.category, 0))


class PerMark(Edit[Annotated[int, Field(ge=0, le=1_000_000)]]):
    pass


@plugin.command("experience.set_mark_value", "Set what a mark is worth")
def set_mark_value(ctx: Context, args: PerMark) -> None:
    _desk(ctx).per_mark = args.replacing(per_mark(ctx))


class Opening(Edit[bool]):
    pass


@plugin.command("experience.allow_spending", "Allow or stop spending")
def allow_spending(ctx: Context, args: Opening) -> None:
    _desk(ctx).closed = not args.value


@plugin.command("experience.end_session", "End the session")
def end_session(ctx: Context, args: Nothing) -> None:
    characters = [character for character in ctx.all(Character) if character.ready]
    rules = scheme(ctx)
    worth = per_mark(ctx) * rules.per
    tallied = {each.id: sum(experience_of(ctx, each).marks.values()) * worth for each in characters}
    party = [tallied[each.id] for each in characters if each.party]
    card = ctx.post("The session ends")
    for character in characters:
        held = experience_of(ctx, character)
        decided = decide_payout(ctx, Payout(character, tallied[character.id], party))
        if amount := tallied[character.id] if decided is None else decided:
            award(ctx, character, amount)
            gain = f"{rules.show(amount, signed=True)} {rules.unit}"
            card.say(f"{character}: {gain}", tone="good", seen_by=character.owners(ctx))
        used, held.used, held.marks = list(held.used), {}, {}
        held.sessions += held.earned > held.earned_before
        held.earned_before = held.earned
        react_session_ended(ctx, character, used)
