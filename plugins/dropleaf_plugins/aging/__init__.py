"""Aging: ages and birthdays. A book says at which ages a character changes, and how."""

from dropleaf_plugins.aging import sheet  # noqa: F401  Importing it registers what it holds.
from dropleaf_plugins.aging.ages import Age, AgeChange, Bracket, age_of, set_age
from dropleaf_plugins.aging.plugin import plugin

__all__ = ["Age", "AgeChange", "Bracket", "age_of", "plugin", "set_age"]
