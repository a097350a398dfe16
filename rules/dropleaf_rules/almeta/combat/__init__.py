"""Fighting. The book has no rules for it, so all but its values are our stand-in."""

from dropleaf_rules.almeta.combat import attacks, dodging, healing, rounds, wounds  # noqa: F401  Importing registers.

plugins = [rounds.plugin]
