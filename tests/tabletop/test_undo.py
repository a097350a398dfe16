import pytest

from dropleaf import Character, Data, Id, Model, Plugin
from tests.support.toy import ToyTable, refused

rivals = Plugin("rivals", title="Rivals", description="Keeps grudges in a map by id.")


@rivals.data(Character)
class Grudges(Data):
    against: dict[str, int] = {}


class Grudge(Model):
    character: Id
    against: Id = ""


@rivals.command("rivals.add", "Bear a grudge")
def bear(ctx, args: Grudge):
    ctx.data(ctx.get(Character, args.character), Grudges).against[args.against] = 1


@rivals.command("rivals.erase", "Erase", undoable=False)
def erase(ctx, args: Grudge):
    ctx.delete(ctx.get(Character, args.character))


def move(toy, seat, x):
    seat.do("token.move", token=toy.token_of(toy.hero), x=x, y=1)
    return toy.last_action()


def position(toy):
    return toy.bob.entities[toy.token_of(toy.hero)]["x"]


def wound(toy):
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    toy.script(2)
    toy.ann.answer(how="take")
    return toy.last_action()


def test_undo_walks_back_and_redo_walks_forward(toy):
    for x in (1, 2, 3):
        move(toy, toy.gm, x)
    seen = []
    for command in ("undo", "undo", "redo", "undo", "redo", "redo"):
        toy.gm.do(f"table.{command}")
        seen.append(position(toy))
    assert seen == [2, 1, 2, 1, 2, 3]
    with refused("nothing_to_redo"):
        toy.gm.do("table.redo")


def test_an_action_goes_back_whole_with_its_answers_and_is_marked(toy):
    before = toy.stored()
    wound(toy)
    toy.gm.do("table.undo")
    assert toy.stored() == before
    assert [list(seat.messages.values())[-1]["undone"] for seat in toy.seats] == [True] * 3
    toy.script(6)
    toy.gm.do("table.redo")
    assert (toy.health(toy.hero), toy.dice.remaining) == (7, 1)
    assert not list(toy.bob.messages.values())[-1]["undone"]


def test_undoing_twice_returns_health_once_and_spares_other_edits(toy):
    action = wound(toy)
    toy.bob.do("character.edit", character=toy.squire, field="notes", value="Owes Ann a drink")
    toy.ann.do("character.edit", character=toy.hero, field="name", value="Heroine")
    toy.gm.do("table.undo", action=action)
    with refused("already_undone"):
        toy.gm.do("table.undo", action=action)
    assert (toy.health(toy.hero), toy.gm.entities[toy.hero]["name"]) == (12, "Heroine")
    assert toy.bob.widget(toy.squire, "Notes")["value"] == "Owes Ann a drink"


def test_an_action_can_go_back_to_its_prompt_for_another_answer(toy):
    action = wound(toy)
    toy.gm.do("table.undo", action=action, step=toy.gm.card["retries"][0]["step"])
    assert (toy.health(toy.hero), toy.gm.card["retries"]) == (12, [])
    toy.ann.answer(how="dodge")
    assert [(line["text"], "undone" in line) for line in toy.ann.card["lines"]] == [
        ("Hero is hurt.", True),
        ("Hero dodges.", False),
    ]
    with refused("undo_conflict"):
        toy.gm.do("table.redo")


def test_going_back_to_a_prompt_works_after_answers_were_redone_out_of_order(toy):
    toy.gm.do("roll.request", seats=[toy.ann.id, toy.bob.id], roll="1d6")
    action = toy.last_action()
    toy.ann.answer()
    toy.gm.do("table.undo", action=action, step=toy.engine.state.seq)
    toy.bob.answer()
    bobs = toy.engine.state.seq
    toy.gm.do("table.redo")
    toy.gm.do("table.undo", action=action, step=bobs)
    assert len(toy.bob.prompts) == 1


def test_undo_names_the_later_actions_in_its_way_and_rewinds_through_only_those(toy):
    first, second = move(toy, toy.gm, 1), move(toy, toy.ann, 2)
    toy.gm.do("toy.set", character=toy.ogre, health=5)
    with refused("undo_conflict", "Move Hero") as caught:
        toy.gm.do("table.undo", action=first)
    assert caught.value.details["actions"] == [{"action": second, "label": "Move Hero"}]
    toy.gm.do("table.undo", action=first, rewind=True)
    assert (position(toy), toy.health(toy.ogre)) == (5.5, 5)


def test_what_later_things_stand_on_is_not_taken_from_under_them(toy):
    scene = toy.gm.make("scene.create", name="Cave", columns=5, rows=5)
    made = toy.last_action()
    toy.gm.do("token.create", scene=scene, name="Rock", x=1, y=1)
    with refused("undo_conflict", "Put Rock on the map"):
        toy.gm.do("table.undo", action=made)


def test_an_id_used_as_a_key_counts_as_standing_on_it():
    toy = ToyTable(rivals)
    foe = toy.sample("ogre")
    made = toy.last_action()
    toy.gm.do("rivals.add", character=toy.hero, against=foe)
    with refused("undo_conflict", "Bear a grudge"):
        toy.gm.do("table.undo", action=made)


def test_an_edit_of_something_deleted_outside_undo_is_refused():
    toy = ToyTable(rivals)
    toy.gm.do("toy.set", character=toy.ogre, health=5)
    toy.gm.do("rivals.erase", character=toy.ogre)
    with refused("undo_conflict", "deleted for good"):
        toy.gm.do("table.undo")


def test_undoing_a_deletion_restores_a_hidden_foe_unseen(toy):
    foe = toy.sample("ogre", hidden=True, scene=toy.scene)
    toy.gm.do("character.edit", character=foe, field="name", value="Grendel")
    toy.gm.do("character.edit", character=foe, field="gm_notes", value="Fears fire")
    toy.gm.do("toy.set", character=foe, health=4)
    toy.gm.do("toy.hit", attacker=foe, target=foe)
    before, shown, received = toy.stored(), dict(toy.gm.entities), len(toy.ann.received)
    toy.gm.do("character.delete", character=foe)
    assert len(toy.stored()) == len(before) - 3
    toy.gm.do("table.undo")
    assert (toy.stored(), toy.snapshot(toy.gm)["entities"]) == (before, shown)
    assert len(toy.ann.received) == received
    assert not toy.ann.has_received(foe)


def test_undo_does_not_hand_a_character_to_a_revoked_seat(toy):
    toy.gm.do("character.delete", character=toy.hero)
    toy.gm.do("seat.revoke", seat=toy.ann.id)
    toy.gm.do("table.undo")
    assert toy.ann.id not in toy.stored()
    toy.bob.do("character.claim", character=toy.hero)
    assert toy.bob.entities[toy.hero]["owner"] == toy.bob.id


def test_what_people_said_is_outside_undo(toy):
    move(toy, toy.ann, 1)
    line = toy.ann.make("chat.send", text="/roll 1d6")
    toy.gm.do("table.undo")
    assert (position(toy), toy.ann.messages[line]["undone"]) == (5.5, False)


def test_a_player_undoes_and_redoes_their_own_last_action_only(toy):
    earlier, _ = move(toy, toy.ann, 1), move(toy, toy.ann, 2)
    toy.gm.do("toy.set", character=toy.ogre, health=5)
    with refused("nothing_to_undo"):
        toy.bob.do("table.undo")
    with refused("not_found"):
        toy.bob.do("table.undo", action=earlier)
    with refused("forbidden", "only undo your last"):
        toy.ann.do("table.undo", action=earlier, rewind=True)
    assert "label" not in toy.ann.do("table.undo")
    assert (position(toy), toy.health(toy.ogre)) == (1, 5)
    with refused("nothing_to_redo"):
        toy.bob.do("table.redo")
    toy.ann.do("table.redo")
    assert position(toy) == 2


def test_a_player_cannot_undo_a_roll(toy):
    toy.ann.do("toy.hit", attacker=toy.hero, target=toy.hero)
    toy.ann.answer(how="take")
    with refused("forbidden", "rolled dice"):
        toy.ann.do("table.undo")


@pytest.mark.parametrize("since", ["moved by the GM", "handed over"])
def test_a_player_cannot_undo_what_has_passed_out_of_their_hands(toy, since):
    move(toy, toy.ann, 1)
    if since == "handed over":
        toy.gm.do("token.update", token=toy.token_of(toy.hero), owner=toy.bob.id)
    else:
        move(toy, toy.gm, 2)
    with refused("forbidden", "only the GM") as caught:
        toy.ann.do("table.undo", rewind=True)
    assert caught.value.details is None


def test_a_player_cannot_redo_what_the_gm_undid(toy):
    move(toy, toy.ann, 1)
    toy.ann.do("table.undo")
    toy.ann.do("table.redo")
    toy.gm.do("table.undo")
    with refused("nothing_to_redo"):
        toy.ann.do("table.redo")
