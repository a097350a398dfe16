import pytest

from dropleaf import Character, Refusal
from dropleaf.testing import PlayTable
from dropleaf_plugins.combat import Wounds

USE = "Use psionics"


def use(game, *faces, at=None, **options):
    game.cast(*faces, at=at, art=USE, **options)


def learn(game, area, *powers, skill=90, on=None):
    game.press(game.gm, "Teach psionics", on=on, area=area, skill=skill)
    game.press(game.gm, "Spend psionic points", on=on, powers=list(powers))


def test_range_mass_and_area_each_cost_and_the_gm_applies_the_points(psion):
    terms = {"power": "telekinesis", "metres": 8, "grams": 32, "area_cm": 10}
    assert psion.preview(psion.foe, USE, **terms)["Chance"] == "20%"
    use(psion, 4, at=psion.foe, **terms)
    assert psion.gm.prompts[0]["text"].startswith("Points of effect: 3.")
    psion.answer()
    assert psion.hp() == 10
    with pytest.raises(Refusal, match="takes 6 steps of reach"):
        use(psion, at=psion.foe, power="telekinesis", metres=17)


def test_a_shield_builds_to_the_master_skill_and_failures_wear_it_down(psion):
    for face, shield in ((15, "60%"), (5, "100%"), (90, "85%")):
        use(psion, face, power="shield")
        assert psion.value("Shield") == shield
    psion.press(psion.ada, "Drop the shield")
    assert psion.value("Shield") == "0%"


def test_a_foes_shield_counts_against_telepathy_in_secret(psion):
    learn(psion, "telepathy", "shield", skill=45, on=psion.foe)
    psion.press(psion.gm, USE, 15, on=psion.foe, options={"power": "shield"})
    assert psion.preview(psion.foe, USE, power="receive_emotions")["Chance"] == "55%"
    use(psion, 26, at=psion.foe, power="receive_emotions")
    assert psion.gm.prompts == []
    use(psion, 75, at=psion.foe, power="telekinesis")
    assert psion.gm.prompts


def test_points_buy_powers_senses_emotions_and_reach_and_will_buys_points(psion):
    assert psion.value("Points left") == 45
    with pytest.raises(Refusal, match="Far sight needs Clairvoyance"):
        psion.ada.do("norns.develop", character=psion.hero, powers=["far_sight"])
    with pytest.raises(Refusal, match="master skill"):
        learn(psion, "clairvoyance", skill=101)
    learn(psion, "clairvoyance", "far_sight", "active_hearing", "impose_emotions")
    with pytest.raises(Refusal, match="No emotion"):
        use(psion, at=psion.foe, power="impose_emotions")
    with pytest.raises(Refusal, match="by 5"):
        psion.press(psion.ada, "Spend psionic points", emotions="Fear, joy", reach=1)
    psion.press(psion.ada, "Spend psionic points", emotions="Fear, joy", reach=1, will=1)
    assert [psion.value(label) for label in ("Points left", "Master skill", "WIL")] == [0, 105, 5]
    use(psion, 10, at=psion.foe, power="impose_emotions", emotion="joy")
    psion.answer()
    assert "Impose emotions: joy: 3 rounds" in psion.tags(psion.foe)
    psion.press(psion.ada, "Give up psionics", sure=True)
    assert (psion.value("FREE"), psion.button(psion.ada, USE)) == (12, None)


def test_the_body_powers_heal_and_a_fumble_in_another_goes_astray(psion):
    psion.edit(psion.gm, "Hit points", 5)
    use(psion, 10, power="self_fast_healing")
    psion.answer()
    assert psion.hp(psion.hero) == 9
    with pytest.raises(Refusal, match="only on its user"):
        use(psion, at=psion.foe, power="self_fast_healing")
    learn(psion, "others", "others_slow")
    assert psion.preview(psion.foe, USE, power="others_slow")["Chance"] == "70%"
    use(psion, 100, at=psion.foe, power="others_slow")
    psion.answer(words="the heart races", damage=2)
    assert (psion.hp(), "the heart races" in psion.said()) == (9, True)


def test_teleportation_moves_the_token_a_metre_a_point(psion):
    learn(psion, "teleportation", "teleportation")
    scene = psion.gm.make("scene.create", name="Yard", columns=10, rows=10)
    psion.gm.do("scene.show", scene=scene)
    psion.gm.do("token.create", scene=scene, character=psion.hero, name="Psion", x=0.5, y=0.5)
    for x, lands in ((9.5, 0.5), (3.5, 3.5)):
        psion.press(psion.ada, USE, 10, options={"power": "teleportation"}, spot={"scene": scene, "x": x, "y": 0.5})
        assert psion.gm.all("token")[0]["x"] == lands


def test_two_metres_on_the_map_cost_what_two_typed_metres_do(psion):
    terms = {"at": psion.foe, "art": USE, "power": "telekinesis"}
    typed = psion.preview(**terms, metres=2)["Chance"]
    scene = psion.gm.make("scene.create", name="Yard", columns=10, rows=10, scale=1)
    psion.gm.do("scene.show", scene=scene)
    for character, x in ((psion.hero, 0.5), (psion.foe, 2.5)):
        psion.gm.do("token.create", scene=scene, character=character, x=x, y=0.5)
    assert psion.preview(**terms)["Chance"] == typed == "65%"


HOSTS = [each.id for each in PlayTable("norns").engine.setup.installed.rulesets if each.id != "norns"]


@pytest.mark.parametrize("host", HOSTS)
def test_wizardry_and_psionics_are_borrowed_by_every_other_game(game, host):
    table = game(None, host, None)
    assert table.button(table.gm, "Teach psionics") is None
    for switch in ("psionics", "spirit_shirts", "free", "traits"):
        table.gm.do("plugin.enable", plugin=f"norns.{switch}")
    everyone = {"stat": "", "percent": 100}
    table.gm.do("plugin.configure", plugin="norns.psionics", stand_ins={"power": everyone, "will": everyone})
    learn(table, "telekinesis", "telekinesis", skill=45)
    table.press(table.gm, "Teach wizardry", school="fire", skill=80, patron="Haran", familiar=True, totem=True)
    table.press(table.gm, "A master's ritual", name="Loan")
    assert (table.value("Master skill"), table.value("Magic points"), table.value("FREE")) == (45, 9, 16)

    use(table, 30, at=table.foe, power="telekinesis")
    assert table.gm.prompts[0]["text"].startswith("Points of effect: 3.")
    table.answer()
    table.cast(55, *[6] * 12, at=table.foe)
    while table.gm.prompts:
        table.answer()
    assert table.value("Magic points") == 4
    if "combat" in table.table.engine.rules.manifests:
        look = table.table.look()
        assert look.data(look.get(Character, table.foe), Wounds).damage > 3
    else:
        assert table.said(table.gm).count("The GM rules on") == 5
    assert table.value("Pyromancy", table.copy_by_file()) == 80
