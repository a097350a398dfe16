import copy

import pytest

from dropleaf import DAY, Refusal


@pytest.fixture
def duel(game):
    """A foe has hit Ann's hero, and Ann is asked to defend."""
    hero, foe = game.add("Hero", game.ann), game.add("Foe")
    game.script(1)
    game.gm.do("combat.attack", attacker=foe, target=hero)
    assert len(game.ann.prompts) == 1
    return hero, foe


def test_one_card_grows_with_the_attack(game, duel):
    game.script(20, 4)
    game.ann.answer()
    assert len(game.bo.messages) == 1
    assert [line["text"] for line in game.bo.card["lines"]] == [
        "Fist",
        "Hero: Duck",
        "Damage: 4",
        "Hero takes 4: HP 10 → 6",
    ]


def test_a_standing_answer_needs_no_click(game, duel):
    hero, foe = duel
    game.script(1)
    game.ann.do("prompt.answer", prompt=game.ann.prompts[0]["id"], remember=True)
    game.script(1, 20, 3)
    game.gm.do("combat.attack", attacker=foe, target=hero)
    assert (game.ann.prompts, game.hp(hero)) == ([], 7)


def test_foes_can_answer_for_themselves(game):
    hero, foe = game.add("Hero", game.ann), game.add("Foe")
    game.start(20, 1)
    game.gm.do("combat.foes_answer", value=True)
    game.script(1, 20, 3)
    game.ann.do("combat.attack", attacker=hero, target=foe)
    assert (game.gm.prompts, game.hp(foe)) == ([], 7)


def test_nobody_waits_for_the_dead(game, duel):
    game.gm.do("combat.harm", character=duel[0], damage="11")
    assert (game.gm.prompts, game.bo.entities["panels"]["waiting"]) == ([], [])


@pytest.mark.parametrize("who", [0, 1])
def test_nobody_waits_for_the_deleted(game, duel, who):
    game.gm.do("character.delete", character=duel[who])
    assert game.gm.prompts == []


def test_the_gm_is_asked_when_the_player_has_left(game, duel):
    game.gm.do("seat.revoke", seat=game.ann.id)
    game.script(20, 4)
    game.gm.answer()
    assert game.hp(duel[0]) == 6


def test_a_defender_stunned_meanwhile_cannot_defend(game, duel):
    game.gm.do("condition.add", character=duel[0], condition="stunned")
    game.script(4)
    game.ann.answer()
    assert game.hp(duel[0]) == 6


def test_undoing_a_deletion_restores_the_hidden_wounded_fighter(game):
    game.add("Hero", game.ann)
    foe = game.add("Foe", hidden=True)
    game.start(10, 5)
    game.gm.do("combat.harm", character=foe, damage="3")
    game.gm.do("character.edit", character=foe, field="name", value="Lurker")
    game.gm.do("character.edit", character=foe, field="gm_notes", value="Waits behind the door")
    before = copy.deepcopy(game.table.engine.state.entities)
    game.gm.do("character.delete", character=foe)
    game.gm.do("table.undo")
    assert game.table.engine.state.entities == before
    assert game.table.snapshot(game.gm)["entities"] == game.gm.entities
    assert not game.ann.has_received(foe)


def test_undo_takes_back_one_wound_and_nothing_else(game):
    hero, other = game.add("Hero", game.ann), game.add("Other", game.bo)
    game.gm.do("condition.add", character=hero, condition="bleeding")
    game.gm.do("combat.harm", character=hero, damage="3", cause="Poison")
    card = list(game.bo.messages.values())[-1]
    game.bo.do("character.edit", character=other, field="notes", value="Still here")
    game.gm.do("table.undo", action=card["action"])
    with pytest.raises(Refusal, match="already been undone"):
        game.gm.do("table.undo", action=card["action"])
    assert (game.hp(hero), len(game.gm.all("condition"))) == (10, 1)
    assert game.bo.widget(other, "Notes")["value"] == "Still here"
    assert game.bo.messages[card["id"]]["undone"]


def test_only_the_wounded_have_anything_on_the_clock(game):
    hero = game.add("Hero", game.ann)

    def scheduled():
        return sum(entity["kind"] == "event" for entity in game.table.engine.state.entities.values())

    assert scheduled() == 0
    game.gm.do("combat.harm", character=hero, damage="4")
    game.gm.do("clock.advance", seconds=3 * DAY)
    assert (game.hp(hero), scheduled()) == (9, 1)
    game.gm.do("clock.advance", seconds=3650 * DAY)
    assert (game.hp(hero), scheduled()) == (10, 0)


def test_a_copy_of_a_wounded_character_heals_too(game):
    hero = game.add("Hero")
    game.gm.do("combat.harm", character=hero, damage="4")
    game.gm.do("character.duplicate", character=hero)
    game.gm.do("clock.advance", seconds=DAY)
    assert [game.hp(character["id"]) for character in game.gm.all("character")] == [7, 7]


def test_bleeding_ends_with_death(game):
    hero = game.add("Hero", game.ann)
    game.gm.do("condition.add", character=hero, condition="bleeding")
    game.gm.do("clock.advance", seconds=3650 * DAY)
    assert (game.hp(hero), [condition["type"] for condition in game.gm.all("condition")]) == (-1, ["dead"])


def test_a_weapon_loaded_shot_by_shot_takes_only_what_is_carried(game):
    hero, foe = game.add("Hero", game.ann), game.add("Foe")
    gun = game.gm.make("item.add", character=hero, ware="popgun", equipped=True)
    game.gm.do("item.add", character=hero, ware="corks", quantity=2)

    def shots():
        for count in range(10):
            try:
                game.ann.do("combat.attack", attacker=hero, target=foe)
            except Refusal as refusal:
                return count, refusal.message
        return None

    assert shots() == (3, "Popgun is empty. Reload it first.")
    game.ann.do("combat.reload", item=gun)
    assert shots()[0] == 2
    with pytest.raises(Refusal, match="no corks left"):
        game.ann.do("combat.reload", item=gun)


def test_players_cannot_choose_a_condition_that_is_not_a_stance(game):
    with pytest.raises(Refusal, match="not something a character can choose"):
        game.ann.do("condition.toggle", character=game.add("Hero", game.ann), condition="dead", value=False)
