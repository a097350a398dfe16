"""Magic: reserves, ways of casting, the casting's steps, and effects that last. A book supplies the arts and spells."""

from dropleaf_plugins.magic.castings import (
    Casting,
    Keeping,
    Quote,
    casting_of,
    existing,
    stored_spells,
)
from dropleaf_plugins.magic.display import TAB, sleep_button
from dropleaf_plugins.magic.effects import (
    Effect,
    Enchantment,
    effects_on,
    enchantments_by,
    end_effect,
    end_enchantment,
    marks_on,
)
from dropleaf_plugins.magic.fights import has_combat, is_helpless
from dropleaf_plugins.magic.holding import Mind, Pattern, held_spells, hold, levels_held
from dropleaf_plugins.magic.hooks import Art
from dropleaf_plugins.magic.pipeline import postpone
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.pools import Pool, available, begin_rest, disturb, recharge, spend
from dropleaf_plugins.magic.spells import LASTING, Spell, Working
from dropleaf_plugins.magic.waiting import interrupt

__all__ = [
    "LASTING",
    "TAB",
    "Art",
    "Casting",
    "Effect",
    "Enchantment",
    "Keeping",
    "Mind",
    "Pattern",
    "Pool",
    "Quote",
    "Spell",
    "Working",
    "available",
    "begin_rest",
    "casting_of",
    "disturb",
    "effects_on",
    "enchantments_by",
    "end_effect",
    "end_enchantment",
    "existing",
    "has_combat",
    "held_spells",
    "hold",
    "interrupt",
    "is_helpless",
    "levels_held",
    "marks_on",
    "plugin",
    "postpone",
    "recharge",
    "sleep_button",
    "spend",
    "stored_spells",
]
