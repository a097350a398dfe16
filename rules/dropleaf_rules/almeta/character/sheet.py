"""The sheet: characteristics, skills, background and every derived value."""

from collections.abc import Iterator

from dropleaf import Character, Context, Figure, Grid, Note, Section, Tag, Widget
from dropleaf_plugins.checks import figure
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character.checks import SENSES
from dropleaf_rules.almeta.character.derived import VALUES
from dropleaf_rules.almeta.character.editing import editing_section
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.character.influence import influence_button
from dropleaf_rules.almeta.character.profile import Profile, Training
from dropleaf_rules.almeta.numbers import times
from dropleaf_rules.almeta.tables import CHARACTERISTICS, STATIONS, rows

_SKILLS_TAB, _BODY_TAB = "Skills", "Body"
_PERFECT_MEMORY = 100
_BODY = ("body_points", "life_points", "fatigue_points", "poison_resistance", "movement_rate", "move")
_CARRYING = ("portage", "lift", "lift_one_hand", "lift_two_hands")


def _values(profile: Profile, *keys: str) -> list[Figure]:
    return [Figure(label=VALUES[key].label, breakdown=profile.breakdown(key)) for key in keys]


@book.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    profile, rolls = Profile.of(ctx, character), ctx.is_on("checks")
    fighting = [*_values(profile, "ocv", "dcv", "dodge", "mdv"), Figure(label="CEL", text=str(profile.cel))]
    yield Section(id="fighting", title="Fighting", order=15, widgets=[*fighting])

    scores: list[Widget] = [
        Figure(
            label=row.name,
            breakdown=profile.score_breakdown(key),
            roll=figure(ctx, character, key).roll if rolls else None,
        )
        for key, row in CHARACTERISTICS.at(ctx).items()
    ]
    yield Section(id="characteristics", title="Characteristics", order=20, widgets=scores)
    yield Section(id="potential", title="Native and Maximum", order=22, folded=True, widgets=[potential(ctx, profile)])
    yield Section(id="background", title="Background", order=35, widgets=list(_background(ctx, profile)))

    learned = profile.learned()
    chances: list[Widget] = [figure(ctx, character, each.skill.id) for each in learned if rolls]
    yield Section(
        id="skills", title="Skills", tab=_SKILLS_TAB, order=30, widgets=[*chances, *_levels(profile, learned)]
    )
    influence, least = _values(profile, "influence", "influence_minimum")
    influence.roll = influence_button(character) if rolls else None
    senses = [figure(ctx, character, key) for key in SENSES if rolls]
    yield Section(
        id="senses", title="Influence and senses", tab=_SKILLS_TAB, order=31, widgets=[influence, least, *senses]
    )

    yield Section(
        id="body", title="Body", tab=_BODY_TAB, order=32, widgets=[*build(profile), *_values(profile, *_BODY)]
    )
    yield Section(id="carrying", title="Carrying", tab=_BODY_TAB, order=33, widgets=[*_values(profile, *_CARRYING)])
    spirit = _values(
        profile, "spirit_mass", "attunement", *(("casting", "mana_regeneration") if profile.magician else ())
    )
    spirit += [Figure(label="MEL", text=str(profile.person.mel))] if profile.magician else []
    yield Section(id="spirit", title="Spirit", tab=_BODY_TAB, order=34, widgets=[*spirit])
    yield editing_section(ctx, character)


def potential(ctx: Context, profile: Profile) -> Grid:
    person = profile.person

    def cells(row: rows.Characteristic) -> list[str]:
        key, current = row.id, profile.score(row.id)
        figures = (person.native(key), times(person.multiplier(key)), person.maximum(key), current)
        return [row.short, *map(str, figures), f"{bonus(current):+}"]

    columns = ["", "Native", "Times", "Max", "Current", "Bonus"]
    found = [cells(row) for row in CHARACTERISTICS.at(ctx).values()]
    return Grid(label="Characteristics", columns=columns, rows=found, numeric=[1, 2, 3, 4, 5])


def build(profile: Profile) -> list[Figure]:
    return [
        Figure(label="Height" if profile.race.humanoid else "Size", text=f"{profile.height} cm"),
        Figure(label="Mass", text=f"{profile.mass} kg"),
        Figure(label="Food points a day", text=str(profile.race.food)),
    ]


def _background(ctx: Context, profile: Profile) -> Iterator[Widget]:
    person = profile.person
    station = STATIONS[person.station]
    yield Figure(label="Race", text=profile.race.name)
    yield Figure(label="Station", text=str(station.station))
    yield Note(text=f"{station.name}.", tone="muted")
    if not ctx.is_on("aging"):
        yield Figure(label="Age", text=str(person.starting_age))
    if person.by_hand:
        yield Tag(text="Changed by the GM", tone="warning", hint="Its points need not add up.")


def _levels(profile: Profile, learned: list[Training]) -> Iterator[Widget]:
    def cells(known: Training) -> list[str]:
        levels = known.levels
        quality = str(levels.quality) if known.skill.goods else ""
        return [known.skill.name, str(known.el), str(levels.used), str(levels.maximum), quality]

    columns = ["Skill", "EL", "Used", "Max", "Goods"]
    yield Grid(label="Skill levels", columns=columns, rows=[cells(each) for each in learned], numeric=[1, 2, 3, 4])
    for known in learned:
        if banked := profile.person.banked.get(known.skill.id):
            yield Note(text=f"{banked} expertise is banked on {known.skill.name}.", tone="muted")
    criminal = any(gift.talent == "criminal" and not gift.liability for gift in profile.gifts)
    if criminal and "thief" in profile.els and profile.training("thief").levels.maximum >= _PERFECT_MEMORY:
        yield Note(text="Perfect memory: a born thief of this caliber forgets nothing.", tone="good")
