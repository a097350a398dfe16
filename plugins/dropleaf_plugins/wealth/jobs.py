"""Work: pay days, yearly reviews, losing a job, benefit and hunting. A book supplies the pay and the outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue

from dropleaf import (
    Breakdown,
    Character,
    Choice,
    Context,
    Json,
    Model,
    Option,
    Question,
    Recurrence,
    Roll,
    Tone,
    report,
    report_total,
)
from dropleaf_plugins.wealth.ledger import Job, Work, account_of, post
from dropleaf_plugins.wealth.money import currency
from dropleaf_plugins.wealth.plugin import plugin
from dropleaf_plugins.wealth.recurring import About, decide_accounts_frozen

WEEKS_PAID = 52


@dataclass(frozen=True, slots=True)
class JobKind:
    id: str
    label: str
    hint: str | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """A book applies any raise itself, before it answers."""

    text: str
    roll: Roll | None = None
    breakdown: Breakdown | None = None
    ends: str | None = None  # Why the job ends, if it does. Kept as `Work.left_because`.
    benefit: int = 0  # A week.
    benefit_weeks: int = 0


class JobOffer(Model):
    job: Job
    pay: int  # A year.
    terms: dict[str, JsonValue] = {}  # For the book, should it be taken.


@dataclass(frozen=True, slots=True)
class Hunt:
    text: str | None = None  # A week with nothing worth telling has none.
    roll: Roll | None = None
    breakdown: Breakdown | None = None
    offer: JobOffer | None = None


@plugin.collects
def collect_job_kinds(ctx: Context) -> Iterable[JobKind]:
    """The kinds of work in this game. The GM can always give a job with a pay of their own."""
    return ()


@plugin.decides
def decide_pay(ctx: Context, character: Character, job: Job) -> int | None:
    """What a job pays this character in a year. A fifty-second of it comes each Friday."""


@plugin.decides
def decide_review(ctx: Context, character: Character, job: Job) -> Review | None:
    """Roll the review that comes on each anniversary of a job. `job.years` counts the year just ended."""


@plugin.decides
def decide_can_hunt(ctx: Context, character: Character) -> bool | None:
    """Whether this character can look for work under the rules that are on."""


@plugin.decides
def decide_hunt(ctx: Context, character: Character, work: Work) -> Hunt | None:
    """Roll one week of looking for work."""


@plugin.reacts
def react_hired(ctx: Context, character: Character, offer: JobOffer) -> None:
    """An offer was taken."""


def pay_of(ctx: Context, character: Character) -> int:
    if (job := account_of(ctx, character).work.job) is None:
        return 0
    return job.pay if job.pay is not None else decide_pay(ctx, character, job) or 0


def employ(ctx: Context, character: Character, job: Job) -> None:
    account_of(ctx, character).work = Work(job=job)
    ctx.cancel(review, character)
    keep_working(ctx, character)


def dismiss(ctx: Context, character: Character, because: str, *, benefit: int = 0, weeks: int = 0) -> None:
    account = account_of(ctx, character)
    account.work = Work(last_job=account.work.job, left_because=because, benefit=benefit, benefit_weeks=weeks)
    ctx.cancel(review, character)


def keep_working(ctx: Context, character: Character) -> None:
    work, about = account_of(ctx, character).work, About(id=character.id)
    if not character.ready or work == Work():
        return
    if not ctx.scheduled(pay_day, character):
        ctx.repeat(pay_day, about, Recurrence(period="week"), about=[character])
    if work.job and not ctx.scheduled(review, character):
        _, month, day = ctx.calendar.date_at(ctx.now)
        ctx.repeat(review, about, Recurrence(period="year", month=month, day=day), about=[character])


@plugin.event
def pay_day(ctx: Context, about: About) -> None:
    character = ctx.get(Character, about.id)
    if decide_accounts_frozen(ctx, character):
        return
    work = account_of(ctx, character).work
    if work.job:
        post(ctx, character, pay_of(ctx, character) // WEEKS_PAID, "Pay")
    elif work.benefit_weeks:
        work.benefit_weeks -= 1
        post(ctx, character, work.benefit, "Benefit")
    if work.hunting and decide_can_hunt(ctx, character):
        _hunt(ctx, character, work)
    work.weeks_out += work.job is None


@plugin.event
def review(ctx: Context, about: About) -> None:
    character = ctx.get(Character, about.id)
    if (job := account_of(ctx, character).work.job) is None or decide_accounts_frozen(ctx, character):
        return
    job.years += 1
    if (found := decide_review(ctx, character, job)) is None:
        return
    tone: Tone = "bad" if found.ends else "plain"
    report(ctx, character, f"Job review: {found.text}", tone=tone, roll=found.roll, breakdown=found.breakdown)
    if found.ends:
        dismiss(ctx, character, found.ends, benefit=found.benefit, weeks=found.benefit_weeks)
        account_of(ctx, character).work.hunting = True


class Offered(About):
    offer: JobOffer


def _hunt(ctx: Context, character: Character, work: Work) -> None:
    if (found := decide_hunt(ctx, character, work)) is None:
        return
    report_total(ctx, character, "Weeks of job hunting", 1)
    if found.text:
        report(ctx, character, found.text, roll=found.roll, breakdown=found.breakdown)
    if (offer := found.offer) is None:
        return
    show = currency(ctx).show
    now = f" The present job pays {show(pay_of(ctx, character))}." if work.job else ""
    options = [
        Option(value="better", label="Take it if it pays more", hint="Anything pays more than no job."),
        Option(value="take", label="Take it"),
        Option(value="refuse", label="Turn it down"),
    ]
    question = Question(
        id="job_offer",
        title=f"{character} is offered a job",
        text=f"{ctx.calendar.in_words(ctx.now)}: {offer.job.title}, at {show(offer.pay)} a year.{now}",
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=character.id,
        standing="When offered a job",
    )
    ctx.ask(question, answer_offer, Offered(id=character.id, offer=offer))


@plugin.answer
def answer_offer(ctx: Context, offered: Offered, values: Json) -> None:
    character, offer = ctx.get(Character, offered.id), offered.offer
    pay = currency(ctx).show(offer.pay)
    if values["answer"] == "take" or (values["answer"] == "better" and offer.pay > pay_of(ctx, character)):
        employ(ctx, character, offer.job)
        react_hired(ctx, character, offer)
        report(ctx, character, f"Takes a job at {pay} a year", tone="good")
    else:
        report_total(ctx, character, "Job offers turned down", 1)
