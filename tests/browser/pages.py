"""A person at a browser, who finds things as a screen reader would: by role and name."""

import io
import os
import re
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
AXE = Path(__file__).parents[2] / "web_client" / "node_modules" / "axe-core" / "axe.min.js"

# Chromium logs these by itself while the server is away.
_OUTAGE = re.compile(r"WebSocket connection to .* failed")


class Person:
    """One tab. `errors` holds what its console complained of, and `received()` all that the server sent it."""

    def __init__(self, page, server, *, has_touch=False):
        self.page, self.server, self.has_touch = page, server, has_touch
        self.errors, self.frames, self._responses, self._bodies = [], [], [], []
        self._expected = [_OUTAGE]
        self._keys_only = False
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._logged)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(str(frame))))
        page.on("response", lambda response: self._responses.append(response))

    def _logged(self, message):
        if message.type == "error" and not any(pattern.search(message.text) for pattern in self._expected):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def expect_error(self, pattern):
        """For a test that provokes one, such as an HTTP refusal."""
        self._expected.append(re.compile(pattern))

    async def received(self):
        """Every socket frame and HTTP body so far, but for map tiles, as one text."""
        await self._read_responses()
        return "\n".join([*self.frames, *self._bodies])

    async def _read_responses(self):
        """Chromium forgets a page's bodies when it leaves that page."""
        while self._responses:
            response = self._responses.pop()
            if response.ok and "/tiles/" not in response.url and not response.url.startswith("blob:"):
                self._bodies.append((await response.body()).decode(errors="replace"))

    async def put_away_the_mouse(self):
        """From the next page on, any use of a pointer fails the test."""
        self._keys_only = True
        await self.page.add_init_script("addEventListener('pointerdown', () => console.error('Mouse used'), true)")

    async def press(self, control, key="Enter"):
        """With a key, a finger or the mouse: whichever this person uses."""
        if not self._keys_only:
            await (control.tap() if self.has_touch else control.click())
            return
        await self.page.keyboard.press("Shift")  # So that the browser knows that a keyboard is in use.
        await control.focus()
        assert await control.evaluate("(it) => getComputedStyle(it).outlineStyle") != "none"
        await control.press(key)

    # Getting to a table

    async def open(self, link=""):
        """A whole link, or what follows the server's address, such as `#/host/KEY`."""
        await self._read_responses()
        await self.page.goto(link if link.startswith(("http", "about:")) else f"{self.server.url}/{link}")
        return self

    async def seated(self):
        await expect(self.panel_tabs).to_be_visible(timeout=30_000)
        return self

    async def reload(self):
        await self._read_responses()
        await self.page.reload()
        await self.seated()

    # The side panel

    @property
    def panel_tabs(self):
        return self.page.get_by_role("tablist", name="Side panel")

    async def tab(self, name):
        """Opens a tab of the side panel, and returns its page."""
        await self.press(self.panel_tabs.get_by_role("tab", name=name, exact=True))
        return self.page.get_by_role("tabpanel", name=name, exact=True).first

    async def sheet(self, character, tab=None):
        """Opens a character's sheet, on one of its tabs, and returns it."""
        page = await self.tab("Characters")
        sheet = self.page.get_by_role("region", name=f"Sheet: {character}", exact=True)
        if not await sheet.is_visible():
            if await (back := button(page, "All characters")).is_visible():
                await self.press(back)
            await self.press(button(page, character).first)
        if tab:
            await self.press(sheet.get_by_role("tab", name=tab, exact=True))
        return sheet

    async def switch(self, title, *, on=True):
        """Sets a rule on the GM's switchboard, and waits for the server to agree."""
        switch = (await self.tab("Rules")).get_by_role("switch", name=title, exact=True)
        if await switch.is_checked() != on:
            await switch.click()
        await expect(switch).to_have_attribute("aria-busy", "false")
        if await self.form.filter(has_text=f": {title}").count():
            await self.submit()
        await expect(switch).to_be_checked(checked=on)

    async def say(self, text):
        box = (await self.tab("Log")).get_by_label("Message", exact=True)
        await box.fill(text)
        await box.press("Enter")

    def card(self, text):
        """The latest message that holds this text. The Log tab must be open."""
        return self.page.locator(".log").get_by_role("article").filter(has_text=text).last

    # The map

    def token(self, name):
        return self.page.get_by_role("application").get_by_role("button", name=re.compile(f"^{re.escape(name)},"))

    async def select(self, name):
        """Clicks a token, and returns the bar with its status and actions."""
        await self.press(self.token(name))
        return self.page.get_by_role("region", name=f"Selected: {name}", exact=True)

    async def point(self, x, y):
        """Where a position on the scene, in cells, is on the screen."""
        box = await self.page.locator(".ground").bounding_box()
        columns = int((await self.page.locator(".gridlines").get_attribute("viewBox")).split()[2])
        cell = box["width"] / columns
        return box["x"] + x * cell, box["y"] + y * cell

    async def drag(self, name, x, y, *, drop=True):
        await self.token(name).hover()
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.point(x, y), steps=3)
        if drop:
            await self.page.mouse.up()

    async def sweep(self, *places, holding=None):
        """Drags the mouse through these places on the scene, perhaps with a key held."""
        points = [await self.point(*place) for place in places]
        if holding:
            await self.page.keyboard.down(holding)
        await self.page.mouse.move(*points[0])
        await self.page.mouse.down()
        for point in points[1:]:
            await self.page.mouse.move(*point, steps=3)
        await self.page.mouse.up()
        if holding:
            await self.page.keyboard.up(holding)

    async def click(self, x, y):
        await self.page.mouse.click(*await self.point(x, y))

    async def swipe(self, start, end):
        """Each is a list of fingers, as points on the screen."""
        screen = await self.page.context.new_cdp_session(self.page)
        for kind, fingers in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def menu(self, name, item=None):
        """Opens the menu on the map whose name starts with this, and perhaps presses an item."""
        await self.page.locator(".menu").get_by_role("button", name=re.compile(rf"^{name}\b")).first.click()
        items = self.page.locator(".menu-items")
        if item:
            await items.get_by_role("button", name=re.compile(f"^{re.escape(item)}")).click()
        return items

    async def tool(self, name, *choices):
        """Takes up a tool of the map, presses some of its options, and returns them all."""
        handle = button(self.page.get_by_role("group", name="Map tools"), name)
        if await handle.get_attribute("aria-pressed") == "false":
            await handle.click()
        options = self.page.get_by_role("region", name=f"Tool: {name}")
        for choice in choices:
            await button(options, choice).click()
        return options

    async def choose_file(self, opening, name, content):
        """Answers the file chooser that this awaitable opens."""
        async with self.page.expect_file_chooser() as chooser:
            await opening
        await (await chooser.value).set_files({"name": name, "mimeType": "", "buffer": content})

    async def colours(self, *places):
        """What is on the screen at these places on the scene."""
        picture = Image.open(io.BytesIO(await self.page.screenshot())).convert("RGB")
        return [picture.getpixel(tuple(map(int, await self.point(*place)))) for place in places]

    @property
    def heard(self):
        """What a screen reader was last told."""
        return self.page.locator(".spoken p").last

    # Forms, prompts and notices

    @property
    def form(self):
        """The form on top."""
        return self.page.locator("dialog.form[open]")

    @property
    def modal(self):
        return self.page.locator("dialog.modal")

    @property
    def preview(self):
        return self.form.locator(".preview")

    async def fill(self, values, within=None):
        """Sets fields by their labels: text, numbers, True or False, an option's label, or a list of labels."""
        for label, value in values.items():
            await set_field(within or self.form, label, value)

    async def submit(self, values=None):
        """Fills the form on top, sends it, and waits for it to close."""
        await self.fill(values or {})
        title = await self.form.get_attribute("aria-labelledby")
        await self.press(self.form.locator("button[type=submit]"))
        await expect(self.page.locator(f'dialog[aria-labelledby="{title}"]')).to_have_count(0)

    @property
    def prompt(self):
        """The first prompt that this seat is asked."""
        return self.page.locator(".prompt").first

    async def answer(self, option):
        """Presses the prompt's button whose label starts with this."""
        await self.press(self.prompt.get_by_role("button", name=re.compile(f"^{re.escape(option)}")).first)

    def notice(self, text):
        return self.page.locator(".notice").filter(has_text=text)

    @property
    def outage(self):
        return self.page.get_by_text("The connection is lost")

    # Looks

    async def overflow(self):
        """What sticks out sideways, or is cut off by the window's edge. The map is meant to."""
        return await self.page.evaluate(
            """() => [...document.querySelectorAll("#app *")]
                .filter((each) => !each.closest(".world, .grid table, .unseen"))
                .filter((each) => {
                    const box = each.getBoundingClientRect();
                    return box.width && (box.left < -1 || box.right > document.documentElement.clientWidth + 1);
                })
                .map((each) => each.outerHTML.slice(0, 120))"""
        )

    async def barriers(self):
        """The serious faults that axe-core finds."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        return await self.page.evaluate(
            """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ nodes }) => nodes.map((node) => `${node.html.slice(0, 150)} ${node.failureSummary}`))"""
        )

    async def review(self, name):
        """A screen that must fit its window and be open to all."""
        await self.screenshot(name)
        self.errors += [f"{name}: {fault}" for fault in (*await self.overflow(), *await self.barriers())]

    async def screenshot(self, name):
        """Into the screenshots folder, which git ignores. With DROPLEAF_TEST_AUDIT set, in both themes and audited."""
        await self.page.screenshot(path=SCREENSHOTS / f"{name}.png", animations="disabled")
        if os.environ.get("DROPLEAF_TEST_AUDIT"):
            for scheme in ("dark", "light"):
                await self.page.emulate_media(color_scheme=scheme)
                await self.page.screenshot(path=SCREENSHOTS / scheme / f"{name}.png", animations="disabled")
                self.errors += [f"{name}, {scheme}: {each}" for each in await self.barriers()]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def set_field(within, label, value):
    control = within.get_by_label(label, exact=True).first
    await control.wait_for(state="attached")
    if not await control.is_visible():
        await within.get_by_text("More options").click()
    match await control.evaluate("(element) => element.type"):
        case "checkbox":
            await control.set_checked(value)
        case "select-one":
            labels = await control.locator("option").all_text_contents()
            starting = [index for index, text in enumerate(labels) if text.startswith(value)]
            assert starting, f"{label} offers {labels}"
            await control.select_option(index=labels.index(value) if value in labels else starting[0])
        case "fieldset":
            for each in [value] if isinstance(value, str) else value:
                await control.get_by_label(re.compile(f"^{re.escape(each)}")).first.check()
        case "file":
            await control.set_input_files(value)
        case _:
            await control.fill(str(value))
            await control.blur()


def figure(within, label):
    return within.locator(".figure").filter(has_text=re.compile(f"^{re.escape(label)}")).first


def shows(person, name, text):
    return expect(person.token(name)).to_have_accessible_name(re.compile(text))


async def add_entry(gm, table, like, values):
    """A row of the GM's own in one of the book's tables."""
    await button(await gm.tab("Rules"), "Edit the book's tables").click()
    await gm.fill({"Table": table, "Search": like})
    await button(gm.preview, f"Edit {like}").click()
    await gm.submit({"Save as a new entry": True, **values})
    await gm.page.keyboard.press("Escape")


async def take_link(person):
    link = await person.modal.get_by_label("Link").input_value()
    await button(person.modal, "Close").click()
    return link
