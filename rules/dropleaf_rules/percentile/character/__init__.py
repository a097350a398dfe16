"""Skills, the sheet and checks."""

from dropleaf_rules.percentile.character import checks, sheet, stats  # noqa: F401  Importing registers.

plugins = [checks.plugin]
