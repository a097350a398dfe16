"""Money changing hands, and the GM's say over bills, credit and jobs."""

from typing import Annotated

from pydantic import Field

from dropleaf import GM_ONLY, Character, Context, Edit, Id, Model, Name, Refusal
from dropleaf_plugins.wealth.jobs import collect_job_kinds, decide_can_hunt, dismiss, employ, keep_working
from dropleaf_plugins.wealth.ledger import Credit, Job, account_of, post, spend
from dropleaf_plugins.wealth.money import Typed, currency
from dropleaf_plugins.wealth.plugin import plugin
from dropleaf_plugins.wealth.recurring import Period, Recurring, add_recurring

Several = Annotated[list[Id], Field(min_length=1, max_length=100)]
OWN_JOB = "other"


class OneCharacter(Model):
    character: Id


class Payment(OneCharacter):
    amount: Typed
    reason: Name = "Spent"


@plugin.command("money.spend", "Spend money", who="anyone")
def spend_money(ctx: Context, args: Payment) -> None:
    character, money = ctx.owned(Character, args.character), currency(ctx)
    amount = money.read_positive(args.amount)
    spend(ctx, character, amount, args.reason)
    ctx.post(f"{character} spends {money.show(amount)}: {args.reason}", seen_by=character.owners(ctx))


@plugin.command("money.adjust", "Add or take money")
def adjust_money(ctx: Context, args: Payment) -> None:
    character, money = ctx.get(Character, args.character), currency(ctx)
    amount = money.read(args.amount)
    post(ctx, character, amount, args.reason if "reason" in args.model_fields_set else "From the GM")
    ctx.post(f"{character}: {money.show(amount, signed=True)} from the GM", seen_by=character.owners(ctx))


class Shares(Model):
    character: Id | None = None  # Who pays. Without one it is the GM's to hand out.
    to: Several
    amount: Typed
    reason: Name = "A share"


@plugin.command("money.give", "Give money", who="anyone")
def give_money(ctx: Context, args: Shares) -> None:
    """Split evenly. Coins that will not divide go one each to the first named."""
    if args.character is None and not ctx.actor.gm:
        raise Refusal("Only the GM can hand out money from nowhere.", code="forbidden")
    giver, money = ctx.owned(Character, args.character) if args.character else None, currency(ctx)
    takers = [ctx.seen(Character, key) for key in dict.fromkeys(args.to)]
    if unready := [each for each in (giver, *takers) if each and not each.ready]:
        raise Refusal(f"{unready[0]} is still being made.")
    amount = money.read_positive(args.amount)
    share, odd = divmod(amount, len(takers))
    seen_by = GM_ONLY
    for each in filter(None, (giver, *takers)):
        seen_by |= each.owners(ctx)
    title = f"{giver} gives {money.show(amount)}" if giver else f"{args.reason}: {money.show(amount)}"
    card = ctx.post(title, seen_by=seen_by)
    if giver:
        spend(ctx, giver, amount, f"To {_name(ctx, takers[0])}" if len(takers) == 1 else "Shared out")
    for index, taker in enumerate(takers):
        post(ctx, taker, share + (index < odd), f"From {_name(ctx, giver)}" if giver else args.reason)
        card.say(f"{taker} gets {money.show(share + (index < odd))}", tone="good", seen_by=taker.audience(ctx))


def _name(ctx: Context, character: Character) -> str:
    """A ledger's text is fixed, so it names only those whom everyone can see."""
    return character.name if character.audience(ctx).everyone else "someone"


class NewRecurring(Model):
    characters: Several
    label: Name
    amount: Typed
    period: Period = "month"
    income: bool = False
    replace: bool = False  # Stops their other charges, or with `income` their other incomes.


@plugin.command("recurring.add", "Set up a regular payment")
def set_up_recurring(ctx: Context, args: NewRecurring) -> None:
    money = currency(ctx)
    amount = money.read_positive(args.amount)
    for character in [ctx.get(Character, key) for key in dict.fromkeys(args.characters)]:
        for other in ctx.all(Recurring, of=character) if args.replace else ():
            if (other.amount > 0) == args.income:
                ctx.delete(other)
        add_recurring(ctx, character, args.label, amount if args.income else -amount, args.period)
    ctx.describe(f"{args.label}: {money.show(amount)} a {args.period}")


class OneRecurring(Model):
    recurring: Id


@plugin.command("recurring.remove", "Stop a regular payment")
def remove_recurring(ctx: Context, args: OneRecurring) -> None:
    recurring = ctx.get(Recurring, args.recurring)
    ctx.describe(f"Stop {recurring.label}")
    ctx.delete(recurring)


class NewCredit(OneCharacter):
    amount: Typed  # Blank goes back to the book's.
    percent: Annotated[int, Field(ge=0, le=1000)] = 0


@plugin.command("money.set_credit", "Set a credit limit")
def set_credit(ctx: Context, args: NewCredit) -> None:
    account = account_of(ctx, ctx.get(Character, args.character))
    limit = _unless_blank(ctx, args.amount)
    account.credit = None if limit is None else Credit(limit=limit, percent=args.percent)


def _unless_blank(ctx: Context, typed: str | int) -> int | None:
    if isinstance(typed, str) and not typed.strip():
        return None
    if (amount := currency(ctx).read(typed)) < 0:
        raise Refusal("The amount cannot be below zero.", code="invalid")
    return amount


class NewJob(OneCharacter):
    kind: Id = OWN_JOB
    title: Name
    amount: Typed = ""  # A year. Blank takes the book's.


@plugin.command("job.set", "Give a job")
def set_job(ctx: Context, args: NewJob) -> None:
    character, pay = ctx.get(Character, args.character), _unless_blank(ctx, args.amount)
    if args.kind not in (OWN_JOB, *(kind.id for kind in collect_job_kinds(ctx))):
        raise Refusal(f'There is no kind of job called "{args.kind[:40]}".', code="invalid")
    if args.kind == OWN_JOB and pay is None:
        raise Refusal("The rules give no pay for that, so name an amount.", code="invalid")
    employ(ctx, character, Job(kind=args.kind, title=args.title, pay=pay))
    ctx.post(f"{character} has a new job: {args.title}", seen_by=character.owners(ctx))


@plugin.command("job.quit", "Leave a job", who="anyone")
def quit_job(ctx: Context, args: OneCharacter) -> None:
    character = ctx.owned(Character, args.character)
    if account_of(ctx, character).work.job is None:
        raise Refusal(f"{character} has no job.")
    dismiss(ctx, character, "quit")
    ctx.post(f"{character} leaves the job", seen_by=character.owners(ctx))


class Hunting(Edit[bool]):
    character: Id


@plugin.command("job.hunt", "Look for work", who="anyone")
def set_hunting(ctx: Context, args: Hunting) -> None:
    character = ctx.owned(Character, args.character)
    if args.value and not decide_can_hunt(ctx, character):
        raise Refusal("The rules that are on have no job hunting.")
    account_of(ctx, character).work.hunting = args.value
    keep_working(ctx, character)
