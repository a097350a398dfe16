import asyncio

import pytest

from dropleaf.store import StoreUnavailableError
from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.toy import TOY_DIR, LiveToy, texts


async def test_nothing_is_shown_or_answered_before_it_is_stored(live_toy, monkeypatch):
    store, reached, release = live_toy.server.lobby.store, asyncio.Event(), asyncio.Event()
    commit = store.commit

    async def held(change):
        reached.set()
        await release.wait()
        return await commit(change)

    monkeypatch.setattr(store, "commit", held)
    sending = asyncio.create_task(live_toy.ann.send("chat.send", text="Held back"))
    await reached.wait()
    for client in live_toy.everyone:
        await client.socket.call("unknown")  # Answered without the table's queue, after anything sent so far.
        assert not client.has_received("Held back")
    assert not sending.done()
    release.set()
    answer = await sending
    (_, update), last = live_toy.ann.events[-2:]
    assert (update["seq"], update["messages"][0]["text"], last) == (answer["seq"], "Held back", ("ack", answer))
    assert answer.keys() == {"ok", "seq", "result"}


async def test_commands_run_in_the_order_they_arrived_and_seq_skips_secrets(live_toy):
    lines = [f"/w gm {number}" if number % 2 else str(number) for number in range(40)]
    await asyncio.gather(*(live_toy.ann.do("chat.send", text=line) for line in lines))
    await live_toy.catch_up()
    assert texts(live_toy.gm) == [str(number) for number in range(40)]
    seqs = [payload["seq"] for name, payload in live_toy.bob.events if name == "update"][-20:]
    assert seqs == list(range(seqs[0], seqs[0] + 40, 2))


async def test_a_repeated_id_gets_the_first_answer_also_after_a_restart(live_toy):
    ann = live_toy.ann
    first, twin = await asyncio.gather(*(ann.send("chat.send", "once", text="/roll 1d1000") for _ in range(2)))
    await live_toy.restart()
    assert first == twin == await ann.send("chat.send", "once", text="/roll 1d1000")
    assert len(ann.messages) == 1
    assert (await live_toy.bob.send("chat.send", "once", text="My own id"))["seq"] > first["seq"]


async def test_a_repeat_that_would_now_be_refused_still_gets_the_first_answer(live_toy):
    first = await live_toy.gm.send("token.delete", "once", token=live_toy.ogre_token)
    assert first["ok"]
    assert await live_toy.gm.send("token.delete", "once", token=live_toy.ogre_token) == first


async def test_a_refused_command_is_tried_afresh(live_toy):
    move = {"token": live_toy.ogre_token, "x": 1, "y": 1}
    error = {"code": "forbidden", "message": "That token is not yours."}
    assert await live_toy.ann.send("token.move", "again", **move) == {"ok": False, "error": error}
    await live_toy.gm.do("token.update", token=live_toy.ogre_token, owner=live_toy.ann.seat)
    assert (await live_toy.ann.send("token.move", "again", **move))["ok"]


@pytest.mark.parametrize("lands", ["at once", "late"])
async def test_a_commit_whose_reply_is_lost_counts_once_and_reaches_everyone(live_toy, monkeypatch, lands):
    store, lost = live_toy.server.lobby.store, []

    async def timing_out(change):
        monkeypatch.undo()
        lost.append(change)
        if lands == "at once":
            await store.commit(change)
        raise StoreUnavailableError("timed out")

    monkeypatch.setattr(store, "commit", timing_out)
    assert (await live_toy.ann.send("chat.send", "once", text="Hello"))["error"]["code"] == "store_unavailable"
    if lands == "late":
        await live_toy.catch_up()
        await store.commit(lost[0])
    assert (await live_toy.ann.send("chat.send", "once", text="Hello"))["ok"]
    assert texts(live_toy.ann) == ["Hello"]
    await live_toy.catch_up()
    assert texts(live_toy.bob) == ["Hello"]


async def test_if_an_update_cannot_be_sent_everyone_starts_afresh(live_toy, monkeypatch):
    live = live_toy.server.lobby.loaded[live_toy.made["table"]]
    monkeypatch.setattr(live.table.views, "refresh", lambda *_: 1 / 0)
    await live_toy.ann.do("token.move", token=live_toy.hero_token, x=1, y=1)
    await live_toy.catch_up()
    assert live_toy.bob.entities[live_toy.hero_token]["x"] == 1


async def test_a_server_that_loses_the_race_catches_up_and_runs_again(live_toy, start_server):
    elsewhere = await (await start_server(plugin_dir=TOY_DIR)).connect(live_toy.bob.token)
    await live_toy.ann.do("chat.send", text="First")
    await elsewhere.do("chat.send", text="Second")
    assert texts(elsewhere) == ["First", "Second"]


async def test_play_stops_while_the_store_is_away_and_goes_on_when_it_is_back(tmp_path):
    with RedisServer() as redis:
        server = await Server(tmp_path, redis.url, plugin_dir=TOY_DIR).start()
        try:
            table = await LiveToy().lay_out(server)
            redis.kill()
            assert (await table.ann.send("chat.send", "once", text="Anyone?"))["error"]["code"] == "store_unavailable"
            status, body = await server.http("GET", "/healthz")
            assert (status, body["error"]["code"]) == (503, "store_unavailable")
            assert not any(client.has_received("Anyone?") for client in table.everyone)
            redis.start()
            assert (await table.ann.send("chat.send", "once", text="Anyone?"))["ok"]
            await table.catch_up()
            assert (texts(table.bob), await server.http("GET", "/healthz")) == (["Anyone?"], (200, {"ok": True}))
        finally:
            await server.close()


async def test_prompts_undo_and_redo_survive_restarts(live_toy):
    gm, ann = live_toy.gm, live_toy.ann
    await gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero)
    live_toy.server.dice.add(2)
    healths = []
    for client, command, args in [
        (ann, "prompt.answer", {"prompt": gm.all("prompt")[0]["id"]}),
        (gm, "table.undo", {}),
        (gm, "table.redo", {}),
    ]:
        await live_toy.restart()
        await client.do(command, **args)
        healths.append(client.entities[live_toy.hero]["@toy"]["health"])
    assert healths == [7, 12, 7]


async def test_the_gm_can_undo_a_thousand_actions_back(live_toy):
    live_toy.server.limits = live_toy.server.lobby.setup.limits.model_copy(update={"rate": 0})
    await live_toy.restart()
    gm, token = live_toy.gm, live_toy.ogre_token
    first = await gm.send("token.move", token=live_toy.hero_token, x=0, y=0)
    await asyncio.gather(*(gm.do("token.move", token=token, x=step / 100, y=1) for step in range(999)))
    await gm.do("chat.send", text="Talk does not count")
    await gm.do("table.undo", action=str(first["seq"]))
    assert (gm.entities[live_toy.hero_token]["x"], gm.entities[token]["x"]) == (5.5, 9.98)


async def test_an_idle_table_is_unloaded_and_comes_back_whole(live_toy):
    lobby, before = live_toy.server.lobby, dict(live_toy.gm.entities)
    lobby.unload_idle(0)
    [live] = lobby.loaded.values()
    for client in live_toy.everyone:
        await client.close()
    while not live.idle:
        await asyncio.sleep(0.01)
    lobby.unload_idle(0)
    assert lobby.loaded == {}
    assert (await live_toy.gm.open()).entities == before


async def test_a_stopping_server_finishes_and_answers_what_is_queued(live_toy):
    answers = []
    for number in range(30):
        command = {"id": f"queued-{number}", "type": "chat.send", "args": {"text": str(number)}}
        await live_toy.ann.socket.emit("command", command, callback=answers.append)
    await live_toy.ann.socket.call("unknown")
    await live_toy.restart()
    assert [answer["ok"] for answer in answers] == [True] * 30
    assert len(live_toy.bob.messages) == 30


async def test_typed_dice_travel_with_the_command(live_toy):
    ann = live_toy.ann
    await live_toy.gm.do("plugin.enable", plugin="real_dice")

    async def roll(text, faces):
        return await ann.socket.call(
            "command", {"id": text, "type": "chat.send", "args": {"text": text}, "dice": faces}
        )

    assert (await roll("/roll 2d6", []))["error"]["sides"] == [6, 6]
    shown = (await roll("/roll 2d6", [5, 6]))["result"]["id"]
    assert (ann.messages[shown]["roll"]["total"], ann.messages[shown]["roll"]["typed"]) == (11, True)
    assert (await roll("/blindroll 2d6", []))["ok"]
