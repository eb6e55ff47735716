"""Printed character sheets, and what each seat may see of them."""

import re

import pytest

from rollkeeper.errors import UnknownError
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.sheets import chosen, sheets_chunks


def printed(play, *names, seat=GAME_MASTER):
    """Each sheet's words, by name."""
    state, people = chosen(play.store, seat, names)
    pages = "".join(sheets_chunks(state, seat, people)).split("<article")[1:]
    return {
        re.search("<h1>(.*)</h1>", page)[1]: " ".join(re.sub("<[^>]*>", " ", page).split())
        for page in pages
    }


def test_a_characters_sheet_has_their_numbers_gear_and_effects(solar):
    solar("harm Kaylia 3\neffect Kaylia shaken\nitem party rope\nset Kaylia concept Pilot")
    sheets = printed(solar)
    assert list(sheets) == ["Kaylia", "Fhet"]
    for words in ("Concept Pilot", "Agility 8", "Vitality 10 of 13", "heavy pistol 3", "shaken"):
        assert words in sheets["Kaylia"] and words not in sheets["Fhet"]
    assert all("rope 3" in sheet for sheet in sheets.values())


def test_the_party_in_arc_is_the_heroes_or_else_everyone_in_view(hits):
    hits("weapon Brann axe --type cutting\nfighter Spy --dice 2d20 --hp 5 --side heroes --hidden")
    (sheet,) = printed(hits).values()
    for words in ("Attack 2d60", "Dodge 1d60", "HP 40 of 40", "EP 40 of 40", "axe cutting"):
        assert words in sheet
    hits("set Brann side blue")
    assert list(printed(hits)) == ["Brann", "Ogre"]


def test_anyone_can_be_named_and_comes_once(solar):
    sheets = printed(solar, "void", "party", "FHET")
    assert list(sheets) == ["Void Sentinel", "Kaylia", "Fhet"]
    assert "HD 3" in sheets["Void Sentinel"]


def test_a_player_gets_their_own_sheet_and_only_what_is_open_of_others(solar):
    solar("set Kaylia notes zzdiary\nopponent Lurker --hd 2 --hidden")
    fhet = solar.seat("Fhet")
    assert list(printed(solar, seat=fhet)) == ["Fhet"]
    other = printed(solar, "Kaylia", seat=fhet)["Kaylia"]
    assert "Vitality 13 of 13" in other and not re.search("zzdiary|pistol|Agility", other)
    with pytest.raises(UnknownError):
        printed(solar, "Lurker", seat=fhet)


def test_with_no_one_to_print_it_says_whom_to_add(campaign):
    with pytest.raises(UnknownError, match="fighter"):
        printed(campaign("hits"))
