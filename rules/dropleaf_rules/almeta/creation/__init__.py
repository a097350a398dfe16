"""Making a character."""

from dropleaf_rules.almeta.creation import background, draft, events, files, npcs, potential, spending, talents  # noqa: F401  Importing registers.

plugins = [draft.plugin, events.plugin, talents.plugin, npcs.plugin]
