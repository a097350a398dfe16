"""A plugin that the client has never heard of is drawn, and works."""

import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.pages import button
from tests.browser.tables import Demo


@pytest.fixture
async def demo(start_server):
    return await Demo.lay(await start_server(plugin_dir=Path(__file__).parent / "house_rules"), "mystic")


def file(content):
    return {"name": "letter.txt", "mimeType": "text/plain", "buffer": content}


async def test_a_form_with_every_field(demo, people):
    await demo.gm.do("plugin.enable", plugin="gallery")
    gm = await people.sit(demo.server, demo.gm_token)
    await button(await gm.tab("Gallery"), "Order").click()

    await gm.fill({"Wares": ["Ware 3"], "Search Wares": "arms"})
    await expect(gm.form.get_by_label("Cannon Too heavy to carry.")).to_be_disabled()
    await gm.form.get_by_label("Search Wares").fill("epee")
    await gm.page.keyboard.press("Enter")
    await expect(button(gm.preview, "Price 25")).to_be_visible()
    await gm.preview.get_by_label("Haste").uncheck()
    await expect(button(gm.preview, "Price 20")).to_be_visible()

    for content, problem in ((b"x" * 300_000, "too large"), (b"caf\xe9", "cannot be read as text"), (b"", "empty")):
        await gm.fill({"Letter": file(content)})
        await expect(gm.form.get_by_role("alert")).to_contain_text(problem)
    await gm.fill({"Letter": file("Dear Zoë".encode("utf-16")), "Tip": -2})
    await button(gm.form, "Pick on the map").click()
    await gm.page.mouse.click(*await gm.point(4.2, 7.9))
    await expect(gm.form.get_by_label("Column")).to_have_value("5")
    await gm.screenshot("widgets")

    async with gm.page.expect_download() as download:
        await gm.submit()
    assert (await download.value).suggested_filename == "order.json"
    assert json.loads((await (await download.value).path()).read_text()) == {
        "order": {"shop": "mill", "wares": ["ware3", "epee"], "tip": -2},
        "letter": "Dear Zoë",
        "place": {"scene": demo.gm.all("scene")[0]["id"], "x": 4.5, "y": 7.5},
        "without": ["haste"],
    }
    await expect(gm.page.locator(".area")).to_have_text("Delivery")


async def test_the_switchboard_and_what_a_rule_shows(demo, people):
    gm = await people.sit(demo.server, demo.gm_token)
    await gm.switch("Gallery")
    rule = gm.page.get_by_role("listitem").filter(has_text="Shows widgets.")
    await button(rule, "Settings").click()
    await gm.submit({"Lanterns": 7})

    page = await gm.tab("Gallery")
    await expect(page).to_contain_text("Lanterns 7")
    await expect(page.get_by_role("table", name="Ledger").get_by_role("cell")).to_have_text(["May", "Wages", "8"])
    await expect(page.get_by_role("img")).to_have_accessible_name("Purse: from 8 coins (May) to 14 coins (July).")
    await expect(page.get_by_text("The mill is haunted.")).to_be_hidden()

    await button(page, "Stock").click()
    await button(gm.preview, "Spread").click()
    await gm.submit({"Amount": 2})
    await expect(gm.preview).to_contain_text("Straw on the map: 2")
    await button(gm.form, "Close").click()

    await gm.switch("Checks", on=False)
    await expect(rule).to_contain_text(re.compile("Dormant.*Checks"))
    await expect(gm.panel_tabs.get_by_role("tab", name="Gallery")).to_have_count(0)
    await gm.screenshot("switchboard")


async def test_a_draft_is_built_in_steps_under_a_pinned_budget(demo, people):
    await demo.gm.do("plugin.disable", plugin="creation")
    await demo.gm.do("plugin.enable", plugin="gallery")
    gm = await people.sit(demo.server, demo.gm_token)
    await button(await gm.tab("Characters"), "New character").click()
    await gm.submit({"Name": "Wren"})
    sheet = gm.page.get_by_role("region", name="Sheet: Wren")
    await expect(button(sheet, "Back")).to_be_disabled()
    await button(sheet, "Next step").click()
    await button(sheet, "Raise Pluck").dblclick()
    await expect(sheet).to_contain_text("Points left 1")

    await button(sheet, "Raise Pluck").click(modifiers=["Shift"])
    await expect(gm.notice("Pluck: That is over the budget.")).to_be_visible()
    await expect(sheet.get_by_label("Pluck", exact=True)).to_have_value("2")
    await gm.screenshot("builder")
    await button(sheet, "Back").click()
    await expect(sheet).to_contain_text(re.compile("Points left 1.*Spend your points"))
