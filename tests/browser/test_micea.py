"""Micea in a browser, from a blank character to a shopping trip, a fight, a rest and an advance."""

import re

from playwright.async_api import expect

from dropleaf import WEEK
from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


async def take(person, sheet, opener, name):
    await button(sheet, opener).click()
    await person.fill({"Search": name})
    await button(person.form, f"Add {name}").click()
    await expect(button(person.form, f"Remove {name}")).to_be_visible()
    await person.page.keyboard.press("Escape")


async def test_from_a_blank_character_to_an_advance(server, people):
    table = await server.new_table("micea")
    demo = Demo(server, table, gm := await server.connect(table["gm_token"]))
    ann = await people.sit(server, (await server.new_seat(table, "Ann"))["token"])

    await button(await ann.tab("Characters"), "New character").click()
    await ann.submit({"Name": "Nursun"})
    sheet = ann.page.get_by_role("region", name="Sheet: Nursun", exact=True)
    await ann.fill({"Clan": "Outlaw"}, sheet)
    await expect(sheet).to_contain_text(re.compile(r"Character points\s*75"))
    await ann.screenshot("micea-race")
    await button(sheet, "Next step").click()
    await ann.fill({"Size": 8}, sheet)
    await ann.screenshot("micea-attributes")
    await button(sheet, "Next step").click()
    await take(ann, sheet, "Choose an advantage", "Luck")
    await take(ann, sheet, "Add disadvantages", "One Eye")
    await ann.screenshot("micea-advantage")
    await button(sheet, "Next step").click()
    await button(sheet, "Roll all of these").click()
    await expect(sheet).to_contain_text(re.compile(r"Honor \d+"))
    await ann.screenshot("micea-personality")
    await button(sheet, "Next step").click()
    await take(ann, sheet, "Add skills", "Pistol")
    await ann.fill({"Level": 14}, sheet)
    await expect(sheet).to_contain_text(re.compile(r"Character points\s*73\.5"))
    await ann.screenshot("micea-skills")
    await button(sheet, "Next step").click()
    await ann.fill({"CP on money": 2}, sheet)
    await button(sheet, "Next step").click()
    await button(sheet, "Finish").click()
    await expect(sheet).to_contain_text("Waiting for the GM")
    await gm.catch_up()
    hero = demo.character("Nursun")["id"]
    await gm.do("character.approve", character=hero)

    await button(await ann.sheet("Nursun", "Money"), "Shop").click()
    await ann.fill({"Search": "powder"})
    await button(ann.form, "Buy Pistol").click()
    await ann.screenshot("micea-shop")
    await button(ann.form, "Buy Powder and shot").click()
    await ann.submit()
    await ann.page.keyboard.press("Escape")
    await expect(sheet).to_contain_text("20 Gu")
    await ann.sheet("Nursun", "Gear")
    await ann.fill({"In hand": True}, sheet)
    await button(sheet, "Reload (0 left)").click()
    await expect(sheet).to_contain_text("1 of 1")

    foe = await gm.make("character.sample", sample="pikeman")
    await gm.do("combat.start")
    await button(sheet, "Attack").click()
    await ann.fill({"Target": "Rat pikeman"})
    await expect(ann.preview).to_contain_text("70%")
    server.dice.add(14)
    await ann.submit()
    await gm.catch_up()
    server.dice.add(10, 3, 3, 3)
    await gm.do("prompt.answer", prompt=gm.all("prompt")[0]["id"], values={"defence": "none"})
    assert demo.character("Rat pikeman")["status"][0]["value"] == 20 - (9 - 4)
    await button(sheet, "End turn").click()
    await expect(button(sheet, "End turn")).to_have_count(0)
    server.dice.add(3)
    await gm.do("combat.attack", attacker=foe, target=hero)
    await expect(ann.prompt).to_contain_text("Dodge")
    await ann.screenshot("micea-defence")
    server.dice.add(2, 1, 1, 1, 1)
    await ann.answer("Take the hit")
    await expect(ann.prompt).to_have_count(0)
    await gm.do("combat.end")

    await ann.sheet("Nursun", "Sheet")
    await expect(sheet.get_by_label("Hit points", exact=True)).to_have_value("13")
    await gm.do("clock.advance", seconds=WEEK)
    await expect(sheet.get_by_label("Hit points", exact=True)).to_have_value("16")

    await gm.do("experience.award", characters=[hero], amount=2)
    await button(sheet, "Spend experience").click()
    await button(ann.form, "Buy: Pistol 15").click()
    await expect(ann.preview).to_contain_text(re.compile(r"To spend\s*1\.5"))
    await ann.page.keyboard.press("Escape")
    await expect(sheet).to_contain_text(re.compile(r"Pistol\s*15"))
    await ann.screenshot("micea-sheet")


async def test_a_sorcerer_studies_and_casts_on_a_phone(server, people):
    demo = await Demo.lay(server, "micea")
    ben = await people.sit(server, await demo.player("Ben", "Osk Emberwhisker"), **PHONE)
    sheet = await ben.sheet("Osk Emberwhisker", "Magic")
    await button(sheet, "Study a spell").click()
    await ben.submit({"Spell": "Fire Strike, 1d6"})
    await expect(sheet).to_contain_text("Being studied")
    await ben.screenshot("micea-phone-magic")
    await demo.gm.do("clock.advance", seconds=1200)
    await expect(sheet).not_to_contain_text("Being studied")
    await button(sheet, "Cast").first.click()
    await ben.fill({"Spell": "Fire Strike, 1d6", "Targets": ["Rat bandit"]})
    await expect(ben.preview).to_contain_text("70%")
    await ben.screenshot("micea-phone-cast")
    server.dice.add(5)
    await ben.submit()
    await demo.gm.catch_up()
    server.dice.add(1, 5)
    await demo.gm.do("prompt.answer", prompt=demo.gm.all("prompt")[0]["id"], values={"answer": "resist"})
    assert demo.character("Rat bandit")["status"][0]["value"] == 18 - 3
    for tab in ("Sheet", "Traits", "Gear"):
        await ben.sheet("Osk Emberwhisker", tab)
        await ben.screenshot(f"micea-phone-{tab.lower()}")
        assert await ben.overflow() == []
