import re

from playwright.sync_api import expect

from browsing import check_access, press, tool


def test_a_verdict_follows_the_encounter_and_opens_a_chart(served, window):
    gm = window(served.links(served.sample("solar"))["gm_url"])
    tool(gm, "Prepared")
    dialog, verdict = gm.locator("#dialog"), gm.locator("worked-out:not([aria-busy]) .verdict")
    expect(verdict).to_have_text(re.compile(r"% to win"))
    before = verdict.inner_text()
    press(dialog, "Open Salt")
    dialog.get_by_label("Remove Debt Collector", exact=True).click()
    expect(dialog.locator(".encounter")).to_have_count(1)
    expect(verdict).not_to_have_text(before)

    verdict.click()
    expect(dialog.locator(".grid tr", has_text="Mira")).to_contain_text("laser pistol")
    dialog.locator("#what-if summary").click()
    press(dialog, "stack dice on")
    expect(dialog.locator(".grid").first).to_contain_text("What if")
    check_access(gm)
    gm.keyboard.press("Escape")

    press(gm, "Start a fight")
    tool(gm, "Forecast")
    expect(dialog.locator(".forecast")).to_contain_text("Rust Hound 1")
    expect(dialog).not_to_contain_text("Salt Raider")
