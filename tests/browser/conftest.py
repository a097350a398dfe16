"""One Chromium for each worker, and a context of its own for each person. A console error fails the test."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.pages import DESKTOP, Person

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_PATIENCE_MS = 15_000

expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """It outlives the tests' event loops, so each test connects afresh."""
    with running_chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@contextmanager
def running_chromium(profile):
    """Its debugging address."""
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "The browser tests need Chromium on the PATH."
    flags = [
        "--headless",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),  # Chromium will not start as root with it.
        "--no-first-run",
        "--no-startup-window",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-extensions",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-background-timer-throttling",
        "--disable-renderer-backgrounding",
        "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
        "--remote-debugging-port=0",
        f"--user-data-dir={profile}",
    ]
    process = subprocess.Popen([program, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        note = profile / "DevToolsActivePort"
        while not (note.exists() and "\n" in note.read_text()):
            assert process.poll() is None, "Chromium did not start."
            time.sleep(0.05)
        yield f"http://127.0.0.1:{note.read_text().split()[0]}"
    finally:
        process.terminate()
        process.wait()


class People:
    """Each call opens a browser context. Its options are Playwright's, such as `**PHONE` or `color_scheme`."""

    def __init__(self, browser):
        self._browser = browser
        self.everyone = []

    async def arrive(self, server, link=None, **options):
        context = await self._browser.new_context(**{"reduced_motion": "reduce", **DESKTOP, **options})
        context.set_default_timeout(2 * _PATIENCE_MS)
        person = Person(await context.new_page(), server, has_touch=options.get("has_touch", False))
        self.everyone.append(person)
        return person if link is None else await person.open(link)

    async def sit(self, server, token, **options):
        """At the table, in the seat that this token opens."""
        return await (await self.arrive(server, f"#/seat/{token}", **options)).seated()

    async def new_tab(self, person):
        self.everyone.append(twin := Person(await person.page.context.new_page(), person.server))
        return twin


@pytest.fixture
async def people(chromium, start_server):
    """It asks for `start_server` so that the pages close before any server does."""
    async with async_playwright() as playwright:
        people = People(await playwright.chromium.connect_over_cdp(chromium))
        yield people
        for context in {person.page.context for person in people.everyone}:
            await context.close()
    errors = [error for person in people.everyone for error in person.errors]
    assert not errors, "\n".join(errors)
