import pytest

from dropleaf import Character, Id, Model, Plugin, Refusal
from dropleaf.engine.table import Request
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS

duel = Plugin("duel", title="Duel", description="Rolls for both sides.")


class Side(Model):
    character: Id


@duel.command("duel.fight", "Fight", who="anyone")
def fight(ctx, args: Side):
    card, character = ctx.post("Duel"), ctx.get(Character, args.character)
    for roll in (ctx.roll("1d20"), ctx.roll("2d6!", by=character)):
        card.say("Rolls", roll=roll)


@pytest.fixture
def table():
    table = PlayTable("village", plugins=[*PLUGINS, duel])
    table.gm.do("plugin.enable", plugin="real_dice")
    return table


def send(table, seat, character, dice):
    table.submit(Request(seat.id, "duel.fight", {"character": character}, id="one", dice=dice))
    return [(line["roll"]["total"], line["roll"].get("typed", False)) for line in seat.card["lines"]]


def wanted(*args):
    with pytest.raises(Refusal) as refusal:
        send(*args)
    assert refusal.value.code == "dice_wanted"
    return refusal.value.details["sides"]


def test_faces_are_asked_for_until_the_roll_is_whole_and_the_servers_dice_stand(table, ann, hero):
    table.script(17, 1, 1)
    assert wanted(table, ann, hero, []) == [6, 6]
    assert wanted(table, ann, hero, [6, 2]) == [6]
    assert send(table, ann, hero, [6, 2, 3]) == [(17, False), (11, True)]


def test_zero_leaves_the_roll_to_the_server(table, ann, hero):
    table.script(17, 1, 2)
    assert send(table, ann, hero, [0]) == [(17, False), (3, False)]


def test_a_face_that_the_die_lacks_is_refused(table, ann, hero):
    with pytest.raises(Refusal, match="A d6 cannot show 7"):
        send(table, ann, hero, [7, 1])


def test_typed_faces_count_only_for_ones_own_character_and_with_the_rule_on(table, gm, ann, bob, hero):
    assert send(table, bob, hero, [5, 5])[1][1] is False
    gm.do("plugin.disable", plugin="real_dice")
    assert send(table, ann, hero, [5, 5])[1][1] is False
