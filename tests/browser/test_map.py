"""Tokens and scenes, by pointer, touch and keyboard."""

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


async def drawn_at(person, name, x, y):
    await expect(person.token(name)).to_have_css("translate", f"{x * 64:g}px {y * 64:g}px")


async def test_tokens_drag_live_and_roll_back_when_refused(server, people):
    demo = await Demo.lay(server, "mystic")
    gm = await people.sit(server, demo.gm_token)
    async with Link(server) as link:
        ann = await people.sit(link, await demo.player("Ann", "Fencer"))
        await ann.drag("Fencer", 5.2, 3.7, drop=False)
        await expect(ann.page.locator(".landing")).to_have_text("21 ft")
        await expect(gm.token("Fencer")).not_to_have_css("translate", "544px 416px")
        assert demo.place_of("Fencer") == (8.5, 6.5)
        await ann.page.mouse.up()
        await drawn_at(gm, "Fencer", 5.5, 3.5)

        await ann.page.get_by_role("application").press("Control+z")
        await drawn_at(gm, "Fencer", 8.5, 6.5)
        await button(ann.page, "Redo").click()
        await drawn_at(gm, "Fencer", 5.5, 3.5)

        link.hold_from('"update"')
        await demo.gm.do("token.update", token=demo.token("Fencer")["id"], owner="")
        await ann.drag("Fencer", 7.5, 2.5)
        await drawn_at(ann, "Fencer", 7.5, 2.5)
        link.restore()
        await expect(ann.page.locator(".notice.bad")).to_be_visible()
        await drawn_at(ann, "Fencer", 5.5, 3.5)


async def test_tokens_are_listed_selected_and_moved_by_keyboard(server, people):
    demo = await Demo.lay(server, "mystic")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await button(ann.page, "Tokens").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):  # Detective, Duellist, Fencer.
        await ann.page.keyboard.press(key)
    await expect(ann.token("Fencer")).to_be_focused()
    await expect(ann.page.get_by_role("region", name="Selected: Fencer")).to_be_visible()
    for key in ("ArrowUp", "ArrowRight"):
        await ann.page.keyboard.press(key)
    await expect(ann.page.locator(".spoken")).to_contain_text("Fencer is at column 10, row 6. Nearby: Duellist 5 ft")
    await demo.gm.until(lambda: demo.place_of("Fencer") == (9.5, 5.5))


async def test_the_map_zooms_by_wheel_and_pinch_and_tokens_follow_a_finger(server, people):
    demo = await Demo.lay(server, "mystic")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"), **PHONE)

    async def width():
        return (await ann.page.locator(".ground").bounding_box())["width"]

    await ann.token("Fencer").hover()
    await ann.swipe([await ann.point(8.5, 6.5)], [await ann.point(7.5, 4.5)])
    await demo.gm.until(lambda: demo.place_of("Fencer") == (7.5, 4.5))

    before = await width()
    await ann.swipe([(140, 480), (240, 480)], [(90, 480), (290, 480)])
    assert await width() == pytest.approx(2 * before, rel=0.01)
    await ann.page.get_by_role("application").dispatch_event("wheel", {"deltaY": 120})
    assert await width() < 1.9 * before


async def test_a_gm_prepares_a_scene_and_then_shows_it(server, people):
    demo = await Demo.lay(server, "mystic")
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))

    await gm.menu("Scenes", "New scene")
    await gm.submit({"Name": "The cellar", "Columns": 8, "Rows": 6, "One cell is": "1.5", "Unit": "Metres"})
    await gm.menu("Add", "A plain token")
    await gm.submit({"Name": "Barrel"})
    await gm.menu("Add", "A ready-made character")
    await gm.submit({"Character": "Thug", "Name": "Cellarman", "Hidden from players": True})
    assert "The cellar" not in await ann.received()

    await button(gm.page, "Show to players").click()
    await expect(ann.token("Barrel")).to_be_visible()
    await expect(ann.page.get_by_text("1 cell = 1.5 m")).to_be_visible()
    assert "Cellarman" not in await ann.received()
    await button(await gm.select("Cellarman"), "Reveal").click()
    await expect(ann.token("Cellarman")).to_be_visible()

    # Taking back the scene would strand its tokens, so a rewind is offered.
    await button(await gm.tab("History"), "Undo: Make the scene The cellar").click()
    await expect(gm.modal).to_contain_text("Put Barrel on the map")
    await button(gm.modal, "Rewind").click()
    await expect(ann.token("Fencer")).to_be_visible()
    await gm.menu("Scenes", "Delete this scene")
    await expect(ann.page.get_by_text("No map yet")).to_be_visible()
