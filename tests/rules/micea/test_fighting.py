import pytest

from dropleaf import DAY, MINUTE, WEEK, Refusal

LEGS, CHEST = 1, 10


def test_a_hit_rolls_the_wielders_dice_and_a_big_one_can_knock_out(game):
    game.strike(15)
    assert game.defences() == {"parry": 11, "dodge": 5}
    game.answer(CHEST, 1, 1, 1, 1, defence="none")  # 4 and 1 a die, less 2: above the threshold of 5.
    assert game.hp(game.foe) == 12
    game.answer(11, 2)
    game.wait(2 * MINUTE - 1)
    assert "Unconscious" in game.tags(game.foe)
    game.wait(1)
    assert "Unconscious" not in game.tags(game.foe)


def test_a_blow_at_the_threshold_calls_for_no_check_and_advantages_help(game):
    game.be_struck(1)
    game.answer(LEGS, 2, 2, 2, defence="none")
    assert (game.hp(game.hero), game.gm.prompts) == (17, [])
    game.give(game.hero, "toughness", 2)
    game.give(game.hero, "high_pain_threshold")
    game.be_struck(1)
    game.answer(LEGS, 4, 4, 3, defence="none")
    game.answer(16)
    assert (game.hp(game.hero), "Unconscious" in game.tags(game.hero)) == (10, False)


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("dagger_iron", "3d6"), ("two_handed_mace", "5d6+5"), ("heavy_crossbow", "4d6+4"), ("unarmed", "2d6")],
)
def test_damage_by_weapon(game, weapon, damage):
    game.arm(game.hero, *{weapon} - {"unarmed"})
    shown = game.ada.preview("combat.attack", attacker=game.hero, target=game.foe)
    assert {widget.get("label"): widget.get("text") for widget in shown}["Damage"] == damage


def test_range_costs_4_up_to_double(game):
    game.arm(game.hero, "pistol")
    terms = {"attacker": game.hero, "target": game.foe}
    assert [game.ada.preview("combat.attack", **terms, metres=m)[0]["breakdown"]["total"] for m in (20, 21)] == [15, 11]
    game.start_fight()
    with pytest.raises(Refusal, match="out of reach"):
        game.strike(metres=41)
    game.strike(1, metres=40)
    assert set(game.defences()) == {"dodge"}


@pytest.mark.parametrize(("face", "on", "broken"), [(8, True, True), (7, True, False), (8, False, False)])
def test_bronze_breaks_on_its_wielders_even_roll(game, face, on, broken):
    if not on:
        game.gm.do("plugin.disable", plugin="micea.bronze_breakage")
    game.strike(2)
    game.answer(face, defence="parry")
    assert ("Broken" in game.row(game.foe, "short_sword_bronze"), game.hp(game.foe)) == (broken, 18)
    game.arm(game.foe, "short_sword_bronze")
    game.be_struck(face)
    game.answer(2, defence="parry")
    assert ("Broken" in game.row(game.foe, "short_sword_bronze")) == broken


def test_layers_act_in_order_by_facing_and_wear_out(game):
    _, plate, *_ = game.arm(game.hero, "buckler", "breastplate_bronze", "backplate_iron", "cuirbouilli")
    game.gm.do("item.set_capacity", item=plate, value=3)
    game.be_struck(1)
    game.answer(14, CHEST, 3, 2, 2, defence="shield")
    assert game.hp(game.hero) == 23
    assert [game.row(game.hero, ware) for ware in ("buckler", "breastplate_bronze", "cuirbouilli")] == [
        {"17 of 20"},
        {"0 of 20", "Ruined"},
        {"9 of 10"},
    ]
    game.be_struck(1, options={"from_behind": True})
    game.answer(15, CHEST, 4, 4, 4, defence="shield")
    assert (game.hp(game.hero), game.row(game.hero, "backplate_iron")) == (21, {"72 of 80"})
    game.ada.do("item.mend", item=plate)
    assert (game.row(game.hero, "breastplate_bronze"), game.value(game.hero, "Money")) == ({"20 of 20"}, "15.50 Gu")


def test_with_wear_off_even_ruined_armour_holds(game):
    game.gm.do("item.set_capacity", item=game.item(game.hero, "cuirbouilli").id, value=0)
    game.gm.do("plugin.disable", plugin="micea.armour_wear")
    game.be_struck(1)
    game.answer(CHEST, 1, 1, 1, defence="none")
    assert (game.hp(game.hero), game.row(game.hero, "cuirbouilli")) == (22, set())


def test_order_is_speed_then_dex_then_a_roll_off(game):
    fighters = [game.hero, game.foe, twin := game.table.sample("bandit")]
    game.script(3, 17)
    game.gm.do("combat.start", characters=fighters)
    rows = game.gm.entities["panels"]["sections"]["turns"]["widgets"][-1]["rows"]
    assert [row["id"] for row in rows] == [game.hero, twin, game.foe]


def test_one_action_a_turn_and_speed_defences_a_round(game):
    game.start_fight()
    game.strike(20)
    with pytest.raises(Refusal, match="one action"):
        game.strike()
    for _ in range(3):
        game.be_struck(1)
        game.answer(1, defence="dodge")
    game.be_struck(1, LEGS, 1, 1, 1)
    assert (game.gm.prompts, game.hp(game.hero)) == ([], 20)


def test_a_turns_move_is_three_metres_for_each_point_of_speed(game):
    scene = game.gm.make("scene.create", name="Road", columns=20, rows=3)
    game.gm.do("scene.show", scene=scene)
    runner = game.table.sample(owner=game.ada, scene=scene, x=0.5, y=0.5)
    game.gm.do("combat.start")
    token = game.gm.all("token")[0]["id"]
    game.ada.do("token.move", token=token, x=6.5, y=0.5)
    with pytest.raises(Refusal, match="can move 9 m"):
        game.ada.do("token.move", token=token, x=7.5, y=0.5)
    assert game.gm.entities[token]["character"] == runner


def test_a_pistol_takes_a_round_to_reload_unless_speedloaded(game):
    game.start_fight()
    pistol = game.item(game.hero, "pistol").id
    game.ada.do("item.equip", item=game.item(game.hero, "buckler").id, value=False)
    with pytest.raises(Refusal, match="Use Draw"):
        game.ada.do("item.equip", item=pistol, value=True)
    game.gm.do("item.equip", item=game.item(game.hero, "buckler").id, value=True)
    game.press(game.hero, "Draw", 13, item=pistol, fast=True)
    assert not game.item(game.hero, "long_sword_iron").equipped
    game.strike(20, weapon="pistol")
    game.press(game.hero, "Speedload", 13)
    with pytest.raises(Refusal, match="already tried"):
        game.press(game.hero, "Speedload")
    game.next_round()
    with pytest.raises(Refusal, match="empty"):
        game.strike(weapon="pistol")
    game.press(game.hero, "Reload (0 left)")
    game.next_round()
    game.strike(20, weapon="pistol")
    game.press(game.hero, "Speedload", 12)
    assert (game.row(game.hero, "pistol"), game.item(game.hero, "powder_and_shot").quantity) == ({"1 of 1"}, 8)
    game.next_round()
    game.press(game.hero, "Draw", item=game.item(game.hero, "long_sword_iron").id)
    with pytest.raises(Refusal, match="one action"):
        game.strike()


def test_the_arquebus_is_readied_fired_and_reloaded(game):
    game.arm(game.hero, "arquebus", "powder_and_shot")
    game.gm.do("combat.start", characters=[game.hero])
    for _ in range(2):
        with pytest.raises(Refusal, match="must be readied"):
            game.strike()
        game.press(game.hero, "Ready")
        game.next_round()
        game.strike(20)
        game.next_round()
        if game.item(game.hero, "powder_and_shot"):
            game.press(game.hero, "Reload (0 left)")
            game.next_round()
    with pytest.raises(Refusal, match="no powder and shot"):
        game.press(game.hero, "Reload (0 left)")


@pytest.mark.parametrize(("weapon", "shots"), [("pepperbox", 6), ("self_loading_pistol", 11)])
def test_magazines_are_counted_and_take_two_rounds(game, weapon, shots):
    game.arm(game.hero, weapon, "powder_and_shot")
    game.strike(20)
    game.strike(20)
    game.gm.do("combat.start", characters=[game.hero])
    game.press(game.hero, f"Reload ({shots - 2} left)")
    game.next_round()
    with pytest.raises(Refusal, match="busy reloading"):
        game.strike()
    game.next_round()
    assert game.row(game.hero, weapon) == {f"{shots - 1} of {shots}"}


def test_a_bow_needs_its_quiver_of_twenty(game):
    game.arm(game.hero, "longbow")
    with pytest.raises(Refusal, match="no quiver"):
        game.strike()
    game.gm.do("item.add", character=game.hero, ware="quiver")
    game.strike(20)
    assert game.row(game.hero, "longbow") == {"19 of 20"}


def test_a_fire_pot_burns_for_d3_rounds(game):
    game.arm(game.hero, "fire_pot")
    game.strike(1)
    game.answer(LEGS, 1, 1, 3, 2, 2, 3, 3, defence="none")
    game.wait(MINUTE)
    assert (game.hp(game.foe), game.item(game.hero, "fire_pot")) == (18 - 2 - 4 - 6, None)


def test_a_bola_holds_until_a_dex_check(game):
    game.arm(game.foe, "bola")
    game.be_struck(1)
    game.answer(defence="none")
    game.press(game.hero, "Break free", 16)
    with pytest.raises(Refusal, match="break free first"):
        game.strike()
    game.press(game.hero, "Break free", 15)
    assert (game.tags(game.hero), game.hp(game.hero)) == (set(), 23)


def test_the_fallen_bleed_until_treated_or_dead_at_minus_con(game):
    other = game.table.sample("bandit")
    for bandit in (game.foe, other):
        game.gm.do("combat.harm", character=bandit, damage="18")
    game.wait(12)
    game.script(7)
    game.ada.do("combat.treat", healer=game.hero, patient=game.foe)
    game.wait(7 * 6)
    assert (game.hp(game.foe), game.tags(game.foe) & {"Down", "Bleeding"}) == (-2, {"Down"})
    assert (game.hp(other), "Dead" in game.tags(other)) == (-9, False)
    game.wait(MINUTE)
    assert (game.hp(other), "Dead" in game.tags(other)) == (-10, True)


def test_only_a_full_week_of_unbroken_rest_heals(game):
    game.ada.do("combat.set_health", character=game.hero, value=8)
    game.wait(6 * DAY)
    game.strike(20)
    game.wait(WEEK - 1)
    assert game.hp(game.hero) == 8
    game.wait(1)
    assert game.hp(game.hero) == 11
    for toiling, hp in ((True, 11), (False, 17)):
        game.ada.do("condition.toggle", character=game.hero, condition="toiling", value=toiling)
        game.wait(2 * WEEK)
        assert game.hp(game.hero) == hp
    game.give(game.hero, "rapid_healing")
    game.wait(WEEK)
    assert game.hp(game.hero) == 23
