"""A GM and two players, each in a browser of their own, fight under each book."""

import re
from dataclasses import dataclass

import pytest
from playwright.async_api import expect

from tests.browser.pages import PHONE, button
from tests.browser.tables import Demo


@dataclass
class Book:
    id: str
    hero: str
    friend: str
    foe: str
    lurker: str
    aim: str
    aimed_chance: str
    defence: str
    damage_dice: tuple[int, ...]
    hero_whole: str
    hero_hurt: str


# Mystic Earth: 125 less 30 for an arm. The foe's rapier does 4 + 8 to a fencer with no armour.
MYSTIC = Book(
    "mystic", "Fencer", "Detective", "Duellist", "Lookout", "Arm", "95%", "Save", (4,), "30 of 30", "18 of 30"
)
# Percentile: 60 less 20 for aiming. The foe's axe lands on a leg and does 5, of which leather stops 2.
PERCENTILE = Book(
    "percentile",
    "Sellsword",
    "Spearbearer",
    "Bandit",
    "Cutthroat",
    "Left leg",
    "40",
    "Parry",
    (95, 1),
    "45 of 45",
    "42 of 45",
)
HIT, FAILED_DEFENCE = 14, 94
SECRET_NAME = "Quillon Vesk"  # No list of skills or jobs could hold it by chance.


def health(person, name, text):
    return expect(person.token(name)).to_have_accessible_name(re.compile(text))


@pytest.mark.parametrize("book", [MYSTIC, PERCENTILE], ids=lambda book: book.id)
async def test_a_fight(server, people, book):
    demo = await Demo.lay(server, book.id)
    await demo.gm.do("token.update", token=demo.token(book.lurker)["id"], name=SECRET_NAME)
    gm = await people.sit(server, demo.gm_token)
    ann = await people.sit(server, await demo.player("Ann", book.hero), **PHONE)
    ben = await people.sit(server, await demo.player("Ben", book.friend), color_scheme="dark")
    await demo.start_fight(book.hero, book.foe)
    secrets = [SECRET_NAME, demo.character(SECRET_NAME)["id"], demo.token(SECRET_NAME)["id"]]
    await expect(gm.token(SECRET_NAME)).to_have_accessible_name(re.compile("hidden"))

    # An aimed attack on the nearest foe, with its chance shown first.
    await button(await ann.select(book.hero), "Attack").click()
    await ann.fill({"Aim": book.aim})
    await expect(ann.preview.locator(".figure").first).to_contain_text(book.aimed_chance)
    assert await ann.overflow() == []
    await ann.screenshot(f"fight-{book.id}-phone-attack")
    server.dice.add(HIT)
    await ann.submit()
    await expect(ben.page.get_by_text(f"Waiting for the GM ({book.foe})")).to_be_visible()
    server.dice.add(15)
    await gm.answer(book.defence)
    first = ben.card(f"{book.hero} attacks {book.foe}")
    await expect(first).to_contain_text("Stopped")
    await first.locator("summary").first.click()
    await expect(first.get_by_role("row", name="Aimed at the")).to_be_visible()
    await button(ann.page, "End turn").click()

    # The foe strikes back, and the prompt outlives a reload and a restart.
    await health(gm, book.foe, "Acting")
    await button(await gm.select(book.foe), "Attack").click()
    server.dice.add(HIT)
    await gm.submit()
    await expect(ann.prompt).to_contain_text(f"{book.hero}: defend yourself")
    await expect(ben.page.get_by_text(f"Waiting for Ann ({book.hero})")).to_be_visible()
    await ann.reload()
    await expect(ann.prompt).to_be_visible()
    assert await ann.overflow() == []
    await ann.screenshot(f"fight-{book.id}-phone-prompt")
    await server.stop()
    for person in (gm, ann, ben):
        await expect(person.outage).to_be_visible()
    await server.start()
    for person in (gm, ann, ben):
        await expect(person.outage).to_be_hidden()

    # A double tap rolls once.
    server.dice.add(FAILED_DEFENCE, *book.damage_dice)
    await ann.prompt.get_by_role("button", name=re.compile(f"^{book.defence}")).dblclick()
    for person in (gm, ann, ben):
        await health(person, book.hero, book.hero_hurt)
    second = f"{book.foe} attacks {book.hero}"
    await expect(gm.card(second).get_by_text("Fails")).to_have_count(1)
    await ben.screenshot(f"fight-{book.id}-dark")

    # The GM goes back to the defence, and then takes back the whole attack.
    await gm.card(second).get_by_role("button", name="defend yourself").click()
    await health(ben, book.hero, book.hero_whole)
    await expect(ann.prompt).to_be_visible()
    server.dice.add(FAILED_DEFENCE, *book.damage_dice)
    await ann.answer(book.defence)
    await health(gm, book.hero, book.hero_hurt)
    await button(gm.card(second), f"Undo: {second}").dblclick()
    for person in (gm, ann, ben):
        await health(person, book.hero, book.hero_whole)
    await expect(ben.card(second)).to_contain_text("Undone")
    await expect(first).not_to_contain_text("Undone")

    await expect(await gm.tab("Fight")).to_contain_text(SECRET_NAME)
    await expect(await ben.tab("Fight")).to_contain_text(book.foe)
    for secret in secrets:
        assert secret in await gm.received()
        for player in (ann, ben):
            assert secret not in await player.received()


async def test_a_hidden_foe_cannot_be_found_by_poking(server, people):
    demo = await Demo.lay(server, "mystic")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await demo.start_fight("Fencer")
    await demo.gm.do("scene.update", scene=demo.token("Lookout")["scene"], grid="hex_pointy")

    in_view = len(demo.gm.all("token")) - 1
    x, y = demo.place_of("Lookout")
    await ann.click(x, y)
    await ann.sweep((x - 0.6, y - 0.6), (x + 0.6, y + 0.6), holding="Shift")
    await expect(ann.heard).to_have_text("0 tokens selected.")
    await ann.tool("Area")
    await ann.sweep((x, y), (x + 1, y))
    await expect(ann.heard).to_have_text("Nobody is in the area.")
    await ann.tool("Move")
    await expect(ann.page.locator(".selection")).to_have_count(0)
    await button(ann.page, "Tokens").click()
    await expect(ann.page.locator(".menu-item")).to_have_count(in_view)
    await ann.page.keyboard.press("Escape")
    await expect((await ann.tab("Fight")).get_by_role("listitem")).to_have_count(in_view)

    # A clicked token becomes the target. When it is hidden, the form does not slip over to another.
    await button(await ann.select("Fencer"), "Attack").click()
    await expect(ann.form.get_by_label("Target", exact=True).locator("option")).to_have_count(in_view - 1)
    await ann.token("Thug").click()
    await expect(ann.form.get_by_label("Target", exact=True)).to_have_value(demo.character("Thug")["id"])
    await demo.gm.do("token.update", token=demo.token("Thug")["id"], hidden=True)
    await expect(ann.token("Thug")).to_have_count(0)
    await button(ann.form, "Attack").click()
    nobody = await demo.gm.send("combat.attack", attacker=demo.character("Fencer")["id"], target="nobody")
    await expect(ann.form.get_by_role("alert")).to_have_text(nobody["error"]["message"])
    assert demo.character("Lookout")["id"] not in await ann.received()


async def test_a_standing_answer_and_real_dice(server, people):
    demo = await Demo.lay(server, "mystic")
    await demo.gm.do("plugin.enable", plugin="real_dice")
    ann = await people.sit(server, await demo.player("Ann", "Fencer"))
    await ann.page.get_by_label("I roll real dice").check()

    await ann.say("/roll 2d6+1")
    for box, face in zip(await expect_all(ann.modal.get_by_label("d6", exact=True), 2), "35", strict=True):
        await box.fill(face)
    await button(ann.modal, "Use these").click()
    await expect(ann.card("2d6")).to_contain_text("typed")
    await expect(ann.card("2d6").locator(".total")).to_have_text("9")

    blow = {"attacker": demo.character("Duellist")["id"], "target": demo.character("Fencer")["id"]}
    server.dice.add(HIT, 15, HIT, 16)
    await demo.gm.do("combat.attack", **blow)
    await ann.prompt.get_by_label("Always answer this way").check()
    await ann.answer("Save")
    await button(ann.modal, "Roll for me").click()
    await expect(ann.card("Duellist attacks")).to_contain_text(re.compile("15.*Stopped"))
    await expect(ann.card("Duellist attacks")).not_to_contain_text("typed")
    await demo.gm.do("combat.attack", **blow)
    await expect(ann.card("Duellist attacks")).to_contain_text(re.compile("16.*Stopped"))


async def expect_all(locator, count):
    await expect(locator).to_have_count(count)
    return await locator.all()
