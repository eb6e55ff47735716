"""One thing waits at a time, in a place that moves nothing else."""

import time

import pytest
from playwright.sync_api import expect

from browsing import check_access, newest, press, tile, turn_to
from playing import CAST
from serving import Client

CONTROLS = """() => [...document.querySelectorAll("button, summary, input")]
  .filter((each) => !each.closest("#waiting, #feed, dialog") && each.offsetWidth)
  .map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x, y, width, height];
  })"""
THREE = (
    "call luck Kaylia",
    "call willpower Kaylia --difficulty 2",
    'attack Kaylia Void --with "heavy pistol" --faces 8',
)


@pytest.fixture
def run(links):
    run = Client.of(links)
    run("rule foe-numbers on\nturn\nattack Kaylia Void --faces 19\nstand Kaylia")
    return run


def test_no_control_moves_while_three_prompts_come_and_go(run, links, window, phone):
    ann, gm = phone(links, "Ann", "Kaylia"), window(links["gm_url"])
    expect(tile(gm, "heavy pistol")).to_be_visible()
    before = [page.evaluate(CONTROLS) for page in (ann, gm)]
    assert min(map(len, before)) > 15
    for line, count in zip((*THREE, "undo", "undo", "undo"), (1, 2, 3, 2, 1, 0), strict=True):
        entry = str(run(line)["entry"])
        for page in (ann, gm):
            expect(newest(page)).to_have_attribute("data-entry", entry)
        expect(ann.locator(".prompt")).to_have_count(count)
        expect(ann.locator(".prompt:visible")).to_have_count(min(count, 1))
        assert [page.evaluate(CONTROLS) for page in (ann, gm)] == before
        if count == 3:
            expect(ann.locator("#next-waiting")).to_contain_text("2 more")
            for needed in ("#sheet-head .gauges", "[data-target]", "#sheet-attacks .tiles"):
                expect(ann.locator(needed).first).to_be_in_viewport(ratio=1)


def test_a_second_tap_answers_nothing_more(run, links, phone):
    ann = phone(links, "Ann", "Kaylia")
    run("\n".join(THREE[:2]))
    box = turn_to(ann, "Luck Roll").get_by_role("button", name="Refuse")
    expect(box).to_be_enabled()
    spot = box.bounding_box()
    ann.clock.install()
    ann.clock.pause_at(time.time() + 2)
    for _ in range(3):
        ann.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        expect(ann.locator(".prompt:visible")).to_contain_text("Willpower")
        ann.clock.run_for(600)
    ann.clock.resume()
    expect(ann.get_by_role("button", name="Test Willpower")).to_be_enabled()
    assert run.get("/log", limit=1)["entries"][0]["verb"] == "luck"


def test_life_or_death_comes_first_and_the_wound_is_in_sight(served, window):
    links = served.links(served.create("Ford", "hits"))
    run = Client.of(links)
    run(CAST["hits"] + "fighter Mira --dice 2d20 --side heroes\nfighter Tam --dice 2d20")
    token = run.invite("Ann", "Mira").token
    assert "question" in run("strike Tam Ogre --faces 1,9,44")
    run("strike Brann Mira --faces 60,31,12,93")
    gm = window(links["gm_url"])
    ann = window(links["gm_url"].partition("/gm#")[0] + f"/play#{token}", phone=True, dark=True)
    expect(gm.locator(".prompt:visible")).to_contain_text("does Mira live?")
    expect(ann.locator("#latest .headline")).to_contain_text("Brann critically hits Mira for")
    for tag in ann.locator("#latest .marks .tag").all():
        expect(tag).to_be_in_viewport(ratio=1)
    expect(ann.locator("#latest .marks")).to_contain_text("Severity 93")
    ann.click(".tabs [data-pane=talk]")
    check_access(gm), check_access(ann)
    newest(ann).locator("[data-word=severity]").first.click()
    expect(ann.locator("#glossary dt:visible")).to_have_text("severity", ignore_case=True)
    check_access(ann)


def test_what_waits_for_a_player_is_one_line_after_the_game_masters_own(run, links, window):
    token = run.invite("Ann", "Kaylia").token
    run(f"{THREE[2]}\nattack Void Fhet --faces 20\n{THREE[1]}")
    gm = window(links["gm_url"], dark=True)
    ann = window(links["gm_url"].partition("/gm#")[0] + f"/play#{token}", phone=True)
    expect(gm.locator(".prompt:visible")).to_contain_text("Which critical does Void Sentinel pick")
    expect(turn_to(ann, "Willpower").locator(".bands")).to_contain_text("1–2 hindered")
    check_access(gm), check_access(ann)
    theirs = turn_to(gm, "Which critical does Kaylia pick")
    expect(theirs.get_by_role("button")).to_have_count(0)
    theirs.get_by_text("Answer for Ann").click()
    press(theirs, "The most that the weapon can do")
    expect(newest(ann)).to_contain_text("Void Sentinel takes")


def test_a_refusal_covers_no_tool(links, window):
    gm = window(links["gm_url"], phone=True)
    gm.click(".tabs [data-pane=talk]")
    gm.fill("#line", "attack Nobody")
    gm.press("#line", "Enter")
    expect(gm.locator("#toast")).not_to_be_empty()
    toast, tools = (gm.locator(each).bounding_box() for each in ("#toast", "#command"))
    assert toast["y"] > tools["y"] + tools["height"]
