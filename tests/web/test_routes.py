import asyncio

import aiohttp
import pytest
import socketio

from tests.support.server import HOST_KEY
from tests.support.toy import TOY_DIR, texts


async def failure(server, *request, **options):
    status, body = await server.http(*request, **options)
    assert body.keys() == {"error"}
    assert body["error"].keys() == {"code", "message"}
    return status, body["error"]["code"]


async def test_every_route_refuses_the_wrong_credential(live_toy):
    server, path, ann, gm = live_toy.server, live_toy.path, live_toy.ann, live_toy.gm
    foreign = (await server.new_table("toy"))["gm_token"]
    strangers = [None, "wrong", f"{live_toy.made['table']}.wrong", foreign]
    for method, route, wrong in [
        ("GET", "/api/tables", [gm.token]),
        ("POST", "/api/tables", [gm.token]),
        ("POST", f"{path}/gm-links", [gm.token]),
        ("GET", f"{path}/invite", [ann.token]),
        ("POST", f"{path}/invites", [ann.token, HOST_KEY, live_toy.made["invite"]]),
        ("POST", f"{path}/seats/{gm.seat}/links", [ann.token, HOST_KEY]),
        ("GET", f"{path}/messages", [HOST_KEY, live_toy.made["invite"]]),
    ]:
        for credential in [*strangers, *wrong]:
            assert await failure(server, method, route, credential) in [(401, "unauthorized"), (403, "forbidden")]


async def test_a_bad_request_is_refused_in_the_one_shape_and_makes_nothing(start_server):
    server = await start_server(plugin_dir=TOY_DIR)
    for body in [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b"[" * 5000,
        b'{"name": "T", "ruleset": "chess"}',
        b'{"name": " ", "ruleset": "toy"}',
        b'{"name": 5, "ruleset": "toy"}',
        b'{"name": "\\ud800", "ruleset": "toy"}',
        b'{"name": "T", "ruleset": "toy", "gm_key": "mine"}',
    ]:
        assert await failure(server, "POST", "/api/tables", HOST_KEY, data=body) == (400, "invalid")
    assert (await failure(server, "POST", "/api/tables", HOST_KEY, data=b" " * 300_000))[0] == 413
    assert await failure(server, "GET", "/nowhere") == (404, "not_found")
    assert await failure(server, "GET", "/assets/..%2F..%2F__init__.py") == (404, "not_found")
    assert await failure(server, "DELETE", "/api/tables") == (405, "method_not_allowed")
    assert "GET, HEAD, POST, not PUT" in (await server.http("PUT", "/api/tables"))[1]["error"]["message"]
    assert await failure(server, "POST", "/api/tables/0123456789ab/gm-links", HOST_KEY) == (404, "not_found")
    assert (await server.http("GET", "/api/tables", HOST_KEY))[1]["tables"] == []


async def test_the_host_lists_tables_and_recovers_a_lost_gm_link(live_toy):
    server, table = live_toy.server, live_toy.made["table"]
    assert live_toy.made.keys() == {"table", "gm_token", "invite"}
    _, page = await server.http("GET", "/api/tables", HOST_KEY)
    assert page["tables"] == [{"table": table, "name": "Test", "ruleset": "toy", "demo": False, "online": 3}]
    assert "toy" in [ruleset["id"] for ruleset in page["rulesets"]]
    await server.restart()
    status, link = await server.http("POST", f"{live_toy.path}/gm-links", HOST_KEY)
    assert (status, (await server.connect(link["token"])).seat) == (201, live_toy.gm.seat)


async def test_an_invite_works_until_it_is_revoked_and_those_who_joined_stay(live_toy):
    server, path, gm = live_toy.server, live_toy.path, live_toy.gm
    status, made = await server.http("POST", f"{path}/invites", gm.token)
    assert (status, await server.http("GET", f"{path}/invite", made["invite"])) == (201, (200, {"name": "Test"}))
    cyd = await server.join({**live_toy.made, **made}, "Cyd")
    await gm.do("invite.revoke", invite=made["id"])
    order = {"invite": made["invite"], "name": "Dee"}
    answer = await server.http("POST", f"{path}/seats", json=order)
    assert answer[0] == 403
    assert answer == await server.http("POST", "/api/tables/0123456789ab/seats", json=order)
    assert not (await cyd.open()).entities[cyd.seat]["gm"]


async def test_a_gm_invite_seats_one_gm_even_in_a_race(live_toy):
    server, path = live_toy.server, live_toy.path
    _, made = await server.http("POST", f"{path}/invites", live_toy.gm.token, json={"gm": True})
    order = {"invite": made["invite"], "name": "Cyd"}
    answers = dict(await asyncio.gather(*(server.http("POST", f"{path}/seats", json=order) for _ in range(2))))
    assert answers.keys() == {201, 403}
    await (await server.connect(answers[201]["token"])).do("token.update", token=live_toy.ogre_token, hidden=True)


async def test_a_new_link_carries_a_seat_and_its_player_is_told(live_toy):
    ann = live_toy.ann
    status, link = await live_toy.server.http("POST", f"{live_toy.path}/seats/{ann.seat}/links", live_toy.gm.token)
    phone = await live_toy.server.connect(link["token"])
    await ann.open()
    assert (status, phone.seat, phone.entities) == (201, ann.seat, ann.entities)
    assert texts(ann) == ["The GM made a new link to your seat"]
    missing = f"{live_toy.path}/seats/nobody/links"
    assert await failure(live_toy.server, "POST", missing, live_toy.gm.token) == (404, "not_found")


async def test_revoking_a_seat_closes_its_connections_and_its_token(live_toy):
    ann, phone = live_toy.ann, await live_toy.server.connect(live_toy.ann.token)
    await live_toy.gm.do("seat.revoke", seat=ann.seat)
    await live_toy.gm.do("chat.send", text="Good riddance")
    for client in (ann, phone):
        await client.until(lambda client=client: client.dismissed)
        assert not client.has_received("riddance")
    assert ann.seat not in live_toy.gm.online
    assert await failure(live_toy.server, "GET", f"{live_toy.path}/messages", ann.token) == (401, "unauthorized")
    with pytest.raises(socketio.exceptions.ConnectionError):
        await ann.open()


async def test_a_change_of_role_changes_what_a_connected_seat_sees(live_toy):
    gm, ann = live_toy.gm, live_toy.ann
    await gm.do("token.update", token=live_toy.ogre_token, hidden=True)
    await gm.do("seat.update", seat=ann.seat, gm=True)
    await ann.do("seat.update", seat=gm.seat, gm=False)
    await ann.do("token.update", token=live_toy.ogre_token, name="Grendel")
    await live_toy.catch_up()
    assert [live_toy.ogre_token in client.entities for client in (ann, gm)] == [True, False]
    assert not gm.has_received("Grendel")


async def test_a_gm_who_leaves_for_good_is_answered_first(live_toy):
    gm = live_toy.gm
    await gm.do("seat.update", seat=live_toy.ann.seat, gm=True)
    answers = []
    await gm.socket.emit(
        "command", {"id": "bye", "type": "seat.revoke", "args": {"seat": gm.seat}}, callback=answers.append
    )
    await gm.until(lambda: gm.dismissed)
    assert answers[0]["ok"]


async def test_history_comes_in_pages_of_what_the_seat_may_see(live_toy):
    gm, ann, bob = live_toy.everyone
    lines = await asyncio.gather(*(ann.make("chat.send", text=str(number)) for number in range(131)))
    secrets = await asyncio.gather(*(gm.make("chat.send", text="/w Ann psst") for _ in range(101)))
    await gm.do("chat.delete", message=lines[130])
    assert texts(await bob.open()) == [str(number) for number in range(30, 130)]

    async def page(before):
        return await live_toy.server.http("GET", f"{live_toy.path}/messages", bob.token, params={"before": before})

    assert [message["id"] for message in (await page(lines[30]))[1]["messages"]] == lines[:30]
    assert await page(lines[0]) == (200, {"messages": []})
    assert (await page("missing"))[0] == 404
    assert await page(secrets[0]) == await page("missing")


async def test_the_store_holds_no_usable_credential(live_toy, shared_redis):
    readers = {b"string": ["GET"], b"hash": ["HGETALL"], b"stream": ["XRANGE", "-", "+"]}
    with shared_redis.client() as redis:
        reads = [(key, readers[kind]) for key in redis.scan_iter() if (kind := redis.type(key)) in readers]
        stored = repr([(key, redis.execute_command(read[0], key, *read[1:])) for key, read in reads])
    assert "Ogre" in stored
    secrets = [live_toy.made["invite"], *(client.token.partition(".")[2] for client in live_toy.everyone)]
    assert [secret for secret in secrets if secret in stored] == []


async def test_everything_moves_under_a_base_path(start_server, tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "index.html").write_text("<p>The client</p>")
    (tmp_path / "assets" / "app-1.js").write_text("1")
    monkeypatch.setattr("dropleaf.web.pages.STATIC", tmp_path)
    server = await start_server(plugin_dir=TOY_DIR, base_path="/games/vtt")
    async with aiohttp.ClientSession() as http:
        page, script = await http.get(server.url), await http.get(f"{server.url}/assets/app-1.js")
        assert (page.url.path, await page.text(), await script.text()) == ("/games/vtt/", "<p>The client</p>", "1")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "immutable" in script.headers["Cache-Control"]
        assert (await http.get(f"http://127.0.0.1:{server.port}/healthz")).status == 404
    await (await server.join(await server.new_table("toy"), "Ann")).do("chat.send", text="Hello")
