"""Writing CSV, so that no spreadsheet runs any of it as a formula."""

import csv
import io
import re
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a file in the local code page."""
# Where semicolons or tabs separate, a cell begins after one, in spite of our quotation marks.
# An apostrophe keeps it text. One that was there already gets another.
_FORMULA = re.compile(r"(^|[;\t])('*+[-=+@])")
_GUARDED = re.compile(r"(^|[;\t])'(?='*+[-=+@])")


def as_csv(rows: Iterable[Iterable[str | float]], ending: str = "\r\n") -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator=ending).writerows(
        [_FORMULA.sub(r"\1'\2", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell
