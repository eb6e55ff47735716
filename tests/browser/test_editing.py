"""Editing by touch, and taps that outrun the network."""

from playwright.sync_api import expect

from browsing import check_access, newest, press, submit, tile, tool
from serving import Client

IMPATIENCE = """() => {
    const later = setTimeout;
    window.setTimeout = (work, ms) => later(work, ms === 4000 ? 300 : ms);
}"""


def test_a_sheet_is_edited_in_one_form_and_revealed_only_after(links, window):
    other = Client.of(links)
    other("opponent Traitor --hd 2 --hidden")
    ann, gm = other.invite("Ann", "Kaylia"), window(links["gm_url"])
    press(gm.locator("#roster"), "Traitor")
    expect(gm.locator("#sheet h2")).to_contain_text("Traitor")
    press(gm, "Edit sheet")
    gm.get_by_label("Hidden").uncheck()
    for key, value in {"name": "Stranger", "vitality": "20", "max-vitality": "30"}.items():
        gm.fill(f"#field-{key}", value)
    other("set Traitor hd 4")
    expect(gm.locator("#field-hd")).to_have_value("4")
    check_access(gm)
    submit(gm)
    expect(gm.locator("#sheet h2")).to_have_text("Stranger")
    expect(gm.locator("#sheet-head")).to_contain_text("20 / 30")
    assert "Traitor" not in str(ann.get("/log"))

    press(gm.locator("#roster"), "Kaylia")
    press(gm, "Edit gear")
    press(gm, "Edit heavy pistol")
    gm.fill("#field-durability", "5")
    press(gm, "Save")
    expect(gm.locator("#dialog").get_by_label("Durability 5")).to_be_visible()


def test_quick_taps_on_a_slow_connection_do_what_was_meant(links, window):
    gm, held = window(links["gm_url"], phone=True), []
    expect(gm.locator("#tool-undo")).to_be_in_viewport(ratio=1)
    press(gm.locator(".tabs"), "Sheet")
    gm.route("**/live?*", lambda route: held.append(route), times=1)
    press(gm.locator(".targets"), "Fhet")
    tile(gm, "to hit").tap()
    held.pop().continue_()
    expect(newest(gm)).to_contain_text("Kaylia attacks Fhet")
    Client.of(links)("set Fhet vitality 0")
    expect(gm.locator(".targets [aria-pressed=true]")).to_have_text("Void Sentinel")
    expect(gm.locator("#feed > li", has_text="Vitality is now 0")).to_have_count(1)

    # The first try hangs for ever, and the page's patience is cut short to spare the test's.
    gm.evaluate(IMPATIENCE)
    gm.route("**/do", lambda route: held.append(route), times=1)
    press(gm, "Roll dice")
    for key in ("d6", "d20", "d6", "+1", "+1"):
        gm.locator(f"[data-pad='{key}']").tap()
    expect(gm.locator("#field-expression")).to_have_value("2d6 + 1d20 + 2")
    submit(gm)
    expect(newest(gm)).to_contain_text("2d6")
    assert len(held) == len(Client.of(links).get("/log", verb="roll")["entries"]) == 1


def test_an_edit_keeps_a_radio_buttons_choice(links, window):
    gm = window(links["gm_url"])
    press(gm, "Edit sheet")
    gm.check("[name=archetype][value=nimble]", force=True)
    submit(gm)
    expect(gm.locator("#sheet-head")).to_contain_text("Nimble")
    press(gm, "Edit sheet")
    gm.get_by_text("None of these").click()
    submit(gm)
    expect(gm.locator("#sheet-head")).not_to_contain_text("Nimble")


def test_a_field_called_back_is_not_taken_for_the_way_back(links, window):
    gm = window(links["gm_url"])
    press(gm, "Menu")
    gm.click(".commands [data-form*='\"retire\"']")
    gm.select_option("#field-name", "Fhet")
    expect(gm.locator("#dialog .refusal")).to_be_empty()
    submit(gm)
    expect(gm.locator("#departed")).to_contain_text("Fhet")


def test_back_closes_the_topmost_dialog_and_with_none_open_leaves_the_table(links, window):
    gm = window("about:blank")
    gm.goto(links["gm_url"])
    tool(gm, "Real dice")
    press(gm, "Options for Agility")
    gm.click("#dialog footer .primary")
    expect(gm.locator("#dice")).to_be_visible()
    for closed, left in (("#dice", "#dialog"), ("#dialog", "#sheet")):
        gm.go_back()
        expect(gm.locator(closed)).to_be_hidden()
        expect(gm.locator(left)).to_be_visible()

    for close in (lambda: press(gm, "Close"), gm.reload):
        tool(gm, "Turn order")
        expect(gm.locator("#dialog")).to_be_visible()
        close()
        expect(gm.locator("#dialog")).to_be_hidden()
    gm.evaluate("history.back()")
    expect(gm).to_have_url("about:blank")


def test_back_leads_from_a_phones_other_tabs_to_the_sheet(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    for tab in ("Table", "Feed", "Menu"):
        press(ann.locator(".tabs"), tab)
    expect(ann.locator("#dialog")).to_be_visible()
    for closed, left in (("#dialog", "#talk"), ("#talk", "#sheet")):
        ann.go_back()
        expect(ann.locator(closed)).to_be_hidden()
        expect(ann.locator(left)).to_be_visible()
