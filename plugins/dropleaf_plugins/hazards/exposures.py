"""What a book supplies for a hazard, and what is kept on a character who is exposed to one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import JsonValue

from dropleaf import Character, Context, Entity, FormField, Link, Modifier, Refusal
from dropleaf_plugins.hazards.plugin import plugin


@plugin.entity
class Exposure(Entity):
    kind = "exposure"

    character: Annotated[str, Link.PART_OF]
    hazard: str
    label: str
    terms: dict[str, JsonValue] = {}  # What the GM put in the form.
    notes: dict[str, int] = {}  # For the book, such as a duration that it rolled.
    strikes: int = 0  # So far, counting the one in hand.
    failures: int = 0
    passes_in_a_row: int = 0
    dealt: int = 0

    def number(self, key: str) -> int:
        return value if isinstance(value := self.terms.get(key), int) else 0

    def text(self, key: str) -> str:
        return value if isinstance(value := self.terms.get(key), str) else ""


@dataclass(frozen=True, slots=True)
class Harm:
    damage: str | int  # A roll, or an amount that is already known.
    scale: Callable[[int], int] | None = None  # Changes what was rolled, as by halving it.
    save: str | None = None  # The ability whose roll avoids it.
    save_modifiers: Sequence[Modifier] = ()
    temporary: bool = False
    armour: bool = False  # It lands on a location, and armour counts.


def _once(ctx: Context, character: Character, exposure: Exposure) -> int | None:
    return None if exposure.strikes else 0


@dataclass(frozen=True, slots=True)
class Hazard:
    id: str
    label: str
    strike: Callable[[Context, Character, Exposure], Iterable[Harm]]
    wait: Callable[[Context, Character, Exposure], int | None] = _once  # Seconds to the next strike; None ends it.
    begin: Callable[[Context, Character, Exposure], None] | None = None
    fields: Sequence[FormField] = ()
    hint: str | None = None
    offered: bool = True  # The GM has a button for it.
    obvious: bool = True  # Shown to all who see the character, not just its insiders.
    helpful: bool = False
    stacks: bool = False  # Otherwise, exposing someone again only changes the terms.
    spoils_rest: bool = False
    holds_wounds: bool = False  # What it has dealt does not heal with time until it ends.
    relief: str | None = None  # A hazard that can follow it, such as warming up. Each hands its notes to the other.
    ending: str = "End"  # The button that stops it.


@plugin.collects
def collect_hazards(ctx: Context) -> Iterable[Hazard]:
    """The hazards of this game. A later one with the same id replaces an earlier."""
    return ()


def hazards_of(ctx: Context) -> dict[str, Hazard]:
    return {hazard.id: hazard for hazard in collect_hazards(ctx)}


def find_hazard(ctx: Context, hazard_id: str) -> Hazard:
    if (hazard := hazards_of(ctx).get(hazard_id)) is None:
        raise Refusal(f'There is no hazard called "{hazard_id[:40]}".', code="invalid")
    return hazard


def exposures_of(ctx: Context, character: Character) -> list[tuple[Exposure, Hazard]]:
    """One whose plugin is off is kept, and does nothing."""
    held = ctx.all(Exposure, of=character) if ctx.is_on(plugin.id) else []
    hazards = hazards_of(ctx) if held else {}
    return [(exposure, hazards[exposure.hazard]) for exposure in held if exposure.hazard in hazards]


def can_rest(ctx: Context, character: Character) -> bool:
    """For a book's recoveries, which are looked at again whenever the answer changes."""
    return not any(hazard.spoils_rest for _, hazard in exposures_of(ctx, character))


def unhealable(ctx: Context, character: Character) -> int:
    """The damage that time cannot heal just now."""
    return sum(exposure.dealt for exposure, hazard in exposures_of(ctx, character) if hazard.holds_wounds)
