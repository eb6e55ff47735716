"""The ways in which people and spreadsheets spell a range."""

import re
from itertools import pairwise

from rollkeeper.errors import UnreadableError
from rollkeeper.tables.model import plain_dashes

Span = tuple[int | None, int | None]

_N = r"[-+]?[0-9]{1,9}"
RANGE = re.compile(
    rf"(?P<low>{_N}) ?(?:--?(?= )|-|to|through|thru|\.\.\.?|…|~) ?(?P<high>{_N})"
    rf"|(?P<least>{_N})(?: ?\+| (?:or|and|&) (?:more|higher|above|over|up|greater|better))"
    rf"|(?P<most>{_N}) (?:or|and|&) (?:less|lower|below|under|fewer)"
    rf"|(?P<sign>[<>]=?|[≤≥]|up to|under|below|over|above) ?(?P<edge>{_N})"
    rf"|(?P<only>{_N})",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<=[0-9])[,.' ](?=[0-9]{3}(?![0-9]))")
_DECORATION = re.compile(r"[.,]00?$|(?<=[0-9+])[.:%)]$|^[(#]")
_LIST = re.compile(r" ?(?:,|/|&|;| or | and ) ?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY_MONTH = re.compile(rf"([0-9]{{1,2}})[-. /]{{1,2}}{_MONTH}(?:[-, /]{{1,2}}([0-9]{{2,4}}))?")
_MONTH_DAY = re.compile(rf"{_MONTH}[- /]([0-9]{{1,2}})(?:[-, /]{{1,2}}([0-9]{{2,4}}))?")
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:[ t]00:00(?::00)?)?")
_LOCAL_DATE = re.compile(
    r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})(?: 0?0:00(?::00)?)?"
)
_LONGEST = 60


def _top(digits: str) -> int:
    """00 is 100, and 000 is 1,000."""
    return 10 ** len(digits) if len(digits) > 1 and not digits.strip("0") else int(digits)


def span_of(match: re.Match[str]) -> Span:
    """The bounds of a match of RANGE, in the order written."""
    if match["only"]:
        return _top(match["only"]), _top(match["only"])
    if match["low"]:
        low = int(match["low"])
        return low, 10 if match["high"] == "0" and 0 < low < 10 else _top(match["high"])
    if match["least"]:
        return _top(match["least"]), None
    if match["most"]:
        return None, _top(match["most"])
    sign, edge = match["sign"].lower(), int(match["edge"])
    if sign in ("<=", "≤", "up to"):
        return None, edge
    if sign in (">=", "≥"):
        return edge, None
    return (None, edge - 1) if sign in ("<", "under", "below") else (edge + 1, None)


def spans_of(cell: str) -> list[Span]:
    """The ranges that a cell spells: one, several for a list such as 2, 12, or none."""
    if len(cell) > _LONGEST:
        return []
    text = plain_dashes(cell)
    # Most cells are one number, and each is looked at several times.
    if text.isascii() and text.isdecimal() and len(text) < 10:
        return [(_top(text),) * 2]
    if match := RANGE.fullmatch(text):
        return [span_of(match)]
    text = _DECORATION.sub("", text.lower())
    if text[:-1].isdecimal() and text.endswith("-") and text.isascii() and len(text) < 10:
        return [(None, int(text[:-1]))]
    if text != "99,100" and (match := RANGE.fullmatch(_THOUSANDS.sub("", text))):
        return [span_of(match)]
    parts = [RANGE.fullmatch(part) for part in _LIST.split(text)]
    if not all(parts) or (text.count("/") == 2 and _LOCAL_DATE.fullmatch(text)):
        return []
    spans = [span_of(part) for part in parts if part]
    if all(high is not None and low == high + 1 for (_, high), (low, _) in pairwise(spans)):
        return [(spans[0][0], spans[-1][1])]
    return spans


def date_span(cell: str, expected: int | None = None) -> Span | None:
    """The range that a spreadsheet took for this date. The row should start at `expected`."""
    text = cell[:_LONGEST].lower()
    if match := _ISO_DATE.fullmatch(text):
        year, one, other = map(int, match.groups())
    elif match := _LOCAL_DATE.fullmatch(text):
        one, other, year = map(int, match.groups())
    elif match := _DAY_MONTH.fullmatch(text):
        one, other, year = int(match[1]), _MONTHS.index(match[2]) + 1, int(match[3] or -1)
    elif match := _MONTH_DAY.fullmatch(text):
        one, other, year = _MONTHS.index(match[1]) + 1, int(match[2]) or 100, int(match[3] or -1)
    else:
        return None
    # A range ascends, so it does not matter which number was the day.
    low, high = sorted((one, other))
    if not 1 <= low <= 12:
        return None
    # 11-40 is no day of November, so it became the first of November 1940.
    if low == 1 and year >= 0 and high <= (top := year % 100 or 100):
        past = 100 <= year <= 2000 or 31 < year < 100
        if past or (expected == high and high > 1):
            return high, top
    return low, high


def read_range(text: str) -> Span:
    """The low and high of one typed range. None is an open end."""
    spans = spans_of(" ".join(text.split()))
    if len(spans) != 1:
        raise UnreadableError(
            f'"{text[:40]}" is not a range: write it as 7, 1-30 or 96+.', culprit=text
        )
    return spans[0]
