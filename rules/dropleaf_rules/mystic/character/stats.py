"""What is stored of a character. Each stat is a sum, so that race, age and traits can add their own lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from dropleaf import Breakdown, Character, Context, Data, Modifier, Query, Seen, tally
from dropleaf_rules.mystic.root import root

Stat = Literal["appearance", "education", "hardiness", "intuition", "prowess", "wealth", "aptitude"]
STATS: dict[Stat, str] = {
    "appearance": "Appearance",
    "education": "Education",
    "hardiness": "Hardiness",
    "intuition": "Intuition",
    "prowess": "Prowess",
    "wealth": "Wealth",
    "aptitude": "Magical Aptitude",
}


@root.data(Character)
class Person(Data):
    appearance: Annotated[int, Seen.OWNERS] = 10
    education: Annotated[int, Seen.OWNERS] = 10
    hardiness: Annotated[int, Seen.OWNERS] = 10
    intuition: Annotated[int, Seen.OWNERS] = 10
    prowess: Annotated[int, Seen.OWNERS] = 10
    wealth: Annotated[int, Seen.OWNERS] = 10
    aptitude: Annotated[int, Seen.OWNERS] = 0
    skills: Annotated[dict[str, int], Seen.OWNERS] = {}  # Ranks, by skill. One without levels has 1 if it is known.
    race: Annotated[str, Seen.OWNERS] = "human"
    form: Annotated[Literal["human", "hybrid", "animal"], Seen.OWNERS] = "human"
    extra_htk: Annotated[int, Seen.OWNERS] = 0
    height_in: Annotated[int | None, Seen.OWNERS] = None


@dataclass(frozen=True, slots=True)
class StatScale:
    label: str
    times: int = 1
    over: int = 1


@root.collects
def collect_stat_scales(ctx: Context, character: Character, stat: Stat) -> Iterable[StatScale]:
    """What multiplies a stat once it is added up, rounding down: casting halves Prowess."""
    return ()


@root.collects
def collect_knacks(ctx: Context, character: Character) -> Iterable[str]:
    """Words for what changes a rule rather than a number, such as "ambidextrous" or "fast_metabolism"."""
    return ()


def person_of(ctx: Context, character: Character) -> Person:
    return ctx.data(character, Person)


def knacks_of(ctx: Context, character: Character) -> frozenset[str]:
    return frozenset(collect_knacks(ctx, character))


def rank_in(ctx: Context, character: Character, skill: str) -> int:
    return person_of(ctx, character).skills.get(skill, 0)


def stat_breakdown(ctx: Context, character: Character, name: Stat) -> Breakdown:
    """Modifiers aim at "stat:prowess" and the like."""
    base = Modifier(label=STATS[name], amount=getattr(person_of(ctx, character), name), fixed=True)
    breakdown = tally(ctx, Query(f"stat:{name}", character), [base])
    for scale in collect_stat_scales(ctx, character, name):
        # Scaled apart from any secret lines, so that the amount shown gives none of them away.
        known = sum(line.amount for line in breakdown.modifiers if line.applied and line.seen_by is None)
        breakdown.add(scale.label, known * scale.times // scale.over - known)
    return breakdown


def stat(ctx: Context, character: Character, name: Stat) -> int:
    return stat_breakdown(ctx, character, name).total


def stat_lines(ctx: Context, character: Character, name: Stat) -> list[Modifier]:
    """A stat as the first lines of another sum. Its secret lines stay secret there."""
    lines = stat_breakdown(ctx, character, name).modifiers
    return [line.model_copy(update={"id": None, "fixed": True}) for line in lines if line.applied]


def max_htk(ctx: Context, character: Character) -> Breakdown:
    """Hits to kill. Modifiers aim at "max_htk"."""
    extra = Modifier(label="Extra HTK", amount=person_of(ctx, character).extra_htk)
    return tally(ctx, Query("max_htk", character), [*stat_lines(ctx, character, "hardiness"), extra])
