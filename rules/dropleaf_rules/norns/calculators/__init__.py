"""The book's sums, for `dropleaf calc`."""

from dropleaf_rules.norns.calculators import basics, psionics, wizardry  # noqa: F401  Importing registers.
