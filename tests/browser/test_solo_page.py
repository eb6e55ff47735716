import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("narrow", [False, True])
def test_the_solo_sample_opens_on_its_first_page_and_luck_answers(served, window, narrow):
    page = window(f"{served.address.local}/#{served.token}", phone=narrow)
    page.click("[data-title='The Dark Beacon']")
    prompt = page.locator(".prompt:visible")
    expect(prompt).to_contain_text("Page 1 of")
    prompt.get_by_role("button", name="Read on").click()
    expect(prompt).to_contain_text("Page 2 of")
    page.locator("#sheet button", has_text="Ask").first.dispatch_event("click")
    page.fill("dialog [name=question]", "Is the lift working?")
    expect(page.locator("#form-chance")).to_contain_text("%")
    page.click("dialog footer .primary")
    expect(page.locator(".headline", has_text="Is the lift working?").first).to_be_attached()
    page.goto(served.address.local)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove The Dark Beacon").first.click()
    expect(page.locator("#removed")).to_contain_text("The Dark Beacon")
