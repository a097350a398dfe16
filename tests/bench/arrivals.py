"""How long it takes to start the server, to join a large table, and to open it on a slow phone."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright

from tests.bench.contenders import DropleafParty, dropleaf_process
from tests.browser.conftest import running_chromium
from tests.browser.pages import PHONE
from tests.support.processes import BareSocket

RUNS, CHARACTERS = 7, 50
# Lighthouse's "slow 4G".
_SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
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
    joined, began = asyncio.Event(), time.perf_counter()
    socket = await BareSocket(lambda name, _: name == "snapshot" and joined.set()).open(http, server.url, auth)
    await joined.wait()
    taken = time.perf_counter() - began
    await socket.close()
    return taken


async def join(http):
    """From opening the socket to having read the snapshot, which is a little more than the server's share."""
    async with dropleaf_process("--limit", "idle_seconds=1") as server:
        party = await _large_table(http, server)
        roles = {"The GM": party.auths[0], "A player": party.auths[1]}
        for role, auth in roles.items():
            _show(f"{role}, at a loaded table", [await _time_to_join(http, server, auth) for _ in range(RUNS)])
        await party.leave()
        for role, auth in roles.items():
            times = []
            for _ in range(RUNS):
                await asyncio.sleep(2.5)
                times.append(await _time_to_join(http, server, auth))
            _show(f"{role}, first at an unloaded table", times)


async def phone(http):
    """With an empty cache, from following a seat's link to the first frame that shows the table."""
    async with dropleaf_process() as server, async_playwright() as playwright:
        party, times = await _large_table(http, server), []
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            running_chromium(Path(folder)) as address,
        ):
            browser = await playwright.chromium.connect_over_cdp(address)
            for _ in range(RUNS):
                page = await browser.new_page(**PHONE)
                tools = await page.context.new_cdp_session(page)
                await tools.send("Network.enable")
                await tools.send("Network.emulateNetworkConditions", _SLOW_4G)
                await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                await page.goto(f"{server.url}/#/seat/{party.auths[1]['token']}", wait_until="commit")
                times.append(await page.evaluate(_WHEN_SHOWN) / 1000)
                await page.close()
        _show("First load on slow 4G, with the processor 4 times slower", times)
