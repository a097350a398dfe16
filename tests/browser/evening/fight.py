"""The fight in the back room, and the ring that is found there."""

import re

from playwright.async_api import expect

from tests.browser.evening.warehouse import LOOKOUT
from tests.browser.pages import add_entry, button, shows


async def a_thrust_at_the_sword_arm(party):
    gm, ann, bo = party.gm, party.ann, party.bo
    await party.place("Ann", 13.5, 4.5)
    party.fight_began = party.script.entities["clock"]["now"]
    party.dice.add(10, 3, 1, 3, 8, 1)  # Bo and Di tie.
    await button(await gm.tab("Fight"), "Start a fight").click()
    await expect(await gm.tab("Fight")).to_contain_text(LOOKOUT)
    await gm.review("night-order")
    order = await party.di.tab("Fight")
    await expect(order.get_by_role("listitem")).to_have_count(5)
    await expect(order.get_by_text("Together")).to_have_count(2)
    for person in (gm, bo):
        await person.tab("Log")

    await expect(ann.page).to_have_title(re.compile("^Your turn"))
    await ann.press(button(ann.page, "Your turn Ann"))
    await ann.screenshot("night-turn-phone")
    await ann.press(button(ann.page, "Attack"))
    await ann.fill({"Target": "Duellist", "Aim": "Arm"})
    await expect(ann.preview.locator(".figure").first).to_contain_text("95%")
    await ann.review("night-attack-phone")
    party.dice.add(42, 90, 4, 10, 10)
    await ann.submit()
    await gm.answer("Save")
    await expect(gm.card("Ann attacks")).to_contain_text(re.compile("capacity 10 → 8.*HTK 30 → 20"))
    await expect(bo.card("Ann attacks")).to_contain_text("Duellist is wounded")
    await expect(bo.card("Ann attacks")).not_to_contain_text("HTK")
    await expect(gm.prompt).to_contain_text(re.compile("Keep the weapon.*broken bone"))
    await gm.review("night-wound")
    await gm.answer("Roll")
    await expect(gm.prompt).to_have_count(0)
    await ann.press(button(ann.page, "End turn"))


async def a_riposte_is_taken_back(party):
    gm, ann, bo = party.gm, party.ann, party.bo
    await shows(gm, "Duellist", "Acting")
    await button(await gm.select("Duellist"), "Attack").click()
    party.dice.add(30)
    await gm.submit({"Target": "Ann"})
    await expect(bo.page.get_by_text("Waiting for Ann")).to_be_visible()
    await ann.reload()
    save = ann.prompt.get_by_role("button", name=re.compile("^Save"))
    await expect(save).to_contain_text("40%")
    await ann.review("night-prompt-phone")
    party.dice.add(55, 3)
    await save.dblclick()
    await shows(bo, "Ann", "9 of 20")

    await gm.card("Duellist attacks").get_by_role("button", name="defend yourself").click()
    for person in (gm, ann, bo):
        await shows(person, "Ann", "20 of 20")
    theirs = gm.page.locator("details.waiting")
    await theirs.get_by_text("Waiting for Ann").click()
    await gm.fill({"Modifier": 20}, theirs)
    party.dice.add(55)
    await theirs.get_by_role("button", name=re.compile("^Save")).click()
    await expect(bo.card("Duellist attacks")).to_contain_text(re.compile("undone.*60%.*Stopped"))


async def a_spell_outlasts_an_outage(party):
    gm, ann, bo, link, script = party.gm, party.ann, party.bo, party.link, party.script

    async def next_round():
        await script.do("combat.next")
        await party.until_the_turn_of("Bo")

    await add_entry(gm, "Spell", "Hex", {"Name": "Jinx"})
    await button(await gm.tab("Table"), "Set a spell").click()
    await gm.submit({"Character": "Bo", "Spell": "Jinx"})
    await party.until_the_turn_of("Bo")
    await button(await bo.select("Bo"), "Cast a spell").click()
    await bo.fill({"Spell": "Jinx", "Targets": ["Duellist"], "Range": "Medium", "Duration": "5 rounds"})
    await expect(bo.preview).to_contain_text(re.compile("Cost.*8 energy.*3 rounds.*Prowess is halved"))
    await bo.review("night-spell")
    link.hold_from("Casting")
    await bo.form.locator("button[type=submit]").click()
    await link.holding.wait()
    link.cut()
    await expect(bo.outage).to_be_visible()
    await expect((await gm.tab("People")).get_by_role("listitem").filter(has_text="Bo")).to_contain_text("Away")
    await gm.tab("Log")
    await script.do("modifier.add", character=party.id_of("Bo"), label="Last", target="initiative", amount=-50)
    await next_round()
    link.restore()
    await expect(bo.outage).to_be_hidden()
    await expect(bo.card("Round 2")).to_be_visible()
    await expect(bo.page.get_by_role("article").filter(has_text="Bo casts Jinx")).to_have_count(1)
    assert len(script.all("casting")) == 1

    await script.do("combat.next")
    last = {party.id_of("Bo"), party.id_of(LOOKOUT)}
    while {each["character"] for each in script.all("combatant") if each["phase"] == "waiting"} - last:
        await script.do("combat.next")
    party.dice.add(30)
    await script.do("combat.next")
    await shows(bo, "Bo", "27 of 35")
    await expect(gm.prompt.get_by_role("button", name=re.compile("^Resist"))).to_contain_text("14%")
    party.dice.add(15)
    await gm.answer("Resist")
    await shows(ann, "Duellist", "Jinx: 5 rounds")
    for _ in range(4):
        await next_round()
    await shows(ann, "Duellist", "Jinx: 1 round")
    await script.do("combat.next")
    await expect(ann.token("Duellist")).not_to_have_accessible_name(re.compile("Jinx"))
    await bo.answer("Let it end")


async def the_lookout_is_revealed_and_removed(party):
    gm, cy, script = party.gm, party.cy, party.script
    assert LOOKOUT not in await party.received_by(*party.players.values())
    await button(await gm.select(LOOKOUT), "Reveal").click()
    order = await party.di.tab("Fight")
    await expect(order).to_contain_text(LOOKOUT)
    await party.place(LOOKOUT, 8.5, 1.5)
    await party.until_the_turn_of("Cy")
    await expect(cy.page.get_by_role("status").filter(has_text="Your turn")).to_be_visible()
    await cy.page.keyboard.press("Control+k")
    await cy.page.keyboard.type("attack")
    await cy.review("night-palette")
    await cy.page.keyboard.press("Enter")
    await cy.form.get_by_label("Target", exact=True).press_sequentially("Quillon")
    party.dice.add(95)
    await cy.submit()
    await expect(cy.page.locator(".spoken")).to_contain_text(re.compile(f"Cy attacks {LOOKOUT}.*rolled 95.*Miss"))

    await party.until_the_turn_of(LOOKOUT)
    waiting = [each for each in script.all("combatant") if each["phase"] == "waiting"]
    fight = await gm.tab("Fight")
    await button(fight, f"Remove {LOOKOUT}").click()
    await expect(order.get_by_role("listitem")).to_have_count(5)
    assert all(script.entities[each["id"]]["phase"] != "done" for each in waiting)

    rounds = script.all("encounter")[0]["round"]
    await button(fight, "End the fight").click()
    await expect(order).to_contain_text("Nobody is fighting")
    assert script.entities["clock"]["now"] == party.fight_began + 6 * rounds
    await expect(cy.page.get_by_text(script.entities["clock"]["label"]).first).to_be_visible()


async def a_cursed_ring(party):
    gm, di = party.gm, party.di
    await button(await gm.tab("Table"), "Make a special item").click()
    ring = {"Name": "silver ring", "True name": "Ring of Woe", "Applies to": "Attack", "Modifier": -10}
    await gm.submit({"To": "Di", **ring})
    await di.fill({"Worn": True}, await di.sheet("Di", "Gear"))
    await button(await di.select("Di"), "Attack").click()
    await di.fill({"Target": "Bo"})
    await expect(di.preview.locator(".figure").first).to_contain_text("20%")
    party.dice.add(15)
    await di.submit()
    for person, chance in ((gm, "10%"), (di, "20%")):
        await person.tab("Log")
        await expect(person.card("Di attacks")).to_contain_text(re.compile(f"15.*{chance}.*Miss"))
    assert "Woe" not in await party.received_by(di)

    await button(await gm.sheet("Di", "Gear"), "Reveal silver ring").click()
    await gm.submit()
    await expect(await di.sheet("Di", "Gear")).to_contain_text(re.compile("Ring of Woe.*10"))
    assert "Woe" not in await party.received_by(party.ann, party.bo, party.cy)
