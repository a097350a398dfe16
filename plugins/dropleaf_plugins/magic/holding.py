"""Spells held in mind. Each takes up some of a caster's capacity, and is studied into it over game time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import JsonValue

from dropleaf import (
    GM_ONLY,
    Audience,
    Button,
    Character,
    Choice,
    Context,
    Entity,
    Figure,
    Id,
    Link,
    Model,
    Option,
    Refusal,
    Row,
    Rows,
    Section,
    Seen,
    Widget,
    report,
    span_in_words,
)
from dropleaf_plugins.magic.fights import fight_is_on, fighter, is_helpless
from dropleaf_plugins.magic.plugin import plugin


@dataclass(frozen=True, slots=True)
class Pattern:
    """A spell in the form, and at the size, in which it can be held."""

    id: str
    name: str
    levels: int
    seconds: int  # To study it.


@dataclass(frozen=True, slots=True)
class Mind:
    capacity: int  # In levels.
    patterns: Sequence[Pattern]  # All that it could study.


@plugin.entity
class HeldSpell(Entity):
    kind = "held_spell"
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]
    pattern: Annotated[Id, Seen.OWNERS]
    ready_at: Annotated[int | None, Seen.NOBODY] = None  # Set while it is being studied.

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(ctx.peek(self.character, "owner"))

    def owners(self, ctx: Context) -> Audience:
        return self.audience(ctx)


@plugin.decides
def decide_mind(ctx: Context, character: Character) -> Mind | None:
    """What a character can hold, in a game where spells must be. Every sheet asks, so be quick about non-casters."""


def _in_mind(ctx: Context, character: Character, mind: Mind) -> list[tuple[HeldSpell, Pattern]]:
    """One that it could no longer study is kept, and takes no room."""
    patterns = {pattern.id: pattern for pattern in mind.patterns}
    return [(held, patterns[held.pattern]) for held in ctx.all(HeldSpell, of=character) if held.pattern in patterns]


def levels_held(ctx: Context, character: Character, mind: Mind) -> int:
    return sum(pattern.levels for _, pattern in _in_mind(ctx, character, mind))


def held_spells(ctx: Context, character: Character, mind: Mind) -> list[Pattern]:
    """Those ready to cast. If its capacity has shrunk, the latest are out of reach."""
    ready, room = [], mind.capacity
    for held, pattern in _in_mind(ctx, character, mind):
        room -= pattern.levels
        if room >= 0 and held.ready_at is None:
            ready.append(pattern)
    return ready


def hold(ctx: Context, character: Character, pattern: str) -> HeldSpell:
    """At once and unchecked, as for a ready-made character."""
    return ctx.add(HeldSpell(character=character.id, pattern=pattern))


class Study(Model):
    character: Id
    pattern: Id


class OneHeld(Model):
    held: Id


@plugin.command("magic.study", "Study a spell", who="anyone")
def study(ctx: Context, args: Study) -> None:
    """One after another: it starts when those already being studied are done."""
    character = ctx.owned(Character, args.character)
    mind = decide_mind(ctx, character) or Mind(0, ())
    if (pattern := next((each for each in mind.patterns if each.id == args.pattern), None)) is None:
        raise Refusal(f"{character} cannot study that spell.", code="invalid")
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    if fighter(ctx, character) or is_helpless(ctx, character):
        raise Refusal(f"{character} cannot study just now.")
    in_mind = [held for held, _ in _in_mind(ctx, character, mind)]
    if any(held.pattern == pattern.id for held in in_mind):
        raise Refusal(f"{character} has {pattern.name} in mind already.")
    if pattern.levels > (room := mind.capacity - levels_held(ctx, character, mind)):
        raise Refusal(
            f"{pattern.name} takes {pattern.levels} levels, with room for {max(0, room)}. Forget a spell first."
        )
    held = hold(ctx, character, pattern.id)
    held.ready_at = max([ctx.now, *(each.ready_at or 0 for each in in_mind)]) + pattern.seconds
    ctx.schedule(finish_studying, OneHeld(held=held.id), at=held.ready_at, about=[held])
    card = ctx.post(f"{character} studies {pattern.name}", seen_by=character.owners(ctx))
    card.say(f"Until {ctx.calendar.with_time(held.ready_at)}", tone="muted")


@plugin.event
def finish_studying(ctx: Context, due: OneHeld) -> None:
    held = ctx.get(HeldSpell, due.held)
    held.ready_at = None
    report(ctx, ctx.get(Character, held.character), "A spell is studied, and ready to cast", tone="good")


@plugin.command("magic.study_now", "Let a study's time pass")
def study_now(ctx: Context, args: OneHeld) -> None:
    held = ctx.get(HeldSpell, args.held)
    if fight_is_on(ctx):
        raise Refusal("In a fight, time passes round by round.")
    character = ctx.get(Character, held.character)
    ctx.post(f"Time passes while {character} studies", seen_by=character.audience(ctx))
    ctx.pass_time(max(0, (held.ready_at or 0) - ctx.now))


@plugin.command("magic.forget", "Forget a held spell", who="anyone")
def forget(ctx: Context, args: OneHeld) -> None:
    ctx.delete(ctx.owned(HeldSpell, args.held))


def holding_section(ctx: Context, character: Character, tab: str) -> Iterator[Section]:
    if (mind := decide_mind(ctx, character)) is None:
        return
    in_mind, ready = _in_mind(ctx, character, mind), held_spells(ctx, character, mind)
    widgets: list[Widget] = [
        Figure(label="Levels held", text=f"{levels_held(ctx, character, mind)} of {mind.capacity}"),
        Rows(rows=[_row(ctx, *each, ready=each[1] in ready) for each in in_mind], empty="None. Study one to cast it."),
    ]
    taken = {pattern.id for _, pattern in in_mind}
    options = [
        Option(value=each.id, label=each.name, hint=f"{_size(each)}, {span_in_words(each.seconds)}")
        for each in mind.patterns
        if each.id not in taken
    ]
    if options:
        button = Button(label="Study a spell", submit="Study", command="magic.study", args={"character": character.id})
        button.fields = [Choice(name="pattern", label="Spell", options=options)]
        widgets.append(button)
    yield Section(id="held_spells", title="Held in mind", tab=tab, order=42, widgets=widgets)


def _size(pattern: Pattern) -> str:
    return f"{pattern.levels} level{'s' * (pattern.levels != 1)}"


def _row(ctx: Context, held: HeldSpell, pattern: Pattern, *, ready: bool) -> Row:
    args: dict[str, JsonValue] = {"held": held.id}
    row = Row(id=held.id, title=pattern.name, detail=_size(pattern) if ready else "There is no longer room for it.")
    if held.ready_at is not None:
        row.detail = f"Being studied, until {ctx.calendar.with_time(held.ready_at)}"
        row.widgets.append(Button(label="Let the time pass", command="magic.study_now", args=args, seen_by=GM_ONLY))
    row.widgets.append(Button(label="Forget", title=f"Forget {pattern.name}", command="magic.forget", args=args))
    return row
