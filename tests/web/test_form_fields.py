"""Which fields a form shows, in what words, and what an emptied one does."""

import re

import pytest

from markup import inputs, parse, values_of
from rollkeeper.play.notes import AddNote
from rollkeeper.web.forms.captions import for_form
from rollkeeper.wording import option

WEAPON_ONLY = {"ranged", "crafter", "bow", "laser", "type", "limb", "gun", "size", "damage"}


def dialog(client, verb, **given):
    reply = client.ask("POST", f"~/dialogs/form/{verb}", given).raise_for_status()
    return parse(reply.json()["html"])


def form(client, verb, **given):
    return next(dialog(client, verb, **given).all("form"))


def shown(form):
    names = {node["name"] for node in inputs(form) if node["type"] != "hidden"}
    return names - set(form["data-idle"].split())


def editor(gm, owner, item):
    gear = parse(gm.get(f"~/dialogs/gear/{gm(f'show {owner}')['id']}")["html"])
    path = next(n["data-dialog"] for n in gear.all() if n["aria-label"] == f"Edit {item}")
    return next(parse(gm.get(f"~/dialogs/{path}")["html"]).all("form"))


def captions(form, key):
    select = next(node for node in inputs(form) if node["name"] == key)
    return [option.words for option in select.all("option")]


def send(client, verb, **given):
    return client.ask("POST", "~/do", {"verb": verb, "given": given}).json()


@pytest.mark.parametrize("gritty", ["on", "off"])
def test_armour_has_no_weapons_fields_when_added_or_edited(gm, gritty):
    gm(f"rule gritty-criticals {gritty}\nitem Kaylia mesh --armor light")
    for each in (form(gm, "item", armor="light"), editor(gm, "Kaylia", "mesh")):
        assert {"armor", "durability"} <= shown(each)
        assert not shown(each) & WEAPON_ONLY


def test_a_weapons_fields_follow_the_house_rules_and_its_range(gm):
    gm("item Kaylia maul --size large")
    assert shown(editor(gm, "Kaylia", "maul")) & WEAPON_ONLY == {"damage", "size", "ranged"}
    gm("rule gritty-criticals on")
    assert shown(editor(gm, "Kaylia", "maul")) & {"crafter", "bow"} == {"crafter"}
    assert shown(form(gm, "item", damage="1d6", ranged=True)) & {"crafter", "bow"} == {"bow"}
    typed = {"damage": "1d6", "ranged": "off"}
    assert "bow" in gm.ask("POST", "~/dialogs/idle/item", typed).json()["idle"]
    assert gm.ask("POST", "~/dialogs/idle/undo", {}).status_code == 400


def test_what_is_both_weapon_and_armour_shows_both(gm):
    gm("item Kaylia spikes --armor light --damage 1d4")
    assert {"armor", "damage"} <= shown(editor(gm, "Kaylia", "spikes"))


def test_a_call_asks_only_what_its_roll_takes(gm):
    luck = form(gm, "call", roll="luck", difficulty=3)
    assert shown(luck) == {"names", "roll", "stakes", "secret", "success-ticks", "failure-ticks"}
    assert not luck.with_class("objection")
    assert shown(form(gm, "call", roll="sanity")) & {"loss", "blind"} == {"loss"}
    assert shown(form(gm, "call", roll="agility")) & {"loss", "blind"} == {"blind"}


def test_a_tick_that_could_only_be_refused_is_not_offered(gm):
    assert "piloting" not in shown(form(gm, "call", roll="agility"))
    gm("vehicle Skiff --hull 9 --maneuverability 9 --targeting 9\nboard Kaylia Skiff --pilot")
    assert "piloting" in shown(form(gm, "call", roll="agility"))


def test_an_effect_asks_only_for_its_kinds_numbers(gm):
    numbers = {"cap", "sides", "limb", "bleed"}
    assert shown(form(gm, "effect", kind="bleeding")) & numbers == {"bleed"}


def test_a_vehicle_is_called_one_and_a_usual_choice_is_listed_once(table):
    gm = table("hits")
    assert next(dialog(gm, "fighter", size=1, dodge=20).all("h2")).words == "New vehicle"
    assert next(dialog(gm, "fighter").all("h2")).words == "New fighter"
    assert captions(form(gm, "spell"), "kind") == ["Combat (usual)", "Fun", "Non attack"]


def test_keys_are_offered_in_words(table):
    gm = table("hits")
    gm('table-add "1-6 Fog" --name Skies')
    assert "Full HP" in captions(form(gm, "set", name="Brann"), "field")
    assert "Melee critical misses" in captions(form(gm, "table-set", table="Skies"), "use")
    assert "Dodge ties" in captions(form(gm, "rule"), "name")


def test_an_overruled_contest_names_its_winner(gm):
    gm("resist Kaylia Fhet agility --faces 20,5")
    line = gm("overrule first")["text"]
    assert line.startswith("Overruled by the Overlord: Kaylia")


def test_an_objection_names_only_fields_that_are_there(table):
    for game in ("solar", "hits"):
        gm = table(game)
        for verb in ("remove", "table-set", "overrule", "ability" if game == "solar" else "effect"):
            page = dialog(gm, verb)
            labels = {node.words for node in page.all("label", "legend", "h2")}
            for objection in page.with_class("objection"):
                assert objection in page.with_class("refusal")
                assert set(re.findall("“(.+?)”", objection.words)) <= labels


def test_advice_that_needs_an_absent_field_is_dropped():
    refusal = "That " + option("text") + " is taken: give " + option("replace") + "."
    assert for_form(refusal, AddNote, ["text"]) == "That “Text” is taken."
    assert for_form(refusal, AddNote, ["replace"]) == "That text is taken: give “Replace”."


def test_an_emptied_field_is_cleared(gm):
    gm("prepare Ambush --notes Behind\nability Kaylia Grit --note Stubborn")
    page = form(gm, "prepare", name="Ambush", notes="Behind", was="Ambush")
    assert [node["name"] for node in inputs(page) if "data-clears" in node] == ["notes"]
    send(gm, "prepare", **values_of(page) | {"notes": ""})
    assert "Behind" not in str(gm("prepared Ambush"))
    told = send(gm, "ability", owner="Kaylia", name="Nerve", was="Grit", note="")["text"]
    assert told == "Kaylia has Nerve."


def test_what_cannot_be_empty_is_refused_by_its_field(gm):
    gm('table-add "1-6 Fog" --name Skies')
    note = gm("note Rain")["note"]
    for key, verb, given in (
        ("text", "table-row", {"table": "Skies", "range": "1-6", "text": ""}),
        ("name", "table-set", {"table": "Skies", "name": " "}),
        ("text", "note", {"replace": note, "text": " "}),
        ("max-vitality", "edit", {"name": "Kaylia", "changes": ["max-vitality="]}),
    ):
        refusal = send(gm, verb, **given)
        assert refusal["field"] == key and "none" not in refusal["error"]
