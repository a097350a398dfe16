"""Bringing maps in, when it goes well and when it does not, and laying the grid on them."""

import base64
import math
import re

import pytest
from playwright.async_api import expect

from dropleaf.engine.limits import Limits
from tests.browser.link import Link
from tests.browser.pages import button
from tests.support.maps import Files, as_file, encoded, two_rooms, uvtt

LIMIT = 24 * 1024 * 1024  # More than a socket's buffers hold, so that a stalled upload stops part of the way.


async def drop(person, name, content, on=".stage", size=0):
    """A file, padded with spaces to this size."""
    carried = await person.page.evaluate_handle(
        """([name, text, size]) => {
            const carried = new DataTransfer();
            const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
            const padding = " ".repeat(Math.max(0, size - bytes.length));
            carried.items.add(new File([bytes, padding], name, { type: name.endsWith(".png") ? "image/png" : "" }));
            return carried;
        }""",
        [name, base64.b64encode(content).decode(), size],
    )
    await person.page.locator(on).dispatch_event("drop", {"dataTransfer": carried})


async def test_large_bad_and_broken_off_uploads(start_server, people):
    server = await start_server(limits=Limits(upload_bytes=LIMIT, plugin_ms=20_000))
    table = await server.new_table("freeform")
    script, file = await server.connect(table["gm_token"]), as_file(uvtt(two_rooms()))
    async with Link(server) as link:
        gm = await people.sit(link, table["gm_token"])
        gm.expect_error("Failed to load resource")
        await expect(button(gm.page, "Bring in a map")).to_be_visible()
        card = gm.page.locator(".transfers")

        async def is_refused(name, content, advice):
            await drop(gm, name, content)
            await expect(gm.page.get_by_role("region", name=f"Upload: {name}")).to_contain_text(advice)

        await is_refused("empty.png", b"", "empty")
        await is_refused("short.dd2vtt", file[:-100], "again")
        await is_refused("letter.png", b"Dear sir,", "PNG")
        await drop(gm, "over.dd2vtt", file, size=LIMIT + 1)
        await expect(card.get_by_role("alert")).to_contain_text("24 MB")

        link.hold_uploads_after(LIMIT // 8)
        await drop(gm, "dropped.dd2vtt", file, size=LIMIT)
        await link.holding.wait()
        link.cut()
        await expect(card.get_by_role("alert")).to_contain_text("Try again")
        link.restore()
        await expect(gm.outage).to_be_hidden()
        await script.catch_up()
        assert script.all("scene") == []
        assert Files(server, table).on_disk() == []

        link.hold_uploads_after(LIMIT // 8)
        await drop(gm, "large.dd2vtt", file, size=LIMIT)
        await link.holding.wait()
        await expect(card).to_contain_text(re.compile(r"Sending: [1-9]\d%"))
        await gm.say("Play goes on")
        await expect(gm.card("Play goes on")).to_be_visible()
        link.restore()
        await expect(card).to_contain_text("20 by 10 cells")
        await expect(gm.page.locator(".tiles img").first).to_be_visible()


async def test_the_grid_is_dragged_onto_the_picture_and_a_token_gets_art(server, people):
    table = await server.new_table("freeform")
    script, gm = await server.connect(table["gm_token"]), await people.sit(server, table["gm_token"])
    await expect(button(gm.page, "Bring in a map")).to_be_visible()
    await drop(gm, "cellar 20x10.png", encoded(two_rooms()))
    await button(gm.page, "Align the grid").click()

    async def drag_between(*pixels):
        """Of the picture. It answers with where they then are on the scene."""

        def places(picture):
            size = picture["pixels_per_cell"]
            return [((x - picture["left"]) / size, (y - picture["top"]) / size) for x, y in pixels]

        await script.catch_up()
        before = script.all("scene")[0]["picture"]
        await gm.sweep(*places(before))
        await script.until(lambda: script.all("scene")[0]["picture"] != before)
        columns = script.all("scene")[0]["columns"]
        await expect(gm.page.locator(".gridlines")).to_have_attribute("viewBox", re.compile(f"^0 0 {columns} "))
        await button(gm.page, "Fit the scene").click()
        return [value for place in places(script.all("scene")[0]["picture"]) for value in place]

    assert await drag_between((430, 120), (730, 420)) == pytest.approx([5, 2, 8, 5], abs=0.05)

    await gm.menu("Scenes", "Edit this scene")
    await gm.submit({"Grid": "Hexes, point up"})
    x, y, far, _ = await drag_between((500, 200), (740, 200))
    row = (y - 1 / math.sqrt(3)) / (math.sqrt(3) / 2)
    assert (row, far - x) == pytest.approx((round(row), 3), abs=0.05)
    assert math.remainder(x - 0.5 - round(row) / 2, 1) == pytest.approx(0, abs=0.05)

    await gm.menu("Add", "A plain token")
    await gm.submit({"Name": "Ogre"})
    await drop(gm, "ogre.png", encoded(two_rooms(5)), on=".token")
    await expect(gm.token("Ogre").locator("img")).to_have_js_property("naturalWidth", 100)
    assert len(script.all("scene")) == 1
