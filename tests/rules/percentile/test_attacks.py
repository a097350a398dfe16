import pytest

from dropleaf import Refusal

CHEST, ARM = 17, 41


def test_an_attack_from_roll_to_wound_and_back(fight):
    fight.strike(60)
    assert fight.defences() == {"parry": 45, "dodge": 35}
    fight.answer(46, CHEST, 2, defence="parry")
    assert fight.hp(fight.foe) == 35 - (2 + 11 - 2) * 2
    assert "Severely injured" in fight.tags(fight.foe)
    fight.gm.do("table.undo")
    assert (fight.hp(fight.foe), fight.target()) == (35, 60)


def test_a_miss_asks_nothing_and_any_good_defence_stops_a_hit(duel):
    duel.strike(61)
    assert not duel.gm.prompts
    duel.strike(1)
    duel.answer(35, defence="dodge")
    assert duel.hp(duel.foe) == 35


def test_attacks_and_defences_share_one_doubling_penalty_that_resets(fight):
    targets = []
    for _ in range(2):
        targets.append(fight.target())
        fight.strike(100)
    fight.be_struck(1)
    assert fight.defences() == {"parry": 40, "dodge": 25, "shield": 40}
    fight.answer(1, defence="parry")
    targets.append(fight.target())
    fight.strike(100)
    assert [*targets, fight.target()] == [60, 50, 20, -20]
    with pytest.raises(Refusal, match="below 0"):
        fight.strike()
    fight.next_round()
    assert fight.target() == 60


def test_the_off_hand_has_one_free_action_a_round(fight):
    assert fight.target("medium_wooden_shield") == 30
    fight.wound_foe(ARM, 7, weapon="medium_wooden_shield")
    assert fight.hp(fight.foe) == 35 - (7 + 4 - 4)
    assert fight.target() == 60
    with pytest.raises(Refusal, match="already used the off hand"):
        fight.strike(weapon="medium_wooden_shield")
    fight.be_struck(1)
    assert "shield" not in fight.defences()


@pytest.mark.parametrize(
    ("weapon", "open_to_hero"),
    [
        ("axe", {"parry", "shield", "dodge"}),
        ("unarmed", {"parry", "shield", "dodge", "block"}),
        ("bow", {"shield", "dodge"}),
    ],
)
def test_which_defence_meets_which_attack(duel, weapon, open_to_hero):
    duel.gm.do("item.add", character=duel.foe, ware="bow")
    duel.be_struck(1, weapon=weapon)
    assert set(duel.defences()) == open_to_hero


def test_a_dagger_parries_a_much_larger_weapon_badly(duel):
    duel.foe = duel.table.sample("cutthroat")
    duel.gm.do("item.add", character=duel.hero, ware="polearm")
    duel.strike(1, weapon="polearm")
    assert duel.defences() == {"parry": 38, "offhand": 14, "dodge": 49}


def test_a_double_shatters_wood_but_the_parry_stands(duel):
    duel.be_struck(1)
    duel.answer(33, defence="shield")
    assert duel.item(duel.hero, "medium_wooden_shield") is None
    assert duel.hp(duel.hero) == 45


def test_a_dented_shield_loses_its_bonus_until_mended(duel):
    duel.hero = duel.table.sample("spearbearer")
    seen = []
    for mend in (False, True, False):
        duel.be_struck(1)
        seen.append(duel.defences()["shield"])
        duel.answer(22, defence="shield")
        if mend:
            duel.gm.do("item.mend", item=duel.item(duel.hero, "small_metal_shield").id, free=True)
    assert seen == [33, 28, 33]


def test_mighty_blows_and_higher_ground_are_for_hand_to_hand(duel):
    assert duel.target(mighty_blow=3, higher_ground=True) == 40
    thrown = f"{duel.item(duel.hero, 'dagger').id}:ranged"
    assert duel.target(thrown, mighty_blow=3, higher_ground=True, range="far") == 15
    duel.wound_foe(ARM, 1, mighty_blow=3)
    assert duel.hp(duel.foe) == 35 - (1 + 11 + 3)


@pytest.mark.parametrize(
    ("feet", "modifier"), [(10, 20), (15, 10), (60, 10), (65, 0), (180, -10), (240, -20), (300, -40)]
)
def test_range_is_measured_on_the_map(duel, feet, modifier):
    scene = duel.gm.make("scene.create", name="Field", columns=80, rows=4)
    duel.gm.do("scene.show", scene=scene)
    duel.hero = duel.table.sample("hunter", owner=duel.ada, scene=scene, x=0.5, y=0.5)
    duel.foe = duel.table.sample("bandit", scene=scene, x=0.5 + feet / 5, y=0.5)
    assert duel.target() == 60 + modifier


@pytest.mark.parametrize(("draw", "target"), [(23, 60), (24, 50)])
def test_a_failed_quick_draw_costs_an_action(fight, draw, target):
    fight.strike(draw, 100, weapon="dagger")
    assert fight.gm.card["lines"][-1]["breakdown"]["total"] == target
    held = [fight.item(fight.hero, ware).equipped for ware in ("dagger", "sword", "medium_wooden_shield")]
    assert held == [True, False, True]


def test_a_player_cannot_skip_the_quick_draw_or_hold_three_things(duel):
    dagger = duel.item(duel.hero, "dagger").id
    with pytest.raises(Refusal, match="free hand"):
        duel.ada.do("item.equip", item=dagger, value=True)
    duel.gm.do("combat.start")
    duel.ada.do("item.equip", item=duel.item(duel.hero, "sword").id, value=False)
    with pytest.raises(Refusal, match="Use Draw"):
        duel.ada.do("item.equip", item=dagger, value=True)
    with pytest.raises(Refusal, match="no time"):
        duel.ada.do("item.equip", item=duel.item(duel.hero, "leather_suit").id, value=False)
    duel.press(duel.ada, "Draw", item=dagger)
    assert duel.item(duel.hero, "dagger").equipped


def test_tens_explode_and_the_specialist_bonus_needs_the_skill(duel):
    duel.rate(duel.hero, melee=50)
    duel.wound_foe(ARM, 10, 10, 3)
    assert duel.hp(duel.foe) == 35 - (23 + 4 + 1)


def test_cover_adds_to_the_best_armour_where_it_covers(duel):
    duel.gm.do("item.add", character=duel.foe, ware="mail_torso", equipped=True)
    duel.gm.do("percentile.set_cover", character=duel.foe, material="wood", locations=["torso"])
    duel.wound_foe(CHEST, 1)
    duel.wound_foe(ARM, 1)
    assert duel.hp(duel.foe) == 35 - (12 - 4 - 4) * 2 - 12


def test_the_gm_can_add_a_weapon_to_the_table(duel):
    values = {"name": "Maul", "damage": 6}
    maul = duel.gm.make("rules.edit", table="percentile.weapons", row="mace", values=values, as_new=True)
    duel.gm.do("item.add", character=duel.hero, ware=maul)
    duel.wound_foe(ARM, 1, weapon=maul)
    assert duel.hp(duel.foe) == 35 - (1 + 4 + 6)
