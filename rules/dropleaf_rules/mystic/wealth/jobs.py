"""Yearly reviews, benefit and job hunting."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    DAY,
    GM_ONLY,
    Breakdown,
    Call,
    Character,
    Context,
    Data,
    Edit,
    Id,
    Modifier,
    Number,
    Option,
    Query,
    Roll,
    Section,
    Seen,
    tally,
)
from dropleaf_plugins.wealth import Hunt, Job, JobOffer, Review, Work, account_of, pay_of
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.character.skills import TEACHER_LEVEL
from dropleaf_rules.mystic.root import option
from dropleaf_rules.mystic.wealth import living
from dropleaf_rules.mystic.wealth.formulas import (
    BENEFIT_WEEKS,
    WAGES,
    hunt_outcome,
    hunt_terms,
    review_outcome,
    review_terms,
    weekly_benefit,
    yearly_pay,
)

plugin = option(
    "jobs",
    "Job reviews and hunting",
    "A yearly roll for a raise or the sack, and a weekly one for new work.",
    requires=[living.plugin.id],
)

_VERDICTS = {
    "fired": "fired",
    "laid_off": "laid off",
    "employer_gone": "the employer goes under",
    "no_change": "no change",
    "raise": "a raise",
    "promotion": "a promotion",
}
Weeks = Annotated[int, Field(ge=0, le=52)]


@plugin.data(Character)
class Record(Data):
    weeks_missed: Annotated[Weeks, Seen.OWNERS] = 0
    lead: Annotated[int, Field(ge=0, le=10), Seen.OWNERS] = 0  # Added to next week's hunt.
    lead_until: Annotated[int, Seen.NOBODY] = 0


def _standing(ctx: Context, character: Character) -> tuple[bool, bool]:
    """Whether its trade is certified, and whether it is at teacher level."""
    person = person_of(ctx, character)
    return person.trade in person.certified, person.skills.get(person.trade or "", 0) >= TEACHER_LEVEL


def _roll(ctx: Context, character: Character, target: str, terms: dict[str, int]) -> tuple[Roll, Breakdown]:
    roll = ctx.roll("1d100")
    lines = [
        Modifier(label=label, amount=amount) for label, amount in {"d100": int(roll.total), **terms}.items() if amount
    ]
    return roll, tally(ctx, Query(target, character), lines)


@plugin.hook
def decide_review(ctx: Context, character: Character, job: Job) -> Review | None:
    if job.kind == "self_employed" or ctx.data(character, living.Means).adventuring:
        return None
    record, (certified, teacher) = ctx.data(character, Record), _standing(ctx, character)
    terms = review_terms(years=job.years, certified=certified, teacher_level=teacher, weeks_missed=record.weeks_missed)
    roll, breakdown = _roll(ctx, character, "job_review", terms)
    record.weeks_missed = 0
    outcome = review_outcome(breakdown.total)
    text = _VERDICTS[outcome.id]
    if not outcome.benefit_chance:
        person = person_of(ctx, character)
        person.wealth += outcome.wealth
        return Review(text + f", to Wealth {person.wealth}" * bool(outcome.wealth), roll, breakdown)
    weeks = BENEFIT_WEEKS * (ctx.roll("1d100").total <= outcome.benefit_chance)
    text += f", with {weeks} weeks of benefit" if weeks else ", with no benefit"
    return Review(text, roll, breakdown, outcome.id, weekly_benefit(pay_of(ctx, character)), weeks)


@plugin.hook
def decide_can_hunt() -> bool:
    return True


@plugin.hook
def decide_hunt(ctx: Context, character: Character, work: Work) -> Hunt:
    record, (certified, teacher) = ctx.data(character, Record), _standing(ctx, character)
    last = work.job or work.last_job
    terms = hunt_terms(
        fired=work.left_because == "fired",
        certified=certified,
        teacher_level=teacher,
        employed=work.job is not None,
        years=last.years if last else 0,
        weeks_out=work.weeks_out if last else 0,
        carried=record.lead if ctx.now <= record.lead_until else 0,
    )
    roll, breakdown = _roll(ctx, character, "job_hunt", terms)
    outcome = hunt_outcome(breakdown.total)
    record.lead, record.lead_until = outcome.next_bonus, ctx.now + 7 * DAY
    if outcome.id != "offer":
        return Hunt()
    kind = last.kind if last and last.kind in WAGES else "full_time"
    kind = "part_time" if kind == "full_time" and ctx.data(character, living.Means).student else kind
    job = Job(kind=kind, title=last.title if last and last.kind == kind else living.KINDS[kind].label)
    pay = yearly_pay(max(1, living.wealth_of(ctx, character) + outcome.wealth), kind)
    return Hunt("A job is offered", roll, breakdown, JobOffer(job=job, pay=pay, terms={"wealth": outcome.wealth}))


@plugin.hook
def react_hired(ctx: Context, character: Character, offer: JobOffer) -> None:
    if isinstance(change := offer.terms.get("wealth"), int):
        person = person_of(ctx, character)
        person.wealth = max(1, person.wealth + change)


@plugin.hook
def collect_targets() -> Iterator[Option]:
    yield Option(value="job_review", label="Job reviews", group="Work")
    yield Option(value="job_hunt", label="Job hunting", group="Work")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if account_of(ctx, character).work.job:
        missed = Number(label="Weeks of work missed", value=ctx.data(character, Record).weeks_missed, min=0, max=52)
        missed.hint, missed.seen_by = "Each is −1 at the next review.", GM_ONLY
        missed.edit = Call(command="mystic.set_weeks_missed", args={"character": character.id})
        yield Section(id="work", title="Work", tab="Money", order=63, widgets=[missed])


class Missed(Edit[Weeks]):
    character: Id


@plugin.command("mystic.set_weeks_missed", "Set the weeks of work missed")
def set_weeks_missed(ctx: Context, args: Missed) -> None:
    record = ctx.data(ctx.get(Character, args.character), Record)
    record.weeks_missed = args.replacing(record.weeks_missed)
