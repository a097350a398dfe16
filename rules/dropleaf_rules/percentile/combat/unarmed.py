"""The attack that everyone has. It is a part of its own so that weapons, when there are any, come before it."""

from collections.abc import Iterator

from dropleaf import Context
from dropleaf_plugins.combat import Weapon
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.combat.state import UNARMED, attack_tags, fighting
from dropleaf_rules.percentile.figures import figures

plugin = part("unarmed", "Punches and kicks, which do temporary damage.", fighting.id)


@plugin.hook
def collect_weapons(ctx: Context) -> Iterator[Weapon]:
    yield Weapon(
        id=UNARMED,
        name="Bare hands",
        ability="brawling",
        kind=UNARMED,
        dice=figures(ctx).unarmed_die,
        tags=attack_tags("brawling"),
        hint="Temporary damage.",
    )
