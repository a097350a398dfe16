"""What a body has just now: its race's gifts in this form, and the circumstances that the GM has toggled."""

from typing import Annotated

from dropleaf import Character, Context, Data, Seen
from dropleaf_plugins.inventory import equipped
from dropleaf_rules.mystic.character import RACES, Race, person_of
from dropleaf_rules.mystic.character.body import height_class
from dropleaf_rules.mystic.character.races import Gift
from dropleaf_rules.mystic.root import part

plugin = part("races", "Mystic Earth: races and bodies", "Races, shapeshifting, height and movement.", requires=[])

SILVER, INDOORS, MISJUDGED = "Touching silver", "Indoors", "Judged for height"
HINDRANCES = ("On cluttered ground", "Moving stealthily", "Tracking")


@plugin.data(Character)
class Body(Data):
    circumstances: Annotated[list[str], Seen.OWNERS] = []
    undead: bool = False
    locked: Annotated[bool, Seen.NOBODY] = False  # It ends on the clock, so it stays out of copies.


def race_of(ctx: Context, character: Character) -> Race:
    return RACES.at(ctx)[person_of(ctx, character).race]


def is_in(ctx: Context, character: Character, circumstance: str) -> bool:
    return circumstance in ctx.data(character, Body).circumstances


def gifts_of(ctx: Context, character: Character) -> list[Gift]:
    person = person_of(ctx, character)
    gifts = RACES.at(ctx)[person.race].gifts_in(person.form, person.kind)
    return [gift for gift in gifts if gift.when is None or is_in(ctx, character, gift.when)]


def is_silver(name: str) -> bool:
    return "silver" in name.casefold().split()


def touches_silver(ctx: Context, character: Character) -> bool:
    return is_in(ctx, character, SILVER) or any(is_silver(item.name) for item in equipped(ctx, character))


def stature(ctx: Context, character: Character) -> str:
    inches = person_of(ctx, character).height_in
    return height_class(inches).id if inches else "average"


def misjudged_by(ctx: Context, character: Character) -> str | None:
    """Who sees this character with less Appearance for its height."""
    if (height := stature(ctx, character)) == "little" or (height == "small" and _frame(ctx, character) == "male"):
        return "taller people"
    if height == "tall" and _frame(ctx, character) == "female":
        return "shorter men"
    return "shorter people" if height == "towering" else None


def _frame(ctx: Context, character: Character) -> str:
    return person_of(ctx, character).frame


def circumstances_for(ctx: Context, character: Character) -> list[str]:
    race = race_of(ctx, character)
    own = [gift.when for gift in race.gifts if gift.when] + [SILVER] * race.shifts
    own += [INDOORS] * (stature(ctx, character) == "towering") + [MISJUDGED] * bool(misjudged_by(ctx, character))
    return [*dict.fromkeys(own), *HINDRANCES]
