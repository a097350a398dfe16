"""The book's sums for `dropleaf calc`. They use its own tables, without a GM's changes."""

from dropleaf_rules.micea.calculators import building, fighting, sorcery  # noqa: F401  Importing registers.
