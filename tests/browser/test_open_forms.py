"""What changes at the table while a form is open, or a speaker is chosen."""

from playwright.sync_api import expect

from browsing import command, join, newest, submit, tool
from rollkeeper.storage.dated_backups import backups_of
from serving import Client


def test_a_form_and_a_voice_keep_to_whom_they_named(served, window):
    links = served.links(served.create("Gate", "solar"))
    api = Client.of(links)
    api("character Ilse --physique 12 --agility 9 --intellect 9 --willpower 9")
    api('opponent Guard --hd 1\nopponent "Guard Dog" --hd 1\nopponent Assassin --hd 1 --hidden')
    ann, gm = join(window(links["join_url"], phone=True), "Ann", "Ilse"), window(links["gm_url"])
    ann.locator("#sheet-attacks").get_by_role("button", name="Options for").first.click()
    expect(ann.locator("#dialog form")).to_be_visible()
    api("set Guard hidden on")
    ann.click("#dialog footer .primary")
    expect(ann.locator("#dialog .refusal")).to_contain_text("Guard is not there any more")
    api("set Guard hidden off\nrename Guard Sentry\nrename Ilse Vex")
    submit(ann)
    assert "Vex attacks Sentry" in api.get("/log")["entries"][-1]["text"]

    expect(newest(gm)).to_contain_text("Sentry")
    gm.fill("#as", "Assassin")
    gm.focus("#line")
    command(gm, "/rename Assassin Shade")
    expect(newest(gm)).to_contain_text("Shade")
    command(gm, '"Boo"')
    expect(gm.locator("#as")).to_have_value("Shade")
    api("remove Shade")
    gm.fill("#line", '"Boo again"')
    gm.press("#line", "Enter")
    expect(gm.locator("#toast")).to_contain_text("Shade is not there any more")
    expect(ann.locator("#feed")).to_contain_text("Someone: Boo")
    assert not {"Assassin", "Shade"} & set(ann.text_content("#feed").replace(":", " ").split())


def test_a_whisper_is_not_misled_by_another_tab(served, window):
    links = served.links(served.create("Gate", "hits"))
    api = Client.of(links)
    api("fighter Mira --dice 2d60 --side heroes\nfighter Tor --dice 2d60 --side heroes")
    gm = window(links["gm_url"])
    other = gm.context.new_page()
    other.goto(links["gm_url"])
    expect(newest(other)).to_contain_text("Tor")
    gm.select_option("#to", "Mira")
    for line, told in (("rename Mira Zed", "Zed"), ("rename Tor Mira", "Tor"), ("roll 1d6", "1d6")):
        command(other, f"/{line}")
        expect(newest(other)).to_contain_text(told)
    gm.fill("#line", '"Psst"')
    gm.press("#line", "Enter")
    expect(gm.locator("#toast")).to_contain_text("Mira now names someone else")


def test_an_answer_keeps_to_whom_it_named(served):
    api = Client.of(served.links(served.create("Gate", "hits")))
    api("fighter Mira --dice 2d60\nfighter Troll --dice 2d40\nfighter Gob --dice 2d20")
    seen = api("strike Mira Troll --faces 1,2,45")["entry"]
    api("rename Troll Brute")
    answer = {"verb": "answer", "given": {"reply": ["Troll"]}, "seen": seen}
    assert "near Mira? Brute" in api.ask("POST", "~/do", answer).json()["text"]


def test_a_name_that_has_changed_hands_is_refused(served):
    api = Client.of(served.links(served.create("Gate", "solar")))
    seen = api("opponent Tick --hd 2\nopponent Mite --hd 2")["entry"]
    api("rename Tick Queen\nrename Mite Tick")
    harm = {"verb": "harm", "given": {"name": "Tick", "amount": "2"}, "seen": seen}
    assert "now names someone else" in api.ask("POST", "~/do", harm).text
    assert api.get("/log")["entries"][-1]["verb"] == "rename"


def test_a_typed_blow_that_waits_for_dice_does_not_turn_real(served):
    api = Client.of(served.links(served.create("Ring", "hits")))
    seen = api("fighter Mira --dice 2d60\nfighter Oswin --dice 2d60\nspar Mira Oswin")["entry"]
    api("concede Oswin")
    blow = {"line": "strike Mira Oswin", "faces": "ask,44,29,20", "seen": seen}
    assert "Play has moved on" in api.ask("POST", "~/do", blow).text


def test_a_roll_that_was_called_in_secret_does_not_turn_public(served):
    api = Client.of(served.links(served.create("Gate", "solar")))
    seen = api("character Mira --roll\ncall willpower Mira --secret")["entry"]
    api("withdraw")
    roll = {"verb": "test", "given": {"name": "Mira", "attribute": "willpower"}, "seen": seen}
    assert "Play has moved on" in api.ask("POST", "~/do", roll).text


def test_a_sparring_blow_does_not_turn_real_unasked(served, window):
    links = served.links(served.create("Ring", "hits"))
    api = Client.of(links)
    api("fighter Mira --dice 2d60 --side heroes\nfighter Oswin --dice 2d60\nspar Mira Oswin")
    ann = join(window(links["join_url"], phone=True), "Ann", "Mira")
    ann.locator("#sheet-attacks").get_by_role("button", name="Options for").first.click()
    expect(ann.locator("#dialog form")).to_be_visible()
    expect(ann.locator("#sheet-attacks")).to_contain_text("Spar to 20")
    api("concede Oswin")
    ann.click("#dialog footer .primary")
    expect(ann.locator("#dialog .refusal")).to_contain_text("Play has moved on")
    assert api.get("/log")["entries"][-1]["verb"] == "concede"
    submit(ann)
    assert api.get("/log")["entries"][-1]["verb"] == "strike"


def test_a_tile_that_slides_under_a_finger_ignores_the_tap(served, window):
    links = served.links(served.create("Hold", "solar"))
    api = Client.of(links)
    api("""
        character Ilse --physique 12 --agility 9 --intellect 9 --willpower 9 --gear pistol
        vehicle Heron --hull 20 --maneuverability 12 --targeting 12
        board Ilse Heron
        opponent Guard --hd 1
        effect Heron fire --kind fire
        turn
    """)
    ann = join(window(links["join_url"], phone=True), "Ann", "Ilse")
    mend = ann.locator("#sheet [data-do]", has_text="Mend fire")
    mend.hover()
    ann.evaluate("""new MutationObserver(() => {
        if (!document.querySelector("#sheet").textContent.includes("Mend fire") && !window.tapped) {
            window.tapped = document.querySelector("#sheet [data-do*=pistol]");
            window.tapped.click();
        }
    }).observe(document.querySelector("#sheet"), {childList: true, subtree: true})""")
    api("end Heron fire")
    expect(mend).to_have_count(0)
    ann.wait_for_function("() => window.tapped && !window.tapped.ariaDisabled")
    assert api.get("/log")["entries"][-1]["verb"] == "end"


def test_two_taps_on_one_turn_pass_it_once(served):
    api = Client.of(served.links(served.create("Gate", "hits")))
    seen = api("fighter Mira --dice 2d60\nfighter Oswin --dice 2d60\nturn")["entry"]
    first, second = (api.ask("POST", "~/do", {"verb": "turn", "seen": seen}) for _ in range(2))
    assert first.is_success and second.json()["field"] == "anyway"
    assert api("show")["turn"] == "Oswin"


def test_after_a_restore_an_old_form_is_refused_and_a_new_card_comes_up(served, window):
    table = served.create("Vault", "hits")
    api, path = Client.of(links := served.links(table)), table.store.path
    api("fighter Mira --dice 2d60 --side heroes\nfighter Oswin --dice 2d60")
    ann = join(window(links["join_url"], phone=True), "Ann", "Mira")
    served.keeper.run()
    api("roll 1d6\nroll 1d6\nnote Wet --title Cellar --to everyone")
    expect(ann.locator("#dialog")).to_contain_text("Cellar")
    ann.keyboard.press("Escape")
    ann.locator("#sheet-attacks").get_by_role("button", name="Options for").first.click()
    expect(ann.locator("#dialog form")).to_be_visible()
    served.go_back(path.name, backups_of(path)[0].path.name)
    expect(ann.locator("#feed")).not_to_contain_text("Cellar")
    ann.click("#dialog footer .primary")
    expect(ann.locator("#dialog .refusal")).to_contain_text("put back")
    ann.keyboard.press("Escape")
    api("note Dry --title Attic --to everyone")
    expect(ann.locator("#dialog")).to_contain_text("Attic")


def test_notes_are_not_written_over_unseen(served):
    api = Client.of(served.links(served.create("Gate", "hits")))
    seen = api("fighter Mira --dice 2d60")["entry"]
    api("set Mira notes Spice")
    edit = {"verb": "edit", "given": {"name": "Mira", "changes": ["notes=Code"]}, "seen": seen}
    assert api.ask("POST", "~/do", edit).json()["field"] == "anyway"
    assert api.ask("POST", "~/do", edit | {"anyway": True}).is_success


def test_moves_in_the_turn_order_outlast_a_newcomer(served, window):
    links = served.links(served.create("Gate", "hits"))
    api = Client.of(links)
    api("fighter Mira --dice 2d60\nfighter Oswin --dice 2d60")
    gm = window(links["gm_url"])
    tool(gm, "Turn order")
    gm.get_by_role("button", name="Move Oswin earlier").click()
    api("fighter Rat --dice 2d20")
    expect(gm.locator(".ordering b")).to_have_text(["Oswin", "Mira", "Rat"])
