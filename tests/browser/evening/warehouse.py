"""A real map, from the file to the players' screens: walls, doors, fog, and what each of them is sent."""

import re

from playwright.async_api import expect

from tests.browser.pages import button, shows
from tests.browser.sight import BLACK, shows_colours, vault_pixels
from tests.support.maps import HALL, VAULT, as_file, two_rooms, uvtt

LOOKOUT = "Quillon Vesk"
PLACES = {"Ann": (8.5, 8.5), "Bo": (7.5, 4.5), "Cy": (8.5, 1.5), "Di": (9.5, 4.5)}


async def the_map_is_prepared_and_shown(party):
    gm, ann, script = party.gm, party.ann, party.script
    file = as_file(uvtt(two_rooms(), origin=(3, 7)))
    gm.expect_error("status of 400")
    await gm.choose_file(button(gm.page, "Bring in a map").click(), "Warehouse.dd2vtt", file[: len(file) // 2])
    await expect(gm.page.get_by_role("region", name="Upload: Warehouse.dd2vtt").get_by_role("alert")).to_be_visible()
    await gm.choose_file(button(gm.page, "Bring in a map").click(), "Warehouse.dd2vtt", file)
    arrival = gm.page.get_by_role("region", name="The new map")
    await expect(arrival).to_contain_text("20 by 10 cells, 4 walls, 1 door, 1 light.")
    await arrival.get_by_label("Line of sight").check()
    await shows_colours(gm, {(10.15, 2.5): HALL, (10.45, 2.5): VAULT})
    handle = await gm.page.get_by_role("button", name=re.compile("^Door, shut")).bounding_box()
    centre = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    assert all(abs(one - other) < 1 for one, other in zip(centre, await gm.point(10.3, 4.5), strict=True))

    scene = party.named("scene", "Warehouse")["id"]
    for name, (x, y) in PLACES.items():
        await script.do("token.create", scene=scene, character=party.id_of(name), x=x, y=y)
    await script.do("character.sample", sample="duellist", scene=scene, x=14.5, y=4.5)
    await script.do("character.sample", sample="lookout", name=LOOKOUT, hidden=True, scene=scene, x=6.5, y=6.5)
    await (await gm.tool("Fog")).get_by_label("Painted fog").check()
    await gm.tool("Fog", "Clear", "Box")
    await gm.sweep((5, 0), (19, 9.9))
    await gm.review("night-fog")
    await gm.tool("Move")
    await gm.menu("Sight", "View as Ann")
    await expect(gm.page.locator(".token .map-label")).to_have_text([*PLACES])
    preview = await gm.page.locator(".fog").evaluate("(canvas) => canvas.toDataURL()")
    assert "Warehouse" not in await party.received_by(ann)
    assert ann.tiles == []

    await button(gm.page, "Stop viewing as Ann").click()
    await button(gm.page, "Show to players").click()
    await ann.tab("Map")
    await expect(ann.page.locator(".token .map-label")).to_have_text([*PLACES])
    assert await ann.page.locator(".fog").evaluate("(canvas) => canvas.toDataURL()") == preview
    await shows_colours(party.di, {(7.3, 3.3): HALL, (3.3, 4.3): BLACK, (12.3, 4.3): BLACK})


async def walls_stop_them_and_a_door_opens(party):
    ann, cy, di = party.ann, party.cy, party.di
    await ann.swipe([await ann.point(8.5, 8.5)], [await ann.point(9.5, 7.5)])
    await shows(party.gm, "Ann", "column 10, row 8")
    await ann.swipe([await ann.point(9.5, 7.5)], [await ann.point(11.2, 7.5)])
    await expect(ann.notice("Something is in the way.")).to_be_visible()
    await expect(ann.token("Ann")).to_have_css("translate", "608px 480px")
    await cy.token("Cy").press("ArrowRight")
    await expect(cy.heard).to_have_text(
        re.compile("Cy is at column 10, row 2. Nearby: Di 15 ft south.*a shut door 16 ft south")
    )
    await cy.page.keyboard.press("ArrowRight")
    await expect(cy.notice("Something is in the way.")).to_be_visible()
    await cy.page.keyboard.press("o")
    await expect(cy.notice("No door is within reach.")).to_be_visible()
    assert di.tiles
    assert vault_pixels(di) == 0

    await di.page.get_by_role("button", name=re.compile("^Door, shut")).click()
    await expect(di.token("Duellist")).to_be_visible()
    await shows_colours(di, {(12.3, 4.3): VAULT})
    assert vault_pixels(di) > 0
    await expect(cy.page.get_by_role("button", name=re.compile("^Door, open"))).to_be_visible()


async def a_blind_roll_and_a_handout(party):
    gm, di = party.gm, party.di
    await button(await gm.tab("Log"), "Ask for a roll").click()
    for name in ("Ann", "Bo", "Cy"):
        await gm.form.get_by_label(name, exact=True).uncheck()
    await gm.submit({"Dice": "1d1000", "What for": "Intuition", "Seen by": "Only the GM"})
    party.dice.add(777)
    await di.tab("Log")
    await di.answer("Roll")
    await expect(gm.card("Intuition")).to_contain_text("777")
    await expect(di.card("Intuition")).to_contain_text("Di has rolled.")

    await button(await gm.tab("Handouts"), "New handout").click()
    await gm.fill({"Title": "Manifest", "Text": "Twelve crates of **saltpetre**"}, gm.page)
    await button(gm.page, "Save").click()
    await button(gm.page, "Share with some").click()
    await gm.submit({"Who has it": "Di"})
    await expect(di.notice("A handout for you: Manifest")).to_be_visible()
    await button(await di.tab("Handouts"), "Manifest").click()
    await expect(di.page.locator(".markdown strong")).to_have_text("saltpetre")
    await di.review("night-handout")
    assert not re.search(f'{LOOKOUT}|"total":777', await party.received_by(di))
    assert not re.search(f"{LOOKOUT}|Duellist|Manifest|saltpetre", await party.received_by(party.ann, party.cy))
