"""What a talent or liability is, how it is rolled, and what it does to a skill."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from dropleaf import Id, Model
from dropleaf_rules.almeta.numbers import up
from dropleaf_rules.almeta.tables import ROLLS
from dropleaf_rules.almeta.talents.catalogue import LIKENESSES, RANGES, Costs, Cover, Share, Talent, talents

Roller = Callable[[str, str], int]  # Takes a label and the dice.

EL_CAP = 80
_ARTISAN_COST_PER_EL = 2
_SHARES: dict[Share, Callable[[int], int]] = {
    "full": lambda rating: rating,
    "half_down": lambda rating: rating // 2,
    "half_up": lambda rating: up(rating, 2),
    "quarter_up": lambda rating: up(rating, 4),
}
# By talent, whom it is used on, and whether the skill is trained.
_ON_STRANGERS: dict[tuple[str, str, bool], Share] = {
    ("healer", "related", False): "half_up",
    ("healer", "strange", False): "quarter_up",
    ("healer", "strange", True): "half_up",
    ("animals", "strange", True): "quarter_up",
}


class Gift(Model):
    """A talent or a liability that a character has."""

    talent: str
    liability: bool = False
    ratings: dict[str, int]  # Keyed like its talent's `rating_dice`.
    picks: Annotated[int, Field(ge=1, le=6)] = 1
    chosen: Annotated[list[Id], Field(max_length=6)] = []

    @model_validator(mode="after")
    def _could_be_rolled(self) -> Self:
        if (row := talents().get(self.talent)) is None:
            raise ValueError("is not a talent in the book")
        dice = row.rating_dice
        if self.ratings.keys() != dice.keys() or any(self.ratings[key] not in RANGES[dice[key]] for key in dice):
            raise ValueError(f"has a rating that the dice of {row.name} cannot give")
        if len(self.chosen) > self.picks or (self.picks > 1 and not row.picks):
            raise ValueError(f"has more choices than {row.name} allows")
        return self

    @property
    def row(self) -> Talent:
        return talents()[self.talent]

    @property
    def key(self) -> str:
        return f"{'liability' if self.liability else 'talent'}:{self.talent}"

    @property
    def label(self) -> str:
        return f"{'Liability' if self.liability else 'Talent'}: {self.row.name}"


def roll_gift(talent: Talent, liability: bool, roll: Roller) -> Gift:
    ratings = {
        key: roll(f"Rating: {talent.name if key == talent.id else LIKENESSES[key].name}", dice)
        for key, dice in talent.rating_dice.items()
    }
    picks = roll("Terrains", talent.picks) if talent.picks else 1
    return Gift(talent=talent.id, liability=liability, ratings=ratings, picks=picks)


def roll_gifts(roll: Roller) -> list[Gift]:
    gifts: list[Gift] = []
    for _ in range(roll("Rolls on each table", "1d3")):
        for table in (ROLLS["talent"], ROLLS["liability"]):
            count, _, kind = table.result(roll(table.id.capitalize(), table.dice)).partition("_")
            for _ in range({"one": 1, "two": 2}.get(count, 0)):
                column = ROLLS["combat" if kind == "combat" else f"other{roll('Column', '1d3')}"]
                talent = talents()[column.result(roll("Skill", column.dice))]
                gifts = with_gift(gifts, roll_gift(talent, table.id == "liability", roll))
    return gifts


def with_gift(gifts: list[Gift], new: Gift) -> list[Gift]:
    """One that is repeated keeps the higher rating."""
    if (old := next((gift for gift in gifts if gift.key == new.key), None)) is None:
        return [*gifts, new]
    ratings = {key: max(rating, new.ratings[key]) for key, rating in old.ratings.items()}
    merged = old.model_copy(update={"ratings": ratings, "picks": max(old.picks, new.picks)})
    return [merged if gift is old else gift for gift in gifts]


def net_rating(gifts: Iterable[Gift], talent: str) -> int:
    """Negative for a liability."""
    return sum(gift.ratings[talent] * (-1 if gift.liability else 1) for gift in gifts if gift.talent == talent)


def share_of(rating: int, share: Share) -> int:
    return _SHARES[share](abs(rating)) * (-1 if rating < 0 else 1)


@dataclass(frozen=True, slots=True)
class Use:
    """A skill as it is being used."""

    family: str
    skill: str | None = None  # None: any terrain.
    trained: bool = True
    weapons: Collection[str] | None = ()  # Those in use. None: the game does not tell its weapons apart.
    on: str = ""  # "related" or "strange", for a patient or a beast.


@dataclass(frozen=True, slots=True)
class Applied:
    gift: Gift
    cover: Cover
    amount: int  # Negative for a liability.


def applications(gift: Gift, use: Use) -> Iterator[Applied]:
    row = gift.row
    for cover in row.covers:
        share = cover.share if use.trained else cover.untrained
        if share is None or use.family not in cover.families:
            continue
        if row.choice == "group" and use.family not in gift.chosen:
            continue
        if row.choice == "terrain" and use.skill not in (None, *gift.chosen):
            continue
        if row.choice == "weapon" and use.weapons is not None and not any(each in use.weapons for each in gift.chosen):
            share = "half_down"
        share = _ON_STRANGERS.get((row.id, use.on, use.trained), share)
        amount = share_of(gift.ratings[use.family if cover.dice else row.id], share)
        yield Applied(gift, cover, -amount if gift.liability else amount)


def strongest(found: Iterable[Applied]) -> list[Applied]:
    """The best talent and the worst liability, which net out."""
    ranked = sorted(found, key=lambda each: each.amount)
    return [each for each in ranked[-1:] if each.amount > 0] + [each for each in ranked[:1] if each.amount < 0]


@dataclass(frozen=True, slots=True)
class Levels:
    maximum: int
    used: int
    quality: int


def levels(el: int, base_maximum: int, applied: int, *, talented: bool, goods: bool) -> Levels:
    """`applied` is negative for a liability."""
    maximum = base_maximum + applied if talented else max(0, min(base_maximum, EL_CAP) + applied)
    only_quality = goods and talented
    used = max(0, min(maximum, el if only_quality else el + applied))
    return Levels(maximum, used, el + applied if only_quality else used)


def skill_costs(costs: Costs, learn: int, improve: int, *, liability: bool) -> tuple[int, int]:
    if costs == "none":
        return learn, improve
    if liability:
        return 2 * learn, (4 if costs == "scholastic" else 2) * improve
    if costs == "scholastic":
        return learn // 2, up(improve, 4)
    return up(learn, 2), _ARTISAN_COST_PER_EL if costs == "artisan" else up(improve, 2)
