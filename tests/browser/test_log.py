"""Chat, rolls and history."""

from playwright.async_api import expect

from dropleaf.engine.limits import Limits
from tests.browser.pages import button
from tests.browser.tables import Demo


async def test_chat_rolls_and_who_sees_them(server, people):
    demo = await Demo.lay(server, "freeform")
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", "Adventurer"))

    await ann.say("/roll 2d10+")
    await expect(ann.page.locator(".composer").get_by_role("alert")).to_be_visible()
    await expect(ann.page.get_by_label("Message")).to_have_value("/roll 2d10+")

    server.dice.add(4, 5, 777)
    await ann.fill({"Speak as": "As Adventurer"}, ann.page)
    await ann.say("<i>I</i> find [[2d6+@body]] coins")
    await expect(gm.card("Adventurer")).to_contain_text("<i>I</i> find 12 coins")
    await button(gm.card("Adventurer"), "12").click()
    await expect(gm.card("Adventurer").locator(".die")).to_have_text(["4", "5"])
    await ann.say("/blindroll 1d1000")
    await expect(gm.card("rolls blind").locator(".total")).to_have_text("777")
    await expect(ann.card("rolled blind for the GM")).to_be_visible()
    assert '"777"' not in await ann.received()

    await ann.say("/w gm A secret")
    await expect(gm.card("A secret")).to_contain_text("whispers to GM")
    await button(ann.card("A secret"), "Delete this line").click()
    await expect(gm.card("A secret")).to_have_count(0)

    await button(gm.page, "Ask for a roll").click()
    await gm.submit({"Dice": "1d12", "What for": "Luck"})
    await expect(ann.page).to_have_title("Your answer is needed · The crossroads · Dropleaf")
    server.dice.add(11)
    await gm.page.get_by_text("Waiting for Ann").click()
    await button(gm.page.locator(".waiting"), "Roll").click()
    await expect(ann.card("Luck").locator(".total")).to_have_text("11")
    await expect(ann.prompt).to_have_count(0)


async def test_history_is_paged_and_searched(start_server, people):
    server = await start_server(limits=Limits(rate=0))
    demo = await Demo.lay(server, "freeform")
    for number in range(120):
        await demo.gm.do("chat.send", text=f"Line {number}.")
    gm = await people.sit(server, demo.gm_token)
    await expect(gm.card("Line 119.")).to_be_in_viewport()
    await expect(gm.card("Line 19.")).to_have_count(0)
    await button(gm.page, "Show earlier").click()
    await expect(gm.page.locator(".said")).to_have_text([f"Line {number}." for number in range(120)])
    await expect(gm.card("Line 20.")).to_be_in_viewport()
    await expect(button(gm.page, "Show earlier")).to_have_count(0)

    await button(gm.page, "Search the log").click()
    await gm.page.keyboard.type("line")
    await expect(gm.page.locator(".found").get_by_role("status")).to_have_text("100 results so far, latest first")
    await button(gm.page.locator(".found"), "Show earlier").click()
    await expect(gm.page.locator(".found .said")).to_have_count(120)
    await button(gm.card("Line 7."), "Delete this line").click()
    await expect(gm.page.locator(".found .said")).to_have_count(119)


async def test_the_palette_the_shortcuts_and_a_saved_roll(server, people):
    demo = await Demo.lay(server, "freeform")
    ann = await people.sit(server, await demo.player("Ann", "Adventurer"))
    keyboard = ann.page.keyboard

    async def command(words):
        await keyboard.press("Control+k")
        await keyboard.type(words)
        await keyboard.press("Enter")

    await keyboard.press("?")
    await expect(ann.modal).to_contain_text("Find any command")
    await ann.screenshot("shortcuts")
    await keyboard.press("Escape")

    server.dice.add(4, 5, 6, 6)
    await command("2d6+3")
    await button(ann.card("2d6"), "Save this roll").click()
    await ann.submit({"Name": "Backstab"})
    await ann.reload()
    await button(ann.page.get_by_role("group", name="Saved rolls"), "Backstab").click()
    await expect(ann.card("Backstab").locator(".total")).to_have_text("15")
    await ann.screenshot("saved-rolls")

    await button(ann.page, "Tidy saved rolls").click()
    await button(ann.modal, "Forget Backstab").click()
    await expect(ann.page.locator(".saved-rolls")).to_have_count(0)
    await keyboard.press("Escape")
    await command("backstab")
    await expect(ann.page.locator(".found").get_by_role("article")).to_have_count(1)
    await ann.screenshot("log-search")
    await keyboard.press("Escape")
    await expect(button(ann.page, "Search the log")).to_be_focused()
