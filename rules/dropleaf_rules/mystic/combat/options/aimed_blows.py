"""Aimed blows: a penalty to hit buys the choice of where."""

from collections.abc import Iterator

from dropleaf import Choice, Modifier, Option, Query
from dropleaf_plugins.combat import Attack, Blow, Location, Struck
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("aimed_blows", "Aimed blows", "Aim at a limb, the head or an eye, at a penalty to hit.")

PENALTIES = {"abdomen": 10, "arm": 30, "leg": 30, "head": 50, "groin": 60, "eye": 80}


def aimed_at(blow: object) -> str | None:
    place = blow.options.get("aim") if isinstance(blow, Attack) else None
    return place if isinstance(place, str) and place in PENALTIES else None


@plugin.hook
def collect_attack_options() -> Iterator[Choice]:
    places = [Option(value=place, label=place.capitalize()) for place in PENALTIES]
    yield Choice(name="aim", label="Aim", options=[Option(value="none", label="Anywhere"), *places])


@plugin.hook
def collect_modifiers(query: Query) -> Iterator[Modifier]:
    if query.target == "attack" and (place := aimed_at(query.about)):
        yield Modifier(
            id="aim", label=f"Aimed at the {place}", amount=-PENALTIES[place], rule="Aimed Blows", fixed=True
        )


@plugin.hook
def decide_location(blow: Blow) -> Struck | None:
    return Struck(Location(id=place, label=place.capitalize())) if (place := aimed_at(blow)) else None
