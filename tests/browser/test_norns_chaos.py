"""Chaos in a browser, from a design through the weeks of shaping to a fight, with an essence invoked on the way."""

from playwright.async_api import expect

from dropleaf import WEEK
from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


async def add_power(person, name, values):
    await person.fill({"Search": name})
    await button(person.form, f"Add {name}").click()
    await person.fill(values)


async def test_from_a_design_to_a_fight(server, people):
    table = await server.new_table("norns")
    demo = Demo(server, table, gm := await server.connect(table["gm_token"]))
    seat = await server.new_seat(table, "Ann")
    hero = await gm.make("character.sample", sample="shaper", owner=seat["seat"])
    ann, keeper = await people.sit(server, seat["token"]), await people.sit(server, table["gm_token"])

    sheet = await ann.sheet("Shaper", "Magic")
    await button(sheet, "Design a shaping").click()
    await ann.fill({"Name": "Ember fang"})
    await expect(ann.preview).to_contain_text("75")
    await ann.submit()
    await button(sheet, "Add a power: Ember fang").click()
    await expect(ann.preview).to_contain_text("0 of 75")
    await ann.screenshot("chaos-powers")
    await add_power(ann, "Projection", {"Points": 80})
    await expect(ann.preview).to_contain_text("can shape 75 at most")
    await ann.fill({"Points": 60})
    await expect(ann.preview).to_contain_text("6d3 damage")
    await ann.screenshot("chaos-power")
    await ann.submit()
    await ann.page.keyboard.press("Escape")
    await button(sheet, "Begin: Ember fang").click()
    await expect(ann.preview).to_contain_text("132")
    await ann.screenshot("chaos-begin")
    await ann.submit()
    await keeper.answer("Go ahead, for 60 coins")
    await expect(sheet).to_contain_text("Being prepared until")

    server.dice.add(6, 6, 10, 10, 10, 97)
    await gm.do("clock.advance", seconds=2 * WEEK)
    await keeper.fill({"Its visible mark": "It smokes", "It becomes": "Weapon"}, keeper.prompt)
    await keeper.screenshot("chaos-wild")
    await keeper.answer("Answer")
    await ann.answer("Keep it")
    await expect(sheet).to_contain_text("3d6 extra damage")
    await sheet.get_by_text("3d6 extra damage").scroll_into_view_if_needed()
    await ann.screenshot("chaos-sheet")

    await gm.do("norns.teach_invoking", character=hero)
    await gm.do("norns.set_holiness", character=hero, value=10)
    await button(sheet, "Invoke an essence").click()
    await button(ann.form, "Invoke Defence").click()
    await expect(ann.preview).to_contain_text("10 holiness and 1 WIL")
    await ann.screenshot("chaos-invoke")
    server.dice.add(3, 3, 3, 3, 4, 4, 4, 10)
    await ann.submit()
    await ann.page.keyboard.press("Escape")
    await expect(sheet).to_contain_text("Armour 12")

    await gm.make("character.sample", sample="bandit")
    await gm.do("combat.start")
    await button(sheet, "Attack").click()
    await ann.fill({"Target": "Bandit", "Weapon": "Ember fang: red fire", "Distance in metres": 6})
    await expect(ann.preview).to_contain_text("90%")
    server.dice.add(50, 3, 3, 2)
    await ann.submit()
    await keeper.answer("Take the hit")
    await expect(keeper.prompt).to_have_count(0)
    await gm.catch_up()
    assert demo.character("Bandit")["status"][0]["value"] == 11 - (8 - 2)
    await ann.tab("Log")
    await ann.screenshot("chaos-log")

    phone = await people.sit(server, seat["token"], **PHONE)
    await (await phone.sheet("Shaper", "Magic")).get_by_text("3d6 extra damage").scroll_into_view_if_needed()
    await phone.screenshot("chaos-phone")
    assert await phone.overflow() == []
