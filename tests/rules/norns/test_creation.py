import json

import pytest

from dropleaf import Refusal


@pytest.fixture
def new(warrior):
    warrior.hero = warrior.ada.make("character.create", name="Wren")
    return warrior


def choose(game, **choices):
    for key, value in choices.items():
        game.ada.do("creation.choose", character=game.hero, key=key, value=value)


def finish(game):
    game.ada.do("creation.finish", character=game.hero)
    game.press(game.gm, "Approve")


def test_a_shannella_wizard_and_psion_is_built_and_goes_shopping(new):
    choose(new, people="shannella")
    new.table.script(*[3] * 26)
    new.ada.do("creation.roll_step", character=new.hero, step="characteristics")
    choose(new, on_defend=50, tongue_fire=75, shirt=True, psi_telepathy=60, psi_will=2, psi_reach=3, trait_just=80)
    new.ada.do("creation.take", character=new.hero, key="psi_powers", offer="shield", value=1)
    with pytest.raises(Refusal, match=r"Pyromancy needs familiarity with fire.*phoenix"):
        finish(new)
    choose(new, familiar_fire=True, totem_fire=True, runes=["fire"])
    finish(new)
    labels = ("POW", "WIL", "SAN", "FREE", "Defend", "Pyromancy", "Master skill", "Points left", "Just / Arbitrary")
    assert [new.value(label) for label in labels] == [17, 3, "58%", 9, 75, 75, 95, 75, "80 / 20"]
    new.ada.do("shop.buy", character=new.hero, ware="medium_armour")
    with pytest.raises(Refusal, match="has 20 coins"):
        new.ada.do("shop.buy", character=new.hero, ware="heavy")


@pytest.mark.parametrize(
    ("legal", "illegal", "reason"),
    [
        ({}, {"on_melee": 51}, "from 0 to 50"),
        ({"tongue_air": 75, "tongue_fire": 75, "tongue_dark": 75}, {"on_lore": 26}, "Skill points: overspent by 1"),
        (
            {"people": "orc", "runes": ["air", "dark", "fate", "law", "luck", "man"]},
            {"tongue_air": 5},
            "FREE: overspent",
        ),
        ({}, {"psi_truth": 51}, "master skill, 50%"),
        ({"psi_truth": 50}, {"psi_reach": 11}, "Psionic points: overspent by 5"),
        ({"tongue_air": 5, "kindred": "tiev"}, {"shirt": True}, "burns the Tiev"),
    ],
)
def test_an_illegal_choice_is_refused_with_the_reason(new, legal, illegal, reason):
    choose(new, **legal)
    with pytest.raises(Refusal, match=reason):
        choose(new, **illegal)


def test_a_people_is_settled_once_the_dice_are_rolled(new):
    new.ada.do("creation.roll_step", character=new.hero, step="characteristics")
    with pytest.raises(Refusal, match="settled"):
        choose(new, people="elf")


def test_a_random_character_spends_its_points_and_comes_armed(warrior):
    npc = warrior.gm.make("creation.random", choices={"people": "troll", "weapon": "heavy"})
    skills = warrior.gm.entities[npc]["sheet"]["skills"]["widgets"]
    assert sum(skill["breakdown"]["total"] for skill in skills) == 11 * 25 + 250
    assert warrior.value("FREE", npc) == 12
    assert warrior.button(warrior.gm, "Attack", npc)["fields"][1]["options"][0]["label"] == "Heavy weapon"


@pytest.mark.parametrize("sample", ["warrior", "wizard", "psion", "wolf", "troll", "warlock"])
def test_a_character_survives_a_file(game, sample):
    table = game(sample)
    copy = table.copy_by_file()
    kept = [{k: v for k, v in table.gm.entities[each].items() if k.startswith("@norns")} for each in (table.hero, copy)]
    assert kept[0] == kept[1] != {}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"strength": 9', '"strength": 19', "STR is 19"),
        ('"shannella"', '"dragon"', "no people called"),
        ('"reach": 5', '"reach": 25', "psionic points are overspent"),
        ('"will_spent": 2', '"will_spent": 9', "more WIL"),
    ],
)
def test_a_file_that_breaks_the_rules_is_refused(psion, old, new, reason):
    text = json.dumps(json.loads(psion.ada.do("character.export", character=psion.hero)["text"]))
    with pytest.raises(Refusal, match=reason):
        psion.ada.do("character.import", file=text.replace(old, new))
