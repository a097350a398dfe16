"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest

from dropleaf import DAY, Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.norns import book
from tests.rules.norns.chaos.workshop import Workshop

CASES = [json.loads(line) for line in Path(__file__).with_name("essences.cases.jsonl").read_text().splitlines()]
BASIC = (3, 3, 3, 3, 4, 4, 4, 10)  # POW 12, INT 12, and the struggle is won.
HIGHER = (2, 1, 1, 10)  # POW 20 and INT 20.


class Shrine(Workshop):
    """POW 17, INT 14, CHA 15, WIL 9, 40 holiness, Melee 70, 13 hit points, armour 4 and an essence of knowledge."""

    def invoke(self, name, *faces, **values):
        self.pick(self.ada, "Invoke an essence", f"Invoke {name}", *faces, **values)

    def wield(self):
        self.ada.do("item.equip", item=self.ada.all("item")[-1]["id"], value=True)
        return self.weapon("(essence)")

    def essences(self, on=None):
        return self.rows("Essences", on)


@pytest.fixture
def shrine():
    return Shrine("invoker")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"]["kind"])
def test_case(case):
    assert calculate(book.calculators[case["calc"]], case["args"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("kind", "gives"),
    [
        ("defense_higher", {"others": 28, "armor": 32, "critical_armor": 26}),
        ("attack_damage", {"others": 43, "hit_bonus": 0, "con_damage": 20}),
        ("attack_skill", {"others": 43, "hit_bonus": 23, "con_damage": 0}),
        ("travel_higher", {"teleports": 23, "period": "month", "passengers": 20}),
        ("truth", {"uses": 23, "days": 23}),
    ],
)
def test_the_calculator_gives_only_what_the_kind_has(kind, gives):
    args = {"kind": kind, "power": 20, "intelligence": 23, "host_armor_max": 6}
    assert calculate(book.calculators["norns.essence"], args) == gives


def test_holiness_and_will_are_spent_win_or_lose(shrine):
    shrine.invoke("Higher defence", 2, 1, 1, 36)
    assert [shrine.value(label) for label in ("Holiness", "WIL", "Invested", "FREE")] == ["10", 7, "1 of 7", 17]
    with pytest.raises(Refusal, match="30 holiness, and Invoker has 10"):
        shrine.invoke("Sage")
    shrine.press(shrine.gm, "Award holiness", amount=3, deed="Mercy")
    shrine.edit(shrine.gm, "CHA as rolled", 3)
    with pytest.raises(Refusal, match="1 essences invested at most"):
        shrine.invoke("Defence")
    shrine.press(shrine.ada, "Dismiss")
    shrine.edit(shrine.gm, "WIL as rolled", 3)
    with pytest.raises(Refusal, match="1 WIL for good"):
        shrine.invoke("Defence")
    shrine.press(shrine.ada, "Give up invoking")
    assert shrine.value("FREE") == 18


def test_knowledge_helps_memory_and_lore_and_goes_into_a_file(shrine):
    copy = shrine.copy_by_file()
    assert [shrine.value(label, copy) for label in ("Memory", "Lore", "Invested")] == [45 + 19, 55 + 11, "1 of 7"]


def test_defence_stacks_with_armour_or_guards_a_door(shrine):
    shrine.invoke("Defence", *BASIC)
    shrine.harm(20, armour=True, tags="fire")
    assert shrine.hp(shrine.hero) == 13 - (20 - 12 - 4)
    shrine.invoke("Defence", *BASIC, form="thing", thing="The gate")
    shrine.press(shrine.gm, "Strike it", damage=15)
    assert "stops 12, and 3 gets through" in shrine.said()


def test_higher_defence_doubles_armour_and_keeps_it_against_a_critical(shrine):
    shrine.invoke("Higher defence", *HIGHER)
    shrine.harm(30, armour=True)
    assert shrine.hp(shrine.hero) == 13 - (30 - 20 - 8)
    shrine.gm.do("modifier.add", character=shrine.foe, label="Huge", target="damage", amount=24)
    shrine.be_struck(1, after=(6,))
    assert shrine.hp(shrine.hero) == 11 - (30 - 20 - 4)


def test_attack_for_skill_adds_to_hit_with_that_weapon_alone(shrine):
    shrine.invoke("Attack, for skill", *BASIC, subject="heavy")
    assert (shrine.chance(weapon=shrine.wield()), shrine.chance(weapon="unarmed")) == (82, 70)
    shrine.ada.do("item.drop", item=shrine.ada.all("item")[-1]["id"])
    shrine.press(shrine.ada, "Call to hand")
    shrine.wield()
    copy = shrine.copy_by_file()
    assert shrine.chance(copy, weapon="heavy") == 82


def test_attack_for_damage_needs_a_wound_and_a_struggle(shrine):
    shrine.edit(shrine.gm, "CON as rolled", 30, shrine.foe)
    shrine.invoke("Attack, for damage", *BASIC)
    weapon = shrine.wield()
    shrine.strike(50, after=(2,), weapon=weapon)
    shrine.strike(50, after=(3, 66), weapon=weapon)
    assert shrine.value("CON", shrine.foe) == 30
    shrine.strike(50, after=(3, 65), weapon=weapon)
    assert shrine.value("CON", shrine.foe) == 18


def test_higher_attack_shifts_and_kills(shrine):
    shrine.edit(shrine.gm, "CON as rolled", 30, shrine.foe)
    shrine.invoke("Higher attack", *HIGHER)
    shrine.wield()
    shrine.press(shrine.ada, "Shift", weapon="medium")
    weapon = shrine.weapon("Medium weapon (essence)")
    shrine.strike(90, after=(3, 96), weapon=weapon)
    assert (shrine.value("CON", shrine.foe), "Dead" in shrine.tags(shrine.foe)) == (10, False)
    shrine.strike(90, after=(3, 95), weapon=weapon)
    assert "Dead" in shrine.tags(shrine.foe)
    shrine.press(shrine.ada, "Dismiss: Essence of higher attack")
    assert not any("essence" in item["name"] for item in shrine.ada.all("item"))


def test_teleports_are_counted_by_the_year(shrine):
    shrine.edit(shrine.gm, "INT as rolled", 1)
    shrine.invoke("Travel", 1, 1, 1, 1, 10)
    shrine.press(shrine.ada, "Note this place", place="Home")
    with pytest.raises(Refusal, match="never been"):
        shrine.press(shrine.ada, "Travel", place="The moon")
    shrine.press(shrine.ada, "Travel", place="Home")
    shrine.answer()
    with pytest.raises(Refusal, match="no teleports left this year"):
        shrine.press(shrine.ada, "Travel", place="Home")
    shrine.wait(366 * DAY)
    assert "1 left this year, for 4 passengers" in shrine.essences()["Essence of travel"]


@pytest.mark.parametrize(
    ("name", "faces", "values", "miles"),
    [
        ("Travel", (1, 1, 1, 1, 10), {"form": "machine"}, 30),
        ("Travel", (1, 1, 1, 1, 10), {"form": "statue"}, 20),
        ("Higher travel", (1, 10), {"form": "machine", "doubled": "speed"}, 60),
    ],
)
def test_machines_and_statues(shrine, name, faces, values, miles):
    shrine.invoke(name, *faces, **values)
    shrine.press(shrine.ada, "Travel", place="Town", hours=2)
    assert f"make {miles} miles" in shrine.said()


def test_perfection_of_a_person_an_animal_and_an_object(shrine):
    shrine.invoke("Perfection", *BASIC)
    shrine.harm(3)
    shrine.wait(100)
    assert (shrine.value("CHA"), shrine.value("CON"), shrine.hp(shrine.hero)) == (21, 19, 16 - 2)
    with pytest.raises(Refusal, match="perfect already"):
        shrine.invoke("Perfection")
    wolf = shrine.table.sample("wolf")
    shrine.invoke("Perfection", form="animal", bearer=wolf)
    shrine.answer(*BASIC, answer="yes")
    shrine.answer(size=9)
    assert (shrine.value("STR", wolf), shrine.value("SIZ", wolf), shrine.tags(wolf)) == (18, 9, "Loyal")
    shrine.invoke("Perfection", *BASIC, form="thing", thing="A harp")
    shrine.answer(note="It never goes out of tune")
    assert "never goes out of tune" in shrine.said()


def test_truth_compels_answers_and_fades(shrine):
    shrine.edit(shrine.gm, "INT as rolled", 2)
    shrine.invoke("Truth", bearer=shrine.foe)
    shrine.answer(1, 1, 1, 10, answer="yes")
    assert (shrine.tags(), shrine.tags(shrine.foe)) == ("Cannot lie", "Compelled")
    for question in ("Who sent you?", "Why?"):
        shrine.press(shrine.ada, "Compel", words=question)
        shrine.answer(answer="The reeve")
    assert ("The answer: The reeve" in shrine.said(), shrine.tags(), shrine.tags(shrine.foe)) == (True, "", "")


def test_the_last_command_binds_for_its_days(shrine):
    shrine.edit(shrine.gm, "INT as rolled", 1)
    shrine.invoke("Truth", form="humility", bearer=shrine.foe)
    shrine.answer(1, 1, 1, 10, answer="yes")
    shrine.press(shrine.ada, "Compel", words="Kneel")
    assert (shrine.button(shrine.ada, "Compel"), shrine.tags(shrine.foe)) == (None, "Compelled")
    shrine.wait(DAY)
    assert shrine.tags(shrine.foe) == ""


def test_perfect_senses(shrine):
    shrine.edit(shrine.gm, "Set holiness", 90)
    shrine.give("Invisibility", on=shrine.foe)
    shrine.invoke("Perfect sense", *HIGHER, form="touch")
    shrine.press(shrine.ada, "Sense", target=shrine.foe)
    assert "chaos, and no magic" in shrine.said()
    shrine.press(shrine.gm, "Vanish", on=shrine.foe)
    assert shrine.chance() == 20
    shrine.invoke("Perfect sense", *HIGHER, form="sight")
    shrine.invoke("Perfect sense", *HIGHER, form="hearing")
    shrine.gm.do("condition.add", character=shrine.hero, condition="surprised")
    assert (shrine.chance(), shrine.tags()) == (70, "")


def test_a_sage_answers_those_who_can_follow(shrine):
    shrine.invoke("Sage", *HIGHER, form="called", subject="craft")
    assert shrine.value("Invested") == "1 of 7"
    shrine.press(shrine.ada, "Question", 95, words="How is it made?")
    shrine.answer(answer="With tin")
    shrine.gm.do("plugin.enable", plugin="norns.sage_understanding")
    for face, answer in ((50, "With lead"), (51, "With gold")):
        shrine.press(shrine.ada, "Question", face, words="And then?")
        shrine.answer(answer=answer)
    assert [shrine.ada.has_received(f"With {metal}") for metal in ("tin", "lead", "gold")] == [True, True, False]
    shrine.wait(DAY)
    assert "Essence of sage" not in shrine.essences()
