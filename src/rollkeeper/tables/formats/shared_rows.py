"""Several tables under one header: each with a column of odds, or each named beside its rows."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, pairwise
from unicodedata import normalize

from rollkeeper.tables.drafts import weight_of
from rollkeeper.tables.formats.columns import columns_of, holds_ranges
from rollkeeper.tables.formats.sections import Section, SourceLine
from rollkeeper.tables.formats.titles import TOTAL, die_of_heading, name_and_die, role_of
from rollkeeper.tables.limits import MAX_CELLS, MAX_ROWS, MAX_TABLES, MAX_UNPACKED, check_size
from rollkeeper.tables.ranges import date_span, spans_of
from rollkeeper.tables.report import Report, quoted

Rows = list[list[str]]
Name = tuple[str, ...]

_ABSENT = re.compile(r"[-–—−.·x×*/]*|n/?a|none|0%?", re.IGNORECASE)
_TABLE = re.compile(r"(?:sub-?)?table(?: name)?", re.IGNORECASE)
_PLACE = re.compile(r"region|terrain|biome|environment|location|area|zone", re.IGNORECASE)
_MOST_TRIED = 4


def parted(section: Section, report: Report) -> list[Section]:
    return [each for part in _by_column(section, report) for each in _by_group(part, report)]


def _bounds(cells: list[str]) -> list[tuple[int, int]]:
    """The ranges among the cells, with their open ends closed."""
    spans = (span for cell in cells for span in spans_of(cell) or filter(None, [date_span(cell)]))
    return [(1 if a is None else a, (a or 0) + 1 if b is None else b) for a, b in spans]


def _overlap(bounds: list[tuple[int, int]]) -> bool:
    return any(low <= high for (_, high), (low, _) in pairwise(sorted(bounds)))


def _covers_a_die(bounds: list[tuple[int, int]]) -> bool:
    # A d66 begins at 11, and goes from 16 to 21.
    steps = max(
        sum(b - a == 1 or (a % 10, b - a) == (6, 5) for (_, a), (b, _) in pairwise(order))
        for order in (bounds, sorted(bounds))
    )
    gapped = any(low < high for low, high in bounds) and not _overlap(bounds)
    fits = gapped or 2 * steps >= len(bounds)
    return len(bounds) > 1 and fits and min(bounds)[0] in (0, 1, 2, 3, 11)


def _is_whole(cells: list[str]) -> bool:
    """Whether weights are the shares of one table, allowing for their rounding."""
    total = sum((weight_of(cell) or 0) * times for cell, times in Counter(cells).items())
    return 99 <= total <= 101 or (0.99 <= total <= 1.01 and len(cells) > 1)


def _by_column(section: Section, report: Report) -> list[Section]:
    header, rows, body = *section.squared(), section.body
    if not section.header and rows and rows[0][1:3] == ["1", "2"]:
        # Headings such as a dungeon's levels look like a row.
        header, rows, body = rows[0], rows[1:], body[1:]
    elif section.titles and len(above := section.titles[-1].cells) == len(header) > 2:
        # The names may have a line of their own, over the dice.
        header = [
            f"{name} ({die})" if name and (die := die_of_heading(own)) else own or name
            for name, own in zip(above, header, strict=True)
        ]
    cells = {
        at: [row[at] for row in rows if not _ABSENT.fullmatch(row[at])]
        for at, heading in enumerate(header)
        if len(header) > 2 and role_of(heading) in ("", "range")
    }
    dice = {at: die_of_heading(header[at]) or name_and_die(header[at])[1] for at in cells}
    bounds = {at: _bounds(own) for at, own in cells.items() if holds_ranges([[c] for c in own], 0)}
    covering = [at for at, own in bounds.items() if _covers_a_die(own)]
    wide = [at for at, own in bounds.items() if any(low < high for low, high in own)]
    # A plain 1, 2, 3 may as well be a level or a price.
    sure = [at for at in covering if at in wide or dice[at] or len(cells[at]) < len(rows)]
    ends = {at: (min(bounds[at])[0], max(bounds[at])[1]) for at in (*covering, *wide)}
    alike = (at for at in ends if ends[at] in map(ends.get, sure))
    keys, kind = sorted({*sure, *alike}), "Roll"
    rolled = [at for at in bounds if role_of(header[at]) == "range"]
    if not (sure or rolled or "weight" in map(role_of, header) or 0 in covering):
        shares = rows[:-1] if rows and TOTAL.fullmatch(rows[-1][0]) else rows
        keys, kind = [at for at in cells if _is_whole([row[at] for row in shares])], "Weight"
    several = 1 < len(keys) < len(header)
    apart = several and keys[0] == 0 and keys[1] > 1
    if not several or ((rolled or apart) and not all(dice[at] or at in rolled for at in keys)):
        unheaded = [] if rolled or 0 in covering else covering[1:]
        for at in [at for at in sure if at in wide and at != (rolled or sure)[0]] or unheaded:
            report.warn(
                "columns of ranges",
                f"{body[0].where}: the column {quoted(header[at] or str(at + 1))} is kept as text. "
                "If its ranges are another table's, put a die in each such heading: Night (d6).",
            )
        return [section]
    if kind == "Weight" and not all("%" in header[at] + cells[at][0] for at in keys):
        report.warn(
            "columns that may be chances",
            f"{body[0].where}: the columns {quoted(', '.join(header[at] for at in keys))} are read "
            "as the chances of a table each. For one table, add a column of ranges headed Roll.",
        )
    words = [at for at in range(len(header)) if at not in keys]
    parts = {
        at: section.part(
            name_and_die(header[at])[0].strip("% ") or header[at],
            [dice[at] or kind, *(header[n] for n in words)],
        )
        for at in keys
    }
    # Each table gets its own copy of a row.
    copies, size = sum(len(cells[at]) for at in keys), 0
    check_size(copies, MAX_ROWS, "rows")
    check_size(copies * len(words), MAX_CELLS, "cells")
    for line, row in zip(body, rows, strict=True):
        held = [at for at in keys if not _ABSENT.fullmatch(row[at])]
        size += len(held) * sum(len(row[at]) for at in words)
        check_size(size, MAX_UNPACKED, "characters")
        for at in held:
            parts[at].body.append(SourceLine(line.where, [row[n] for n in (at, *words)]))
        if not held:
            report.left_out(line.where, " ".join(line.filled), "it is in none of the tables")
    return list(parts.values())


def _groups(rows: Rows, by: tuple[int, ...]) -> dict[Name, list[int]]:
    """The places of each group's rows. An empty cell repeats the one above, as if merged."""
    groups, spelt, name = defaultdict(list), dict[Name, Name](), ("",) * len(by)
    key = cache(lambda name: tuple(normalize("NFKC", x).casefold().rstrip(".:") for x in name))
    for place, row in enumerate(rows):
        name = tuple(row[at] or above for at, above in zip(by, name, strict=True))
        if any(name) and not TOTAL.fullmatch(name[0]):
            groups[spelt.setdefault(key(name), name)].append(place)
    return groups


def _start_again(groups: list[list[str]], *, weighted: bool) -> bool:
    """Whether each group's cells are the odds of a whole table."""
    if weighted:
        return 2 * sum(map(_is_whole, groups)) >= len(groups)
    found = [sorted(_bounds(cells)) for cells in groups]
    if not all(own and [low for low, _ in own].count(own[0][0]) == 1 for own in found):
        return False
    lows = [own[0][0] for own in found]
    return max(lows) <= min(max(3, min(lows)), *(own[-1][1] for own in found))


def _by_group(section: Section, report: Report) -> list[Section]:
    header, rows = section.squared()
    if len(header) < 3 or not rows:
        return [section]
    columns = columns_of(section.header and header, rows)
    keys = [at for at in (columns.ranges, columns.highs, columns.weights) if at is not None]
    odds = ["-".join(filter(None, (row[at] for at in keys))) for row in rows]
    weighted = columns.weights is not None
    surplus = not _is_whole(odds) if weighted else _overlap(_bounds(odds))
    words = [at for at in range(len(header)) if at not in keys and any(row[at] for row in rows)]
    named = [at for at in words if _TABLE.fullmatch(header[at])]
    others = sorted((at for at in words if surplus), key=lambda at: bool(role_of(header[at])))
    first = next((row for row in rows if any(row[at] for at in words)), rows[0])
    tried = [at for at in named or others if first[at]][:_MOST_TRIED]
    doubted = ""
    for by in (by for n in (1, 2) if n < len(words) for by in combinations(tried, n)):
        groups, heading = _groups(rows, by), header[by[0]]
        if not 1 < len(groups) < len(rows):
            continue
        if _start_again([[odds[n] for n in own] for own in groups.values()], weighted=weighted):
            break
        # Other weights do not show where a table ends, so only a heading can.
        if (named and by[0] == words[0]) or (weighted and _PLACE.fullmatch(heading)):
            break
        in_runs = all(own[-1] - own[0] < len(own) for own in groups.values())
        if weighted and len(by) == 1 and (in_runs or by[0] == words[0]) and not role_of(heading):
            doubted = heading or "1"
    else:
        if doubted:
            report.warn(
                "columns that may name tables",
                f"{section.body[0].where}: all rows make one table, though the column "
                f"{quoted(doubted)} groups them. To part them, put it first and head it Table.",
            )
        return [section]
    check_size(len(groups), MAX_TABLES, "tables")
    for n in sorted(set(range(len(rows))).difference(*groups.values())):
        report.left_out(section.body[n].where, " ".join(rows[n]), "it is in none of the tables")
    kept, parts = [at for at in range(len(header)) if at not in by], []
    for names, places in groups.items():
        own = (f"{header[at]} {x}" if spans_of(x) else x for at, x in zip(by, names, strict=True))
        name = ", ".join(filter(None, (section.name, *own)))
        part = section.part(name, section.header and [header[at] for at in kept])
        lines = (SourceLine(section.body[n].where, [rows[n][at] for at in kept]) for n in places)
        part.body = [line for line in lines if line.first]
        parts.append(part)
    return parts
