"""An example of each hook of wealth, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import Character, Context, Plugin, report
from dropleaf_plugins.inventory import Item, Ware
from dropleaf_plugins.wealth import Credit, Currency, Hunt, Job, JobKind, JobOffer, Review, post

plugin = Plugin("wealth_hooks", title="Examples", description="One of each hook.", requires=["wealth"])


@plugin.hook
def collect_job_kinds() -> Iterator[JobKind]:
    yield JobKind("farm", "Farm work")


@plugin.hook
def collect_purchase_objections(ware: Ware) -> Iterator[str]:
    if ware.group == "Weapons":
        yield "That needs a licence."


@plugin.hook
def decide_accounts_frozen(character: Character) -> bool | None:
    return True if character.hidden else None


@plugin.hook
def decide_can_hunt() -> bool:
    return True


@plugin.hook
def decide_credit() -> Credit:
    return Credit(limit=50, percent=12)


@plugin.hook
def decide_currency() -> Currency:
    return Currency(prefix="£", suffix="", per_unit=100)


@plugin.hook
def decide_days_to_make(item: Item) -> int | None:
    return 3 if item.use == "wield" else None


@plugin.hook
def decide_hunt(ctx: Context) -> Hunt:
    offer = JobOffer(job=Job(kind="farm", title="Shepherd"), pay=520)
    return Hunt(offer=offer if ctx.roll("1d6").total == 6 else None)


@plugin.hook
def decide_pay(job: Job) -> int | None:
    return 520 + 52 * job.years if job.kind == "farm" else None


@plugin.hook
def decide_price(ware: Ware) -> int | None:
    return ware.price * 2 if ware.price and ware.group == "Weapons" else None


@plugin.hook
def decide_review(ctx: Context) -> Review:
    roll = ctx.roll("1d10")
    return Review("Let go", roll, ends="let go") if roll.total == 1 else Review("Kept on", roll)


@plugin.hook
def react_bought(ctx: Context, item: Item) -> None:
    post(ctx, ctx.get(Character, item.character), -1, "Sales tax")


@plugin.hook
def react_hired(ctx: Context, character: Character, offer: JobOffer) -> None:
    post(ctx, character, offer.pay // 10, "Hiring bonus")


@plugin.hook
def react_in_debt(ctx: Context, character: Character) -> None:
    report(ctx, character, "The bank writes a stiff letter", tone="warning")
