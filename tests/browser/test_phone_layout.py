"""What a phone must show whole, with no scrolling."""

from playwright.sync_api import expect

from browsing import check_access, newest, press, submit, tile, turn_to
from rollkeeper.play.effects.verbs import End
from serving import Client

SHIP = "--maneuverability 15 --targeting 12 --scale starship"


def in_sight(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_pilot_sees_the_gun_the_station_the_round_and_the_clock(links, phone):
    run = Client.of(links)
    run(f"remove Void\nvehicle Kestrel --hull 30 {SHIP}\nitem Kestrel cannon --damage 2d6")
    run(f"vehicle Corsair --hull 90 --hd 3 {SHIP}\nboard Kaylia Kestrel --pilot")
    run("clock Escape --of 3\norder Kaylia Fhet Corsair\nturn\neffect Kestrel smoking")
    ann = phone(links, "Ann", "Kaylia")
    in_sight(tile(ann, "cannon"), tile(ann, "Evade"), ann.locator("#end-turn"))
    expect(ann.locator("#sheet-head")).to_contain_text("Kestrel: smoking")
    for words in ann.locator("#heading span").all():
        assert words.evaluate("each => each.scrollWidth <= each.clientWidth")
    check_access(ann)


def test_a_harmed_attribute_moves_no_tile(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    before = tile(ann, "Agility").bounding_box()
    Client.of(links)("harm Kaylia 1 --from agility")
    expect(tile(ann, "Agility").locator(".score small")).to_be_visible()
    assert tile(ann, "Agility").bounding_box() == before


def test_every_attribute_of_a_new_level_is_in_sight(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    Client.of(links)(
        "harm Kaylia 1 --from agility\nadventure\nadventure\nadventure\ncall luck Kaylia"
    )
    level = turn_to(ann, "has earned")
    in_sight(*level.get_by_role("button").all())


def test_the_feed_fills_the_empty_place_and_a_prompt_moves_none_of_it(links, phone):
    run, ann = Client.of(links), phone(links, "Ann", "Kaylia")
    run("roll 2d6\n" * 8)
    ann.click(".tabs [data-pane=talk]")
    feed, tabs = (ann.locator(each).bounding_box() for each in (".feed-scroll", ".tabs"))
    assert abs(feed["y"] + feed["height"] - tabs["y"]) < 1
    run("call luck Kaylia")
    expect(ann.locator(".prompt")).to_be_visible()
    assert ann.locator(".feed-scroll").bounding_box() == feed
    press(ann.locator(".prompt"), "Refuse")
    expect(newest(ann)).to_contain_text("refuses the Luck Roll")


def test_a_player_who_has_a_sheet_makes_another(links, phone):
    ann = phone(links, "Ann", "Kaylia")
    press(ann.locator(".tabs"), "Menu")
    press(ann, "Play someone else")
    press(ann, "Make a new character")
    ann.fill("#field-name", "Zoe")
    submit(ann)
    expect(ann.locator("#sheet")).to_contain_text("Zoe")


def test_agility_brings_piloting_above_the_fold_and_moves_no_chip(links, window):
    Client.of(links)(f"vehicle Kestrel --hull 30 {SHIP}\nboard Kaylia Kestrel --pilot")
    gm = window(links["gm_url"], phone=True)
    press(gm, "Call for a roll")
    chips = gm.locator("#field-difficulty-chips")
    before = chips.bounding_box()
    gm.get_by_label("Agility", exact=True).check()
    expect(gm.locator("#field-piloting")).to_be_visible()
    assert chips.bounding_box() == before


def test_a_player_has_end_only_where_they_may_use_it(links, phone, monkeypatch):
    run = Client.of(links)
    run("effect Kaylia dazed")
    ann = phone(links, "Ann", "Kaylia")
    expect(ann.locator("#sheet-effects")).to_contain_text("dazed")
    for name in ("End dazed", "Heal"):
        expect(ann.get_by_role("button", name=name, exact=True)).to_have_count(0)
    expect(ann.get_by_text("off the table")).to_have_count(0)
    monkeypatch.setattr(End, "who", "owner")
    run("effect Kaylia muddy")
    press(ann, "End muddy")
    expect(ann.locator("#sheet-effects")).not_to_contain_text("muddy")
