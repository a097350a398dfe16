import pytest

from tests.support.toy import refused


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ({"columns": "3"}, "columns should be a valid integer"),
        ({"columns": True}, "columns should be a valid integer"),
        ({"columns": 0}, "columns should be greater than or equal to 1"),
        ({"scale": float("nan")}, "scale should be a finite number"),
        ({"name": " \n"}, "name must not be blank"),
        ({"colour": "red"}, "colour is not known"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(toy, args, problem):
    before = toy.stored()
    with refused("invalid", problem):
        toy.gm.do("scene.create", **{"name": "Cave", "columns": 3, "rows": 3, **args})
    assert toy.stored() == before


def test_a_missing_argument_is_named(toy):
    with refused("invalid", "rows is required"):
        toy.gm.do("scene.create", name="Cave", columns=3)


def test_a_refusal_drops_what_the_handler_had_changed(toy):
    before, seq = toy.stored(), toy.engine.state.seq
    with refused("refused", "Hero cannot have that much"):
        toy.gm.do("toy.set", character=toy.hero, health=99, curse="Hex")
    assert (toy.stored(), toy.engine.state.seq) == (before, seq)


def test_a_command_replaces_only_the_entities_it_changed(toy):
    before, token = dict(toy.engine.state.entities), toy.token_of(toy.hero)
    toy.ann.do("token.move", token=token, x=1, y=2.25)
    assert [key for key, entity in toy.engine.state.entities.items() if entity is not before[key]] == [token]
    assert toy.bob.received[-1] == {"seq": toy.engine.state.seq, "changes": {token: {"x": 1, "y": 2.25}}}


def test_a_preview_changes_nothing_and_leaves_the_dice_alone(toy):
    before = toy.stored()
    toy.script(4)
    assert toy.ann.preview("toy.hit", attacker=toy.hero, target=toy.ogre)[0]["label"] == "Against Ogre"
    assert (toy.stored(), toy.dice.remaining) == (before, 1)


def test_a_move_has_no_preview(toy):
    with refused("invalid", "no preview"):
        toy.ann.preview("token.move", token=toy.token_of(toy.hero), x=1, y=1)


def test_a_player_is_refused_every_gm_command_before_its_arguments_are_read(toy):
    names = {name for name, command in toy.engine.rules.commands.items() if command.who == "gm"}
    promised = {"scene.create", "scene.show", "token.create", "token.update", "seat.revoke", "clock.advance"}
    assert names >= promised | {"plugin.enable", "plugin.disable", "character.sample"}
    for name in names:
        with refused("forbidden"):
            toy.ann.do(name)


def test_the_servers_own_commands_do_not_exist_for_any_seat(toy):
    names = {name for name, command in toy.engine.rules.commands.items() if command.who == "server"}
    assert names >= {"table.create", "seat.join", "seat.add_key", "invite.create"}
    for name in [*names, "no.such"]:
        with refused("unknown_command", f'There is no command called "{name}"'):
            toy.gm.do(name)
