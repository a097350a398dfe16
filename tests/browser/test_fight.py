"""A GM and two players, each in a browser of their own, fight."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button, shows
from tests.browser.tables import Demo

HIT, FAILED_DEFENCE = 14, 94
AXE_BLOW = (95, 1)  # It lands on a leg and does 5, of which leather stops 2.
SECRET_NAME = "Quillon Vesk"  # No list of skills or jobs could hold it by chance.


async def test_a_percentile_fight(server, people):
    demo = await Demo.lay(server, "percentile")
    await demo.gm.do("token.update", token=demo.token("Cutthroat")["id"], name=SECRET_NAME)
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", "Sellsword"), **PHONE)
    ben = await people.sit(server, await demo.player("Ben", "Spearbearer"), color_scheme="dark")
    await demo.start_fight("Sellsword", "Bandit")
    secrets = [SECRET_NAME, demo.character(SECRET_NAME)["id"], demo.token(SECRET_NAME)["id"]]
    await expect(gm.token(SECRET_NAME)).to_have_accessible_name(re.compile("hidden"))

    # An aimed attack on the nearest foe, with its chance shown first: 60, less 20 for aiming.
    await button(await ann.select("Sellsword"), "Attack").click()
    await ann.fill({"Aim": "Left leg"})
    await expect(ann.preview.locator(".figure").first).to_contain_text("40")
    assert await ann.overflow() == []
    await ann.screenshot("fight-percentile-phone-attack")
    server.dice.add(HIT)
    await ann.submit()
    await expect(ben.page.get_by_text("Waiting for the GM (Bandit)")).to_be_visible()
    server.dice.add(15)
    await gm.answer("Parry")
    first = ben.card("Sellsword attacks Bandit")
    await expect(first).to_contain_text("Stopped")
    await first.locator("summary").first.click()
    await expect(first.get_by_role("row", name="Aimed at the")).to_be_visible()
    await button(ann.page, "End turn").click()

    # The foe strikes back, and the prompt outlives a reload and a restart.
    await shows(gm, "Bandit", "Acting")
    await button(await gm.select("Bandit"), "Attack").click()
    server.dice.add(HIT)
    await gm.submit()
    await expect(ann.prompt).to_contain_text("Sellsword: defend yourself")
    await expect(ben.page.get_by_text("Waiting for Ann (Sellsword)")).to_be_visible()
    await ann.reload()
    await expect(ann.prompt).to_be_visible()
    assert await ann.overflow() == []
    await ann.screenshot("fight-percentile-phone-prompt")
    await server.stop()
    for person in (gm, ann, ben):
        await expect(person.outage).to_be_visible()
    await server.start()
    for person in (gm, ann, ben):
        await expect(person.outage).to_be_hidden()

    # A double tap rolls once.
    server.dice.add(FAILED_DEFENCE, *AXE_BLOW)
    await ann.prompt.get_by_role("button", name=re.compile("^Parry")).dblclick()
    for person in (gm, ann, ben):
        await shows(person, "Sellsword", "42 of 45")
    second = "Bandit attacks Sellsword"
    await expect(gm.card(second).get_by_text("Fails")).to_have_count(1)
    await ben.screenshot("fight-percentile-dark")

    # The GM goes back to the defence, and then takes back the whole attack.
    await gm.card(second).get_by_role("button", name="defend yourself").click()
    await shows(ben, "Sellsword", "45 of 45")
    await expect(ann.prompt).to_be_visible()
    server.dice.add(FAILED_DEFENCE, *AXE_BLOW)
    await ann.answer("Parry")
    await shows(gm, "Sellsword", "42 of 45")
    await button(gm.card(second), f"Undo: {second}").dblclick()
    for person in (gm, ann, ben):
        await shows(person, "Sellsword", "45 of 45")
    await expect(ben.card(second)).to_contain_text("Undone")
    await expect(first).not_to_contain_text("Undone")

    await expect(await gm.tab("Fight")).to_contain_text(SECRET_NAME)
    await expect(await ben.tab("Fight")).to_contain_text("Bandit")
    for secret in secrets:
        assert secret in await gm.received()
        for player in (ann, ben):
            assert secret not in await player.received()


async def test_a_hidden_foe_cannot_be_found_by_poking(server, people):
    demo = await Demo.lay(server, "mystic")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await demo.start_fight("Fencer")
    await demo.gm.do("scene.update", scene=demo.token("Lookout")["scene"], grid="hex_pointy")

    in_view = len(demo.gm.all("token")) - 1
    x, y = demo.place_of("Lookout")
    await ann.click(x, y)
    await ann.sweep((x - 0.6, y - 0.6), (x + 0.6, y + 0.6), holding="Shift")
    await expect(ann.heard).to_have_text("0 tokens selected.")
    await ann.tool("Area")
    await ann.sweep((x, y), (x + 1, y))
    await expect(ann.heard).to_have_text("Nobody is in the area.")
    await ann.tool("Move")
    await expect(ann.page.locator(".selection")).to_have_count(0)
    await button(ann.page, "Tokens").click()
    await expect(ann.page.locator(".menu-item")).to_have_count(in_view)
    await ann.page.keyboard.press("Escape")
    await expect((await ann.tab("Fight")).get_by_role("listitem")).to_have_count(in_view)

    # A clicked token becomes the target. When it is hidden, the form does not slip over to another.
    await button(await ann.select("Fencer"), "Attack").click()
    await expect(ann.form.get_by_label("Target", exact=True).locator("option")).to_have_count(in_view - 1)
    await ann.token("Thug").click()
    await expect(ann.form.get_by_label("Target", exact=True)).to_have_value(demo.character("Thug")["id"])
    await ann.fill({"Target": "Gunman"})
    await ann.token("Gunman").click()  # The map has slid him out from under the form.
    await ann.token("Thug").click()
    await demo.gm.do("token.update", token=demo.token("Thug")["id"], hidden=True)
    await expect(ann.token("Thug")).to_have_count(0)
    await button(ann.form, "Attack").click()
    nobody = await demo.gm.send("combat.attack", attacker=demo.character("Fencer")["id"], target="nobody")
    await expect(ann.form.get_by_role("alert")).to_have_text(nobody["error"]["message"])
    assert demo.character("Lookout")["id"] not in await ann.received()


async def test_a_standing_answer_and_real_dice(server, people):
    demo = await Demo.lay(server, "mystic")
    await demo.gm.do("plugin.enable", plugin="real_dice")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await ann.page.get_by_label("I roll real dice").check()

    await ann.say("/roll 2d6+1")
    for box, face in zip(await expect_all(ann.modal.get_by_label("d6", exact=True), 2), "35", strict=True):
        await box.fill(face)
    await button(ann.modal, "Use these").click()
    await expect(ann.card("2d6")).to_contain_text("typed")
    await expect(ann.card("2d6").locator(".total")).to_have_text("9")

    blow = {"attacker": demo.character("Duellist")["id"], "target": demo.character("Fencer")["id"]}
    server.dice.add(HIT, 15, HIT, 16)
    await demo.gm.do("combat.attack", **blow)
    await ann.prompt.get_by_label("Always answer this way").check()
    await ann.answer("Save")
    await button(ann.modal, "Roll for me").click()
    await expect(ann.card("Duellist attacks")).to_contain_text(re.compile("15.*Stopped"))
    await expect(ann.card("Duellist attacks")).not_to_contain_text("typed")
    await demo.gm.do("combat.attack", **blow)
    await expect(ann.card("Duellist attacks")).to_contain_text(re.compile("16.*Stopped"))


async def expect_all(locator, count):
    await expect(locator).to_have_count(count)
    return await locator.all()
