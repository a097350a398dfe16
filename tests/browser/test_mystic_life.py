"""Under Mystic Earth, players make characters, one is given a cursed ring, and the years go by."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button

PLAIN_YOUTH = (1, 1, 1, 1, 99, 30, 50)  # An only child with one living parent, a good childhood and a public school.


class Evening:
    """The table, with a socket for the GM so that what is not the point can be set up quickly."""

    async def lay(self, server):
        self.server, self.table = server, await server.new_table("mystic")
        self.gm = await server.connect(self.table["gm_token"])
        return self

    async def build(self, name, *, traits=(), skills=None, finish=True, **choices):
        """A player of this name, who builds a character of the same name over a socket."""
        player = await self.server.join(self.table, name)
        made = await player.make("character.create", name=name)

        async def roll(step, *faces):
            self.server.dice.add(*faces)
            await player.do("creation.roll_step", character=made, step=step)

        await roll("origin", 3, 7, 9)
        for trait in traits:
            await player.do("creation.take", character=made, key="advantages", offer=trait, value=1)
        for skill, ranks in (skills or {}).items():
            await player.do("creation.take", character=made, key="skills", offer=skill, value=ranks)
        for key, value in choices.items():
            await player.do("creation.choose", character=made, key=key, value=value)
        if finish:
            await roll("body", 50)
            await roll("youth", *PLAIN_YOUTH[: 6 if choices.get("race") == "giant" else 7])
            await roll("life", *[28] * (1 + len(traits)), *[87] * (1 + (choices["wealth"] >= 20) + len(traits)))
            await roll("work", 5)
            await player.do("creation.finish", character=made)
            await self.gm.do("character.approve", character=made)
        return player, made

    async def party(self):
        await self.gm.do("plugin.disable", plugin="mystic.past_bonds")
        await self.gm.do("calendar.set_date", year=1995, month=1, day=31)
        fencer = await self.build("Ann", prowess=25, wealth=29, skills={"light_swords": 10}, trade="light_swords")
        await self.gm.do("age.set", character=fencer[1], years=35)
        lore = {"religion": 1, "meditation": 1}
        mage = await self.build("Bo", skills=lore, aptitude=15, spellcasting=5, wealth=13, living="part_time")
        giant = await self.build("Cy", race="giant", wealth=20, living="wits")
        return fencer, mage, giant, await self.build("Di", traits=["ageless"], wealth=20)


def figure(within, label):
    return within.locator(".figure").filter(has_text=re.compile(f"^{re.escape(label)}")).first


async def step(sheet, name):
    await sheet.get_by_role("tab", name=name, exact=True).click()


async def roll(server, sheet, name, *faces):
    server.dice.add(*faces)
    await button(sheet, name).click()
    await expect(button(sheet, name)).to_have_count(0)


async def add(person, sheet, basket, name):
    await button(sheet, basket).click()
    await person.fill({"Search": name})
    await button(person.form, f"Add {name}").click()
    await expect(button(person.form, f"Remove {name}")).to_be_visible()


async def test_a_player_builds_a_fencer_on_a_phone(server, people):
    evening = await Evening().lay(server)
    gm = await people.sit(server, evening.table["gm_token"])
    await button(await gm.tab("Table"), "Set the date").click()
    await gm.submit({"Day": 31, "Month": "January", "Year": 1995})
    await gm.switch("Past bonds", on=False)
    for title in ("Disadvantages", "Job reviews and hunting", "Effects of age", "Wealth and jobs"):
        await expect(gm.page.get_by_role("switch", name=title, exact=True)).to_be_checked()

    seat = await server.join(evening.table, "Ann")
    await seat.make("character.create", name="Ann")
    ann = await people.sit(server, seat.token, **PHONE)
    sheet = await ann.sheet("Ann")
    await roll(server, sheet, "Roll Construction points", 4, 4, 7, 7, 2)
    await ann.reload()
    sheet = await ann.sheet("Ann")
    await expect(sheet).to_contain_text("4, 4, 7 then 7, 2")
    await expect(button(sheet, "Roll Construction points")).to_have_count(0)
    await ann.screenshot("mystic-origin-phone")

    await step(sheet, "Body")
    await roll(server, sheet, "Roll Handedness", 50)
    await step(sheet, "Stats")
    await ann.fill({"Prowess": 25, "Wealth": 29}, sheet)
    await expect(figure(sheet, "Construction points")).to_contain_text("35")
    await ann.screenshot("mystic-stats-phone")
    await step(sheet, "Youth")
    await roll(server, sheet, "Roll all of these", *PLAIN_YOUTH)
    await ann.screenshot("mystic-youth-phone")
    await step(sheet, "Skills")
    await add(ann, sheet, "Add skills", "Light Swords")
    await button(ann.form, "Close").first.click()
    await ann.fill({"Ranks": 10, "The skill that you live by": "Light Swords"}, sheet)
    await expect(figure(sheet, "Wealth after certificates")).to_contain_text("26")
    await ann.screenshot("mystic-skills-phone")
    await step(sheet, "Life")
    await expect(sheet).not_to_contain_text("Past bond")
    await roll(server, sheet, "Roll all of these", 28, 87, 87)
    await step(sheet, "Work")
    await roll(server, sheet, "Roll Interest rate", 5)
    assert await ann.overflow() == []
    await step(sheet, "Finish")
    await expect(sheet).to_contain_text("Construction points: 35 unspent")
    await button(sheet, "Finish").click()

    his = await gm.sheet("Ann")
    await button(his, "Approve").click()
    await button(his, "Set the age").click()
    await gm.submit({"Age": 35})
    await gm.screenshot("mystic-sheet")
    await step(sheet, "Sheet")
    await expect(figure(sheet, "Light Swords")).to_contain_text("125%")
    await expect(sheet).to_contain_text("Set by the GM")
    await step(sheet, "Money")
    await button(sheet, "Shop").click()
    await ann.fill({"Search": "rapier"})
    await button(ann.form, "Buy Rapier").click()
    await expect(figure(ann.form, "Money")).to_contain_text("$500")
    await ann.screenshot("mystic-shop-phone")
    await button(ann.form, "Close").first.click()

    other = await server.join(evening.table, "Bo")
    await step(sheet, "Notes")
    await ann.fill({"Private notes": "I poisoned the duke"}, sheet)
    await seat.until(lambda: seat.has_received("poisoned"))
    await asyncio.gather(other.catch_up(), evening.gm.catch_up())
    assert not (other.has_received("poisoned") or evening.gm.has_received("poisoned"))


async def test_the_builder_says_what_it_charges_and_why_it_refuses(server, people):
    evening = await Evening().lay(server)
    seat, _ = await evening.build("Bo", finish=False, aptitude=15, wealth=13, spellcasting=5)
    bo = await people.sit(server, seat.token)
    sheet = await bo.sheet("Bo", "Traits")
    await expect(figure(sheet, "Construction points")).to_contain_text("36")
    await add(bo, sheet, "Add advantages", "Ageless")
    await expect(figure(bo.form, "Construction points")).to_contain_text("21")
    await button(bo.form, "Close").first.click()
    await add(bo, sheet, "Add disadvantages", "Bloodlust")
    await bo.fill({"Search": "fight"})
    await expect(bo.form).to_contain_text("Cannot be combined with Bloodlust")
    await bo.screenshot("mystic-traits")
    await button(bo.form, "Close").first.click()
    await step(sheet, "Stats")
    await bo.fill({"Education": 90}, sheet)
    await expect(bo.page.locator("[aria-live=assertive]")).to_contain_text("overspent by 29")

    await server.restart()
    await bo.reload()
    sheet = await bo.sheet("Bo", "Stats")
    await expect(sheet.get_by_label("Magical Aptitude", exact=True)).to_have_value("15")
    await expect(figure(sheet, "Age")).to_contain_text("20")
    await bo.screenshot("mystic-stats")


async def test_a_cursed_ring_stays_secret_until_it_is_revealed(server, people):
    evening = await Evening().lay(server)
    seat, other = await server.join(evening.table, "Di"), await server.join(evening.table, "Ann")
    await evening.gm.do("character.sample", sample="fencer", owner=seat.all("seat")[1]["id"])
    await evening.gm.do("character.sample", sample="duellist")
    gm, di = await people.sit(server, evening.table["gm_token"]), await people.sit(server, seat.token)
    await button(await gm.tab("Table"), "Make a special item").click()
    await gm.submit(
        {"To": "Fencer", "Name": "silver ring", "True name": "Ring of Woe", "Applies to": "Attack", "Modifier": -10}
    )
    sheet = await di.sheet("Fencer", "Gear")
    await di.fill({"Worn": True}, sheet)
    await button(sheet, "Attack").click()
    await expect(di.preview).to_contain_text("125%")
    server.dice.add(42)
    await di.submit()
    await gm.tab("Log")
    await expect(gm.card("attacks")).to_contain_text("115")
    await di.tab("Log")
    await expect(di.card("attacks")).to_contain_text("125")
    assert "Woe" not in await di.received()

    await button(await gm.sheet("Fencer", "Gear"), "Reveal silver ring").click()
    await gm.submit()
    await expect(await di.sheet("Fencer", "Gear")).to_contain_text("Ring of Woe")
    await other.catch_up()
    assert not other.has_received("Woe")


async def test_a_month_and_then_ten_years_pass(server, people):
    evening = await Evening().lay(server)
    fencer, mage, giant, ageless = await evening.party()
    await evening.gm.do("calendar.set_date", year=1995, month=2, day=1)
    gm, ann = await people.sit(server, evening.table["gm_token"]), await people.sit(server, fencer[0].token, **PHONE)

    async def shown(player, label):
        await evening.gm.catch_up()
        sections = evening.gm.entities[player[1]]["sheet"].values()
        widget = next(each for section in sections for each in section["widgets"] if each.get("label") == label)
        return widget["breakdown"]["total"] if "breakdown" in widget else widget.get("text", widget.get("value"))

    async def stats(player):
        return [await shown(player, label) for label in ("Hardiness", "Prowess", "Appearance", "Intuition", "Age")]

    assert [await shown(mage, label) for label in ("Age", "Capacity")] == ["20", 35]
    await evening.gm.do("combat.harm", character=fencer[1], damage="5")
    await evening.gm.do("magic.set_pool", character=mage[1], pool="energy", value=3)
    await evening.gm.do("money.adjust", character=giant[1], amount="-300")
    panel = await gm.tab("Table")
    await button(panel, "Set up a regular payment").click()
    await gm.submit({"For": ["Ann", "Bo", "Cy", "Di"], "Amount ($)": 900, "It replaces their other charges": True})
    await button(panel, "Let time pass").click()
    await gm.fill({"Unit": "Months", "Do not stop to ask": False})
    await expect(gm.preview).to_contain_text("$750 → $1,850 (+$1,100)")
    await expect(gm.preview).to_contain_text("$375 → −$125 (−$500)")
    await expect(figure(gm.preview, "HTK healed")).to_contain_text("5")
    await gm.screenshot("mystic-preview")
    assert await shown(fencer, "Money") == "$750"
    await gm.submit()
    await expect(gm.prompt).to_contain_text("Cy cannot pay: Living costs")
    await gm.answer("Waive")
    await expect(gm.page.get_by_role("banner")).to_contain_text("1 March 1995")
    assert [await shown(each, "Money") for each in (fencer, mage, giant)] == ["$1,850", "−$125", "$0"]
    assert [await shown(fencer, "HTK"), await shown(mage, "Energy")] == [20, 35]

    before = [await stats(each) for each in (fencer, mage, giant, ageless)]
    await button(panel, "Let time pass").click()
    await gm.fill({"Unit": "Years", "How long": 10})
    await expect(gm.preview).to_contain_text("Job review")
    await gm.submit()
    await ann.tab("Log")
    await expect(ann.card("2005")).to_contain_text("Age 40: Hardiness −1, Prowess −2, Appearance −1")
    await expect(ann.card("2005")).to_contain_text("Job review")
    await ann.card("2005").get_by_text("In and out").scroll_into_view_if_needed()
    await ann.screenshot("mystic-digest-phone")
    assert await ann.overflow() == []
    assert (await stats(fencer), await shown(fencer, "Light Swords")) == ([19, 23, 14, 20, "45"], 123)
    assert await stats(giant) == [20, 15, 14, 19, "30"]
    assert [await stats(each) for each in (mage, ageless)] == [[20, 20, 15, 20, "30"]] * 2

    await gm.page.get_by_role("button", name=re.compile("^Undo")).first.click()
    await expect(figure(await ann.sheet("Ann", "Money"), "Money")).to_contain_text("$1,850")
    assert [await stats(each) for each in (fencer, mage, giant, ageless)] == before

    await button(panel, "Let time pass").click()
    await gm.submit({"Unit": "Years", "How long": 10})
    await expect(figure(await ann.sheet("Ann", "Sheet"), "Light Swords")).to_contain_text("123%")
    assert await stats(fencer) == [19, 23, 14, 20, "45"]
