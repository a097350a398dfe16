"""Checks: a die against a target number. A book supplies the abilities and the judging."""

from dropleaf_plugins.checks import commands  # noqa: F401  Importing it registers its commands.
from dropleaf_plugins.checks.check import (
    VERDICTS,
    Check,
    adjustment,
    figure,
    is_surely_allowed,
    modifier_field,
    prepare,
)
from dropleaf_plugins.checks.hooks import (
    Ability,
    Grade,
    Method,
    Rating,
    Result,
    Rolled,
    collect_abilities,
    decide_rating,
)
from dropleaf_plugins.checks.plugin import plugin

__all__ = [
    "VERDICTS",
    "Ability",
    "Check",
    "Grade",
    "Method",
    "Rating",
    "Result",
    "Rolled",
    "adjustment",
    "collect_abilities",
    "decide_rating",
    "figure",
    "is_surely_allowed",
    "modifier_field",
    "plugin",
    "prepare",
]
