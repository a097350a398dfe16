"""A restart, two plugins, and the campaign's move to another server."""

import re
import shutil
from pathlib import Path

from playwright.async_api import expect

from dropleaf.live.records import PAGE
from tests.browser.evening.warehouse import LOOKOUT
from tests.browser.pages import PHONE, button, shows, take_link
from tests.browser.sight import BLACK, shows_colours
from tests.support.maps import HALL, VAULT
from tests.support.server import HOST_KEY, Server

HEAD_SHOTS = Path(__file__).parents[3] / "plugins" / "examples" / "head_shots.py"
BRITTLE = """
from dropleaf import Plugin

plugin = Plugin("brittle", title="Brittle", description="It breaks.", requires=["combat"])


@plugin.hook
def react_step(blow):
    if blow.damage:
        raise ValueError("The blade snapped")
"""


async def the_server_restarts_at_a_prompt(party):
    script, everyone = party.script, [party.gm, *party.players.values()]
    party.dice.add(30)
    await script.do("combat.attack", attacker=party.id_of("Duellist"), target=party.id_of("Ann"))
    before = script.entities, list(script.messages.values())[-100:]
    await party.server.stop()
    for person in everyone:
        await expect(person.outage).to_be_visible()
    await party.server.start()
    for person in everyone:
        await expect(person.outage).to_be_hidden(timeout=30_000)
    for client in (script, party.other_table):
        await client.open()
    assert (script.entities, list(script.messages.values())) == before
    party.dice.add(1)
    await party.ann.answer("Save")
    await party.gm.tab("Log")
    await expect(party.gm.card("Duellist attacks")).to_contain_text(re.compile(r"Save.* 1 .*Stopped"))


async def a_house_rule_is_dropped_in(party):
    gm, ann = party.gm, party.ann
    shutil.copy(HEAD_SHOTS, party.server.plugin_dir)
    await gm.switch("Head shots")
    await ann.tab("Map")
    await ann.press(button(await ann.select("Ann"), "Attack"))
    await ann.fill({"Target": "Duellist", "Aim": "Head"})
    await ann.press(chance := ann.preview.get_by_role("button", name="83%"))
    await expect(chance).to_have_attribute("aria-expanded", "true")
    await expect(ann.preview.get_by_role("row", name="Head shots")).to_contain_text("−40")
    await ann.press(button(ann.preview, "Head shots"))
    await expect(ann.preview).to_contain_text("Aiming at the head is −40 instead of −50.")
    await ann.review("night-house-rule-phone")
    await gm.switch("Head shots", on=False)
    await expect(ann.preview).to_contain_text(re.compile("73%.*−50"))


async def a_plugin_raises(party):
    gm, ann = party.gm, party.ann
    (party.server.plugin_dir / "brittle.py").write_text(BRITTLE)
    await gm.switch("Brittle")
    await gm.tab("Log")
    before = await party.shown("Duellist", "HTK")
    party.dice.add(42, 90, 4)
    await ann.submit({"Aim": "Anywhere"})
    await gm.answer("Save")
    report = gm.card("The plugin Brittle")
    await expect(report).to_contain_text(re.compile("The blade snapped.*dropped whole"))
    await gm.screenshot("night-plugin-failed")
    assert await party.shown("Duellist", "HTK") == before
    assert not re.search("snapped|Traceback", await party.received_by(ann))
    await party.other_table.do("chat.send", text="We play on.")
    await button(report, "Switch it off").click()
    party.dice.add(90, 4)
    await gm.answer("Save")
    await expect(gm.card("Ann attacks")).to_contain_text(f"HTK {before[0]} →")
    await gm.switch("Head shots")


async def the_gm_signs_off(party):
    di, address = party.di, party.gm.page.url
    await party.script.close()
    await party.gm.open("about:blank")
    await expect((await di.tab("People")).get_by_role("listitem").filter(has_text="GM").first).to_contain_text("Away")
    await expect(await di.tab("Handouts")).to_contain_text("Manifest")
    sheet = await di.sheet("Di", "Notes")
    await (notes := sheet.get_by_role("textbox", name="Notes", exact=True)).fill("Ask about the crates")
    await notes.blur()
    await party.script.open()
    await party.script.do("character.edit", character=party.id_of("Di"), field="gm_notes", value="Is being followed")
    await party.script.close()
    async with di.page.expect_download() as download:
        await button(sheet, "Export Di").click()
    exported = (await (await download.value).path()).read_text()
    assert "Ask about the crates" in exported
    assert "followed" not in exported
    await (await party.gm.open(address)).seated()
    await party.script.open()


async def the_campaign_moves(party, folder):
    gm, script = party.gm, party.script
    await script.do("character.edit", character=party.id_of(LOOKOUT), field="hidden", value=True)
    await gm.switch("Head shots")
    async with gm.page.expect_download() as download:
        await button(await gm.tab("History"), "Export the campaign").click()
    archive = (await (await download.value).path()).read_bytes()
    await gm.review("night-history")

    elsewhere = await Server(folder, None).start()
    try:
        await gm.open(f"{elsewhere.url}/#/host/{HOST_KEY}")
        await gm.choose_file(button(gm.page, "Import a campaign").click(), "Thursdays.zip", archive)
        await expect(await gm.tab("Rules")).to_contain_text(re.compile("head_shots is not running.*data is kept"))
        links = f"/api/tables/{gm.page.url.rpartition('/')[2]}/gm-links"
        moved = await elsewhere.connect((await elsewhere.http("POST", links, HOST_KEY))[1]["token"])
        await script.catch_up()
        *log, arrival = moved.messages.values()
        assert log == list(script.messages.values())[-len(log) :]
        assert len(log) >= min(len(script.messages), PAGE - 1)
        assert arrival["text"] == "This campaign was opened from an archive"
        assert "missing" not in str(arrival)
        assert moved.entities["rules"]["switches"] == script.entities["rules"]["switches"]
        for kind in {each["kind"] for each in script.entities.values()} - {"rules", "invite", "panels"}:
            assert moved.all(kind) == script.all(kind), kind

        await button(await gm.tab("People"), "Seat of Ann").click()
        await button(gm.page, "New link to this seat").click()
        ann = await (await party.people.arrive(elsewhere, await take_link(gm), **PHONE)).seated()
        await shows(ann, "Ann", "column 14, row 5")
        await ann.press(button(ann.page, "Fit the scene"))
        await ann.screenshot("night-moved-phone")
        await shows_colours(ann, {(6.2, 4.3): HALL, (17.3, 7.3): VAULT, (3.7, 8.3): BLACK})
        fogs = [await each.page.locator(".fog").evaluate("(it) => it.toDataURL()") for each in (ann, party.ann)]
        assert fogs[0] == fogs[1]
        await expect(await ann.sheet("Ann", "Money")).to_contain_text((await party.shown("Ann", "Money"))[0])
        assert LOOKOUT not in await ann.page.locator(".table").inner_text()
        for person in (gm, ann):  # A page that outlived its server would log errors.
            await person.open("about:blank")
    finally:
        await elsewhere.close()
