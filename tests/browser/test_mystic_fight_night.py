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
