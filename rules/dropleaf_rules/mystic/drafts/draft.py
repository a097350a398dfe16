"""What a build comes to, with defaults for whatever has not been chosen."""

from collections import Counter
from functools import cached_property
from typing import Literal

from dropleaf import Context
from dropleaf_plugins.creation import Build
from dropleaf_rules.mystic.character import RACES, SKILLS, STATS, Race, Stat, stand_in
from dropleaf_rules.mystic.character.body import LIMITED, SHAPES, height_class, nearest_height, stat_limits
from dropleaf_rules.mystic.character.races import Limited
from dropleaf_rules.mystic.character.skills import TEACHER_LEVEL
from dropleaf_rules.mystic.character.stats import Frame, Physique
from dropleaf_rules.mystic.drafts.past import Past
from dropleaf_rules.mystic.traits.held import disadvantages, plugin
from dropleaf_rules.mystic.traits.table import ADVANTAGES, DISADVANTAGES, all_traits, barred_by

CLERGY_SKILLS = ("religion", "philosophy")
CLERGY_RANKS = 3
_MOST_UNLIMITED = 10_000
_USUAL: dict[Stat, int] = {
    "appearance": 15,
    "education": 30,
    "hardiness": 20,
    "intuition": 20,
    "prowess": 20,
    "wealth": 20,
    "aptitude": 0,
}


class Draft:
    """Make a new one after each change to the build."""

    def __init__(self, ctx: Context, build: Build) -> None:
        self._ctx, self.build = ctx, build
        self.races, self.known_traits = RACES.at(ctx), all_traits(ctx)
        self.race: Race = self.races.get(build.text("race")) or self.races["human"]
        self.height = build.number("height", nearest_height(self.race, 68))
        self.physique: Physique = next((key for key in SHAPES if key == build.text("physique")), "average")
        self.frame: Frame = "female" if build.text("frame") == "female" else "male"

    @cached_property
    def traits(self) -> dict[str, int]:
        """Those taken under a rule that is now off are kept in the build, and count for nothing."""
        held: dict[str, int] = {}
        for key, rule, table in (("advantages", plugin, ADVANTAGES), ("disadvantages", disadvantages, DISADVANTAGES)):
            if self._ctx.is_on(rule.id):
                held |= {
                    trait: count for trait, count in self.build.basket(key).items() if trait in table.at(self._ctx)
                }
        return held

    def potential(self, trait: str) -> list[Limited]:
        """The stat that each copy is for."""
        chosen = [self.build.text(f"{trait}.{copy}") for copy in range(self.traits.get(trait, 0))]
        return [next((name for name in LIMITED if name == each), usual_potential(trait)) for each in chosen]

    @cached_property
    def limits(self) -> dict[Stat, tuple[int, int]]:
        limited = stat_limits(
            self.race,
            height_class(self.height),
            self.physique,
            ambidextrous="ambidextrous" in self.traits,
            inferior=self.potential("inferior_potential"),
        )
        known: dict[str, tuple[int, int]] = {name: limited[name] for name in LIMITED}
        return {name: known.get(name, (1, _MOST_UNLIMITED)) for name in STATS}

    @cached_property
    def bought(self) -> dict[Stat, int]:
        usual = {name: max(least, min(most, _USUAL[name])) for name, (least, most) in self.limits.items()}
        return {name: self.build.number(name, usual[name]) for name in STATS}

    @cached_property
    def past(self) -> Past:
        return Past(self._ctx, self.build, self.race, ageless="ageless" in self.traits, wealth=self.bought["wealth"])

    @cached_property
    def stats(self) -> dict[Stat, int]:
        """With the gifts of the past, and less the Wealth that certificates took."""
        stats = {
            name: max(bought, min(self.limits[name][1], bought + self.past.gifts[name]))
            for name, bought in self.bought.items()
        }
        stats["wealth"] -= self.certificate_cost
        return stats

    @cached_property
    def free_ranks(self) -> Counter[str]:
        ranks = Counter(self.past.ranks)
        ranks.update({skill for key in self.traits if (skill := self.known_traits[key].free_skill)})
        ranks.update(filter(None, [self.race.free_skill]))
        ranks["language"] += 1 + bool(self.race.language)
        ranks["familiarity_faith"] += 3 * (self.clergy != "none")
        skills = SKILLS.at(self._ctx)
        known = {key: n for key, n in ranks.items() if n and key in skills}  # A GM's edit can name any skill.
        return Counter(
            {key: n for key, n in known.items() if not barred_by(skills[key], self.traits, self.known_traits)}
        )

    @cached_property
    def ranks(self) -> dict[str, int]:
        skills, ranks = SKILLS.at(self._ctx), {}
        for key, count in (Counter(self.build.basket("skills")) + self.free_ranks).items():
            if skill := skills.get(key):
                ranks[key] = count if skill.several else min(count, TEACHER_LEVEL if skill.levelled else 1)
        return ranks

    @property
    def clergy(self) -> Literal["none", "unpaid", "paid"]:
        chosen = self.build.text("clergy")
        return "paid" if chosen == "paid" else "unpaid" if chosen == "unpaid" else "none"

    @property
    def trade(self) -> str | None:
        return chosen if (chosen := self.build.text("trade")) in self.ranks else None

    @cached_property
    def certified(self) -> list[str]:
        wanted = [*self.build.basket("certificates"), self.trade, *(CLERGY_SKILLS if self.clergy == "paid" else ())]
        return [key for key in dict.fromkeys(wanted) if key and key in self.ranks]

    @property
    def certificate_price(self) -> int:
        return stand_in(self._ctx, "certificate_wealth") * (1 + ("outside_timeline" in self.traits))

    @property
    def certificate_cost(self) -> int:
        grant = stand_in(self._ctx, "certificate_wealth") * self.past.fostered
        return max(0, self.certificate_price * len(self.certified) - grant)


def usual_potential(trait: str) -> Limited:
    return "prowess" if trait == "superior_potential" else "aptitude"
