"""The map's tools: for tokens, for measuring and drawing, and the GM's for sight."""

import contextlib
import math
import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import button
from tests.browser.tables import Demo


class Yard:
    """An empty scene that is shown, with the GM and one player at it."""

    @classmethod
    async def lay(cls, server, people, **scene):
        yard = cls()
        yard.table = await server.new_table("freeform")
        yard.script = await server.connect(yard.table["gm_token"])
        yard.scene = await yard.script.make("scene.create", name="Yard", columns=14, rows=12, **scene)
        await yard.script.do("scene.show", scene=yard.scene)
        yard.seat = await server.new_seat(yard.table, "Ann")
        yard.gm, yard.ann = [await people.sit(server, token) for token in (yard.table["gm_token"], yard.seat["token"])]
        return yard

    async def put(self, name, x, y, **rest):
        await self.script.do("token.create", scene=self.scene, name=name, x=x, y=y, **rest)
        await expect(self.gm.token(name)).to_be_visible()

    async def has(self, kind, fields, expected):
        def found():
            return sorted(tuple(each.get(name) for name in fields.split()) for each in self.script.all(kind))

        with contextlib.suppress(TimeoutError):
            await self.script.until(lambda: found() == sorted(expected))
        assert found() == sorted(expected)


async def test_several_tokens_are_selected_moved_copied_and_locked(server, people):
    yard = await Yard.lay(server, people)
    gm = yard.gm
    for name, x in (("Ox", 4.5), ("Yak", 5.5), ("Elk", 9.5)):
        await yard.put(name, x, 3.5)
    await gm.sweep((3.6, 2.6), (6.4, 4.4), holding="Shift")
    await expect(gm.page.get_by_role("region", name="Selected: 2 tokens")).to_contain_text("Ox, Yak")
    await gm.token("Elk").click(modifiers=["Shift"])
    await gm.token("Ox").click(modifiers=["Shift"])
    await gm.sweep((5.5, 3.5), (6.4, 5.6))
    await yard.has("token", "name x y", [("Ox", 4.5, 3.5), ("Yak", 6.5, 5.5), ("Elk", 10.5, 5.5)])
    await gm.page.keyboard.press("Control+z")
    await yard.has("token", "name y", [("Ox", 3.5), ("Yak", 3.5), ("Elk", 3.5)])

    await gm.page.keyboard.press("Control+c")
    await gm.page.mouse.move(*await gm.point(6.5, 7.5))
    await gm.page.keyboard.press("Control+v")
    await yard.has("token", "x y", [(4.5, 3.5), (5.5, 3.5), (9.5, 3.5), (6.5, 7.5), (10.5, 7.5)])
    await expect(gm.page.locator(".token.selected").first).to_have_accessible_name(re.compile("row 8"))
    await gm.page.keyboard.press("Delete")
    await yard.has("token", "y", [(3.5,)] * 3)

    await gm.select("Ox")
    await gm.page.keyboard.press("e")
    await gm.menu("Token", "Name, player")
    await gm.submit({"Size": "2 cells", "Played by": "Ann"})
    await yard.ann.token("Ox").press("ArrowDown")
    await expect(gm.token("Ox")).to_have_css("translate", "320px 320px")
    await gm.menu("Token", "Lock")
    await expect(yard.ann.token("Ox")).to_have_accessible_name("Ox, column 6, row 6, facing north-east, locked")
    await yard.ann.page.keyboard.press("ArrowDown")
    await expect(yard.ann.notice("Ox is locked.")).to_be_visible()

    await yard.script.do("character.create", name="Drover")
    await (await gm.tab("Characters")).get_by_role("listitem").locator(".portrait").hover()
    await gm.page.mouse.down()
    await gm.page.mouse.move(*await gm.point(11.3, 8.7), steps=3)
    await gm.page.mouse.up()
    await expect(gm.token("Drover")).to_have_accessible_name(re.compile("column 12, row 9"))


@pytest.mark.parametrize("grid", ["hex_pointy", "hex_flat", "none"])
async def test_tokens_come_to_rest_on_any_grid(server, people, grid):
    table = await server.new_table("freeform")
    script = await server.connect(table["gm_token"])
    scene = await script.make("scene.create", name="Heath", columns=12, rows=12, grid=grid)
    token = await script.make("token.create", scene=scene, name="Hare", x=2.5, y=2.5)
    gm = await people.sit(server, table["gm_token"])

    async def after(action):
        before = script.entities[token]
        await action
        await script.until(lambda: script.entities[token] != before)
        return script.entities[token]["x"], script.entities[token]["y"]

    hexagon = (5, 1 / math.sqrt(3) + 5 * math.sqrt(3) / 2)
    place = await after(gm.drag("Hare", 5.2, 5.2))
    assert place == pytest.approx(
        {"hex_pointy": hexagon, "hex_flat": hexagon[::-1], "none": (5.2, 5.2)}[grid], abs=0.02
    )
    for key in ("ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"):
        last, place = place, await after(gm.page.keyboard.press(key))
        assert math.dist(last, place) == pytest.approx(1, abs=0.001)


async def test_rulers_pings_and_drawings_reach_the_table(server, people):
    yard = await Yard.lay(server, people)
    gm, ann = yard.gm, yard.ann
    await ann.tool("Measure")
    for place in ((3.5, 2.5), (6.5, 6.5), (8.5, 6.5)):
        await ann.click(*place)
    await expect(gm.page.locator(".landing")).to_have_text("Ann: 35 ft")
    await ann.tool("Point")
    await expect(gm.page.locator(".landing")).to_have_count(0)
    await ann.click(9.5, 2.5)
    await expect(gm.heard).to_have_text("Ann points at column 10, row 3.")

    await yard.put("Ann", 3.5, 3.5, owner=yard.seat["seat"])
    await ann.tool("Move")
    await ann.drag("Ann", 3.5, 6.5, drop=False)
    await ann.page.keyboard.press("Space")
    await ann.page.mouse.move(*await ann.point(7.5, 6.5))
    await expect(ann.page.locator(".landing")).to_have_text("35 ft")
    await ann.page.mouse.up()
    await yard.has("token", "x y", [(7.5, 6.5)])

    await ann.tool("Draw")
    await ann.sweep((3, 2), (4, 3), (5, 2))
    await ann.tool("Draw", "Oval", "Blue")
    await ann.sweep((8, 2), (11, 4))
    await gm.tool("Draw", "Text")
    await gm.click(6, 5)
    await gm.submit({"Words": "<b>Well</b>"})
    await gm.tool("Draw", "GM note")
    await gm.click(10, 6)
    await gm.submit({"Words": "Pit trap"})
    await expect(gm.page.locator(".markings .marking")).to_have_count(4)
    await expect(ann.page.locator(".markings")).to_have_text("<b>Well</b>")
    await ann.tool("Draw", "Erase")
    await ann.sweep((4, 1.5), (4, 4), (6, 5))  # The GM's words are not hers to erase.
    await yard.has("marking", "shape hidden", [("ellipse", False), ("text", False), ("text", True)])
    assert "Pit trap" not in await ann.received()


async def test_a_template_picks_the_targets(server, people):
    demo = await Demo.lay(server, "mystic")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await demo.gm.do("token.move", token=demo.token("Thug")["id"], x=8.5, y=2.5)
    await ann.select("Fencer")
    options = await ann.tool("Area", "Line")
    await ann.sweep((8.5, 4.5), (8.5, 1.5))
    await expect(options).to_contain_text("In the area: Thug.")
    await ann.tool("Move")
    await button(ann.page, "Attack").click()
    await expect(ann.form.get_by_label("Target", exact=True)).to_have_value(demo.character("Thug")["id"])
    await button(ann.form, "Close").click()

    await demo.gm.do("token.update", token=demo.token("Mage")["id"], owner=demo.token("Fencer")["owner"])
    await demo.gm.do("token.move", token=demo.token("Gunman")["id"], x=6.5, y=2.5)
    await button(await ann.select("Mage"), "Cast a spell").click()
    await ann.tool("Area", "Circle")
    await ann.sweep((7.5, 2.5), (7.5, 3.5))
    await expect(ann.form.locator(".option:has(:checked)")).to_have_text(["Thug", "Gunman"])


async def test_a_gm_builds_and_lights_a_room_and_splits_the_party(server, people):
    yard = await Yard.lay(server, people)
    gm, ann = yard.gm, yard.ann
    await yard.put("Ann", 4.5, 4.5, owner=yard.seat["seat"])
    await yard.put("Ghoul", 9.5, 4.5)
    options = await gm.tool("Walls")
    await options.get_by_label("Line of sight").check()
    for place in ((12.05, 2.1), (7.1, 1.95), (6.9, 7), (6.9, 7)):
        await gm.click(*place)
    await yard.has("wall", "x1 y1 x2 y2", [(12, 2, 7, 2), (7, 2, 7, 7)])
    await expect(ann.token("Ghoul")).to_have_count(0)

    await gm.tool("Walls", "Window")
    await gm.sweep((7, 4), (7, 5))
    await yard.has("wall", "type y1 y2", [("wall", 2, 2), ("wall", 2, 4), ("window", 4, 5), ("wall", 5, 7)])
    await expect(ann.token("Ghoul")).to_be_visible()
    await gm.tool("Walls", "Edit")
    await gm.sweep((7, 2), (6, 1))
    await yard.has("wall", "x1 y1 x2 y2", [(12, 2, 6, 1), (6, 1, 7, 4), (7, 4, 7, 5), (7, 5, 7, 7)])
    await gm.click(7, 4.5)
    await options.get_by_role("combobox").select_option("secret")
    await expect(ann.token("Ghoul")).to_have_count(0)
    await expect(ann.page.locator(".door-handle")).to_have_count(0)
    await gm.page.get_by_role("application").press("Delete")
    await expect(ann.token("Ghoul")).to_be_visible()

    options = await gm.tool("Lights")
    await options.get_by_label("Darkness").check()
    await expect(ann.token("Ghoul")).to_have_count(0)
    await gm.click(10, 5)
    await expect(ann.token("Ghoul")).to_be_visible()
    await gm.fill({"Reach in ft": 2}, options)
    await expect(ann.token("Ghoul")).to_have_count(0)
    await gm.sweep((10, 5), (9.5, 4.6))
    await expect(ann.token("Ghoul")).to_be_visible()

    ben = await server.join(yard.table, "Ben")
    await gm.menu("Scenes", "New scene")
    await gm.submit({"Name": "Crypt"})
    await gm.menu("Scenes", "Send some players here")
    await gm.submit({"Who goes": "Ann"})
    await expect(ann.page.get_by_role("application")).to_have_accessible_name(re.compile("^Map: Crypt"))
    await ben.catch_up()
    assert not ben.has_received("Crypt")
    await button(gm.page, "Bring everyone here").click()
    await ben.until(lambda: ben.has_received("Crypt"))
    assert "Drag a corner to move it" in await gm.received()
    assert "Drag a corner to move it" not in await ann.received()
