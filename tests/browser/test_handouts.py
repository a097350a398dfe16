"""Handouts, private notes and the table's sound."""

import io
import wave

from playwright.async_api import expect

from tests.browser.pages import PHONE, button
from tests.support.maps import encoded, two_rooms

LETTER = """# To the harbour master

| Cargo | Crates |
|---|--:|
| Tea | 12 |

<script>document.title = "run"</script> <img src="/stray.png"> ![seal](/stray.png)
[a trap](javascript:alert(1)) [the charts](/charts)
"""


async def two_seats(server, people, **options):
    table = await server.new_table("freeform")
    seat = await server.new_seat(table, "Ann")
    return await people.sit(server, table["gm_token"]), await people.sit(server, seat["token"], **options)


async def test_a_handout_is_written_shared_and_withdrawn(server, people):
    gm, ann = await two_seats(server, people, **PHONE)
    await button(await gm.tab("Handouts"), "New handout").click()
    await gm.fill({"Title": "A letter", "Text": LETTER}, gm.page)
    await gm.choose_file(button(gm.page, "Add pictures").click(), "plan.png", encoded(two_rooms()))
    await expect(button(gm.page, "Remove plan")).to_be_visible()
    await gm.reload()
    await button(gm.page, "Save").click()
    await button(gm.page, "Share with everyone").click()

    await button(await ann.tab("Handouts"), "A letter").click()
    page = ann.page.get_by_role("article", name="A letter")
    await expect(page.get_by_role("heading", name="To the harbour master")).to_be_visible()
    await expect(page.get_by_role("cell", name="12")).to_have_css("text-align", "right")
    await expect(page).to_contain_text('<script>document.title = "run"</script> <img src="/stray.png">')
    await expect(page.locator("img")).to_have_js_property("naturalWidth", 1200)
    await expect(page.get_by_role("link")).to_have_text(["seal", "the charts"])
    assert await ann.overflow() == []

    await button(gm.page, "Edit").click()
    await gm.fill({"Text": ("é" * 29 + " ") * 4600 + "\n\n*The end*"}, gm.page)  # Too long for a socket message.
    await button(gm.page, "Save").click()
    await expect(page.locator("em")).to_have_text("The end")
    await button(gm.page, "Withdraw").click()
    await expect(ann.page.get_by_role("region", name="From the GM")).to_contain_text("Nothing yet.")


async def test_notes_are_private_and_the_sound_is_muted_locally(server, people):
    gm, ann = await two_seats(server, people)
    await button(await ann.tab("Handouts"), "New note").click()
    await ann.fill({"Title": "Suspects", "Text": "The **butler**"}, ann.page)
    await button(ann.page, "Save").click()
    await expect(ann.page.locator(".markdown strong")).to_have_text("butler")

    with wave.open(rain := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000))
    await gm.choose_file(button(await gm.tab("Handouts"), "Add a sound").click(), "rain.wav", rain.getvalue())
    await button(gm.page, "Play rain").click()
    audio = ann.page.locator("audio")
    await expect(audio).to_have_js_property("duration", 1)
    await expect(audio).to_have_js_property("paused", False)
    await ann.page.get_by_label("Volume on this device").fill("0.5")
    await expect(audio).to_have_js_property("volume", 0.25)
    await button(ann.page, "Mute").click()
    await expect(audio).to_have_js_property("muted", True)
    await expect(gm.page.locator("audio")).to_have_js_property("muted", False)
    await button(gm.page, "Stop").click()
    await expect(audio).to_have_count(0)
    assert "butler" not in await gm.received()
