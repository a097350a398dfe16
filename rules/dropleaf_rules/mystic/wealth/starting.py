"""Work, cash and possessions in the builder."""

from collections.abc import Iterator

from dropleaf import Choice, Context, Figure, Option, Text, Toggle, Widget
from dropleaf_plugins.creation import Build, Problem, Step, Throw
from dropleaf_plugins.inventory import give
from dropleaf_plugins.wealth import add_recurring, post
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.combat import outfit
from dropleaf_rules.mystic.creation.gifts import is_mage
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.wealth.formulas import DOLLAR, STUDENT_LIVINGS, WEEKS, starting_cash, yearly_aid, yearly_pay
from dropleaf_rules.mystic.wealth.goods import GOODS
from dropleaf_rules.mystic.wealth.living import DOLLARS, KINDS, Means, plugin, set_up_home
from dropleaf_rules.mystic.wealth.possessions import HOMES, Estate

_SAVINGS = {"steady_job": 1500, "small_bequest": 250}  # Dollars, by the event of a character's history.
_IN_PLACE_OF_MAGIC = 500


def _living(build: Build) -> str:
    return build.text("living", "full_time")


def _cash(ctx: Context, draft: Draft, estate: Estate) -> dict[str, int]:
    past, protected = draft.past, "witness_protection" in draft.traits
    savings = _SAVINGS.get(past.event or "", 0)
    if past.event in ("training", "practice") and not is_mage(ctx, draft.build):
        savings = _IN_PLACE_OF_MAGIC
    cash = starting_cash(
        draft.stats["wealth"], _living(draft.build), parents_alive=past.parents_alive, protected=protected
    )
    return {
        "Starting cash": cash,
        "Savings": savings * DOLLAR,
        "From possessions": sum(each.dollars for each in estate.owned) * DOLLAR,
    }


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    draft = Draft(ctx, build)
    estate = Estate(ctx, draft)
    yield Step("life", "Life", 120, estate.parts)
    yield Step("work", "Work", 130, list(_work(ctx, draft, estate)))


def _work(ctx: Context, draft: Draft, estate: Estate) -> Iterator[Widget | Throw]:
    build, wealth = draft.build, draft.stats["wealth"]
    options = [Option(value=kind.id, label=kind.label, hint=kind.hint) for kind in KINDS.values()]
    options += [
        Option(value="wits", label="By your wits", hint="No wage, and twice the starting cash."),
        Option(value="none", label="No work"),
    ]
    yield Choice(name="living", label="How you live", options=options, value="full_time")
    yield Text(name="job_title", label="Job title", max_length=80, hint="Such as fencing coach.")
    yield Toggle(
        name="student", label="Student", hint="20 hours a week. You get aid and pay no rent, but have no credit."
    )
    if build.npc:
        yield Toggle(name="keeps_accounts", label="Has pay days and bills", hint="As a player character does.")
    result = f"{10 + (build.total('interest') or 0)}% a year, on any credit that you use"
    yield Throw("interest", "Interest rate", "1d10", result, "What your credit costs: 10 plus 1d10 percent a year.")
    yearly = yearly_pay(wealth, _living(build)) + yearly_aid(wealth) * build.flag("student")
    yield Figure(label="Pay a week", text=DOLLARS.show(yearly // WEEKS))
    yield Figure(label="Cash to shop with", text=DOLLARS.show(sum(_cash(ctx, draft, estate).values())))


@plugin.hook
def collect_problems(build: Build) -> Iterator[Problem]:
    if build.flag("student") and _living(build) not in STUDENT_LIVINGS:
        yield Problem("A student has time only for part-time or short-time work. Change how you live first.")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    draft, character = Draft(ctx, build), build.character
    estate, means = Estate(ctx, draft), ctx.data(character, Means)
    for label, amount in _cash(ctx, draft, estate).items():
        post(ctx, character, amount, label)
    for owned in estate.owned:
        if owned.ware:
            give(ctx, character, owned.ware, quantity=owned.quantity).ware = owned.ware.id or None
        elif owned.weapon:
            outfit(ctx, character, owned.weapon, ready=False)
    if any(draft.known_traits[key].wanted for key in draft.traits):
        give(ctx, character, GOODS.at(ctx)["false_papers"].ware)
    home, fees = HOMES[estate.times["home"] - 1]
    means.interest, means.owns_home = 10 + (build.total("interest") or 1), bool(estate.times["home"])
    person_of(ctx, character).story += [f"Owns {home.lower()}."] * means.owns_home
    if build.npc and not build.flag("keeps_accounts"):
        return
    means.student = build.flag("student")
    set_up_home(ctx, character, _living(build), build.text("job_title"))
    if means.owns_home:
        add_recurring(ctx, character, "Fees on the home", -fees * DOLLAR, "year", source="home")
    if estate.times["stock"]:
        dividend = 10 * draft.stats["wealth"] * DOLLAR
        add_recurring(ctx, character, "Dividend", dividend, "month", every=3, source="stock")
