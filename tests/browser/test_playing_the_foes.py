"""A round against eight goblins, by taps."""

import time

from playwright.sync_api import expect

from browsing import check_access, give_faces, newest, press, tile
from playing import CAST
from serving import Client


def test_a_round_costs_the_game_master_one_tap_or_none(links, window, phone):
    run = Client.of(links)
    run("remove Void\nremove Fhet\nset Kaylia max-vitality 900\nheal Kaylia full")
    run("opponent Goblin --hd 1 --count 8 --damage 1\nturn")
    gm, ann = window(links["gm_url"]), phone(links, "Ann", "Kaylia")
    expect(ann).to_have_title("Your turn · Test · Rollkeeper")
    expect(ann.locator("#end-turn")).to_be_in_viewport(ratio=1)
    ann.tap("#end-turn")
    expect(ann).to_have_title("Test · Rollkeeper")
    press(gm, "Play the foes")
    expect(ann.locator("#latest .headline").first).to_contain_text("8 foes played")
    expect(ann).to_have_title("Your turn · Test · Rollkeeper")
    check_access(ann), check_access(gm)

    run("rule auto-foes on")
    ann.tap("#end-turn")
    expect(newest(gm)).to_contain_text("Round 3 begins")
    expect(ann.locator("#heading")).to_contain_text("Your turn · Round 3")


def test_with_no_game_master_the_main_button_never_passes_anothers_turn(links, phone):
    run = Client.of(links)
    run("rule no-game-master on")
    ann, ben = phone(links, "Ann", "Kaylia"), phone(links, "Ben", "Fhet")
    press(ann, "Start a fight")
    ann.tap("#end-turn")
    expect(ben.locator("#tool-turn")).to_have_text("Play the foes")
    expect(ann.locator("#tool-turn")).to_be_disabled()
    check_access(ann)
    run("harm Void 99")
    press(ann, "End the fight")
    expect(ben.locator("#tool-turn")).to_have_text("Start a fight")


def test_real_dice_are_not_judged_as_dice_of_another_size(served, phone):
    links = served.links(served.create("Ford", "hits"))
    run = Client.of(links)
    run(CAST["hits"] + "rule players-give-faces on")
    ann = phone(links, "Ann", "Brann")
    ann.get_by_label("Real dice").check()
    tile(ann, "at Ogre").click()
    expect(ann.locator("#dice h2")).to_contain_text("2d60")
    run("effect Brann drunk --sides 10")
    give_faces(ann, 50, 4)
    expect(ann.locator("#toast")).to_contain_text("now takes 2d50")
    assert run.get("/log", verb="strike")["entries"] == []


def test_a_late_tap_on_start_a_fight_passes_no_turn(links, phone):
    run = Client.of(links)
    run("rule no-game-master on")
    ann = phone(links, "Ann", "Kaylia")
    ann.clock.install()
    expect(ann.locator("#tool-turn")).to_have_text("Start a fight")
    ann.clock.pause_at(time.time() + 2)
    run("turn Kaylia")
    expect(ann.locator("#tool-turn")).to_have_text("Next turn")
    expect(ann.locator("#tool-turn")).to_be_disabled()
