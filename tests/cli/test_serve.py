"""`dropleaf serve` as a host runs it: its flags, and a real process on each kind of store."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import nullcontext

import click
import pytest
from click.testing import CliRunner

from dropleaf.cli import main
from dropleaf.cli.server import _kept_host_key
from tests.support.redis import RedisServer
from tests.support.server import HOST_KEY, Server
from tests.support.toy import TOY_DIR, LiveToy

NAME = 'Zoë "🎲" & O\'Neil'


class Process(Server):
    """The tests' server, as a process of its own."""

    def __init__(self, data_dir):
        super().__init__(data_dir, None)
        self.flags, self.variables, self.process = [], {"DROPLEAF_HOST_KEY": HOST_KEY}, None

    async def start(self):
        """Returns once it is ready or has given up; `output` has what it said."""
        flags = ["--port", self.port, "--data-dir", self.data_dir, "--plugin-dir", TOY_DIR, "--no-browser", *self.flags]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DROPLEAF_")}
        self.process = await asyncio.create_subprocess_exec(
            *map(str, [sys.executable, "-m", "dropleaf", "serve", "--limit", "plugin_ms=20000", *flags]),
            env=inherited | self.variables,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.output = ""
        while "is ready" not in self.output and (line := await self.process.stdout.readline()):
            self.output += line.decode()
        return self

    async def stop(self, how=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
            await self.process.wait()


@pytest.fixture
async def process(tmp_path):
    process = Process(tmp_path / "data")
    yield process
    await process.close()


@pytest.mark.parametrize("store", ["in a private Redis", "in Redis at", "in SQLite"])
async def test_a_server_killed_in_the_middle_of_play_loses_nothing_it_confirmed(process, tmp_path, store):
    with RedisServer() if store == "in Redis at" else nullcontext() as redis:
        process.flags = ["--rate-limit", "0", *(["--redis-url", redis.url] if redis else [])]
        if store == "in SQLite":
            process.variables["PATH"] = str(tmp_path)
        table = await LiveToy().lay_out(await process.start())
        assert store in process.output
        assert HOST_KEY not in process.output
        people = [*table.everyone, await process.join(table.made, NAME), await process.join(table.made, "Åsa")]
        tokens = [await table.gm.make("token.create", scene=table.scene, name=NAME, owner=p.seat) for p in people]
        confirmed, moved, busy = {}, dict.fromkeys(tokens, 0), asyncio.Event()
        rounds = 1000 if store == "in a private Redis" else 30

        async def play(client, token):
            for turn in range(1, 10_000):
                await client.do("token.move", token=token, x=turn / 1000, y=turn / 1000)
                moved[token] = turn / 1000
                line = await client.make("chat.send", text=f"{NAME} [[1d20]]")
                confirmed[line] = client.messages[line]
                if client is table.gm and turn % 4 == 0:
                    made = await client.make("character.sample", name=NAME, scene=table.scene)
                    confirmed[made] = None
                if len(confirmed) > rounds:
                    busy.set()

        playing = [asyncio.create_task(play(*pair)) for pair in zip(people, tokens, strict=True)]
        await asyncio.wait([waiting := asyncio.create_task(busy.wait()), *playing], return_when="FIRST_COMPLETED")
        assert waiting.done(), playing
        await process.stop(signal.SIGKILL)
        for task in playing:
            task.cancel()
        await process.start()
        gm = await table.gm.open()
        history = page = list(gm.messages.values())
        while page:
            page = (await process.http("GET", f"{table.path}/messages?before={page[0]['id']}", gm.token))[1]["messages"]
            history = page + history
        found = {message["id"]: message for message in history} | dict.fromkeys(gm.entities)
        assert {key: found.get(key, "lost") for key in confirmed} == confirmed
        for token, x in moved.items():
            assert gm.entities[token]["x"] == gm.entities[token]["y"] >= x
            assert gm.entities[token]["name"] == NAME
        assert {c["id"] for c in gm.all("character")} == {t["character"] for t in gm.all("token") if "character" in t}
        await process.stop()
        assert process.process.returncode == 0


async def test_a_failed_start_names_its_cause_and_destroys_nothing(process):
    with RedisServer() as redis:
        process.flags = ["--redis-url", redis.url]
        table = await LiveToy().lay_out(await process.start())
        before = table.gm.entities
        await process.stop()
        backing_up = [
            "backup",
            str(process.data_dir / "backups"),
            "--data-dir",
            str(process.data_dir),
            "--plugin-dir",
            str(TOY_DIR),
            *process.flags,
        ]
        assert (await asyncio.to_thread(CliRunner().invoke, main, backing_up)).exit_code == 0
        backups = {path: path.read_bytes() for path in process.data_dir.rglob("*.zip")}
        assert backups
        with socket.create_server(("127.0.0.1", process.port)):
            await process.start()
        assert (await process.process.wait(), f"Port {process.port} is already in use" in process.output) == (1, True)
        redis.stop()
        await process.start()
        assert (await process.process.wait(), f"127.0.0.1:{redis.port}" in process.output) == (1, True)
        assert "Traceback" not in process.output
        redis.start()
        await process.start()
        assert (await table.gm.open()).entities == before
        assert {path: path.read_bytes() for path in backups} == backups


async def test_the_link_carries_a_host_key_that_is_kept_privately(process):
    process.flags, process.variables = ["--store", "sqlite", "--base-path", "vtt/"], {}
    await process.start()
    key = _kept_host_key(process.data_dir)
    assert f"Open {process.url}/vtt/#/host/{key}\n" in process.output
    assert (process.data_dir / "host-key").stat().st_mode & 0o077 == 0
    assert (await process.http("GET", "/vtt/api/tables", key))[0] == 200
    await process.stop(signal.SIGINT)
    assert process.process.returncode == 0


@pytest.mark.parametrize("saved", [b"secret", b"\xef\xbb\xbfsecret\r\n", b"\n secret \n\n"])
def test_a_host_key_is_read_however_it_was_saved(tmp_path, saved):
    (tmp_path / "host-key").write_bytes(saved)
    assert _kept_host_key(tmp_path) == "secret"


@pytest.mark.parametrize("saved", [b"one\ntwo", "pässword".encode(), "secret".encode("utf-16")])
def test_a_host_key_that_could_not_be_sent_is_refused_and_left_alone(tmp_path, saved):
    (tmp_path / "host-key").write_bytes(saved)
    with pytest.raises(click.ClickException, match="host-key"):
        _kept_host_key(tmp_path)
    assert (tmp_path / "host-key").read_bytes() == saved


@pytest.fixture
def options_of(monkeypatch):
    """What the server would be started with."""
    started = []
    monkeypatch.setattr("dropleaf.cli.server.run_server", started.append)

    def read(*flags, **variables):
        result = CliRunner().invoke(main, ["serve", *flags], env=variables)
        assert result.exit_code == 0, result.output
        return started.pop()

    return read


def test_the_defaults_are_local_and_limited(options_of):
    options = options_of()
    assert (options.host, options.port, options.open_browser) == ("127.0.0.1", 8765, True)
    assert {
        "message_bytes": 256 * 1024,
        "nesting": 32,
        "rate": 50,
        "chat_characters": 4000,
        "seats": 100,
        "entities": 100_000,
        "plugin_ms": 1000,
        "unsent_bytes": 8 * 1024 * 1024,
    }.items() <= options.limits.to_json().items()


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("host", "::1"),
        ("port", "9000"),
        ("data-dir", "campaigns"),
        ("redis-url", "redis://127.0.0.1:1"),
        ("store", "sqlite"),
        ("plugin-dir", str(TOY_DIR)),
        ("base-path", "/vtt"),
        ("rate-limit", "0"),
        ("limit", "seats=500"),
        ("no-browser", None),
    ],
)
def test_each_flag_is_also_a_variable(options_of, flag, value):
    by_flag = options_of(f"--{flag}", *filter(None, [value]))
    assert by_flag == options_of(**{f"DROPLEAF_{flag.upper().replace('-', '_')}": value or "1"}) != options_of()


@pytest.mark.parametrize(
    "flags",
    [
        ["--port", "70000"],
        ["--store", "mongo"],
        ["--rate-limit", "-1"],
        ["--base-path", "/a b"],
        ["--base-path", "/../up"],
        ["--limit", "seats"],
        ["--limit", "seats=0"],
        ["--limit", "chairs=3"],
        ["--plugin-dir", "no-such-folder"],
        ["--redis-url", "127.0.0.1:1"],
    ],
)
def test_a_bad_flag_is_named_and_nothing_is_made(tmp_path, flags):
    result = CliRunner().invoke(main, ["serve", "--data-dir", tmp_path / "data", "--port", "0", "--no-browser", *flags])
    assert result.exit_code > 0
    assert flags[0] in result.stderr
    assert not (tmp_path / "data").exists()
