"""Creation: a guided builder. A book describes the steps and the budgets, and applies the result."""

from dropleaf_plugins.creation import builder, finishing  # noqa: F401  Importing a module registers what it holds.
from dropleaf_plugins.creation.build import Build, pick
from dropleaf_plugins.creation.hooks import Basket, Budget, Offer, Problem, Step, Throw
from dropleaf_plugins.creation.plan import Plan
from dropleaf_plugins.creation.plugin import plugin

__all__ = ["Basket", "Budget", "Build", "Offer", "Plan", "Problem", "Step", "Throw", "pick", "plugin"]
