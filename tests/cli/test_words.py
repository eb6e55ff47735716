"""Splitting and quoting a typed line, and reading it into arguments."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.words import as_line, quote, split
from rollkeeper.errors import UnreadableError
from rollkeeper.referee.command_line import read_line

AWKWARD = st.text(" \\\"'“”‘-–=#ac1", max_size=12)


@pytest.mark.parametrize(
    "line, words",
    [
        ('show "Void Sentinel"', ["show", "Void Sentinel"]),
        ("show “Void Sentinel”\u00a0'a b'", ["show", "Void Sentinel", "a b"]),
        ("note Kaylia's and Fhet's", ["note", "Kaylia's", "and", "Fhet's"]),
        ('--vs="Void Sentinel"', ["--vs=Void Sentinel"]),
        (r'"say \"hi\""', ['say "hi"']),
        (r'C:\new "\\nas\my games\a" "D:\a b\"', [r"C:\new", r"\\nas\my games\a", "D:\\a b\\"]),
    ],
)
def test_a_line_splits_as_people_expect(line, words):
    assert split(line) == words


def test_an_open_quote_is_refused_however_many_backslashes_follow():
    with pytest.raises(UnreadableError, match="column 6"):
        split('note "' + "\\" * 60_000)


@given(st.lists(AWKWARD, max_size=4))
def test_quoted_words_split_back(words):
    assert split(" ".join(map(quote, words))) == words


@given(AWKWARD.filter(lambda text: text and text == " ".join(text.split())))
def test_an_offered_line_reads_back_as_its_arguments(text):
    arguments = {"name": text, "new": text, "item": text}
    assert read_line(as_line(action_for("rename"), arguments)).given == arguments


@pytest.mark.parametrize(
    "line, given",
    [
        ("note He is -- a spy --secret", {"text": "He is -- a spy", "secret": True}),
        ("note --secret -- --odds is a flag", {"text": "--odds is a flag", "secret": True}),
        ("note —and then --- rain", {"text": "—and then --- rain"}),
        ("roll -1d4 —faces 2", {"expression": "-1d4", "faces": "2"}),
        ("ROLL 2d6 --FACES 3, 4", {"expression": "2d6", "faces": "3,4"}),
        ("set Ogre hp -5", {"name": "Ogre", "field": "hp", "value": "-5"}),
        ("odds 1d6-9 --at_least -4", {"expression": "1d6-9", "at-least": -4}),
    ],
)
def test_ordinary_variation_is_understood(line, given):
    assert read_line(line).given == given


def test_an_option_is_not_taken_for_a_missing_value():
    with pytest.raises(UnreadableError, match="--stakes"):
        read_line("luck Kaylia --stakes --secret")
