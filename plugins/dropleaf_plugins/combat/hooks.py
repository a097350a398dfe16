"""What a book supplies for the steps of an attack.

Its sums go through `collect_modifiers`, with the attack or blow as the query's `about`: "attack" and "damage" are
asked for the attacker, and "defence", "soak" and "save" for the target.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dropleaf import Character, Context, FormField, Modifier, Question, Roll
from dropleaf_plugins.checks import Result
from dropleaf_plugins.combat.blows import Attack, Blow, Defence, Location, Save, Weapon
from dropleaf_plugins.combat.plugin import plugin


@dataclass(frozen=True, slots=True)
class Struck:
    location: Location
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Damage:
    dice: str | None
    base: Sequence[Modifier] = ()
    temporary: bool = False


@dataclass(frozen=True, slots=True)
class Multiplier:
    label: str
    times: int = 1
    over: int = 1  # Divisions come after all multiplications, and round down.
    after_armour: bool = False

    def applied_to(self, damage: int) -> int:
        return damage * self.times // self.over


@dataclass(frozen=True, slots=True)
class Saved:
    blow: Blow
    save: Save
    result: Result


@plugin.collects
def collect_weapons(ctx: Context, character: Character) -> Iterable[Weapon]:
    """What a character can attack with. The first is the default."""
    return ()


@plugin.collects
def collect_attack_options(ctx: Context, character: Character) -> Iterable[FormField]:
    """More fields for the attack form, such as where to aim. Their values arrive in `attack.options`."""
    return ()


@plugin.collects
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterable[str]:
    """Why the rules forbid this attack. The attacker reads them, and the GM may override them."""
    return ()


@plugin.collects
def collect_questions(ctx: Context, blow: Blow) -> Iterable[Question]:
    """Choices to put to someone before `blow.step`. Each is asked once; its answer goes into `blow.answers`."""
    return ()


@plugin.collects
def collect_defences(ctx: Context, attack: Attack) -> Iterable[Defence]:
    """What the target may answer a hit with. With none, it is not asked."""
    return ()


@plugin.decides
def decide_location(ctx: Context, blow: Blow) -> Struck | None:
    """Where the blow lands, in a game that cares."""


@plugin.decides
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    """The dice and the fixed lines of the damage, if not just the weapon's dice. Roll nothing: previews ask too."""


@plugin.collects
def collect_multipliers(ctx: Context, blow: Blow) -> Iterable[Multiplier]:
    """What multiplies or divides the damage, before armour or after it."""
    return ()


@plugin.collects
def collect_saves(ctx: Context, blow: Blow) -> Iterable[Save]:
    """The rolls that this wound calls for. The target is offered them in one prompt."""
    return ()


@plugin.reacts
def react_save(ctx: Context, saved: Saved) -> None:
    """One of those rolls was made."""


@plugin.reacts
def react_step(ctx: Context, blow: Blow) -> None:
    """`blow.step` is done. A plugin may change the blow, or stop it. "aftermath" comes last, hit or miss."""
