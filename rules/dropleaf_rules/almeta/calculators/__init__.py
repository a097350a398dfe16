"""The formulas as `dropleaf calc` offers them. Importing a module registers its calculators."""

from dropleaf_rules.almeta.calculators import building, playing, values  # noqa: F401
