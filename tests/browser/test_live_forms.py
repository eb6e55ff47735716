"""A form follows its fields, and holds still while it does."""

import pytest
from playwright.sync_api import expect

from browsing import check_access, newest, press, submit, tap
from serving import Client


def open_command(page, verb):
    press(page, "Menu")
    page.click(f".commands [data-form*='\"{verb}\"']")


def test_a_call_is_three_taps_on_a_phone(links, window):
    gm = window(links["gm_url"], phone=True)
    open_command(gm, "call")
    dialog = gm.locator("#dialog")
    expect(dialog.get_by_label("Agility")).to_be_visible()
    expect(dialog.locator("select:visible, input:visible:not(.chip input)")).to_have_count(0)
    for name in ("Fhet", "Agility", "3"):
        chip = dialog.get_by_label(name, exact=True)
        expect(chip).to_be_in_viewport(ratio=1)
        assert min(chip.bounding_box()[side] for side in ("width", "height")) >= 44
        tap(chip)
    check_access(gm)
    submit(gm)
    expect(newest(gm)).to_contain_text("Fhet for a test of Agility at Difficulty 3")


def test_a_difficulty_may_be_typed_and_is_left_behind_by_luck(links, window):
    gm = window(links["gm_url"])
    for roll, told in (("Physique", "at Difficulty 9"), ("Luck", "a Luck Roll")):
        open_command(gm, "call")
        gm.get_by_text("More options").click()
        gm.get_by_label("Another Difficulty").fill("9")
        gm.locator("#dialog").get_by_label(roll, exact=True).check()
        expect(gm.locator("#field-difficulty")).to_be_visible(visible=roll != "Luck")
        submit(gm)
        expect(newest(gm)).to_contain_text(told)


@pytest.mark.parametrize("phone", [True, False])
def test_an_answer_during_a_press_moves_nothing(links, window, phone):
    gm = window(links["gm_url"], phone=phone)
    open_command(gm, "item")
    preset = gm.locator("[data-preset='light armour']")
    before = preset.bounding_box(), gm.locator("#dialog").bounding_box()
    preset.hover()
    with gm.expect_response("**/form/item?*"):
        gm.mouse.down()
        Client.of(links)("note Something happens")
    assert preset.bounding_box()["y"] == pytest.approx(before[0]["y"], abs=1)
    gm.mouse.up()
    expect(gm.locator("#field-armor")).to_have_value("light")
    expect(gm.locator("#field-gun")).to_be_hidden()
    assert gm.locator("#dialog").bounding_box() == before[1]
    preset.click()
    press(gm, "Rifle")
    gm.select_option("#field-owner", "Fhet")
    submit(gm)
    expect(newest(gm)).to_contain_text("Fhet has rifle: Durability 3, damage 1d6+1")


def test_an_editor_follows_what_is_typed_through_news_from_the_table(links, window):
    other, gm = Client.of(links), window(links["gm_url"])
    other("item Kaylia rope")
    press(gm, "Edit gear")
    press(gm, "Edit rope")
    expect(gm.locator("#field-damage")).to_be_visible()
    expect(gm.locator("#field-ranged")).to_be_hidden()
    gm.fill("#field-damage", "1d4")
    gm.check("#field-ranged")
    other("set Kaylia durability 5 --item rope")
    expect(gm.locator("#field-durability")).to_have_value("5")
    expect(gm.locator("#field-armor")).to_be_hidden()
    submit(gm)
    expect(newest(gm)).to_contain_text("ranged is now on")


def test_a_refusal_is_shown_once(links, window):
    gm = window(links["gm_url"], phone=True)
    open_command(gm, "remove")
    expect(gm.locator("#dialog").get_by_text("Say what to remove")).to_have_count(1)
    with gm.expect_response("**/do"):
        gm.click("#dialog footer .primary")
    expect(gm.locator("#dialog").get_by_text("Say what to remove")).to_have_count(1)
    gm.select_option("#field-name", "Fhet")
    expect(gm.locator("#dialog .refusal")).to_be_empty()


def test_an_emptied_note_is_cleared(links, window):
    other, gm = Client.of(links), window(links["gm_url"])
    other("learn Kaylia Spark --note Glows")
    gm.locator("[data-form*='Glows']").dispatch_event("click")
    gm.fill("#field-name", "Flash")
    gm.fill("#field-note", "")
    submit(gm)
    expect(newest(gm)).to_contain_text("Kaylia knows Flash.")


def test_a_players_menu_is_short_and_leads_to_every_command(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    press(ann, "Menu")
    expect(ann.get_by_role("button", name="What the words mean")).to_be_in_viewport()
    assert ann.locator("#dialog .content :is(button, a, summary):visible").count() <= 11
    ann.get_by_text("All commands").click()
    ann.get_by_label("Find a command").fill("attribute test")
    expect(ann.locator(".commands b:visible").first).to_have_text("Attribute Test")
    check_access(ann)
