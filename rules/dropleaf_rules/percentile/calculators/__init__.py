"""The book's formulas, for `dropleaf calc`. Each calls what the table calls."""

from dropleaf_rules.percentile.calculators import checks, exchange, harm, hazards, life  # noqa: F401  Importing registers.
