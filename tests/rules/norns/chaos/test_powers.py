import pytest

from dropleaf import DAY, HOUR, Refusal
from dropleaf_rules.norns.chaos.tables import POWERS

ROUND = 10


def test_a_weapon_adds_its_dice_only_after_a_won_struggle(bearer):
    bearer.give("Weapon", points=20)
    bearer.strike(50, after=(56, 3))
    assert bearer.hp() == 11 - 1
    bearer.strike(50, after=(55, 2, 3, 3))
    assert bearer.hp() == 10 - (3 + 5 - 2)
    assert not bearer.ada.has_received("Their true POW")
    bearer.edit(bearer.ada, "In use", False)
    bearer.strike(50, after=(3,))
    assert bearer.hp() == 3


def test_armour_is_rolled_against_criticals_too_if_it_fits(bearer):
    bearer.give("Armour", points=10)
    bearer.be_struck(1, after=(6, 2))
    assert bearer.hp(bearer.hero) == 14 - (6 - 2)
    bearer.edit(bearer.gm, "SIZ as rolled", 15)
    bearer.be_struck(1, after=(6,))
    assert bearer.hp(bearer.hero) == 15 - 4 - 6


def test_a_ward_spoils_an_attack_and_a_search(bearer):
    bearer.give("Ward", points=20)
    bearer.be_struck(3, 3, 40)
    assert bearer.gm.card["lines"][-1]["verdict"] == "Miss"
    bearer.press(bearer.ada, "Hide", 5, 6)
    assert "11% off" in bearer.gm.prompts[0]["text"]


def test_a_drain_lasts_a_day_and_weakens_shapes_built_on_it(bearer):
    bearer.give("Drain", subject="strength")
    bearer.give("Weapon", points=20, on=bearer.foe)
    bearer.strike(50, after=(10, 4, 1))
    assert (bearer.value("STR", bearer.foe), bearer.rows(on=bearer.foe)["Weapon 20"]) == (7, "1d6 extra damage")
    bearer.wait(DAY)
    assert bearer.value("STR", bearer.foe) == 11
    bearer.press(bearer.gm, "Alter: Fang", on=bearer.foe, basis="strength", amount=10)
    assert bearer.rows(on=bearer.foe)["Weapon 20"] == "3d6 extra damage"


def test_a_projection_falls_off_with_range(bearer):
    bearer.give("Projection", points=30)
    fire = bearer.weapon("red fire")
    assert [bearer.chance(weapon=fire, metres=metres) for metres in (3, 6, 18)] == [100, 90, 55]
    bearer.strike(90, after=(3, 3, 2), weapon=fire, metres=6)
    assert bearer.hp() == 11 - (8 - 2)


def test_a_snarl_holds_until_it_frays_or_is_broken(bearer):
    bearer.give("Snarl", points=40)
    with pytest.raises(Refusal, match="reaches 3 m"):
        bearer.strike(weapon=bearer.weapon("snarl"), metres=4)
    bearer.strike(90, after=(3, 3, 3, 3, 46), weapon=bearer.weapon("snarl"))
    with pytest.raises(Refusal, match="snarled"):
        bearer.be_struck()
    bearer.wait(ROUND, 2, 56)
    assert (bearer.tags(bearer.foe), bearer.hp()) == ("Snarled", 11)
    bearer.wait(ROUND, 1, 60)
    assert bearer.tags(bearer.foe) == ""


@pytest.mark.parametrize(("deep", "left"), [(False, -2), (True, 0)])
def test_regeneration_stops_below_zero_unless_paid_for_twice(bearer, deep, left):
    bearer.give("Regeneration", points=40, deep=deep)
    bearer.harm(5)
    bearer.wait(10 * ROUND)
    assert bearer.hp(bearer.hero) == 11
    bearer.harm(13)
    bearer.wait(10 * ROUND)
    assert bearer.hp(bearer.hero) == left


def test_healing_works_once_a_day(bearer):
    bearer.give("Healing")
    bearer.harm(9, bearer.foe)
    bearer.press(bearer.ada, "Heal", 2, 3, target=bearer.foe)
    assert bearer.hp() == 7
    with pytest.raises(Refusal, match="again on"):
        bearer.press(bearer.ada, "Heal")
    bearer.wait(DAY)
    bearer.press(bearer.ada, "Heal", 6, 6, target=bearer.foe)
    assert bearer.hp() == 11


def test_desire_is_used_up_and_a_transmutation_fades(bearer):
    bearer.give("Desire", points=30)
    bearer.give("Transmutation", points=20)
    bearer.harm(9)
    bearer.press(bearer.ada, "Wish: Fang, desire", 5, 2, goods="Bread", goods_dice=1, healing_dice=1)
    with pytest.raises(Refusal, match="1 to 1 dice"):
        bearer.press(bearer.ada, "Wish: Fang, desire", healing_dice=2)
    bearer.press(bearer.ada, "Wish: Fang, transmutation", 1, 4, goods="Gold", goods_dice=1, healing_dice=1)
    assert (bearer.hp(bearer.hero), [item["name"] for item in bearer.ada.all("item")][-2:]) == (11, ["Bread", "Gold"])
    bearer.wait(HOUR)
    assert (bearer.hp(bearer.hero), bearer.ada.all("item")[-1]["name"]) == (7, "Bread")


def test_knowledge_is_in_flux_unless_it_is_fixed(bearer):
    bearer.give("Knowledge", 4, 5, points=20, subject="lore")
    assert (bearer.value("Lore"), bearer.value("Memory")) == (25 + 9, 25)
    bearer.table.script(50, 1, 1)
    bearer.ada.do("check.roll", character=bearer.hero, ability="lore")
    assert bearer.value("Lore") == 25 + 2
    bearer.gm.do("plugin.enable", plugin="norns.fixed_chaos")
    bearer.edit(bearer.gm, "Fixed values", True)
    bearer.give("Projection", points=30)
    assert (bearer.value("Lore"), bearer.rows()["Projection 30"]) == (25 + 6, "6 damage, Red fire (fire)")
    bearer.gm.do("plugin.disable", plugin="norns.fixed_chaos")
    assert bearer.value("Lore") == 25 + 2


def test_a_portal_carries_its_load_to_its_places(bearer):
    scene, token, _ = bearer.lay_map()
    for power, points in {"Portal places": 10, "Load": 14, "Portal safety": 2}.items():
        bearer.give(power, points=points)
    bearer.press(bearer.ada, "Tie to a place", place="Home")
    assert not bearer.button(bearer.ada, "Tie to a place")
    with pytest.raises(Refusal, match="carries SIZ 14"):
        bearer.press(bearer.ada, "Travel", place="Home", travellers=[bearer.hero, bearer.foe])
    bearer.press(bearer.ada, "Travel", 6, 6, 13, place="Home")
    assert "went wrong" in bearer.gm.prompts[0]["text"]
    bearer.answer(spot={"scene": scene, "x": 30.5, "y": 5.5})
    assert bearer.ada.entities[token]["x"] == 30.5


def test_a_vehicle_and_a_structure(bearer):
    for power, points in {"Vehicle speed": 10, "Vehicle endurance": 10, "Load": 30}.items():
        bearer.give(power, points=points)
    bearer.give("Structure", *[2] * 10)
    bearer.press(bearer.ada, "Set off", 3, 4, 5, place="The coast")
    assert "35 miles" in bearer.said()
    assert bearer.rows()["Structure 10"] == "20 cubic metres"


def test_intangibility_works_both_ways_until_a_point_is_paid(bearer):
    bearer.give("Intangibility", picks=["kinetic"])
    bearer.be_struck(10)
    bearer.harm(6, armour=True, tags="fire")
    assert bearer.hp(bearer.hero) == 14 - 2
    with pytest.raises(Refusal, match="must turn solid"):
        bearer.strike()
    bearer.press(bearer.ada, "Turn solid")
    bearer.strike(50, after=(5,))
    bearer.wait(ROUND)
    assert (bearer.hp(), bearer.value("Magic points")) == (8, 9)
    bearer.wait(HOUR)
    assert (bearer.value("Magic points"), "Intangible" in bearer.tags()) == (0, True)


def test_invisibility_hides_from_all_but_a_sense_that_is_not_foiled(bearer):
    *_, token = bearer.lay_map()
    bearer.give("Invisibility", on=bearer.foe)
    bearer.press(bearer.gm, "Vanish", on=bearer.foe)
    assert (token in bearer.ada.entities, bearer.chance()) == (False, 70 - 50)
    bearer.give("Sonar")
    bearer.press(bearer.ada, "Sense")
    assert (token in bearer.ada.entities, bearer.chance()) == (True, 70)
    bearer.give("Invisibility to special senses", on=bearer.foe, picks=["sonar"])
    assert bearer.chance() == 20
    bearer.press(bearer.gm, "Stop", on=bearer.foe)
    assert bearer.chance() == 70


def test_darkness_blinds_and_is_free_for_a_round(bearer):
    bearer.lay_map()
    bearer.give("Darkness", picks=["sonar"])
    bearer.give("Infravision")
    bearer.give("Sonar", on=bearer.foe)
    bearer.press(bearer.ada, "Spread darkness", 2)
    assert (bearer.chance(), bearer.chance(bearer.foe, bearer.hero), bearer.value("Magic points")) == (70, 45 - 50, 11)
    bearer.wait(ROUND)
    assert (bearer.value("Magic points"), len(bearer.ada.all("area"))) == (10, 1)
    bearer.press(bearer.ada, "Discard: Fang")
    assert (bearer.chance(bearer.foe, bearer.hero), bearer.ada.all("area")) == (45, [])


@pytest.mark.parametrize(
    ("sense", "mode", "sees"),
    [("Infravision", "passive", True), ("Radar", "passive", False), ("Radar", "active", True)],
)
def test_senses_see_on_a_dark_map(bearer, sense, mode, sees):
    *_, token = bearer.lay_map(8, vision=True, dark=True)
    assert token not in bearer.ada.entities
    bearer.give(sense, mode=mode)
    assert (token in bearer.ada.entities) is sees


def test_powersense_danger_sense_and_a_sense_that_is_a_skill(bearer):
    bearer.give("Ward", on=bearer.foe)
    bearer.give("Weapon", points=30, on=bearer.foe)
    bearer.give("Powersense", points=20)
    bearer.press(bearer.ada, "Sense", 20, target=bearer.foe)
    assert ("Weapon, 30 points" in bearer.said(), "Ward" in bearer.said()) == (True, False)
    bearer.give("Danger sense", points=2)
    for face, tags in ((6, ""), (7, "Surprised")):
        bearer.table.script(3, 3, face)
        bearer.gm.do("condition.add", character=bearer.hero, condition="surprised")
        assert bearer.tags() == tags
    bearer.give("Superscent")
    assert bearer.value("Superscent") == 20


def test_all_eighteen_senses_can_be_bought_and_used(bearer):
    senses = [row for row in POWERS.rows.values() if row.group == "Senses"]
    for row in senses:
        bearer.give(row.name)
        if bearer.button(bearer.ada, title := f"Sense: Fang, {row.name.lower()}"):
            bearer.press(bearer.ada, title)
    assert len(senses) == len(bearer.rows()) - 1 == 18
    bearer.answer(words="A warm shape")
    assert "A warm shape" in bearer.said()


def test_it_works_with_combat_off(shaper):
    shaper.gm.do("plugin.disable", plugin="combat")
    shaper.give("Desire", points=20)
    shaper.press(shaper.ada, "Wish", 4, 4, goods="Rope", goods_dice=1, healing_dice=1)
    assert shaper.ada.all("item")[-1]["detail"] == "SIZ 4, made of chaos"
