"""Whether a character from a file could have been rolled, built and then grown."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.experience import experience_of
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.formulas import UNMODIFIABLE
from dropleaf_rules.almeta.character.person import Person, decide_almeta_at_maximum, person_of
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.creation.draft import modifiable, plugin
from dropleaf_rules.almeta.tables import (
    ATTRIBUTES,
    CHARACTERISTICS,
    EVENTS,
    MULTIPLIERS,
    RACES,
    SKILLS,
    STATIONS,
    figures,
)
from dropleaf_rules.almeta.talents.held import Gifts

_BEST_2D6, _BEST_2D10 = 12, 20
_BOOK_DICE = "2d10"


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    person = person_of(ctx, character)
    unknown = {*person.natives, *person.native_gains, *person.halves, *person.raised} - CHARACTERISTICS.at(ctx).keys()
    unknown |= person.banked.keys() - SKILLS.at(ctx).keys() | person.shares.keys() - formulas.AREAS.keys()
    if unknown:
        yield f'There is no characteristic, skill or share called "{min(unknown)[:40]}".'
    elif not person.by_hand:
        yield from _potential(ctx, person)
        yield from _background(ctx, person)
        yield from _spending(ctx, character, person)


def _potential(ctx: Context, person: Person) -> Iterator[str]:
    race, rows = RACES.at(ctx)[person.race], CHARACTERISTICS.at(ctx)
    for key, row in rows.items() if figures(ctx).native_dice == _BOOK_DICE else ():
        least, most = (formulas.native(roll, race.modifier(key)) for roll in (2, _BEST_2D10))
        if key in person.natives and not least <= person.born(key) <= most:
            yield f"Native {row.name} is {person.born(key)}, and that race rolls {least} to {most}."
    if (given := sum(map(person.multiplier, modifiable(ctx)))) > (budget := formulas.budget_halves(_BEST_2D6)):
        yield f"Its multipliers come to {given / 2:g}, and the best roll gives {budget / 2:g}."
    for key in UNMODIFIABLE:
        if person.raised.get(key):
            yield f"Characteristic points cannot raise {rows[key].name}."
        if person.multiplier(key) not in {row.halves for row in MULTIPLIERS.at(ctx).values()}:
            yield f"No roll gives that multiplier for {rows[key].name}."
    if person.at_maximum and not decide_almeta_at_maximum(ctx):
        yield "It started at Maximum, and this table does not."


def _background(ctx: Context, person: Person) -> Iterator[str]:
    age, station = person.starting_age, STATIONS[person.station].station
    best = formulas.increase_factor(age, station, _BEST_2D10, at_maximum=person.at_maximum)
    if person.shares:  # Without any, it was never through the builder.
        yield from formulas.share_problems(person.shares, best, at_maximum=person.at_maximum)

    def most(*kinds: str) -> int:
        outcomes = (*EVENTS.at(ctx).values(), *ATTRIBUTES.at(ctx).values())
        return formulas.event_rolls(age) * max((each.amount for each in outcomes if each.gives in kinds), default=0)

    if sum(person.native_gains.values()) > most("native", "physical_native"):
        yield "Its Natives have gained more than special events could give."
    if person.expertise_gained > most("expertise"):
        yield "It has more expertise than special events could give."


def _spending(ctx: Context, character: Character, person: Person) -> Iterator[str]:
    if (over := person.cp_spent + person.cp - person.initial("characteristic") - person.cp_gained) > 0:
        yield f"It has {over} more CP than it ever gained."
    # A liability may have come after the skill was paid for, so only talents count here.
    profile = Profile(ctx, person, [gift for gift in ctx.data(character, Gifts).held if not gift.liability])
    for known in profile.learned():
        if (known.el or 0) > known.limit:
            yield f"{known.skill.name} is at EL {known.el}, and its characteristics allow {known.limit}."
    experience = experience_of(ctx, character)
    held = profile.expertise_spent() + sum(person.banked.values()) + experience.balance
    if (over := held - person.initial("expertise") - person.expertise_gained - experience.earned) > 0:
        yield f"It has {over} more expertise than it ever gained."
