"""A form does what it says, and a refusal speaks the language of the screen that shows it."""

import json
import pickle

import pytest

from markup import choices, inputs, parse, values_of
from rollkeeper import RollkeeperError
from rollkeeper.bot.slash import for_discord
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.errors import ForbiddenError, UnreadableError
from rollkeeper.model.installed_games import find_game
from serving import Client

JAM = """
    weapon Brann sling --ranged
    weapon Brann axe
    table-add "1-100 Stuck {weapon jammed}" --name Misses
    table-set Misses --use ranged-fumble
    strike Brann Ogre --with sling --faces 1,1,...
"""
DROP = """
    table-add "1-100 Oops {weapon dropped}" --name Slips
    table-set Slips --use melee-fumble
    strike Brann Ogre --with axe --faces 1,1,...
"""


def form(client, verb, **given):
    html = client.ask("POST", f"~/dialogs/form/{verb}", given).raise_for_status().json()["html"]
    return next(parse(html).all("form"))


def options(form, key):
    return next(choices(node) for node in inputs(form) if node["name"] == key)


def send(client, verb, given):
    return client.ask("POST", "~/do", {"verb": verb, "given": given}).json()


def sheet(client, name):
    number = client(f"show {name}")["id"]
    with client.stream(f"~/live?poll=now&focus={number}") as events:
        return parse(next(events)[1]["regions"]["sheet"])


def buttons(page, kind):
    found = (node for node in page.all("button") if node[f"data-{kind}"])
    return {node.words: json.loads(node[f"data-{kind}"]) for node in found}


def test_each_front_end_words_a_refusal_in_its_own_way(gm, solar):
    given = {"name": "Kaylia", "amount": "1", "from": "sanity", "temporary": True}
    assert send(gm, "harm", given) == {
        "error": "Only damage can be temporary: leave out “From” or “Temporary”.",
        "field": "from",
    }
    line = "harm Kaylia 1 --from sanity --temporary"
    typed = "Only damage can be temporary: leave out --from or --temporary."
    assert gm.tries(line).json() == {"error": typed}
    assert send(gm, "harm", {"name": "Kaylia", "amount": "2d"})["field"] == "amount"
    with pytest.raises(RollkeeperError) as refused:
        solar("bandage Kaylia")
    sentence = pickle.loads(pickle.dumps(refused.value)).sentence
    assert for_discord(sentence) == "Kaylia is not bleeding: use /heal to give points back."


def test_an_edit_is_all_or_nothing_and_one_undo(solar):
    before = solar.records()
    solar.refuses("edit Kaylia level=3 name=Kay luck=lots", UnreadableError, "luck")
    solar("edit Kaylia level=3 name=Kay luck=5 max-luck=5")
    assert [solar("show Kay")[key] for key in ("level", "luck", "max_luck")] == [3, 5, 5]
    solar("undo")
    assert solar.records() == before


def test_correcting_a_harmed_attribute_keeps_its_full_score(solar):
    def physique():
        view = solar("show Kaylia")
        return view["physique"], view["max_physique"]

    solar("harm Kaylia 5 --from physique\nedit Kaylia physique=9")
    assert physique() == (9, 13)
    solar("edit Kaylia max-physique=15")
    assert physique() == (9, 15)
    solar("heal Kaylia full --to physique\nset Kaylia physique 11")
    assert physique() == (11, 11)


def test_a_player_corrects_their_own_weapon_but_not_its_wear(solar):
    seat = solar.seat("Kaylia")
    assert "1d8" in solar("edit Kaylia --item pistol damage=1d8 name=blaster", seat)["text"]
    solar.refuses("set Kaylia durability 5 --item blaster", ForbiddenError, "field", seat=seat)


def test_a_weapon_out_of_use_has_the_button_that_puts_it_right(table):
    gm = table("hits")
    gm(JAM + DROP + "rename Brann hatchet --item axe")
    ann = gm.invite("Ann", "Brann")
    own, offered = sheet(ann, "Brann"), buttons(sheet(gm, "Brann"), "form")
    assert [tile.usable for tile in own.with_class("roll")] == [False, False, True]
    assert "dropped hatchet" in own.words
    assert "Repair" not in buttons(own, "form")
    assert offered["Repair"]["given"] == {"owner": "Brann", "item": "sling"}
    gear = parse(gm.get(f"~/dialogs/gear/{gm('show Brann')['id']}")["html"])
    assert buttons(gear, "do")["Repair sling Repair"]["verb"] == "repair"
    recovering = form(ann, "recover", **offered["Recover"]["given"])
    assert options(recovering, "weapon") == ["hatchet"]
    assert "recover the hatchet" in send(ann, "recover", values_of(recovering))["text"]


def test_a_player_tends_a_companion(table):
    gm = table("hits")
    gm("fighter Cara --dice 2d40 --side heroes\nharm Cara 9\neffect Cara cut --kind bleeding")
    ann = gm.invite("Ann", "Brann")
    assert {"Bandage Cara", "Heal Cara"} <= buttons(sheet(ann, "Brann"), "form").keys()
    bandaging = form(ann, "bandage")
    assert options(bandaging, "name") == ["Cara"]
    assert values_of(bandaging) == {"name": "Cara", "by": "Brann"}
    assert "entry" in send(ann, "bandage", values_of(bandaging))


def test_a_tables_settings_open_as_they_stand_and_only_changes_are_told(gm):
    gm('table-add "1-3 Fog; 4-6 Rain" --name Skies')
    given = values_of(form(gm, "table-set", table="Skies"))
    settings = {"name": "Skies", "die": "1d6", "shared": "off", "replacement": "on"}
    assert given == {"table": "Skies", **settings}
    told = send(gm, "table-set", given | {"shared": "on"})["text"]
    assert told == "Skies is now shared with players."


def test_a_curse_is_an_effect_for_characters_only(gm):
    assert "curse" in options(form(gm, "effect", name="Kaylia"), "kind")
    assert "curse" not in options(form(gm, "effect", name="Void Sentinel", effect="hex"), "kind")
    gm("effect Kaylia hex --kind curse --cap 1")
    assert "holds Kaylia's Luck at 1" in gm("adventure")["text"]


def test_a_rest_leaves_out_the_foes(table):
    gm = table("hits")
    gm("fighter Cart --dice 2d20 --side allies\nharm everyone 3 --temporary")
    send(gm, "rest", values_of(form(gm, "rest")))
    assert [gm(f"show {name}")["temporary"] for name in ("Brann", "Cart", "Ogre")] == [0, 0, 3]


def test_the_game_master_can_tick_someone_hidden_as_near(table):
    gm = table("hits")
    gm("fighter Witch --dice 2d40 --hidden")
    question = gm("strike Brann Ogre --faces 1,2,44")["question"]
    ticks = (node for node in inputs(form(gm, "answer", question=question)))
    assert "Witch" in [node["value"] for node in ticks if node["name"] == "reply"]
    told = send(gm, "answer", {"question": question, "reply": ["Witch"]})["text"]
    assert "Does Witch see it coming?" in told


def test_nobody_is_offered_to_tend_the_dead(table):
    gm = table("hits")
    gm("fighter Cara --dice 2d40 --side heroes\nharm Cara 9\neffect Cara cut --kind bleeding")
    gm("effect Cara dead --kind dead")
    assert not {"Bandage Cara", "Heal Cara"} & buttons(sheet(gm, "Brann"), "form").keys()


def test_a_new_note_asks_for_no_number_and_an_edited_one_keeps_its_own(gm):
    assert "replace" not in {node["name"] for node in inputs(form(gm, "note"))}
    note = gm("note We owe five")["note"]
    send(gm, "note", values_of(form(gm, "note", text="We owe six", replace=note)))
    assert [each["text"] for each in gm("notes")["notes"]] == ["We owe six"]


@pytest.mark.parametrize("game", ["solar", "hits"])
def test_every_action_has_a_place_in_the_menu_and_a_form(served, unhurried, game):
    gm, kinds = Client.of(served.links(served.sample(game))), actions(find_game(game))
    groups = parse(gm.get("~/dialogs/menu")["html"]).with_class("commands")
    listed = [order["verb"] for group in groups for order in buttons(group, "form").values()]
    assert sorted(listed) == sorted(kinds)
    for verb, kind in kinds.items():
        needed = {key for key, field in kind.fields.items() if field.required}
        assert needed <= {node["name"] for node in inputs(form(gm, verb))}, verb
