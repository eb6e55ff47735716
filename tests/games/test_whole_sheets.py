"""A sheet shows all that its owner has."""

from fractions import Fraction

from rollkeeper.play.sheets.sheets import sheet
from rollkeeper.seats.visibility import GAME_MASTER

SKIFF = "vehicle Skiff --hull 20 --maneuverability 13 --targeting 12"


def parts(play, name):
    return sheet(play.store.state(), GAME_MASTER, play.record(name)).parts


def tallies(play, name):
    return {s.label: (s.value, s.full) for s in parts(play, name).stats if s.style == "tally"}


def test_recovery_is_a_tally_and_keeps_its_key(solar):
    assert tallies(solar, "Fhet") == {"Recovery": ("1d6", None)}
    assert solar("show Fhet")["recovery"] == "1d6"


def test_armour_and_shields_say_what_they_are(solar):
    gear = solar("item Fhet mesh --armor medium\nitem Fhet disc --shield 2\nshow Fhet")["gear"]
    assert [item["traits"] for item in gear] == [
        ["medium armour (2 off damage)"],
        ["shield (2 blocks a round)"],
    ]


def test_blocks_are_counted_down_and_come_back(solar):
    solar("item Fhet disc --shield 2\nattack Void Fhet --faces 15\nanswer yes --faces 5")
    assert tallies(solar, "Fhet")["Blocks left"] == (1, 2)
    assert "blocks_left" not in solar("show Fhet", solar.seat("Kaylia"))
    assert solar("round\nshow Fhet")["blocks_left"] == 2
    assert solar("set Fhet durability 0 --item disc\nshow Fhet")["blocks_left"] == 0


def test_a_fighter_shows_dodge_armour_size_and_helm(hits):
    hits("fighter Giant --dice 2d40 --armor 2 --size 1 --dodge 20 --helm")
    assert parts(hits, "Giant").details == ("dodge 1d20", "armour 2", "size 1", "helm")


def test_a_pilot_who_is_down_shows_the_score_that_they_would_roll(solar):
    solar(f"{SKIFF}\nboard Fhet Skiff --pilot\nharm Fhet 10")
    (station,) = parts(solar, "Fhet").stations
    odds = solar("test Fhet agility --piloting --odds")["odds"]
    chance = Fraction(odds["success"]) + Fraction(odds["critical"])
    assert station.tiles[0].stat.value == 20 * chance == 13


def test_someone_who_could_board_has_a_station_for_it(solar):
    solar(f"{SKIFF} --hidden")
    assert not parts(solar, "Fhet").stations
    solar("set Skiff hidden off")
    (station,) = (fhet := parts(solar, "Fhet")).stations
    assert [each.label for each in station.shortcuts] == ["Board Skiff"]
    assert "board" not in [each.verb for each in fhet.shortcuts]
    solar("board Fhet Skiff")
    assert [each.title for each in parts(solar, "Fhet").stations] == ["Aboard Skiff"]
