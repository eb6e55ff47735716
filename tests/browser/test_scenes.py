"""A scene of each game, with a game master and two players on phones."""

from playwright.sync_api import expect

from browsing import check_access, command, give_faces, join, newest, press, submit, tap, tile, tool


def invitation(gm):
    press(gm, "Invite players")
    expect(gm.locator("#dialog")).to_contain_text("Let phones join")
    return gm.locator("#join-link").inner_text()


def test_an_evening_of_solar_blades(served, window):
    gm = window(f"{served.address.local}/#{served.token}")
    expect(gm.get_by_text("Only this computer can reach the table.")).to_be_visible()
    check_access(gm)
    press(gm, "The Glass Dunes")
    link = invitation(gm)
    ann = window(link, phone=True)
    expect(ann.get_by_label("Your name")).to_be_visible()
    check_access(ann)
    join(ann, "Ann", "Mira")
    ben = join(window(link, phone=True, dark=True), "Ben")
    press(ben, "Make a new character")
    for label, value in {
        "name": "Ixa",
        "physique": 9,
        "agility": 12,
        "intellect": 9,
        "willpower": 9,
    }.items():
        ben.fill(f"#field-{label}", str(value))
    submit(ben)
    expect(tile(ben, "Agility")).to_contain_text("60%")
    expect(gm.locator(".seat", has_text="Ben").locator("[aria-pressed=true]")).to_have_text("Ixa")
    check_access(gm)
    gm.keyboard.press("Escape")
    assert "#" not in gm.url + ann.url

    # A tap rolls, and everyone sees and hears of it.
    tap(tile(ann, "Agility"))
    for page in (gm, ann, ben):
        expect(newest(page)).to_contain_text("Mira tests Agility 14")
    expect(ben.locator("#said")).to_contain_text("Mira tests Agility 14")

    # A blind roll is acknowledged, so that the roll before is not taken for its result.
    press(ann, "Options for Physique")
    ann.get_by_label("Blind").check()
    submit(ann)
    expect(ann.locator("#latest")).to_contain_text("Only the game master sees the result")

    # A call pops up on the phones, and fills in.
    press(gm, "Call for a roll")
    gm.check("[name=roll][value=luck]")
    gm.get_by_text("More options").click()
    gm.fill("#field-stakes", "the hull gives way")
    submit(gm)
    expect(ann.locator(".urgent")).to_contain_text("the hull gives way")
    check_access(ann)
    press(ann.locator(".urgent"), "Roll Luck 66.7%")
    press(ben.locator(".urgent"), "Refuse")
    calls = gm.locator(".roll-call li")
    expect(calls.filter(has_text="Ixa")).to_contain_text("refused")
    expect(calls.filter(has_text="Mira")).to_contain_text("lucky")
    check_access(gm)
    press(calls.filter(has_text="Oren"), "Roll Luck")
    expect(calls.filter(has_text="Oren")).to_contain_text("lucky")
    press(calls.filter(has_text="Vesk"), "Withdraw")
    expect(gm.locator("#prompts")).to_contain_text("Everyone has answered")
    tool(gm, "End encounter")
    expect(gm.locator(".roll-call")).to_have_count(0)

    # Real dice, once the house rule allows them: a push, and then a critical's choice.
    press(gm, "Menu")
    press(gm, "House rules")
    press(gm.locator("#rule-players-give-faces"), "on")
    gm.keyboard.press("Escape")
    ann.get_by_label("Real dice").check()
    ann.reload()
    expect(ann.get_by_label("Real dice")).to_be_checked()
    press(ann.locator(".targets"), "Rust Hound 2")
    expect(ann.locator(".targets [aria-pressed=true]")).to_have_text("Rust Hound 2")
    tap(tile(ann, "laser pistol"))
    give_faces(ann, 17)
    expect(newest(ann)).to_contain_text("17, failure")
    press(ann, "Push the roll")
    give_faces(ann, 14)
    press(ann.locator("#prompts"), "The most that the weapon can do")
    give_faces(ann, 1)
    hound = gm.locator(".card", has_text="Rust Hound 2")
    expect(hound).to_contain_text("1 / 8")
    expect(newest(ben)).to_contain_text("by hand")
    press(gm, "Undo")
    expect(hound).to_contain_text("8 / 8")
    expect(ben.locator("#feed .struck")).to_contain_text("undone")

    # Yes, but; and a hidden opponent stays so until revealed.
    command(gm, "test Ixa agility --vs Dune --faces 2")
    press(gm.locator(".prompt", has_text="Ixa"), "Yes, but")
    gm.fill("#field-cost", "the rope is lost")
    submit(gm)
    expect(newest(gm)).to_contain_text("the rope is lost")
    assert "Wraith" not in ben.content()
    press(gm.locator("#roster"), "Dune Wraith")
    press(gm, "Reveal")
    press(ben.locator(".tabs"), "Table")
    expect(ben.locator(".card", has_text="Dune Wraith")).to_be_visible()
    check_access(ben)


def test_an_arc_fight(served, window):
    gm = window(f"{served.address.local}/#{served.token}", dark=True)
    gm.get_by_label("Title", exact=True).fill("The Pit")
    gm.get_by_label("ARC hit-dice combat").check()
    press(gm, "Make it")
    press(gm, "Add the first fighter")
    for key, value in {"name": "Goblin", "dice": "2d20", "count": "2", "side": "raiders"}.items():
        gm.fill(f"#field-{key}", value)
    submit(gm)
    command(gm, "fighter Torvald --dice 2d60 --hp 40 --side heroes")
    command(gm, "weapon Torvald axe --type cutting")
    command(gm, "fighter Ysolde --dice 3d40 --hp 30")
    link = invitation(gm)
    gm.keyboard.press("Escape")
    ann = join(window(link, phone=True), "Ann", "Torvald")
    ben = join(window(link, phone=True), "Ben")
    press(ben, "Ysolde")
    press(gm, "Hand over")
    expect(ben.locator("#sheet h2")).to_have_text("Ysolde")

    press(gm, "Start a fight")
    tool(gm, "Turn order")
    for name in ("Ysolde", "Ysolde", "Ysolde", "Torvald"):
        press(gm, f"Move {name} earlier")
    press(gm, "Set the order")
    expect(gm.locator(".card .name")).to_have_text(["Ysolde", "Goblin 1", "Torvald", "Goblin 2"])
    command(gm, "turn Ysolde")
    expect(ben.locator("#heading")).to_contain_text("Your turn")

    # A wound shrinks the dice, and so the chance on the button.
    expect(tile(ann, "axe")).to_contain_text("?")
    command(gm, 'strike Ysolde "Goblin 1" --faces 25,25,10,19')
    expect(tile(ann, "axe")).to_contain_text("%")
    healthy = tile(ann, "axe").inner_text()
    command(gm, 'strike "Goblin 1" Torvald --type cutting --faces 20,20,3,25')
    expect(ann.locator("#sheet-head")).to_contain_text("2d55 (of 2d60)")
    expect(ann.locator(".effects")).to_contain_text("bleeding")
    expect(ann.locator("#latest .marks .tag").last).to_be_in_viewport(ratio=0.9)
    assert tile(ann, "axe").inner_text() != healthy
    check_access(ann)
    press(newest(gm), "Overrule")
    check_access(gm)
    gm.get_by_label("Dodged").check()
    submit(gm)
    expect(ann.locator("#sheet-head")).to_contain_text("40 / 40")

    # A lethal wound leaves a question for the game master alone.
    command(gm, 'strike Torvald "Goblin 2" --faces 60,45,1,97,...')
    expect(gm.locator("[id^=question]")).to_be_visible()
    expect(newest(ann)).to_contain_text("Goblin 2")
    expect(ann.locator("[id^=question]")).to_have_count(0)
    check_access(gm)
    expect(ben.locator(".card.down")).to_contain_text("Goblin 2")
    gm.locator("[id^=question] .primary").click()
    expect(ben.locator("#departed")).to_contain_text("Goblin 2")
    expect(ben.locator(".card.down")).to_have_count(0)
    tap(tile(ben, "Attack"))
    expect(newest(ann)).to_contain_text("Ysolde strikes Goblin 1")
