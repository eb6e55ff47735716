"""Each file field, with a file that is refused, corrected on the disk and sent again."""

import os

import pytest
from playwright.sync_api import expect

from browsing import check_access, press, tool
from serving import Client

CHANGED = "has changed or moved since you chose it"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "chosen.txt"


def correct(file, text):
    later = file.stat().st_mtime + 10
    file.write_text(text, encoding="utf-8")
    os.utime(file, (later, later))


def choose(page, field, file):
    with page.expect_file_chooser() as chooser:
        page.click(field)
    # A browser reports no change if the field still holds the same file.
    expect(page.locator(field)).to_have_value("")
    chooser.value.set_files(file)


def send_changed_and_again(page, field, file, text):
    correct(file, text)
    page.click("#dialog footer .primary")
    expect(page.locator("#dialog .refusal")).to_contain_text(CHANGED)
    choose(page, field, file)
    page.click("#dialog footer .primary")
    expect(page.locator(field)).to_be_hidden()


def test_roll_tables(links, window, file):
    page = window(links["gm_url"])
    for name in ("Menu", "Roll tables"):
        press(page, name)
    # The menu has a command of the same name.
    page.click('[data-dialog="tables/add"]')
    file.write_text("1-3 Fgo\n4-6 Rain")
    choose(page, "#table-file", file)
    expect(page.locator("#table-preview")).to_contain_text("Fgo")
    send_changed_and_again(page, "#table-file", file, "1-3 Fog\n4-6 Rain")
    assert "Fog" in Client.of(links)("draw chosen --faces 1")["text"]


def test_encounters(links, window, file):
    page = window(links["gm_url"])
    tool(page, "Prepared")
    press(page, "Import")
    file.write_text("encounter,name,hd\nPit,Imp,many")
    choose(page, "#encounter-file", file)
    expect(page.locator("#dialog .refusal")).to_contain_text("many")
    correct(file, "encounter,name,hd\nPit,Ipm,1")
    choose(page, "#encounter-file", file)
    expect(page.locator("#encounter-preview")).to_contain_text("Ipm")
    send_changed_and_again(page, "#encounter-file", file, "encounter,name,hd\nPit,Imp,1")
    assert Client.of(links)("start Pit")["names"] == ["Imp"]


def test_a_character(links, window, file):
    gm, page = Client.of(links), window(links["gm_url"])
    saved = gm.ask("GET", f"~/character/{gm('show Fhet')['id']}").raise_for_status().text
    for name in ("Menu", "Bring in a character"):
        press(page, name)
    file.write_text("{")
    choose(page, "#newcomer-file", file)
    page.fill("#newcomer-name", "Twin")
    page.click("#dialog footer .primary")
    expect(page.locator("#dialog .refusal")).not_to_be_empty()
    send_changed_and_again(page, "#newcomer-file", file, saved)
    assert gm("show Twin")["name"] == "Twin"


def test_a_backup(served, links, window, file):
    page = window(f"{served.address.local}/#{served.token}")
    file.write_text("{")
    choose(page, "#backup", file)
    expect(page.locator("#trouble")).not_to_be_empty()
    correct(file, Client.of(links).ask("GET", "/export").raise_for_status().text)
    choose(page, "#backup", file)
    expect(page.locator(".card")).to_have_count(3)


def test_a_bestiary_is_shown_before_it_is_stored_and_its_encoding_can_be_chosen(
    links, window, tmp_path
):
    page, file = window(links["gm_url"]), tmp_path / "Bagno.csv"
    file.write_bytes("Monster;HD;Count;Damage;XP\nŁoś;4*;3;2-7;50\nTotal;;3;;50".encode("cp1250"))
    tool(page, "Prepared")
    press(page, "Import")
    page.set_input_files("#encounter-file", file)
    preview = page.locator("#encounter-preview")
    expect(preview).to_contain_text("1252")
    page.get_by_label("Encoding").select_option("cp1250")
    for words in ("Bagno, 3 in all", "Łoś ×3", "4.5", "Line 3 is left out", "XP: 50"):
        expect(preview).to_contain_text(words)
    expect(preview.locator("caption")).to_be_in_viewport()
    check_access(page)
    assert Client.of(links)("prepared")["encounters"] == []
    page.click("#dialog footer .primary")
    expect(page.locator(".encounter")).to_contain_text("Łoś ×3")
