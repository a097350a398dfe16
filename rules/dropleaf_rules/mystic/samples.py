"""Ready-made characters and foes, all our own."""

from dropleaf import Arrival, Character, Context
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.wealth import post, stop_recurring
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.combat import outfit
from dropleaf_rules.mystic.root import root
from dropleaf_rules.mystic.wealth.formulas import starting_cash
from dropleaf_rules.mystic.wealth.living import set_up_home


def _build(ctx: Context, character: Character, skills: dict[str, int], **fields: int) -> None:
    person = person_of(ctx, character)
    person.skills = skills
    for name, value in fields.items():
        setattr(person, name, value)


@root.sample("fencer", "Fencer", "A master of the rapier, quick and lightly dressed.")
def fencer(ctx: Context, character: Character) -> None:
    skills = {"light_swords": 10, "acrobatics": 3, "alertness": 4, "first_aid": 2, "read_write": 1}
    stats = {"appearance": 18, "education": 20, "hardiness": 20, "intuition": 18, "prowess": 25, "wealth": 26}
    _build(ctx, character, skills, **stats, extra_htk=10, height_in=70)
    outfit(ctx, character, "rapier")


@root.sample("detective", "Detective", "A watchful investigator with a revolver and a vest.")
def detective(ctx: Context, character: Character) -> None:
    skills = {"pistols": 6, "alertness": 6, "streetwise": 5, "hand_to_hand": 4, "first_aid": 3, "read_write": 1}
    stats = {"appearance": 14, "education": 25, "hardiness": 20, "intuition": 23, "prowess": 20, "wealth": 22}
    _build(ctx, character, skills, **stats, extra_htk=10, height_in=67)
    outfit(ctx, character, "revolver_38", "flak_jacket")


@root.sample("paramedic", "Paramedic", "Patches people up, and can look after herself with a staff.")
def paramedic(ctx: Context, character: Character) -> None:
    skills = {"emt": 7, "first_aid": 6, "staffs_and_polearms": 6, "driving": 4, "read_write": 1}
    stats = {"appearance": 16, "education": 24, "hardiness": 22, "intuition": 24, "prowess": 19, "wealth": 20}
    _build(ctx, character, skills, **stats, extra_htk=5, height_in=66)
    outfit(ctx, character, "quarterstaff", "heavy_clothing")


@root.sample("duellist", "Duellist", "A hired blade with a rapier and a leather jacket.", foe=True)
def duellist(ctx: Context, character: Character) -> None:
    _build(ctx, character, {"light_swords": 7}, hardiness=20, intuition=14, prowess=20, extra_htk=10)
    outfit(ctx, character, "rapier", "soft_jacket")


@root.sample("thug", "Thug", "Big, slow and carrying a club.", foe=True)
def thug(ctx: Context, character: Character) -> None:
    _build(ctx, character, {"bludgeons": 4, "hand_to_hand": 4}, hardiness=22, intuition=8, prowess=13)
    outfit(ctx, character, "club", "heavy_clothing")


@root.sample("gunman", "Gunman", "Keeps his distance with an automatic pistol.", foe=True)
def gunman(ctx: Context, character: Character) -> None:
    _build(ctx, character, {"pistols": 4}, hardiness=16, intuition=12, prowess=16)
    outfit(ctx, character, "auto_pistol_9mm")


@root.sample("lookout", "Lookout", "Watches from cover with a crossbow.", foe=True)
def lookout(ctx: Context, character: Character) -> None:
    _build(ctx, character, {"crossbows": 4, "alertness": 5, "stealth": 4}, hardiness=15, intuition=16, prowess=15)
    outfit(ctx, character, "light_crossbow")


# Ages, and for those fit to be players' characters: a living, a title and the skill behind it.
_AGES = {"fencer": 28, "detective": 38, "paramedic": 31, "mage": 20}
_JOBS = {
    "fencer": ("full_time", "Fencing coach", "light_swords"),
    "detective": ("full_time", "Investigator", "streetwise"),
    "paramedic": ("full_time", "Paramedic", "emt"),
    "mage": ("part_time", "Bookseller", None),
}


@root.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    """Foes get no job and no bills, which keeps them out of the digests."""
    character, sample = arrival.character, arrival.sample
    if sample not in _JOBS:
        return
    person, (living, title, trade) = person_of(ctx, character), _JOBS[sample]
    person.trade, person.certified = trade, [trade] if trade else []
    set_age(ctx, character, _AGES[sample], (1 + _AGES[sample] % 12, 14))
    post(ctx, character, starting_cash(person.wealth, living, parents_alive=True, protected=False), "Starting cash")
    set_up_home(ctx, character, living, title)
    if living == "part_time":
        stop_recurring(ctx, character, "rent")  # It lives at home, or the rent would be more than its pay.
