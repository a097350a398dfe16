"""Experience: earning it and spending it. A book says what earns it, and what it buys."""

from dropleaf_plugins.experience import display  # noqa: F401  Importing it registers what it holds.
from dropleaf_plugins.experience.advances import Advance, Lesson
from dropleaf_plugins.experience.awards import Experience, Payout, Scheme, award, experience_of, mark_used, pay
from dropleaf_plugins.experience.plugin import plugin

__all__ = [
    "Advance",
    "Experience",
    "Lesson",
    "Payout",
    "Scheme",
    "award",
    "experience_of",
    "mark_used",
    "pay",
    "plugin",
]
