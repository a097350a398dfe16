"""The fight that is on, and each fighter's place in it."""

from typing import Annotated, Literal

from dropleaf import Breakdown, Character, Context, Entity, Link
from dropleaf_plugins.combat.plugin import plugin

ENCOUNTER = "encounter"


@plugin.entity
class Encounter(Entity):
    kind = "encounter"

    round: int = 0


@plugin.entity
class Combatant(Entity):
    """Whose turn it is lives here, not in an index, so adding, removing or reordering fighters cannot shift it."""

    kind = "combatant"

    encounter: Annotated[str, Link.PART_OF] = ENCOUNTER
    character: Annotated[str, Link.PART_OF]
    phase: Literal["waiting", "acting", "done"] = "waiting"
    initiative: Breakdown = Breakdown()
    tiebreak: list[int] = []
    this_round: dict[str, int] = {}  # Counts that start again each round, such as "attacks" and "defences".
    this_fight: dict[str, int] = {}

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher goes first. Fighters of equal rank act together."""
        return (self.initiative.total, *self.tiebreak)

    def count(self, name: str, amount: int = 1) -> None:
        for counts in (self.this_round, self.this_fight):
            counts[name] = counts.get(name, 0) + amount


def current_fight(ctx: Context) -> Encounter | None:
    return ctx.find(Encounter, ENCOUNTER)


def combatant_of(ctx: Context, character: Character) -> Combatant | None:
    return next(iter(ctx.all(Combatant, of=character)), None)


def in_order(ctx: Context) -> list[Combatant]:
    return sorted(ctx.all(Combatant), key=lambda combatant: combatant.rank, reverse=True)


def counted(ctx: Context, character: Character, name: str) -> int:
    """So far this round; always 0 outside a fight."""
    combatant = combatant_of(ctx, character)
    return combatant.this_round.get(name, 0) if combatant else 0


@plugin.decides
def decide_round_seconds(ctx: Context) -> int | None:
    """How much game time a round takes; 6 seconds if no plugin says."""


def round_seconds(ctx: Context) -> int:
    return decide_round_seconds(ctx) or 6
