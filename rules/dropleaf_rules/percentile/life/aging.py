"""Entering another age band: its changes replace the old band's, and the difference in points is there to spend."""

from collections.abc import Iterator
from itertools import pairwise

from dropleaf import Character, Context, report
from dropleaf_plugins.aging import AgeChange, Bracket
from dropleaf_plugins.combat import is_dead
from dropleaf_plugins.experience import experience_of
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.skills import SKILLS, set_rating, stored_rating
from dropleaf_rules.percentile.life.tables import BANDS, band_at, by_age
from dropleaf_rules.percentile.numbers import BEST

plugin = part("aging", "Skills change as a character enters each age band.", "aging")


@plugin.hook
def collect_brackets(ctx: Context) -> Iterator[Bracket]:
    for old, new in pairwise(by_age(BANDS.at(ctx))):
        yield Bracket(new.from_age, f"{new.name.lower()}, with {new.points - old.points:+} skill points")


@plugin.hook
def decide_ageless(ctx: Context, character: Character) -> bool | None:
    return is_dead(ctx, character) or None


@plugin.hook
def react_aged(ctx: Context, change: AgeChange) -> None:
    character = change.character
    old, new = (band_at(age, BANDS.at(ctx)) for age in (change.before, change.after))
    for skill in SKILLS.at(ctx).values():
        if shift := new.change(skill.id) - old.change(skill.id):
            before = stored_rating(ctx, character, skill.id)
            set_rating(ctx, character, skill.id, after := max(1, min(BEST, before + shift)))
            report(ctx, character, f"{skill.name} {before} → {after}", tone="muted")
    if points := new.points - old.points:
        # Not an award, which would be lost while experience is switched off.
        held = experience_of(ctx, character)
        held.balance, held.earned = held.balance + points, held.earned + points
