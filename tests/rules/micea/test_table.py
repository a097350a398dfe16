"""Checks, advantages, money, advancing and the GM's switches and tables."""

import json
import os

import pytest

from dropleaf import Character, Need, Refusal, borrowed
from dropleaf_rules.micea import book
from tests.support.fights import play_random_fights

TABLES = int(os.environ.get("DROPLEAF_FIGHT_TABLES", "1"))


def roll(game, ability, *faces, **more):
    game.script(*faces)
    game.ada.do("check.roll", character=game.hero, ability=ability, **more)
    return [line["verdict"] for line in game.ada.card["lines"] if "verdict" in line][-1]


def target(game, ability):
    return game.ada.preview("check.roll", character=game.hero, ability=ability)[0]["breakdown"]["total"]


def test_a_skill_passes_at_its_level_and_a_trait_only_under_it(game):
    assert [roll(game, "pistol", face) for face in (15, 16)] == ["Success", "Failure"]
    assert [roll(game, "pistol", 20, modifier=10), roll(game, "pistol", 1, modifier=-30)] == ["Failure", "Success"]
    assert [roll(game, "passion:honor", face) for face in (14, 13)] == ["Failure", "Success"]
    assert [roll(game, "trait:timid", face) for face in (4, 3)] == ["Failure", "Success"]
    assert "advice" in game.said()


def test_what_was_never_learned(game):
    levels = [target(game, key) for key in ("bow", "arcane_secrets", "language_micean", "writing_volish")]
    assert levels == [6, 1, 10, 3]
    for ability, reason in {"necromancy": "untrained", "passion:hatred (voleim)": "no such passion"}.items():
        with pytest.raises(Refusal, match=reason):
            roll(game, ability)


def test_advantages_count_when_the_gm_says_so(game):
    game.give(game.hero, "alertness", 3)
    game.give(game.hero, "enemy")
    assert target(game, "stealth") == 11
    game.gm.do("trait.circumstance", character=game.hero, circumstance="Alertness counts", value=True)
    assert target(game, "stealth") == 14
    game.gm.do("trait.circumstance", character=game.hero, circumstance="Enemy counts", value=True)
    assert target(game, "stealth") == 12
    assert game.ada.has_received("Enemy (5 CP)")
    with pytest.raises(Refusal, match="only one advantage"):
        game.gm.do("trait.add", character=game.hero, trait="voice")


def test_luck_throws_one_failure_again_each_game_night(game):
    game.ada.do("micea.call_luck", character=game.hero, value=True)
    assert [roll(game, "pistol", 2), roll(game, "pistol", 19, 3), roll(game, "pistol", 19)] == ["Success"] * 2 + [
        "Failure"
    ]
    with pytest.raises(Refusal, match="no Luck left"):
        game.ada.do("micea.call_luck", character=game.hero, value=True)
    game.gm.do("experience.end_session")
    game.ada.do("micea.call_luck", character=game.hero, value=True)


def test_shopping_to_the_quarter_guilder(game):
    assert game.value(game.hero, "Money") == "28 Gu"
    for ware, quantity in {"candle": 3, "arrows": 1, "sling": 1}.items():
        game.ada.do("shop.buy", character=game.hero, ware=ware, quantity=quantity)
    assert game.value(game.hero, "Money") == "11.25 Gu"
    assert game.item(game.hero, "arrows").quantity == 20
    assert "0 of 20" in game.row(game.hero, "sling")
    for ware, reason in {"self_loading_pistol": "not for sale", "cloak": r"costs 15 Gu, and .* has 11\.25 Gu"}.items():
        with pytest.raises(Refusal, match=reason):
            game.ada.do("shop.buy", character=game.hero, ware=ware)


def test_gear_must_fit_and_changes_speed(game):
    game.arm(game.hero, "long_sword_iron", "chainmail_iron", "medium_shield", "greaves_bronze")
    assert (game.value(game.hero, "Speed"), game.value(game.hero, "Move")) == (2, "6 m")
    for ware, reason in {"cuirbouilli": "in the way", "dagger_iron": "a free hand"}.items():
        with pytest.raises(Refusal, match=reason):
            game.ada.do("item.equip", item=game.gm.make("item.add", character=game.hero, ware=ware), value=True)
    game.arm(game.hero, "mace", "large_shield", "mail_kilt", "heavy_helmet_iron")
    assert game.value(game.hero, "Speed") == 1
    assert "No peripheral vision" in game.tags(game.hero)
    game.arm(game.hero, "pike")
    game.give(game.hero, "combat_reflexes")
    assert game.value(game.hero, "Speed") == 5


def test_night_vision_and_a_light_in_hand_show_what_is_in_the_dark(game):
    scene = game.gm.make("scene.create", name="Burrow", columns=30, rows=1, scale=1, unit="m", vision=True, dark=True)
    game.gm.do("scene.show", scene=scene)
    hero = game.table.sample(owner=game.ada, scene=scene, x=0.5, y=0.5)
    for metres in (2, 9, 19, 22):
        game.gm.do("token.create", scene=scene, name=f"{metres} m", x=metres + 0.5, y=0.5)

    def seen():
        return [int(token["x"]) for token in game.ada.all("token") if token.get("character") != hero]

    sights = [seen()]
    for light in ("candle", "lantern"):
        game.arm(hero, light)
        sights.append(seen())
    game.ada.do("item.equip", item=game.item(hero, "lantern").id, value=False)
    sights.append(seen())
    game.give(hero, "night_vision")
    assert [*sights, seen()] == [[], [2], [2, 9], [], [2, 9, 19]]


def test_a_borrowed_rule_stands_on_the_nearest_attribute_and_misses_secret_modifiers(game):
    game.gm.do("modifier.add", character=game.hero, label="Hex", target="score:dexterity", amount=-5, secret=True)
    ctx = game.table.look()
    measures = {"strength": 12, "endurance": 13, "agility": 15, "size": 10, "intellect": 10, "will": 10, "spirit": 7}
    for aspect, score in measures.items():
        need = Need(game="circus", id="knack", label="Knack", average=50, like=[aspect])
        assert borrowed(ctx, ctx.get(Character, game.hero), need) == 5 * score, aspect


def test_points_from_play_buy_skills_in_halves_with_no_cap(game):
    game.gm.do("experience.mark", character=game.hero, category="CP tonight (1 to 3)", value=3)
    game.gm.do("experience.end_session")
    for skill in ("shield", "shield", "cooking"):  # Half a point to 15, one to 16, and one for a new easy skill.
        game.ada.do("experience.spend", character=game.hero, advance=f"skill:{skill}")
    assert [game.value(game.hero, label) for label in ("Shield", "Cooking", "CP to spend")] == [16, 8, "0.5"]
    for skill, reason in {"rapier": r"costs 2 CP, and .* has 0\.5", "necromancy": "Needs the Sorcery"}.items():
        with pytest.raises(Refusal, match=reason):
            game.ada.do("experience.spend", character=game.hero, advance=f"skill:{skill}")
    game.gm.do("experience.award", characters=[game.hero], amount=4)
    for _ in range(4):
        game.ada.do("experience.spend", character=game.hero, advance="skill:shield")
    assert game.value(game.gm.make("character.import", file=json.dumps(game.export(game.hero))), "Shield") == 20


def test_the_gm_changes_tables_figures_and_scores(game):
    game.gm.do("rules.edit", table="micea.figures", row="figures", values={"metres_per_speed": 5})
    game.gm.do("rules.edit", table="micea.races", row="mici", values={"size": 3})
    game.gm.do("rules.edit", table="micea.goods", row="oil", values={"guilders": "0.75"})
    game.ada.do("shop.buy", character=game.hero, ware="oil")
    assert [game.value(game.hero, label) for label in ("Move", "Hit points", "Money")] == ["15 m", 27, "27.25 Gu"]
    with pytest.raises(Refusal, match="guilders"):
        game.gm.do("rules.edit", table="micea.goods", row="oil", values={"guilders": "0.1"})
    with pytest.raises(Refusal, match="no skill called"):
        game.gm.do("rules.edit", table="micea.weapons", row="unarmed", values={"skills": "biting"})
    game.set(game.hero, "attributes", size=30)
    assert game.value(game.hero, "Size") == 33
    with pytest.raises(Refusal, match="GM"):
        game.ada.do("micea.set_score", character=game.hero, group="skills", key="judo", value=19)


def test_every_table_can_be_saved_from_its_form(game):
    for table in book.tables:
        edit = game.gm.preview("rules.browse", table=table)[-1]["rows"][0]["widgets"][0]
        values = {field["name"].removeprefix("values."): field["value"] for field in edit["fields"][1:]}
        row = game.gm.make("rules.edit", **edit["args"], values=values)
        assert book.tables[table].at(game.table.look())[row] == book.tables[table][row]


@pytest.mark.parametrize(
    "subsystem", ["checks", "inventory", "combat", "creation", "advantages", "wealth", "aging", "experience", "magic"]
)
def test_the_table_plays_on_with_any_subsystem_off(game, subsystem):
    sorcerer = game.table.sample("sorcerer")
    before = {key: game.gm.entities[key] for key in (game.hero, sorcerer)}
    game.gm.do("plugin.disable", plugin=subsystem)
    assert game.value(game.hero, "Dexterity") == 15
    game.ada.do("character.create")
    if subsystem != "creation":
        game.gm.do("creation.random", choices={"calling": "sorcerer"})
    if subsystem not in ("checks", "combat"):
        game.strike(1)
        game.answer(1, 1, 1, defence="none")
        assert game.hp(game.foe) < 18
    game.wait(86_400)
    game.gm.do("plugin.enable", plugin=subsystem)
    assert {key: game.gm.entities[key] for key in before} == before


@pytest.mark.parametrize("seed", range(TABLES))
def test_random_fights_keep_every_guarantee(seed):
    assert play_random_fights("micea", seed, fights=6, moves=6)["combat.attack"] > 0
