"""Text that other rollers read otherwise is read their way, warned of, or refused."""

from fractions import Fraction

import pytest

import rollkeeper
from rollkeeper.dice import DIALECTS
from rollkeeper.errors import UnreadableError
from terminal import run


@pytest.mark.parametrize(
    ("text", "total", "comment"),
    [
        ("1d20 adv", 15, ""),
        ("1d20 dis + 5", 8, ""),
        ("d20+5 ADV to climb", 20, "to climb"),
        ("1d20adv+1", 16, ""),
        ("adv 1d20", 15, ""),
        ("2 + 1d20 stealth dis", 5, "stealth dis"),
    ],
)
def test_advantage_keeps_one_of_two_d20(text, total, comment):
    roll = rollkeeper.roll(text, faces=[3, 15])
    assert (roll.total, roll.comment, roll.warnings) == (total, comment, ())


def test_the_odds_allow_for_advantage_and_deductions():
    assert rollkeeper.odds("1d20 adv").mean == Fraction(553, 40)
    assert rollkeeper.odds("6d6df").mean == 19
    assert rollkeeper.odds("2d2kh1df").mean == Fraction(5, 4)


@pytest.mark.parametrize(
    "text",
    ["6d10 t7", "6d10 t7f1", "4d6 ie6 fire", "1d8 adv", "1d20 with advantage"],
)
def test_a_comment_that_looks_like_notation_warns(text):
    assert "is read as a comment" in rollkeeper.roll(text).warnings[0]


@pytest.mark.parametrize(
    "text", ["1d20 to hit", "d20 vs orc2", "d20 DC15", "6d10 # t7", "d20 disarm", "8 d6 + 2 d4"]
)
def test_plain_words_and_spacing_do_not(text):
    assert rollkeeper.roll(text).warnings == ()


@pytest.mark.parametrize("command", ["roll 6d10 t7", "odds 6d10 t7", "roll 6d10 t7 --odds"])
def test_a_warning_is_in_the_answer_and_in_words(command):
    (warning,) = run(f"--json {command}").answer["warnings"]
    assert '"t7"' in warning
    assert warning in " ".join(run(command).out.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d20+5 d1", "dice or a drop"),
        ("4d6*2 d2", "dice or a drop"),
        ("(4d6+1) d1", "dice or a drop"),
        ("1d8r!=5", "two ways"),
        ("4d8cs!=5", "two ways"),
        ("1d8 != 5", "two ways"),
        ("{2d6*1d4}dl1", "die by die"),
        ("(2d6-1d4)dl1", "die by die"),
    ],
)
def test_text_with_two_readings_is_refused(text, words):
    with pytest.raises(UnreadableError, match=words):
        rollkeeper.roll(text)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2 x 1d6|2x1d6|2Xd6|2 x d6|1d6 x 2|1d6 x2|1d6[gold]x2|1d6 x 2 coins|1d6 x (1+1)", 7),
        ("1d6 x 5", Fraction(35, 2)),
        ("3d6x10|3d6 X 10|3d6x 10|3d6x10 gp|(3d6)x10|{3d6}x10|(1d1*3)d6x10|3d6 x 2 x 5", 105),
        ("1d6x1d4|1d6 x 1d4|1d6xd4|1d6x(1d4)", Fraction(35, 4)),
        ("(1d4+1)x2", 7),
        ("1d6 + 1d4 x 10", Fraction(57, 2)),
        ("2d1x1.5", 3),
    ],
)
def test_x_multiplies(text, mean, dialect):
    for each in text.split("|"):
        assert rollkeeper.odds(each, dialect=dialect).mean == mean, each


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("text", ["1d6x5", "1d6X5+1", "1d6x 5", "(1d1)d6x5", "1d6x(5)"])
def test_x_before_a_face_explodes_only_in_foundry(text, dialect):
    if dialect == "foundry":
        assert rollkeeper.odds(text, dialect=dialect).highest > 31
        return
    with pytest.raises(UnreadableError, match="two ways"):
        rollkeeper.roll(text, dialect=dialect)


@pytest.mark.parametrize("text", ["1d6x", "1d6 x", "1d6x>5", "1d6x=6", "1d6x6rr1", "1d6!6"])
def test_an_x_that_cannot_multiply_explodes(text):
    assert rollkeeper.roll(text, faces=[6, 2]).total == 8


def test_a_roll_shows_that_x_multiplied():
    assert str(rollkeeper.roll("3d6x10", faces=[1, 2, 3])) == "3d6 [1, 2, 3]*10 = 60"


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "words",
    ["sword +5", "sword+5", "cursed − 1", "axe (+2)", "and 1d4", "or D6", "and 4dF", "gold x 10"],
)
def test_dice_and_signed_numbers_are_a_comment_only_after_a_hash(words, dialect):
    for start in ("1d20", "7"):
        with pytest.raises(UnreadableError, match="would be lost"):
            rollkeeper.roll(f"{start} {words}", dialect=dialect)
    assert rollkeeper.roll(f"1d20 # {words}", dialect=dialect).comment == words


@pytest.mark.parametrize("words", ["crits on 19-20", "vs AC 15", "hits on 15+", "hex 5", "x-ray"])
def test_other_numbers_stay_in_a_comment(words):
    assert rollkeeper.roll(f"1d20+1 {words}").comment == words


@pytest.mark.parametrize(
    ("typed", "texts"),
    [
        ("2d6 # sword vs 1d12 # axe", ["2d6 # sword", "1d12 # axe"]),
        ('"2d6 # sword" vs "1d12 # axe"', ["2d6 # sword", "1d12 # axe"]),
        ("2d6 # sword, d12 # axe VS 7 # flat", ["2d6 # sword", "d12 # axe", "7 # flat"]),
        ("2d6 sword, 1d12 axe", ["2d6 sword", "1d12 axe"]),
        ("1d20 # save vs poison vs {d20,d12}kh1", ["1d20 # save vs poison", "{d20,d12}kh1"]),
        ("1d20 # attack vs 15, at last", ["1d20 # attack vs 15, at last"]),
        ("1d6[#1 vs d8], max(1d6, 3)", ["1d6[#1 vs d8]", "max(1d6, 3)"]),
    ],
)
def test_a_comment_ends_where_the_next_compared_dice_begin(solar, typed, texts):
    answer = solar(f"odds {typed}")
    assert [each["expression"] for each in [answer, *answer.get("compared", ())]] == texts
