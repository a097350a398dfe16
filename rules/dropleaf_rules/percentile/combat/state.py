"""What the book keeps on a fighter, and its counts for the round."""

from typing import Annotated, get_args

from dropleaf import Character, Context, Data, Seen
from dropleaf_plugins.combat import Weapon, combatant_of, counted
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.combat.formulas import OFF_HAND, AttackKind

fighting = part("combat", "Initiative, attacks, defences and wounds.", "combat", "percentile.checks")

ACTIONS = "actions"
OFF_HAND_ACTIONS = "off_hand_actions"
DEFENSIVE = "defensive"
UNARMED = "unarmed"
INANIMATE = "inanimate"  # The condition of a door or a wall.

# Other rolls are tagged with their skill, and two kinds of attack share a skill's name.
_KINDS: dict[str, AttackKind] = {f"{kind}_attack": kind for kind in get_args(AttackKind)}


@fighting.data(Character)
class Fighter(Data):
    specialism: Annotated[str, Seen.OWNERS] = ""  # A weapon's id, or "unarmed".
    cover: Annotated[str, Seen.OWNERS] = ""  # A material.
    covered: Annotated[list[str], Seen.OWNERS] = []
    treated_at: Annotated[int | None, Seen.NOBODY] = None


def attack_tags(kind: AttackKind) -> list[str]:
    return [f"{kind}_attack"]


def kind_of(weapon: Weapon) -> AttackKind | None:
    """None for harm that is not one of this book's attacks."""
    return next((_KINDS[tag] for tag in weapon.tags if tag in _KINDS), None)


def next_action(ctx: Context, character: Character) -> int:
    return counted(ctx, character, ACTIONS) + 1


def off_hand_is_free(ctx: Context, character: Character) -> bool:
    return not counted(ctx, character, OFF_HAND_ACTIONS)


def has_acted(ctx: Context, character: Character) -> bool:
    return next_action(ctx, character) > 1 or not off_hand_is_free(ctx, character)


def spend_action(ctx: Context, character: Character, kind: str | None = None) -> None:
    if combatant := combatant_of(ctx, character):
        combatant.count(OFF_HAND_ACTIONS if kind in OFF_HAND else ACTIONS)


def defensive_steps(ctx: Context, character: Character) -> int:
    combatant = combatant_of(ctx, character)
    return combatant.this_fight.get(DEFENSIVE, 0) if combatant else 0
