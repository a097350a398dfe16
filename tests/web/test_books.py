"""The commands that scripts rely on, under each book, with nothing but their required arguments."""

import pytest

from tests.support.server import HOST_KEY


@pytest.mark.parametrize("ruleset", ["mystic", "percentile"])
async def test_a_script_can_play_a_fight(server, ruleset):
    made = await server.new_table(ruleset)
    gm, ann = await server.connect(made["gm_token"]), await server.join(made, "Ann")
    hero, foe = (
        await gm.make("character.sample", name="Hero", owner=ann.seat),
        await gm.make("character.sample", name="Foe"),
    )
    assert (await ann.send("combat.attack", attacker=foe, target=hero))["error"]["code"] == "forbidden"
    await gm.catch_up()
    before, attacks = gm.entities[foe], 0
    while gm.entities[foe]["status"] == before["status"]:
        assert (attacks := attacks + 1) < 40
        await ann.do("combat.attack", attacker=hero, target=foe)
        await gm.catch_up()
        while prompts := gm.all("prompt"):
            await gm.do("prompt.answer", prompt=prompts[0]["id"])
    await gm.do("table.undo")
    assert gm.entities[foe] == before
    await gm.do("clock.advance", seconds=86400, unattended=True)
    await gm.do("plugin.disable", plugin="combat")
    assert (await ann.send("combat.attack", attacker=hero, target=foe))["error"]["code"] == "unknown_command"
    await gm.do("plugin.enable", plugin="combat")
    await ann.do("combat.attack", attacker=hero, target=foe)


async def test_a_hidden_foe_that_is_deleted_and_brought_back_keeps_its_place_in_the_fight(server):
    made = await server.new_table("mystic")
    gm, ann = await server.connect(made["gm_token"]), await server.join(made, "Ann")
    hero = await gm.make("character.sample", name="Hero", owner=ann.seat)
    foe = await gm.make("character.sample", name="Grendel", hidden=True)
    await gm.do("combat.start", characters=[hero, foe])
    before = dict(gm.entities)
    await gm.do("character.delete", character=foe)
    assert "Grendel" not in str(gm.entities)
    await gm.do("table.undo")
    await ann.catch_up()
    assert (await gm.open()).entities == before
    await ann.open()
    assert not ann.has_received("Grendel")
    assert not ann.has_received(foe)


async def test_the_host_is_offered_the_books_before_the_game_with_no_rules(server):
    _, page = await server.http("GET", "/api/tables", HOST_KEY)
    *books, last = [ruleset["id"] for ruleset in page["rulesets"]]
    assert {"mystic", "percentile"} <= set(books)
    assert last == "freeform"
