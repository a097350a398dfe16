from dropleaf import Plugin
from dropleaf_rules.mystic.root import option, part

plugin = part(
    "combat",
    "Mystic Earth: combat",
    "Initiative, attacks and saves, weapons, armour, wounds and healing.",
    requires=["combat", "mystic.checks"],
)
arms = part("arms", "Mystic Earth: arms", "Weapons and armour to carry and buy.", requires=["inventory"])


def combat_option(name: str, title: str, description: str, *, default_on: bool = True) -> Plugin:
    return option(name, title, description, requires=[plugin.id], default_on=default_on)
