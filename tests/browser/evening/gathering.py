"""The table is made, and the players sit down."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button, take_link
from tests.browser.sight import watch_tiles
from tests.support.server import HOST_KEY

WANTED = ("Disadvantages", "Aimed blows", "Armour wear", "Job reviews and hunting", "Effects of age")


async def the_gm_sets_up(party):
    server = party.server
    party.other_table = await server.connect((await server.new_table("mystic", demo=True))["gm_token"])
    await party.other_table.do("plugin.disable", plugin="mystic.aimed_blows")
    others_rules = party.other_table.entities["rules"]

    party.gm = gm = await party.people.arrive(server, f"#/host/{HOST_KEY}")
    await gm.fill({"Name": "Thursdays", "Game": "Mystic Earth"}, gm.page)
    await gm.review("night-host")
    await button(gm.page, "Make the table").click()
    await button(await gm.tab("Table"), "Set the date").click()
    await gm.submit({"Day": 31, "Month": "January", "Year": 1995})
    await gm.review("night-empty-table")
    table = gm.page.url.rpartition("/")[2]
    party.script = await server.connect(
        (await server.http("POST", f"/api/tables/{table}/gm-links", HOST_KEY))[1]["token"]
    )

    rules = await gm.tab("Rules")
    for subsystem in ("Combat", "Magic", "Advantages", "Wealth and jobs", "Aging"):
        await expect(rules.get_by_role("switch", name=subsystem, exact=True)).to_have_accessible_description(
            re.compile(".{20}")
        )
    for rule in party.script.entities["rules"]["plugins"].values():
        if rule["title"] in WANTED:
            await party.script.do("plugin.disable", plugin=rule["id"])
    await expect(rules.get_by_role("switch", checked=True, name=re.compile("|".join(WANTED)))).to_have_count(0)
    for title in WANTED:
        await gm.switch(title)
    await gm.switch("Past bonds", on=False)
    await gm.screenshot("night-rules")
    await party.other_table.catch_up()
    assert party.other_table.entities["rules"] == others_rules


async def the_players_arrive(party):
    await button(party.gm.page, "Invite").click()
    invite, arrive = await take_link(party.gm), party.people.arrive
    party.ann, party.bo = await arrive(party.server, **PHONE), await arrive(party.link)
    party.cy, party.di = await arrive(party.server), await arrive(party.server, color_scheme="dark")
    await party.cy.put_away_the_mouse()
    for person in (party.ann, party.di):
        await watch_tiles(person)
    for name, person in party.players.items():
        await person.open(invite.replace(party.server.url, person.server.url))
        await person.page.get_by_label("Your name").fill(name)
        if person is party.ann:
            await person.review("night-join")
        await person.press(button(person.page, "Join"))
        await person.seated()
    await expect((await party.cy.tab("People")).get_by_text("Online")).to_have_count(5)
    rules = await party.ann.tab("Rules")
    await expect(rules).to_contain_text("Aimed blows")
    await expect(rules).not_to_contain_text("Past bonds")
