"""With no game master, players look after their own characters."""

import pytest

from playing import feed
from rollkeeper.errors import ForbiddenError, IllegalError

LINES = ("heal {} full", "end {} sore", "retire {}", "repair {} rope")


@pytest.fixture
def table(solar):
    for name in ("Kaylia", "Fhet"):
        solar(f"harm {name} 50\neffect {name} sore\nitem {name} rope --durability 2")
    return solar


@pytest.mark.parametrize("line", LINES)
def test_only_for_their_own_and_only_with_no_game_master(table, line):
    seat = table.seat("Kaylia")
    table.refuses(line.format("Kaylia"), ForbiddenError, *["amount"][: "heal" in line], seat=seat)
    table("rule no-game-master on")
    for others in ("Fhet", "Void"):
        assert "You do not play" in table.refused(line.format(others), seat)
    table(line.format("Kaylia"), seat)


def test_being_the_healer_gives_no_say_over_another(table):
    table("rule no-game-master on")
    for line in ("heal Fhet full --by Kaylia", "heal everyone full", "end everyone --all"):
        assert "You do not play" in table.refused(line, table.seat("Kaylia"))


def test_a_secret_effect_is_neither_ended_nor_told(table):
    seat = table.seat("Kaylia")
    table("rule no-game-master on\neffect Kaylia doomed --secret")
    assert table("end Kaylia --all", seat)["ended"] == ["sore"]
    table.refuses("end Kaylia --all", IllegalError, seat=seat)
    assert "doomed" in str(table("show Kaylia")) and "doomed" not in feed(table, seat)


def test_they_can_bring_their_own_back(table):
    seat = table.seat("Kaylia")
    table("rule no-game-master on")
    assert table("retire Kaylia\nretire Kaylia --back", seat)["departed"] == ""
