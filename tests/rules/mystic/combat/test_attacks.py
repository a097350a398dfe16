import pytest

from dropleaf import Refusal


def initiative(bout, character):
    rows = next(w for w in bout.gm.entities["panels"]["sections"]["turns"]["widgets"] if w["type"] == "rows")["rows"]
    return next(row for row in rows if row["id"] == character)["widgets"][0]["breakdown"]["total"]


def test_the_chance_to_hit_counts_armour_backstab_and_the_off_hand(bout):
    hero, foe = bout.hero("dagger", "kevlar_vest", skills={"daggers": 4}), bout.foe()
    assert bout.chance(hero, foe, backstab=True, off_hand=True) == 20 + 40 - 5 + 20 - 25


def test_range_comes_from_the_map_or_the_form(bout):
    hero, near, nowhere = bout.hero("short_bow", at=(0, 0)), bout.foe(at=(40, 0)), bout.foe()
    assert bout.chance(hero, near, feet=5) == 20 - 50
    assert bout.chance(hero, nowhere, feet=100) == 20 - 25


def test_a_gunfight_notices_drawing_moving_cover_and_surprise(bout):
    hero, foe = bout.hero(spare=["revolver_38"], at=(0, 0), prowess=40), bout.foe(at=(6, 0))
    bout.gm.do("condition.toggle", character=foe, condition="cover", value=True)
    bout.start(5, 5, surprised=[foe])
    bout.ann.do("item.equip", item=bout.item(hero, "revolver_38")["id"], value=True)
    bout.move(hero, 2, 0)
    assert bout.chance(hero, foe) == 40 - 40 - 20
    bout.switch("criticals", on=False)
    bout.attack(hero, foe, 1)
    assert bout.saves() == [20 + 20 - 20 - 10]


def test_a_shield_helps_once_a_round_and_not_against_two_hands_or_the_unseen(bout):
    hero = bout.hero("club", "shield", prowess=10)
    foes = [bout.foe(weapon) for weapon in ("club", "claymore", "club", "club")]
    bout.start(1, 5, 5, 5, 5)
    for foe, options, saves in zip(foes, ({"backstab": True}, {}, {}, {}), ([10], [10], [20, 10], [10]), strict=True):
        bout.attack(foe, hero, 10, **options)
        assert bout.saves() == saves
        bout.script(1)
        bout.ann.answer()


@pytest.mark.parametrize(
    ("gear", "knacks", "weapon", "deflects"),
    [
        (["shield"], [], "short_bow", True),
        ([], ["missile_competent"], "sling", True),
        ([], ["missile_competent"], "short_bow", False),
    ],
)
def test_deflecting_a_missile(bout, gear, knacks, weapon, deflects):
    hero, foe = bout.hero(*gear, knacks=knacks), bout.foe(weapon)
    bout.strike(foe, hero, 10, 90, 7)
    assert (bout.htk(hero) == 20) is deflects


def test_a_main_gauche_adds_to_a_rapier_whichever_was_drawn_first(bout):
    hero, foe = bout.hero("main_gauche", "rapier"), bout.foe("club")
    bout.attack(foe, hero, 10)
    assert bout.saves() == [20 + 5 + 4]


def test_a_two_handed_weapon_puts_the_shield_away(bout):
    hero = bout.hero("shield", spare=["claymore"])
    bout.ann.do("item.equip", item=bout.item(hero, "claymore")["id"], value=True)
    assert not bout.item(hero, "shield")["equipped"]


def test_one_attack_a_round_and_the_gm_may_override(bout):
    hero, foe = bout.hero("club"), bout.foe()
    bout.start(9, 1)
    bout.attack(hero, foe, 90)
    with pytest.raises(Refusal, match="already attacked"):
        bout.ann.do("combat.attack", attacker=hero, target=foe, weapon="kick", override=True)
    bout.script(90)
    bout.gm.do("combat.attack", attacker=hero, target=foe, override=True)
    assert bout.gm.card["lines"][0]["text"].startswith("The GM overrode")


def test_rank_20_attacks_again_at_the_end_of_the_round(bout):
    hero, foe = bout.hero("club", skills={"bludgeons": 20}), bout.foe()
    bout.start(9, 1)
    bout.strike(hero, foe, 50, 1)
    with pytest.raises(Refusal, match="end of the round"):
        bout.attack(hero, foe)
    bout.gm.do("combat.next")
    bout.gm.do("combat.next")
    assert "Acting" in bout.tags(hero)
    bout.strike(hero, foe, 50, 1)
    with pytest.raises(Refusal, match="already attacked"):
        bout.attack(hero, foe)
    bout.gm.do("combat.next")
    assert bout.gm.all("encounter")[0]["round"] == 2


def test_the_ambidextrous_attack_with_each_hand_at_no_penalty(bout):
    hero, foe = bout.hero("club", "dagger", knacks=["ambidextrous"]), bout.foe()
    bout.start(9, 1)
    assert bout.chance(hero, foe, weapon="dagger") == 20
    bout.attack(hero, foe, 90)
    bout.attack(hero, foe, 90, weapon="dagger")
    with pytest.raises(Refusal, match="already attacked"):
        bout.attack(hero, foe, weapon="kick")


def test_the_extra_arrow_goes_at_the_same_target(bout):
    hero, one, other = bout.hero("short_bow", skills={"bows": 10}), bout.foe(), bout.foe()
    bout.start(9, 1, 1)
    bout.strike(hero, one, 50, 1)
    with pytest.raises(Refusal, match="same target"):
        bout.attack(hero, other)
    bout.strike(hero, one, 50, 1)


def test_moving_over_30_feet_leaves_no_time_to_act(bout):
    hero, foe = bout.hero("club", at=(0, 0)), bout.foe(at=(8, 0))
    bout.start(9, 1)
    bout.move(hero, 7, 0, bout.ann)
    assert "Moved 35 of 60 ft" in bout.tags(hero)
    with pytest.raises(Refusal, match="moved 35 ft"):
        bout.attack(hero, foe)


def test_a_player_moves_60_feet_or_90_after_a_round_of_movement_or_30_after_acting(bout):
    hero, foe = bout.hero("sling", at=(0, 0)), bout.foe(at=(0, 9))
    bout.start(9, 1)
    for start, most in ((0, 60), (12, 90), (30, 30)):
        if most == 30:
            bout.attack(hero, foe, 90)
        with pytest.raises(Refusal, match=f"can move {most} ft"):
            bout.move(hero, start + most // 5 + 1, 0, bout.ann)
        bout.move(hero, start + most // 5, 0, bout.ann)
        bout.gm.do("combat.next")
        bout.script(9, 1)
        bout.gm.do("combat.next")
    bout.move(hero, 100, 0)


def test_a_change_of_weapon_after_acting_costs_the_next_round(bout):
    hero, foe = bout.hero("club", spare=["long_bow"]), bout.foe()
    bout.start(9, 1)
    bout.attack(hero, foe, 90)
    bout.ann.do("item.equip", item=bout.item(hero, "long_bow")["id"], value=True)
    bout.gm.do("combat.next")
    bout.script(5, 5)
    bout.gm.do("combat.next")
    assert initiative(bout, hero) == 20 + 5 - 20


def test_switching_from_a_weapon_to_magic_costs_10(bout):
    hero, foe = bout.hero("club"), bout.foe()
    bout.start(9, 1)
    bout.attack(hero, foe, 90)
    bout.gm.do("trainer.cast", character=hero)
    bout.gm.do("combat.next")
    bout.script(5, 5)
    bout.gm.do("combat.next")
    assert initiative(bout, hero) == 20 + 5 - 10


def test_reloading_takes_its_rounds_and_a_spare_load(bout):
    hero, foe = bout.hero("slug_12"), bout.foe()
    spare = bout.item(hero, "shotguns_ammunition")["quantity"]
    bout.attack(hero, foe, 90)
    bout.start(9, 1)
    bout.press(bout.ann, hero, "Reload")
    for _ in range(2):
        assert "1 of 2" in bout.gear_line(hero, "slug_12")
        with pytest.raises(Refusal, match=r"already acted|busy reloading"):
            bout.attack(hero, foe)
        bout.gm.do("combat.next")
        bout.script(9, 1)
        bout.gm.do("combat.next")
    assert "2 of 2" in bout.gear_line(hero, "slug_12")
    assert bout.item(hero, "shotguns_ammunition")["quantity"] == spare - 1


def test_a_strafe_has_one_roll_and_shares_out_its_bullets(bout):
    hero = bout.hero("m16", at=(0, 0))
    one, other, far = (bout.foe(at=at, hardiness=50) for at in ((10, 0), (11, 0), (15, 0)))
    bout.start(9, 1, 1, 1)
    with pytest.raises(Refusal, match="over 5 ft"):
        bout.attack(hero, one, strafe=[far])
    bout.attack(hero, one, 4, strafe=[other])
    with pytest.raises(Refusal, match="exactly 7 bullets"):
        bout.ann.answer(first=2, other1=2)
    bout.script(10)
    bout.ann.answer(first=5, other1=2)
    assert bout.saves() == [20 + 20]
    for _ in range(2):
        bout.script(90, 1, 1)
        bout.gm.answer()
    assert (bout.htk(one), bout.htk(other)) == (50 - 6 - 8, 50 - 6 - 2)
    assert "23 of 30" in bout.gear_line(hero, "m16")


def test_a_disarmed_weapon_is_out_of_reach_for_its_rounds(bout):
    hero, foe = bout.hero("club"), bout.foe("rapier", skills={"light_swords": 9})
    bout.start(1, 9)
    bout.strike(foe, hero, 10, 90, 1, disarm=True)
    take_up = {"item": bout.item(hero, "club")["id"], "value": True}
    with pytest.raises(Refusal, match="knocked away"):
        bout.ann.do("item.equip", **take_up)
    bout.gm.do("combat.next")
    bout.gm.do("combat.next")
    bout.ann.do("item.equip", **take_up)


def test_a_sai_may_disarm_a_swordsman_instead_of_a_critical(bout):
    hero, foe = bout.hero("sai"), bout.foe("katana")
    bout.attack(hero, foe, 1, 90)
    bout.gm.answer()
    bout.script(3, 2)
    bout.ann.answer(choice="disarm")
    assert (bout.htk(foe), bout.item(foe, "katana")["equipped"]) == (14, False)


def test_a_fumble_can_hit_the_ally_alongside(bout):
    hero, ally, foe = bout.hero("club", at=(1, 1)), bout.hero(at=(1, 2)), bout.foe(at=(2, 1))
    bout.start(9, 1, 1)
    bout.attack(hero, foe, 99, 90, 1)
    assert (bout.htk(ally), bout.htk(foe)) == (15, 20)


def test_a_fumble_that_costs_an_action_costs_the_next_one(bout):
    hero, foe = bout.hero("club"), bout.foe()
    bout.start(9, 1)
    bout.attack(hero, foe, 99, 1)
    bout.gm.do("combat.next")
    bout.script(9, 1)
    bout.gm.do("combat.next")
    assert ("Acting" in bout.tags(foe), "Off balance" in bout.tags(hero)) == (True, True)


def test_the_gm_adds_a_weapon_and_an_armour(bout):
    gm = bout.gm
    new = {"as_new": True, "values": {"name": "Talons", "family": "unarmed", "add": 9}}
    talons = gm.make("rules.edit", table="mystic.arms.weapons", row="club", **new)
    new = {"as_new": True, "values": {"name": "Scales", "absorbs": 4}}
    scales = gm.make("rules.edit", table="mystic.arms.armour", row="soft_jacket", **new)
    hero, foe = bout.hero(scales), bout.foe()
    gm.do("item.add", character=foe, ware=talons, equipped=True)
    bout.strike(foe, hero, 10, 90, 1)
    assert bout.htk(hero) == 20 - 10 + 4


def test_a_secret_modifier_to_damage_leaves_no_line_for_players(bout):
    hero, foe = bout.hero("club"), bout.foe("soft_jacket", hardiness=90)
    bout.gm.do("modifier.add", character=hero, label="Blessing", target="damage", amount=7, secret=True)
    bout.strike(hero, foe, 1, 90, 1, 1)
    assert bout.htk(foe) == 90 - (5 + 7) * 2 + 2
    assert next(line for line in bout.ann.card["lines"] if line["text"] == "Damage")["breakdown"]["total"] == 10
    assert not bout.ann.has_received("Blessing")


def test_a_strafe_does_not_give_away_a_target_that_the_shooter_cannot_see(bout):
    hero, seen, unseen = bout.hero("m16"), bout.foe(), bout.foe(hidden=True, name="Lurker")
    bout.attack(hero, seen, 4, strafe=[unseen])
    assert len(bout.ann.prompts[0]["fields"]) == 2
    assert not bout.ann.has_received(unseen)
    assert not bout.ann.has_received("Lurker")


@pytest.mark.parametrize(("weapon", "missile"), [("short_bow", "arrows"), ("sling", "sling_shot")])
def test_each_shot_uses_a_missile_and_only_foes_never_run_out(bout, weapon, missile):
    hero, foe = bout.hero(weapon), bout.foe(weapon)
    for left in reversed(range(12)):
        bout.attack(hero, foe, 90)
        assert str(left) in bout.gear_line(hero, weapon)
    with pytest.raises(Refusal, match=f"no {missile.replace('_', ' ')} left"):
        bout.attack(hero, foe)
    bout.gm.do("item.drop", item=bout.item(foe, missile)["id"])
    bout.attack(foe, hero, 90)
    bout.switch("ammunition", False)
    bout.attack(hero, foe, 90)
    assert bout.verdicts == ["Miss"]


def test_a_thrown_weapon_is_gone_until_it_is_fetched_or_the_fight_ends(bout):
    hero, foe = bout.hero("javelin", prowess=40), bout.foe()
    bout.attack(hero, foe, 90)
    assert "1 of 1" in bout.gear_line(hero, "javelin")
    bout.start(1, 1)
    for way_back in (lambda: bout.press(bout.ann, hero, "Fetch"), lambda: bout.gm.do("combat.end")):
        bout.attack(hero, foe, 90)
        bout.gm.do("combat.next")
        bout.gm.do("combat.next")
        with pytest.raises(Refusal, match="has been thrown"):
            bout.attack(hero, foe)
        way_back()
        assert "1 of 1" in bout.gear_line(hero, "javelin")
        for _ in range(2 * len(bout.gm.all("encounter"))):
            bout.gm.do("combat.next")


@pytest.mark.parametrize("others", [[40], [10], [40, 10], [20, 10]])
def test_a_hidden_master_gets_its_second_attack_in_the_last_turn_that_it_shares(bout, others):
    heroes = [bout.hero(prowess=prowess) for prowess in others]
    master = bout.foe("rapier", hidden=True, prowess=30, skills={"light_swords": 20})
    bout.start(*[1] * (len(others) + 1))
    made = 0
    while bout.gm.all("encounter")[0]["round"] == 1:
        acting = [each for each in heroes if "Acting" in bout.tags(each)]
        assert len(acting) == 1
        for _ in range(3):
            if "warning" not in str(bout.gm.preview("combat.attack", attacker=master, target=heroes[0])):
                bout.strike(master, heroes[0], 50, 1)
                made += 1
        assert made < 2 or acting == heroes[-1:]
        bout.ann.do("combat.end_turn", character=acting[0])
    assert made == 2
