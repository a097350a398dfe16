"""Age bands, tiers of experience, and how fast a skill rises."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Model, Modifier, Name, RuleTable
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.skills import UNTRAINED
from dropleaf_rules.percentile.figures import Figures
from dropleaf_rules.percentile.numbers import BEST, Percent, line

Change = Annotated[int, Field(ge=1 - UNTRAINED, le=BEST - UNTRAINED)]
Points = Annotated[int, Field(ge=0, le=2000)]

YOUNGEST = 10
ANCIENT = "ancient"


class Changes(Model):
    accuracy: Change = 0
    action: Change = 0
    brawling: Change = 0
    looks: Change = 0
    melee: Change = 0
    might: Change = 0
    perception: Change = 0
    stamina: Change = 0
    status: Change = 0
    stealth: Change = 0
    wealth: Change = 0
    will: Change = 0


class Terms(Model):
    id: str
    name: Name
    from_age: int = Field(ge=YOUNGEST, le=1000)
    points: Points
    package: list[Percent]


class Band(Changes, Terms):
    def change(self, skill: str) -> int:
        return int(getattr(self, skill)) if skill in Changes.model_fields else 0

    def base(self, skill: str) -> int:
        return UNTRAINED + self.change(skill)


class Tier(Model):
    id: str
    name: Name
    npc: Points = Field(title="Points for an NPC")
    pc: Points = Field(title="Points for a player character")


class Rank(Model):
    id: str
    name: Name
    up_to: Percent
    most: Percent


BANDS = book.table(RuleTable("age band", Band, Path(__file__).with_name("bands.toml")))
TIERS = book.table(RuleTable("tier", Tier, Path(__file__).with_name("tiers.toml")))
RANKS = book.table(RuleTable("skill rank", Rank, Path(__file__).with_name("ranks.toml")))


def by_age(bands: Mapping[str, Band]) -> list[Band]:
    return sorted(bands.values(), key=lambda band: band.from_age)


def band_at(age: int, bands: Mapping[str, Band]) -> Band:
    ordered = by_age(bands)
    return next((band for band in reversed(ordered) if band.from_age <= age), ordered[0])


def point_lines(band: Band, tier: Tier, very_ancient: int, rules: Figures, *, npc: bool) -> list[Modifier]:
    return [
        line(band.name, band.points, band.name),
        line(tier.name, tier.npc if npc else tier.pc, "Closing lines"),
        line("Very ancient", rules.very_ancient_points * very_ancient, "Ancient"),
    ]


def rank_of(rating: int, ranks: Mapping[str, Rank]) -> Rank:
    ordered = sorted(ranks.values(), key=lambda rank: rank.up_to)
    return next((rank for rank in ordered if rating <= rank.up_to), ordered[-1])
