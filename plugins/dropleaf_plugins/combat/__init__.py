"""Combat: fights, turns, the attack pipeline, health and conditions. A book implements the steps."""

from dropleaf_plugins.combat import display, harm_commands, turn_commands  # noqa: F401  Importing registers them.
from dropleaf_plugins.combat.blows import Attack, Blow, Defence, Location, Save, Weapon
from dropleaf_plugins.combat.conditions import (
    Condition,
    ConditionType,
    Ended,
    afflict,
    cure,
    find_condition,
    unable_to_act,
)
from dropleaf_plugins.combat.encounter import Combatant, Encounter, combatant_of, counted, current_fight
from dropleaf_plugins.combat.health import Health, HealthChange, Wounds, heal, health_of, hurt, is_dead, kill, settle
from dropleaf_plugins.combat.hooks import Damage, Multiplier, Saved, Struck
from dropleaf_plugins.combat.pipeline import resolve
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turns import Initiative

__all__ = [
    "Attack",
    "Blow",
    "Combatant",
    "Condition",
    "ConditionType",
    "Damage",
    "Defence",
    "Encounter",
    "Ended",
    "Health",
    "HealthChange",
    "Initiative",
    "Location",
    "Multiplier",
    "Save",
    "Saved",
    "Struck",
    "Weapon",
    "Wounds",
    "afflict",
    "combatant_of",
    "counted",
    "cure",
    "current_fight",
    "find_condition",
    "heal",
    "health_of",
    "hurt",
    "is_dead",
    "kill",
    "plugin",
    "resolve",
    "settle",
    "unable_to_act",
]
