"""A real map, from the file to the players' screens: walls, doors, fog, and what each of them is sent."""

import asyncio
import io
import re
from contextlib import suppress

import numpy as np
from PIL import Image
from playwright.async_api import Error, expect

from tests.browser.pages import PHONE, button
from tests.support.maps import COLUMNS, HALL, ROWS, VAULT, Files, as_file, two_rooms, uvtt

BLACK = (9, 10, 14)


def is_like(colour, other):
    return all(abs(one - two) < 24 for one, two in zip(colour, other, strict=True))


async def shows(person, colours):
    """Waits until these places on the scene have these colours on the screen."""
    for _ in range(50):
        found = await person.colours(*colours)
        if all(map(is_like, found, colours.values())):
            return
        await asyncio.sleep(0.2)
    raise AssertionError(dict(zip(colours, found, strict=True)))


def dimmed(colour):
    return tuple(round(0.42 * own + 0.58 * fog) for own, fog in zip(colour, BLACK, strict=True))


async def sit_watching(people, server, seat, **options):
    """The person's `tiles` are the bodies of all that their browser has been sent."""
    person = await people.arrive(server, **options)
    person.tiles = []

    async def keep(route):
        with suppress(Error):  # The page no longer wants it, or has closed.
            response = await route.fetch()
            person.tiles += [await response.body()] if response.status == 200 else []
            await route.fulfill(response=response)

    await person.page.route("**/tiles/**", keep)
    return await (await person.open(f"#/seat/{seat['token']}")).seated()


def vault_pixels(person):
    """In all their tiles, even under a transparent pixel. Compression greys the hall's edge, but never to magenta."""
    tiles = [np.asarray(Image.open(io.BytesIO(tile)).convert("RGBA"), dtype=int) for tile in person.tiles]
    return sum(int((np.minimum(tile[..., 0], tile[..., 2]) > tile[..., 1] + 30).sum()) for tile in tiles)


async def test_the_warehouse(server, people):
    table = await server.new_table("freeform")
    seats = {name: await server.new_seat(table, name) for name in ("Ann", "Cy", "Dee")}
    script = await server.connect(table["gm_token"])
    gm = await people.sit(server, table["gm_token"])
    ann = await sit_watching(people, server, seats["Ann"], **PHONE)
    cy, dee = [await sit_watching(people, server, seats[name]) for name in ("Cy", "Dee")]

    file = as_file(uvtt(two_rooms(), origin=(3, 7)))
    gm.expect_error("status of 400")
    await gm.choose_file(button(gm.page, "Bring in a map").click(), "Warehouse.dd2vtt", file[: len(file) // 2])
    await expect(gm.page.get_by_role("region", name="Upload: Warehouse.dd2vtt").get_by_role("alert")).to_be_visible()
    await gm.choose_file(button(gm.page, "Bring in a map").click(), "Warehouse.dd2vtt", file)
    arrival = gm.page.get_by_role("region", name="The new map")
    await expect(arrival).to_contain_text("20 by 10 cells, 4 walls, 1 door, 1 light.")
    await arrival.get_by_label("Line of sight").check()
    await shows(gm, {(10.15, 2.5): HALL, (10.45, 2.5): VAULT})
    handle = await gm.page.get_by_role("button", name=re.compile("^Door, shut")).bounding_box()
    centre = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    assert all(abs(one - other) < 1 for one, other in zip(centre, await gm.point(10.3, 4.5), strict=True))

    [scene] = [each["id"] for each in script.all("scene")]
    for name, x, y in (("Ann", 8.5, 8.5), ("Cy", 8.5, 1.5), ("Dee", 9.5, 4.5)):
        await script.do("token.create", scene=scene, name=name, x=x, y=y, owner=seats[name]["seat"])
    await script.do("token.create", scene=scene, name="Duellist", x=14.5, y=4.5)
    await script.do("token.create", scene=scene, name="Lookout", x=6.5, y=6.5, hidden=True)
    await (await gm.tool("Fog")).get_by_label("Painted fog").check()
    await gm.tool("Fog", "Clear", "Box")
    await gm.sweep((5, 0), (19, 9.9))
    await gm.tool("Move")
    await gm.menu("Sight", "View as Ann")
    await expect(gm.page.locator(".token .map-label")).to_have_text(["Ann", "Cy", "Dee"])
    preview = await gm.page.locator(".fog").evaluate("(canvas) => canvas.toDataURL()")
    assert "Warehouse" not in await ann.received()
    assert ann.tiles == []

    await button(gm.page, "Stop viewing as Ann").click()
    await button(gm.page, "Show to players").click()
    await ann.tab("Map")
    await expect(ann.page.locator(".token .map-label")).to_have_text(["Ann", "Cy", "Dee"])
    assert await ann.page.locator(".fog").evaluate("(canvas) => canvas.toDataURL()") == preview
    await shows(dee, {(7.3, 4.3): HALL, (3.3, 4.3): BLACK, (12.3, 4.3): BLACK})

    await ann.swipe([await ann.point(8.5, 8.5)], [await ann.point(9.5, 7.5)])
    await expect(gm.token("Ann")).to_have_accessible_name("Ann, column 10, row 8")
    await ann.swipe([await ann.point(9.5, 7.5)], [await ann.point(11.2, 7.5)])
    await expect(ann.notice("Something is in the way.")).to_be_visible()
    await expect(ann.token("Ann")).to_have_css("translate", "608px 480px")
    await cy.token("Cy").press("ArrowRight")
    await expect(cy.heard).to_have_text(
        "Cy is at column 10, row 2. Nearby: Dee 15 ft south, Ann 30 ft south, a shut door 16 ft south."
    )
    await cy.page.keyboard.press("ArrowRight")
    await expect(cy.notice("Something is in the way.")).to_be_visible()
    await cy.page.keyboard.press("o")
    await expect(cy.notice("No door is within reach.")).to_be_visible()
    assert dee.tiles
    assert vault_pixels(dee) == 0

    await dee.page.get_by_role("button", name=re.compile("^Door, shut")).click()
    await expect(dee.token("Duellist")).to_be_visible()
    await shows(dee, {(12.3, 4.3): VAULT})
    assert vault_pixels(dee) > 0
    await expect(cy.page.get_by_role("button", name=re.compile("^Door, open"))).to_be_visible()

    await button(await gm.tab("Log"), "Ask for a roll").click()
    await gm.form.get_by_label("Ann").uncheck()
    await gm.form.get_by_label("Cy").uncheck()
    await gm.submit({"Dice": "1d1000", "What for": "Intuition", "Seen by": "Only the GM"})
    server.dice.add(777)
    await dee.answer("Roll")
    await expect(gm.card("Intuition")).to_contain_text("777")
    await expect(dee.card("Intuition")).to_contain_text("Dee has rolled.")

    await button(await gm.tab("Handouts"), "New handout").click()
    await gm.fill({"Title": "Manifest", "Text": "Twelve crates of **saltpetre**"}, gm.page)
    await button(gm.page, "Save").click()
    await button(gm.page, "Share with some").click()
    await gm.submit({"Who has it": "Dee"})
    await expect(dee.notice("A handout for you: Manifest")).to_be_visible()
    await button(await dee.tab("Handouts"), "Manifest").click()
    await expect(dee.page.locator(".markdown strong")).to_have_text("saltpetre")

    await script.do("chat.send", text="That is all.")
    for person in (ann, cy, dee):
        await expect(person.heard).to_contain_text("That is all.")
    assert not re.search(r'Lookout|"total":777', await dee.received())
    for person in (ann, cy):
        assert not re.search("Lookout|Duellist|Manifest|saltpetre", await person.received())


async def test_a_lit_room_is_remembered_but_not_watched(server, people):
    table = await server.new_table("freeform")
    seat, script = await server.new_seat(table, "Ann"), await server.connect(table["gm_token"])
    scene = (await Files(server, table).add("maps", as_file(uvtt(two_rooms())), filename="Inn.uvtt"))["scene"]
    await script.do("scene.update", scene=scene, vision=True, dark=True)
    await script.do("light.create", scene=scene, x=5, y=5, radius=12)
    await script.do("wall.create", scene=scene, x1=6, y1=0, x2=6, y2=4)
    await script.do("wall.create", scene=scene, x1=6, y1=4, x2=6, y2=5, type="door")
    await script.do("wall.create", scene=scene, x1=6, y1=5, x2=6, y2=ROWS)
    await script.do("light.create", scene=scene, x=8, y=5, radius=COLUMNS)
    await script.do("token.create", scene=scene, name="Ann", x=5.5, y=2.5, owner=seat["seat"])
    await script.do("scene.show", scene=scene)
    ann = await sit_watching(people, server, seat)
    await shows(ann, {(2.3, 4.3): HALL, (8.3, 7.3): BLACK})

    await ann.token("Ann").press("ArrowDown")
    await ann.page.keyboard.press("o")
    await expect(ann.heard).to_have_text("The door is open.")
    await ann.sweep((5.5, 3.5), (5.5, 4.5), (6.5, 4.5), (6.5, 2.5))  # The straight way is through the wall.
    await expect(ann.token("Ann")).to_have_accessible_name("Ann, column 7, row 3")
    await ann.page.get_by_role("button", name="Door, open").press("Enter")
    await shows(ann, {(2.3, 4.3): dimmed(HALL), (8.3, 7.3): HALL, (14.3, 4.3): BLACK})

    foe = await script.make("token.create", scene=scene, name="Prowler", x=2.5, y=2.5)
    await script.socket.emit("drag", {"token": foe, "x": 3, "y": 3})
    await script.do("token.move", token=foe, x=4.5, y=4.5)
    await script.do("chat.send", text="All is quiet.")
    await expect(ann.card("All is quiet.")).to_be_visible()
    await ann.reload()
    await shows(ann, {(2.3, 4.3): dimmed(HALL)})
    assert not re.search(f"Prowler|{foe}", await ann.received())
    assert ann.tiles
    assert vault_pixels(ann) == 0
