"""Clumsy thumbs, bad connections, keyboards and odd names."""

from playwright.sync_api import expect

from browsing import check_access, command, join, newest, press, submit, tile
from serving import Client, serve_process


def rolls(links, verb):
    return len(Client.of(links).get("/log", verb=verb)["entries"])


def test_a_double_tap_and_a_lost_answer_each_apply_once(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    tile(ann, "Physique").dblclick()
    expect(newest(ann)).to_contain_text("Physique")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann.route("**/do", lose_the_answer, times=1)
    with ann.expect_response("**/do"):
        tile(ann, "Luck").tap()
    assert (rolls(links, "test"), rolls(links, "luck")) == (1, 1)


def test_an_update_wipes_nothing_that_is_being_typed(links, window):
    gm, other = window(links["gm_url"]), Client.of(links)
    gm.fill("#line", "note half a thou")
    press(gm, "Call for a roll")
    gm.check("[name=roll][value=agility]")
    gm.get_by_text("More options").click()
    gm.locator("#dialog").get_by_label("Fhet").check()
    gm.fill("#field-stakes", "a long fa")
    other("character Late --physique 9 --agility 9 --intellect 9 --willpower 9\nharm Kaylia 2")
    expect(gm.locator("#dialog").get_by_label("Late")).to_be_visible()
    gm.keyboard.type("ll")
    submit(gm)
    expect(newest(gm)).to_contain_text("calls on Fhet for a test of Agility.At stake: a long fall")
    expect(gm.locator("#line")).to_have_value("note half a thou")


def test_a_phone_catches_up_with_a_restarted_server(solar, phone):
    with serve_process(solar.store.path, "--port", 0) as (_, printed):
        (links,) = printed["tables"]
        ann = phone(links, "Ann", "Kaylia")
    expect(ann.locator("#link")).to_have_text("Reconnecting…")
    solar("harm Kaylia 3\nnote While you were away")
    port = links["api"].split(":")[2].partition("/")[0]
    with serve_process(solar.store.path, "--port", port):
        expect(newest(ann)).to_contain_text("While you were away")
        expect(ann.locator("#sheet-head")).to_contain_text("10 / 13")
        expect(ann.locator("#feed > li")).to_have_count(6)
        expect(ann.locator("#link")).to_be_empty()


def test_scanning_again_keeps_the_seat_until_it_is_removed(links, window):
    ann, gm = join(window(links["join_url"], phone=True), "Ann", "Kaylia"), Client.of(links)
    ann.goto(links["join_url"])
    expect(ann.locator("#sheet h2")).to_have_text("Kaylia")
    (seat,) = gm.get("/seats")["seats"]
    gm.ask("DELETE", f"/seats/{seat['id']}")
    expect(ann.locator("main")).to_contain_text("ask the game master for a new link")


def test_the_keyboard_is_enough(links, window):
    gm = window(links["gm_url"])
    tile(gm, "Agility").focus()
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("Agility 8")
    expect(tile(gm, "Agility")).to_be_focused()
    gm.focus("#line")
    gm.keyboard.type("show vo")
    expect(gm.get_by_role("listbox").get_by_role("option")).to_have_text(['show "Void Sentinel"'])
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(gm.locator("#dialog")).to_contain_text("3 HD")
    gm.keyboard.press("Escape")
    gm.keyboard.press("ArrowUp")
    expect(gm.locator("#line")).to_have_value('show "Void Sentinel" ')


def test_a_refusal_keeps_what_was_typed(links, window):
    gm = window(links["gm_url"])
    gm.fill("#line", "test Kayla agility")
    gm.press("#line", "Enter")
    expect(gm.locator("#toast")).to_contain_text("Kaylia")
    expect(gm.locator("#line")).to_have_value("test Kayla agility")
    press(gm, "Roll dice")
    gm.fill("#field-expression", "2d")
    gm.keyboard.press("Enter")
    expect(gm.locator("#dialog .refusal")).to_contain_text("column")


def test_markup_in_a_name_stays_text_everywhere(links, window, phone):
    name = "<img src=x onerror=alert(1)>'\"&"
    ann = phone(links, name, "Kaylia")
    gm = window(links["gm_url"])
    for verb, given in [
        ("item", {"owner": "Kaylia", "name": name, "damage": "1d6"}),
        ("effect", {"name": "Kaylia", "effect": name}),
        ("call", {"roll": "luck", "stakes": name}),
        ("title", {"title": name}),
        ("rename", {"name": "Kaylia", "new": name}),
    ]:
        Client.of(links).ask("POST", f"/actions/{verb}", given).raise_for_status()
    expect(ann.locator("#sheet h2")).to_have_text(name)
    press(ann.locator(".urgent"), "Roll Luck")
    expect(newest(gm)).to_contain_text(f"{name} rolls Luck")
    press(gm, "Invite players")
    expect(gm.locator(".seat b")).to_have_text(name)
    assert [page.locator("img[src=x]").count() for page in (gm, ann)] == [0, 0]
    assert ann.evaluate("document.documentElement.scrollWidth") <= ann.viewport_size["width"]


def test_the_menu_finds_a_command_on_a_phone(links, window):
    gm = window(links["gm_url"], phone=True)
    press(gm, "Menu")
    gm.get_by_label("Find a command").fill("attribute test")
    expect(gm.locator(".commands b:visible").first).to_have_text("Attribute Test")
    check_access(gm)


def test_the_odds_page_follows_typing_and_its_address_can_be_shared(served, window):
    page = window(f"{served.address.local}/odds")
    page.get_by_label("Dice", exact=True).fill("4d6kh3")
    expect(page.locator("#result")).to_contain_text("mean 12.24")
    check_access(page)
    with page.expect_download() as saved:
        page.get_by_text("Save as CSV").click()
    assert "4d6kh3" in saved.value.path().read_text()
    friend = window(page.url, phone=True, dark=True)
    expect(friend.locator("#result")).to_contain_text("mean 12.24")
    friend.get_by_label("Dice", exact=True).fill("4d6kh")
    friend.get_by_label("Dice", exact=True).fill("4d")
    expect(friend.locator("#result .refusal")).to_contain_text("column")
    friend.get_by_label("Of what").select_option("test-grid")
    expect(friend.locator(".grid tr")).to_have_count(17)
    check_access(friend)


def test_a_backup_is_saved_and_restored_from_the_pages(served, links, window):
    gm = window(links["gm_url"])
    command(gm, "note Keep this")
    press(gm, "Menu")
    with gm.expect_download() as saved:
        press(gm, "Save a backup")
    backup, original = saved.value.path(), gm.url
    gm.goto(f"{served.address.local}/#{served.token}")
    gm.get_by_label("An exported campaign").set_input_files(backup)
    expect(newest(gm)).to_contain_text("Keep this")
    assert gm.url != original
