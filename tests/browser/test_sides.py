"""Stances, picked targets, real dice and the recap, as they are pressed."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from browsing import check_access, newest, press, tile, tool
from playing import CAST
from rollkeeper.referee import referee
from serving import Client


def test_a_stance_is_changed_and_an_ally_is_not_left_as_the_target(served, window, phone):
    links = served.links(served.create("Town", "hits"))
    gm = Client.of(links)
    gm(CAST["hits"] + "fighter Pal --dice 2d40 --side friends\nweapon Brann sword")
    desk, ann = window(links["gm_url"]), phone(links, "Ann", "Brann")
    picked = ann.locator(".targets [aria-pressed=true]")

    press(ann.locator(".targets"), "Pal")
    expect(tile(ann, "sword")).to_contain_text("at Pal")
    gm("round")
    expect(tile(ann, "sword")).to_contain_text("at Ogre")

    desk.click("#roster-sides")
    press(desk.get_by_role("group", name="How raiders stands"), "Neutral")
    expect(desk.locator(".card", has_text="Ogre")).to_contain_text("neutral", ignore_case=True)
    check_access(desk)
    expect(picked).to_have_count(0)
    assert [gm("turn")["turn"] for _ in range(2)] == ["Pal", "Brann"]


def test_the_rest_is_rolled_beside_the_dice_already_typed(links, window):
    desk = window(links["gm_url"])
    tool(desk, "Real dice")
    desk.fill("#line", "roll 3d1000")
    desk.press("#line", "Enter")
    desk.locator("#dice input").first.fill("777")
    press(desk, "Roll the rest for me")
    expect(newest(desk)).to_contain_text("777")
    throws = Client.of(links).get("/log")["entries"][-1]["throws"]
    assert [(each["by_hand"], len(each["faces"])) for each in throws] == [(True, 1), (False, 2)]


def test_the_recap_steps_back_by_evenings(links, window, monkeypatch):
    class NextWeek(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=7)

    gm = Client.of(links)
    gm("roll 1d6\nnote The big night")
    monkeypatch.setattr(referee, "datetime", NextWeek)
    gm("roll 1d6\nnote One stray roll")
    desk = window(links["gm_url"])
    press(desk, "Menu")
    press(desk, "Last time")
    expect(desk.locator(".recap")).to_have_text("Notes One stray roll.")
    desk.click("#evening-earlier")
    expect(desk.locator(".recap")).to_have_text("Notes The big night.")
    expect(desk.locator("#evening-earlier")).to_be_disabled()


def test_a_newcomer_rolls_alone_and_the_feed_follows_an_overruling(served, window, phone):
    links = served.links(served.create("Ford", "hits"))
    gm = Client.of(links)
    gm(CAST["hits"] + "order --roll 1d20 --faces 20,1\nround\nround\nfighter Bat --dice 1d20")
    desk, ann = window(links["gm_url"]), phone(links, "Ann", "Brann")
    tool(desk, "Turn order")
    expect(desk.get_by_label("Only for Bat")).to_be_checked()
    desk.fill("#field-roll", "1d6+5")
    press(desk, "Roll for it")
    expect(newest(desk)).to_contain_text("The turn order is Brann, Bat then Ogre.")
    assert "Ogre rolls" not in newest(desk).inner_text()

    blow = gm("strike Brann Ogre --type cutting --faces 60,2,5,55")["entry"]
    number = gm("round --faces 6")["entry"]
    bled = ann.locator(f'#feed [data-entry="{number}"]')
    expect(bled).to_contain_text("from bleeding")
    gm(f"overrule dodged --entry {blow}")
    for _ in range(2):
        expect(bled).to_contain_text("revised")
        expect(bled).not_to_contain_text("from bleeding")
        ann.reload()
    gm("undo")
    expect(bled).to_contain_text("from bleeding")
