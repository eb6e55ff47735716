"""An evening of investigation: talk, cards and clocks, by touch."""

import json
import os
import re

from PIL import Image
from playwright.sync_api import expect

from browsing import check_access, command, newest, press, submit, tile
from serving import Client


def shot(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def feed(page):
    page.click(".tabs [data-pane=talk]")
    return page.locator("#feed")


def is_drawn(image):
    expect(image).to_have_js_property("naturalWidth", 900)


def test_talk_reaches_its_listeners_and_a_slip_reaches_nobody(links, window, phone):
    gm, ann, bo = window(links["gm_url"]), phone(links, "Ann", "Kaylia"), phone(links, "Bo", "Fhet")
    feed(ann), feed(bo)
    for line in ("who goes there", "/me bows", "//roll-dice2-sides60", "I count [[2d6]] <b>"):
        command(ann, line)
    expect(newest(bo)).to_contain_text("Kaylia: I count [2d6")
    expect(bo.locator("#feed [data-kind=emote]")).to_have_text("Kaylia bows.")

    gm.fill("#line", "ntoe The captain is a spy")
    gm.press("#line", "Enter")
    expect(gm.locator("#doubt")).to_contain_text("note?")
    shot(gm, "doubt")
    gm.fill("#as", "The captain")
    gm.select_option("#to", "Kaylia")
    gm.fill("#line", "meet me at dusk")
    gm.press("#line", "Enter")
    press(gm, "Whisper it to Kaylia")
    expect(newest(ann)).to_contain_text("The captain whispers to Kaylia: meet me at dusk")

    gm.fill("#line", "half a thou")
    gm.reload()
    expect(gm.locator("#to")).to_have_value("Kaylia")
    expect(gm.locator("#line")).to_have_value("half a thou")
    bo.fill("#line", "help me")
    bo.press("#line", "Enter")
    press(bo, "Say it to everyone")
    expect(newest(gm)).to_contain_text("Fhet: help me")

    # Her name leaves the list, and the next whisper must still be hers alone.
    Client.of(links)("rename Kaylia Vex")
    expect(gm.locator("#to option", has_text="Vex")).to_have_count(1)
    gm.fill("#line", "Come alone.")
    gm.press("#line", "Enter")
    expect(newest(gm)).to_contain_text("whispers to Vex")
    expect(gm.locator("#to")).to_have_value("Vex")

    bo.fill("#line", "He leaps the gap")
    press(bo, "Describe")
    bo.click(".tabs [data-pane=sheet]")
    tile(bo, "Agility").click()
    expect(newest(ann).locator("[data-kind=description]")).to_have_text("He leaps the gap.")
    for words in ("spy", "dusk", "alone"):
        expect(bo.locator("#feed")).not_to_contain_text(words)
    command(ann, "Well jumped!")
    shot(ann, "talk")
    check_access(ann)
    press(gm.locator("#tools"), "Undo")
    expect(newest(ann)).to_contain_text("Undone: Fhet tests")


def test_a_description_goes_with_the_answer_that_rolls(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    Client.of(links)("attack Kaylia Void --faces 8")
    ann.click(".tabs [data-pane=talk]")
    ann.fill("#line", "Through the ribs")
    press(ann, "Describe")
    expect(ann.locator("#line")).to_have_attribute("placeholder", re.compile("Through the ribs"))
    press(ann.locator(".prompt"), "The most that")
    expect(newest(ann).locator("[data-kind=description]")).to_have_text("Through the ribs.")
    expect(ann.locator("#describe")).to_have_attribute("aria-pressed", "false")

    ann.fill("#line", "/w gm I poison it")
    press(ann, "Describe")
    expect(ann.locator("#toast")).to_contain_text("as public as its roll")
    expect(ann.locator("#line")).to_have_value("/w gm I poison it")
    for words in ("I creep", "and listen"):
        ann.fill("#line", words)
        press(ann, "Describe")
    expect(ann.locator("#line")).to_have_attribute("placeholder", re.compile("I creep and listen"))


def test_a_card_comes_up_where_it_is_revealed_and_goes_when_taken_back(
    links, window, phone, tmp_path
):
    Image.effect_mandelbrot((900, 700), (-2, -1.2, 1, 1.2), 60).save(photo := tmp_path / "a.jpg")
    (fake := tmp_path / "b.jpg").write_text("no picture")
    gm, ann, bo = window(links["gm_url"]), phone(links, "Ann", "Kaylia"), phone(links, "Bo", "Fhet")
    gm.click("#scene-cards")
    press(gm, "Write a card")
    gm.get_by_label("Title").fill("The captain")
    gm.get_by_label("What the players read").fill("He **limps**.\n\n- ![x](/x) <i>old</i>")
    gm.get_by_label("For you only").fill("He is faking it")
    gm.get_by_label("Picture").set_input_files(fake)
    expect(gm.locator("#dialog .refusal")).to_contain_text("JPEG")
    gm.get_by_label("Picture").set_input_files(photo)
    is_drawn(gm.locator(".preview"))
    check_access(gm)
    shot(gm, "writing")
    submit(gm)
    press(gm.locator("#dialog"), "The captain")
    gm.on("dialog", lambda question: question.accept())
    press(gm.locator("#card-readers"), "Kaylia")

    expect(ann.locator(".card-text strong")).to_have_text("limps")
    expect(ann.locator(".card-text li")).to_have_text("![x](/x) <i>old</i>")
    is_drawn(ann.locator("img.whole"))
    check_access(ann), check_access(gm)
    shot(ann, "card"), shot(gm, "card-gm")
    assert "faking" not in ann.content() and "captain" not in bo.content()
    press(gm, "Take it back")
    expect(ann.locator("#dialog h2")).to_have_text("This card is gone")
    assert "limps" not in ann.content()

    press(bo, "Portrait")
    bo.get_by_label("Picture").set_input_files(photo)
    is_drawn(bo.locator(".preview"))
    submit(bo)
    is_drawn(gm.locator(".card .portrait"))

    Client.of(links)("\n".join(f"note x --title 'Clue {n}'" for n in range(22)))
    press(gm, "All cards")
    press(gm, "Older")
    expect(gm.locator("#dialog .handout")).to_have_count(3)
    shot(gm, "list")
    gm.fill("#note-search", "faking")
    expect(gm.locator("#dialog .handout")).to_have_count(1)


def test_a_clock_is_ticked_by_a_tap_or_a_failed_roll(links, window, phone):
    gm, ann = window(links["gm_url"]), phone(links, "Ann", "Kaylia")
    Client.of(links)('clock Ritual --of 6 --secret\nnote Cold --title "The vault" --to everyone')
    expect(ann.locator("#dialog h2")).to_have_text("The vault")
    press(ann, "Close")
    gm.click("#scene-clock")
    gm.get_by_label("Name", exact=True).fill("Alarm")
    gm.get_by_label("Steps").fill("2")
    submit(gm)
    press(gm, "Tick Alarm")
    expect(ann.locator(".clock")).to_have_text("Alarm1 of 2")
    expect(ann.locator(".ticking")).to_be_in_viewport()
    shot(ann, "scene"), shot(gm, "scene-gm")
    press(gm, "More for Alarm")
    check_access(gm), check_access(ann)
    shot(gm, "clock")
    press(gm, "Failure ticks it")
    gm.locator("#dialog .chip", has_text="Agility").click()
    submit(gm)
    Client.of(links)("test Kaylia agility --faces 19")
    expect(ann.locator(".clock.full")).to_contain_text("Full: 2 of 2")
    expect(newest(gm).locator("[data-full]")).to_have_text("Alarm is full: 2 of 2.")
    assert "Ritual" not in ann.content()


def test_four_clocks_all_show_on_a_laptop(links, window):
    Client.of(links)("\n".join(f"clock {name} --of 6" for name in ("Alarm", "Tide", "Rite", "Fog")))
    gm = window(links["gm_url"])
    expect(gm.locator("#scene .clock")).to_have_count(4)
    shot(gm, "four-clocks")
    assert gm.locator("#scene").evaluate("strip => strip.scrollWidth <= strip.clientWidth")


def test_someone_back_after_a_day_sees_where_they_left_off_and_what_waits(links, phone):
    ann, gm = phone(links, "Ann", "Kaylia"), Client.of(links)
    gm("say Night falls.")
    expect(newest(ann)).to_contain_text("Night falls.")
    address = ann.url
    ann.goto(address.partition("/t/")[0] + "/odds")
    name = next(key for key in ann.evaluate("Object.keys(localStorage)") if "read:" in key)
    read = json.loads(ann.evaluate("name => localStorage[name]", name))
    read["time"] -= 24 * 3600 * 1000
    ann.evaluate("([name, text]) => localStorage[name] = text", [name, json.dumps(read)])
    gm("say Psst --to Kaylia\nsay Not for her --to Fhet\ncall agility Kaylia --stakes 'the ledge'")
    gm("\n".join(f"say Line {n}" for n in range(22)))
    ann.goto(address)
    dialog = ann.locator("#dialog")
    for words in ("Kaylia is to test Agility: the ledge", "Night falls.", "Psst"):
        expect(dialog).to_contain_text(words)
    check_access(ann)
    shot(ann, "welcome")
    press(dialog, "Read on: 24 new")
    expect(ann.locator("#feed .left-off")).to_contain_text("Night falls.")
    expect(ann.locator("#feed .left-off")).to_be_in_viewport()
    shot(ann, "left-off")


def test_a_description_never_waits_for_a_later_roll(links, window):
    gm = window(links["gm_url"])
    Client.of(links)("set Void hidden on")
    for line in ("harm Void 1d4", "effect Void dazed"):
        gm.fill("#line", "The lurker trips")
        press(gm, "Describe")
        gm.fill("#line", line)
        gm.press("#line", "Enter")
        expect(gm.locator("#describe")).to_have_attribute("aria-pressed", "false")
    expect(gm.locator("#line")).to_have_value("The lurker trips")
    expect(gm.locator("#feed [data-kind=description]")).to_have_count(1)


def test_a_hidden_speaker_stays_unnamed_through_a_rename_and_a_new_listener(links, window):
    run = Client.of(links)
    run("opponent Friar --hd 3 --hidden")
    gm = window(links["gm_url"])
    expect(newest(gm)).to_contain_text("Friar")
    gm.fill("#as", "Friar")
    run("rename Friar Abbot")
    expect(newest(gm)).to_contain_text("Abbot")
    gm.select_option("#to", "Kaylia")
    command(gm, "Come closer, child.")
    expect(newest(gm)).to_contain_text("Someone")
