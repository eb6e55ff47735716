"""Bad text gets a sentence that says where and what to do, and never anything else."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rollkeeper
from rollkeeper.chance import expression_odds
from rollkeeper.dice import DIALECTS, NotationError
from rollkeeper.errors import IllegalError, LimitError, RollkeeperError


@pytest.mark.parametrize(
    ("text", "column", "fix"),
    [
        ("", 1, "add a number"),
        ("2d", 3, "as in d20"),
        ("2d6+", 5, "add a number"),
        ("(2d6+1", 1, "close it with )"),
        ("2d6)", 4, "remove it"),
        ("1d8[fire", 4, "close it with ]"),
        ("1d20 5", 6, "put + or *"),
        ("1d20 d6", 6, "put + or *"),
        ("4d6kq3", 4, "kh, dl"),
        ("4d6>", 5, "put a number after >"),
        ("4d6f1", 4, "6d10>=8f1"),
        ("6d6cs>3cf1", 8, "write f"),
        ("1.5d6", 1, "leave out the fraction"),
        ("1d6x5", 4, "write *5 to multiply, or !5 to explode"),
        ("1d4+1 x 10", 7, "brackets around the sum"),
        ("1d20 sword +5", 6, "1d20+5 sword"),
        ("1d8 fire + 1d6", 5, "1d8[fire] + 1d6"),
        ("4d6+2 kh3", 7, "4d6kh3+2"),
        ("2d6²", 4, "remove it"),
        ("2d6 ± 1", 5, "remove it"),
        ("2d6 ½", 5, "remove it"),
        ("2d6**2", 5, "no powers"),
        ("/roll 2d6", 1, "leave out /roll"),
        ("[[2d6]]", 1, "square brackets"),
    ],
)
def test_a_syntax_error_names_the_column_and_a_fix(text, column, fix):
    for answer in (rollkeeper.roll, rollkeeper.odds):
        with pytest.raises(NotationError) as caught:
            answer(text)
        assert f"at column {column}: " in str(caught.value)
        assert fix in str(caught.value)


@pytest.mark.parametrize(("text", "indent"), [("2d6 + ?", 6), ("2d6[火炎] + ?", 12)])
def test_the_caret_stands_under_the_fault(text, indent):
    with pytest.raises(NotationError) as caught:
        rollkeeper.roll(text)
    assert caught.value.pointer() == f"{text}\n{' ' * indent}^"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        *[(text, IllegalError, "endless") for text in ("d1!", "1d6!>0", "1d6r<7", "d6r<4r>3")],
        ("d(d1)!", IllegalError, "endless"),
        *[(text, IllegalError, "by zero") for text in ("1d6/0", "1d6/(1d2-1)", "d6%0", "d6//dF")],
        ("1d6/(1d1kh1-1)", IllegalError, "by zero"),
        ("1d6/0.0", IllegalError, "by zero"),
        ("d0", IllegalError, "0 sides"),
        ("(d1-2)d6", IllegalError, "0 or more"),
        ("1+" * 500 + "1", LimitError, "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, LimitError, "50 deep"),
        ("d(" * 51 + "1" + ")" * 51, LimitError, "50 deep"),
        ("10001d6", LimitError, "10,000 dice"),
        ("5000d6+5001d8", LimitError, "10,000 dice"),
        ("9" * 900 + "d6", LimitError, "10,000 dice"),
        ("(d1*10001)d6", LimitError, "10,000 dice"),
        ("d1000001", LimitError, "1,000,000 sides"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_rolled_is_refused_with_the_reason(text, error, words):
    for answer in (rollkeeper.roll, rollkeeper.odds):
        with pytest.raises(error, match=words):
            answer(text)


@pytest.mark.parametrize("text", ["10000d2!", "10000d2!!", "10000d2r1"])
def test_explosions_and_rerolls_count_towards_the_limit_on_dice(text):
    with pytest.raises(LimitError, match="10,000 dice"):
        rollkeeper.roll(text, seed=1)


@pytest.mark.parametrize(
    "text", ["10000d1000000", "1+" * 499 + "10", "floor(1+2*-" * 50 + "d6" + ")" * 50], ids=len
)
def test_an_expression_at_a_limit_is_rolled(text):
    rolled = rollkeeper.roll(text, seed=1)
    assert rolled.reading
    assert str(rolled).endswith(f"= {rolled.total}")


PIECES = (
    "d d d6 2d6 3d4 d2 dF d% 0 1 2 3 7 .5 99999999999999999999 + - * / // % ( ( ) ) { } , [ ] [a] "
    "# k kh kl dl dh p ph r ro rr ! !! !p x xo e cs cf f df min max mi ma hits > < >= = != floor( "
    "round( abs( max( × − ² ٣ ２ İ ß \x00 \ud800 \u202e"
)


def is_answered(text, dialect):
    """Fails on anything but a result or a refusal of one printable sentence."""
    try:
        rolled = rollkeeper.roll(text, seed=1, dialect=dialect)
        assert f"{rolled} {rolled.reading} {rolled.comment}".isprintable()
        assert type(rolled.total) is int
        odds = expression_odds(text, dialect=dialect, chart=abs, depth=2, seconds=0.01)
        assert all(type(total) is int for total in odds.weights)
    except RollkeeperError as error:
        assert str(error).isprintable()
        assert str(error).endswith(".")
        assert ": " in str(error)
        if isinstance(error, NotationError):
            assert 1 <= error.column <= len(text) + 1
            assert error.pointer().endswith("^")
        return False
    return True


@pytest.mark.parametrize("dialect", DIALECTS)
def test_jumbled_notation_gives_a_result_or_a_refusal(dialect):
    rng, pieces = random.Random(dialect), [*PIECES.split(), " ", " ", "\n"]
    starts = ["", "3d6", "2d4", "{d4,2d3}", "(d2)d3", "(2d3"]
    texts = [
        rng.choice(starts) + "".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(2000)
    ]
    assert sum(is_answered(text, dialect) for text in texts) > 100


@settings(max_examples=150)
@given(st.sampled_from(["", "2d6", "2d6 ", "d6["]), st.text())
def test_any_text_gives_a_result_or_a_refusal(start, text):
    is_answered(start + text, "default")
