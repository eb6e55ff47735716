"""Takes the README's picture: the game master's screen beside a player's phone."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright
from trial import listening

SCENE = [
    'note "Its last log ends mid-word." --title "The wreck" --to everyone',
    "clock Sandstorm --of 6",
    "tick Sandstorm 4",
    "turn",
    'attack Oren "Rust Hound 1" --faces 9,3',
    'say "Get to the hatch. I will hold them!" --as Oren',
    'attack "Rust Hound 2" Mira --faces 17,4',
    'say "Not without you." --as Mira',
    'call agility Mira --difficulty 2 --stakes "leap the crevasse"',
]
GAP = 24


def picture(page: Page) -> Image.Image:
    page.wait_for_timeout(800)
    return Image.open(io.BytesIO(page.screenshot()))


def take(lobby: str) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm = browser.new_page(viewport={"width": 1400, "height": 820})
        phone = browser.new_page(viewport={"width": 360, "height": 820}, color_scheme="dark")
        gm.goto(lobby)
        gm.locator("[data-sample=solar]").first.click()
        gm.click(".bar [data-dialog=seats]")
        phone.goto(gm.inner_text("#join-link"))
        phone.fill("#name", "Player 1")
        phone.click("text=Join the table")
        phone.click("#no-sheet >> text=Mira")
        gm.click("#lan-on")
        expect(gm.locator("#lan-off")).to_be_visible()
        gm.keyboard.press("Escape")
        for line in SCENE:
            gm.fill("#line", line)
            gm.press("#line", "Enter")
            expect(gm.locator("#line")).to_have_value("")
        gm.locator("#line").blur()
        # A new card opens on the phone, over the sheet.
        expect(phone.locator(".prompt")).to_be_visible()
        phone.keyboard.press("Escape")
        left, right = picture(gm), picture(phone)
    both = Image.new("RGBA", (left.width + GAP + right.width, left.height))
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    return both


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, listening(folder) as printed:
        both = take(printed["url"])
    both.save(Path(__file__).parent.parent / "docs/table.png", optimize=True)


if __name__ == "__main__":
    main()
