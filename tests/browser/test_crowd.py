"""The dialogs for the turn order and for copies."""

from playwright.sync_api import expect

from browsing import check_access, newest, press, submit, tool
from serving import Client


def test_the_turn_order_shows_its_rolls_and_whose_turn_it_is(links, window):
    gm, page = Client.of(links), window(links["gm_url"])
    gm("turn Fhet")
    tool(page, "Turn order")
    rows, acting = page.locator(".ordering li"), page.locator(".ordering [aria-current] b")
    expect(acting).to_have_text("Fhet")
    page.fill("#field-roll", "1d1+4")
    press(page, "Roll for it")
    expect(rows).to_contain_text(["rolled 5"] * 3)
    # The same order with other rolls, and from the keyboard.
    expect(page.locator("#order-rolling button")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#order-rolling button")).to_be_enabled()
    page.fill("#field-roll", "1d1+6")
    page.press("#field-roll", "Enter")
    expect(rows).to_contain_text(["rolled 7"] * 3)
    gm("turn Kaylia")
    expect(acting).to_have_text("Kaylia")
    expect(rows.first).to_be_visible()
    check_access(page)


def test_a_copy_is_offered_the_next_number_that_players_know_of(links, window):
    gm, page = Client.of(links), window(links["gm_url"])
    gm("opponent Raider --hd 1 --count 2\nopponent Raider --hd 1 --count 2 --hidden")
    tool(page, "Prepared")
    press(page.locator("#dialog"), "Copy")
    for model, name in (("Raider 3", "Raider 5"), ("Raider 1", "Raider 3")):
        page.select_option("#field-like", model)
        expect(page.locator("#field-name")).to_have_value(name)
    page.fill("#field-count", "2")
    submit(page)
    expect(newest(page)).to_contain_text("Raider 3 and Raider 4")
