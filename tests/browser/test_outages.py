"""Slow, cut and dead links."""

import re

from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import button
from tests.browser.tables import Demo


async def test_changes_made_while_a_page_loads_arrive(server, people):
    demo = await Demo.lay(server, "mystic")
    async with Link(server) as link:
        link.hold_from('"snapshot"')
        ann = await people.arrive(link, f"#/seat/{await demo.player('Ann', 'Fencer')}")
        await link.holding.wait()
        await demo.start_fight()
        await demo.gm.do("token.move", token=demo.token("Thug")["id"], x=2.5, y=3.5)
        await demo.gm.do("token.move", token=demo.token("Fencer")["id"], x=4.5, y=9.5)
        await expect(ann.page.get_by_text("Taking your seat")).to_be_visible()
        link.restore()
        await expect(ann.token("Thug")).to_have_accessible_name(re.compile("column 3, row 4"))
        await expect(ann.token("Fencer")).to_have_accessible_name(re.compile("column 5, row 10"))
        await expect(await ann.tab("Fight")).to_contain_text("Round 1")


async def test_an_attack_cut_off_happens_once_and_its_fate_is_shown(server, people):
    demo = await Demo.lay(server, "mystic")
    scene = demo.token("Fencer")["scene"]
    await demo.gm.do("scene.update", scene=scene, vision=True, dark=True)
    await demo.gm.do("token.update", token=demo.token("Fencer")["id"], light_feet=30)
    letter, riddle = [await demo.gm.make("handout.create", title=title, text="…") for title in ("Letter", "Riddle")]
    await demo.gm.do("handout.share", handout=letter)
    async with Link(server) as link:
        ann = await people.sit(link, await demo.player("Ann", "Fencer"))
        await ann.page.get_by_label("Message").fill("Half a thought")
        await button(await ann.tab("Handouts"), "Letter").click()
        await expect(ann.page.get_by_role("article", name="Letter")).to_be_visible()
        await button(await ann.select("Fencer"), "Attack").click()
        fog = ann.page.locator(".fog")
        unlit = await fog.evaluate("(canvas) => canvas.toDataURL()")
        link.hold_from('"update"')
        server.dice.add(14)
        await button(ann.form, "Attack").click()
        await link.holding.wait()
        link.cut()
        await expect(ann.page.get_by_text("1 action waiting: Fencer attacks")).to_be_visible()
        await demo.gm.do("token.update", token=demo.token("Thug")["id"], hidden=True)
        await demo.gm.do("token.update", token=demo.token("Lookout")["id"], hidden=False)
        await demo.gm.do(
            "light.create", scene=scene, x=demo.token("Lookout")["x"], y=demo.token("Lookout")["y"], radius=3
        )
        await demo.gm.do("handout.share", handout=riddle)
        await demo.gm.do("handout.share", handout=letter, seats=[])

        link.restore()
        await expect(ann.notice("Fencer attacks: done.")).to_be_visible()
        await expect(ann.outage).to_be_hidden()
        await expect(ann.token("Lookout")).to_be_visible()
        await expect(ann.token("Thug")).to_have_count(0)
        await expect(ann.page.get_by_role("tabpanel", name="Handouts").get_by_role("listitem")).to_have_text(
            "RiddleNew"
        )
        await ann.tab("Log")
        await expect(ann.page.get_by_role("article").filter(has_text="Fencer attacks")).to_have_count(1)
        await expect(ann.page.get_by_label("Message")).to_have_value("Half a thought")
        assert len(demo.gm.all("prompt")) == 1

        lit = await fog.evaluate("(canvas) => canvas.toDataURL()")
        await ann.reload()
        await expect(ann.token("Lookout")).to_be_visible()
        assert await fog.evaluate("(canvas) => canvas.toDataURL()") == lit != unlit


async def test_a_dead_connection_holds_neither_the_seat_nor_what_was_sent(server, people):
    demo = await Demo.lay(server, "mystic")
    gm = await people.sit(server, demo.gm_token)
    row = (await gm.tab("People")).get_by_role("listitem").filter(has_text="Ann")
    token = await demo.player("Ann", "Fencer")
    async with Link(server) as link:
        ann = await people.sit(link, token)
        link.go_dead()
        await ann.say("Lost on the way")
        await ann.page.get_by_label("Message").fill("Not sent yet")
        await ann.reload()
        await expect(ann.notice("Lost on the way")).to_contain_text("done")
        await expect(ann.page.get_by_role("article").filter(has_text="Lost on the way")).to_have_count(1)
        await expect(ann.page.get_by_label("Message")).to_have_value("Not sent yet")

        link.go_dead()
        again = await (await (await people.new_tab(ann)).open(ann.page.url)).seated()
        await ann.page.close()
        await expect(button(await again.select("Fencer"), "Attack")).to_be_visible()
        gathering = (await server.lobby.find(demo.table["table"])).gathering
        assert len(gathering.viewers) > 3

        link.time_out_the_dead()
        await expect(row).to_have_count(1)
        await again.say("Still here")
        await expect(again.card("Still here")).to_be_visible()
        await demo.gm.catch_up()
        assert len(gathering.viewers) == 3
        await expect(row).to_contain_text("Online")
        await again.page.close()
        await expect(row).to_contain_text("Away")
