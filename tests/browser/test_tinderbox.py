from playwright.sync_api import expect

from browsing import newest, press, submit, tile
from playing import Playing
from serving import serving


def test_a_strangers_game_has_a_sheet_with_odds_on_the_phone(tinderbox, window, phone, tmp_path):
    play = Playing(tmp_path / "cave.rollkeeper", "tinderbox")
    play("title The Cave\nhorror Crawler")
    play.store.close()
    with serving(tmp_path) as served:
        gm = window(f"{served.address.local}/#{served.token}")
        gm.get_by_role("link", name="The Cave").click()
        ann = phone(served.links(*served.tables.values()), "Ann")
        press(ann, "Make a new delver")
        ann.fill("#field-name", "Wren")
        submit(ann)
        expect(tile(ann, "Dare")).to_contain_text("75%")
        head = ann.locator("#sheet-tallies")
        expect(head.get_by_role("img", name="Dread 0")).to_be_visible()
        expect(head).not_to_contain_text("Light")
        tile(ann, "Attack").tap()
        expect(newest(gm)).to_contain_text("Wren smites Crawler")
        expect(newest(gm).locator(".bands")).to_contain_text("4–5 scrape")
