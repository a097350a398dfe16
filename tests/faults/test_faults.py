"""What happens when parts fail, with real processes."""

import asyncio
import json
import resource
import signal

import aiohttp

from tests.faults.storm import FAULTS, storm
from tests.support.processes import BareSocket, ServerProcess, seat_table
from tests.support.redis import RedisServer, free_port
from tests.support.server import HOST_KEY, Server
from tests.support.tls import new_certificate


async def test_every_acknowledged_command_is_there_exactly_once_after_every_kind_of_fault(tmp_path):
    assert await storm(tmp_path, [*FAULTS, "lose replies", "kill Redis"], seed=1) > 150


async def test_workers_share_a_table_count_together_and_stop_with_their_parent(tmp_path):
    async with ServerProcess(tmp_path / "data", "--workers", 2) as server, aiohttp.ClientSession() as http:
        _, [token] = await seat_table(http, server.url, 0)

        async def connections():
            async with http.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {HOST_KEY}"}) as answer:
                return [line for line in (await answer.text()).splitlines() if line.startswith("dropleaf_connections")]

        while len(await connections()) < 2:
            await asyncio.sleep(0.1)
        heard = []
        first = await BareSocket(lambda name, payload: heard.append(payload)).open(http, server.url, {"token": token})
        # With the first process paused, only the other can take a connection.
        await first.do("chat.send", text="Seated")
        server.process.send_signal(signal.SIGSTOP)
        try:
            second = await BareSocket(lambda *_: None).open(http, server.url, {"token": token})
            await second.do("chat.send", text="From the worker")
        finally:
            server.process.send_signal(signal.SIGCONT)
        while "From the worker" not in json.dumps(heard):
            await asyncio.sleep(0.02)
        await server.stop(signal.SIGKILL)
        await asyncio.wait([first.reading, second.reading])
        await server.start()
        assert await server.stop() == 0
        await server.start()
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert "A table was made" in [line["message"] for line in lines]
    assert token.partition(".")[2] not in str(lines)


async def test_a_full_disk_refuses_commands_and_play_resumes_when_there_is_room(tmp_path):
    flags = "--store", "sqlite", "--rate-limit", 0
    async with ServerProcess(tmp_path / "data", *flags) as server, aiohttp.ClientSession() as http:
        _, [token] = await seat_table(http, server.url, 0)
        heard, answers = [], []
        gm = await BareSocket(lambda name, payload: heard.append(payload)).open(http, server.url, {"token": token})
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (300_000, resource.RLIM_INFINITY))
        while not answers or answers[-1]["ok"]:
            line = {"id": str(len(answers)), "type": "chat.send", "args": {"text": f"<{len(answers)}>" + "x" * 3000}}
            answers.append(await gm.call("command", line))
        assert answers[-1]["error"]["code"] == "store_unavailable"
        assert f"<{line['id']}>" not in json.dumps(heard)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert (await gm.call("command", line))["seq"] == answers[-2]["seq"] + 1


async def test_a_full_redis_refuses_commands_and_play_resumes(server, shared_redis):
    gm = await server.connect((await server.new_table("freeform"))["gm_token"])
    with shared_redis.client() as redis:
        redis.config_set("maxmemory", 1)
        try:
            assert "away or full" in (await gm.send("chat.send", "once", text="Hello"))["error"]["message"]
        finally:
            redis.config_set("maxmemory", 0)
    assert (await gm.send("chat.send", "once", text="Hello"))["ok"]
    assert len(gm.messages) == 1


async def test_a_redis_with_tls_and_a_password(tmp_path):
    (key, certificate), port = new_certificate(tmp_path), free_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    with RedisServer(password="secret", settings=tls):
        url = f"rediss://:secret@127.0.0.1:{port}/0?ssl_ca_certs={certificate}"
        server = await Server(tmp_path / "data", url).start()
        try:
            gm = await server.connect((await server.new_table("freeform"))["gm_token"])
            assert (await gm.send("chat.send", text="Hello"))["ok"]
        finally:
            await server.close()
