"""An evening's fight in Mystic Earth: a fencer on a phone, a mage on a flaky link, and a detective at the keyboard."""

import re

from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import PHONE, button

LURKER = "Quillon Vesk"


def shows(person, name, text):
    return expect(person.token(name)).to_have_accessible_name(re.compile(text))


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


async def test_a_fight_and_a_spell(server, people):
    table, host, seats, ids = await lay_table(server)

    def is_acting(who):
        return any(part.get("tone") == "turn" for part in host.entities[ids[who]]["status"])

    async def on_to(who):
        await host.do("combat.next")
        while not is_acting(who):
            await host.do("combat.next")

    async with Link(server) as link:
        gm = await people.sit(server, table["gm_token"])
        ann = await people.sit(server, seats["Ann"]["token"], **PHONE)
        ben = await people.sit(link, seats["Ben"]["token"])
        cal = await people.sit(server, seats["Cal"]["token"])
        start = host.entities["clock"]["now"]

        # The mage and the detective tie. Players see neither the lookout nor a gap.
        server.dice.add(10, 3, 3, 8, 1)
        await button(await gm.tab("Fight"), "Start a fight").click()
        await expect(await gm.tab("Fight")).to_contain_text(LURKER)
        order = await cal.tab("Fight")
        await expect(order.get_by_role("listitem")).to_have_count(4)
        await expect(order.get_by_text("Together")).to_have_count(2)
        await gm.tab("Log")

        # A thrust at the sword arm, through a leather jacket.
        await button(await ann.select("Fencer"), "Attack").click()
        await ann.fill({"Target": "Duellist", "Aim": "Arm"})
        await expect(ann.preview.locator(".figure").first).to_contain_text("95%")
        server.dice.add(42, 90, 4, 10, 10)
        await ann.submit()
        await gm.answer("Save")
        await expect(gm.card("Fencer attacks")).to_contain_text(re.compile("capacity 10 → 8.*HTK 30 → 20"))
        await expect(ben.card("Fencer attacks")).to_contain_text("Duellist is wounded")
        await expect(gm.prompt).to_contain_text(re.compile("Keep the weapon.*broken bone"))
        await gm.answer("Roll")
        await expect(gm.prompt).to_have_count(0)
        await button(ann.page, "End turn").click()

        # The riposte. Its prompt outlives a reload, and a double tap rolls once.
        await shows(gm, "Duellist", "Acting")
        await button(await gm.select("Duellist"), "Attack").click()
        server.dice.add(30)
        await gm.submit({"Target": "Fencer"})
        await expect(ben.page.get_by_text("Waiting for Ann (Fencer)")).to_be_visible()
        await ann.reload()
        save = ann.prompt.get_by_role("button", name=re.compile("^Save"))
        await expect(save).to_contain_text("40%")
        server.dice.add(55, 3)
        await save.dblclick()
        await shows(ben, "Fencer", "19 of 30")

        # The GM takes the blow back, and adds 20 for the high ground.
        await gm.card("Duellist attacks").get_by_role("button", name="defend yourself").click()
        for person in (gm, ann, ben):
            await shows(person, "Fencer", "30 of 30")
        theirs = gm.page.locator("details.waiting")
        await theirs.get_by_text("Waiting for Ann").click()
        await gm.fill({"Modifier": 20}, theirs)
        server.dice.add(55)
        await theirs.get_by_role("button", name=re.compile("^Save")).click()
        await expect(ben.card("Duellist attacks")).to_contain_text(re.compile("60%.*Stopped"))
        await on_to("mage")

        # The spell's price comes first. Then the link drops, and play goes on.
        await button(await ben.select("Mage"), "Cast a spell").click()
        await ben.fill({"Spell": "Hex", "Targets": ["Duellist"], "Range": "Medium", "Duration": "5 rounds"})
        await expect(ben.preview).to_contain_text(re.compile("Cost.*8 energy.*3 rounds.*75%.*Prowess is halved"))
        await ben.screenshot("spell-form")
        link.hold_from("Casting")
        await ben.form.locator("button[type=submit]").click()
        await link.holding.wait()
        link.cut()
        await expect(ben.outage).to_be_visible()
        await expect((await gm.tab("People")).get_by_role("listitem").filter(has_text="Ben")).to_contain_text("Away")
        await gm.tab("Log")
        await host.do("modifier.add", character=ids["mage"], label="Last", target="initiative", amount=-50)
        await on_to("mage")
        link.restore()
        await expect(ben.outage).to_be_hidden()
        await expect(ben.card("Round 2")).to_be_visible()
        await shows(ben, "Mage", "Casting")
        await expect(ben.page.get_by_role("article").filter(has_text="Mage casts Hex")).to_have_count(1)

        # It goes off in the third round, and runs out by itself.
        assert len(host.all("casting")) == 1
        await host.do("combat.next")
        last = {ids["mage"], ids["lookout"]}
        while {each["character"] for each in host.all("combatant") if each["phase"] == "waiting"} - last:
            await host.do("combat.next")
        server.dice.add(60)
        await host.do("combat.next")
        await shows(ben, "Mage", "27 of 35")
        await expect(gm.prompt.get_by_role("button", name=re.compile("^Resist"))).to_contain_text("14%")
        server.dice.add(15)
        await gm.answer("Resist")
        await shows(ann, "Duellist", "Hex: 5 rounds")
        await ben.card("Mage casts Hex").scroll_into_view_if_needed()
        await ben.select("Duellist")
        await ben.screenshot("spell-card")
        await ann.select("Duellist")
        assert await ann.overflow() == []
        await ann.screenshot("spell-effect-phone")
        for _ in range(4):
            await on_to("mage")
        await shows(ann, "Duellist", "Hex: 1 round")
        await host.do("combat.next")
        await expect(ann.token("Duellist")).not_to_have_accessible_name(re.compile("Hex"))
        await ben.answer("Let it end")

        # The lookout is revealed, shot at by keyboard, and removed on its own turn.
        for player in (ann, ben, cal):
            assert LURKER not in await player.received()
        await host.do("character.edit", character=ids["lookout"], field="hidden", value=False)
        await expect(order).to_contain_text(LURKER)
        while not is_acting("detective"):
            await host.do("combat.next")
        await cal.token("Detective").press("Enter")
        await button(cal.page, "Attack").first.press("Enter")
        await cal.form.get_by_label("Target", exact=True).press_sequentially("Quillon")
        server.dice.add(95)
        await cal.form.locator("button[type=submit]").press("Enter")
        await expect(gm.card(f"Detective attacks {LURKER}")).to_contain_text("Miss")
        while not is_acting("lookout"):
            await host.do("combat.next")
        waiting = [each for each in host.all("combatant") if each["phase"] == "waiting"]
        fight = await gm.tab("Fight")
        await button(fight, f"Remove {LURKER}").click()
        await expect(order.get_by_role("listitem")).to_have_count(4)
        assert all(host.entities[each["id"]]["phase"] != "done" for each in waiting)

        rounds = host.all("encounter")[0]["round"]
        await button(fight, "End the fight").click()
        await expect(order).to_contain_text("Nobody is fighting")
        assert host.entities["clock"]["now"] == start + 6 * rounds
        await expect(cal.page.get_by_text(host.entities["clock"]["label"]).first).to_be_visible()


async def add_entry(gm, table, like, values):
    await button(await gm.tab("Rules"), "Edit the book's tables").click()
    await gm.fill({"Table": table, "Search": like})
    await button(gm.preview, f"Edit {like}").click()
    await gm.submit({"Save as a new entry": True, **values})
    await gm.page.keyboard.press("Escape")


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
