"""Shattered Norns from a blank sheet to a casting, and its psionics lent to another game."""

from playwright.async_api import expect

from tests.browser.pages import PHONE, button


async def test_from_creation_to_a_fight_and_a_casting(server, people):
    table = await server.new_table("norns")
    await (await server.connect(table["gm_token"])).do("character.sample", sample="bandit")
    gm = await people.sit(server, table["gm_token"])
    ann = await people.sit(server, (await server.new_seat(table, "Ann"))["token"], **PHONE)

    await button(await ann.tab("Characters"), "New character").click()
    await ann.submit({"Name": "Wren"})
    sheet = await ann.sheet("Wren", "Characteristics")
    server.dice.add(*[5] * 25, 2, 2)
    await sheet.get_by_role("button", name="Roll all").click()
    await expect(sheet).to_contain_text("Hit points 16, magic points 15")
    await ann.screenshot("norns-characteristics")
    await ann.fill({"Melee points": 40}, await ann.sheet("Wren", "Skills"))
    await ann.fill({"Pyromancy points": 75}, await ann.sheet("Wren", "Magic"))
    await ann.fill({"Familiar with fire": True, "Totem: phoenix": True, "Spirit shirt": True}, sheet)
    await expect(sheet.get_by_label("The shirt's name")).to_be_visible()
    await ann.screenshot("norns-builder")
    assert await ann.overflow() == []
    await button(await ann.sheet("Wren", "Finish"), "Finish").click()
    await button(await gm.sheet("Wren"), "Approve").click()

    await button(await ann.sheet("Wren", "Money"), "Shop").click()
    await button(ann.form, "Buy Medium weapon").click()
    await expect(ann.preview).to_contain_text("80 coins")
    await ann.page.keyboard.press("Escape")
    await ann.fill({"In hand": True}, await ann.sheet("Wren", "Gear"))

    fight = await gm.tab("Fight")
    await button(fight, "Start a fight").click()
    await button(await ann.sheet("Wren", "Sheet"), "Attack").click()
    await ann.fill({"Target": "Bandit"})
    await expect(ann.preview).to_contain_text("65%")
    server.dice.add(30)
    await ann.submit()
    server.dice.add(90, 5)
    await gm.answer("Defend")
    await button(sheet, "End turn").click()
    await button(await gm.sheet("Bandit"), "End turn").click()
    health = (await gm.sheet("Bandit", "Sheet")).get_by_label("Hit points", exact=True).first
    await expect(health).to_have_value("8")
    await gm.screenshot("norns-foe")

    await button(sheet, "Cast wizardry").first.click()
    await ann.fill({"Targets": ["Bandit"], "Mode": "Overt", "Volumes": 2, "Strike ranks added": 5})
    await expect(ann.preview).to_contain_text("Difficulty 70%: 7 fragments, spoken in 9 SR")
    await expect(ann.preview).to_contain_text("55%")
    await ann.screenshot("norns-cast")
    assert await ann.overflow() == []
    server.dice.add(50, 2, 2, 1, 2, 1, 1, 3, 2)
    await ann.submit()
    await expect(health).to_have_value("2")
    await ann.sheet("Wren", "Magic")
    await expect(sheet.get_by_label("Magic points", exact=True).last).to_have_value("0")
    await ann.screenshot("norns-magic")
    await button(await gm.sheet("Wren", "Magic"), "Cast wizardry").first.click()
    await expect(gm.preview).to_contain_text("Difficulty 25%")
    await gm.screenshot("norns-cast-desktop")
    await gm.page.keyboard.press("Escape")
    await gm.tab("Log")
    await gm.screenshot("norns-log")


async def test_a_psion_wounds_a_foe_at_a_percentile_table(server, people):
    table = await server.new_table("percentile")
    host, seat = await server.connect(table["gm_token"]), await server.new_seat(table, "Ann")
    gm, ann = await people.sit(server, table["gm_token"]), await people.sit(server, seat["token"], **PHONE)
    await host.do("character.sample", sample="bandit")
    await host.do("character.sample", name="Wren", owner=seat["seat"])

    await gm.switch("Psionics")
    rule = gm.page.get_by_role("listitem").filter(has=gm.page.get_by_role("switch", name="Psionics", exact=True))
    await button(rule, "Settings").click()
    await gm.fill({"POW": "Might", "POW: scale, %": 45})
    await gm.screenshot("norns-mapping")
    await gm.submit()
    await button(await gm.sheet("Wren", "Magic"), "Teach psionics").click()
    await gm.submit({"Area": "Telekinesis", "Skill, %": 80})

    sheet = await ann.sheet("Wren", "Magic")
    await expect(sheet).to_contain_text("90%")  # The master skill: Might 40, scaled to a POW of 18.
    await button(sheet, "Spend psionic points").click()
    await ann.submit({"New powers": ["Telekinesis"], "More steps of reach": 3})
    await ann.screenshot("norns-psion")
    await button(sheet, "Use psionics").first.click()
    await ann.fill({"Targets": ["Bandit"], "Mass in grams": 2, "Distance in metres": 4})
    await expect(ann.preview).to_contain_text("55%")
    await ann.screenshot("norns-psionics")
    assert await ann.overflow() == []
    server.dice.add(5, 41)  # The second is the host's hit location: a bare arm.
    await ann.submit()

    health = (await gm.sheet("Bandit", "Sheet")).get_by_label("Hit points", exact=True).first
    await expect(health).to_have_value("35")
    await expect(gm.prompt).to_contain_text("Points of effect: 10")
    await gm.screenshot("norns-ruling")
    await gm.answer("Damage")
    await expect(health).to_have_value("25")
    await ann.tab("Log")
    await expect(ann.card("Wren uses Telekinesis")).to_contain_text("Bandit is wounded")
