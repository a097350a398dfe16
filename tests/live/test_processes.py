"""Two servers on one Redis, serving one table."""

import asyncio

import pytest

from tests.support.toy import TOY_DIR, texts


@pytest.fixture
async def far_bob(live_toy, start_server):
    await live_toy.bob.close()
    far = await start_server(plugin_dir=TOY_DIR)
    bob = await far.connect(live_toy.bob.token)
    await bob.until(lambda: len(bob.online) == 3)
    bob.server = far
    return bob


def snapshots(client):
    return sum(name == "snapshot" for name, _ in client.events)


async def test_commits_cross_as_updates_and_keep_their_secrets(live_toy, far_bob):
    await live_toy.gm.do("token.update", token=live_toy.ogre_token, hidden=True)
    await live_toy.gm.do("token.update", token=live_toy.ogre_token, name="Unseen horror")
    await live_toy.ann.do("chat.send", text="/w gm Not for Bob")
    await live_toy.gm.do("seat.update", seat=live_toy.ann.seat, name="Anne")
    await live_toy.gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero)
    await live_toy.gm.do("table.undo")
    await live_toy.ann.do("chat.send", text="Done")
    await far_bob.until(lambda: "Done" in texts(far_bob))
    fresh = await live_toy.server.connect(far_bob.token)
    assert (far_bob.entities, far_bob.messages, snapshots(far_bob)) == (fresh.entities, fresh.messages, 1)
    assert not far_bob.has_received("Unseen horror")
    assert not far_bob.has_received("Not for Bob")


async def test_presence_pings_and_revocation_cross(live_toy, far_bob):
    ann = live_toy.ann
    await ann.until(lambda: far_bob.seat in ann.online)
    await ann.socket.call("ping", {"scene": ann.all("scene")[0]["id"], "x": 1.25, "y": 2})
    await far_bob.until(lambda: any(name == "ping" and sent["seat"] == ann.seat for name, sent in far_bob.events))
    await live_toy.gm.do("seat.revoke", seat=far_bob.seat)
    assert (await far_bob.server.http("GET", f"/api/tables/{live_toy.made['table']}/messages", far_bob.token))[0] == 401
    await far_bob.until(lambda: far_bob.dismissed)
    await ann.until(lambda: far_bob.seat not in ann.online)


async def test_a_lost_announcement_only_delays_an_update(live_toy, far_bob, monkeypatch):
    monkeypatch.setattr(live_toy.server.lobby.peers, "tell_commit", lambda *_: None)
    await live_toy.gm.do("token.update", token=live_toy.ogre_token, owner=far_bob.seat)
    await far_bob.do("token.move", token=live_toy.ogre_token, x=1, y=1)
    await live_toy.ann.do("chat.send", text="Unannounced")
    await far_bob.until(lambda: "Unannounced" in texts(far_bob))


async def test_both_write_at_once_and_every_line_lands_once_in_its_senders_order(live_toy, far_bob):
    senders = {"a": live_toy.ann, "b": far_bob}
    await asyncio.gather(*(seat.do("chat.send", text=f"{key}{n}") for n in range(40) for key, seat in senders.items()))
    for seat in senders.values():
        await seat.until(lambda seat=seat: len(seat.messages) == 80)
        for key in senders:
            assert [text for text in texts(seat) if text[0] == key] == [f"{key}{n}" for n in range(40)]


async def test_a_lease_keeps_another_process_waiting_until_it_is_given_up(live_toy, far_bob):
    store, table = far_bob.server.lobby.store, live_toy.made["table"]
    assert await store.hold(table, 30)
    assert not await live_toy.server.lobby.store.hold(table, 30)
    waiting = asyncio.create_task(live_toy.ann.do("chat.send", text="Second"))
    await asyncio.wait([waiting], timeout=0.2)
    await far_bob.do("chat.send", text="First")
    await waiting
    assert texts(live_toy.ann) == ["First", "Second"]
