"""Four players build their characters."""

from playwright.async_api import expect

from tests.browser.pages import button, figure

PLAIN_YOUTH = (1, 1, 1, 1, 99, 30, 50)  # An only child with one living parent, a good childhood and a public school.


class Builder:
    def __init__(self, party, name):
        self.name, self.person, self._dice = name, party.players[name], party.dice

    async def begin(self, *faces):
        await self.person.press(button(await self.person.tab("Characters"), "New character"))
        await self.person.submit({"Name": self.name})
        self.sheet = await self.person.sheet(self.name)
        await self.roll("Origin", "Roll Construction points", *faces)
        return self

    async def step(self, step, values=None):
        await self.person.sheet(self.name, step)
        await self.person.fill(values or {}, self.sheet)

    async def roll(self, step, name, *faces):
        await self.step(step)
        self._dice.add(*faces)
        await self.person.press(button(self.sheet, name))
        await expect(button(self.sheet, name)).to_have_count(0)

    async def add(self, basket, *names, close=True):
        await self.person.press(button(self.sheet, basket))
        for name in names:
            await self.person.fill({"Search": name})
            await self.person.press(button(self.person.form, f"Add {name}"))
            await expect(button(self.person.form, f"Remove {name}")).to_be_visible()
        if close:
            await self.close()

    async def close(self):
        await self.person.press(button(self.person.form, "Close").first)

    async def finish(self, life, living=None, youth=PLAIN_YOUTH):
        await self.roll("Body", "Roll Handedness", 50)
        await self.roll("Youth", "Roll all of these", *youth)
        await self.roll("Life", "Roll all of these", *life)
        await expect(self.sheet).not_to_contain_text("Past bond")
        await self.step("Work", living and {"How you live": living})
        await self.roll("Work", "Roll Interest rate", 5)
        await self.step("Finish")
        await self.person.press(button(self.sheet, "Finish"))
        await expect(button(self.sheet, "Finish")).to_have_count(0)


async def a_fencer_on_a_phone(party):
    ann, fencer = party.ann, await Builder(party, "Ann").begin(4, 4, 7, 7, 2)
    await ann.reload()
    for person in (ann, party.gm):
        await expect(await person.sheet("Ann")).to_contain_text("4, 4, 7 then 7, 2")
    await expect(button(fencer.sheet, "Roll Construction points")).to_have_count(0)
    await fencer.step("Stats", {"Prowess": 25, "Wealth": 29})
    await expect(figure(fencer.sheet, "Construction points")).to_contain_text("35")
    await ann.review("night-stats-phone")
    await fencer.step("Skills")
    await fencer.add("Add skills", "Light Swords")
    await fencer.step("Skills", {"Ranks": 10, "The skill that you live by": "Light Swords"})
    await expect(figure(fencer.sheet, "Wealth after certificates")).to_contain_text("26")
    await fencer.finish(life=(28, 87, 87))


async def a_mage_whose_link_drops(party):
    bo, mage = party.bo, await Builder(party, "Bo").begin(3, 7, 9)
    await mage.step("Stats", {"Magical Aptitude": 15})
    party.link.cut()
    await expect(bo.outage).to_be_visible()
    await mage.step("Stats", {"Wealth": 13})
    party.link.restore()
    await expect(bo.outage).to_be_hidden()
    await mage.step("Magic", {"Spellcasting ranks": 5})
    await mage.step("Skills")
    await mage.add("Add skills", "Religion", "Meditation")
    await bo.screenshot("night-skills")
    await mage.finish(life=(28, 87), living="Part")


async def a_giant_by_keyboard(party):
    cy, giant = party.cy, await Builder(party, "Cy").begin(3, 7, 9)
    await giant.step("Origin", {"Race": "Giant"})
    await giant.step("Stats", {"Wealth": 20, "Education": 90})
    await expect(cy.page.locator("[aria-live=assertive]")).to_contain_text("overspent by")
    await giant.step("Traits")
    await giant.add("Add disadvantages", "Bloodlust", close=False)
    await cy.fill({"Search": "fight"})
    await expect(cy.form).to_contain_text("Cannot be combined with Bloodlust")
    await cy.review("night-traits")
    await cy.fill({"Search": "Bloodlust"})
    await cy.press(button(cy.form, "Remove Bloodlust"))
    await giant.close()
    await giant.finish(life=(28, 87, 87), living="By", youth=PLAIN_YOUTH[:6])


async def one_who_does_not_age(party):
    ageless = await Builder(party, "Di").begin(3, 7, 9)
    await ageless.step("Stats", {"Wealth": 20})
    await expect(figure(ageless.sheet, "Construction points")).to_contain_text("44")
    await ageless.step("Traits")
    await ageless.add("Add advantages", "Ageless")
    await expect(figure(ageless.sheet, "Construction points")).to_contain_text("29")
    await ageless.finish(life=(28, 28, 87, 87, 87))


async def the_gm_approves(party):
    gm, ann = party.gm, party.ann
    for name in reversed(party.players):
        await button(sheet := await gm.sheet(name), "Approve").click()
    await button(sheet, "Set the age").click()
    await gm.submit({"Age": 35})
    await gm.review("night-sheet")
    assert await party.shown("Bo", "Age", "Capacity") == ["20", 35]
    assert await party.shown("Cy", "Age") == ["20"]

    sheet = await ann.sheet("Ann", "Sheet")
    await expect(sheet).to_contain_text("Set by the GM")
    await ann.press(figure(sheet, "Light Swords").get_by_role("button", name="125%"))
    await expect(sheet.locator(".breakdown")).to_contain_text("Prowess")
    await ann.screenshot("night-sheet-phone")
    await ann.press(button(await ann.sheet("Ann", "Money"), "Shop"))
    await ann.fill({"Search": "rapier"})
    await ann.press(button(ann.form, "Buy Rapier"))
    await expect(figure(ann.form, "Money")).to_contain_text("$500")
    await ann.review("night-shop-phone")
    await ann.press(button(ann.form, "Close").first)

    await ann.fill({"Private notes": "I poisoned the duke"}, await ann.sheet("Ann", "Notes"))
    await ann.reload()
    assert "poisoned" in await party.received_by(ann)
    assert "poisoned" not in await party.received_by(gm, party.bo, party.cy, party.di)
