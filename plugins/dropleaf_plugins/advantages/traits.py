"""Traits are data. Those that a character holds add labelled lines to its sums."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Model, Modifier, Name, Prose, Query, Refusal, Seen
from dropleaf_plugins.advantages.plugin import plugin

MOST_COPIES = 1000


class Effect(Model):
    target: str  # A query's target, or one of its tags.
    amount: int
    when: str | None = None  # A circumstance that the GM toggles, such as "In sunlight".
    stacks: bool = True  # Each copy of the trait adds it again.


class Trait(Model):
    """A book can use this, or a subclass, as the row of a `RuleTable`."""

    id: str
    name: Name
    group: str
    description: Prose
    cost: int = 0  # Of one copy; a disadvantage's is negative.
    most: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 1
    grades: list[str] = []  # A name for each number of copies, where two copies are not simply twice one.
    effects: list[Effect] = []
    circumstances: list[str] = []  # Beyond those of its effects, for the book's own hooks to read.
    excludes: list[str] = []  # Traits that cannot be held with it. Naming a pair on either side is enough.

    def title(self, copies: int) -> str:
        if copies <= len(self.grades):
            return f"{self.name} ({self.grades[copies - 1]})"
        return self.name + (f" ×{copies}" if copies > 1 else "")

    def all_circumstances(self) -> list[str]:
        return list(dict.fromkeys([*self.circumstances, *(effect.when for effect in self.effects if effect.when)]))


class Held(Model):
    copies: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 1
    note: Annotated[Prose, Field(max_length=200)] = ""  # Which phobia, whose contact.


@plugin.data(Character)
class Traits(Data):
    held: Annotated[dict[str, Held], Seen.OWNERS] = {}
    circumstances: Annotated[dict[str, bool], Seen.OWNERS] = {}


@plugin.collects
def collect_trait_lists(ctx: Context) -> Iterable[Mapping[str, Trait]]:
    """The game's traits, by id. Every sum asks, so yield mappings that are made once."""
    return ()


@plugin.collects
def collect_trait_objections(ctx: Context, character: Character, trait: Trait) -> Iterable[str]:
    """Why a character in play cannot gain this trait, beyond what it `excludes`. The GM may override."""
    return ()


@plugin.reacts
def react_trait_changed(ctx: Context, character: Character, trait: str) -> None:
    """A character gained or lost a trait, or a copy of one."""


@plugin.reacts
def react_circumstance_changed(ctx: Context, character: Character, circumstance: str) -> None:
    """The GM toggled a circumstance."""


class _Lists(ChainMap[str, Trait]):
    """It asks before it looks, since a `RuleTable` refuses an id that it lacks."""

    def __getitem__(self, key: str) -> Trait:
        for each in self.maps:
            if key in each:
                return each[key]
        raise KeyError(key)


def known_traits(ctx: Context) -> Mapping[str, Trait]:
    return _Lists(*reversed(collect_trait_lists(ctx)))  # type: ignore[arg-type]  # It is only read.


def find_trait(ctx: Context, trait_id: str) -> Trait:
    if (trait := known_traits(ctx).get(trait_id)) is None:
        raise Refusal(f'There is no trait called "{trait_id[:40]}" in this game.', code="invalid")
    return trait


def traits_of(ctx: Context, character: Character) -> list[tuple[Trait, Held]]:
    """One whose rule is switched off is kept, and does nothing."""
    held = ctx.data(character, Traits).held
    known = known_traits(ctx) if held and ctx.is_on(plugin.id) else {}
    return [(known[key], each) for key, each in held.items() if key in known]


def unlisted_traits(ctx: Context, character: Character) -> list[str]:
    """The ids that it holds and no rule that is on lists."""
    known = known_traits(ctx)
    return [key for key in ctx.data(character, Traits).held if key not in known]


def copies(ctx: Context, character: Character, trait_id: str) -> int:
    """0 if it lacks the trait, or the trait's rule is off."""
    held = ctx.data(character, Traits).held.get(trait_id)
    return held.copies if held and ctx.is_on(plugin.id) and trait_id in known_traits(ctx) else 0


def in_circumstance(ctx: Context, character: Character, circumstance: str) -> bool:
    return ctx.is_on(plugin.id) and ctx.data(character, Traits).circumstances.get(circumstance, False)


def set_circumstance(ctx: Context, character: Character, circumstance: str, on: bool) -> None:
    circumstances = ctx.data(character, Traits).circumstances
    if circumstances.get(circumstance, False) != on:
        circumstances[circumstance] = on
        react_circumstance_changed(ctx, character, circumstance)


def grant(ctx: Context, character: Character, trait_id: str, *, count: int = 1, note: str = "") -> None:
    held = ctx.data(character, Traits).held
    had = held.get(trait_id)
    notes = "; ".join(filter(None, (had.note if had else "", note)))[:200]
    held[trait_id] = Held(copies=min(MOST_COPIES, count + (had.copies if had else 0)), note=notes)
    react_trait_changed(ctx, character, trait_id)


def revoke(ctx: Context, character: Character, trait_id: str) -> None:
    if ctx.data(character, Traits).held.pop(trait_id, None):
        react_trait_changed(ctx, character, trait_id)


def clash(trait: Trait, others: Iterable[Trait]) -> str | None:
    """Why it cannot be held beside these."""
    for other in others:
        if other.id != trait.id and (other.id in trait.excludes or trait.id in other.excludes):
            return f"Cannot be combined with {other.name}."
    return None


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for trait, held in traits_of(ctx, query.character):
        seen: set[tuple[int, str | None]] = set()
        for effect in trait.effects:
            # A roll that has two of a trait's tags still gets its line once.
            if not query.concerns(effect.target) or (effect.amount, effect.when) in seen:
                continue
            if effect.when is None or in_circumstance(ctx, query.character, effect.when):
                seen.add((effect.amount, effect.when))
                label = trait.name if effect.when is None else f"{trait.name} ({effect.when.lower()})"
                amount = effect.amount * (held.copies if effect.stacks else 1)
                yield Modifier(label=label, amount=amount, text=trait.description)
