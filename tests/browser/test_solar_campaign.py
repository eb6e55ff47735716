"""A newcomer on a phone, from making a character to a Level and a starship fight."""

from playwright.sync_api import expect

from browsing import check_access, newest, press, submit, tile
from serving import Client


def test_a_character_is_made_and_blocks_buys_casts_and_gains_a_level(served, phone):
    gm = Client.of(links := served.links(served.create("Test", "solar")))
    gm("opponent Hound --hd 2\nadventure")
    ann = phone(links, "Ann")
    press(ann, "Make a new character")
    ann.fill("#field-name", "Ixa")
    ann.get_by_label("Gifted").check()
    ann.fill("#field-concept", "Heretic")
    for gear in ("Pistol", "Medium armour", "Small shield"):
        ann.get_by_label(gear).check()
    check_access(ann)
    submit(ann)
    expect(ann.locator(".tallies")).to_contain_text("Armour 2")

    press(ann.locator("#prompts"), "Learn a power")
    ann.fill("#field-name", "Star Fire")
    submit(ann)
    press(ann, "Cast: Star Fire")
    expect(ann.locator("#preview")).to_contain_text("It costs 0 Vitality")
    submit(ann)
    expect(newest(ann)).to_contain_text("Ixa casts Star Fire")

    gm("set Ixa physique 11\nattack Hound Ixa --faces 19")
    block = ann.locator("#prompts").get_by_role("button", name="Block")
    expect(block).to_contain_text("50%")
    block.tap()
    expect(newest(ann)).to_contain_text("Ixa's shield")

    press(ann.locator("#sheet-buttons"), "Buy")
    press(ann.locator("#dialog"), "Rifle")
    expect(ann.locator("#form-chance")).to_contain_text("33.3%")
    submit(ann)
    expect(newest(ann)).to_contain_text("Ixa tries to buy rifle")

    gm("adventure\nadventure")
    level = ann.locator(".prompt", has_text="has earned Level 2")
    expect(level).to_be_visible()
    press(level, "Agility")
    expect(ann.locator("#sheet-head")).to_contain_text("Level 2 Gifted")
    check_access(ann)


def test_a_crew_boards_a_starship_and_fights_from_their_stations(links, window, phone):
    gm, overlord = Client.of(links), window(links["gm_url"], phone=True)
    ship = "--maneuverability 15 --targeting 12 --scale starship"
    gm(f"remove Void\nvehicle Kestrel --hull 30 --armor medium {ship}")
    gm(f"vehicle Corsair --hull 90 --hd 3 {ship}")
    ann = phone(links, "Ann", "Kaylia")
    bob = phone(links, "Bob", "Fhet")
    gm("board Kaylia Kestrel")
    press(bob, "Board Kestrel")
    submit(bob)
    bob.locator(".station").get_by_role("button", name="Pilot", exact=True).click()
    submit(bob)
    expect(tile(bob, "Piloting")).to_contain_text("65%")
    expect(tile(bob, "Agility")).to_contain_text("70%")

    press(overlord.locator("#roster"), "Kestrel")
    press(overlord, "Add item")
    overlord.fill("#field-name", "cannon")
    overlord.fill("#field-damage", "2d6")
    submit(overlord)
    press(overlord.locator(".tabs"), "Table")
    check_access(overlord)
    press(overlord.locator("#roster"), "Corsair")
    expect(tile(overlord, "Attack at Kestrel")).to_contain_text("45%")
    gm("attack Corsair Kestrel --faces 20,3\nanswer maximum --faces 2")
    expect(bob.locator("#sheet-head")).to_contain_text("24 / 30")
    check_access(bob)

    press(ann, "Aboard Kestrel")
    expect(ann.locator("#sheet h2")).to_have_text("Kestrel")
    expect(ann.locator(".station")).to_have_count(1)
    expect(tile(ann, "Mend fire")).to_contain_text("65%")
    expect(tile(ann, "Kaylia: cannon")).to_contain_text("45%")
    tile(ann, "Kaylia: cannon").click()
    expect(newest(bob)).to_contain_text("Intellect 12 (14, capped by Targeting)")
    tile(bob, "Evade by 2").click()
    expect(newest(ann)).to_contain_text("Kestrel tries to evade by 2")

    gm("round")
    expect(ann.locator("#prompts")).to_contain_text("1 damage from the fire")
    gm("encounter")
    press(ann.locator(".station"), "Leave")
    submit(ann)
    expect(ann.locator("#sheet h2")).to_have_text("Kaylia")
    expect(ann.locator(".station h3")).to_have_text("On foot")
