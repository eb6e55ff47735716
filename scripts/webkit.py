"""Play the main journey in WebKitGTK, as a game master and as a player on a screen 360 px wide.

It stands in for an iPhone and is not one: the engine is Safari's, but touch arrives as a mouse.
It needs Debian's webkit2gtk-driver, xvfb, xauth and dbus-x11, and selenium:

    pip install --target /tmp/selenium selenium
    PYTHONPATH=/tmp/selenium python scripts/webkit.py [FOLDER]

Every step is run, and the failures are listed. FOLDER gets pictures of both pages at each failure.
Clicks are the driver's own, as a scripted one misses a button that moves while it is pressed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.webelement import WebElement
from trial import Server, listening, require, run

T = TypeVar("T")
PHONE, DESK = (360, 780), (1366, 850)
PATIENCE = 10
"""Seconds."""
CAST = """character Mira --physique 10 --agility 14 --intellect 10 --willpower 10
character Oren --physique 10 --agility 10 --intellect 10 --willpower 10
item Mira pistol --damage 1d6
opponent Hound --hd 1 --vitality 500
"""
# Without this, the browser's own toolbar keeps a window 447 px wide.
NARROW_WINDOWS = "* { min-width: 0; padding: 0; margin: 0; }"
IN_XVFB = "ROLLKEEPER_IN_XVFB"
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
FIND = """
const [selector, words] = arguments;
const says = (each) => `${each.textContent} ${each.getAttribute("aria-label") ?? ""}`;
const folded = (each) => each.closest("details:not([open]) > :not(summary)");
return [...document.querySelectorAll(selector)].filter((each) =>
  each.getClientRects().length && getComputedStyle(each).visibility === "visible" &&
  !folded(each) && says(each).replace(/\\s+/g, " ").includes(words));
"""


class StepError(Exception):
    pass


def until(look: Callable[[], T | None], failure: str) -> T:
    deadline, why = time.monotonic() + PATIENCE, ""
    while time.monotonic() < deadline:
        try:
            if found := look():
                return found
        except NOT_YET as error:
            why = f" ({type(error).__name__})"
        time.sleep(0.1)
    raise StepError(failure + why)


@dataclass
class Page:
    """All that the journey knows of how a page is laid out."""

    driver: webdriver.WebKitGTK

    def all(self, selector: str, words: str = "") -> list[WebElement]:
        """Those that are shown, and have the words."""
        return self.driver.execute_script(FIND, selector, words)

    def see(self, selector: str, words: str = "") -> WebElement:
        return until(lambda: self.all(selector, words), f"no {selector} shows {words!r}")[0]

    def lose(self, selector: str, words: str = "") -> None:
        until(lambda: not self.all(selector, words), f"{selector} still shows {words!r}")

    def click(self, selector: str, words: str = "") -> None:
        def clicked() -> bool:
            for each in self.all(selector, words)[:1]:
                held = "true" in map(each.get_dom_attribute, ("aria-disabled", "aria-busy"))
                if each.is_enabled() and not held:
                    each.click()
                    return True
            return False

        until(clicked, f"no {selector} with {words!r} can be pressed")

    def press(self, words: str, within: str = "body") -> None:
        self.click(f"{within} button", words)

    def tool(self, words: str) -> None:
        closed = "#more-tools:not([open]) > summary"
        if not self.all("button", words) and self.all(closed):
            self.click(closed)
        self.press(words)

    def view(self, name: str, selector: str) -> None:
        """A phone shows one view at a time."""
        if not self.all(selector):
            self.press(name, "nav")
        self.see(selector)

    def submit(self) -> None:
        self.click("#dialog footer .primary")
        self.lose("#dialog")

    def close_dialog(self) -> None:
        if self.all("#dialog"):
            self.press("Close", "#dialog")

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.driver.execute_script(script, selector)

    def hear(self, words: str) -> None:
        """The newest entry has the words, whether or not the feed is in view."""
        until(
            lambda: any(words in each for each in self.texts("#feed > li:first-child")),
            f"the newest entry does not say {words!r}",
        )

    def top_of(self, element: WebElement) -> float:
        script = "return arguments[0].getBoundingClientRect().top"
        return self.driver.execute_script(script, element)


@dataclass
class Table:
    gm: Page
    player: Page
    server: Server
    join_url: str

    def command(self, line: str) -> None:
        status, answer = self.server.send(line)
        if status != 200:
            raise StepError(f"{line} was refused: {answer}")

    def hear(self, words: str) -> None:
        self.gm.hear(words)
        self.player.hear(words)


def join(table: Table) -> None:
    player = table.player
    player.driver.get(table.join_url)
    player.see("#name").send_keys("Ann")
    player.press("Join the table")
    player.see("#sheet", "Mira")
    if (width := player.driver.execute_script("return innerWidth")) != PHONE[0]:
        raise StepError(f"the player's window is {width} px wide")


def take_a_character(table: Table) -> None:
    table.player.press("Mira", "#sheet")
    table.player.see("#sheet h2", "Mira")


def add_an_item_by_preset(table: Table) -> None:
    player = table.player
    player.press("Add item", "#sheet")
    preset = player.see("#dialog [data-preset]").get_dom_attribute("data-preset")
    player.click("#dialog [data-preset]")
    player.see("#dialog [data-preset][aria-pressed=true]")
    player.submit()
    player.hear(f"Mira has {preset}")


def make_a_called_roll(table: Table) -> None:
    table.gm.tool("Call for a roll")
    table.gm.click("#dialog label", "Agility")
    table.gm.click("#dialog summary", "More options")
    table.gm.see("#dialog #field-stakes").send_keys("the hull gives way")
    table.gm.submit()
    table.player.see("#prompts", "the hull gives way")
    table.player.press("Agility", "#prompts")
    table.hear("Mira tests")


def start_a_fight(table: Table) -> None:
    table.gm.tool("Start a fight")
    table.hear("Round 1")


def attack(table: Table) -> None:
    table.player.view("Sheet", "#sheet")
    table.player.press("pistol", "#sheet")
    table.hear("Hound")


def answer_a_question(table: Table) -> None:
    # Only a critical is sure to ask one, so its die is given.
    # The last attack may have asked one by chance.
    table.server.send("answer --all --skip")
    table.command("attack Mira Hound --with pistol --faces 14")
    choice = "The most that the weapon can do"
    table.player.see("#prompts", choice)
    table.player.press(choice, "#prompts")
    table.player.lose("#prompts", choice)


def undo(table: Table) -> None:
    table.command("note A mistake")
    table.gm.hear("A mistake")
    table.gm.tool("Undo")
    table.gm.hear("Undone")


def drag_the_turn_order(table: Table) -> None:
    gm = table.gm
    gm.tool("Turn order")
    last, first = gm.see("#dialog li b", "Hound"), gm.see("#dialog li b", "Mira")
    ActionChains(gm.driver).click_and_hold(last).move_to_element(first).release().perform()
    if selected := gm.driver.execute_script("return String(getSelection())"):
        raise StepError(f"dragging selected {selected!r}")
    gm.submit()
    table.hear("The turn order is Hound, Mira")


def keep_a_place_in_the_feed(table: Table) -> None:
    for number in range(30):
        table.command(f"note Line {number}.")
    table.hear("Line 29.")
    table.player.view("Feed", "#feed")
    pages = {"the game master": table.gm, "the player": table.player}
    read = {who: page.see("#feed > li", "Line 10.") for who, page in pages.items()}
    for who, page in pages.items():
        page.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", read[who])
    time.sleep(1)
    before = {who: page.top_of(read[who]) for who, page in pages.items()}
    for sides in (17, 18, 19):
        table.command(f"roll 1d{sides}")
        table.hear(f"1d{sides}")
    time.sleep(1)
    moves = {who: round(page.top_of(read[who]) - before[who]) for who, page in pages.items()}
    if lost := [f"{move} px for {who}" for who, move in moves.items() if abs(move) > 2]:
        raise StepError(f"the entry being read moved {' and '.join(lost)}")


STEPS = (
    join,
    take_a_character,
    add_an_item_by_preset,
    make_a_called_roll,
    start_a_fight,
    attack,
    answer_a_question,
    undo,
    drag_the_turn_order,
    keep_a_place_in_the_feed,
)


@contextmanager
def window(size: tuple[int, int]) -> Iterator[Page]:
    program = shutil.which("WebKitWebDriver")
    places = ("lib*/webkit*gtk-*/MiniBrowser", "lib/*/webkit*gtk-*/MiniBrowser")
    browser = next((found for place in places for found in Path("/usr").glob(place)), None)
    require(program and browser, "there is no WebKitGTK to drive: install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
        driver.set_window_size(*size)
        yield Page(driver)


def play(table: Table, pictures: Path | None) -> list[str]:
    failures, pages = [], {"gm": table.gm, "player": table.player}
    for step in STEPS:
        name = step.__name__.replace("_", " ")
        try:
            step(table)
            print(f"ok      {name}", flush=True)
        except (StepError, exceptions.WebDriverException) as error:
            print(f"FAILED  {name}", flush=True)
            failures.append(f"{name}: {str(error).strip()}")
            for who, page in pages.items():
                with suppress(StepError, exceptions.WebDriverException):
                    if pictures:
                        pictures.mkdir(parents=True, exist_ok=True)
                        page.driver.save_screenshot(pictures / f"{step.__name__}-{who}.png")
                    page.close_dialog()
    return failures


def journey(folder: Path, pictures: Path | None) -> list[str]:
    (styles := folder / "config/gtk-3.0").mkdir(parents=True)
    (styles / "gtk.css").write_text(NARROW_WINDOWS)
    for kind in ("config", "cache", "data"):
        os.environ[f"XDG_{kind.upper()}_HOME"] = str(folder / kind)
    path = folder / "trial.rollkeeper"
    require(run("new", path, "--game", "solar")[0] == 0, "new was refused")
    status, answers = run("-c", path, "play", "-", input=CAST.encode())
    require(status == 0, f"the cast was refused: {answers[-1:]}")
    with ExitStack() as stack:
        links = stack.enter_context(listening(path))["tables"][0]
        gm, player = (stack.enter_context(window(size)) for size in (DESK, PHONE))
        gm.driver.get(links["gm_url"])
        return play(Table(gm, player, Server(links), links["join_url"]), pictures)


def main() -> int:
    if IN_XVFB not in os.environ:
        require(shutil.which("xvfb-run"), "there is no xvfb-run: install xvfb and xauth")
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
        settings = {**os.environ, IN_XVFB: "1", "GDK_BACKEND": "x11"}
        return subprocess.call([*screen, sys.executable, *sys.argv], env=settings)
    with ExitStack() as stack:
        # The desktop's portal mounts a folder in it, which TemporaryDirectory fails on.
        stack.callback(shutil.rmtree, folder := tempfile.mkdtemp(), ignore_errors=True)
        failures = journey(Path(folder), Path(sys.argv[1]) if sys.argv[1:] else None)
    print(f"{len(STEPS) - len(failures)} of {len(STEPS)} steps passed.", *failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
