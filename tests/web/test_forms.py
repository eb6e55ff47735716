"""What the page's forms offer, and to whom."""

import re

import pytest

from rollkeeper.games.solar.combat.verbs import MakeAttack


def dialog(client, path):
    return client.get(f"~/dialogs/{path}")["html"]


def form(client, verb, **given):
    return client.ask("POST", f"~/dialogs/form/{verb}", given).raise_for_status().json()["html"]


def names(html):
    return set(re.findall(r' name="([^"]+)"', html))


def ids(gm):
    return {who["name"]: who["id"] for who in gm.get("/state")["combatants"]}


@pytest.mark.parametrize(
    ("game", "line", "outcomes", "numbers"),
    [
        ("solar", "test Kaylia agility --faces 5", "critical hindered failure fumble", ""),
        ("solar", "luck Kaylia --faces 6", "lucky refused", ""),
        ("solar", "roll 2d6", "", "total"),
        (
            "hits",
            "strike Brann Ogre --faces 60,45,1,5",
            "hit dodged miss fumble",
            "damage severity",
        ),
    ],
)
def test_overruling_offers_only_what_the_roll_could_be(table, game, line, outcomes, numbers):
    gm = table(game)
    entry = gm(line)["entry"]
    html = dialog(gm, f"overrule/{entry}")
    assert re.findall(r'id="ruling-(\w+)"', html) == [*outcomes.split(), *numbers.split()]
    assert "left out" not in html
    assert gm("note Nothing was saved by looking")["entry"] == entry + 1


def test_a_roll_that_cannot_be_overruled_says_why_at_once(gm):
    entry = gm("roll 2d6")["entry"]
    gm("undo")
    assert "redo it first" in dialog(gm, f"overrule/{entry}")
    assert gm.invite("Ann", "Kaylia").ask("GET", f"~/dialogs/overrule/{entry}").status_code == 403


def test_an_entry_that_tells_nothing_is_not_there_to_overrule(table):
    gm = table("hits")
    entry = gm("fighter Cato --dice 2d20 --hp 9 --side heroes")["entry"]
    gm.invite("Ann", "Brann")
    gm.invite("Ben", "Cato")
    assert gm("roll 1d6")["entry"] == entry + 3
    assert gm.ask("GET", f"~/dialogs/overrule/{entry + 2}").status_code == 400


def test_results_that_later_play_has_ruled_out_are_explained_with_a_way_on(table):
    gm = table("hits")
    entry = gm("strike Brann Ogre --faces 60,20,5,99")["entry"]
    gm("answer dies")
    offered = re.findall(r'id="ruling-(\w+)"', dialog(gm, f"overrule/{entry}"))
    assert offered == ["hit", "dodged", "miss", "fumble", "damage", "severity"]
    gm("remove Ogre")
    html = dialog(gm, f"overrule/{entry}")
    assert "ruling-miss" not in html and "(Ogre is removed) depends on that result: undo" in html


def test_a_player_edits_only_their_own_words(gm):
    ann, known = gm.invite("Ann", "Kaylia"), ids(gm)
    own = f"edit/{known['Kaylia']}"
    assert names(dialog(ann, own)) == {"name", "concept", "complication", "notes"}
    assert {"physique", "max-luck"} < names(dialog(gm, own))
    for path in ("edit", "gear"):
        others, nobodys = (ann.ask("GET", f"~/dialogs/{path}/{n}") for n in (known["Fhet"], 999))
        assert (others.status_code, others.text) == (400, nobodys.text)


def test_a_form_is_worded_for_its_game_and_its_seat(gm, table):
    assert 'value="ep"' not in form(gm, "harm")
    assert 'value="sanity"' not in form(table("hits"), "harm")
    assert "Its name." not in form(gm, "item")
    assert 'name="search"' in form(gm, "log").partition("More options")[0]
    test = form(gm.invite("Ann", "Kaylia"), "test")
    assert '<input type="hidden" name="name" value="Kaylia">' in test
    assert ">Attribute Test</h2>" in test


def test_everyone_in_a_crowd_is_a_target(gm):
    gm("opponent Rat --hd 1 --count 18")
    with gm.stream("~/live") as events:
        assert str(next(events)).count("data-target=") == 20


def test_the_form_that_edits_a_secret_note_has_it_ticked_as_secret(gm):
    number = gm("note The duke did it --secret")["note"]
    assert " checked>Secret" in gm.get("~/dialogs/writing", note=number)["html"]


def test_an_unticked_box_on_a_new_form_opens_no_secret(gm):
    for verb in ("note", "clock"):
        assert 'name="secret" value="off"' not in form(gm, verb)
        assert 'name="secret" value="off"' in form(gm, verb, secret=True)


def test_autofire_lets_a_player_tick_several_targets(gm):
    gm("opponent Rat --hd 1 --count 2\nrule foe-numbers on")
    ann, rats = gm.invite("Ann", "Kaylia"), ["Rat 1", "Rat 2"]
    assert '<select id="field-target"' in form(ann, "attack", target="Rat 1")
    html = form(ann, "attack", target=rats, autofire=True)
    assert re.findall(r'name="target" value="([^"]+)" data-many checked', html) == rats
    assert 'name="target" value="Kaylia"' not in html
    assert "Rat 2" in html.partition('id="preview"')[2]
    given = {"attacker": "Kaylia", "target": rats, "autofire": True}
    assert MakeAttack(given).target == "Rat 1, Rat 2"


def test_dice_among_choices_keep_their_minus(gm):
    assert '<option value="1d6-1">1d6-1</option>' in form(gm, "call")


def test_the_first_adventures_form_says_that_the_prologue_does_not_count(gm):
    assert "prologue" in form(gm, "adventure")
    gm("adventure")
    assert "prologue" not in form(gm, "adventure")


def test_a_forecast_explains_its_what_if_and_leads_back_to_its_encounter(gm):
    gm("opponent Rat --hd 1 --in Ambush")
    html = gm.get("~/dialogs/forecast", encounter="Ambush", rule="stack-dice on")["html"]
    assert "Stack dice: Each Positive or Negative Die" in html
    assert "attribute-dice" not in html
    (back,) = re.findall(r'data-dialog="(encounters/\d+)"', html)
    assert "One Rat more" in dialog(gm, back)


def test_only_a_clocks_own_form_changes_it(gm):
    sent = re.compile(r'<input[^>]* name="new"[^>]* value="on"')
    gm("clock Tide --of 6")
    assert sent.search(form(gm, "clock"))
    assert not sent.search(form(gm, "clock", name="Tide", rename="Tide", of=6))
