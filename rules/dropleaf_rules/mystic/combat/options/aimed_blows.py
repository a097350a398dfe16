"""Aimed blows: a penalty to hit buys the choice of where."""

from collections.abc import Iterator

from dropleaf import Choice, Modifier, Option, Query
from dropleaf_plugins.combat import Attack, Blow, Location, Struck
from dropleaf_rules.mystic.combat.formulas.hitting import AIM, aim_line
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import Place

plugin = combat_option("aimed_blows", "Aimed blows", "Aim at a limb, the head or an eye, at a penalty to hit.")


def aimed_at(blow: object) -> Place | None:
    chosen = blow.options.get("aim") if isinstance(blow, Attack) else None
    return next((place for place in AIM if place == chosen), None)


@plugin.hook
def collect_attack_options() -> Iterator[Choice]:
    places = [Option(value=place, label=place.capitalize()) for place in AIM]
    yield Choice(name="aim", label="Aim", options=[Option(value="none", label="Anywhere"), *places])


@plugin.hook
def collect_modifiers(query: Query) -> list[Modifier]:
    return [aim_line(place)] if query.target == "attack" and (place := aimed_at(query.about)) else []


@plugin.hook
def decide_location(blow: Blow) -> Struck | None:
    return Struck(Location(id=place, label=place.capitalize())) if (place := aimed_at(blow)) else None
