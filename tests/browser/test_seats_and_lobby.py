from playwright.sync_api import expect

from browsing import check_access, command, join, press, submit
from playing import CAST
from serving import Client


def test_links_seats_and_writing_are_not_lost(served, window):
    links = served.links(served.create("Dunes", "solar"))
    api = Client.of(links)
    api(CAST["solar"] + '\ntable-add "1-5 Fog; 6 Hail" --name Weather')
    old = api.invite("Ann", "Kaylia")
    old('roll "1d6 # xyzzy" --secret')
    gm = window(f"{served.address.local}/#{served.token}")
    press(gm, "Retitle Dunes")
    gm.get_by_label("New name of Dunes").fill("Salt")
    press(gm, "Save")
    gm.once("dialog", lambda asked: asked.accept())
    press(gm, "Remove Salt")
    press(gm, "Put back Salt")
    gm.click("a.campaign")
    expect(gm.locator("h1")).to_have_text("Salt")

    # An old link leaves the good token alone.
    gm.goto("about:blank")
    gm.goto(links["gm_url"] + "old")
    expect(gm).to_have_url(links["gm_url"].partition("#")[0])

    phone = join(window(links["join_url"], phone=True), "Ann")
    expect(phone.locator("#joining")).to_contain_text("Ann is at this table already")
    check_access(phone)
    press(phone, "That is me, on a new phone")
    expect(phone.locator("#no-sheet")).to_contain_text("Are you Ann?")
    expect(gm.locator("#prompts")).to_contain_text("they are Ann, on a new phone")
    expect(gm.locator("#prompts .primary")).to_have_count(0)
    gm.once("dialog", lambda asked: asked.accept())
    press(gm, "Same player, new phone")
    expect(phone.locator("#feed")).to_contain_text("xyzzy")
    press(phone, "Keep your seat link")
    expect(phone).to_have_url(phone.locator("#seat-link").inner_text())
    bookmark = phone.url
    press(phone, "Close")
    expect(phone).to_have_url(bookmark.partition("#")[0])
    phone.evaluate("localStorage.clear()")
    phone.goto(bookmark)
    expect(phone.locator("#sheet h2")).to_have_text("Kaylia")
    press(phone, "Menu")
    press(phone, "Play someone else")
    press(phone, "Ask to swap Kaylia")
    press(gm, "Decline")
    expect(phone.locator("#prompts")).to_contain_text("was declined")

    press(gm, "Menu")
    press(gm, "Roll tables")
    press(gm, "Open Weather")
    gm.click("#table-settings summary")
    press(gm, "Add a row")
    gm.fill("#field-range", "6")
    gm.fill("#field-text", "Snow")
    gm.once("dialog", lambda asked: asked.dismiss())
    gm.press("#field-text", "Escape")
    submit(gm)
    expect(gm.locator("#table-rows tr")).to_have_count(4)
    expect(gm.locator("#latest-draw")).to_contain_text("Warning")
    press(gm, "Close")

    command(gm, "log --limit 5")
    press(gm, "Earlier entries")
    expect(gm.locator("#dialog .entry").last).to_have_attribute("data-entry", "1")

    gm.goto(f"{served.address.local}/odds")
    gm.get_by_label("Dice", exact=True).fill("1d4, 1d8")
    expect(gm.locator("#result")).to_contain_text("1d4 against 1d8")
    with gm.expect_navigation():
        gm.select_option("#of", index=1)
    gm.go_back()
    expect(gm.locator("#of")).to_have_value("dice")
    expect(gm.locator("#result")).to_contain_text("1d4 against 1d8")


def test_a_damaged_campaign_is_restored_from_the_lobby(served, links, window, phone):
    ann, path = phone(links, "Ann", "Kaylia"), [*served.tables.values()][-1].store.path
    served.keeper.run()
    Client.of(links)("rename Kaylia Later")
    expect(ann.locator("#sheet h2")).to_contain_text("Later")
    path.write_bytes(path.read_bytes()[:4096])
    gm = window(f"{served.address.local}/#{served.token}", phone=True)
    press(gm, f"Choose a backup of {path.name}")
    expect(gm.locator("#backups")).to_contain_text("Last: ")
    check_access(gm)
    gm.once("dialog", lambda asked: asked.accept())
    gm.click("[data-restore]")
    expect(gm.locator("#done")).to_contain_text(f"{path.name} is back as it was")
    expect(ann.locator("#sheet h2")).to_contain_text("Kaylia")
