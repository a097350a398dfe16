"""Making a living: pay, credit, rent and upkeep, student aid, prices and certificates."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Model, Recurrence, Seen
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.combat import is_dead
from dropleaf_plugins.inventory import Ware
from dropleaf_plugins.wealth import (
    Credit,
    Currency,
    Job,
    JobKind,
    Recurring,
    account_of,
    add_recurring,
    employ,
    pay_of,
    post,
)
from dropleaf_rules.mystic.character import person_of, stand_in
from dropleaf_rules.mystic.character.body import HEIGHTS
from dropleaf_rules.mystic.combat.weapons import WEAPONS
from dropleaf_rules.mystic.races.plugin import stature
from dropleaf_rules.mystic.root import part
from dropleaf_rules.mystic.traits.held import held_by
from dropleaf_rules.mystic.traits.table import all_traits
from dropleaf_rules.mystic.wealth.formulas import DOLLAR, WEEKS, credit_limit, yearly_aid, yearly_pay

plugin = part("wealth", "Mystic Earth: wealth", "Dollars, pay, credit, rent and possessions.", requires=["wealth"])

DOLLARS = Currency("$", "", DOLLAR)
KINDS = {
    kind.id: kind
    for kind in (
        JobKind("full_time", "Full-time work", "$1,000 a year for each point of Wealth; 45 hours a week."),
        JobKind("part_time", "Part-time work", "$400 a year for each point of Wealth; 25 hours a week."),
        JobKind("short_time", "Short-time work", "$200 a year for each point of Wealth; 12 hours a week."),
        JobKind("self_employed", "Self-employed", "No wage, twice the starting cash, and some credit."),
    )
}


@plugin.data(Character)
class Means(Data):
    interest: Annotated[int, Field(ge=11, le=20), Seen.OWNERS] = 15
    student: Annotated[bool, Seen.OWNERS] = False
    owns_home: Annotated[bool, Seen.OWNERS] = False
    adventuring: Annotated[bool, Seen.OWNERS] = False  # Its job is part of the adventure, so it has no review.


def wealth_of(ctx: Context, character: Character) -> int:
    return max(1, person_of(ctx, character).wealth)


@plugin.hook
def decide_currency() -> Currency:
    return DOLLARS


@plugin.hook
def collect_job_kinds() -> Iterator[JobKind]:
    yield from KINDS.values()


@plugin.hook
def decide_pay(ctx: Context, character: Character, job: Job) -> int:
    return yearly_pay(wealth_of(ctx, character), job.kind)


@plugin.hook
def decide_credit(ctx: Context, character: Character) -> Credit:
    job, means = account_of(ctx, character).work.job, ctx.data(character, Means)
    limit = credit_limit(wealth_of(ctx, character), job.kind if job else "none", student=means.student)
    return Credit(limit=limit, percent=means.interest)


def _rent(ctx: Context, character: Character) -> int:
    return -stand_in(ctx, "rent") * DOLLAR // (2 if copies(ctx, character, "roommate") else 1)


def charge_rent(ctx: Context, character: Character) -> None:
    means = ctx.data(character, Means)
    if not (means.student or means.owns_home):
        add_recurring(ctx, character, "Rent", _rent(ctx, character), "week", source="rent")


def set_up_home(ctx: Context, character: Character, living: str, title: str = "") -> None:
    """A job, if that living is one, and the weekly bills."""
    if kind := KINDS.get(living):
        employ(ctx, character, Job(kind=living, title=title.strip() or kind.label))
    charge_rent(ctx, character)
    add_recurring(ctx, character, "Upkeep", -stand_in(ctx, "upkeep") * DOLLAR, "week", source="upkeep")


@plugin.hook
def react_trait_changed(ctx: Context, character: Character, trait: str) -> None:
    for charge in ctx.all(Recurring, of=character) if trait == "roommate" else ():
        if charge.source == "rent":
            charge.amount = _rent(ctx, character)


class Whose(Model):
    character: str


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    if not (character.ready and ctx.data(character, Means).student):
        ctx.cancel(pay_aid, character)
    elif not ctx.scheduled(pay_aid, character):
        ctx.repeat(pay_aid, Whose(character=character.id), Recurrence(period="week"), about=[character])


@plugin.hook
def react_switched(ctx: Context) -> None:
    for character in ctx.all(Character):
        react_character_ready(ctx, character)


@plugin.event
def pay_aid(ctx: Context, whose: Whose) -> None:
    """With any wage, it comes to a fifty-second of the two together."""
    character = ctx.get(Character, whose.character)
    wage = pay_of(ctx, character)
    if not is_dead(ctx, character):
        post(ctx, character, (wage + yearly_aid(wealth_of(ctx, character))) // WEEKS - wage // WEEKS, "Student aid")


@plugin.hook
def decide_price(ctx: Context, character: Character, ware: Ware) -> int | None:
    if ware.price is None or ware.group not in ("Clothes", "Furniture"):
        return None
    height = HEIGHTS[stature(ctx, character)]
    if ware.group == "Furniture":
        return ware.price * (120 if height.id == "little" else 100) // 100
    tall_woman = height.id == "tall" and person_of(ctx, character).frame == "female"
    return ware.price * (100 + (20 if tall_woman else height.clothes)) // 100


@plugin.hook
def collect_purchase_objections(ctx: Context, character: Character, ware: Ware) -> Iterator[str]:
    is_firearm = (weapon := WEAPONS.at(ctx).get(ware.id)) is not None and weapon.kind == "firearm"
    if is_firearm and any(all_traits(ctx)[key].bars_buying_firearms for key in held_by(ctx, character)):
        yield "No shop will sell a firearm to someone who is wanted here."
