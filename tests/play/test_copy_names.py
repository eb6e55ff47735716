"""A copy takes the next number of its stem, and no number counts the hidden."""

import pytest

RAIDERS = "opponent Raider --hd 1 --count 2\n"


@pytest.mark.parametrize(
    "lines, names",
    [
        (RAIDERS + 'opponent "Raider 1" --like "Raider 1"', ["Raider 3"]),
        (RAIDERS + 'opponent "Raider 2" --like "Raider 2" --count 2', ["Raider 3", "Raider 4"]),
        (RAIDERS + 'opponent "Raider 9" --like "Raider 2"', ["Raider 9"]),
        ('opponent Imp --hd 1\nopponent "Imp 2" --like Imp --count 2', ["Imp 2", "Imp 3"]),
        ("opponent T-800 --hd 1 --count 2", ["T-800 1", "T-800 2"]),
        ('opponent "Imp 1" --hd 1 --in Pit\nstart Pit\nstart Pit', ["Imp 2"]),
        ('opponent "Imp 1" --hd 1 --in Pit\nopponent "Imp 1" --like Imp --in Pit', ["Imp 2"]),
        (
            'opponent Imp --hd 1 --count 2 --in Pit\nopponent "Imp 2" --like Imp --count 2 --in Pit'
            "\nstart Pit",
            ["Imp 1", "Imp 2", "Imp 3", "Imp 4"],
        ),
    ],
)
def test_a_copy_takes_the_next_number(lines, names, solar):
    assert solar(lines)["names"] == names


def test_a_copy_does_not_take_someone_elses_name(solar):
    solar(RAIDERS)
    assert "already" in solar.refused('opponent Kaylia --like "Raider 1"')


def test_a_copy_in_view_leaves_no_gap_for_the_hidden(solar):
    solar(RAIDERS + "opponent Raider --hd 1 --count 2 --hidden")
    assert solar('opponent "Raider 1" --like "Raider 1"')["names"] == ["Raider 3"]
    assert solar('show "Raider 5"')["hidden"]
    assert "Raider 5" not in str(solar("log", solar.seat("Fhet")))


def test_a_hidden_copy_is_revealed_as_if_it_were_the_only_one(solar):
    solar("opponent Spy --hd 1 --count 2 --hidden")
    assert solar('opponent "Spy 1" --like "Spy 1"')["names"] == ["Spy 3"]
    solar('remove "Spy 1, Spy 2"\nset "Spy 3" hidden off')
    assert solar("show Spy", solar.seat("Fhet"))["name"] == "Spy"


def test_a_hidden_one_who_gives_way_to_a_player_keeps_one_number(solar):
    solar("opponent Imp --hd 1 --count 2 --hidden")
    solar('rename Fhet "Imp 1"', solar.seat("Fhet"))
    assert solar('show "Imp 3"')["hidden"]
