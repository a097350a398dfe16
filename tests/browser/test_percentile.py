"""A Percentile character's life, from a blank sheet to a raised skill. The player is on a phone."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo

ARM = 41


async def test_from_creation_to_advancement(server, people):
    table = await server.new_table("percentile")
    demo = Demo(server, table, await server.connect(table["gm_token"]))
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, (await server.new_seat(table, "Ann"))["token"], **PHONE)

    await button(await ann.tab("Characters"), "New character").click()
    await ann.submit({"Name": "Wren"})
    sheet = ann.page.get_by_role("region", name="Sheet: Wren")
    await ann.fill({"Age in years": 30}, sheet)
    await expect(sheet).to_contain_text("Adult: 75 points")
    await ann.screenshot("percentile-age")
    await ann.sheet("Wren", "Skills")
    await ann.fill({"Melee points": 35, "Stamina points": 25, "Action points": 30}, sheet)
    await expect(sheet).to_contain_text("Now 50%. Speed")
    await ann.fill({"Lore points": 36}, sheet)
    await expect(ann.notice("overspent by 1")).to_be_visible()
    await ann.screenshot("percentile-points")
    assert await ann.overflow() == []
    await button(await ann.sheet("Wren", "Finish"), "Finish").click()
    await button(await gm.sheet("Wren"), "Approve").click()

    await button(await ann.sheet("Wren", "Money"), "Shop").click()
    await button(ann.form, "Buy Sword").click()
    await expect(ann.preview).to_contain_text("200 coins")
    await button(ann.form, "Buy Mail, torso").click()
    await expect(ann.preview).to_contain_text("160 coins")
    await ann.screenshot("percentile-shop")
    await ann.page.keyboard.press("Escape")
    await ann.fill({"In hand": True}, await ann.sheet("Wren", "Gear"))
    await expect(sheet).to_contain_text("Ready in 7 days")
    await ann.screenshot("percentile-gear")

    page = await gm.tab("Characters")
    await button(page, "All characters").click()
    await button(page, "NPC to order").click()
    await gm.fill(
        {"Age band": "Youth", "Your own ratings": "melee 40, action 35, stamina 12, might 30", "Weapon": "Club"}
    )
    await gm.screenshot("percentile-npc")
    await gm.submit()
    fight = await gm.tab("Fight")
    await button(fight, "Start a fight").click()

    await button(await ann.sheet("Wren"), "Attack").click()
    await ann.fill({"Target": "Stranger"})
    await expect(ann.preview).to_contain_text("60%")
    server.dice.add(30)
    await ann.submit()
    server.dice.add(90, ARM, 4)
    await gm.answer("Parry")
    await expect(await gm.sheet("Stranger")).to_contain_text("Severely injured")

    await button(await gm.tab("Fight"), "Fire").click()
    await gm.fill({"Who": ["Wren"]})
    await gm.screenshot("percentile-fire")
    server.dice.add(99, 7)
    await gm.submit()
    health = (await ann.sheet("Wren", "Sheet")).get_by_label("Hit points", exact=True).first
    await expect(health).to_have_value("43")
    await gm.screenshot("percentile-fight")
    await ann.screenshot("percentile-sheet")
    await button(fight, "Put out: Wren, fire").click()
    await button(fight, "End the fight").click()

    await button(await gm.tab("Table"), "Let time pass").click()
    await gm.submit({"How long": 7})
    await expect(health).to_have_value("50")
    await expect(await ann.sheet("Wren", "Gear")).not_to_contain_text("Ready in")

    await button(gm.page, "End the session").click()
    await gm.fill({"Melee": 2}, gm.prompt)
    await gm.screenshot("percentile-rises")
    await gm.answer("Use my figures")
    await ann.tab("Log")
    await expect(ann.card("Wren improves")).to_contain_text(re.compile("Melee 60 → 62"))
    await ann.screenshot("percentile-log")
