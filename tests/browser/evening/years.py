"""A month passes, and then ten years."""

import re

from playwright.async_api import expect

from tests.browser.pages import button, figure

STATS = ("Hardiness", "Prowess", "Appearance", "Intuition", "Age")


async def a_month_passes(party):
    gm, script = party.gm, party.script
    await script.do("combat.harm", character=party.id_of("Ann"), damage="5")
    await script.do("money.adjust", character=party.id_of("Cy"), amount="-300")
    panel = await gm.tab("Table")
    await button(panel, "Set the date").click()
    await gm.submit({"Day": 1, "Month": "February"})
    await button(panel, "Set up a regular payment").click()
    await gm.submit({"For": [*party.players], "Amount ($)": 900, "It replaces their other charges": True})
    await button(panel, "Let time pass").click()
    await gm.fill({"Unit": "Months", "Do not stop to ask": False})
    await expect(gm.preview).to_contain_text("$500 → $1,600 (+$1,100)")
    await expect(gm.preview).to_contain_text("$375 → −$125 (−$500)")
    await expect(figure(gm.preview, "HTK healed")).to_contain_text("5")
    await gm.review("night-month")
    assert await party.shown("Ann", "Money") == ["$500"]
    await gm.submit()
    await expect(gm.prompt).to_contain_text("Cy cannot pay: Living costs")
    await gm.answer("Waive")
    await expect(gm.page.get_by_role("banner")).to_contain_text("1 March 1995")
    assert await party.shown("Ann", "Money", "HTK") == ["$1,600", 20]
    assert await party.shown("Bo", "Money", "Energy") == ["−$125", 35]
    assert await party.shown("Cy", "Money") == ["$0"]


async def ten_years_pass_twice(party):
    gm, ann = party.gm, party.ann

    async def skip():
        await button(await gm.tab("Table"), "Let time pass").click()
        await gm.fill({"Unit": "Years", "How long": 10})
        await expect(gm.preview).to_contain_text("Job review")
        await gm.submit()
        await expect(figure(await ann.sheet("Ann", "Sheet"), "Light Swords")).to_contain_text("123%")

    before = {name: await party.shown(name, "Money", *STATS) for name in party.players}
    await skip()
    await ann.tab("Log")
    await expect(ann.card("2005")).to_contain_text("Age 40: Hardiness −1, Prowess −2, Appearance −1")
    await expect(ann.card("2005")).to_contain_text("Job review")
    await ann.card("2005").get_by_text("In and out").scroll_into_view_if_needed()
    await ann.review("night-digest-phone")
    assert {name: await party.shown(name, *STATS) for name in party.players} == {
        "Ann": [19, 23, 14, 20, "45"],
        "Bo": [20, 20, 15, 20, "30"],
        "Cy": [20, 15, 14, 19, "30"],
        "Di": [20, 20, 15, 20, "30"],
    }

    await gm.page.get_by_role("button", name=re.compile("^Undo")).first.click()
    await expect(ann.page.get_by_role("banner")).to_contain_text("1 March 1995")
    assert {name: await party.shown(name, "Money", *STATS) for name in party.players} == before
    await skip()
