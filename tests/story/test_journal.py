import re
from datetime import UTC, datetime

import pytest

from rollkeeper.errors import UnknownError
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.journal import journal_chunks

FORMS = ("markdown", "html")


def headings(text):
    return re.findall(r"(?m)^##.*", text)


def test_adventures_fights_and_rounds_are_sections(solar, journal):
    solar("""
        adventure The Glass Moon
        turn
        attack Kaylia Void --faces 19
        round
        round
        attack Fhet Void --faces 19
        encounter
        round
        encounter
        note They catch their breath.
        attack Fhet Void --faces 19
        adventure
        note Morning.
    """)
    assert headings(journal(solar)) == [
        "## Prologue",
        "## Adventure 1: The Glass Moon",
        "### Fight 1",
        "#### Round 1",
        "#### Round 3",
        "### After the fight",
        "### Fight 2",
        "## Adventure 2",
    ]


def test_without_adventures_a_fight_is_the_top_section(hits, journal):
    hits("strike Brann Ogre --faces 40,41,12")
    assert headings(journal(hits)) == ["## Fight 1"]


def test_one_adventure_holds_only_its_own(solar, journal):
    number = solar("adventure One\nnote first")["note"]
    solar(f"adventure Two\nnote second\nnote rewritten --replace {number}")
    one, two, prologue = (journal(solar, adventure=n) for n in (1, 2, 0))
    assert re.findall("(?m)^> .*", one) == ["> rewritten"]
    assert re.findall("(?m)^> .*", two) == ["> second"]
    assert headings(two) == ["## Adventure 2: Two"]
    assert "Kaylia joins" in prologue and "Kaylia joins" not in one


@pytest.mark.parametrize("number", [-1, 2])
def test_an_adventure_that_never_was_is_refused_before_anything_is_written(solar, number):
    solar("adventure")
    with pytest.raises(UnknownError, match="up to 1"):
        journal_chunks(solar.store, GAME_MASTER, "html", adventure=number)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            'call luck Fhet --stakes "the roof holds"\nluck Fhet --faces 2',
            "**At stake: the roof holds.** Fhet rolls Luck 4: 2, lucky. "
            "*(d6 for the Luck Roll: 2; by hand)*",
        ),
        (
            'roll "2d6 # hours (roughly) = 7 (or so)" --faces 3,4',
            "**Rolled for: hours (roughly) = 7 (or so).** 2d6 [3, 4] = 7. *(by hand)*",
        ),
        (
            'test Fhet agility --stakes "then he may push" --faces 19',
            "**At stake: then he may push.** Fhet tests Agility 14: 19, failure. "
            "*(d20 for the test: 19; by hand)*",
        ),
    ],
)
def test_a_roll_says_what_it_was_for_and_shows_its_dice(solar, journal, lines, told):
    solar(lines)
    assert journal(solar).splitlines()[-1] == told


def test_prompts_to_the_table_are_no_part_of_the_story(solar, hits, journal):
    solar("""
        order Fhet Kaylia
        turn
        test Fhet agility --difficulty 3 --faces 2
        test Fhet agility --difficulty 19 --faces 19
        test Fhet agility --faces 14
        test Fhet agility --faces 20
        attack Kaylia Void --with unarmed --faces 13
        answer --faces 1
        use Kaylia heavy
        encounter
    """)
    hits("strike Brann Ogre --faces 1,2,99,...")
    text = journal(solar) + journal(hits)
    assert "Which critical does Kaylia pick? The most" in text
    assert "Melee critical miss 99" in text
    for talk in (
        " may ",
        "turn order",
        "'s turn",
        "default",
        '" is',
        "Due for",
        "is used",
        "No face",
    ):
        assert talk not in text
    assert "says how" not in text


def test_what_was_undone_is_left_out_and_what_was_redone_is_told_once(solar, journal):
    solar("adventure Wrong\nundo\nroll 1d100 --faces 77\nundo\nroll 1d100 --faces 88\nundo\nredo")
    text = journal(solar)
    assert ("77" in text, "Wrong" in text, text.count("[88]")) == (False, False, 1)


def test_an_overruling_takes_the_place_of_its_roll(solar, journal):
    entry = solar("test Fhet agility --faces 19")["entry"]
    solar(f"note later\noverrule hindered --entry {entry}\noverrule success")
    roll, _, note = journal(solar).splitlines()[-3:]
    assert roll.startswith("Fhet tests Agility 14: 19, success. *(d20")
    assert "overruled: the outcome was failure" in roll and note == "> later"
    solar("undo\nundo")
    assert "19, failure. *(d20 for the test: 19; by hand)*" in journal(solar)


def test_an_evening_is_dated_once_even_past_midnight(solar, journal, monkeypatch):
    times = iter([(1, 22), (2, 1), (9, 12)])

    class Clock(datetime):
        @classmethod
        def now(cls, _):
            return datetime(2099, 3, *next(times)).astimezone(UTC)

    monkeypatch.setattr("rollkeeper.referee.referee.datetime", Clock)
    solar("note a\nnote b\nnote c")
    assert re.findall(r"\w+ \d+ March 2099", journal(solar)) == [
        "Sunday 1 March 2099",
        "Monday 9 March 2099",
    ]


def test_a_huge_roll_stays_short(solar, journal):
    before = len(journal(solar, "html"))
    solar("roll 5000d6")
    assert len(journal(solar, "html")) - before < 1000


def test_an_empty_campaign_says_so(campaign, journal):
    assert "nothing to tell yet" in journal(campaign("hits"))


def test_the_log_is_read_only_as_far_as_the_journal_has_got(solar, played, monkeypatch):
    played(solar, "roll 1d6\n" * 450)
    read, entries = [], solar.store.entries
    monkeypatch.setattr(
        solar.store, "entries", lambda *span: (read.append(e) or e for e in entries(*span))
    )
    for form in FORMS:
        read.clear()
        chunks = journal_chunks(solar.store, GAME_MASTER, form)
        next(chunk for chunk in chunks if "1d6 [" in chunk)
        assert 0 < len(read) < 450


@pytest.mark.parametrize("form", FORMS)
def test_the_players_edition_holds_no_secret(solar, played, journal, form):
    played(
        solar,
        """
        opponent Zzlurker --hd 4 --hidden
        attack Zzlurker Fhet --faces 18,3
        note zzplot --secret
        set Fhet notes zzdiary
        roll "1d6 # zzblind" --blind
        overrule --total 5
        test Fhet agility --secret --stakes zzwhisper
        call luck Fhet --secret --stakes zzomen
        luck Fhet
        test Kaylia intellect --difficulty 11 --hide-difficulty --faces 19
        push Kaylia --faces 12
        note everyone knows this
        """,
    )
    whole, shared = journal(solar, form), journal(solar, form, players=True)
    for secret in ("Zzlurker", "zzplot", "zzblind", "zzwhisper", "zzomen", "Difficulty 11"):
        assert secret in whole and secret not in shared
    assert "zz" not in shared.casefold() and "secret" not in shared
    assert "at a hidden Difficulty: 12, success" in shared and "everyone knows this" in shared


@pytest.mark.parametrize(
    "change",
    ["remove --note {}", "note zznew --replace {} --secret", "note tame --replace {}", "undo"],
)
def test_a_note_that_was_taken_back_in_any_way_is_gone(solar, journal, change):
    solar(change.format(solar("note zzold")["note"]))
    assert "zz" not in journal(solar, players=True)
    assert "zzold" not in journal(solar)


def test_a_player_reads_their_own_secret_rolls_and_no_one_elses(solar, journal):
    fhet, kaylia = solar.seat("Fhet"), solar.seat("Kaylia")
    solar("test Fhet agility --secret --stakes zzmine", fhet)
    solar("test Fhet agility --blind --stakes zzblind", fhet)
    assert re.findall(r"zz\w+", journal(solar, seat=fhet)) == ["zzmine"]
    assert "zz" not in journal(solar, seat=kaylia) + journal(solar, seat=fhet, players=True)


def test_a_fight_among_the_hidden_leaves_no_trace(hits, journal):
    before = journal(hits, players=True)
    hits("fighter Spy --dice 2d20 --hp 9 --hidden\nstrike Spy Ogre --faces 9,8\nencounter")
    assert journal(hits, players=True) == before
    hits("set Spy hidden off")
    assert journal(hits, players=True) == f"{before}\nSpy comes into view.\n"


def test_a_name_that_reads_like_a_sentence_of_ours_is_told_as_any_other(solar, journal):
    solar("""
        character "Unit: Seven" --physique 9 --agility 9 --intellect 9 --willpower 9
        character "At stake: Eight" --physique 9 --agility 9 --intellect 9 --willpower 9
        test "Unit: Seven" agility --faces 15
        test "At stake: Eight" agility --faces 3
    """)
    text = journal(solar)
    assert "\nUnit: Seven tests Agility 9: 15, failure. *(" in text and "may push" not in text
    assert "\nAt stake: Eight tests Agility 9: 3, success. *(" in text


def test_a_block_that_a_removal_settles_is_told(solar, journal):
    solar("item Kaylia buckler --shield 1\nattack Void Kaylia --faces 18")
    assert "buckler" not in journal(solar).partition("Void Sentinel attacks")[2]
    solar("remove Void --faces 10")
    assert "block" in journal(solar).partition("Void Sentinel attacks")[2]
