"""Natural talents and liabilities, which any game may borrow."""

from dropleaf_rules.almeta.talents import acrobatics, borrowing, commands, held, linking, sheet  # noqa: F401  Importing registers.

plugins = [held.plugin, acrobatics.plugin]
