"""The turn order, hidden turns, and clearing up after a fight."""

import pytest

from rollkeeper.errors import UnreadableError


def test_each_rolls_and_a_tie_keeps_the_order_they_were_added(solar):
    answer = solar("order --roll 1d6+1 --faces 2,5,2")
    assert answer["order"] == ["Fhet", "Kaylia", "Void Sentinel"]
    assert solar("order opponents party")["order"] == ["Void Sentinel", "Kaylia", "Fhet"]
    assert solar("order --roll 1d2 --odds")["odds"] == {"1": "1/2", "2": "1/2"}
    solar.refuses("order", UnreadableError, "roll")


def test_players_read_nothing_of_a_hidden_roll_for_the_order(solar):
    solar("set Void hidden on\norder --roll 1d20 --faces 3,4,19")
    entry = solar("log", solar.seat("Fhet"))["entries"][-1]
    assert entry["lines"][-1] == "The turn order is Fhet then Kaylia."
    assert "Void" not in str(entry)
    assert entry["throws"] == []


def test_the_hidden_take_no_turn_that_players_can_see(solar):
    player = solar.seat("Fhet")

    def turns(lines):
        solar(lines)
        return solar("show")["turn"], solar("show", player)["turn"]

    solar("set Void hidden on\norder Void Kaylia Fhet")
    assert "passed over: Void Sentinel" in solar("turn")["text"]
    assert turns("turn") == ("Fhet", "Fhet")
    assert turns("turn") == ("Kaylia", "Kaylia")
    assert turns("turn Void") == ("Void Sentinel", "Kaylia")
    assert "Void" not in str(solar("log", player))[-1500:]
    assert turns("set Void hidden off") == ("Void Sentinel", "Void Sentinel")
    assert turns("round\nset Void hidden on") == ("Void Sentinel", None)


def test_ending_a_fight_offers_to_clear_only_the_fallen_foes(hits):
    assert "next" not in hits("fighter Imp --dice 2d20 --side raiders\nharm Brann,Ogre 60")
    (offer,) = hits("encounter")["next"]
    hits(offer["line"])
    assert [each["name"] for each in hits("show")["combatants"]] == ["Brann", "Imp"]


def test_an_order_rolled_at_a_rounds_first_turn_says_who_begins(hits):
    hits('table-add "1 Dust {lose 5 sides until next turn}; 2 Air" --name Wind')
    hits("draw Wind --roller Brann --faces 1\nturn")
    assert "It is Ogre's turn" in hits("order --roll 1d20 --faces 1,20")["text"]
    assert (hits("turn")["turn"], hits("show")["round"]) == ("Brann", 1)
    assert len(hits("show Brann")["effects"]) == 1
    assert hits("turn\nshow Brann")["effects"] == []


def test_an_order_set_later_in_a_round_leaves_the_turn_and_names_those_passed_over(solar):
    solar("turn\nturn")
    assert "passed over: Void Sentinel." in solar("order Void Kaylia Fhet")["text"]
    assert solar("show")["turn"] == "Fhet"


def test_a_newcomer_is_slotted_in_by_their_roll(solar):
    solar("order --roll 1d20 --faces 5,18,12\nopponent Bat --hd 1")
    order = solar("order Bat --roll 1d20 --faces 14")["order"]
    assert order == ["Fhet", "Bat", "Void Sentinel", "Kaylia"]


def test_a_new_order_takes_no_turn_away_once_the_round_is_under_way(solar):
    solar("turn\nturn\nharm Kaylia 99\norder Void Fhet")
    assert solar("show")["turn"] == "Fhet"


def test_hiding_a_foe_on_its_turn_gives_the_turn_to_no_player(solar):
    solar("order Fhet Void Kaylia\nturn\nturn\nset Void hidden on")
    assert solar("show", solar.seat("Kaylia"))["turn"] is None
    assert solar("turn")["turn"] == "Kaylia"


def test_a_newcomer_is_slotted_into_an_order_that_was_rolled_and_then_changed_by_hand(solar):
    solar("order --roll 1d20 --faces 5,18,12\norder Fhet Kaylia Void\nopponent Bat --hd 1")
    order = solar("order Bat --roll 1d20 --faces 14")["order"]
    assert order == ["Fhet", "Bat", "Kaylia", "Void Sentinel"]


@pytest.mark.parametrize("line", ["order Spy --roll 1d20", "order Spy Fhet Void Kaylia"])
def test_a_new_place_for_someone_hidden_tells_the_players_nothing(solar, line):
    seat = solar.seat("Fhet")
    solar("order --roll 1d20 --faces 5,18,12\nopponent Spy --hd 1 --hidden")
    before = solar("log", seat)["entries"]
    solar(line)
    assert solar("log", seat)["entries"] == before
