"""Every route and every command, tried by those who may not use it."""

import re

import aiohttp
import pytest

from dropleaf import Refusal
from dropleaf.engine.limits import Limits
from dropleaf.tabletop import load_catalog
from dropleaf.testing import PlayTable
from tests.support.server import HOST_KEY

OPEN = {"GET /", "GET /healthz", "GET /assets/{name}"}
ANY_SEAT = ("/messages", "/uploads/{upload}", "/{row}")
FOR_THE_HOST = ("/api/tables", "/api/imports", "/metrics", "/gm-links", "/recovery")


async def test_every_route_refuses_the_wrong_role_and_another_tables_credentials(start_server):
    server = await start_server(limits=Limits(rate=0))
    ours, theirs = await server.new_table("freeform"), await server.new_table("freeform")
    player = await server.new_seat(ours, "Ann")
    forged = f"{ours['table']}.{theirs['gm_token'].partition('.')[2]}"
    routes = [
        (route.method, route.resource.canonical) for route in server.app.router.routes() if route.method != "HEAD"
    ]
    routes = [(method, path) for method, path in routes if f"{method} {path}" not in OPEN and "socket.io" not in path]
    assert len(routes) > 18
    for method, path in routes:
        wrong = [None, theirs["gm_token"], theirs["invite"], forged]
        wrong += [] if path.endswith(ANY_SEAT) else [player["token"]]
        wrong += [ours["gm_token"]] if path.endswith(FOR_THE_HOST) else [] if method == "DELETE" else [HOST_KEY]
        address = re.sub(r"{\w+}", "1", path.replace("{table}", ours["table"]).replace("{seat}", player["seat"]))
        for credential in wrong:
            body = {"invite": credential or "none", "name": "Eve"}
            assert (await server.http(method, address, credential, json=body))[0] in (401, 403), (path, credential)
    assert await server.lobby.store.seqs([ours["table"], theirs["table"]]) == [2, 1]


@pytest.mark.parametrize("ruleset", [book.id for book in load_catalog().rulesets])
def test_every_command_refuses_the_wrong_role_and_a_stranger(ruleset):
    table = PlayTable(ruleset)
    for plugin in table.gm.entities["rules"]["plugins"]:
        if not table.gm.entities["rules"]["plugins"][plugin]["clashes"]:
            table.gm.do("plugin.enable", plugin=plugin)
    player, stranger = table.join("Ann"), table.join("Eve")
    table.gm.do("seat.revoke", seat=stranger.id)
    for name, command in table.engine.rules.commands.items():
        barred = {
            "anyone": {},
            "gm": {player: "forbidden"},
            "server": dict.fromkeys([player, table.gm], "unknown_command"),
        }
        for seat, code in (barred[command.who] | {stranger: "unauthorized"}).items():
            for attempt in (seat.do, seat.preview):
                with pytest.raises(Refusal) as refusal:
                    attempt(name)
                assert refusal.value.code == code, name


async def test_wrong_keys_and_joins_are_slowed_for_each_address_and_a_right_token_still_works(start_server):
    server = await start_server(limits=Limits(wrong_keys=2, joins=2), proxies=1)
    table = await server.new_table("freeform")
    path = f"/api/tables/{table['table']}"

    async def status(method, path, credential, address="10.0.0.1", **options):
        headers = {"Authorization": f"Bearer {credential}", "X-Forwarded-For": address}
        async with aiohttp.request(method, server.url + path, headers=headers, **options) as response:
            return response.status

    claims = [f"10.9.9.{number}, 10.0.0.1" for number in range(3)]
    assert [await status("GET", "/api/tables", "guess", claim) for claim in claims] == [401, 401, 429]
    assert [await status("GET", "/api/tables", HOST_KEY, address) for address in ("10.0.0.1", "10.0.0.2")] == [429, 200]
    assert [await status("GET", f"{path}/messages", key) for key in (*"abc", table["gm_token"])] == [401, 401, 429, 200]
    joining = {"invite": table["invite"], "name": "Ann"}
    assert [await status("POST", f"{path}/seats", "", json=joining) for _ in range(3)] == [201, 201, 429]


async def test_metrics_count_commands_by_how_they_ended(server):
    gm = await server.connect((await server.new_table("freeform"))["gm_token"])
    await gm.send("chat.send", text="Hello")
    await gm.send("chat.send")
    async with aiohttp.request(
        "GET", f"{server.url}/metrics", headers={"Authorization": f"Bearer {HOST_KEY}"}
    ) as answer:
        lines = re.sub(r',?process="\w+"', "", await answer.text()).splitlines()
    wanted = ['dropleaf_commands_total{outcome="invalid"} 1.0', "dropleaf_command_seconds_count{} 2.0"]
    assert {*wanted, "dropleaf_connections{} 1.0", "dropleaf_store_up 1.0"} <= {*lines}
