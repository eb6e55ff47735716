"""Handing items over and using them up."""

import pytest

from playing import durabilities
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError


def gear(game, name):
    view = game("show")["party_gear"] if name == "party" else game(f"show {name}")["gear"]
    return {item["name"]: item["count"] for item in view}


@pytest.mark.parametrize("fixture, a, b", [("solar", "Fhet", "Void"), ("hits", "Brann", "Ogre")])
def test_a_pile_is_split_joined_and_used_up(request, fixture, a, b):
    game = request.getfixturevalue(fixture)
    player = game.seat(a)
    game(f"item {a} torch --count 5 --description Smoky\ngive {a} {b} torch --count 2", player)
    assert (gear(game, a), gear(game, b)) == ({"torch": 3}, {"torch": 2})
    assert game(f"show {b}")["gear"][0]["description"] == "Smoky"
    game.refuses(f"give {b} {a} torch", ForbiddenError, seat=player)
    game.refuses(f"consume {b} torch", ForbiddenError, seat=player)
    assert "3" in game.refuses(
        f"give {a} party torch --count 4", IllegalError, "count", seat=player
    )
    game(f"give {a} party torch", player)
    game(f"give {b} party torch")
    assert (gear(game, a), gear(game, "party")) == ({}, {"torch": 5})
    game.refuses(f"give party {b} torch", ForbiddenError, seat=player)
    game(f"give party {a} torch --count 2", player)
    assert game(f"consume {a} torch", player)["text"] == f"{a} uses up torch, and has 1 left."
    game(f"consume {a} torch", player)
    assert gear(game, a) == {}
    game("undo")
    assert gear(game, a) == {"torch": 1}
    assert game.store.verify(rebuild=False)


def test_unlike_items_of_one_name_stay_apart(solar):
    solar('item Fhet "heavy pistol" --durability 1\ngive Fhet Kaylia pistol')
    assert durabilities(solar("show Kaylia")) == {"heavy pistol": 3, "heavy pistol 2": 1}


def test_only_the_two_read_of_a_gift_and_a_hidden_giver_stays_hidden(solar):
    solar("character Mira --physique 9 --agility 9 --intellect 9 --willpower 9")
    solar("give Kaylia Fhet pistol")
    solar("opponent Lurker --hd 1 --hidden\nitem Lurker key\ngive Lurker Fhet key")
    read = {
        name: [e["text"] for e in solar("log --verb give", solar.seat(name))["entries"]]
        for name in ("Fhet", "Mira")
    }
    assert read["Fhet"] == ["Kaylia gives heavy pistol to Fhet.", "Fhet has key: Durability 3."]
    assert read["Mira"] == []


def test_a_spell_is_not_handed_over_and_a_plain_item_is_no_weapon(hits):
    hits("spell Brann bolt\nitem Brann rope")
    hits.refuses("give Brann Ogre bolt", IllegalError, "item")
    assert [item["attacks"] for item in hits("show Brann")["gear"]] == [True, False]
    hits.refuses("set Brann count 5", UnknownError, "field")


def test_a_row_gives_an_item_to_its_roller_or_else_the_party(solar):
    rows = "1 A crate {item 1d4 Flares}; 2 {item laser pistol} {item 10-foot pole}"
    solar(f'table-add "{rows}" --name Loot')
    solar("draw Loot --roller Fhet --faces 1,3\ndraw Loot --roller Fhet --faces 1,2")
    solar("draw Loot --secret --faces 2")
    assert (gear(solar, "Fhet"), gear(solar, "party")) == ({"Flares": 5}, {})
    solar("draw Loot --faces 2")
    assert gear(solar, "party") == {"laser pistol": 1, "10-foot pole": 1}
    assert solar("show")["party_gear"][0]["attacks"]


def test_a_row_starts_an_encounter_without_telling_its_name(hits):
    hits("prepare Xyzzy\nfighter Imp --dice 2d20 --count 2 --in Xyzzy")
    hits('table-add "1 Wings! {start xyzzy}; 2 Hush {start Nothing}" --name Sky')
    assert "no such encounter" in hits("draw Sky --faces 2")["text"]
    hits("draw Sky --faces 1")
    assert [who["name"] for who in hits("show")["combatants"]][2:] == ["Imp 1", "Imp 2"]
    (entry,) = hits("log --limit 1", hits.seat("Brann"))["entries"]
    assert entry["lines"] == ["A draw: Wings!", "Imp 1 and Imp 2 enter."]
