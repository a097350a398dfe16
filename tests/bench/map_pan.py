"""Panning a dark scene of 2,000 walls, 20 lights and 200 tokens, on a picture of 5,040 pixels a side, in Chromium.

Run it with `python -m tests.bench.map_pan`, after building the client. The figures are Chromium's own, in CPU time.
"""

import asyncio
import math
import random
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright, expect

from tests.browser.conftest import People, running_chromium
from tests.support.maps import Files, encoded
from tests.support.redis import RedisServer
from tests.support.server import Server

SIDE, PIXELS, FRAMES, BUDGET_MS = 72, 70, 300, 8
# A mouse sends one move a frame. This one goes round a circle twice, so that tiles keep coming into the window.
RADIUS = 330


async def lay_out(server, chance):
    table = await server.new_table("freeform")
    gm, seat = await server.connect(table["gm_token"]), await server.new_seat(table, "Ann")
    art = Image.effect_noise((SIDE * 4, SIDE * 4), 60).resize((SIDE * PIXELS,) * 2).convert("RGB")
    made = await Files(server, table).add("maps", encoded(art, "JPEG"), filename=f"maze {SIDE}x{SIDE}.jpg")
    scene = made["scene"]

    def anywhere():
        return {"x": chance.randrange(SIDE) + 0.5, "y": chance.randrange(SIDE) + 0.5}

    def wall():
        x, y, across = chance.randrange(SIDE), chance.randrange(SIDE), chance.randrange(2)
        return {
            "x1": x,
            "y1": y,
            "x2": x + across,
            "y2": y + 1 - across,
            "type": chance.choice(["door", *["wall"] * 19]),
        }

    await gm.do("wall.create_many", scene=scene, walls=[wall() for _ in range(2000)])
    for _ in range(20):
        await gm.do("light.create", scene=scene, **anywhere(), radius=10)
    await gm.do("token.create", scene=scene, name="Hero", x=36.5, y=36.5, owner=seat["seat"])
    for number in range(199):
        await gm.do("token.create", scene=scene, **anywhere(), name=f"Foe {number}")
        await asyncio.sleep(0.02)  # Within a seat's rate of commands.
    await gm.do("token.update", token=gm.all("token")[0]["id"], light_feet=60)
    await gm.do("scene.update", scene=scene, vision=True, dark=True)
    await gm.do("scene.show", scene=scene)
    return table["gm_token"], seat["token"]


async def pan(person, label):
    """The script's milliseconds a frame."""
    page = person.page
    await expect(page.locator(".tiles img").first).to_be_attached()
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent():
        return {each["name"]: each["value"] for each in (await devtools.send("Performance.getMetrics"))["metrics"]}

    await page.mouse.move(440 + RADIUS, 420)
    await page.mouse.down(button="middle")
    before, views = await spent(), set()
    for frame in range(1, FRAMES + 1):
        turn = 4 * math.pi * frame / FRAMES
        await page.mouse.move(440 + RADIUS * math.cos(turn), 420 + RADIUS * math.sin(turn))
        views.add(await page.evaluate("() => document.querySelector('.world').style.transform"))
    after = await spent()
    await page.mouse.up(button="middle")
    await devtools.detach()
    assert len(views) >= FRAMES / 2, "The map did not follow the mouse."
    script, task = (1000 * (after[name] - before[name]) / FRAMES for name in ("ScriptDuration", "TaskDuration"))
    print(f"{label}: {script:.2f} ms of script a frame, {task:.1f} ms on the main thread in all")
    return script


async def main(folder, redis, chromium):
    server = await Server(folder / "data", redis.url).start()
    try:
        gm_token, player_token = await lay_out(server, random.Random(1))
        async with async_playwright() as playwright:
            people = People(await playwright.chromium.connect_over_cdp(chromium))
            costs = [await pan(await people.sit(server, player_token), "A player, in fog")]
            gm = await people.sit(server, gm_token)
            costs.append(await pan(gm, "The GM"))
            await gm.tool("Walls")
            costs.append(await pan(gm, "The GM, with the Walls tool"))
    finally:
        await server.close()
    return max(costs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, RedisServer() as redis, running_chromium(Path(name)) as chromium:
        worst = asyncio.run(main(Path(name), redis, chromium))
    raise SystemExit(f"That is over the budget of {BUDGET_MS} ms." if worst >= BUDGET_MS else 0)
