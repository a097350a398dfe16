"""It owns the flow and the state. What a character rolls, and what else fear does, is left to other plugins."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    HOUR,
    Button,
    Character,
    Context,
    Data,
    Id,
    Meter,
    Model,
    Modifier,
    Name,
    Option,
    Plugin,
    Query,
    Seen,
    Text,
)
from dropleaf_plugins.checks import prepare

PANIC = 3

plugin = Plugin(
    "fear",
    title="Fear",
    description="Frights build up to panic, and fade by the hour.",
    layer="subsystem",
    requires=["checks"],
)


@plugin.decides
def decide_nerve(ctx: Context, character: Character) -> str | None:
    """The ability that stands up to a fright. With none, every fright tells."""


@plugin.collects
def collect_fear_penalties(ctx: Context, level: int) -> Iterable[Modifier]:
    """What this much fear does to a character's sums. Each needs a `target`."""
    return ()


@plugin.reacts
def react_panicked(ctx: Context, character: Character) -> None:
    """A character's fear has reached its height. The fright's card is open."""


@plugin.data(Character)
class Fear(Data):
    level: Annotated[int, Field(ge=0, le=PANIC), Seen.OWNERS] = 0


class Who(Model):
    character: Id


class Fright(Who):
    cause: Name = "A fright"


@plugin.command("fear.frighten", "Frighten a character")
def frighten(ctx: Context, args: Fright) -> None:
    character = ctx.get(Character, args.character)
    ctx.post(f"{character}: {args.cause}", seen_by=character.audience(ctx))
    if (nerve := decide_nerve(ctx, character)) and prepare(ctx, character, nerve, target="fear").roll(ctx).passed:
        return
    fear = ctx.data(character, Fear)
    fear.level = min(PANIC, fear.level + 1)
    ctx.card.say(f"Fear {fear.level} of {PANIC}", tone="bad", seen_by=character.insiders(ctx))
    ctx.cancel(fade, character)
    ctx.schedule(fade, Who(character=character.id), at=ctx.now + HOUR, about=[character])
    if fear.level == PANIC:
        react_panicked(ctx, character)


@plugin.event
def fade(ctx: Context, who: Who) -> None:
    character = ctx.get(Character, who.character)
    fear = ctx.data(character, Fear)
    fear.level = max(0, fear.level - 1)
    if fear.level:
        ctx.schedule(fade, who, at=ctx.now + HOUR, about=[character])


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if level := ctx.data(query.character, Fear).level:
        yield from collect_fear_penalties(ctx, level)


@plugin.hook
def collect_targets() -> Iterator[Option]:
    """Lets the GM aim a modifier, or a rule without code, at this roll."""
    yield Option(value="fear", label="Rolls against fear")


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter]:
    if level := ctx.data(character, Fear).level:
        yield Meter(label="Fear", value=level, max=PANIC)


@plugin.hook
def collect_actions(character: Character) -> Iterator[Button]:
    cause = Text(name="cause", label="Cause", value="A fright", max_length=80)
    yield Button(
        label="Frighten", command="fear.frighten", args={"character": character.id}, fields=[cause], seen_by=GM_ONLY
    )
