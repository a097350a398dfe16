"""Ready-made mages, our own."""

from dropleaf import Character, Context
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.combat import outfit
from dropleaf_rules.mystic.magic.mages import make_mage
from dropleaf_rules.mystic.magic.plugin import plugin


@plugin.sample("mage", "Mage", "A young Wiccan who hexes, heals and throws fire.")
def mage(ctx: Context, character: Character) -> None:
    person = person_of(ctx, character)
    person.appearance, person.education, person.hardiness, person.intuition = 16, 30, 18, 25
    person.prowess, person.wealth, person.aptitude, person.extra_htk, person.height_in = 20, 13, 15, 10, 65
    person.skills = {"religion": 4, "meditation": 4, "spell_analysis": 3, "hand_to_hand": 4, "alertness": 4}
    person.skills |= {"staffs_and_polearms": 3, "first_aid": 2, "read_write": 1}
    spells = {"hex": 1, "light": 1, "detect_magic": 1, "quench": 1, "heal": 3, "fire_bolt": 4, "ward": 2}
    make_mage(ctx, character, "wiccan", 5, **spells, sleep=1, dispel=1, charm=1, blessing=1)
    outfit(ctx, character, "quarterstaff")


@plugin.sample("technomage", "Technomage", "Fights from the back with shocks and hexes.", foe=True)
def technomage(ctx: Context, character: Character) -> None:
    person = person_of(ctx, character)
    person.hardiness, person.intuition, person.prowess, person.aptitude = 14, 20, 14, 12
    person.skills = {"computer_operation": 5}
    make_mage(ctx, character, "technomage", 4, shock=4, hex=2, ward=1, dazzle=1, hold=1)
