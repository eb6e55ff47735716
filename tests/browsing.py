"""What people do on the table's page."""

import os

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

# The package's own call loads axe afresh each time, and carries back a report of every rule.
_FAULTS = """async () => {
  const place = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const options = { resultTypes: ["violations"], selectors: false, preload: false };
  return (await axe.run(place, options)).violations
    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 150))]);
}"""


REPORT_HELD_TAPS = """addEventListener("click", ({ target }) => {
  if (target.closest("[aria-disabled=true]")) console.debug("held tap");
}, true);"""


def press(place, name):
    """Press again if an update came just before the click, and the page's guard ignored it."""
    button, heard = place.get_by_role("button", name=name).first, ["held tap"]

    def hear(message):
        heard.append(message.text)

    button.page.on("console", hear)
    while "held tap" in heard:
        heard.clear()
        button.click()
    button.page.remove_listener("console", hear)


def tool(page, name):
    """One of the game master's rarer tools."""
    page.click("#more-tools > summary")
    page.locator("#more-tools :is(button, label)", has_text=name).click()


def turn_to(page, words):
    """Show the waiting thing that has these words."""
    wanted = page.locator(".prompt", has_text=words)
    expect(wanted).to_have_count(1)
    for _ in page.locator(".prompt").all():
        if not wanted.is_visible():
            page.click("#next-waiting")
    expect(wanted).to_be_visible()
    return wanted


def command(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")
    expect(page.locator("#line")).to_have_value("")


def join(page, name, plays=None):
    page.get_by_label("Your name").fill(name)
    press(page, "Join the table")
    if plays:
        press(page.locator("#no-sheet"), plays)
        expect(page.locator("#sheet h2")).to_have_text(plays)
    return page


def newest(page):
    return page.locator("#feed > li").first


def tile(page, name):
    return page.locator(".roll", has_text=name).first


def submit(page):
    page.click("#dialog footer .primary")
    expect(page.locator("#dialog form:is([data-verb], [data-edits])")).to_be_hidden()


def give_faces(page, *faces):
    expect(page.locator("#dice input:visible")).to_have_count(len(faces))
    expect(page.locator("#dice input").first).to_have_value("")
    for box, face in zip(page.locator("#dice input").all(), faces, strict=True):
        box.fill(str(face))
    press(page, "Use these dice")


def check_access(page):
    """axe finds nothing, and nothing sticks out sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def tap(target):
    """Playwright's touch does nothing in a stock Firefox."""
    if "FIREFOX" in os.environ:
        target.click()
    else:
        target.tap()
