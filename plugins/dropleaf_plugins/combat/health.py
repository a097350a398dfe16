"""Damage is counted here; the book says what it means. Falling, dying and death follow from its answer."""

from dataclasses import dataclass
from typing import Annotated

from dropleaf import Character, Context, Data, Seen
from dropleaf_plugins.combat.conditions import Ended, afflict, cure, end_at, find_condition
from dropleaf_plugins.combat.encounter import round_seconds
from dropleaf_plugins.combat.plugin import plugin


@plugin.data(Character)
class Wounds(Data):
    damage: Annotated[int, Seen.OWNERS] = 0
    temporary: Annotated[int, Seen.OWNERS] = 0


@dataclass(frozen=True, slots=True)
class Health:
    label: str
    current: int
    max: int
    word: str | None = None  # How hurt it looks, to anyone.
    conscious: bool = True
    rounds_to_live: int | None = None  # Set while dying.
    dead: bool = False


@dataclass(frozen=True, slots=True)
class HealthChange:
    character: Character
    before: Health
    after: Health


@plugin.decides
def decide_health(ctx: Context, character: Character) -> Health | None:
    """What a character's `Wounds` amount to."""


@plugin.reacts
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    """Damage was taken or healed, by any means."""


def health_of(ctx: Context, character: Character) -> Health:
    return decide_health(ctx, character) or Health("Damage", -ctx.data(character, Wounds).damage, 0)


def is_dead(ctx: Context, character: Character) -> bool:
    return find_condition(ctx, character, "dead") is not None


def hurt(ctx: Context, character: Character, amount: int, *, temporary: bool = False) -> None:
    """Takes damage that is past all armour, and says so on the current card."""
    wounds = ctx.data(character, Wounds)
    before = health_of(ctx, character)
    if temporary:
        wounds.temporary += amount
    else:
        wounds.damage += amount
    if ctx.has_card:
        after = health_of(ctx, character)
        left = (
            f"{wounds.temporary} temporary in all" if temporary else f"{after.label} {before.current} → {after.current}"
        )
        ctx.card.say(
            f"{character} takes {amount}: {left}" if amount else f"{character} is unharmed",
            tone="bad" if amount else "muted",
            seen_by=character.insiders(ctx),
            otherwise=f"{character} is {'wounded' if amount else 'unharmed'}",
        )
    settle(ctx, character, before)


def heal(ctx: Context, character: Character, amount: int, *, temporary: bool = False, overheal: bool = False) -> int:
    """Returns how much was healed. It does nothing for the dead."""
    wounds = ctx.data(character, Wounds)
    owed = wounds.temporary if temporary else wounds.damage
    healed = amount if overheal and not temporary else max(0, min(amount, owed))
    if not healed or is_dead(ctx, character):
        return 0
    before = health_of(ctx, character)
    if temporary:
        wounds.temporary -= healed
    else:
        wounds.damage -= healed
    settle(ctx, character, before)
    return healed


def kill(ctx: Context, character: Character) -> None:
    for passing in ("dying", "down", "stunned", "unconscious"):
        cure(ctx, character, passing)
    afflict(ctx, character, "dead")


def settle(ctx: Context, character: Character, before: Health) -> None:
    """Call it after anything that changes what `decide_health` answers."""
    after = health_of(ctx, character)
    if after.dead:
        kill(ctx, character)
    elif before.dead:
        cure(ctx, character, "dead")
    if not is_dead(ctx, character):
        if after.conscious:
            cure(ctx, character, "down")
        else:
            afflict(ctx, character, "down")
        _settle_dying(ctx, character, after)
    react_health_changed(ctx, HealthChange(character, before, after))


def _settle_dying(ctx: Context, character: Character, health: Health) -> None:
    dying = find_condition(ctx, character, "dying")
    if health.rounds_to_live is None:
        cure(ctx, character, "dying")
    elif dying is None:
        afflict(ctx, character, "dying", rounds=health.rounds_to_live)
    elif dying.until is not None:
        # A new wound can bring death nearer, but never restarts the count.
        end_at(ctx, dying, min(dying.until, ctx.now + health.rounds_to_live * round_seconds(ctx)))


@plugin.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    if ended.type == "dying" and ended.expired:
        kill(ctx, ended.character)
