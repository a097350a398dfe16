import pytest

from dropleaf import DAY, HOUR, Refusal
from dropleaf.testing import PlayTable
from tests.support.fights import play_random_fights

SUBSYSTEMS = ("checks", "combat", "inventory", "magic", "creation", "advantages", "wealth", "aging", "experience")


def be_attacked(game, dodge, *faces):
    game.gm.do("combat.attack", attacker=game.foe, target=game.hero)
    game.script(*faces)
    game.ada.answer(dodge=dodge)
    return next(line["breakdown"]["total"] for line in game.gm.card["lines"] if line["text"] == "Club")


def test_a_check_with_its_own_characteristic_or_another(game):
    assert game.lines("climbing") == {"25 + half of Agility 22": 36, "Climbing, EL 16": 16}
    shown = game.ada.preview("almeta.check", character=game.hero, characteristic="strength", skill="sword", modifier=40)
    assert [shown[0]["breakdown"]["total"], shown[1]["text"]] == [25 + 16 + 30 + 40, "95%"]
    game.script(8)
    game.ada.do("almeta.check", character=game.hero, characteristic="strength", skill="sword")
    assert game.ada.card["lines"][0]["verdict"] == "Critical"
    assert game.lines("resist_poison")["Poison resistance"] == 4
    assert game.lines("spot_ambush", game.table.sample("scout"))["Keen senses"] == 20


def test_only_an_enemy_is_influenced_at_less_than_the_least_chance(game):
    game.train(rhetoric=3)
    previews = (
        game.ada.preview("check.roll", character=game.hero, ability=each, modifier=-30)
        for each in ("influence", "influence_enemy")
    )
    assert [shown[1]["text"] for shown in previews] == ["8%", "0%"]


def test_an_attack_and_a_critical(game):
    assert game.attack_lines() == {"Base": 50, "OCV 7": 35, "Sword, EL 6": 30, "Target's DCV 3": -15}
    before = game.value("Body points", game.foe)
    game.ada.do("combat.attack", attacker=game.hero, target=game.foe)
    game.script(10, 5)
    game.gm.answer(dodge="no")
    assert before - game.value("Body points", game.foe) == 2 * 5 + 2 - 1


def test_a_dodge_costs_fatigue_that_an_hours_rest_gives_back(game):
    assert [be_attacked(game, "no", 99), be_attacked(game, "yes", 99)] == [55, 45]
    game.wait(HOUR - 1)
    assert game.value("Fatigue points") == 36
    game.wait(1)
    assert game.value("Fatigue points") == 37
    game.ada.do("almeta.set_fatigue", character=game.hero, value=0)
    game.gm.do("combat.attack", attacker=game.foe, target=game.hero)
    assert not game.ada.prompts


def test_body_points_go_first_and_life_points_heal_first(game):
    game.gm.do("combat.harm", character=game.hero, damage="28")
    assert "Life points 14 → 12" in game.said()
    assert "Down" in {tag.get("text") for tag in game.ada.entities[game.hero]["status"]}
    game.ada.do("condition.toggle", character=game.hero, condition="toiling", value=True)
    game.wait(DAY)
    game.ada.do("condition.toggle", character=game.hero, condition="toiling", value=False)
    days = []
    for _ in range(3):
        game.wait(DAY)
        days.append((game.value("Life points"), game.value("Body points")))
    assert days == [(13, -1), (14, 0), (14, 3)]
    game.gm.do("combat.harm", character=game.hero, damage="17")
    assert "Dead" in {tag.get("text") for tag in game.ada.entities[game.hero]["status"]}


def test_a_dodge_starts_the_days_rest_again(game):
    game.gm.do("combat.harm", character=game.hero, damage="5")
    game.wait(HOUR)
    be_attacked(game, "yes", 99)
    game.wait(DAY - 1)
    assert game.value("Body points") == 21
    game.wait(1)
    assert game.value("Body points") == 24


def test_a_player_moves_no_further_than_its_move(game):
    scene = game.gm.make("scene.create", name="Field", columns=12, rows=3)
    game.gm.do("scene.show", scene=scene)
    runner = game.table.sample(owner=game.ada, scene=scene, x=0.5, y=0.5)
    game.gm.do("combat.start", characters=[runner])
    token = game.ada.all("token")[0]["id"]
    with pytest.raises(Refusal, match="9 m"):
        game.ada.do("token.move", token=token, x=7.5, y=0.5)
    game.ada.do("token.move", token=token, x=6.5, y=0.5)


def test_a_round_goes_by_a_d10_and_agility_with_one_action_each(game):
    fighters = [game.hero, game.table.sample("smith")]
    game.script(9, 2)
    game.gm.do("combat.start", characters=fighters)
    rows = next(w for w in game.gm.entities["panels"]["sections"]["turns"]["widgets"] if w["type"] == "rows")["rows"]
    assert [next(w["breakdown"]["total"] for w in row["widgets"] if "breakdown" in w) for row in rows] == [10, 3]
    game.ada.do("combat.attack", attacker=fighters[0], target=fighters[1])
    game.gm.answer()
    with pytest.raises(Refusal, match=r"one action|not Corin's turn"):
        game.ada.do("combat.attack", attacker=fighters[0], target=fighters[1])


def test_a_spell_needs_the_gms_leave_and_mana_returns_by_night(game):
    mage = game.table.sample("magician", owner=game.ada)
    spell = {"character": mage, "art": "almeta_spell", "targets": [game.foe], "options": {"effect": "harm", "mana": 9}}
    shown = {each.get("label"): each for each in game.ada.preview("magic.cast", **spell)}
    assert [shown["Chance"]["text"], shown["Damage"]["text"], game.value("Mana", mage)] == ["51%", "5d6", 14]
    game.ada.do("magic.cast", **spell)
    game.gm.answer(answer="no")
    assert game.value("Mana", mage) == 14
    before = game.value("Body points", game.foe)
    game.ada.do("magic.cast", **spell)
    game.script(51, 1, 1, 1, 1, 2)
    game.gm.answer(answer="yes")
    assert [game.value("Mana", mage), before - game.value("Body points", game.foe)] == [5, 6]
    with pytest.raises(Refusal, match="costs 9 mana"):
        game.ada.do("magic.cast", **spell)
    game.ada.do("magic.cast", **spell | {"options": {"effect": "heal", "mana": 1}})
    game.script(61, 4)
    game.gm.answer(answer="yes")
    assert before - game.value("Body points", game.foe) == 2
    game.ada.do("magic.sleep", character=mage)
    assert game.value("Mana", mage) == 4 + 7
    with pytest.raises(Refusal, match="cannot work magic"):
        game.ada.do("magic.cast", **spell | {"character": game.hero})


def test_shopping(game):
    game.ada.do("shop.buy", character=game.hero, ware="plate_armor")
    with pytest.raises(Refusal, match="costs 60 SC, and Corin has 34 SC"):
        game.ada.do("shop.buy", character=game.hero, ware="plate_armor")


def test_growth(game):
    game.gm.do("almeta.award", characters=[game.hero], cep=1250, cp=12, months=2, expertise=138, mel=3)
    assert [game.value("CEL"), game.value("CP to spend"), game.value("OCV")] == ["7", "14", 10]
    for _ in range(4):
        game.ada.do("almeta.raise", character=game.hero, key="poise")
    with pytest.raises(Refusal, match="costs 13 CP, and Corin has 10"):
        game.ada.do("almeta.raise", character=game.hero, key="poise")
    with pytest.raises(Refusal, match="cannot raise"):
        game.ada.do("almeta.raise", character=game.hero, key="constitution")
    for advance in ("skill:bow", "skill:bow", "apprenticeship", "skill:sword"):
        game.ada.do("experience.spend", character=game.hero, advance=advance)
    assert [game.levels("Bow")[0], game.levels("Sword")[0], game.value("MEL")] == ["1", "7", "1"]
    assert game.value("Poise", game.bring_in(game.export(game.hero))) == 12
    game.train(sword=11)
    with pytest.raises(Refusal, match="allow EL 11 at most"):
        game.ada.do("experience.spend", character=game.hero, advance="skill:sword")


def test_a_secret_modifier_reaches_every_value_and_no_player(game):
    game.gm.do("modifier.add", character=game.hero, label="Wasting", target="score:strength", amount=-20, secret=True)
    labels = ("Strength", "OCV", "Lift")
    assert [game.value(label) for label in labels] == [12, 5, 220]
    assert [game.ada.widget(game.hero, label)["breakdown"]["total"] for label in labels] == [32, 7, 420]
    assert game.attack_lines()["OCV 7"] == 35
    assert game.ada.widget(game.hero, "Body points")["value"] == 26
    assert not game.ada.has_received("Wasting")
    assert not game.ada.has_received("Secret modifiers")


def test_the_gm_edits_the_stand_ins(game):
    game.gm.do("rules.edit", table="almeta.figures", row="figures", values={"check_base": 40})
    game.gm.do("rules.edit", table="almeta.characteristics", row="luck", values={"name": "Fate"})
    assert game.lines("luck") == {"40 + half of Fate 10": 45}
    own = game.gm.make("rules.edit", table="almeta.skills", row="scholar", values={"name": "Law"}, as_new=True)
    game.switch("natural_talents")
    game.train(**{own: 10})
    game.grant("scholastic", rating=9)
    assert game.lines(own)["Talent: Scholastic"] == 9


@pytest.mark.parametrize("subsystem", SUBSYSTEMS)
def test_the_game_goes_on_without_a_subsystem(gifted, subsystem):
    gifted.grant("sword", rating=4)
    before = gifted.ada.entities[gifted.hero]["sheet"]
    gifted.gm.do("plugin.disable", plugin=subsystem)
    made = gifted.gm.make("character.create" if subsystem == "creation" else "creation.random")
    assert gifted.value("OCV") == 7
    assert gifted.value("Most body points", made) > 0
    gifted.gm.do("plugin.enable", plugin=subsystem)
    assert gifted.ada.entities[gifted.hero]["sheet"] == before


def test_the_demo_hides_its_fourth_foe():
    table = PlayTable("almeta", demo=True)
    assert len(table.gm.all("token")) == 8
    assert not table.join("Ada").has_received("Hedge witch")


def test_random_fights_keep_their_invariants():
    assert play_random_fights("almeta", 0, fights=4, moves=10)["combat.attack"]
