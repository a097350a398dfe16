"""Twelve pairs of traits. Each pair sums to 100, and either side is rolled as a skill."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Button,
    Character,
    Choice,
    Context,
    Data,
    Figure,
    Id,
    Model,
    Name,
    Note,
    Number,
    Option,
    Query,
    Refusal,
    RuleTable,
    Section,
    Seen,
    Widget,
)
from dropleaf_plugins.checks import Ability, Method, Rating, modifier_field
from dropleaf_plugins.creation import Build, Step, pick
from dropleaf_rules.norns.book import lent, part
from dropleaf_rules.norns.creation.draft import TRAITS_STEP
from dropleaf_rules.norns.d100 import D100
from dropleaf_rules.norns.free import is_bound
from dropleaf_rules.norns.numbers import line

plugin = lent("traits", "Trait pairs", "Twelve pairs such as Valorous and Cowardly, each rolled as a skill.", "checks")
building = part("traits_in_creation", "Traits are set in the builder.", plugin.id, "norns.creation")
plugins = [plugin, building]

Share = Annotated[int, Field(ge=0, le=100)]
_EVEN, _TAG = 50, "trait_pair"


class Pair(Model):
    id: str
    name: Name
    opposite: Name


PAIRS = plugin.table(RuleTable("trait pair", Pair, Path(__file__).with_name("traits.toml")))


@plugin.data(Character)
class Temper(Data):
    first: Annotated[dict[str, Share], Seen.OWNERS] = {}  # The first side of each pair; the other has the rest.


def _sides(ctx: Context) -> dict[str, tuple[str, Pair, bool]]:
    """By ability: its label, its pair, and whether it is the first side."""
    return {
        f"trait_{'' if first else 'not_'}{pair.id}": (pair.name if first else pair.opposite, pair, first)
        for pair in PAIRS.at(ctx).values()
        for first in (True, False)
    }


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    return (Ability(key, label, "Trait pairs") for key, (label, _, _) in _sides(ctx).items())


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if not ability.startswith("trait_") or (side := _sides(ctx).get(ability)) is None:
        return None
    label, pair, first = side
    share = ctx.data(character, Temper).first.get(pair.id, _EVEN)
    return Rating(label, [line(label, share if first else 100 - share)], frozenset({_TAG}))


@plugin.hook
def decide_method(query: Query) -> Method | None:
    return D100 if _TAG in query.tags else None


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    shares = ctx.data(character, Temper).first
    sides = [Option(value=key, label=label) for key, (label, _, _) in _sides(ctx).items()]
    trait = Choice(name="ability", label="Trait", options=sides)
    change = Button(label="Change a trait", submit="Save", command="norns.set_trait", seen_by=GM_ONLY)
    change.args, change.fields = (
        {"character": character.id},
        [trait, Number(label="Rating", value=_EVEN, min=0, max=100)],
    )
    if not (character.party or shares):
        yield Section(id="trait_pairs", title="Trait pairs", order=37, folded=True, widgets=[change], seen_by=GM_ONLY)
        return
    widgets: list[Widget] = []
    for pair in PAIRS.at(ctx).values():
        share = shares.get(pair.id, _EVEN)
        widgets.append(Figure(label=f"{pair.name} / {pair.opposite}", text=f"{share} / {100 - share}"))
    roll = Button(label="Roll a trait", submit="Roll", command="check.roll", args={"character": character.id})
    roll.fields, roll.preview = [trait, modifier_field()], True
    locked = Note(text="Locked: there is no FREE left.", tone="warning")
    widgets += [roll, locked if is_bound(ctx, character) else change]
    yield Section(id="trait_pairs", title="Trait pairs", order=37, folded=True, widgets=widgets)


class NewShare(Model):
    character: Id
    ability: Id
    value: Share


@plugin.command("norns.set_trait", "Change a trait")
def set_trait(ctx: Context, args: NewShare) -> None:
    character = ctx.get(Character, args.character)
    if (side := _sides(ctx).get(args.ability)) is None:
        raise Refusal(f'There is no trait called "{args.ability[:40]}".', code="invalid")
    if is_bound(ctx, character):
        raise Refusal(f"{character} has no FREE left, so every trait is locked.")
    _, pair, first = side
    share = ctx.data(character, Temper).first[pair.id] = args.value if first else 100 - args.value
    ctx.post(f"{character}: {pair.name} {share}, {pair.opposite} {100 - share}", seen_by=character.owners(ctx))


@building.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    fields: list[Widget] = [Note(text="Each pair adds up to 100. They cost nothing.", tone="muted")]
    for pair in PAIRS.at(ctx).values():
        hint = f"{pair.opposite} {100 - build.number(f'trait_{pair.id}', _EVEN)}"
        fields.append(Number(name=f"trait_{pair.id}", label=pair.name, value=_EVEN, min=0, max=100, hint=hint))
    yield Step(*TRAITS_STEP, fields)


@building.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    for _ in range(3 if step == TRAITS_STEP[0] else 0):
        build.choices[f"trait_{pick(ctx, list(PAIRS.at(ctx)))}"] = pick(ctx, (20, 30, 70, 80))


@building.hook
def react_built(ctx: Context, build: Build) -> None:
    shares = {key: build.number(f"trait_{key}", _EVEN) for key in PAIRS.at(ctx)}
    ctx.data(build.character, Temper).first = {key: share for key, share in shares.items() if share != _EVEN}
