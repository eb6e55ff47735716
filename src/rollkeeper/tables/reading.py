"""Reading a file of tables, whose format is told by its content."""

import re

from rollkeeper.encoding import decode
from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.frozen import frozen
from rollkeeper.tables import limits
from rollkeeper.tables.checks import IsStep, check
from rollkeeper.tables.drafts import TableDraft, finish
from rollkeeper.tables.links import with_guessed_links, with_links_by_name
from rollkeeper.tables.model import Find, Table, find_nothing, finder
from rollkeeper.tables.report import Report

_PASTE = "copy the table's text and paste that"
_OTHER_FILES = {
    b"%PDF-": f"a PDF: {_PASTE}",
    b"{\\rtf": f"rich text: {_PASTE}",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file: save it as xlsx or CSV, with no password",
    b"\x89PNG": "a picture: type or paste the table as text",
    b"\xff\xd8\xff": "a picture: type or paste the table as text",
}
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[`~\w \t-]*+$", re.MULTILINE)
_PAGE = re.compile(r"\s*+<(?:!doctype|html|\?xml|table|head|body)\b", re.IGNORECASE)


@frozen
class Reading:
    tables: tuple[Table, ...]
    warnings: tuple[str, ...]
    format: str
    """One of foundry, roll20, markdown, csv, xlsx and text."""


def read_tables(
    data: bytes | str,
    name: str = "",
    *,
    rename: str = "",
    find: Find | None = None,
    is_step: IsStep = bool,
    encoding: str = "",
) -> Reading:
    """Every table in a file, or a refusal. There is at least one.

    `name` is the file's. It names tables that have none, and other notes link to it. `rename`
    overrules the tables' own names. `find` gives the tables outside the file that links may name.
    """
    report = Report()
    form, drafts = _drafts(file_bytes(data), name, report, encoding_for(data, encoding))
    for draft in drafts:
        if not draft.rows and draft.name:
            report.left_out("A table", draft.name, "it has no rows")
    drafts = [draft for draft in drafts if draft.rows]
    if not drafts:
        raise UnreadableError(
            "No table with rows was found: put each row on a line, with its range first, "
            'as in "1-3 Goblins".'
        )
    limits.check_size(len(drafts), limits.MAX_TABLES, "tables")
    limits.check_size(sum(len(draft.rows) for draft in drafts), limits.MAX_ROWS, "rows")
    tables = with_links_by_name(finish(drafts, name, rename, report))
    outside = find or find_nothing
    if form == "markdown" and not name:
        tables = with_guessed_links(tables, outside, report)
    here = finder(tables)
    for table in tables:
        check(table, lambda link: here(link) or outside(link), report, is_step)
    return Reading(tuple(tables), report.sentences(), form)


def encoding_for(data: bytes | str, chosen: str) -> str:
    """Pasted text was never in any other encoding than the one that `file_bytes` gives it."""
    return "utf-8" if isinstance(data, str) else chosen


def file_bytes(data: bytes | str) -> bytes:
    # One character past the limit is enough to refuse, and spares encoding the rest.
    raw = data[: limits.MAX_BYTES + 1].encode(errors="replace") if isinstance(data, str) else data
    if len(raw) > limits.MAX_BYTES:
        raise LimitError("A table file may have 5 MB: split it into smaller files.")
    return raw


def file_text(raw: bytes, report: Report, encoding: str) -> str:
    for start, what in _OTHER_FILES.items():
        if raw.startswith(start):
            raise UnreadableError(f"The file is {what}.")
    text, remark = decode(raw, "The file", encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if remark:
        report.warn("encodings", remark)
    # Text copied from a chat or a forum often comes with its code fence.
    text = _FENCE.sub("", text)
    if _PAGE.match(text):
        raise UnreadableError(f"The file is HTML or XML: open it, {_PASTE}.")
    return text


def _drafts(raw: bytes, name: str, report: Report, encoding: str) -> tuple[str, list[TableDraft]]:
    # Imported late, because most commands read no file and should start fast.
    from rollkeeper.tables.formats import (
        delimited,
        foundry,
        lists,
        markdown,
        pasted,
        roll20,
        workbook,
    )

    if workbook.fits(raw):
        return "xlsx", workbook.read(raw, report)
    text = file_text(raw, report, encoding)
    if foundry.fits(text):
        return "foundry", foundry.read(text, report)
    limits.check_size(text.count("\n") + text.count("\f"), limits.MAX_LINES, "lines")
    if roll20.fits(text):
        return "roll20", roll20.read(text, report)
    if markdown.has_table(text):
        return "markdown", markdown.read(text, name, report)
    if separator := delimited.separator_of(text):
        return "csv", delimited.read(text, separator, report)
    if markdown.has_marks(text) and (drafts := markdown.read(text, name, report)):
        return "markdown", drafts
    lines = text.split("\n")
    return "text", pasted.read(lines, report) or lists.read(lines, report)
