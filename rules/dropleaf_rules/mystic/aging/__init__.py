"""Ages, what the years do, and births."""

from dropleaf_rules.mystic.aging import ages, brackets, childbirth

plugins = [ages.plugin, brackets.plugin, childbirth.plugin]
