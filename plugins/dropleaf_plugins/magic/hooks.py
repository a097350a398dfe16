"""What a book supplies for casting.

Its rolls go through `collect_modifiers`, with the casting as the query's `about`: "cast" is asked for the caster, and
"magic_save", with the spell's tags, for a target.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dropleaf import Character, Context, FormField, Question
from dropleaf_plugins.combat import Weapon
from dropleaf_plugins.magic.castings import Casting, Quote
from dropleaf_plugins.magic.plugin import plugin


@dataclass(frozen=True, slots=True)
class Art:
    """A way of casting, with a button and a form of its own. The values of its fields arrive in `casting.options`."""

    id: str
    label: str
    fields: Sequence[FormField] = ()
    pools: Sequence[str] = ()  # What can pay. With several, the caster chooses which goes first.
    aimed: bool = True  # The form asks for targets.
    spot: bool = False  # The form asks for a place on the map.
    at_hand: bool = False  # Its button is beside the character's other actions, as well as on the sheet.


@plugin.collects
def collect_arts(ctx: Context, character: Character) -> Iterable[Art]:
    """The ways in which a character can work magic. Every sheet asks, so be quick about those with none."""
    return ()


@plugin.collects
def collect_casting_options(ctx: Context, character: Character, art: str) -> Iterable[FormField]:
    """More fields for an art's form."""
    return ()


@plugin.decides
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    """What a casting of your art takes. Roll nothing: previews ask, and so does each answer before "declare"."""


@plugin.reacts
def react_quoted(ctx: Context, casting: Casting) -> None:
    """`casting.quote` is drawn up, or a stored spell is about to be released. Amend it; change nothing else."""


@plugin.collects
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterable[Question]:
    """Choices to put to someone before `casting.step`. Each is asked once; its answer goes into `casting.answers`."""
    return ()


@plugin.reacts
def react_casting_step(ctx: Context, casting: Casting) -> None:
    """`casting.step` is done. A plugin may change the casting, or stop it. "aftermath" comes last, come what may."""


@plugin.decides
def decide_touch(ctx: Context, casting: Casting) -> Weapon | None:
    """What an unwilling target of a touch must be hit with. With none, the touch always lands."""


@plugin.decides
def decide_may_resist(ctx: Context, casting: Casting, target: Character) -> bool | None:
    """False for a target that is not asked and makes no save, such as a mindless one."""


@plugin.collects
def collect_immunities(ctx: Context, casting: Casting, target: Character) -> Iterable[str]:
    """Why the spell does nothing to this target. Only its insiders read the reason."""
    return ()
