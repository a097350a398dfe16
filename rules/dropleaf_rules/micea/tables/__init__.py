"""The book's tables. The GM can edit every one."""

from dropleaf_rules.micea.tables.character import (
    ATTRIBUTES,
    CLANS,
    DIFFICULTIES,
    RACES,
    RELIGIONS,
    SKILLS,
    STANDINGS,
    TRAITS,
    Difficulty,
    Pair,
    Race,
    Skill,
    Standing,
)
from dropleaf_rules.micea.tables.figures import Figures, figures
from dropleaf_rules.micea.tables.gear import ARMOUR, GOODS, LOCATIONS, WEAPONS, Armour, Place, WeaponRow
from dropleaf_rules.micea.tables.gifts import ADVANTAGES, DISADVANTAGES, Gift
from dropleaf_rules.micea.tables.spells import SPELLS, Form

__all__ = [
    "ADVANTAGES",
    "ARMOUR",
    "ATTRIBUTES",
    "CLANS",
    "DIFFICULTIES",
    "DISADVANTAGES",
    "GOODS",
    "LOCATIONS",
    "RACES",
    "RELIGIONS",
    "SKILLS",
    "SPELLS",
    "STANDINGS",
    "TRAITS",
    "WEAPONS",
    "Armour",
    "Difficulty",
    "Figures",
    "Form",
    "Gift",
    "Pair",
    "Place",
    "Race",
    "Skill",
    "Standing",
    "WeaponRow",
    "figures",
]
