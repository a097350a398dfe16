"""Every talent that can be rolled, and the skills that it covers."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable
from dropleaf_rules.almeta.tables import SKILLS, WEAPONS

Share = Literal["full", "half_down", "half_up", "quarter_up"]
Costs = Literal["none", "animals", "artisan", "language_all", "scholastic"]

LEVEL_DICE, PERCENT_DICE, PER_SKILL = "1d3+2", "2d10", "per_skill"
RANGES = {LEVEL_DICE: range(3, 6), PERCENT_DICE: range(2, 21), "1d6+2": range(3, 9)}
OTHER_WEAPON = "other_weapon"  # One of another game that none of ours is like.


class Cover(Model):
    skills: list[str]
    share: Share = "full"
    untrained: Share | None = None
    costs: Costs = "none"
    dice: str | None = None  # Set if each of these skills has a rating of its own.

    @property
    def families(self) -> tuple[str, ...]:
        return (*weapon_skills(), OTHER_WEAPON) if self.skills == ["weapons"] else tuple(self.skills)


class Talent(Model):
    id: str
    name: str
    dice: str
    text: str
    covers: list[Cover]
    choice: Literal["weapon", "group", "terrain"] | None = None
    picks: str | None = None  # How many are chosen, if not one.
    rolled: bool = True  # False for one that only follows from another.

    @property
    def families(self) -> list[str]:
        return [family for cover in self.covers for family in cover.families if family != OTHER_WEAPON]

    @property
    def rating_dice(self) -> dict[str, str]:
        """By skill, or under the talent's own id if one rating serves for all."""
        if self.dice != PER_SKILL:
            return {self.id: self.dice}
        return {family: cover.dice for cover in self.covers for family in cover.families if cover.dice}


class Likeness(Model):
    id: str
    name: str
    like: list[str]
    broad: list[str]


LIKENESSES = RuleTable("skill", Likeness, Path(__file__).with_name("likenesses.toml"))
_SPECIAL = RuleTable("talent", Talent, Path(__file__).with_name("special.toml"))


@cache
def weapon_skills() -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.skill for row in WEAPONS.rows.values() if row.price is not None))


@cache
def talents() -> Mapping[str, Talent]:
    found = {}
    for skill in SKILLS.rows.values():
        if skill.kin == skill.id:
            armed = skill.id in weapon_skills()
            found[skill.id] = Talent(
                id=skill.id,
                name=skill.name,
                dice=LEVEL_DICE if skill.level else PERCENT_DICE,
                text="Full with one weapon, and half with the rest of its group." if armed else "",
                covers=[Cover(skills=[skill.id])],
                choice="weapon" if armed else None,
            )
    return {**found, **_SPECIAL.rows}
