import asyncio

from tests.support.toy import texts


async def test_changes_made_while_a_seat_loads_are_not_missed(live_toy, monkeypatch):
    store, reached, release = live_toy.server.lobby.store, asyncio.Event(), asyncio.Event()
    gm, ann = live_toy.gm, live_toy.ann

    async def slow_page(*args, **options):
        monkeypatch.undo()
        reached.set()
        await release.wait()
        return await store.messages(*args, **options)

    monkeypatch.setattr(store, "messages", slow_page)
    loading = asyncio.create_task(ann.open())
    await reached.wait()
    changes = asyncio.gather(
        gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero),
        gm.do("token.move", token=live_toy.hero_token, x=1, y=1),
        gm.do("token.move", token=live_toy.ogre_token, x=2, y=2),
    )
    await asyncio.sleep(0)
    await gm.socket.call("unknown")
    release.set()
    await asyncio.gather(loading, changes)
    await ann.catch_up()
    assert ([token["x"] for token in ann.all("token")], len(ann.all("prompt"))) == ([1, 2], 1)


async def test_after_an_outage_a_seat_sees_the_present_and_its_last_command_counts_once(live_toy):
    gm, ann = live_toy.gm, live_toy.ann
    blow = {"attacker": live_toy.hero, "target": live_toy.ogre}
    await ann.socket.emit("command", {"id": "blow", "type": "toy.hit", "args": blow})
    await gm.until(lambda: gm.all("prompt"))
    await ann.close()
    await gm.do("token.update", token=live_toy.ogre_token, hidden=True)
    passing = await gm.make("token.create", scene=live_toy.scene, name="Ghost", x=1, y=1)
    await gm.do("token.update", token=passing, hidden=True)
    await gm.do("token.create", scene=live_toy.scene, name="Cart", x=2, y=2)
    await ann.open()
    assert (await ann.send("toy.hit", "blow", **blow))["ok"]
    assert ([token["name"] for token in ann.all("token")], texts(ann)) == (["Hero", "Cart"], ["Hero hits Ogre"])
    assert not ann.has_received("Ghost")


async def test_a_seat_stays_online_until_its_last_connection_goes(live_toy):
    gm, old = live_toy.gm, live_toy.ann
    new = await live_toy.server.connect(old.token)
    await new.do("token.move", token=live_toy.hero_token, x=1, y=1)
    await live_toy.catch_up()
    assert (new.seat, old.entities[live_toy.hero_token]["x"]) == (old.seat, 1)
    assert gm.online == new.online == sorted(client.seat for client in live_toy.everyone)
    await old.close()
    await live_toy.bob.close()
    await gm.until(lambda: live_toy.bob.seat not in gm.online)
    assert new.seat in gm.online
    await new.close()
    await gm.until(lambda: gm.online == [gm.seat])


async def test_one_roll_has_one_result_for_everyone_for_ever(live_toy):
    line = await live_toy.ann.make("chat.send", text="/roll 10d100")
    rolled = live_toy.ann.messages[line]
    await live_toy.restart()
    newcomer = await live_toy.server.join(live_toy.made, "Cyd")
    assert [client.messages[line] for client in (*live_toy.everyone, newcomer)] == [rolled] * 4


async def test_a_blind_roll_stays_blind_through_reloads_and_history(live_toy):
    live_toy.server.dice.add(731)
    line = await live_toy.ann.make("chat.send", text="/blindroll 1d1000+0.5")
    await live_toy.restart()
    for client in live_toy.everyone:
        client.events.append(await live_toy.server.http("GET", f"{live_toy.path}/messages", client.token))
    assert [client.has_received("731.5") for client in live_toy.everyone] == [True, False, False]
    assert [client.has_received('"value": 731') for client in live_toy.everyone] == [True, False, False]
    assert [client.has_received(line) for client in live_toy.everyone] == [True, True, False]


async def test_players_join_and_play_while_the_gm_is_away(live_toy):
    await live_toy.gm.close()
    await live_toy.server.restart()
    cyd, ann = await live_toy.server.join(live_toy.made, "Cyd"), await live_toy.ann.open()
    fighter = await cyd.make("character.create", name="Fighter")
    await ann.do("toy.hit", attacker=live_toy.hero, target=fighter)
    await cyd.catch_up()
    await cyd.do("prompt.answer", prompt=cyd.all("prompt")[0]["id"], values={"how": "dodge"})
    await live_toy.gm.open()
    assert list(live_toy.gm.messages.values())[-1]["card"]["lines"][0]["text"] == "Fighter dodges."


async def test_a_drag_reaches_only_those_who_see_the_token_and_is_not_stored(live_toy):
    gm, ann, bob = live_toy.everyone
    own, foe = ({"token": token, "x": 1.25, "y": 2.0} for token in (live_toy.hero_token, live_toy.ogre_token))
    assert await ann.socket.call("drag", own) == {"ok": True}
    assert (await ann.socket.call("drag", foe))["error"]["code"] == "forbidden"
    await gm.do("token.update", token=live_toy.ogre_token, hidden=True)
    await gm.socket.call("drag", foe)
    assert await ann.socket.call("drag", foe) == await ann.socket.call("drag", {**foe, "token": "missing"})
    await live_toy.catch_up()
    drags = [[payload for name, payload in client.events if name == "drag"] for client in live_toy.everyone]
    assert drags == [[own], [], [own]]
    assert (await bob.open()).entities[live_toy.hero_token]["x"] == 5.5


async def test_a_preview_is_for_its_sender_alone(live_toy):
    heard = len(live_toy.gm.events)
    question = {"type": "toy.hit", "args": {"attacker": live_toy.hero, "target": live_toy.ogre}}
    answer = await live_toy.ann.socket.call("preview", question)
    await live_toy.catch_up()
    assert (answer["result"]["widgets"][0]["label"], len(live_toy.gm.events)) == ("Against Ogre", heard)
