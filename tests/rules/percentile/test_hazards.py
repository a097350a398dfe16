"""Ada's Sellsword has Stamina 45, Action 45 and Might 40, and wears leather all over."""

import pytest

from dropleaf import DAY, HOUR, MINUTE, Refusal
from dropleaf_rules.percentile.hazards.poisons import POISONS
from dropleaf_rules.percentile.hazards.traps import TRAPS

SKULL, CHEST, ARM = 1, 17, 41


def expose(duel, label, *faces, who=None, **terms):
    duel.table.script(*faces)
    duel.press(duel.gm, label, characters=[who or duel.hero], terms=terms)


def bruises(duel):
    widgets = duel.ada.entities[duel.hero]["sheet"]["health"]["widgets"]
    return next((each["value"] for each in widgets if each.get("label") == "Temporary damage"), 0)


@pytest.mark.parametrize(
    ("terms", "faces", "hp", "temporary"),
    [
        ({"feet": 29}, (4, 5), 36, 0),
        ({"feet": 9}, (), 45, 0),
        ({"feet": 50, "surface": "water"}, (4, 5), 45, 9),
        ({"feet": 30, "surface": "breaking"}, (4, 5, 6, 1, 2), 33, 0),
        ({"feet": 10, "surface": "breaking"}, (1, 9), 45, 0),
    ],
)
def test_a_fall_ignores_armour(duel, terms, faces, hp, temporary):
    expose(duel, "Fall", *faces, **terms)
    assert (duel.hp(duel.hero), bruises(duel), "Fall" in duel.tags(duel.hero)) == (hp, temporary, False)


@pytest.mark.parametrize(("liquid", "verdicts"), [(False, [True, False, False]), (True, [True, True, False])])
def test_fire_burns_each_round_and_sets_things_alight(fight, liquid, verdicts):
    expose(fight, "Fire", 50, 80, 81, 3, liquid=liquid)
    lines = fight.ada.card["lines"][:3]
    assert [line["text"].split(" (")[0] for line in lines] == ["Clothes", "Medium wooden shield", "Leather, full suit"]
    assert [line["verdict"] == "Catches fire" for line in lines] == verdicts
    fight.table.script(4)
    fight.next_round()
    assert (fight.hp(fight.hero), "Fire" in fight.tags(fight.hero)) == (38, True)
    fight.press(fight.gm, "Put out")
    fight.next_round()
    assert (fight.hp(fight.hero), "Fire" in fight.tags(fight.hero)) == (38, False)


def test_drowning_grows_harder_knocks_out_and_then_kills(duel):
    expose(duel, "Drowning")
    duel.wait(45 * 3 + 9)
    assert not duel.ada.has_received("drowning: Stamina")
    duel.wait(51, 45, 46, 9, 36, 9, 26, 9, 16, 9, 6, 9)
    assert bruises(duel) == 45
    duel.wait(12, 1, 7)
    assert (bruises(duel), duel.hp(duel.hero), "Down" in duel.tags(duel.hero)) == (46, 38, True)
    duel.wait(HOUR)
    assert duel.tags(duel.hero) == {"Dead"}


@pytest.mark.parametrize(("clothing", "taken"), [("none", 7), ("some", 4), ("winter", 0)])
def test_protection_against_cold(duel, clothing, taken):
    expose(duel, "Cold", clothing=clothing)
    duel.wait(10 * MINUTE, 46, 7)
    assert (bruises(duel), "Cold" in duel.tags(duel.hero)) == (taken, taken > 0)


def test_nobody_rests_in_the_cold_and_shelter_adds_to_rest(duel):
    duel.gm.do("combat.harm", character=duel.hero, damage="20", temporary=True)
    expose(duel, "Cold")
    duel.wait(2 * HOUR, *[1] * 12)
    assert bruises(duel) == 20
    duel.press(duel.gm, "Warming up")
    duel.wait(HOUR, 8)
    assert (bruises(duel), duel.tags(duel.hero)) == (20 - 8 - 5, {"Warming up"})
    duel.wait(3 * HOUR)
    assert (bruises(duel), duel.tags(duel.hero)) == (0, set())


@pytest.mark.parametrize(
    ("effort", "fighting", "taken"), [("resting", False, 2), ("working", False, 12), ("resting", True, 12)]
)
def test_heat_strikes_hourly_or_every_ten_minutes(duel, effort, fighting, taken):
    expose(duel, "Heat", effort=effort)
    if fighting:
        duel.gm.do("combat.start")
    duel.wait(HOUR, *[46, 2] * 6)
    assert bruises(duel) == taken


def test_starvation_wastes_skills_but_not_the_most_hit_points(duel):
    def figures():
        return [duel.rating(duel.hero, skill) for skill in ("Stamina", "Action", "Might", "Melee", "Lore")]

    expose(duel, "Starvation", skills=["melee"])
    duel.wait(10 * DAY - 1)
    assert figures() == [45, 45, 40, 60, 25]
    duel.wait(5 * DAY + 1)
    assert figures() == [35, 35, 32, 48, 25]
    assert (duel.hp(duel.hero), duel.ada.widget(duel.hero, "Hit points")["max"]) == (43, 45)
    duel.press(duel.gm, "Eating again")
    duel.wait(DAY)
    assert (figures(), duel.hp(duel.hero)) == ([40, 40, 36, 54, 25], 45)
    expose(duel, "Starvation")
    duel.wait(DAY)
    assert figures()[0] == 40
    duel.press(duel.gm, "Eating again")
    duel.wait(DAY)
    assert (figures(), duel.tags(duel.hero)) == ([45, 45, 40, 60, 25], set())


def test_wounds_heal_while_starving_and_starving_kills_in_the_end(duel):
    duel.gm.do("combat.harm", character=duel.hero, damage="10")
    expose(duel, "Starvation")
    duel.wait(12 * DAY)
    assert duel.hp(duel.hero) == 44
    duel.wait(300 * DAY)
    assert duel.tags(duel.hero) == {"Dead"}


TRAP_CASES = [
    ("acid", {}, (2, 3, 4), 7),
    ("arrows", {}, (4, CHEST), (4 + 3 - 2) * 2),
    ("spear", {}, (4, ARM), 4 + 5 - 2),
    ("large_explosive", {}, (1, 2, 3, 4), 10),
    ("small_explosive", {}, (1, 2), 3),
    ("small_explosive", {"damage": "1d100"}, (33,), 33),
    ("pit", {"size": 25}, (5, 6), 11),
    ("spikes", {}, (2, 5, ARM, 6, ARM), 7),
    ("rocks", {"size": 3}, (5, 6, 7), 18),
    ("collapse", {}, (40,), 40),
    ("needle", {}, (45,), 0),
    ("needle", {}, (46, 30), 30),
    ("slide", {}, (), 0),
    ("cage", {}, (), 0),
]


@pytest.mark.parametrize(("trap", "terms", "faces", "taken"), TRAP_CASES)
def test_a_trap(duel, trap, terms, faces, taken):
    expose(duel, "Trap", *faces, trap=trap, **terms)
    duel.wait(2 * MINUTE)
    assert (duel.hp(duel.hero), duel.gm.all("exposure")) == (45 - taken, [])


def test_every_trap_has_a_case():
    assert {case[0] for case in TRAP_CASES} == set(TRAPS.rows)


@pytest.mark.parametrize(("terms", "why"), [({"trap": "pit"}, "needs a size"), ({"damage": "lots"}, "lots")])
def test_a_trap_that_makes_no_sense_is_refused(duel, terms, why):
    with pytest.raises(Refusal, match=why):
        expose(duel, "Trap", **terms)


def test_poison_is_spread_out_unseen_and_a_cure_stops_the_rest(duel):
    expose(duel, "Poison", 31, 4, poison="slow", who=duel.foe)
    duel.wait(2 * HOUR)
    assert (duel.hp(duel.foe), "Poison" in duel.tags(duel.foe)) == (35 - 15, True)
    duel.press(duel.gm, "Cure")
    duel.wait(5 * HOUR)
    assert duel.hp(duel.foe) == 20
    assert not duel.ada.has_received('oison"')


@pytest.mark.parametrize("poison", POISONS.rows)
def test_a_dose_deals_all_its_damage_and_is_used_up(duel, poison):
    duel.rate(duel.foe, stamina=100)
    duel.gm.do("item.add", character=duel.hero, ware=f"poison_{poison}")
    duel.table.script(37, *[3] * (0 if poison == "instant" else int(POISONS[poison].duration[0])))
    duel.press(duel.gm, "Use a dose", victim=duel.foe)
    duel.wait(12 * HOUR)
    assert (duel.hp(duel.foe), duel.item(duel.hero, f"poison_{poison}")) == (63, None)


def build(duel, **values):
    return duel.press(duel.gm, "Add a door or wall", **values)["id"]


def test_a_door_stops_four_takes_no_turn_and_never_heals(duel):
    duel.gm.do("plugin.enable", plugin="percentile.quick_kill")
    duel.foe = door = build(duel, kind="door", hit_points=30)
    duel.gm.do("combat.start", characters=[duel.hero, door])
    assert duel.order() == [(duel.hero, 45)]
    duel.strike(1, 10, 1)
    duel.wait(3 * DAY)
    assert (duel.hp(door), duel.tags(door)) == (30 - (11 + 11 - 4), {"Inanimate", "Damaged"})
    duel.strike(1, 9)
    assert (duel.hp(door), duel.tags(door), duel.gm.prompts) == (0, {"Inanimate", "Destroyed"}, [])
    duel.gm.do("plugin.disable", plugin="hazards")
    duel.gm.do("combat.set_health", character=door, value=12)
    assert duel.hp(door) == 12
    copy = duel.gm.make("character.duplicate", character=door)
    assert "Inanimate" in duel.tags(copy)


def test_a_structure_falls_with_its_last_support(duel):
    with pytest.raises(Refusal, match="from 100 to 1000"):
        build(duel, kind="stone_wall", hit_points=99)
    posts = [build(duel, kind="wooden_wall") for _ in range(2)]
    roof = build(duel, kind="stone_wall", supports=posts)
    standing = []
    for post in posts:
        duel.gm.do("combat.harm", character=post, damage="29", armour=True)
        standing.append(duel.hp(roof))
    assert standing == [100, 0]
    [button] = duel.gm.card["buttons"]
    duel.gm.do(button["command"], **button["args"], characters=[duel.hero], terms={"damage": "12"})
    assert duel.hp(duel.hero) == 33
