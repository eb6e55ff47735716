"""Reading Foundry VTT's RollTable JSON, of any version: one table, a list, or one on each line."""

import json
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from rollkeeper.errors import UnreadableError
from rollkeeper.tables.drafts import TableDraft, weight_of
from rollkeeper.tables.formats.enrichers import ENRICHER, plain_words
from rollkeeper.tables.formats.foundry_dice import from_foundry, inline_rolls
from rollkeeper.tables.formats.foundry_export import Json, id_for
from rollkeeper.tables.formats.html_text import unescaped, without_tags
from rollkeeper.tables.limits import MAX_ROWS, MAX_TABLES, check_size
from rollkeeper.tables.marks import Link
from rollkeeper.tables.model import tidy
from rollkeeper.tables.ranges import Span
from rollkeeper.tables.report import Report, quoted

_START = re.compile(r"""[\s\[]*+\{\s*+(?:["'}]|//|\w++\s*:\s*["'\[]|$)|\s*+\[[\s\[\]]*+(?:"|$)""")
_OPENING = re.compile(r"^[ \t]*+[{\[]", re.MULTILINE)
_RESULTS = re.compile(r'"results"\s*+:\s*+\[')
_SPACE = re.compile(r"\s*")
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0+)?")
_REFERENCE = re.compile(r"@(\w{1,30})\[([^\[\]]{1,300}+)\](?:\{([^{}]{0,300}+)\})?")
_LONGEST_LINK = 120


def fits(text: str) -> bool:
    return bool(text.strip() and _START.match(text)) or _after_title(text) > 0


def _after_title(text: str) -> int:
    """Where the JSON begins, if a title or comment stands above it."""
    start = _OPENING.search(text, 0, 2_000)
    return start.start() if start and _RESULTS.search(text, start.start()) else 0


def _values(text: str) -> Iterator[object]:
    # Not strict, because exported text can hold raw control characters.
    decoder, at = json.JSONDecoder(strict=False), _after_title(text)
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise UnreadableError(
                f"The JSON is broken or cut off at line {error.lineno}, column {error.colno} "
                f"({error.msg.removesuffix(' at')}): correct it, or export the table again."
            ) from None
        except (RecursionError, ValueError):
            raise UnreadableError(
                "The JSON is nested too deeply or has an endless number: export the table again."
            ) from None
        yield value


def _documents(value: object, depth: int = 0) -> Iterator[Json]:
    """The tables in a value, which may be an adventure or a folder that holds them."""
    if isinstance(value, dict) and isinstance(value.get("results"), list):
        yield value
    elif isinstance(value, dict | list) and depth < 4:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _documents(each, depth + 1)


def read(text: str, report: Report) -> list[TableDraft]:
    documents = [document for value in _values(text) for document in _documents(value)]
    if not documents:
        raise UnreadableError(
            'The JSON has no list of "results", so it is no Foundry table: '
            "use Export Data on a rollable table."
        )
    check_size(len(documents), MAX_TABLES, "tables")
    check_size(sum(len(document["results"]) for document in documents), MAX_ROWS, "rows")
    ids = {_id_of(document) for document in documents} - {""}
    return [_draft(document, ids, report) for document in documents]


def _field(value: object, *path: str) -> str:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str | int | float) and value is not False else ""


def _id_of(document: Json) -> str:
    """Export Data removes the id, and leaves it in a note of where the table came from."""
    source = (
        _field(document, "_id")
        or _field(document, "_stats", "exportSource", "uuid")
        or _field(document, "flags", "core", "sourceId")
    )
    return tidy(source.rpartition(".")[2][:60])


def _ours(holder: Json, key: str, written: object) -> Any:
    """What a field was before we exported it, unless it has been edited in Foundry since."""
    flags = holder.get("flags")
    ours = flags.get("rollkeeper") if isinstance(flags, dict) else None
    return ours.get(key) if isinstance(ours, dict) and ours.get("as") == written else None


def _draft(document: Json, ids: set[str], report: Report) -> TableDraft:
    formula = _field(document, "formula").strip()
    die = _ours(document, "die", formula) or ("" if formula.isdecimal() else from_foundry(formula))
    replacement = document.get("replacement") not in (False, "false")
    draft = TableDraft(_field(document, "name"), str(die), replacement, _id_of(document))
    draft.rolls_again = not _ours(document, "clamps", formula)
    of = f" of {quoted(draft.name)}" if draft.name else ""
    results: list[tuple[str, str, str, Span | None]] = []
    for number, result in enumerate(document["results"], 1):
        where = f"Result {number}{of}"
        if not isinstance(result, dict):
            raise UnreadableError(f"{where} is not a table result: export the table again.")
        if result.get("drawn") is True:
            report.warn("rows put back", f"{where} was marked as drawn, and is put back.")
        if not _field(result, "flags", "rollkeeper", "extra"):
            text = _text(result, partial(_words, ids=ids, where=where, report=report), ids)
            results.append((where, text, _field(result, "weight"), _span(result, where)))
    has_ranges = any(span for *_, span in results)
    if has_ranges and (formula or _agree([(weight, span) for *_, weight, span in results])):
        for where, text, _, span in results:
            if span:
                draft.add(span, text, where, report)
            else:
                report.left_out(where, text, "it has no range")
        return draft
    draft.add_weighted(((where, text, weight or "1") for where, text, weight, _ in results), report)
    if has_ranges:
        report.warn(
            "ranges made from weights",
            f"The ranges{of} are made afresh from the weights, as Foundry does with no formula.",
        )
    return draft


def _agree(results: list[tuple[str, Span | None]]) -> bool:
    """Whether the ranges give the odds that the weights would, or there are no weights."""
    shares, top = set(), 0
    for weight, span in results:
        low, high = span or (None, None)
        if low != top + 1 or high is None or high < top + 1:
            shares.add(Fraction(0))
            continue
        shares.add(Fraction(weight_of(weight) or 1, high - top))
        top = high
    return (len(shares) == 1 and all(shares)) or not any(weight for weight, _ in results)


def _span(result: Json, where: str) -> Span | None:
    bounds = result.get("range")
    if bounds in (None, [], [None, None]):
        return None
    if not (
        isinstance(bounds, list)
        and len(bounds) <= 2
        and all(isinstance(n, str | int | float) and _WHOLE.fullmatch(str(n)) for n in bounds)
    ):
        raise UnreadableError(f"{where} has an unreadable range: give two whole numbers.")
    match _ours(result, "range", bounds):
        case [int() | None as low, int() | None as high]:
            return low, high
    # Our earlier exports marked only an open end.
    open_end = _field(result, "flags", "rollkeeper", "open")
    low, high = int(float(bounds[0])), int(float(bounds[-1]))
    return None if open_end == "low" else low, None if open_end == "high" else high


def _names_a_table(reference: str, ids: set[str]) -> bool:
    """A compendium's older references give no type, so its name is all there is to go by."""
    *place, key = reference.split(".")
    if key in ids or place[-1:] == ["RollTable"]:
        return True
    return bool(place) and "table" in place[-1].lower() and place[-1] != "TableResult"


def _words(markup: str, ids: set[str], where: str, report: Report) -> str:
    def plain(match: re.Match[str]) -> str:
        words, known = plain_words(match)
        if not known:
            report.warn(
                "unknown markup",
                f"{where} has {quoted(match[0])}, which is read as {quoted(words)}.",
            )
        return words

    def replace(match: re.Match[str]) -> str:
        kind, target, label = match.groups()
        key = target.rpartition(".")[2]
        if kind == "RollTable" and not label and target not in ids:
            return str(Link(target))
        if kind == "RollTable" or _names_a_table(target, ids):
            return str(Link(label or "", key))
        return label or (key if kind in ("UUID", "Compendium") else target)

    text = without_tags(markup)
    if "[" in text:
        text = ENRICHER.sub(plain, text)
    text = unescaped(_REFERENCE.sub(replace, text) if "@" in text else text)
    return tidy(inline_rolls(text, from_foundry))


def _text(result: Json, read: Callable[[str], str], ids: set[str]) -> str:
    name = tidy(_field(result, "name"))
    words = read(_field(result, "description")) or read(_field(result, "text"))
    # The type is often wrong, so the reference alone says whether the row is a link.
    collection = _field(result, "documentCollection") or _field(result, "collection")
    key = _field(result, "documentId") or _field(result, "resultId")
    reference = _field(result, "documentUuid") or (collection and f"{collection}.{key}")
    if reference and _names_a_table(reference, ids):
        if name:
            # Beside a name, a link's `text` is only that name again, for version 12.
            words = read(_field(result, "description"))
        label, words = (name, words) if name or len(words) > _LONGEST_LINK else (words, "")
        if (alias := reference.rpartition(".")[2]) or label:
            alias = "" if alias == id_for(label) else alias
            return f"{Link(label, alias)} {'' if words == label else words}"
    if not name or words == name or (words.startswith(name) and not words[len(name)].isalnum()):
        return words
    return f"{name}: {words}" if words else name
