import pytest

from dropleaf import DAY, WEEK, Refusal
from tests.rules.norns.chaos.workshop import Workshop

WON = (10, 10)  # A struggle and a shaping roll.


def begin(game, dice=2, **values):
    game.press(game.ada, "Design a shaping", name="Fang", dice=dice)
    game.add("Weapon", points=30)
    game.add("Ward", points=10)
    game.press(game.ada, "Begin: Fang", **values)
    game.answer(answer="pay")


def test_from_a_design_to_a_kept_shape(shaper):
    assert [shaper.value(label) for label in ("Capacity", "Native skill", "Bound shapes")] == ["117", "3.8%", "1 of 7"]
    begin(shaper)
    assert "The matrix costs 40 coins" in shaper.said()
    shaper.skip(2 * WEEK - 1)
    assert "Being prepared until 15 January 2000" in shaper.rows()
    shaper.skip(DAY, 4, 5, *WON, *WON)
    shaper.reply(answer="keep")
    assert shaper.rows() == {
        "POW 9, 40 points": "Bound.",
        "Weapon 30": "3d6 extra damage",
        "Ward 10": "1d6% off attempts to hit or find",
    }
    assert (shaper.value("POW"), shaper.value("Bound shapes"), shaper.value("FREE")) == (18, "2 of 7", 11)
    with pytest.raises(Refusal, match="fixed when it was shaped"):
        shaper.ada.do(
            "norns.add_power", **shaper.button(shaper.gm, "Add a power: Fang")["args"], effect="ward", points=10
        )


def test_the_form_shows_the_limit_and_the_chance_and_refuses_what_breaks_them(shaper):
    shape = shaper.press(shaper.ada, "Design a shaping", name="Fang", dice=1)["id"]
    shown = shaper.ada.preview("norns.add_power", shape=shape, effect="armor", points=25, extra=12)
    assert shown[0]["text"] == "Costs 37. Gives: 2d6 protection, 2 hit points, covers SIZ 12"
    assert (shown[1]["text"], shown[2]["breakdown"]["total"]) == ("37 of 39", 75 + 117 - 37)
    for power, values, reason in [
        ("Weapon", {"points": 40}, "can shape 39 at most"),
        ("Sonar", {"points": 20, "mode": "both"}, "That is 40 points"),
        ("Regeneration", {"deep": True}, "That is 40 points"),
        ("Drain", {"points": 19}, "at least 20"),
        ("Awareness", {"points": 51}, "50 points at most"),
        ("Darkness", {"picks": ["sonar", "radar", "aura", "xray"]}, "up to 3"),
        ("Intangibility", {"picks": ["kinetic", "radiative"]}, "up to 1"),
        ("Projection", {"subject": "acid"}, "must be of one of"),
    ]:
        with pytest.raises(Refusal, match=reason):
            shaper.add(power, **values)
    with pytest.raises(Refusal, match="power first"):
        shaper.press(shaper.ada, "Begin: Fang")
    with pytest.raises(Refusal, match="in hand already"):
        shaper.press(shaper.ada, "Design a shaping", name="Other")


def test_no_chaos_or_a_lost_struggle_leaves_only_the_design(shaper):
    begin(shaper)
    shaper.skip(2 * WEEK, 6, 6, *WON, 96)
    assert "The chaos disperses" in shaper.said()
    shaper.press(shaper.ada, "Begin: Fang")
    shaper.answer(answer="no")
    assert "A design: 40 of 75 points" in shaper.rows()
    assert shaper.value("POW") == 19


def test_the_gm_says_what_wild_points_become(shaper):
    begin(shaper)
    shaper.skip(2 * WEEK, 4, 5, *WON, 10, 97)
    assert not shaper.ada.prompts
    shaper.answer(effect="projection", kind="air", points=10, mark="It hums")
    shaper.answer(effect="")
    shaper.reply(answer="keep")
    assert shaper.rows() == {
        "POW 9, 30 points": "Marked: It hums. Bound.",
        "Weapon 20": "2d6 extra damage",
        "Projection 10": "1d3 damage, Blue air (lightning)",
    }


def test_an_assistant_is_asked_for_the_point_of_power(shaper):
    begin(shaper, assistant=shaper.foe)
    shaper.skip(2 * WEEK, 4, 5, *WON, *WON)
    shaper.reply(answer="assistant")
    shaper.answer(answer="no")
    shaper.press(shaper.ada, "Keep or let go: Fang")
    shaper.reply(answer="assistant")
    shaper.answer(answer="yes")
    assert (shaper.value("POW"), shaper.value("POW", shaper.foe), shaper.value("Bound shapes")) == (19, 8, "2 of 7")


def test_charisma_limits_bound_shapes(shaper):
    shaper.edit(shaper.gm, "CHA as rolled", 3)
    begin(shaper)
    shaper.skip(2 * WEEK, 4, 5, *WON, *WON)
    with pytest.raises(Refusal, match="1 bound shapes at most"):
        shaper.reply(answer="keep")
    shaper.reply(answer="release")
    assert shaper.rows() == {}


@pytest.mark.parametrize(
    ("mind", "answer", "shows"),
    [("summoned", {"who": "A dead king"}, "Its mind: A dead king."), ("animal", {"gain": 5}, "Bound to Shaper.")],
)
def test_minds(shaper, mind, answer, shows):
    begin(shaper, mind=mind, subject=shaper.foe)
    shaper.skip(2 * WEEK, 4, 5, *WON, *WON)
    shaper.reply(answer="keep")
    shaper.answer(**answer)
    assert shows in shaper.rows(on=shaper.foe if mind == "animal" else None)["POW 9, 40 points"]
    assert shaper.value("INT", shaper.foe) == 10 + answer.get("gain", 0)


def test_a_reshaped_person_keeps_the_powers_and_can_be_bound_to_itself_or_by_another(shaper):
    begin(shaper, mind="person", subject=shaper.foe)
    shaper.skip(2 * WEEK, 4, 5, *WON, *WON)
    shaper.reply(answer="keep")
    shaper.press(shaper.ada, "Bind to itself: Fang")
    assert (shaper.value("Bound shapes"), shaper.rows(on=shaper.foe)["POW 9, 40 points"]) == (
        "1 of 7",
        "Reshaped person. Bound to itself.",
    )
    shaper.press(shaper.ada, "Give up: Fang")
    shaper.press(shaper.ada, "Attune to a reshaped being", 10, being=shaper.foe)
    shaper.press(shaper.ada, "Bind: Fang", 10)
    assert shaper.rows(on=shaper.foe)["POW 10, 40 points"] == "Reshaped person. Bound to Shaper."


def test_a_raw_intelligence_stores_points_that_wizardry_can_spend():
    game = Workshop("wizard")
    game.give("Intelligence", points=12)
    game.press(game.gm, "Alter: Fang", mind="raw")
    game.edit(game.ada, "Magic points", 0)
    game.cast(10, at=game.foe, mode="overt")
    assert game.value("Points in shapes") < 12


def test_a_later_owner_attunes_binds_and_risks_a_backlash(shaper):
    heir = shaper.table.sample("warrior", owner=shaper.ada)
    shaper.press(shaper.ada, "Hand over: Shifting mantle", to=heir)
    with pytest.raises(Refusal, match="must attune all 37 points"):
        shaper.ada.do("norns.bind_shape", **shaper.button(shaper.ada, "Attune: Shifting mantle", heir)["args"])
    shaper.press(shaper.ada, "Attune: Shifting mantle", 95, on=heir)  # CHA 10 + INT 11 against 8 is 115%.
    assert "20 of 37 points are attuned" in shaper.said()
    shaper.press(shaper.ada, "Attune: Shifting mantle", 90, on=heir)
    shaper.press(shaper.ada, "Bind: Shifting mantle", 66, on=heir)
    with pytest.raises(Refusal, match="last backlash"):
        shaper.press(shaper.ada, "Bind: Shifting mantle", on=heir)
    shaper.answer(3, 3, 3, dice=3)
    assert shaper.hp(heir) == 14 - (9 - 4)
    shaper.press(shaper.ada, "Bind: Shifting mantle", 65, on=heir)
    assert shaper.rows("Shifting mantle", heir)["POW 9, 37 points"] == "Bound."
    assert (shaper.value("POW", heir), shaper.value("Bound shapes")) == (10, "0 of 7")


def test_attuned_shapes_are_limited(bearer):
    bearer.edit(bearer.gm, "CHA as rolled", 1)
    bearer.edit(bearer.gm, "INT as rolled", 1)
    for name in "ABC":
        bearer.press(bearer.gm, "Give a shape", name=name)
    bearer.press(bearer.ada, "Attune: A")
    bearer.press(bearer.ada, "Attune: B")
    with pytest.raises(Refusal, match="2 shapes at most"):
        bearer.press(bearer.ada, "Attune: C")


def test_learning_costs_free_and_giving_up_refunds_it(bearer):
    assert "Magic" not in {section["tab"] for section in bearer.ada.entities[bearer.hero]["sheet"].values()}
    bearer.press(bearer.gm, "Teach chaos shaping")
    assert (bearer.value("FREE"), bearer.value("Chaos shaping")) == (17, 2)
    with pytest.raises(Refusal, match="Tick the box"):
        bearer.press(bearer.ada, "Give up chaos shaping")
    bearer.press(bearer.ada, "Give up chaos shaping", sure=True)
    assert bearer.value("FREE") == 18


def test_a_tainted_shaper_and_invoker_is_built(bearer):
    bearer.hero = hero = bearer.ada.make("character.create", name="Orm")
    for key, value in {"taint": "tainted", "chaos_shaping": True, "essences": True}.items():
        bearer.ada.do("creation.choose", character=hero, key=key, value=value)
    bearer.table.script(*[3] * 26)
    bearer.ada.do("creation.roll_step", character=hero, step="characteristics")
    bearer.ada.do("creation.choose", character=hero, key="on_chaos_shaping", value=60)
    bearer.ada.do("creation.finish", character=hero)
    bearer.press(bearer.gm, "Approve")
    bearer.answer(effect="weapon", mark="Claws")
    assert [bearer.value(label) for label in ("POW", "Chaos shaping", "FREE", "Holiness")] == [6, 62, 16, "0"]
    assert bearer.rows("Chaos taint")["Weapon 30"] == "3d6 extra damage"


def test_a_taint_in_play(bearer):
    bearer.press(bearer.gm, "Taint with chaos", 4)
    bearer.answer(effect="armor", mark="Scales")
    assert (bearer.value("POW"), bearer.rows("Chaos taint")["Armour 30"]) == (7, "3d6 protection, 3 hit points")
    assert not bearer.button(bearer.ada, "Discard: Chaos taint")
    bearer.gm.do("plugin.disable", plugin="norns.chaos_taints")
    assert not bearer.button(bearer.gm, "Taint with chaos")


def test_only_a_critical_saves_the_untrained(bearer):
    bearer.press(bearer.gm, "Face death near chaos", 2)
    assert "Dead" in bearer.tags()
    bearer.harm(40)
    bearer.press(bearer.gm, "Face death near chaos", 1, 2)
    assert (bearer.tags().strip(), bearer.hp(bearer.hero), bearer.value("Bound shapes")) == (
        "Badly wounded",
        1,
        "2 of 5",
    )
    bearer.add("Projection", to="Instinctive shaping", points=190)
    with pytest.raises(Refusal, match="has 6 left"):
        bearer.add("Ward", to="Instinctive shaping")
    bearer.gm.do("plugin.disable", plugin="norns.involuntary_shaping")
    assert not bearer.button(bearer.gm, "Face death near chaos")


def test_shapes_go_into_a_file_and_work_in_hand_goes_back_to_its_design(shaper):
    begin(shaper, assistant=shaper.foe)
    copy = shaper.copy_by_file()
    assert shaper.rows("Shifting mantle", copy) == shaper.rows("Shifting mantle")
    assert shaper.rows("Shifting mantle", copy)["POW 8, 37 points"] == "Bound."
    assert "A design: 40 of 75 points" in shaper.rows(on=copy)


def test_another_player_neither_sees_nor_touches_a_shape(shaper):
    bob = shaper.table.join("Bob")
    with pytest.raises(Refusal):
        bob.do("norns.discard_shape", **shaper.button(shaper.ada, "Discard: Shifting mantle")["args"])
    assert not bob.has_received("Shifting mantle")


def test_the_gm_can_change_a_stand_in(shaper):
    row = {"name": "Matrix", "value": 2}
    shaper.gm.do("rules.edit", table="norns.chaos_shaping.figures", row="matrix_coins", values=row)
    begin(shaper)
    assert "The matrix costs 80 coins" in shaper.said()
