"""FREE: free will, as a budget that skills, magics, runes and quests all draw on."""

from dropleaf_rules.norns.free import sheet  # noqa: F401  Importing registers.
from dropleaf_rules.norns.free.budget import FREE_SKILL, Ties, can_spend_free, free_left, is_bound, plugin, require_free

__all__ = ["FREE_SKILL", "Ties", "can_spend_free", "free_left", "is_bound", "plugin", "require_free"]
