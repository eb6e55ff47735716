"""What a change from the server leaves alone. A dead invitation lends its scripts and policy."""

import pytest
from playwright.sync_api import expect

MORPH = """async (html) => {
  const { $, morph, parse } = await import("/static/dom.js");
  morph($("main"), parse(html));
}"""


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def page(tab, served):
    tab.goto(f"{served.address.local}/t/none/join")
    expect(tab.locator("main .refusal")).to_contain_text("opens no table")
    tab.evaluate("document.querySelector('main').replaceChildren()")
    return tab


def test_a_field_follows_the_server_only_until_someone_changes_it(page):
    fields = """<input id="typed" value="{0}"><input id="left" value="{0}"><input id="bare">
        <textarea>{0}</textarea><input id="tick" type="checkbox">
        <select><option>a</option><option>b</option></select>"""
    page.evaluate(MORPH, fields.format("old"))
    for field in ("#typed", "#bare", "textarea"):
        page.fill(field, "mine")
    page.check("#tick")
    page.select_option("select", "b")
    page.evaluate(MORPH, fields.format("new"))
    values = [page.input_value(f) for f in ("#typed", "#bare", "textarea", "select", "#left")]
    assert values == ["mine", "mine", "mine", "b", "new"]
    assert page.is_checked("#tick")


@pytest.mark.parametrize("moves", ["", "delete Element.prototype.moveBefore"])
def test_a_button_keeps_the_focus_when_its_list_is_reordered(moves, page):
    page.evaluate(moves or "0")
    for order, focused in ((o, each) for o in ("bca", "cab", "cba", "ba") for each in o):
        page.evaluate(MORPH, "".join(f'<button id="{n}">{n}</button>' for n in "abc"))
        page.focus(f"#{focused}")
        page.evaluate(MORPH, "".join(f'<button id="{n}">{n}</button>' for n in order))
        assert page.text_content("main") == order
        expect(page.locator(f"#{focused}")).to_be_focused()


@pytest.mark.parametrize("before", ["", "<p>New</p>", "<h3>New</h3>"])
def test_details_stay_open_and_a_kept_part_stays_whole(before, page):
    parts = "<div data-keep>{0}</div>{1}<details><summary>{0}</summary></details><p>End</p>"
    page.evaluate(MORPH, parts.format("old", ""))
    page.click("summary")
    page.evaluate(MORPH, parts.format("new", before))
    assert page.inner_text("[data-keep]") == "old"
    assert page.locator("details[open]").all_inner_texts() == ["new"]


def test_what_a_script_marked_does_not_pass_to_another_element(page):
    page.evaluate(MORPH, "<button>Roll</button>")
    page.evaluate("document.querySelector('main button').setAttribute('aria-busy', 'true')")
    page.evaluate(MORPH, '<button id="push">Push</button><button>Roll</button>')
    assert page.get_attribute("#push", "aria-busy") is None
