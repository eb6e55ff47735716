"""Giving, leaving, arriving, notes and last time, by touch."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from browsing import check_access, press, submit
from playing import CAST
from rollkeeper.referee import referee
from serving import Client


class LastWeek(datetime):
    @classmethod
    def now(cls, zone):
        return datetime.now(zone) - timedelta(days=7)


def test_an_evening_of_bookkeeping_needs_no_command(served, window, phone, monkeypatch, tmp_path):
    links = served.links(served.create("Test", "solar"))
    with monkeypatch.context() as patch:
        patch.setattr(referee, "datetime", LastWeek)
        other = Client.of(links)
        other(CAST["solar"] + 'item Kaylia torch --count 3 --description "Burns for an hour"')
        other("luck Kaylia --faces 6\nnote The gate is shut\nnote A spy --secret")
        other("attack Kaylia Void --faces 8\nanswer maximum --faces 6")
        other("durability Kaylia pistol --faces 6")
    gm, ann = window(links["gm_url"]), phone(links, "Ann")
    dialog = ann.locator("#dialog")
    expect(dialog).to_contain_text("Kaylia lost 1.")
    expect(dialog).not_to_contain_text("spy")
    press(ann, "Play on")
    press(ann.locator("#no-sheet"), "Kaylia")

    press(ann, "Give or use up")
    press(dialog, "Use one: torch")
    torch = dialog.locator(".thing", has_text="torch ×2")
    torch.locator("summary").click()
    check_access(ann)
    press(torch, "The party's pool")
    expect(dialog.get_by_role("button", name="Take it: torch")).to_be_visible()
    with ann.expect_response("**/last-time*") as greeting:
        ann.reload()
    assert greeting.value.json() == {}

    press(gm, "Menu")
    press(gm, "Notes")
    for words, seen in (("The gate is shut", False), ("A spy", True)):
        press(gm.locator("#dialog .rule", has_text=words), "Edit")
        gm.get_by_label("Secret", exact=True).set_checked(not seen)
        submit(gm)
        expect(ann.locator("#feed li", has_text=words)).to_have_count(int(seen))
    press(gm, "Close")

    press(gm.locator("#roster"), "Kaylia")
    gm.get_by_text("Take Kaylia off the table").click()
    press(gm, "Mark as dead")
    expect(ann.locator("#no-sheet")).to_be_visible()
    gm.get_by_text("Out of play (1)").click()
    with gm.expect_download() as saving:
        press(gm.locator("#departed"), "Save to a file")
    saving.value.save_as(tmp_path / "Kaylia.json")
    press(gm, "Menu")
    press(gm.locator("#dialog"), "Bring in a character")
    gm.get_by_label("Their file").set_input_files(tmp_path / "Kaylia.json")
    press(gm, "Bring them in")
    expect(gm.locator("#dialog .refusal")).to_contain_text("already")
    gm.get_by_label("Name here").fill("Twin")
    press(gm, "Bring them in")
    expect(gm.locator("#roster")).to_contain_text("Twin")
    press(gm, "Bring back Kaylia")
    expect(ann.locator("#sheet h2")).to_have_text("Kaylia")
