"""How long it takes to start the server, to join a large table, and to open it on a slow phone."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright

from tests.bench.contenders import DropleafParty, dropleaf_process
from tests.bench.meters import busy_seconds, until_unloaded
from tests.browser.conftest import running_chromium
from tests.browser.pages import PHONE
from tests.support.processes import BareSocket

RUNS, CHARACTERS = 7, 50
# Bits a second down and up, and the round trip in milliseconds.
_NETWORKS = {"4G": (9e6, 9e6, 170), "slow 4G": (1.6e6, 750e3, 150)}
_WHEN_SHOWN = """() => new Promise(function look(done) {
  const isThere = document.querySelector("[role=tablist]");
  requestAnimationFrame(() => (isThere ? done(performance.now()) : look(done)));
})"""


def _show(label, seconds):
    print(f"{label}: median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")


async def start(_http):
    async with dropleaf_process() as server:
        times = []
        for _ in range(RUNS):
            await server.stop()
            began = time.perf_counter()
            await server.start()
            times.append(time.perf_counter() - began)
        _show("From the command to ready, with a private Redis", times)


async def _large_table(http, server):
    party = await DropleafParty().lay_out(http, server.url)
    for number in range(CHARACTERS):
        await party.sockets[0].do("character.sample", name=f"Hero {number}", owner=None if number else party.player)
    return party


async def _time_to_join(http, server, auth):
    joined, began = asyncio.Event(), busy_seconds(server.process.pid)
    socket = await BareSocket(lambda name, _: name == "snapshot" and joined.set()).open(http, server.url, auth)
    await joined.wait()
    taken = busy_seconds(server.process.pid) - began
    await socket.close()
    return taken


async def join(http):
    """The server's CPU time, from the opening of the socket until the snapshot has been read."""
    async with dropleaf_process("--limit", "idle_seconds=1") as server:
        party = await _large_table(http, server)
        roles = {"The GM": party.auths[0], "A player": party.auths[1]}
        for role, auth in roles.items():
            _show(f"{role}, at a loaded table", [await _time_to_join(http, server, auth) for _ in range(RUNS)])
        await party.leave()
        for role, auth in roles.items():
            times = []
            for _ in range(RUNS):
                await until_unloaded(http, server.url)
                times.append(await _time_to_join(http, server, auth))
            _show(f"{role}, first at an unloaded table", times)


async def _time_to_load(browser, link, down, up, round_trip):
    page = await browser.new_page(**PHONE)
    tools = await page.context.new_cdp_session(page)
    network = {"offline": False, "latency": round_trip, "downloadThroughput": down / 8, "uploadThroughput": up / 8}
    await tools.send("Network.enable")
    await tools.send("Network.emulateNetworkConditions", network)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await page.goto(link, wait_until="commit")
    taken = await page.evaluate(_WHEN_SHOWN) / 1000
    await page.close()
    return taken


async def phone(http):
    """With an empty cache, from following a seat's link to the first frame that shows the table."""
    async with dropleaf_process() as server, async_playwright() as playwright:
        link = f"{server.url}/#/seat/{(await _large_table(http, server)).auths[1]['token']}"
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            running_chromium(Path(folder)) as address,
        ):
            browser = await playwright.chromium.connect_over_cdp(address)
            for name, network in _NETWORKS.items():
                times = [await _time_to_load(browser, link, *network) for _ in range(RUNS)]
                _show(f"First load on {name}, with the processor 4 times slower", times)
