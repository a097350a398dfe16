"""Point buy, and skills that rise by use."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from dropleaf import Model, Refusal, total
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.skills import SKILLS
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.life.tables import ANCIENT, BANDS, RANKS, TIERS, YOUNGEST, band_at, point_lines, rank_of
from dropleaf_rules.percentile.numbers import BEST, Count, Percent


class CreationTerms(Model):
    age: Annotated[int, Field(ge=YOUNGEST)]
    role: Literal["pc", "npc"] = "npc"
    tier: str = "starting"
    very_ancient: Count = 0
    spend: dict[str, Count] = {}


class CreationResult(Model):
    """With one more key for each skill."""

    model_config = ConfigDict(extra="allow")

    band: str
    package: list[int]
    points: int
    points_left: int


@book.calculator("percentile.creation")
def creation(args: CreationTerms) -> CreationResult:
    """The points and the ratings of a new character."""
    band = band_at(args.age, BANDS.rows)
    if args.very_ancient and band.id != ANCIENT:
        raise Refusal("Only the ancient can be very ancient.", code="invalid")
    points = total(point_lines(band, TIERS[args.tier], args.very_ancient, figures(), npc=args.role == "npc"))
    ratings = {skill: band.base(skill) for skill in SKILLS.rows}
    for skill, spent in args.spend.items():
        ratings[SKILLS[skill].id] += spent
        if ratings[skill] > BEST:
            raise Refusal(f"{SKILLS[skill].name} would be {ratings[skill]}, above {BEST}.", code="invalid")
    if (left := points - sum(args.spend.values())) < 0:
        raise Refusal(f"That is {-left} more than the {points} points there are to spend.", code="invalid")
    return CreationResult(band=band.id, package=band.package, points=points, points_left=left, **ratings)


class ExperienceTerms(Model):
    skill: Percent
    award: int


class ExperienceResult(Model):
    band: str
    max_award: int
    skill: int


@book.calculator("percentile.experience")
def experience(args: ExperienceTerms) -> ExperienceResult:
    """A marked skill after the GM's award."""
    rank = rank_of(args.skill, RANKS.rows)
    if not 1 <= args.award <= rank.most:
        raise Refusal(f"At {args.skill}, the award must be from 1 to {rank.most}.", code="invalid")
    return ExperienceResult(band=rank.id, max_award=rank.most, skill=min(BEST, args.skill + args.award))
