from dropleaf import Plugin
from dropleaf_rules.mystic.root import option, part

plugin = part("creation", "Mystic Earth: creation", "The steps of making a character.", requires=["creation"])

BASE_POINTS = 150
POINTS_PER_NPC_YEAR = 10


def creation_option(name: str, title: str, description: str, *, default_on: bool = True) -> Plugin:
    return option(name, title, description, requires=[plugin.id], default_on=default_on)
