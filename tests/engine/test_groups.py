"""One action on several combatants."""

import pytest

from playing import CAST, Playing
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError


@pytest.fixture
def solar(tmp_path):
    play = Playing(tmp_path / "solar.rollkeeper", "solar")
    play(CAST["solar"] + "opponent Imp --hd 2 --count 3")
    return play


@pytest.fixture
def arc(tmp_path):
    play = Playing(tmp_path / "arc.rollkeeper", "hits")
    play(CAST["hits"] + "fighter Goblin --dice 2d20 --count 2 --side raiders")
    return play


def column(play, key):
    return [each.get(key) for each in play("show")["combatants"]]


def test_an_amount_is_rolled_once_and_one_undo_takes_all_back(solar):
    before = solar.records()
    answer = solar("harm opponents 1d6 --faces 3")
    assert (answer["damage"], answer["faces"]) == (3, [3])
    assert column(solar, "vitality") == [13, 10, 9, 5, 5, 5]
    solar("undo")
    assert solar.records() == before


@pytest.mark.parametrize(
    "typed", ["Imp 2,Fhet", "Fhet, Imp 2", '"Imp 2 , fhet"', "fh, imp2", "Fhet,Imp 2,Fhet"]
)
def test_names_with_commas_need_no_quotes(solar, typed):
    assert solar(f"harm {typed} 2")["names"] == ["Fhet", "Imp 2"]


def test_a_word_that_found_one_combatant_still_does(solar):
    solar('opponent "Fallen Angel" --hd 3\nopponent "Ur, the Old" --hd 3\nharm "Imp 1" 8')
    assert solar("harm fallen 1")["vitality"] == 11
    assert solar('harm "Ur, the Old, Fhet" 1')["names"] == ["Fhet", "Ur, the Old"]
    assert "Imp 1" in solar.refuses("harm Imp 1d4", UnknownError, "name")


def test_one_bad_name_refuses_the_whole_group(solar):
    assert '"Nobody"' in solar.refuses("harm Fhet,Nobody 2", UnknownError)
    solar.refuses("remove fallen", IllegalError)
    assert "Void Sentinel" in solar.refuses("sanity Fhet,Void", IllegalError)
    solar("sanity Fhet,Kaylia")


def test_a_word_for_many_passes_over_those_whom_it_does_not_suit(solar):
    assert solar("harm everyone 1 --from sanity")["names"] == ["Kaylia", "Fhet"]
    assert len(solar("set everyone hd 5")["names"]) == 4
    solar("effect Fhet,Imp 1 dazed\neffect Kaylia proud\nend everyone dazed")
    assert [len(each) for each in column(solar, "effects")] == [1, 0, 0, 0, 0, 0]


def test_tests_and_rests_are_rolled_for_each_in_the_order_they_were_added(solar):
    solar("sanity Fhet,Kaylia 1d6 --faces 15,4,3")
    assert column(solar, "sanity")[:2] == [10, 10]
    solar("harm party 8\nrest Fhet,Kaylia --faces 1,6")
    assert column(solar, "vitality")[:2] == [6, 8]
    assert solar("sanity party --odds")["odds"] == {"0": "1/4", "1": "1/2", "2": "1/4"}


def test_a_hidden_member_keeps_only_their_own_part_secret(solar):
    player = solar.seat("Fhet")
    solar('set "Imp 1" hidden on\neffect opponents burning\nharm opponents 8\nremove fallen')
    read = solar("log", player)["entries"][-3:]
    assert "Imp 1" not in str(read)
    assert all("Imp 2" in entry["text"] and "Imp 3" in entry["text"] for entry in read)


def test_a_player_acts_for_a_group_only_if_all_are_theirs(arc):
    player = arc.seat("Brann")
    assert "Ogre" in arc.refuses("weapon everyone club", ForbiddenError, seat=player)
    arc.refuses("heal raiders --by Brann", IllegalError, "name", seat=player)
    arc("heal Ogre --by Brann", player)


def test_in_arc_the_sides_tell_who_the_party_and_opponents_are(arc):
    arc("weapon opponents club\nspell party spark\nharm raiders 5\nheal Ogre,Goblin 1 2")
    assert [[item["name"] for item in gear] for gear in column(arc, "gear")] == [
        ["spark"],
        *[["club"]] * 3,
    ]
    assert column(arc, "hp") == [40, 57, 17, 15]


def test_the_turn_passes_to_someone_who_stays(solar):
    solar("turn Void\nremove Void,Imp 1,Imp 2")
    assert solar("show")["turn"] == "Imp 3"
