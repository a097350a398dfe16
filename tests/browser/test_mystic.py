"""Mystic Earth beyond the game night: the GM's own gear, a ritual, a crowd of foes and a grenade."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, add_entry, button, shows

LURKER = "Quillon Vesk"


async def lay_table(server):
    table = await server.new_table("mystic", name="The warehouse")
    host = await server.connect(table["gm_token"])
    scene = (await host.do("scene.create", name="Warehouse", columns=12, rows=8))["id"]
    await host.do("scene.show", scene=scene)
    seats = {name: await server.new_seat(table, name) for name in ("Ann", "Ben", "Cal")}
    ids = {}
    for sample, x, y, more in (
        ("fencer", 5.5, 3.5, {"owner": seats["Ann"]["seat"]}),
        ("mage", 2.5, 4.5, {"owner": seats["Ben"]["seat"]}),
        ("detective", 3.5, 2.5, {"owner": seats["Cal"]["seat"]}),
        ("duellist", 6.5, 3.5, {}),
        ("lookout", 9.5, 1.5, {"hidden": True, "name": LURKER}),
    ):
        ids[sample] = (await host.do("character.sample", sample=sample, scene=scene, x=x, y=y, **more))["id"]
    return table, host, seats, ids


async def test_the_gms_own_weapon_armour_and_spell_and_a_ritual(server, people):
    table, host, seats, ids = await lay_table(server)
    await host.do("mystic.set_spell", character=ids["fencer"], spell="light")
    await host.do("mystic.set_stat", character=ids["fencer"], stat="aptitude", value=5)
    gm = await people.sit(server, table["gm_token"])
    ann = await people.sit(server, seats["Ann"]["token"], **PHONE)
    ben = await people.sit(server, seats["Ben"]["token"])

    rules = await gm.tab("Rules")
    for preset, rituals in (("Quick", False), ("Everything", True)):
        await button(rules, preset).click()
        await gm.submit()
        await expect(rules.get_by_role("switch", name="Rituals", exact=True)).to_be_checked(checked=rituals)

    await add_entry(gm, "Weapon", "Rapier", {"Name": "Moon blade", "Add": 12})
    await add_entry(gm, "Armour", "Flak jacket", {"Name": "Bark coat", "Absorbs": 7})
    await add_entry(gm, "Spell", "Shock", {"Name": "Hailstone", "Amount": 3})
    for label, values in (
        ("Give an item", {"To": "Fencer", "Item": "Moon blade"}),
        ("Give an item", {"To": "Duellist", "Item": "Bark coat"}),
        ("Set a spell", {"Character": "Mage", "Spell": "Hailstone"}),
    ):
        await button(await gm.tab("Table"), label).click()
        await gm.submit(values)
    await gm.tab("Log")

    # 5 + 12, less 7 for the coat. The GM answers once, and for all.
    await button(await ann.select("Fencer"), "Attack").click()
    server.dice.add(40, 90, 5)
    await ann.submit({"Target": "Duellist", "Weapon": "Moon blade"})
    await gm.answer("Save")
    await expect(gm.card("Fencer attacks")).to_contain_text(re.compile("Bark coat: capacity 60 → 53.*HTK 30 → 20"))

    # The ritual's partner pays first.
    await button(await ben.sheet("Mage", "Magic"), "Hold a ritual").click()
    await ben.fill({"Spell": "Hailstone", "Targets": ["Duellist"], "Invite other mages": ["Fencer"]})
    await ben.fill({"The targets are linked": True})
    await ben.screenshot("ritual-form")
    await ben.submit()
    await ann.fill({"Pay at most": 3}, ann.prompt)
    assert await ann.overflow() == []
    await ann.screenshot("ritual-prompt-phone")
    await ann.answer("Join")
    await shows(ann, "Fencer", "Casting")
    server.dice.add(50, 90, 4)
    await button(await gm.select("Mage"), "Let the time pass").click()
    await gm.answer("Resist")
    ritual = gm.card("begins a ritual")
    await expect(ritual).to_contain_text(re.compile("Fencer joins.*Fencer spends 3.*Mage spends 1.*HTK 20 → 13"))
    await gm.screenshot("ritual-card")


async def test_a_quick_fight_with_ten_foes_real_dice_and_a_grenade(server, people):
    table = await server.new_table("mystic", name="The alley")
    host = await server.connect(table["gm_token"])
    scene = (await host.do("scene.create", name="Alley", columns=12, rows=8))["id"]
    await host.do("scene.show", scene=scene)
    await host.do("plugin.enable", plugin="real_dice")
    seat = await server.new_seat(table, "Ann")
    hero = (await host.do("character.sample", sample="fencer", scene=scene, x=2.5, y=3.5, owner=seat["seat"]))["id"]
    await host.do("mystic.set_skill", character=hero, skill="familiarity_grenade", rank=1)
    await host.do("item.add", character=hero, ware="frag")
    for x, y in [(3, 3), *((x, y) for x in (8, 9, 10) for y in (1, 2, 6))]:
        await host.do("character.sample", sample="gunman", scene=scene, x=x + 0.5, y=y + 0.5)
    gm, ann = await people.sit(server, table["gm_token"]), await people.sit(server, seat["token"], **PHONE)
    fight = await gm.tab("Fight")
    server.dice.add(10, *[1] * 10)
    await button(fight, "Start a fight").click()

    # Three taps to attack, and one click to defend.
    await button(await ann.select("Fencer"), "Attack").click()
    await expect(ann.form.get_by_label("Target", exact=True).locator("option:checked")).to_have_text(
        re.compile("^Gunman")
    )
    await ann.screenshot("attack-form-phone")
    server.dice.add(40, 90, 1)
    await ann.submit()
    await gm.answer("Save")
    await shows(gm, "Gunman", "Wounded|wounded")
    await button(ann.page, "End turn").click()

    # One click for ten foes. The round waits for the fencer's saves.
    server.dice.add(20, 20, *[95] * 8, 1, 1, 10, *[1] * 10)
    await button(fight, "Foes attack").click()
    await expect(ann.page.locator(".prompt")).to_have_count(2)
    await expect(fight).to_contain_text("when the last blow is answered")
    for left in (1, 0):
        await ann.answer("Save")
        await expect(ann.page.locator(".prompt")).to_have_count(left)
    await expect(fight).to_contain_text("Round 2")

    # A grenade at a spot on the map, on a real die.
    await (await ann.tab("Log")).get_by_label("I roll real dice").check()
    await ann.tab("Map")
    await button(await ann.select("Fencer"), "Throw a grenade").click()
    await button(ann.form, "Pick on the map").click()
    await button(ann.page, "Fit the scene").click()
    await ann.screenshot("grenade-picking-phone")
    await ann.page.touchscreen.tap(*await ann.point(9.5, 3.5))
    await expect(ann.preview).to_contain_text("35 of")
    server.dice.add(2, 2, 2)
    await ann.form.locator("button[type=submit]").click()
    await ann.modal.get_by_label("d100", exact=True).fill("12")
    await button(ann.modal, "Use these").click()
    await gm.tab("Log")
    await expect(gm.card("Fencer throws")).to_contain_text(re.compile("typed.*On target.*6 damage"))
    await expect(gm.card("Fencer throws").get_by_text(re.compile("takes 6"))).to_have_count(4)
    assert [(area["x"], area["y"], area["radius"]) for area in host.all("area")] == [(9.5, 3.5, 2)]
    await gm.screenshot("grenade")

    # Nobody waits for the dead, the deleted, or a player who has gone.
    foe = next(each["id"] for each in host.all("character") if each["id"] != hero)
    server.dice.add(20)
    await host.do("combat.attack", attacker=foe, target=hero, override=True)
    for fate, more in (("condition.add", {"condition": "dead"}), ("character.delete", {})):
        await expect(ann.prompt).to_be_visible()
        await host.do(fate, character=hero, **more)
        await expect(ann.prompt).to_have_count(0)
        await expect(gm.page.get_by_text("Waiting for Ann")).to_have_count(0)
        await host.do("table.undo")
    await host.do("seat.revoke", seat=seat["seat"])
    server.dice.add(1)
    await gm.answer("Save")
    await expect(gm.card("attacks Fencer")).to_contain_text("Stopped")
