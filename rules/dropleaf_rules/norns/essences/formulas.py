"""What each kind of essence gives, for the table and the calculator alike."""

from typing import Literal

from dropleaf import Model
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.numbers import Count, Positive, up

SAGE_SKILL = 110

Kind = Literal[
    "defense_basic",
    "defense_higher",
    "attack_damage",
    "attack_skill",
    "attack_higher",
    "travel_basic",
    "travel_higher",
    "perfection",
    "truth",
    "knowledge_basic",
    "sage",
]


class Gifts(Model):
    others: int | None = None
    armor: int | None = None
    critical_armor: int | None = None
    hit_bonus: int | None = None
    con_damage: int | None = None
    teleports: int | None = None
    period: Literal["year", "month"] | None = None
    passengers: int | None = None
    cha_bonus: int | None = None
    con_bonus: int | None = None
    regeneration: int | None = None
    uses: int | None = None
    days: int | None = None
    memory_bonus: int | None = None
    knowledge_bonus: int | None = None
    skill: int | None = None
    skill_to_follow: int | None = None


def gifts(kind: str, power: int, intelligence: int, host_armour: int = 0, task_skill: int = 0) -> Gifts:
    both = power + intelligence
    match kind:
        case "defense_basic":
            return Gifts(others=both // 2, armor=power)
        case "defense_higher":
            return Gifts(others=both * 2 // 3, armor=power + 2 * host_armour, critical_armor=power + host_armour)
        case "attack_damage" | "attack_skill" | "attack_higher":
            hit, harm = intelligence * (kind != "attack_damage"), power * (kind != "attack_skill")
            return Gifts(others=both, hit_bonus=hit, con_damage=harm)
        case "travel_basic" | "travel_higher":
            return Gifts(teleports=intelligence, period="year" if kind == "travel_basic" else "month", passengers=power)
        case "perfection":
            return Gifts(cha_bonus=6, con_bonus=6, regeneration=1)
        case "truth":
            return Gifts(uses=intelligence, days=intelligence)
        case "knowledge_basic":
            return Gifts(memory_bonus=intelligence, knowledge_bonus=power)
        case "sage":
            return Gifts(skill=SAGE_SKILL, skill_to_follow=up(task_skill, 2))
    return Gifts()


def most_invested(cha: int) -> int:
    return cha // 2


def conveyance(form: str, speed: int, load: int, doubled: str = "") -> tuple[int, int]:
    """Its speed and load, from those of the machine or of the statue's creature at the statue's scale."""
    halves = (3 if form == "machine" else 2) * (2 if doubled == "speed" else 1)
    return speed * halves // 2, load * (2 if doubled == "load" else 1)


class Invoked(Model):
    kind: Kind
    power: Positive
    intelligence: Positive
    host_armor_max: Count = 0
    task_skill: Count = 0


@book.calculator("norns.essence")
def essence(args: Invoked) -> Gifts:
    """What an essence of this POW and INT gives."""
    return gifts(args.kind, args.power, args.intelligence, args.host_armor_max, args.task_skill)
