"""Two phones arm themselves and spar."""

from playwright.sync_api import expect

from browsing import newest, press, submit
from playing import CAST
from serving import Client


def test_a_weapon_is_chosen_by_kind_and_a_spar_is_fought_on_two_phones(served, window, phone):
    links = served.links(served.create("Yard", "hits"))
    gm = Client.of(links)
    gm(CAST["hits"] + "set Ogre side heroes\nrule criticals off")
    ann = phone(links, "Ann", "Brann")
    bob = phone(links, "Bob", "Ogre")

    press(ann, "Add weapon")
    expect(ann.locator("#field-name")).to_be_hidden()
    expect(ann.locator(".presets")).to_be_visible()
    press(ann.locator(".presets"), "Spear")
    press(ann.locator(".presets"), "Change")
    press(ann.locator(".presets"), "Bow")
    submit(ann)
    (bow,) = gm("show Brann")["gear"]
    assert (bow["name"], bow["traits"]) == ("bow", ["impaling", "ranged", "bow"])

    press(ann, "Spar")
    expect(ann.locator("#field-partner")).to_have_value("Ogre")
    ann.fill("#field-to", "14")
    submit(ann)
    expect(bob.locator("#prompts")).to_contain_text("Will Ogre")
    press(bob, "Yes, spar")
    expect(ann.locator(".targets [aria-pressed=true]")).to_have_text("Ogre")
    gm("strike Brann Ogre --faces 55,35,9")
    for page in (ann, bob):
        expect(page.locator(".scoreboard li b")).to_have_text(["14", "0"])
    expect(ann.locator(".scoreboard button")).to_have_text(["Concede"])
    press(bob.locator(".scoreboard"), "Strike Brann")
    # 3d30 scores at most 12 hits.
    expect(ann.locator(".scoreboard")).to_contain_text("Brann wins the spar by")
    ann.get_by_text("Put the score away").tap()
    expect(ann.locator(".scoreboard")).to_be_hidden()

    gm('fighter "Rope Troll" --dice 2d20')
    gm("rule criticals full\nstrike Brann Ogre --faces 1,2,93")
    desk = window(links["gm_url"])
    desk.get_by_label("Or name a thing").fill("rope")
    desk.keyboard.press("Enter")
    expect(newest(desk)).to_contain_text("a thing: rope")
