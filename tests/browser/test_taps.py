"""A tap never does what the player did not mean."""

import time

from playwright.sync_api import expect

from browsing import check_access, give_faces, newest, press, submit, tile
from playing import CAST
from serving import Client


def test_taps_go_where_they_were_aimed(served, window, phone):
    links = served.links(served.create("The Long Dark of the Glass Dunes", "solar"))
    run = Client.of(links)
    run(CAST["solar"] + "opponent Hound --hd 1\nrule players-give-faces on\nrule players-undo on")
    gm = window(links["gm_url"])
    ann = phone(links, "Ann", "Kaylia")

    # The target is named, and outlasts a reload.
    press(ann.locator(".targets"), "Hound")
    expect(tile(ann, "heavy pistol")).to_contain_text("at Hound")
    ann.clock.install()
    ann.reload()
    expect(tile(ann, "heavy pistol")).to_contain_text("at Hound")

    # Whatever comes under the finger waits, and the prompt says what is at stake.
    run("turn\ntest Kaylia agility --faces 19\nwarn Kaylia the rope snaps")
    push = ann.get_by_role("button", name="Push the roll")
    expect(ann.locator("#prompts")).to_contain_text("If a push fails: the rope snaps")
    yours, room = (ann.locator(each).bounding_box() for each in (".yours", "#heading"))
    assert yours["width"] < room["width"]
    check_access(ann)
    box = push.bounding_box()
    spot = box["x"] + box["width"] - 9, box["y"] + box["height"] / 2
    ann.clock.pause_at(time.time() + 2)
    ann.touchscreen.tap(spot[0] + 24, spot[1])
    expect(newest(gm)).to_contain_text("Kaylia's roll stands")
    expect(gm.get_by_role("button", name="Push the roll")).to_have_count(0)
    run("test Kaylia agility --faces 18")
    expect(push).to_be_disabled()
    ann.touchscreen.tap(*spot)
    ann.clock.resume()
    expect(push).to_be_enabled()
    assert run.get("/log", verb="push")["entries"] == []

    # Each side of a contest rolls for itself.
    press(gm, "Call a contest")
    gm.select_option("#field-second", "Fhet")
    gm.select_option("#field-attribute", "agility")
    submit(gm)
    expect(ann.locator(".urgent")).to_contain_text("in a contest with Fhet")
    ann.get_by_label("Real dice").check()
    press(ann.locator(".urgent"), "Test Agility")
    give_faces(ann, 6)
    expect(gm.locator(".roll-call.answered")).to_contain_text("success")
    run("test Fhet agility --faces 3")
    expect(gm.locator("#prompts")).to_contain_text("Kaylia wins")
    expect(newest(ann).locator(".headline").last).to_have_text("Kaylia wins")

    # The latest roll keeps its damage, and no ally takes the last foe's place.
    run("remove Void\nattack Kaylia Hound --faces 8\nanswer negative --faces 6,2")
    expect(ann.locator("#latest .headline", has_text="takes")).to_be_in_viewport(ratio=0.9)
    expect(tile(ann, "heavy pistol")).to_be_disabled()

    # Three quick clicks undo three.
    expect(newest(gm)).to_contain_text("Hound takes")
    gm.locator("#tool-undo").click(click_count=3)
    expect(gm.locator("#feed > li").first).to_contain_text("Undone: Void Sentinel is removed")


def test_a_weapon_waits_when_its_target_changes_unasked(links, phone):
    run = Client.of(links)
    run("opponent Hound --hd 1\nopponent Rat --hd 1")
    ann = phone(links, "Ann", "Kaylia")
    pistol = tile(ann, "heavy pistol")
    ann.clock.install()
    ann.clock.pause_at(time.time() + 2)
    for foe, loss in (("Hound", "harm Hound 99"), ("Rat", "remove Rat")):
        press(ann.locator(".targets"), foe)
        expect(pistol).to_contain_text(f"at {foe}")
        assert pistol.is_enabled()
        run(loss)
        expect(pistol).to_contain_text("at Void Sentinel")
        assert pistol.is_disabled()
        pistol.tap(force=True)
        ann.clock.run_for(2000)
        expect(pistol).to_be_enabled()
    assert run.get("/log", verb="attack")["entries"] == []


def test_targets_that_have_shifted_wait_and_so_does_the_weapon_after_them(links, phone):
    run = Client.of(links)
    run("opponent Hound --hd 1\nopponent Rat --hd 1")
    ann = phone(links, "Ann", "Kaylia")
    chips, pistol = ann.locator(".targets button"), tile(ann, "heavy pistol")
    expect(chips.nth(2)).to_have_text("Rat")
    ann.clock.install()
    ann.clock.pause_at(time.time() + 2)
    run("harm Hound 99")
    expect(chips.nth(2)).to_have_text("Fhet (ally)")
    ann.clock.run_for(800)
    chips.nth(2).tap(force=True)
    ann.clock.run_for(800)
    assert pistol.is_disabled()
    ann.clock.resume()
    expect(pistol).to_be_enabled()
    expect(pistol).to_contain_text("at Void Sentinel")
