"""From the link that the server prints to a table with people at it."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button, take_link
from tests.support.server import HOST_KEY

COUNT_CLICKS = "addEventListener('pointerdown', () => sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1, true)"


async def test_the_first_attack_is_within_six_clicks_and_a_seat_is_one_field_and_one_click(start_server, people):
    server = await start_server(base_path="/games/dropleaf")
    gm = await people.arrive(server)
    requests = []
    gm.page.on("request", lambda request: requests.append(request.url))
    await gm.page.add_init_script(COUNT_CLICKS)
    await gm.open(f"#/host/{HOST_KEY}")
    await button(gm.page.get_by_role("region", name="Demo"), "Mystic Earth").click()
    await expect(gm.page.get_by_role("region", name="Things to try")).to_be_visible()
    assert re.fullmatch(f"{server.url}/#/table/\\w+", gm.page.url)

    server.dice.add(42, 90, 4)
    await button(await gm.select("Fencer"), "Attack").click()
    await button(gm.form, "Attack").click()
    await gm.answer("Save")
    await expect(gm.card("Fencer attacks Duellist")).to_contain_text("HTK 30 → 20")
    await expect(gm.page.locator(".spoken")).to_contain_text("rolled 42, against 125%, Hit")
    assert await gm.page.evaluate("Number(sessionStorage.clicks)") <= 6

    await button(gm.page, "Invite").click()
    invite = await take_link(gm)
    ann = await people.arrive(server, invite, **PHONE)
    await expect(ann.page.get_by_label("Your name")).to_be_focused()
    await ann.page.keyboard.type("Ann <b>&")
    assert invite.rpartition("/")[2] not in ann.page.url
    await button(ann.page, "Join").click()
    await ann.seated()
    await button(ann.page, "Play Fencer").click()
    await expect(ann.page.get_by_role("region", name="Sheet: Fencer")).to_contain_text("125%")
    await expect(await gm.tab("People")).to_contain_text("Ann <b>&Online · Fencer")
    await expect(gm.page.get_by_text("A link for players")).to_have_count(1)

    again = await (await people.new_tab(ann)).open(invite)
    await expect(button(again.page, "Carry on as Ann <b>&")).to_be_visible()
    assert all(url.startswith(f"{server.url}/") for url in requests)


async def test_links_are_carried_recovered_and_revoked(server, people):
    host = await people.arrive(server, "")
    host.expect_error("401")
    await host.page.get_by_label("Host key").fill("wrong")
    await button(host.page, "Open").click()
    await expect(host.page.get_by_role("alert")).to_have_text("That is not this server's host key.")
    await host.page.get_by_label("Host key").fill(HOST_KEY)
    await button(host.page, "Open").click()
    await host.fill({"Name": "Thursdays", "Game": "Percentile"}, host.page)
    await button(host.page, "Make the table").click()
    await expect(host.page.get_by_text("No map yet")).to_be_visible()

    await button(await host.tab("People"), "Invite a co-GM").click()
    invite = await take_link(host)
    cleo = await people.arrive(server, invite)
    await cleo.page.get_by_label("Your name").fill("Cleo")
    await cleo.page.keyboard.press("Enter")
    await expect(button(cleo.page, "New scene")).to_be_visible()
    await button(await cleo.tab("People"), "Seat of Cleo").click()
    await button(cleo.page, "Link for another device").click()
    personal = await take_link(cleo)

    other = await people.arrive(server, invite)
    other.expect_error("403")
    await expect(other.page.get_by_role("alert")).to_contain_text("That invite does not work")
    await (await other.open(personal)).seated()
    assert personal.rpartition(".")[2] not in other.page.url
    await expect(await other.tab("People")).to_contain_text("Cleo (you)")

    await button(host.page, "Seat of Cleo").click()
    await button(host.page, "Remove from the table").click()
    await button(host.modal, "Remove").click()
    for person in (cleo, other):
        await expect(person.page.get_by_role("heading", name="You have no seat here")).to_be_visible()
    await button(host.page, "Revoke").click()
    await expect(host.page.get_by_text("A link for players")).to_have_count(0)

    await host.page.get_by_role("link", name="All tables").click()
    await button(host.page, "GM link for Thursdays").click()
    await (await other.open(await take_link(host))).seated()
    await expect(await other.tab("People")).to_contain_text("GM (you)")
