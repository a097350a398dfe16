"""Sheets that two people edit, that the GM designs, and that fit a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


async def test_two_people_one_sheet(server, people):
    demo = await Demo.lay(server, "mystic")
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    hers = (await ann.sheet("Fencer", "Notes")).get_by_role("textbox", name="Notes", exact=True)
    await hers.press_sequentially("Owes Tom")
    for _ in "Tom":
        await hers.press("ArrowLeft")

    await gm.fill({"HTK": 21}, await gm.sheet("Fencer"))
    await expect(ann.token("Fencer")).to_have_accessible_name(re.compile("21 of 30"))
    await ann.page.keyboard.type("old ")
    await hers.blur()
    his = (await gm.sheet("Fencer", "Notes")).get_by_role("textbox", name="Notes", exact=True)
    await expect(his).to_have_value("Owes old Tom")

    await hers.fill("Paid Tom back")
    await his.fill("Tom is dead")
    await his.blur()
    await demo.gm.until(lambda: "Tom is dead" in str(demo.character("Fencer")))
    await expect(hers).to_have_value("Paid Tom back")
    await hers.blur()
    await expect(ann.notice("Someone else changed that")).to_be_visible()
    await expect(hers).to_have_value("Tom is dead")
    await ann.reload()
    await expect(ann.page.get_by_role("blockquote")).to_have_text("Paid Tom back")
    await button(ann.page, "Use mine").click()
    await expect(his).to_have_value("Paid Tom back")
    await expect(gm.token("Fencer")).to_have_accessible_name(re.compile("21 of 30"))


async def test_a_freeform_sheet_is_designed_filled_in_rolled_and_printed(server, people):
    table = await server.new_table("freeform")
    gm = await people.sit(server, table["gm_token"])
    ann = await people.sit(server, (await server.new_seat(table, "Ann"))["token"])
    await button(await gm.tab("Sheets"), "Add a number").click()
    await gm.submit({"Name": "Grit", "Default": 2})
    await button(gm.page, "Add a roll").click()
    await gm.submit({"Name": "Endure", "Dice": "1d6+@grit"})

    await button(await ann.tab("Characters"), "New character").click()
    await ann.submit({"Name": "Wren"})
    sheet = ann.page.get_by_role("region", name="Sheet: Wren")
    await button(sheet, "Raise Grit").click(click_count=3)
    await expect((await gm.sheet("Wren")).get_by_label("Grit", exact=True)).to_have_value("5")
    server.dice.add(4)
    await button(sheet, "Roll Endure").click()
    await expect(gm.page.locator(".news .total")).to_have_text("9")

    await ann.page.evaluate("window.print = () => { window.printed = true }")
    await button(sheet, "Print").click()
    await ann.page.wait_for_function("() => window.printed")
    await ann.page.emulate_media(media="print")
    await expect(sheet).to_be_hidden()
    for text in ("Grit", "Private notes"):
        await expect(ann.page.locator(".printed").get_by_text(text, exact=True)).to_be_visible()


@pytest.mark.parametrize(("ruleset", "scheme"), [("mystic", "light"), ("percentile", "dark")])
async def test_every_tab_fits_a_phone(server, people, ruleset, scheme):
    demo = await Demo.lay(server, ruleset)
    await demo.start_fight()
    gm = await people.sit(server, demo.gm_token, color_scheme=scheme, **PHONE)
    for name in await gm.panel_tabs.get_by_role("tab").all_text_contents():
        await gm.tab(name)
        assert await gm.overflow() == [], name
        await gm.screenshot(f"phone-{scheme}-{name.lower()}")
    sheet = await gm.sheet(demo.gm.all("character")[0]["name"])
    for tab in await sheet.get_by_role("tab").all():
        await tab.click()
        assert await gm.overflow() == [], await tab.text_content()
        await gm.screenshot(f"phone-{scheme}-sheet-{(await tab.text_content()).lower()}")
