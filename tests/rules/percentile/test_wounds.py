import pytest

SKULL, CHEST, ARM = 1, 17, 41


def test_wounds_hinder_every_roll_but_stamina(duel):
    duel.gm.do("combat.harm", character=duel.hero, damage="24")
    totals = [duel.ada.widget(duel.hero, skill)["breakdown"]["total"] for skill in ("Melee", "Lore", "Stamina")]
    assert totals == [40, 5, 45]


def test_the_dying_are_stunned_roll_again_and_die_on_time(duel):
    duel.gm.do("combat.harm", character=duel.foe, damage="60")
    duel.answer(36, 5)
    assert duel.tags(duel.foe) == {"Dying", "Stunned"}
    duel.table.script(35)
    duel.gm.do("clock.advance", seconds=6)
    assert "Stunned" in duel.tags(duel.foe)
    duel.gm.do("clock.advance", seconds=6)
    assert duel.tags(duel.foe) == {"Dying"}
    duel.gm.do("clock.advance", seconds=47)
    assert duel.tags(duel.foe) == {"Dying"}
    duel.gm.do("clock.advance", seconds=1)
    assert duel.tags(duel.foe) == {"Dead"}


def test_only_the_blow_that_starts_the_dying_calls_for_a_roll(duel):
    duel.gm.do("combat.harm", character=duel.foe, damage="35")
    duel.answer(1)
    duel.gm.do("combat.harm", character=duel.foe, damage="34")
    assert not duel.gm.prompts
    duel.gm.do("combat.harm", character=duel.foe, damage="1")
    assert duel.tags(duel.foe) == {"Dead"}


def test_punches_knock_out_once_they_pass_the_hit_points(duel):
    duel.gm.do("combat.harm", character=duel.foe, damage="26", temporary=True)
    duel.wound_foe(ARM, 5, weapon="unarmed")
    assert (duel.hp(duel.foe), duel.tags(duel.foe)) == (35, set())
    duel.gm.do("combat.harm", character=duel.foe, damage="1")
    assert "Down" in duel.tags(duel.foe)


def test_hit_points_follow_stamina(duel):
    duel.gm.do("combat.harm", character=duel.foe, damage="20")
    duel.rate(duel.foe, stamina=20)
    assert (duel.hp(duel.foe), duel.tags(duel.foe)) == (0, {"Dying"})


def test_aiming_costs_twenty_and_a_heavy_blow_beheads(duel):
    assert duel.target(aim="head") == 40
    duel.wound_foe(100, 1, aim="head")
    assert duel.tags(duel.foe) == {"Dead"}
    assert any(line.get("verdict") == "Head (face)" for line in duel.ben.card["lines"])


def test_a_punch_to_the_head_can_only_knock_out(duel):
    duel.rate(duel.foe, stamina=27)
    duel.wound_foe(SKULL, 5, weapon="unarmed")
    duel.answer(28, 4)
    assert (duel.hp(duel.foe), duel.tags(duel.foe)) == (27, {"Unconscious"})


@pytest.mark.parametrize(("faces", "tags"), [((36,), {"Dead"}), ((35, 35), {"Dying"})])
def test_a_heavy_blow_to_the_torso_must_be_survived(duel, faces, tags):
    duel.wound_foe(CHEST, 9)
    duel.answer(*faces)
    assert duel.tags(duel.foe) == tags


def test_a_heavy_blow_can_take_a_limb(duel):
    duel.wound_foe(ARM, 10, 10, 4)
    duel.answer(36, 10, 1)
    assert duel.tags(duel.foe) == {"Dying", "Right arm lost: all of it"}


def test_the_gm_is_offered_morale_and_the_fleeing_run_on(fight):
    fight.wound_foe(CHEST, 2)
    [button] = fight.gm.card["buttons"]
    assert not fight.ada.card["buttons"]
    fight.table.script(6)
    fight.gm.do(button["command"], **button["args"])
    fight.table.script(2)
    fight.gm.do("combat.end")
    fight.gm.do("clock.advance", seconds=11)
    assert "Fleeing" in fight.tags(fight.foe)
    fight.gm.do("clock.advance", seconds=1)
    assert "Fleeing" not in fight.tags(fight.foe)


def test_morale_is_offered_to_the_rest_when_half_are_down(duel):
    other = duel.table.sample("slinger")
    duel.gm.do("combat.start")
    duel.wound_foe(SKULL, 9)
    assert [button["args"] for button in duel.gm.card["buttons"]] == [{"characters": [other]}]
