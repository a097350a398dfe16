"""A GM who writes no code, and a plugin's author who does."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo

HEAD = "from dropleaf import *\nplugin = Plugin('{0}', title='{0}'.title(), description='Ours.', {1})\n"
EDGE = (
    HEAD.format("edge", "")
    + "@plugin.hook\ndef collect_modifiers(): yield Modifier(label='Edge', amount=%d, target='attack')"
)


async def test_a_gm_writes_a_rule_traces_it_and_simulates_it(server, people):
    demo = await Demo.lay(server, "mystic")
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", "Fencer"), **PHONE)
    rules = await gm.tab("Rules")
    await rules.get_by_role("switch", name="Aging", exact=True).click()
    await expect(gm.preview).to_contain_text("Every sheet")
    await gm.screenshot("switch-preview")
    await button(gm.form, "Close").click()
    await expect(rules.get_by_role("switch", name="Aging", exact=True)).to_be_checked()

    await button(rules, "Write a rule").click()
    await gm.fill({"Name": "Heroic", "When this is rolled": "Attack", "If": "The roller is a player", "Add": 20})
    await expect(gm.preview).to_contain_text("+20 if the roller is a player character")
    await gm.screenshot("house-rule-editor")
    await gm.submit()
    await expect(await ann.tab("Rules")).to_contain_text("Heroic")
    await ann.screenshot("house-rules-phone")

    await button(rules, "Edit the book's tables").click()
    await gm.fill({"Table": "Weapon", "Search": "rapier"})
    await expect(button(gm.preview, "Edit Rapier")).to_be_visible()
    await button(gm.preview, "Paste or import rows").click()
    sheet = "Preise;\r\nNAME;Price\r\nrapier;1.250\r\n".encode("cp1252")
    await gm.fill({"Or a CSV file": {"name": "prices.csv", "mimeType": "text/csv", "buffer": sheet}})
    await expect(gm.preview).to_contain_text("Changes Rapier")
    await gm.submit()
    await expect(button(gm.preview, "Back to the book: Rapier")).to_be_visible()
    await button(gm.form, "Close").click()
    async with gm.page.expect_download() as download:
        await button(rules, "Export a pack").click()
    assert "price = 1250" in (await (await download.value).path()).read_text()
    await gm.screenshot("house-rules")

    await button(rules, "Simulate a fight").click()
    await gm.fill({"Compare with and without": "Heroic", "Fights": 3}, gm.modal)
    await gm.screenshot("simulator-form")
    await button(gm.modal, "Simulate").click()
    await expect(button(gm.modal, "Set up another")).to_be_visible(timeout=60_000)
    await expect(gm.modal).to_contain_text(re.compile("3 of 3 fights.*Chance to win.*Without.*With.*Rounds"))
    await gm.screenshot("simulator")
    await button(gm.modal, "Close").click()

    server.dice.add(99)
    await demo.gm.do("combat.attack", attacker=demo.character("Fencer")["id"], target=demo.character("Thug")["id"])
    await button(await gm.tab("Log"), "Trace: Fencer attacks Thug").click()
    await expect(gm.preview).to_contain_text("Heroic +20 to Fencer's attack")
    await gm.screenshot("trace")


async def test_broken_plugins_are_named_and_an_edit_arrives_while_everyone_stays_seated(start_server, people, tmp_path):
    (folder := tmp_path / "house").mkdir()
    (folder / "edge.py").write_text(EDGE % 3)
    (folder / "typo.py").write_text("def (")
    (folder / "future.py").write_text(HEAD.format("future", "api=99"))
    (folder / "rows.toml").write_text("[one]\nsize = ")
    table = "from pathlib import Path\nplugin.table(RuleTable('row', Model, Path(__file__).with_name('rows.toml')))"
    (folder / "garbled.py").write_text(HEAD.format("garbled", "") + table)
    demo = await Demo.lay(await start_server(plugin_dir=folder, reload=True), "mystic")
    gm = await people.sit(demo.server, demo.gm_token)
    for reason in ("typo.py.*SyntaxError.*line 1", "future.*API version 99", "garbled.*rows.toml cannot be read"):
        await expect(await gm.tab("Rules")).to_contain_text(re.compile(reason))
    await gm.switch("Edge")
    await button(await gm.select("Fencer"), "Attack").click()
    await expect(gm.preview).to_contain_text("128%")
    (folder / "edge.py").write_text(EDGE % 7)
    await expect(gm.preview).to_contain_text("132%")
    await expect(gm.outage).to_be_hidden()
