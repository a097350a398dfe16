"""What is stored of a character. Each stat is a sum, so that race, age and traits can add their own lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Breakdown, Character, Context, Data, Modifier, Prose, Query, Seen, tally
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


Form = Literal["human", "hybrid", "animal"]
Frame = Literal["male", "female"]
Physique = Literal["obese", "pot_bellied", "husky", "average", "athletic", "underweight"]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Words = Annotated[Prose, Field(max_length=200)]


@root.data(Character)
class Person(Data):
    appearance: Annotated[Score, Seen.OWNERS] = 10
    education: Annotated[Score, Seen.OWNERS] = 10
    hardiness: Annotated[Score, Seen.OWNERS] = 10
    intuition: Annotated[Score, Seen.OWNERS] = 10
    prowess: Annotated[Score, Seen.OWNERS] = 10
    wealth: Annotated[Score, Seen.OWNERS] = 10
    aptitude: Annotated[Score, Seen.OWNERS] = 0
    extra_htk: Annotated[Score, Seen.OWNERS] = 0

    skills: Annotated[dict[str, Score], Seen.OWNERS] = {}  # Ranks, or for a skill without them, how many are known.
    topics: Annotated[dict[str, Words], Seen.OWNERS] = {}  # By skill: which languages, which areas.
    certified: Annotated[list[str], Seen.OWNERS] = []
    trade: Annotated[str | None, Seen.OWNERS] = None  # The skill that earns its living.

    race: Annotated[str, Seen.OWNERS] = "human"
    kind: Annotated[Words, Seen.OWNERS] = ""  # Of animal, for a lycanthrope that has several.
    form: Annotated[Form, Seen.OWNERS] = "human"
    height_in: Annotated[int | None, Field(ge=1, le=1000), Seen.OWNERS] = None
    physique: Annotated[Physique, Seen.OWNERS] = "average"
    frame: Annotated[Frame, Seen.OWNERS] = "male"
    hand: Annotated[Literal["left", "right"], Seen.OWNERS] = "right"

    faith: Annotated[Words, Seen.OWNERS] = ""
    clergy: Annotated[Literal["none", "unpaid", "paid"], Seen.OWNERS] = "none"
    story: Annotated[list[Annotated[Prose, Field(max_length=500)]], Field(max_length=100), Seen.OWNERS] = []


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
    known = sum(line.amount for line in breakdown.modifiers if line.applied and line.seen_by is None)
    if known < (least := min(base.amount, 0 if name == "aptitude" else 1)):
        breakdown.add(f"Never below {least}", least - known)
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
