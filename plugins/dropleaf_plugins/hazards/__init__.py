"""Hazards: harm that nobody deals, at once or on the clock. A book says when each strikes, and how hard."""

from dropleaf_plugins.hazards.course import expose
from dropleaf_plugins.hazards.display import hazard_button
from dropleaf_plugins.hazards.exposures import Exposure, Harm, Hazard, can_rest, unhealable
from dropleaf_plugins.hazards.plugin import plugin

__all__ = ["Exposure", "Harm", "Hazard", "can_rest", "expose", "hazard_button", "plugin", "unhealable"]
