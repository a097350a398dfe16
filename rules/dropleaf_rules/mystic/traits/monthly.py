"""Each month a distant relative may die, and someone may report a wanted character. The GM hears first."""

from dropleaf import Character, Choice, Context, Json, Model, Option, Question, Recurrence, report
from dropleaf_plugins import wealth
from dropleaf_plugins.advantages import grant, in_circumstance, revoke, traits_of
from dropleaf_plugins.combat import is_dead
from dropleaf_rules.mystic.character import stand_in
from dropleaf_rules.mystic.root import option
from dropleaf_rules.mystic.traits import held
from dropleaf_rules.mystic.traits.table import all_traits

plugin = option(
    "monthly_events",
    "Monthly events",
    "Each month a distant relative may die, and a wanted character may be reported.",
    requires=[held.plugin.id],
)

RELATIVE = "distant_relative"
_CHANCE = 5


class Whose(Model):
    character: str


class Bequest(Whose):
    amount: int


def _is_wanted(ctx: Context, traits: dict[str, int]) -> bool:
    return any(all_traits(ctx)[key].wanted for key in traits)


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    traits = held.held_by(ctx, character)
    if (
        character.ready
        and (RELATIVE in traits or _is_wanted(ctx, traits))
        and not ctx.scheduled(month_passes, character)
    ):
        ctx.repeat(month_passes, Whose(character=character.id), Recurrence(period="month"), about=[character])


@plugin.hook
def react_trait_changed(ctx: Context, character: Character) -> None:
    react_character_ready(ctx, character)


@plugin.hook
def react_switched(ctx: Context) -> None:
    for character in ctx.all(Character):
        react_character_ready(ctx, character)


@plugin.event
def month_passes(ctx: Context, whose: Whose) -> None:
    character = ctx.get(Character, whose.character)
    traits = {} if is_dead(ctx, character) else held.held_by(ctx, character)
    stayed_put = _is_wanted(ctx, traits) and not in_circumstance(ctx, character, "On the move")
    if stayed_put and (roll := ctx.roll("1d100")).total <= _CHANCE:
        report(ctx, character, "Someone reports them to the authorities", tone="bad", roll=roll, gm_only=True)
    for _ in range(traits.get(RELATIVE, 0)):
        if ctx.roll("1d100").total <= _CHANCE:
            _ask_about_will(ctx, character, int(ctx.roll("1d10").total) * stand_in(ctx, "bequest") * 100)


def _ask_about_will(ctx: Context, character: Character, amount: int) -> None:
    options = [
        Option(value="bequest", label=f"They leave ${amount // 100:,}"),
        Option(value="none", label="No bequest"),
    ]
    question = Question(
        id="bequest",
        title=f"A distant relative of {character} dies",
        fields=[Choice(name="will", label="The will", options=options)],
        character=character.id,
        gm=True,
        announced=False,
    )
    ctx.ask(question, read_will, Bequest(character=character.id, amount=amount))


@plugin.answer
def read_will(ctx: Context, bequest: Bequest, values: Json) -> None:
    character = ctx.get(Character, bequest.character)
    relatives = next((each for trait, each in traits_of(ctx, character) if trait.id == RELATIVE), None)
    revoke(ctx, character, RELATIVE)
    if relatives and relatives.copies > 1:
        grant(ctx, character, RELATIVE, count=relatives.copies - 1, note=relatives.note)
    amount = bequest.amount if values["will"] == "bequest" else 0
    report(ctx, character, "A distant relative dies" + (f", and leaves ${amount // 100:,}" if amount else ""))
    if ctx.is_on(wealth.plugin.id):
        wealth.post(ctx, character, amount, "Bequest")
