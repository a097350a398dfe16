"""Making a character."""

from dropleaf_rules.micea.creation import advantage, age, draft, files, npcs, purse, steps  # noqa: F401  Importing registers.

plugins = [draft.plugin, advantage.plugin, purse.plugin, age.plugin, npcs.plugin]
