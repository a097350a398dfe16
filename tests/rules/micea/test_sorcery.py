"""The sorcerer has Fire 14, POW 15 and INT 12, and holds a 3d6 Strike, a 2d6 Ward and Shape."""

import pytest

from dropleaf import HOUR, MINUTE, Refusal

FIRE = "elemental_control_fire"


@pytest.fixture
def osk(game):
    return game.table.sample("sorcerer", owner=game.ada)


def cast(game, osk, spell, *faces, targets=()):
    game.press(osk, "Cast", *faces, options={"spell": f"{FIRE}:{spell}"}, targets=list(targets))


def test_a_sorcerers_figures(game, osk):
    shown = [game.value(osk, label) for label in ("Mana", "Base Power Level", "Most effect dice", "Levels held")]
    assert shown == [15, "9", "3", "8 of 13"]


@pytest.mark.parametrize(("save", "hp"), [(8, 15), (9, 13)])
def test_a_strike_ignores_armour_and_a_pow_check_halves_it(game, osk, save, hp):
    game.give(game.foe, "magical_resistance")
    cast(game, osk, "strike:3", 14, targets=[game.foe])
    game.answer(save, 1, 2, 2, answer="resist")
    assert (game.hp(game.foe), game.value(osk, "Mana")) == (hp, 11)


def test_a_failure_costs_1_and_a_spell_stays_held_while_the_mana_lasts(game, osk):
    cast(game, osk, "strike:3", 15, targets=[game.foe])
    assert (game.value(osk, "Mana"), game.gm.prompts) == (14, [])
    cast(game, osk, "shape:0", 2)
    assert "Base Power Level 9" in game.said()
    game.ada.do("magic.set_pool", character=osk, pool="mana", value=3)
    with pytest.raises(Refusal, match="costs 4 mana"):
        cast(game, osk, "strike:3", targets=[game.foe])


def test_a_ward_absorbs_until_it_is_used_up_or_ten_rounds_pass(game, osk):
    cast(game, osk, "ward:2", 1, 3, 4, targets=[game.hero])
    for hp in (23, 22):
        game.gm.do("combat.harm", character=game.hero, damage="4")
        assert game.hp(game.hero) == hp
    assert game.tags(game.hero) == {"Hurt"}
    cast(game, osk, "ward:2", 1, 3, 4)
    game.wait(59)
    assert "Ward absorbs 7" in game.tags(osk)
    game.wait(1)
    assert not game.tags(osk)


def test_casting_is_the_turns_action(game, osk):
    game.gm.do("combat.start", characters=[osk])
    cast(game, osk, "shape:0", 2)
    with pytest.raises(Refusal, match="one action"):
        cast(game, osk, "shape:0")
    with pytest.raises(Refusal, match="cannot study just now"):
        game.ada.do("magic.study", character=osk, pattern=f"{FIRE}:ward:1")


def test_spells_are_studied_in_turn_into_the_room_there_is(game, osk):
    for spell in ("ward:1", "strike:2"):
        game.ada.do("magic.study", character=osk, pattern=f"{FIRE}:{spell}")
    for spell, reason in {"strike:1": "room for 0", "strike:4": "cannot study", "ward:1": "already"}.items():
        with pytest.raises(Refusal, match=reason):
            game.ada.do("magic.study", character=osk, pattern=f"{FIRE}:{spell}")
    game.wait(50 * MINUTE - 1)
    with pytest.raises(Refusal, match="Spell must be one of"):
        cast(game, osk, "strike:2", targets=[game.foe])
    game.wait(1)
    cast(game, osk, "strike:2", 20, targets=[game.foe])
    rows = game.ada.entities[osk]["sheet"]["held_spells"]["widgets"][1]["rows"]
    game.ada.do("magic.forget", held=rows[0]["id"])
    assert game.value(osk, "Levels held") == "9 of 13"


def test_mana_returns_after_eight_unbroken_hours(game, osk):
    cast(game, osk, "ward:2", 1, 1, 1)
    game.wait(7 * HOUR)
    game.gm.do("combat.harm", character=osk, damage="1")
    game.wait(8 * HOUR - 1)
    assert game.value(osk, "Mana") == 12
    game.wait(1)
    assert game.value(osk, "Mana") == 15
    cast(game, osk, "shape:0", 1)
    for toiling, mana in ((True, 14), (False, 15)):
        game.ada.do("condition.toggle", character=osk, condition="toiling", value=toiling)
        game.wait(30 * HOUR)
        assert game.value(osk, "Mana") == mana


def test_a_random_sorcerer_holds_its_spells_at_the_size_it_can(game):
    raccoon = game.gm.make("creation.random", choices={"race": "laka", "calling": "sorcerer"})
    assert (game.value(raccoon, "Most effect dice"), game.value(raccoon, "Levels held")[:2]) == ("2", "7 ")
