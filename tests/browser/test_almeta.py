"""AlMeta in a browser, from a blank character to a fight and a casting; and its talents at another game's table."""

import re

from playwright.async_api import expect

from dropleaf import DAY
from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


async def test_from_a_blank_character_to_a_fight_and_a_casting(server, people):
    table = await server.new_table("almeta")
    demo = Demo(server, table, gm := await server.connect(table["gm_token"]))
    await gm.do("plugin.enable", plugin="almeta.natural_talents")
    ann = await people.sit(server, (await server.new_seat(table, "Ann"))["token"])

    await button(await ann.tab("Characters"), "New character").click()
    await ann.submit({"Name": "Osc"})
    sheet = ann.page.get_by_role("region", name="Sheet: Osc", exact=True)

    async def roll(name, faces, shows):
        server.dice.add(*faces)
        await button(sheet, name).click()
        await expect(sheet).to_contain_text(shows)

    async def go_on(picture):
        await ann.screenshot(f"almeta-{picture}")
        await button(sheet, "Next step").click()

    await roll("Roll all of these", [6, 7, *[5, 6] * 16], "Native 16")
    await go_on("natives")
    await roll("Roll all of these", [3, 4, 6, 1], "31.5 in all")
    await ann.fill({"Strength": "×4", "Agility": "×3"}, sheet)
    await go_on("multipliers")
    await roll("Roll all of these", [45, 80, 4, 4, 3, 4, 5], "56 to share")
    await ann.fill({"Characteristic points": 12, "Combat experience": 15, "Expertise": 15, "Wealth": 14}, sheet)
    await expect(sheet).to_contain_text("180 SC")
    await go_on("background")
    await roll("Roll Special events", [30, 30, 70], "+50 expertise")
    await go_on("events")
    await roll("Roll Natural talents", [1, 1, 3, 7, 2, 5, 5], "Talent: Sword. Rating 4")
    await go_on("talents")
    await ann.fill({"Raise Strength": 16, "Raise Agility": 5}, sheet)
    await expect(sheet).to_contain_text("16 of 33")
    await go_on("currents")
    await button(sheet, "Learn skills").click()
    await ann.fill({"Search": "sword"})
    await button(ann.form, "Add Sword").click()
    await expect(button(ann.form, "Remove Sword")).to_be_visible()
    await ann.page.keyboard.press("Escape")
    await ann.fill({"Sword EL": 1, "A magician's apprenticeship": True}, sheet)
    await expect(sheet).to_contain_text(re.compile(r"Expertise points\s*262"))
    await go_on("skills")
    await button(sheet, "Finish").click()
    await expect(sheet).to_contain_text("Waiting for the GM")
    await gm.catch_up()
    hero = demo.character("Osc")["id"]
    await gm.do("character.approve", character=hero)

    await button(await ann.sheet("Osc", "Money"), "Shop").click()
    await button(ann.form, "Buy Sword").click()
    await expect(ann.preview).to_contain_text("175 SC")
    await ann.page.keyboard.press("Escape")
    await ann.fill({"In hand": True}, await ann.sheet("Osc", "Gear"))

    foe = await gm.make("character.sample", sample="bandit")
    server.dice.add(1, 9)
    await gm.do("combat.start")
    await gm.do("combat.attack", attacker=foe, target=hero)
    await expect(ann.prompt).to_contain_text("Dodging takes 5 off")
    await ann.screenshot("almeta-dodge")
    server.dice.add(30, 4)
    await ann.answer("Dodge")
    await ann.sheet("Osc", "Sheet")
    body = sheet.get_by_role("spinbutton", name="Body points", exact=True)
    await expect(body).to_have_value(str(23 - (4 + 1)))
    await expect(sheet.get_by_role("spinbutton", name="Fatigue points", exact=True)).to_have_value("20")
    await gm.do("combat.next")
    await button(sheet, "Attack").click()
    await ann.fill({"Target": "Bandit"})
    await expect(ann.preview).to_contain_text("85%")
    await ann.screenshot("almeta-attack")
    await ann.submit()
    await gm.catch_up()
    server.dice.add(85, 6)
    await gm.do("prompt.answer", prompt=gm.all("prompt")[0]["id"], values={"dodge": "no"})
    assert demo.character("Bandit")["status"][0]["value"] == 19 - (6 + 2 - 1)
    await gm.do("combat.end")

    await button(sheet, "Cast").first.click()
    await ann.fill({"Effect": "Heal", "Mana": 2})
    await expect(ann.preview).to_contain_text("35%")
    await ann.screenshot("almeta-cast")
    await ann.submit()
    await gm.catch_up()
    server.dice.add(20, 2)
    await gm.do("prompt.answer", prompt=gm.all("prompt")[0]["id"], values={"answer": "yes"})
    await expect(body).to_have_value("20")
    await gm.do("clock.advance", seconds=DAY)
    await expect(body).to_have_value("23")

    await button(sheet, "Raise a characteristic").click()
    await button(ann.form, "Buy: Stamina 12").click()
    await expect(ann.preview).to_contain_text(re.compile(r"CP to spend\s*26"))
    await ann.page.keyboard.press("Escape")
    await ann.screenshot("almeta-sheet")


async def test_a_mystic_character_rolls_with_a_borrowed_talent(server, people):
    table = await server.new_table("mystic")
    seat, socket = await server.new_seat(table, "Ben"), await server.connect(table["gm_token"])
    await socket.do("character.sample", name="Rook", owner=seat["seat"])
    gm, ben = await people.sit(server, table["gm_token"]), await people.sit(server, seat["token"], **PHONE)
    await gm.switch("Natural talents")

    sheet = await ben.sheet("Rook", "Traits")
    server.dice.add(1, 9, 9, 1, 70, 6, 6, 5, 5)
    await button(sheet, "Roll for talents").click()
    await expect(sheet).to_contain_text("Rating 12. Climbing +12.")
    await ben.screenshot("almeta-borrowed-phone")

    await button(await gm.sheet("Rook", "Traits"), "Applies to: Climbing").click()
    await gm.fill({"Ratings in percent (2 to 20): scale, %": 150})
    await expect(sheet).to_contain_text("Climbing +18.")
    await gm.screenshot("almeta-borrowed-links")

    await button(await ben.tab("Table"), "Roll a check").click()
    await ben.fill({"Skill or stat": "Climbing"})
    await expect(ben.preview).to_contain_text(re.compile(r"Talent: Climbing.*\+18"))
    await ben.screenshot("almeta-borrowed-roll")
    await ben.submit()
    await ben.tab("Log")
    await expect(ben.card("Rook rolls Climbing")).to_be_visible()


async def test_the_sheet_fits_a_phone(server, people):
    demo = await Demo.lay(server, "almeta")
    ben = await people.sit(server, await demo.player("Ben", "Ysolde Marrow"), **PHONE)
    for tab in ("Sheet", "Skills", "Body", "Magic"):
        await ben.sheet("Ysolde Marrow", tab)
        await ben.screenshot(f"almeta-phone-{tab.lower()}")
        assert await ben.overflow() == []
