"""Critical hits."""

from collections.abc import Iterator

from dropleaf import Query
from dropleaf_plugins.checks import Grade, Result
from dropleaf_plugins.combat import Attack, Blow, Multiplier
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("criticals", "Critical hits", "An attack roll of 1 to 5 multiplies the damage, and may maim.")


@plugin.hook
def decide_grade(query: Query, result: Result) -> Grade | None:
    return "critical" if query.target == "attack" and result.face <= 5 else None


@plugin.hook
def collect_multipliers(blow: Blow) -> Iterator[Multiplier]:
    if isinstance(blow, Attack) and blow.roll and blow.roll.grade == "critical":
        yield Multiplier("Critical", 2)
