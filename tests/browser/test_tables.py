"""Roll tables in Chromium."""

from playwright.sync_api import expect

from browsing import check_access, press, submit
from serving import Client

TRAP = "<img src=x onerror=alert(1)>"


def test_tables_are_previewed_stored_edited_drawn_and_downloaded(served, window, phone):
    links = served.links(served.create("Dunes", "hits"))
    gm, page = Client.of(links), window(links["gm_url"])
    dialog = page.locator("#dialog")
    for name in ("Menu", "Roll tables"):
        press(page, name)
        expect(page.locator("#dialog-title")).to_have_text(name)
    press(page, "Add tables")
    rooms = "".join(f"{n},Room {n}\n" for n in range(1, 3001))
    file = {"name": "Rooms.csv", "mimeType": "text/csv", "buffer": rooms.encode()}
    page.set_input_files("#table-file", file)
    expect(dialog).to_contain_text("1d3000 is inferred")
    assert gm("tables")["tables"] == []
    page.get_by_label("Share with players").check()
    submit(page)

    press(page, "Add tables")
    page.get_by_label("Or paste the rows").fill("1-3 Fog\n4-5 Rain\n6 Hail")
    page.get_by_label("Name, if not its own").fill("Weather")
    expect(dialog.locator("caption")).to_contain_text("Weather")
    check_access(page)
    submit(page)
    press(page, "Open Weather")
    press(page, "Edit row 6")
    page.fill("#field-text", TRAP)
    submit(page)
    page.get_by_label("Modifier").and_(page.locator("#table-modifier")).fill("5")
    expect(dialog.locator("tr", has_text=TRAP)).to_contain_text("100%")
    press(page, "Draw at +5")
    expect(page.locator("#latest-draw")).to_contain_text(TRAP)
    expect(dialog.locator("img")).to_have_count(0)
    page.click("#table-settings summary")
    with page.expect_download() as download:
        press(page, "CSV")
    assert '"4 to 5","Rain"' in download.value.path().read_text(encoding="utf-8")

    ann = phone(links, "Ann")
    for name in ("Menu", "Roll tables"):
        press(ann, name)
    expect(ann.locator(".roll-table b")).to_have_text(["Rooms"])
    press(ann, "Open Rooms")
    press(ann, "Later")
    expect(ann.locator("#table-paging")).to_contain_text("51 to 100 of 3,000")
    ann.get_by_label("Find a row").fill("room 2999")
    expect(ann.locator("#table-rows tr")).to_have_count(2)
    check_access(ann)


def test_a_draw_stays_while_others_roll_and_draw(links, window):
    gm = Client.of(links)
    gm('table-add "1-6 Fog" --name Weather --shared\ntable-add "1-6 Gold" --name Loot --shared')
    ann, page = gm.invite("Ann", "Fhet"), window(links["gm_url"])
    for name in ("Menu", "Roll tables", "Draw from Weather"):
        press(page, name)
    expect(page.locator("#latest-draw")).to_contain_text("Fog")
    ann("draw Loot\nroll 1d6")
    gm("roll 1d6")
    assert "Fog" in gm.get("~/dialogs/tables")["html"]
    expect(page.locator("#feed > li").first).to_contain_text("1d6")
    expect(page.locator("#latest-draw")).to_contain_text("Fog")
