import random
from contextlib import suppress

import pytest

from dropleaf import DAY, HOUR, Refusal

QUELL = "Quell or bind"


def aimed(game, way, *faces, **options):
    """At the latest lasting spell."""
    against = next(f for f in game.button(game.ada, QUELL)["fields"] if f["name"] == "options.quarry")
    game.cast(*faces, art=QUELL, way=way, quarry=against["options"][-1]["value"], **options)


def test_the_preview_trades_time_for_chance(wizard):
    shown = wizard.preview(wizard.foe, volumes=3, extra_sr=6)
    assert (shown["Cost"], shown["Chance"], shown["Time"]) == (15, "60%", "2 rounds")
    assert "Difficulty 75%: 8 fragments, spoken in 11 SR. Reach 16 m." in shown["notes"]
    assert wizard.preview(wizard.foe, mode="feel", size=12, extra_sr=-2)["Pyromancy"] == -5
    with pytest.raises(Refusal, match="at least 1 SR"):
        wizard.cast(at=wizard.foe, extra_sr=-1)
    assert len(wizard.ada.preview("norns.degrees")[0]["rows"]) == 22


def test_heat_burns_each_strike_rank_through_armour_and_a_failure_costs_one(wizard):
    wizard.cast(51, at=wizard.foe)
    assert wizard.value("Magic points") == 16
    wizard.cast(50, 6, 2, 3, 4, at=wizard.foe, pay_from="norns_shirt_points")
    assert (wizard.hp(), wizard.value("Magic points"), wizard.value("Shirt points")) == (4, 12, 0)
    wizard.wait(2 * DAY)
    assert (wizard.value("Magic points"), wizard.value("Shirt points")) == (17, 1)


def test_a_long_spell_is_spoken_across_rounds_and_can_be_quelled_meanwhile(mage):
    rival = mage.table.sample("warlock")
    mage.gm.do("combat.start")
    mage.press(mage.gm, "Cast wizardry", on=rival, targets=[mage.hero], options={"extra_sr": 25}, override=True)
    assert "Casting" in mage.tags(rival)
    aimed(mage, "quell", 50)
    assert "Casting" not in mage.tags(rival)
    assert "is quelled" in mage.said()


def test_without_a_working_shirt_spells_cost_in_full_and_reach_a_tenth(wizard):
    wizard.edit(wizard.ada, "Worn against the skin", False)
    assert wizard.value("Touch range") == "1.6 m"
    with pytest.raises(Refusal, match="costs 25 magic points"):
        wizard.cast(at=wizard.foe)
    wizard.edit(wizard.ada, "Worn against the skin", True)
    wizard.edit(wizard.ada, "Shut off from the elements", True)
    assert [wizard.preview(wizard.foe)[key] for key in ("Cost", "Chance")] == [25, "30%"]
    wizard.press(wizard.gm, "Set kindred", kindred="fey")
    wizard.press(wizard.ada, "Attune")
    assert [wizard.preview(wizard.foe)[key] for key in ("Cost", "Chance")] == [5, "50%"]
    wizard.press(wizard.gm, "Attack", 30, on=wizard.foe, target=wizard.hero)
    wizard.answer(3, defence="none")
    assert wizard.hp(wizard.hero) == 5
    wizard.gm.do("plugin.disable", plugin="norns.spirit_shirts")
    assert wizard.preview(wizard.foe)["Cost"] == 25


def test_a_shirt_adds_to_pow_struggles_passes_on_renamed_and_burns_the_tiev(wizard):
    wizard.press(wizard.ada, "Add POW", points=3)
    assert (wizard.value("POW"), wizard.value("Shirt points")) == (14, 4)
    assert wizard.ada.preview("norns.struggle", character=wizard.hero, figure=18)[0]["breakdown"]["total"] == 50
    with pytest.raises(Refusal, match="renames"):
        wizard.press(wizard.ada, "Give the shirt away", to=wizard.foe, name="ember weave")
    wizard.press(wizard.ada, "Give the shirt away", to=wizard.foe, name="Gift")
    wizard.press(wizard.gm, "Set kindred", on=wizard.foe, kindred="tiev")
    wizard.edit(wizard.gm, "Worn against the skin", True, on=wizard.foe)
    wizard.wait(10, *[1] * 10)
    assert wizard.hp() == 1
    wizard.press(wizard.gm, "A master's ritual", name="Second")
    assert (wizard.value("POW"), wizard.value("WIL")) == (13, 7)


def test_a_gagged_wizard_cannot_cast(wizard):
    wizard.gm.do("condition.add", character=wizard.hero, condition="norns_gagged")
    with pytest.raises(Refusal, match="Cannot speak"):
        wizard.cast(at=wizard.foe)


def test_feel_raises_a_characteristic_until_nightfall(wizard):
    wizard.cast(10, mode="feel", size=5)
    assert (wizard.value("APP"), wizard.value("Charisma")) == (20, "19")
    wizard.wait(DAY)
    assert wizard.value("APP") == 15


def test_light_fills_its_volume_for_hours(wizard):
    wizard.cast(10, 3, 2, mode="illusion")
    assert "Light fills 12,288 m³." in wizard.said()
    wizard.wait(4 * HOUR - 1)
    assert "Light" in wizard.tags()
    wizard.wait(1)
    assert "Light" not in wizard.tags()


def test_longing_needs_a_pow_struggle_and_then_dazes(wizard):
    wizard.cast(10, at=wizard.foe, mode="emotion")
    wizard.answer(96, answer="resist")
    assert "Longing" not in wizard.tags(wizard.foe)
    wizard.cast(10, at=wizard.foe, mode="emotion")
    wizard.answer(95, 5, 4, answer="resist")
    wizard.wait(23)
    assert "Longing" in wizard.tags(wizard.foe)
    wizard.wait(1)
    assert "Longing" not in wizard.tags(wizard.foe)


@pytest.mark.parametrize(
    ("ruling", "label", "after"),
    [
        ({"outcome": "damage", "points": 5}, "Hit points", 8),
        ({"outcome": "modifier", "points": -10, "target": "melee", "rounds": 2}, "Melee", 35),
        ({"outcome": "none", "points": 5}, "Hit points", 11),
    ],
)
def test_the_gm_rules_on_what_the_book_leaves_open(wizard, ruling, label, after):
    wizard.cast(10, at=wizard.foe, mode="substance", material="dry")
    assert (wizard.ada.prompts, "The fuel is dry" in wizard.gm.prompts[0]["text"]) == ([], True)
    wizard.answer(**ruling, words="The cloak smoulders")
    assert wizard.value(label, wizard.foe) == after
    assert "The cloak smoulders" in wizard.said()


def test_a_shape_needs_its_element_and_wears_away_by_contact_and_time(mage):
    with pytest.raises(Refusal, match="element at hand"):
        mage.cast(form="shaping", size=3)
    mage.cast(50, 6, 6, 6, form="shaping", size=3, at_hand=True)
    mage.press(mage.gm, "Contact", 5, target=mage.foe)
    assert (mage.hp(), mage.works()) == (8, {"Heat shaping": "60%. 3 m³, 13 points."})
    mage.wait(20, 4)
    assert "9 points" in mage.works()["Heat shaping"]
    mage.edit(mage.gm, "Bad weather", True)
    mage.wait(20, 5, 4)
    assert mage.works() == {}


def test_an_animation_is_steered_until_concentration_breaks(mage):
    mage.cast(50, 6, 6, 6, form="animation", size=3, move=6, at_hand=True)
    mage.press(mage.ada, "Contact", 3, target=mage.foe)
    assert mage.hp() == 10
    mage.press(mage.ada, "Attack", 99, 1, target=mage.foe)
    assert "Straying" in mage.works()["Heat animation"]
    assert mage.button(mage.ada, "Contact") is None
    mage.wait(10)
    assert "Heading back" in mage.works()["Heat animation"]
    mage.press(mage.ada, "Steer")
    assert "Steered" in mage.works()["Heat animation"]


def test_a_transposed_body_is_used_up_or_reversed(mage):
    mage.cast(50, form="transposition", volumes=3)
    assert mage.value("SIZ") == 8
    mage.cast(3, 3, 3, 3, at=mage.foe, art="Loose stored wizardry")
    assert mage.hp() == 7
    mage.cast(50, form="reverse")
    assert (mage.value("SIZ"), mage.works()) == (10, {})


def test_reversed_heat_heals_and_force_pushes(mage):
    mage.edit(mage.gm, "Hit points", 2, on=mage.foe)
    mage.cast(50, 1, 1, 1, 2, at=mage.foe, form="reverse")
    assert mage.hp() == 7
    mage.cast(50, 6, 6, 6, 90, at=mage.foe, form="force")
    assert "pushed by STR 18" in mage.gm.prompts[0]["text"]


def test_meshing_must_cover_the_body_and_turns_the_element_aside(mage):
    with pytest.raises(Refusal, match="size of 11"):
        mage.cast(form="meshing", size=10)
    mage.cast(50, form="meshing", size=11)
    mage.cast(50, at=mage.hero)
    mage.cast(50, 6, form="shaping", size=1, at_hand=True)
    mage.press(mage.gm, "Contact", 6, target=mage.hero)
    assert mage.hp(mage.hero) == 11
    mage.press(mage.ada, "End: Heat meshing")
    assert mage.works() == {}


def test_a_held_spell_is_loosed_later_for_nothing(mage):
    mage.cast(50, form="hold")
    left = mage.value("Magic points")
    mage.cast(3, 3, 3, 3, at=mage.foe, art="Loose stored wizardry")
    assert (mage.hp(), mage.value("Magic points"), mage.works()) == (7, left, {})


@pytest.fixture
def spirit(mage):
    """Of heat, at 150%: 72 points, POW 9 and 2 orders."""
    mage.edit(mage.gm, "POW as rolled", 150)
    mage.cast(10, 3, 3, 3, 1, 1, form="invocation", size=12, at_hand=True)
    return mage


def test_a_spirit_takes_one_order_for_each_point_of_int(spirit):
    spirit.press(spirit.ada, "Give an order", 96, target=spirit.foe, points=6)
    spirit.press(spirit.ada, "Give an order", 50, target=spirit.foe, points=6)
    assert (spirit.hp(), spirit.works()) == (7, {"Heat spirit": "150%. 66 points, POW 9. Orders left: 1."})
    spirit.press(spirit.ada, "Give an order", 50, words="Guard the door")
    assert spirit.works() == {}


def test_water_quells_fire_in_proportion(spirit):
    with pytest.raises(Refusal, match="Fire quells dark, not fire"):
        aimed(spirit, "quell", element="fire")
    with pytest.raises(Refusal, match="110% at most"):
        aimed(spirit, "counter")
    aimed(spirit, "quell", 50, element="water", strength=70)
    assert spirit.works()["Heat spirit"].startswith("10%. 4 points")
    aimed(spirit, "counter", 50)
    assert spirit.works() == {}


def test_a_spirit_is_bound_born_and_banished(spirit):
    with pytest.raises(Refusal, match="enchanted thread"):
        aimed(spirit, "bind")
    spirit.edit(spirit.gm, "Has enchanted thread", True)
    aimed(spirit, "bind", 50, 50)
    aimed(spirit, "birth", 50)
    assert spirit.works()["Heat spirit"].endswith("Bound to Ember Weave. Lasting.")
    assert spirit.value("POW") == 148
    aimed(spirit, "banish", 50, 50, element="water")
    assert spirit.works() == {}


def test_a_hidden_wizards_spell_is_not_offered_for_quelling(wizard):
    hidden = wizard.table.sample("warlock", hidden=True, name="Lurker")
    wizard.press(wizard.gm, "Cast wizardry", 10, on=hidden, options={"mode": "feel", "size": 2})
    assert wizard.value("Stealth", hidden) == 70
    assert not wizard.ada.has_received("Hush")


def test_initiation_needs_language_patron_familiarity_and_totem(warrior):
    assert warrior.button(warrior.ada, "Teach wizardry") is None
    with pytest.raises(Refusal, match=r"Azeal or Kazedan as patron.*familiarity.*condors"):
        warrior.press(warrior.gm, "Teach wizardry", school="earth", skill=40, patron="Nial")
    warrior.press(warrior.gm, "Teach wizardry", school="earth", skill=40, patron="Azeal", familiar=True, totem=True)
    warrior.cast(10, mode="feel", size=2)
    assert (warrior.value("STR"), warrior.value("Magic points"), warrior.value("FREE")) == (16, 1, 17)


@pytest.mark.parametrize(
    ("switch", "school", "art", "mode"),
    [
        ("dream_weaving", "dream", "Dream weaving", "garment"),
        ("shadow_spells", "shadow", "Shadow spells", "sixth_element"),
    ],
)
def test_dreams_and_shadows_use_the_builder_without_the_shirt(mage, switch, school, art, mode):
    with pytest.raises(Refusal, match="no school"):
        mage.gm.do("norns.teach", character=mage.hero, school=school, skill=60)
    mage.gm.do("plugin.enable", plugin=f"norns.{switch}")
    mage.press(mage.gm, "Teach wizardry", school=school, skill=60)
    mage.cast(40, art=art, mode=mode)
    mage.answer(rounds=3)
    assert (mage.value("Magic points"), mage.value("FREE"), "3 rounds" in mage.tags()) == (41, 13, True)
    mage.gm.do("plugin.disable", plugin=f"norns.{switch}")
    assert (mage.button(mage.ada, art), mage.value("FREE")) == (None, 14)


def test_one_who_stood_only_on_a_feel_falls_when_it_ends(wizard):
    wizard.cast(10, element="water", mode="feel", size=6)
    wizard.edit(wizard.gm, "Hit points", 2)
    wizard.press(wizard.ada, "End Freshness")
    assert (wizard.hp(wizard.hero), "Down" in wizard.tags()) == (-1, True)


@pytest.mark.parametrize("seed", range(2))
def test_any_spell_that_the_forms_offer_is_cast_or_refused(mage, seed):
    rng, cast = random.Random(seed), 0
    for label in ("Pyromancy rating", "Okeomancy rating"):
        mage.edit(mage.gm, label, 500)
    mage.edit(mage.gm, "POW as rolled", 200)
    for _ in range(30):
        button = mage.button(mage.ada, rng.choice(["Cast wizardry"] * 3 + [QUELL, "Loose stored wizardry"]))
        options = {}
        for field in [each for each in button["fields"] if each["name"].startswith("options.")] if button else ():
            if field["type"] == "choice":
                options[field["name"][8:]] = rng.choice(field["options"])["value"]
            elif field["type"] == "toggle" or (field["type"] == "number" and rng.random() < 0.2):
                options[field["name"][8:]] = field["type"] == "toggle" or rng.choice((2, 12))
        with suppress(Refusal):
            target = rng.choice([mage.hero, mage.foe])
            mage.gm.do(
                "magic.cast",
                **(button or mage.button(mage.ada, QUELL))["args"],
                targets=[target],
                options=options,
                override=True,
            )
            cast += 1
        while mage.gm.prompts:
            mage.answer()
        mage.gm.do("magic.set_pool", character=mage.hero, pool="norns_magic_points", value=150)
    mage.wait(DAY)
    assert cast > 10
    assert mage.ada.entities == mage.table.snapshot(mage.ada)["entities"]


def test_the_gm_adds_a_matrix_spell_and_edits_a_stand_in_mode(mage):
    mage.gm.do("plugin.enable", plugin="norns.shadow_spells")
    mage.press(mage.gm, "Teach wizardry", school="shadow", skill=60)
    bolt = {"name": "Bolt", "ruled": False}
    mage.gm.do("rules.edit", table="norns.shadow_spells.matrix_spells", row="blank", values=bolt, as_new=True)
    mage.cast(35, 4, 5, at=mage.foe, art="Shadow spells", mode="matrix_own_bolt")
    assert mage.hp() == 6
    mage.gm.do("rules.edit", table="norns.wizardry.modes", row="water_feel", values={"raises": "lore", "per_size": 5})
    mage.cast(50, element="water", mode="feel", size=2)
    assert mage.value("Lore") == 75


def test_a_spell_touches_a_large_neighbour_whose_centre_is_out_of_range(wizard):
    scene = wizard.gm.make("scene.create", name="Plain", columns=9, rows=9, scale=10)
    wizard.gm.do("scene.show", scene=scene)
    wizard.gm.make("token.create", scene=scene, character=wizard.hero, x=0.5, y=2.5)
    wizard.gm.do(
        "token.update", token=wizard.gm.make("token.create", scene=scene, character=wizard.foe, x=2.5, y=2.5), size=3
    )
    wizard.cast(10, 4, 4, 4, 4, at=wizard.foe, mode="overt")
    assert wizard.hp() == 11 - 4 * (4 - 2)  # The shirt doubles its 2 SR.
