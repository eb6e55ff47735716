import pytest

from rollkeeper.errors import IllegalError, RollkeeperError, UnreadableError
from rollkeeper.tables import Row, Table, read_tables
from rollkeeper.tables.checks import check_table
from rollkeeper.tables.ranges import read_range


def reading(*ranges, die="Roll"):
    return read_tables(f"{die};Result\n" + "".join(f"{each};x\n" for each in ranges))


def spans(found):
    return [(row.low, row.high) for row in found.tables[0].rows]


@pytest.mark.parametrize(
    ("span", "spellings"),
    [
        ((7, 7), ["7", "07", "7.", "7.0", "(7)", "+7"]),
        ((1, 30), ["01-30", "01 - 30", "1–30", "1 — 30", "1 to 30", "1..30", "1 -30", "1 -- 30"]),
        ((96, None), ["96+", "96 +", "96 or more", "96 and up", ">=96", ">95", "≥ 96"]),
        ((None, 20), ["20 or less", "20 OR LOWER", "<=20", "<21", "up to 20", "20-"]),
        ((91, 100), ["91-00", "91–100"]),
        ((100, 100), ["00"]),
        ((9, 10), ["9-0", "9, 10", "9 or 10"]),
        ((99, 100), ["99,100"]),
        ((-5, -1), ["-5--1", "−5 to −1", "-5 - -1", "-5–-1"]),
        ((-2, 3), ["-2-3", "-2 to +3"]),
        ((-2, 0), ["-2-0"]),
        ((901, 1000), ["901-1,000", "901-000"]),
    ],
)
def test_every_spelling_of_a_range_is_read(span, spellings):
    assert {spelling: read_range(spelling) for spelling in spellings} == dict.fromkeys(
        spellings, span
    )


@pytest.mark.parametrize("text", ["", "1O-20", "1.5", "2, 12", "²", "9" * 5000])
def test_what_is_not_one_range_is_refused(text):
    with pytest.raises(UnreadableError):
        read_range(text)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["5-Jan", "10-Jun", "Nov-40"], [(1, 5), (6, 10), (11, 40)]),
        (["01-May", "Jun-10", "Nov-00"], [(1, 5), (6, 10), (11, 100)]),
        (["1/5/2025", "10.06.2025", "1940-11-01"], [(1, 5), (6, 10), (11, 40)]),
        (["2025-04-01", "2045-05-01"], [(1, 4), (5, 45)]),
    ],
)
def test_a_range_saved_as_a_date_is_recovered_with_a_warning(cells, expected):
    found = reading(*cells)
    assert spans(found) == expected
    assert sum("has the date" in warning for warning in found.warnings) == len(cells)


SIXES = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]


@pytest.mark.parametrize(
    ("ranges", "die"),
    [
        (["01-50", "51-00"], "1d100"),
        (["1-95", "96+"], "1d100"),
        (["20 or less", "21-100"], "1d100"),
        (["2-6", "7", "8-12"], "2d6"),
        (["3-10", "11-18"], "3d6"),
        (SIXES, "d66"),
        (["11-36", "41-66"], "d66"),
        (["1-3", "4-7"], "1d7"),
        (["-2-0", "1-3"], "1d6-3"),
        (["00-49", "50-99"], "1d100%100"),
        ([*"1234567890"], "1d10"),
    ],
)
def test_an_unstated_die_is_inferred_and_named(ranges, die):
    found = reading(*ranges)
    assert found.tables[0].die == die
    (warning,) = found.warnings
    assert f"{die} is inferred" in warning


def test_d66_has_66_sides_when_the_rows_are_not_in_sixes():
    assert reading("1-30", "31-66", die="d66").tables[0].die == "1d66"
    assert reading(*SIXES, die="1d66").tables[0].die == "d66"


@pytest.mark.parametrize(
    ("ranges", "words"),
    [
        (["1-2", "5-6"], "gap at 3-4, between rows 1-2 and 5-6"),
        (["1-4", "4-6"], "rows 1-4 and 4-6 overlap"),
        (["1-2", "3-5"], "a roll above 5 takes row 3-5"),
        (["2", "3-6"], "a roll below 2 takes row 2"),
        (["1-6", "7-8"], "only a modifier reaches 7-8"),
        (["3-1", "4-6"], "Line 2 runs backwards"),
    ],
)
def test_a_fault_in_the_ranges_is_a_warning_that_names_the_rows(ranges, words):
    found = reading(*ranges, die="d6")
    assert len(found.tables[0].rows) == 2
    (warning,) = found.warnings
    assert words in warning


def test_a_list_of_numbers_gives_a_row_for_each():
    assert spans(reading("2, 12", "3-11")) == [(2, 2), (12, 12), (3, 11)]


def test_many_warnings_of_a_kind_are_counted():
    table = Table("Odd", "1d199", tuple(Row(n, n, "x") for n in range(1, 200, 2)))
    assert check_table(table)[25:] == ("More gaps, not listed: 74.",)


@pytest.mark.parametrize("span", [(None, None), (5, 4)])
def test_a_row_needs_a_range(span):
    with pytest.raises(IllegalError):
        Row(*span, "x")


@pytest.mark.parametrize("die", ["", "7", "soup", "1d0", "2d60hits", "5000d1000", "1d6/0"])
def test_a_table_needs_a_die_that_can_be_rolled(die):
    with pytest.raises(RollkeeperError):
        Table("T", die, (Row(1, 1, "x"),))
