"""Money and work on the sheet, and the GM's forms for the whole party."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Text,
    Toggle,
    Widget,
    search_button,
)
from dropleaf_plugins.inventory import collect_wares
from dropleaf_plugins.wealth.commands import OWN_JOB
from dropleaf_plugins.wealth.jobs import WEEKS_PAID, collect_job_kinds, decide_can_hunt, pay_of
from dropleaf_plugins.wealth.ledger import Work, account_of, credit_of
from dropleaf_plugins.wealth.money import amount_field, currency
from dropleaf_plugins.wealth.plugin import plugin
from dropleaf_plugins.wealth.recurring import Recurring

_SPLIT = "With several people, it is split evenly."


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield Section(id="money", title="Money", tab="Money", order=62, widgets=list(_money(ctx, character)))
    # In a game without jobs, players hear of work only once the GM gives them some.
    works = collect_job_kinds(ctx) or account_of(ctx, character).work != Work() or decide_can_hunt(ctx, character)
    widgets = list(_work(ctx, character))
    yield Section(id="work", title="Work", tab="Money", order=63, widgets=widgets, seen_by=None if works else GM_ONLY)
    if rows := [_recurring_row(ctx, each) for each in ctx.all(Recurring, of=character)]:
        yield Section(id="recurring", title="Regular payments", tab="Money", order=64, widgets=[Rows(rows=rows)])


def _reason(value: str) -> Text:
    return Text(name="reason", label="What for", value=value, max_length=80)


def _money(ctx: Context, character: Character) -> Iterator[Widget]:
    account, credit, show = account_of(ctx, character), credit_of(ctx, character), currency(ctx).show
    args: dict[str, JsonValue] = {"character": character.id}
    yield Figure(label="Money", text=show(account.balance))
    if credit.limit:
        marked = " (set by the GM)" if account.credit else ""
        yield Figure(label="Credit", text=f"{show(credit.limit)} at {credit.percent}% a year{marked}")
    groups = (ware.group for ware in collect_wares(ctx) if ware.price is not None)
    yield search_button("Shop", "shop.browse", args, groups=groups).model_copy(update={"style": "primary"})
    yield Button(label="Spend", command="money.spend", args=args, fields=[amount_field(ctx), _reason("Spent")])
    to = Choice(name="to", label="To", source="characters", multiple=True)
    yield Button(
        label="Give money", submit="Give", command="money.give", args=args, fields=[to, amount_field(ctx, _SPLIT)]
    )
    page = Number(name="page", label="Page", value=1, min=1)
    yield Button(label="Ledger", command="ledger.read", args=args, fields=[page], preview=True, look_only=True)
    yield Button(label="Export as CSV", command="ledger.export", args=args)
    adjust: list[FormField] = [amount_field(ctx, "A minus sign takes it away."), _reason("From the GM")]
    yield Button(label="Add or take", submit="Do it", command="money.adjust", args=args, fields=adjust, seen_by=GM_ONLY)
    terms: list[FormField] = [
        amount_field(ctx, "Leave it empty for what the rules give."),
        Number(name="percent", label="Interest, % a year", value=credit.percent, min=0, max=1000),
    ]
    yield Button(label="Set credit", submit="Set", command="money.set_credit", args=args, fields=terms, seen_by=GM_ONLY)


def _work(ctx: Context, character: Character) -> Iterator[Widget]:
    work, show = account_of(ctx, character).work, currency(ctx).show
    args: dict[str, JsonValue] = {"character": character.id}
    if job := work.job:
        pay = pay_of(ctx, character)
        yield Figure(label="Job", text=job.title + (f", {job.years} year{'s' * (job.years > 1)}" if job.years else ""))
        if pay:
            marked = "" if job.pay is None else " (set by the GM)"
            yield Figure(label="Pay", text=f"{show(pay // WEEKS_PAID)} a week, {show(pay)} a year{marked}")
        yield Button(label="Leave the job", command="job.quit", args=args)
    else:
        yield Note(text="No job.", tone="muted")
    if work.benefit_weeks:
        yield Figure(label="Benefit", text=f"{show(work.benefit)} a week, {work.benefit_weeks} more weeks")
    if decide_can_hunt(ctx, character):
        hunt = Call(command="job.hunt", args=args)
        yield Toggle(label="Looking for work", value=work.hunting, hint="Rolled each week as time passes.", edit=hunt)
    kinds = [Option(value=kind.id, label=kind.label, hint=kind.hint) for kind in collect_job_kinds(ctx)]
    fields: list[FormField] = [
        Text(name="title", label="Job", max_length=80),
        Choice(name="kind", label="Kind", options=[*kinds, Option(value=OWN_JOB, label="Something else")]),
        amount_field(ctx, "A year's pay. Leave it empty for what the rules give."),
    ]
    yield Button(label="Give a job", submit="Give", command="job.set", args=args, fields=fields, seen_by=GM_ONLY)


def _recurring_row(ctx: Context, recurring: Recurring) -> Row:
    often = f"a {recurring.period}" if recurring.every == 1 else f"every {recurring.every} {recurring.period}s"
    stop = Button(label="Stop", command="recurring.remove", args={"recurring": recurring.id}, seen_by=GM_ONLY)
    stop.title = f"Stop {recurring.label}"
    detail = f"{currency(ctx).show(recurring.amount, signed=True)} {often}"
    return Row(id=recurring.id, title=recurring.label, detail=detail, widgets=[stop])


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    periods = {"week": "Each Friday", "month": "On the first of each month", "year": "Each year on today's date"}
    regular = Button(
        label="Set up a regular payment",
        submit="Set it up",
        command="recurring.add",
        fields=[
            Choice(name="characters", label="For", source="characters", multiple=True),
            Text(name="label", label="What for", value="Living costs", max_length=80),
            amount_field(ctx),
            Choice(
                name="period",
                label="When",
                options=[Option(value=key, label=text) for key, text in periods.items()],
                value="month",
            ),
            Toggle(name="income", label="It is an income"),
            Toggle(
                name="replace", label="It replaces their other charges", hint="Or, for an income, their other incomes."
            ),
        ],
    )
    to = Choice(name="to", label="To", source="characters", multiple=True)
    fields: list[FormField] = [to, amount_field(ctx, _SPLIT), _reason("A reward")]
    hand_out = Button(label="Hand out money", submit="Give", command="money.give", fields=fields)
    yield Section(id="money", title="Money", tab="Table", order=25, widgets=[hand_out, regular])
