"""Writing Foundry VTT's RollTable JSON, with the fields of both version 12 and version 13.

Where Foundry needs a table put another way, a flag keeps ours for reading it back.
"""

import html
import json
import re
from hashlib import sha256
from typing import Any

from rollkeeper.errors import IllegalError
from rollkeeper.tables.die import notation, totals_of
from rollkeeper.tables.formats.foundry_dice import inline_rolls, to_foundry
from rollkeeper.tables.lookup import Reach, reaches
from rollkeeper.tables.marks import ROLL_COMMAND, Link, links_in
from rollkeeper.tables.model import Row, Table, bounds_of, finder, fold

Json = dict[str, Any]

_ID = re.compile("[a-zA-Z0-9]{16}")
_OUR_LINK = re.compile(r"\{table ([^\W_]+(?: [^\W_]+){0,20})\}(?!\{)")
_OPENS_MARKUP = re.compile(rf"\[(?=\[(?:/(?!{ROLL_COMMAND})|lookup ))|(?<=eference)\[")
_MOST_TIMES = 10
_DEEPEST = 5
"""Foundry fails the whole draw if it has to follow one more link in a row."""


def id_for(name: str) -> str:
    """The same in every export, so that tables written to different files find each other."""
    return sha256(fold(name).encode(errors="replace")).hexdigest()[:16]


def _markup(text: str) -> str:
    text = html.escape(inline_rolls(text, to_foundry), quote=False).replace("@", "&#64;")
    # Words that only look like a system's markup must not be read back as that.
    text = _OPENS_MARKUP.sub("&#91;", text)
    return _OUR_LINK.sub(lambda m: f"@RollTable[{m[1]}]" if len(m[1]) <= 80 else m[0], text)


def _link(link: Link) -> Json:
    key, name = link.alias if _ID.fullmatch(link.alias) else id_for(link.name), link.name
    # Version 13 shows `text` as the plain name, and 12 as HTML, so it can hold no entity or tag.
    text = re.sub("<(?=[a-zA-Z/!?])", "‹", name)
    return {
        "type": "document", "name": name, "text": text, "documentCollection": "RollTable",
        "documentId": key, "documentUuid": f"RollTable.{key}",
    }  # fmt: skip


def _is_whole(link: Link, row: Row) -> bool:
    """Whether a document result alone says all that the row does."""
    return row.text == str(Link(link.name, link.alias if _ID.fullmatch(link.alias) else ""))


def _followed(row: Row) -> list[Link]:
    return [
        x for x in links_in(row.text) if x.times.isdecimal() and 0 < int(x.times) <= _MOST_TIMES
    ]


def _circling(tables: list[Table]) -> dict[str, set[Link]]:
    """Each table's links that close a circle, which has no deepest end. Refuses a long chain."""
    find, chains = finder(tables), dict[str, list[str]]()
    circling: dict[str, set[Link]] = {table.name: set() for table in tables}

    def longest(name: str, table: Table | None, above: list[str]) -> list[str]:
        if name not in chains:
            chains[name], path = [name], [*above, name]
            rows = table.rows if table and len(above) <= _DEEPEST else ()
            for link in dict.fromkeys(link for row in rows for link in _followed(row)):
                target = link.target(find)
                if (to := target.name if target else link.name or link.alias) in path:
                    circling[name].add(link)
                else:
                    chains[name] = max(chains[name], [name, *longest(to, target, path)], key=len)
        if len(chain := above + chains[name]) > _DEEPEST + 1:
            raise IllegalError(
                f"Foundry follows only {_DEEPEST} links in a row, and {' > '.join(chain)} has "
                "more: take one out, or write CSV or Markdown."
            )
        return chains[name]

    for table in tables:
        longest(table.name, table, [])
    return circling


def _results(row: Row, reach: Reach, table: Table, circling: set[Link]) -> list[Json]:
    """Foundry draws every result whose range fits, and follows only those that are documents."""
    totals, (least, most) = totals_of(table.die), reach
    # It has no open ranges, and gives no end row a total past it.
    low = int(max(least, min(totals.lowest, *bounds_of([row]))))
    high = int(min(most, max(totals.highest, *bounds_of([row]))))
    place: Json = {"range": [low, high], "weight": high - low + 1}
    if (low, high) != (row.low, row.high):
        place["flags"] = {"rollkeeper": {"range": [row.low, row.high], "as": [low, high]}}
    links = [link for link in _followed(row) if link not in circling]
    if links and _is_whole(links[0], row):
        return [_link(links[0]) | place]
    text, extra = _markup(row.text), {"flags": {"rollkeeper": {"extra": True}}}
    return [
        {"type": "text", "text": text, "description": text} | place,
        *(_link(link) | place | extra for link in links for _ in range(int(link.times))),
    ]


def _document(table: Table, circling: set[Link]) -> Json:
    if not (formula := to_foundry(notation(table.die))):
        raise IllegalError(
            f"Foundry cannot roll {table.die}: give {table.name} another die, "
            "or write CSV or Markdown."
        )
    rows = zip(table.rows, reaches(table), strict=True)
    names = html.escape(", ".join(sorted({link.name for link in circling})))
    return {
        "_id": id_for(table.name),
        "name": table.name,
        "description": names and f"Draw by hand where a row leads back to: {names}.",
        "formula": formula,
        "replacement": table.replacement,
        "displayRoll": True,
        "results": [each for row, reach in rows for each in _results(row, reach, table, circling)],
        "flags": {"rollkeeper": {"die": table.die, "as": formula, "clamps": not table.rolls_again}},
    }


def write(tables: list[Table]) -> str:
    circling = _circling(tables)
    documents = [_document(table, circling[table.name]) for table in tables]
    return json.dumps(documents[0] if len(documents) == 1 else documents, ensure_ascii=False) + "\n"
