"""A prepared fight from its start to a clean table, with the clicks counted."""

from playwright.sync_api import expect

from browsing import check_access, command, newest, press, tool, turn_to

FIRST_SCREEN_TOOLS = 9


def test_a_prepared_ambush_is_four_clicks_from_an_attack_and_from_a_clean_table(served, window):
    gm = window(served.links(served.sample("solar"))["gm_url"])
    gm.on("dialog", lambda asked: asked.accept())
    names, dialog = gm.locator(".card .name"), gm.locator("#dialog")
    expect(names).to_have_count(6)
    assert gm.locator("#tools > :visible").count() <= FIRST_SCREEN_TOOLS

    tool(gm, "Prepared")
    press(dialog, "Open Salt")
    dialog.get_by_label("One Salt Raider more").dblclick()
    expect(dialog.locator(".counter b").first).to_have_text("7")
    press(dialog, "One Salt Raider fewer")
    expect(dialog.locator(".counter b").first).to_have_text("6")
    # A form that is given up goes back to the encounter.
    for give_up in (lambda: press(dialog, "Cancel"), lambda: gm.keyboard.press("Escape")):
        press(dialog, "Name and notes")
        expect(dialog.locator("#field-notes")).to_be_visible()
        give_up()
        expect(dialog.locator(".counter b").first).to_have_text("6")
    check_access(gm)
    gm.keyboard.press("Escape")

    gm.evaluate("clicks = 0; addEventListener('click', () => clicks++, true)")
    tool(gm, "Prepared")
    press(dialog, "Start Salt")
    gm.locator("#sheet-attacks .roll", has_text="scrap pistol").click()
    expect(newest(gm)).to_contain_text("Salt Raider 1")
    expect(newest(gm).locator(".faces .landed").first).to_be_visible()
    assert gm.evaluate("clicks") == 4

    # The six are one card, which shows only whose sheet is open until it is opened out.
    expect(gm.locator(".batch .card:visible")).to_have_count(1)
    gm.click(".batch summary")
    expect(gm.locator(".batch .card:visible")).to_have_count(6)

    tool(gm, "Several at once")
    press(dialog, "Hidden")
    press(dialog, "Reveal")
    expect(newest(gm)).to_contain_text("Dune Wraith comes into view.Debt Collector comes into")

    tool(gm, "Turn order")
    rows = dialog.locator(".ordering li")
    rows.nth(2).locator(".grip").drag_to(rows.first)
    dialog.get_by_label("Move Oren earlier").press("ArrowUp")
    press(dialog, "Set the order")
    expect(newest(gm)).to_contain_text("The turn order is Vesk, Oren, Mira")

    command(gm, "harm opponents 50")
    expect(newest(gm).locator(".headline")).to_have_count(3)
    gm.evaluate("clicks = 0")
    gm.locator(".feed-scroll").evaluate("feed => feed.scrollTop = feed.scrollHeight")
    expect(newest(gm)).not_to_be_in_viewport()
    tool(gm, "End encounter")
    expect(newest(gm)).to_be_in_viewport()
    press(turn_to(gm, "Clear the fallen"), "Clear the fallen")
    expect(names).to_have_text(["Vesk", "Oren", "Mira"])
    assert gm.evaluate("clicks") <= 4
