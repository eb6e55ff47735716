import pytest

from rollkeeper.errors import UnknownError
from terminal import run


@pytest.fixture
def told(solar):
    solar("note Zoë owes the ferryman\nadventure\nluck Fhet --faces 1")
    solar("roll 1d6", solar.seat("Kaylia"))
    solar("undo")
    return solar


@pytest.mark.parametrize(
    "options, numbers",
    [
        ("", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("--limit 2", [8, 9]),
        ("--after 2 --before 5", [3, 4]),
        ('--search "FERRY zoe"', [5]),
        ("--verb Character --limit 1", [2]),
        ("--by kay", [8]),
        ("--adventure 1 --verb luck", [7]),
        ("--search dragons", []),
    ],
)
def test_the_log_is_filtered_and_oldest_first(options, numbers, told):
    assert [each["entry"] for each in told(f"log {options}")["entries"]] == numbers


def test_a_misspelt_verb_is_no_empty_log(told):
    assert "luck?" in told.refuses("log --verb lukc", UnknownError, "verb")


def test_the_terminal_marks_entries_and_shows_the_latest_page(told):
    lines = run(["-c", told.store.path, "log"]).out.splitlines()
    assert lines[6].endswith("[by hand]") and lines[7].endswith("[by Kaylia's player, undone]")
    told("roll 1d6\n" * 61 + "undo\n" * 40)
    lead, *page = run(["-c", told.store.path, "log"]).out.splitlines()
    assert "--before 91" in lead and len(page) == 20
    entries = run(["-c", told.store.path, "--json", "log"]).answer["entries"]
    assert [each["entry"] for each in entries] == list(range(1, 111))
    assert [each["entry"] for each in entries if each["undone"]] == [8, *range(31, 71)]


def test_a_search_finds_a_players_entries_by_their_name(told):
    assert [each["entry"] for each in told('log --search "player 1d6"')["entries"]] == [8]
