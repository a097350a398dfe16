"""A tiny game that uses creation, advantages, wealth, aging and experience, and nothing of any real book."""

from pathlib import Path
from typing import Annotated

from dropleaf import (
    DAY,
    Character,
    Choice,
    Data,
    Dice,
    Figure,
    Model,
    Modifier,
    Number,
    Option,
    Plugin,
    Query,
    RuleTable,
    Section,
    Seen,
    tally,
)
from dropleaf_plugins import advantages, aging, creation, experience, inventory, wealth
from dropleaf_plugins.advantages import Effect, Trait

book = Plugin("village", title="Village", description="A game for tests.", layer="ruleset", rulesets=["village"])


def part(subsystem):
    return Plugin(
        f"village.{subsystem}",
        title=subsystem,
        description="A part.",
        layer="ruleset",
        rulesets=["village"],
        requires=["village", subsystem],
    )


making, traits, money, years, growth = map(part, ("creation", "advantages", "wealth", "aging", "experience"))
PLUGINS = (book, making, traits, money, years, growth)


class Tool(Model):
    id: str
    name: str
    price: int
    damage: Dice | None = None
    tags: list[str] = []


TOOLS = book.table(RuleTable("tool", Tool, Path(__file__).with_name("village_tools.toml")))
FOLK = {"valley": 0, "hill": 1}
TRAITS = {
    trait.id: trait
    for trait in (
        Trait(id="strong", name="Strong", group="Good", description="Lifts.", cost=3, most=2, excludes=["weak"]),
        Trait(id="weak", name="Weak", group="Bad", description="Drops things.", cost=-2),
        Trait(id="pale", name="Pale", group="Bad", description="Burns.", cost=-1),
        Trait(id="ageless", name="Ageless", group="Good", description="Stays young.", cost=5),
    )
}
TRAITS["strong"].effects = [Effect(target="might", amount=2)]
TRAITS["pale"].effects = [Effect(target="might", amount=-1, when="In sunlight")]


@book.data(Character)
class Villager(Data):
    might: Annotated[int, Seen.OWNERS] = 5
    folk: Annotated[str, Seen.OWNERS] = "valley"
    can_swim: Annotated[bool, Seen.OWNERS] = False
    grudge: str = ""


@book.hook
def collect_sheet(ctx, character):
    villager = ctx.data(character, Villager)
    base = [Modifier(label="Might", amount=villager.might + FOLK[villager.folk], fixed=True)]
    widgets = [Figure(label="Might", breakdown=tally(ctx, Query("might", character), base))]
    tools = [TOOLS.at(ctx)[item.ware].name for item in inventory.carried(ctx, character) if item.ware]
    yield Section(id="body", title="Body", widgets=[*widgets, Figure(label="Tools", text=", ".join(tools))])


@book.hook
def collect_targets():
    yield Option(value="might", label="Might")


@book.sample("farmer", "Farmer", "In work.")
def farmer(ctx, character):
    ctx.data(character, Villager).grudge = "the miller"
    aging.set_age(ctx, character, 35, (2, 29))
    wealth.post(ctx, character, 10_000, "Savings")
    wealth.employ(ctx, character, wealth.Job(kind="field", title="Farmer"))
    wealth.add_recurring(ctx, character, "Rent", -4_000, "week")


def _taken(build):
    return [TRAITS[key] for key in build.basket("traits")]


@making.hook
def collect_steps(ctx, build):
    folk = Choice(name="folk", label="Folk", options=[Option(value=key, label=key) for key in FOLK])
    folk.options.append(Option(value="sea", label="sea", closed="The sea folk have sailed."))
    yield creation.Step("start", "Start", 1, [folk, creation.Throw("points", "Points", "2d6", locks=["folk"])])
    offers = [advantages.trait_offer(trait, _taken(build)) for trait in TRAITS.values()]
    might = Number(name="might", label="Might", value=3, min=3, max=15)
    yield creation.Step("body", "Body", 2, [might, creation.Basket("traits", "Add traits", offers)])


@making.hook
def collect_budgets(build):
    lines = [Modifier(label="Points", amount=5 + (build.total("points") or 0))]
    lines.append(Modifier(label="Might", amount=-build.number("might", 3)))
    lines += [Modifier(label=key, amount=-TRAITS[key].cost * n) for key, n in build.basket("traits").items()]
    yield creation.Budget("points", "Points", lines)


@making.hook
def react_built(ctx, build):
    villager = ctx.data(build.character, Villager)
    villager.might, villager.folk = build.number("might", 3), build.text("folk", "valley")
    for key, count in build.basket("traits").items():
        advantages.grant(ctx, build.character, key, count=count)
    aging.set_age(ctx, build.character, 20)
    wealth.post(ctx, build.character, 2_000, "Savings")
    wealth.add_recurring(ctx, build.character, "Rent", -100, "week")


@making.hook
def react_random_step(ctx, build, step):
    if step == "body":
        build.choices["might"] = creation.pick(ctx, range(3, 10))


@making.hook
def collect_file_objections(ctx, character):
    if ctx.data(character, Villager).might > 15:
        yield "Might is 15 at most."


@traits.hook
def collect_trait_lists():
    yield TRAITS


@money.hook
def decide_currency():
    return wealth.Currency(prefix="$", suffix="", per_unit=100)


@money.hook
def collect_wares(ctx):
    return [inventory.Ware(t.id, t.name, "Tools", price=t.price, stacks=True) for t in TOOLS.at(ctx).values()]


@money.hook
def decide_pay(job):
    return 52 * 5_000


@money.hook
def decide_review(ctx):
    roll = ctx.roll("1d10")
    if roll.total <= 2:
        return wealth.Review("Let go", roll, ends="let go", benefit=1_000, benefit_weeks=4)
    return wealth.Review("Kept on", roll)


@money.hook
def decide_can_hunt():
    return True


@money.hook
def decide_hunt(ctx):
    offer = wealth.JobOffer(job=wealth.Job(kind="field", title="Hand"), pay=52 * 5_000)
    return wealth.Hunt(offer=offer if ctx.roll("1d10").total == 10 else None)


@years.hook
def collect_brackets():
    return [
        aging.Bracket(age, "Might −1", [Modifier(label=f"Age {age}", amount=-1, target="might")]) for age in (40, 50)
    ]


@years.hook
def decide_ageless(ctx, character):
    return bool(advantages.copies(ctx, character, "ageless"))


@growth.hook
def decide_scheme():
    return experience.Scheme(categories=("Daring", "Wit"), per_mark=50)


@growth.hook
def collect_advances(ctx, character):
    yield experience.Advance("might", "Might +1", 100)
    closed = "Already known." if ctx.data(character, Villager).can_swim else None
    yield experience.Advance("swim", "Swimming", 200, closed=closed, lesson=experience.Lesson(3 * DAY, 1_000, 20))


@growth.hook
def collect_teacher_objections(ctx, teacher):
    if not ctx.data(teacher, Villager).can_swim:
        yield f"{teacher} cannot swim."


@growth.hook
def react_advanced(ctx, character, advance):
    villager = ctx.data(character, Villager)
    villager.might += advance == "might"
    villager.can_swim |= advance == "swim"
