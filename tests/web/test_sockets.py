"""The socket's own rules and limits, mostly in frames written by hand."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest

from dropleaf.engine.limits import Limits
from dropleaf.web import guards
from tests.support.toy import TOY_DIR, LiveToy, refused


@asynccontextmanager
async def plain_socket(server, auth, headers=None):
    """The socket, and the server's answer to connecting."""
    async with aiohttp.ClientSession() as http:
        url = f"{server.url}/socket.io/?EIO=4&transport=websocket"
        async with http.ws_connect(url, headers=headers, compress=15, max_msg_size=0) as ws:
            await ws.receive_str()
            await ws.send_str(f"40{auth}")
            yield ws, await ws.receive_str(timeout=10)


async def ask(ws, packet):
    await ws.send_str(f"421{packet}")
    while not (frame := await ws.receive_str(timeout=10)).startswith("431"):
        pass
    return json.loads(frame[3:])[0]


def auth_of(client):
    return json.dumps({"token": client.token})


def saying(text):
    return f'["command", {{"id": "1", "type": "chat.send", "args": {{"text": {text}}}}}]'


async def limited(start_server, **limits):
    return await LiveToy().lay_out(await start_server(plugin_dir=TOY_DIR, limits=Limits(plugin_ms=20_000, **limits)))


async def test_a_bad_token_is_refused_at_connect(live_toy):
    wrong = ["", "wrong", live_toy.made["invite"], live_toy.ann.token + "x", "\ud800", 5, None]
    for auth in ["", "[]", *(json.dumps({"token": token}) for token in wrong)]:
        async with plain_socket(live_toy.server, auth) as (_, answer):
            assert (answer[:2], json.loads(answer[2:])["data"]["code"]) == ("44", "unauthorized")


async def test_connecting_brings_a_snapshot_and_no_compression(live_toy):
    async with plain_socket(live_toy.server, auth_of(live_toy.ann)) as (ws, answer):
        name, snapshot = json.loads((await ws.receive_str())[2:])
        assert (answer[:2], name, ws.compress) == ("40", "snapshot", 0)
        assert snapshot.keys() == {"seq", "seat", "entities", "messages"}


async def test_every_odd_event_is_answered_and_the_connection_plays_on(live_toy):
    async with plain_socket(live_toy.server, auth_of(live_toy.ann)) as (ws, _):
        for packet, words in [
            ('["command"]', "Send an object"),
            ('["command", [1]]', "Send an object"),
            ('["command", {"type": "chat.send"}]', "id is required"),
            ('["command", {"id": 1, "type": "chat.send"}]', "id should be a valid string"),
            ('["command", {"id": "1", "type": "chat.send", "args": []}]', "args should be"),
            ('["command", {', "not JSON"),
            (saying("NaN"), "finite"),
            (saying("1e999"), "finite"),
            (saying(str(2**63)), "too large"),
            (saying('"\\ud800"'), "half of a character"),
            (saying("[" * 30 + "]" * 30), "text should be a valid string"),
            (saying("[" * 31 + "]" * 31), "32 levels"),
            (saying("[" * 9999 + "]" * 9999), "32 levels"),
            *[(f"[{name}, {{}}]", "The events are") for name in ('"roll"', '"disconnect"', '"connect"', '"*"', "[]")],
            ("[]", "The events are"),
            ("{}", "The events are"),
        ]:
            assert words in (await ask(ws, packet))["error"]["message"], packet[:80]
        assert (await ask(ws, saying('"Hello"')))["ok"]


async def test_a_message_over_the_size_limit_closes_only_that_connection(live_toy):
    async with plain_socket(live_toy.server, auth_of(live_toy.ann)) as (ws, _):
        assert "4,000 characters" in (await ask(ws, saying(json.dumps("x" * 255 * 1024))))["error"]["message"]
        await ws.send_str("421" + saying(json.dumps("x" * 256 * 1024)))
        assert not [frame async for frame in ws if frame.data.startswith("431")]
    await live_toy.ann.do("chat.send", text="Still here")


@pytest.mark.parametrize(
    ("headers", "admitted"),
    [
        ({"Origin": "http://vtt.example", "Host": "vtt.example"}, True),
        ({"Origin": "https://vtt.example", "Host": "vtt.example"}, False),
        ({"Origin": "https://vtt.example", "Host": "vtt.example", "X-Forwarded-Proto": "https"}, True),
        ({"Origin": "https://vtt.example:8443", "Host": "vtt.example", "X-Forwarded-Proto": "https"}, False),
        ({"Origin": "https://vtt.example", "X-Forwarded-Host": "vtt.example", "X-Forwarded-Proto": "https"}, True),
        ({"Origin": "http://other.example"}, False),
    ],
)
async def test_a_browser_is_admitted_only_from_the_address_that_the_proxy_reports(server, headers, admitted):
    try:
        async with plain_socket(server, "{}", headers):
            status = 101
    except aiohttp.WSServerHandshakeError as error:
        status = error.status
    assert status == (101 if admitted else 400)


def test_a_seat_gets_a_burst_and_then_a_steady_rate(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(guards.time, "monotonic", lambda: now[0])
    limiter = guards.RateLimiter(50, 200, "50 a second")
    for seconds, allowed in [(0, 200), (1, 50), (3600, 200)]:
        now[0] += seconds
        limiter.forget_full()
        for _ in range(allowed):
            limiter.take("Ann")
        with refused("rate_limited", "50 a second"):
            limiter.take("Ann")
    limiter.take("Bob")


async def test_the_rate_limit_is_shared_by_a_seats_connections_and_spares_the_others(start_server):
    table = await limited(start_server, rate=1)
    tabs = [table.ann, await table.server.connect(table.ann.token), await table.server.connect(table.ann.token)]
    answers = await asyncio.gather(*(tab.send("chat.send", text="Spam") for tab in tabs * 4))
    assert {answer.get("error", {}).get("code") for answer in answers} == {None, "rate_limited"}
    await table.bob.do("chat.send", text="Calm down")


async def test_a_full_table_names_its_limit(start_server):
    table = await limited(start_server, seats=3, entities=20)
    order = {"invite": table.made["invite"], "name": "Cyd"}
    status, body = await table.server.http("POST", f"{table.path}/seats", json=order)
    assert (status, body["error"]["message"]) == (409, "The table is full (3 seats at most).")
    answers = [await table.gm.send("token.create", scene=table.scene, name="Rock") for _ in range(10)]
    assert answers[-1]["error"] == {"code": "limit", "message": "The table is full (20 entities at most)."}
    await table.gm.do("token.delete", token=table.ogre_token)
    await table.gm.do("token.create", scene=table.scene, name="Rock")


async def test_a_jump_that_takes_too_long_is_dropped_and_other_tables_play_meanwhile(start_server):
    table = await limited(start_server, jump_seconds=1)
    other = await table.server.connect((await table.server.new_table("toy"))["gm_token"])
    await table.gm.do("toy.bell", name="Tick", at=0, every=1)
    clock = table.gm.entities["clock"]
    jump = asyncio.create_task(table.gm.send("clock.advance", seconds=10**9))
    await asyncio.sleep(0)
    await table.gm.socket.call("unknown")
    await other.catch_up()
    assert not jump.done()
    assert (await jump)["error"]["code"] == "limit"
    assert (await table.gm.open()).entities["clock"] == clock


async def test_a_snapshot_larger_than_the_limit_on_unsent_data_still_arrives(start_server):
    table = await limited(start_server, unsent_bytes=2048)
    assert len(json.dumps((await table.gm.open()).entities)) > 2048
    await table.gm.do("chat.send", text="Hello")


async def test_a_reader_that_stalls_is_dropped_and_play_goes_on(start_server):
    table = await limited(start_server, unsent_bytes=500_000, chat_characters=200_000, rate=0)
    await table.ann.close()
    async with plain_socket(table.server, auth_of(table.ann)) as (ws, _):
        await ask(ws, saying('"Here I am"'))
        ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        for _ in range(200):
            await table.bob.do("chat.send", text="/w Ann " + "x" * 190_000)
            if table.ann.seat not in table.bob.online:
                break
        assert table.ann.seat not in table.bob.online
    async with plain_socket(table.server, auth_of(table.ann)) as (ws, _):
        _, snapshot = json.loads((await ws.receive_str())[2:])
    assert snapshot["messages"][-1]["id"] == list(table.bob.messages)[-1]


async def test_a_dead_connection_times_out_without_taking_its_seat_offline(start_server, monkeypatch):
    monkeypatch.setattr("dropleaf.web.sockets._PING_SECONDS", 1)
    table = await limited(start_server)
    await table.ann.close()
    [live] = table.server.lobby.loaded.values()
    async with plain_socket(table.server, auth_of(table.ann)):  # It answers no ping.
        await table.ann.open()
        assert len(live.gathering.viewers) == 4
        async with asyncio.timeout(30):
            while len(live.gathering.viewers) == 4:
                await asyncio.sleep(0.05)
    await table.ann.do("token.move", token=table.hero_token, x=1, y=1)
    await table.catch_up()
    assert table.gm.online == sorted(client.seat for client in table.everyone)
