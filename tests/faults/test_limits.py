"""Input past each limit, sent to a real server whose memory and processor time are capped."""

import io
import resource
import struct
import zipfile
import zlib

import aiohttp

from tests.support.processes import BareSocket, ServerProcess, seat_table
from tests.support.server import HOST_KEY


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def png_that_claims(side):
    chunks = [b"IHDR" + struct.pack("!IIBBBBB", side, side, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(b"\0"), b"IEND"]
    framed = (struct.pack("!I", len(each) - 4) + each + struct.pack("!I", zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def zip_that_claims(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("entities.jsonl", b"{}")
        archive.filelist[0].file_size = size
    return file.getvalue()


async def endless():
    while True:
        yield bytes(2**20)


async def test_every_limit_holds_under_a_cap_on_memory_and_time(tmp_path):
    flags = "--store", "sqlite", "--limit", "entities=300", "--limit", "joins=200"
    async with ServerProcess(tmp_path / "data", *flags, before_start=capped) as server, aiohttp.ClientSession() as http:
        table, [token, *_] = await seat_table(http, server.url, 99)
        gm = await BareSocket(lambda *_: None).open(http, server.url, {"token": token})
        scene = (await gm.do("scene.create", name="Field", columns=50, rows=50))["id"]

        async def command(name, **args):
            return (await gm.call("command", {"id": "1", "type": name, "args": args}))["error"]["message"]

        async def route(method, path, credential=token, **body):
            headers = {"Authorization": f"Bearer {credential}"}
            async with http.request(method, f"{server.url}/api/{path}", headers=headers, **body) as answer:
                return await answer.json()

        async def refusal(*where, **body):
            return (await route(*where, **body))["error"]["message"]

        deep, here = [], f"tables/{table}"
        for _ in range(40):
            deep = [deep]
        assert "32" in await command("chat.send", text=deep)
        assert "4,000" in await command("chat.send", text="x" * 4001)
        assert "200,000" in await command("handout.create", title="Long", text="x" * 200_001)
        assert "dice" in await command("chat.send", text="/roll 99999999d6")
        walls = [{"x1": 0, "y1": 0, "x2": 1, "y2": n / 10} for n in range(300)]
        assert "300" in await command("wall.create_many", scene=scene, walls=walls)
        invite = (await route("POST", f"{here}/invites"))["invite"]
        assert "100" in await refusal("POST", f"{here}/seats", json={"invite": invite, "name": "One more"})
        assert "16,000" in await refusal("POST", f"{here}/maps?filename=a.png", data=png_that_claims(60_000))
        assert "100 MB" in await refusal("POST", f"{here}/maps?filename=a.png", data=endless())
        assert "2,048 MB" in await refusal("POST", "imports", HOST_KEY, data=zip_that_claims(3 * 2**30))
        for _ in range(2000):
            if "50 a second" in await command("nothing"):
                break
        else:
            raise AssertionError("The rate has no limit.")
        await gm.emit("command", "x" * 2**18)
        await gm.reading
        assert server.process.poll() is None
        assert len((await route("GET", "tables", HOST_KEY))["tables"]) == 1
