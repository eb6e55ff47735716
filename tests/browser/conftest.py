import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import REPORT_HELD_TAPS
from playing import CAST
from serving import Client

expect.set_options(timeout=20_000)
CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
# Chromium would draw its address bar's menus in a process for each window, at the cost of a page.
FLAGS = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding"]
# Pages live for seconds, so optimising their scripts and talking between processes only cost time.
FLAGS += ["--js-flags=--no-opt --no-maglev --single-threaded-gc", "--num-raster-threads=1"]
FLAGS += ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


@pytest.fixture(scope="session")
def browser():
    # With none on the PATH, Playwright looks for its own, and fails if that is missing too.
    found = next(filter(None, map(shutil.which, CHROMIUM)), None)
    with sync_playwright() as playwright:
        if firefox := os.environ.get("FIREFOX"):  # as scripts/firefox.py does
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            browser = playwright.chromium.launch(executable_path=found, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def window(browser):
    """Opens a page on a device of its own. No page may throw, or break its security policy."""
    contexts, faults = [], []

    def open_window(url, *, phone=False, dark=False):
        context = browser.new_context(
            viewport={"width": 360, "height": 740} if phone else {"width": 1366, "height": 800},
            is_mobile=phone,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        contexts.append(context)
        context.add_init_script(REPORT_HELD_TAPS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(url)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def links(served):
    """Of a table of Solar Blades with the usual cast."""
    links = served.links(served.create("Test", "solar"))
    Client.of(links)(CAST["solar"])
    return links


@pytest.fixture
def phone(window):
    """Opens the page of a player who is seated already."""

    def open_phone(links, name, plays=None):
        token = Client.of(links).invite(name, plays).token
        page = window(links["gm_url"].partition("/gm#")[0] + f"/play#{token}", phone=True)
        expect(page.locator("#sheet h2")).to_contain_text(plays or name)
        return page

    return open_phone
