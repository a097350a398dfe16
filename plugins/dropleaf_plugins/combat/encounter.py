"""The fight that is on, and each fighter's place in it."""

from typing import Annotated, Literal

from dropleaf import Breakdown, Character, Context, Entity, Link, Modifier, Position, feet_between, position_of
from dropleaf_plugins.combat.plugin import plugin

ENCOUNTER = "encounter"
METRES_PER_FOOT = 0.3048
ATTACKS, OTHER_ACTIONS = "attacks", "other_actions"


@plugin.entity
class Encounter(Entity):
    kind = "encounter"

    round: int = 0
    foes_answer: bool = False  # The GM's characters take the first answer to what a blow asks of them.
    awaits_answers: bool = False  # The foes have all struck, and the round ends once their blows are answered.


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
    started: bool = False  # Its turn has begun this round, though it may have been put off since.
    together: bool = False  # It shares this turn with a fighter of the same rank.
    held: bool = False  # It chose to wait, and comes last unless it steps in.
    late: bool = False  # It has been given a second turn, at the round's end.
    owed: list[Modifier] = []  # For the next round's initiative.
    origin: Position | None = None  # Where it stood when its latest turn began.
    moved_before: int = 0  # Feet, in the turn before that.

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher goes first. Fighters of equal rank act together."""
        return (not self.held, self.initiative.total, *self.tiebreak)

    @property
    def has_acted(self) -> bool:
        return self.phase == "done" or ATTACKS in self.this_round or OTHER_ACTIONS in self.this_round

    def count(self, name: str, amount: int = 1) -> None:
        for counts in (self.this_round, self.this_fight):
            counts[name] = counts.get(name, 0) + amount


def current_fight(ctx: Context) -> Encounter | None:
    return ctx.find(Encounter, ENCOUNTER)


def combatant_of(ctx: Context, character: Character) -> Combatant | None:
    return next(iter(ctx.all(Combatant, of=character)), None)


def answers_itself(ctx: Context, character: Character | None) -> bool:
    """Whether it takes the first answer to whatever it is asked, without troubling the GM."""
    is_foe = character is not None and not character.party and character.owner is None
    return is_foe and (fight := current_fight(ctx)) is not None and fight.foes_answer


def in_order(ctx: Context) -> list[Combatant]:
    return sorted(ctx.all(Combatant), key=lambda combatant: combatant.rank, reverse=True)


def counted(ctx: Context, character: Character, name: str) -> int:
    """So far this round; always 0 outside a fight."""
    combatant = combatant_of(ctx, character)
    return combatant.this_round.get(name, 0) if combatant else 0


def feet_moved(ctx: Context, character: Character) -> int:
    """In a straight line, since its latest turn began; always 0 outside a fight."""
    origin = next((ctx.peek(key, "origin") for key in ctx.ids(Combatant, of=character)), None)
    if origin is None or (here := position_of(ctx, character)) is None:
        return 0
    return feet_between(ctx, Position.model_validate(origin), here) or 0


@plugin.decides
def decide_round_seconds(ctx: Context) -> int | None:
    """How much game time a round takes; 6 seconds if no plugin says."""


def round_seconds(ctx: Context) -> int:
    return decide_round_seconds(ctx) or 6


@plugin.decides
def decide_distance_unit(ctx: Context) -> str | None:
    """A book that measures in metres answers "m". Rules are still given feet."""


def distance_in_words(ctx: Context, feet: int) -> str:
    return f"{feet * METRES_PER_FOOT:.0f} m" if decide_distance_unit(ctx) == "m" else f"{feet} ft"


def rounds_in_words(rounds: int) -> str:
    return f"{rounds} round{'s' * (rounds != 1)}"
