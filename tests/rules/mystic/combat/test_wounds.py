import pytest

from dropleaf import DAY, HOUR, MINUTE, Refusal

EXPERT = {"bludgeons": 10, "exotic_weapons": 10}


def treat(bout, healer, patient, treatment, roll=1):
    bout.script(roll)
    bout.press(bout.ann, healer, "Treat", patient=patient, treatment=treatment)


@pytest.mark.parametrize(
    ("aim", "saves", "left"),
    [
        ("head", [90, 4], {"Unconscious"}),
        ("eye", [90], {"Lost eye"}),
        ("eye", [1], {"Hurt eye"}),
        ("leg", [90], {"Broken leg"}),
        ("groin", [90, 4], {"Stunned"}),
        ("abdomen", [1, 90], {"Stunned"}),
        ("abdomen", [1, 1], set()),
    ],
)
def test_a_wound_has_the_effects_of_its_place(bout, aim, saves, left):
    hero, foe = bout.hero("club", skills=EXPERT), bout.foe()
    bout.strike(hero, foe, 10, 90, 6, *saves, aim=aim)
    assert bout.tags(foe) == {"Badly wounded", *left}


def test_a_broken_arm_drops_the_weapon_and_is_set_in_ten_rounds(bout):
    hero, foe = bout.hero("dagger"), bout.foe("club", skills=EXPERT)
    bout.strike(foe, hero, 10, 90, 6, 1, 90, aim="arm")
    assert not bout.item(hero, "dagger")["equipped"]
    treat(bout, hero, hero, "set_bone")
    bout.wait(MINUTE)
    assert (bout.htk(hero), bout.chance(hero, foe)) == (12, 18)
    bout.wait(8 * DAY)
    assert (bout.tags(hero), bout.chance(hero, foe)) == (set(), 20)


def test_a_critical_takes_the_limb_aimed_at_and_it_bleeds_until_treated(bout):
    hero, foe = bout.hero(hardiness=80), bout.foe("club", skills=EXPERT)
    bout.strike(foe, hero, 1, 90, 80, 1, 10, 1, aim="leg")
    assert {"Lost leg", "Bleeding"} <= bout.tags(hero)
    bout.wait(18)
    assert bout.htk(hero) == 80 - 15 - 3
    treat(bout, hero, hero, "first_aid")
    bout.wait(MINUTE)
    assert bout.htk(hero) == 80 - 15 - 3 + 1


def test_the_worst_critical_kills_and_the_gm_can_overrule_a_death(bout):
    hero, foe = bout.hero(hardiness=80), bout.foe("club")
    bout.strike(foe, hero, 1, 90, 100, 1, 90)
    assert bout.tags(hero) == {"Dead"}
    bout.harm(hero, 500)
    bout.gm.do("condition.remove", condition=bout.gm.all("condition")[0]["id"])
    assert (bout.htk(hero), "Down" in bout.tags(hero)) == (0, True)


def test_weapons_that_shock_blind_and_poison(bout):
    hero = bout.hero("stazer", "mace_sprayer", "blowgun", "dart_poison", skills=EXPERT)
    foe = bout.foe()
    bout.strike(hero, foe, 10, 90, 1, 2, 2, weapon="mace_sprayer")
    assert (bout.tags(foe), bout.chance(foe, hero)) == ({"Blinded"}, 20 - 40)
    bout.strike(hero, foe, 10, 90, 1, 90, 6, weapon="blowgun", poison=True)
    assert (bout.htk(foe), bout.item(hero, "dart_poison")) == (20 - 2 - 6, None)
    bout.strike(hero, foe, 10, 90, 1, 11, 3, weapon="stazer")  # 11 passes a whole Hardiness, but not half of it.
    assert "Unconscious" in bout.tags(foe)


@pytest.mark.parametrize(("damage", "state"), [(19, set()), (20, {"Down"}), (29, {"Down", "Dying"}), (30, {"Dead"})])
def test_zero_is_down_and_minus_ten_is_dead(bout, damage, state):
    hero = bout.hero()
    bout.harm(hero, damage)
    assert bout.tags(hero) - {"Badly wounded"} == state


def test_the_dying_have_ten_rounds_unless_brought_back_to_zero(bout):
    medic, saved, lost = bout.hero(skills={"emt": 5}), bout.hero(), bout.hero()
    for patient, damage in ((saved, 22), (lost, 23)):
        bout.harm(patient, damage)
        treat(bout, medic, patient, "emt")
    bout.wait(54)
    assert "Dying" in bout.tags(lost)
    bout.wait(6)
    assert ("Dead" in bout.tags(saved), "Dead" in bout.tags(lost)) == (False, True)


def test_each_wound_is_treated_once_and_experts_need_it_fresh(bout):
    doctor, patient = bout.hero("medical_kit", skills={"physician": 5}), bout.hero()
    bout.harm(patient, 5)
    bout.wait(11 * MINUTE)
    bout.harm(patient, 5)
    treat(bout, doctor, patient, "physician")
    with pytest.raises(Refusal, match="over 10 minutes old"):
        bout.press(bout.ann, doctor, "Treat", patient=patient, treatment="physician")
    treat(bout, doctor, patient, "first_aid")
    assert bout.htk(patient) == 14
    with pytest.raises(Refusal, match="all been treated"):
        bout.press(bout.ann, doctor, "Treat", patient=patient, treatment="first_aid")
    treat(bout, doctor, patient, "daily_care")
    bout.wait(2 * DAY)
    assert bout.htk(patient) == 18


def test_first_aid_does_not_stop_a_hemophiliac_bleeding(bout):
    hero = bout.hero(knacks=["hemophilia"], skills={"emt": 1})
    bout.harm(hero, 5)
    treat(bout, hero, hero, "first_aid")
    assert "Bleeding" in bout.tags(hero)
    treat(bout, hero, hero, "emt")
    assert "Bleeding" not in bout.tags(hero)


@pytest.mark.parametrize(
    ("knacks", "hours", "healed"),
    [([], 71, 2), (["fast_metabolism"], 72, 6), (["slow_healer"], 96, 2), (["lycanthrope", "slow_healer"], 9, 4)],
)
def test_time_heals(bout, knacks, hours, healed):
    hero = bout.hero(knacks=knacks)
    bout.harm(hero, 15)
    bout.wait(hours * HOUR)
    assert bout.htk(hero) == 5 + healed


@pytest.mark.parametrize(("kind", "survives"), [("", True), ("fire", False), ("acid", False)])
def test_regeneration_fails_below_zero_after_fire_or_acid(bout, kind, survives):
    troll = bout.foe()
    bout.gm.do("condition.add", character=troll, condition="regenerating")
    bout.harm(troll, 25, tags=kind)
    bout.wait(HOUR)
    assert bout.htk(troll) == (20 if survives else -5)


def test_armour_is_repaired_in_an_hour_but_not_from_nothing(bout):
    hero = bout.hero("flak_jacket", "motorcycle_helmet", "repair_kit")
    jacket, helmet = (bout.item(hero, ware)["id"] for ware in ("flak_jacket", "motorcycle_helmet"))
    bout.gm.do("item.set_capacity", item=jacket, value=1)
    bout.gm.do("item.set_capacity", item=helmet, value=0)
    with pytest.raises(Refusal, match="past repair"):
        bout.ann.do("mystic.repair", item=helmet)
    bout.script(1)
    bout.ann.do("mystic.repair", item=jacket)
    assert "1 of 60" in bout.gear_line(hero, "flak_jacket")
    bout.wait(HOUR)
    assert "11 of 60" in bout.gear_line(hero, "flak_jacket")


def test_a_repair_costs_a_twentieth_of_the_price(bout):
    bout.gm.do("plugin.enable", plugin="wealth")
    hero = bout.hero("polymer_suit", "repair_kit")
    suit = bout.item(hero, "polymer_suit")["id"]
    bout.gm.do("item.set_capacity", item=suit, value=1)
    with pytest.raises(Refusal, match=r"costs \$1,000"):
        bout.ann.do("mystic.repair", item=suit)


def test_starlite_stops_30_heat_and_does_not_wear(bout):
    hero = bout.hero("starlite")
    bout.harm(hero, 32, armour=True, tags="heat")
    assert (bout.htk(hero), bout.gear_line(hero, "starlite")) == (18, {"300 of 300"})


@pytest.mark.parametrize("knacks", [[], ["ageless"]])
def test_only_the_ageless_regrow_what_they_lose(bout, knacks):
    hero, foe = bout.hero("dagger"), bout.foe(hardiness=50, knacks=knacks)
    bout.strike(hero, foe, 1, 90, 80, 1, 90, 10)
    bout.wait(364 * 86400)
    assert "Lost eye" in bout.tags(foe)
    bout.wait(86400)
    assert ("Lost eye" in bout.tags(foe)) is not bool(knacks)
