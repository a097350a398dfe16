"""Spirit shirts, and the kindreds that need none or cannot bear one."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Breakdown, Character, Context, Data, Model, Modifier, Name, Query, Seen
from dropleaf_plugins import combat
from dropleaf_plugins.magic import Pool, has_combat
from dropleaf_rules.norns.book import book, lent
from dropleaf_rules.norns.d100 import POWER_STRUGGLE
from dropleaf_rules.norns.needs import POW, WIL
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.powers.points import overnight
from dropleaf_rules.norns.scores import sacrifice
from dropleaf_rules.norns.wizardry import schools
from dropleaf_rules.norns.wizardry.composing import SHIRT_POINTS
from dropleaf_rules.norns.wizardry.formulas import SR_PER_ROUND

plugin = lent(
    "spirit_shirts",
    "Spirit shirts",
    "A wizard's shirt gives ten times the range, twice the duration and a fifth of the cost.",
    schools.plugin.id,
    needs=[POW, WIL],
)

Kindred = Literal["other", "high", "couranth", "tiev", "fey", "attuned"]
KINDREDS: dict[Kindred, tuple[str, str]] = {
    "other": ("None of these", "Needs a shirt"),
    "high": ("High kindred", "Needs no shirt"),
    "couranth": ("Couranth", "Needs no shirt"),
    "tiev": ("Tiev", "A shirt burns for d3 each SR"),
    "fey": ("Fey", "May attune in place of a shirt"),
    "attuned": ("Attuned fey", "Needs neither a shirt nor the open air, and takes double from iron"),
}
NATURALS: frozenset[Kindred] = frozenset({"high", "couranth", "attuned"})
_SHUT_OFF = -20
_BURNING = combat.ConditionType(
    "norns_shirt_burn", "Burned by a spirit shirt", "d3 each SR, until it is taken off.", drain=f"{SR_PER_ROUND}d3"
)


class Shirt(Model):
    name: Name
    power: Annotated[int, Field(ge=1, le=1000)] = 1
    worn: bool = True  # Against the skin.
    thread: bool = False  # Enchanted, so that it can hold spirits.


@plugin.data(Character)
class Wearer(Data):
    shirt: Annotated[Shirt | None, Seen.OWNERS] = None
    kindred: Annotated[Kindred, Seen.OWNERS] = "other"
    shut_off: Annotated[bool, Seen.OWNERS] = (
        False  # From the five elements, as under a heavy cloak or in a sealed room.
    )


def start_shirt(ctx: Context, character: Character, name: str) -> None:
    sacrifice(ctx, character, POW, 1)
    sacrifice(ctx, character, WIL, 1)
    ctx.data(character, Wearer).shirt = Shirt(name=name)


def working_shirt(ctx: Context, character: Character) -> Shirt | None:
    wearer = ctx.data(character, Wearer)
    return wearer.shirt if wearer.shirt and wearer.shirt.worn and not wearer.shut_off else None


def settle_burning(ctx: Context, character: Character) -> None:
    wearer = ctx.data(character, Wearer)
    if has_combat(ctx) and wearer.kindred == "tiev" and wearer.shirt and wearer.shirt.worn:
        combat.afflict(ctx, character, _BURNING.id)
    elif has_combat(ctx):
        combat.cure(ctx, character, _BURNING.id)


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    settle_burning(ctx, character)


@plugin.hook
def react_switched(ctx: Context, plugin: str) -> None:
    for character in ctx.all(Character) if plugin in ("combat", "norns.spirit_shirts") else ():
        settle_burning(ctx, character)


@plugin.hook
def collect_condition_types() -> Iterator[combat.ConditionType]:
    yield _BURNING


@plugin.hook
def decide_norns_shirt(ctx: Context, character: Character) -> str | None:
    if (kindred := ctx.data(character, Wearer).kindred) in NATURALS:
        return KINDREDS[kindred][0]
    return "Spirit shirt" if working_shirt(ctx, character) else None


@plugin.hook
def decide_norns_thread(ctx: Context, character: Character) -> str | None:
    shirt = ctx.data(character, Wearer).shirt
    return shirt.name if shirt and shirt.thread else None


@plugin.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    if shirt := working_shirt(ctx, character):
        most = Breakdown(modifiers=[line(f"POW of {shirt.name}", shirt.power)])
        yield Pool(SHIRT_POINTS, "Shirt points", most, overnight, "Most shirt points", on_token=False)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == POWER_STRUGGLE and (shirt := working_shirt(ctx, query.character)):
        yield line("Spirit shirt", shirt.power)
    elif schools.ELEMENTAL in query.tags:
        wearer = ctx.data(query.character, Wearer)
        if wearer.shut_off and wearer.kindred != "attuned":
            yield line("Shut off from the elements", _SHUT_OFF)


@plugin.hook
def collect_multipliers(ctx: Context, blow: combat.Blow) -> Iterator[combat.Multiplier]:
    if ctx.data(blow.target, Wearer).kindred == "attuned" and _is_iron(ctx, blow):
        yield combat.Multiplier("Iron against the attuned", 2, after_armour=True)


def _is_iron(ctx: Context, blow: combat.Blow) -> bool:
    """A host game does not say what its weapons are made of, so there any that is an item counts."""
    return "iron" in blow.weapon.tags or (not ctx.is_on(book.id) and blow.weapon.item is not None)
