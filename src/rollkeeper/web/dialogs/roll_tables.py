"""The dialogs that list, show and add roll tables."""

from typing import Annotated

from fastapi import APIRouter, Query

from rollkeeper.model.codec import Json
from rollkeeper.model.names import fold, listed
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.tables.adding import namesakes
from rollkeeper.play.tables.editing import linking_to, mark_of
from rollkeeper.play.tables.listing import by_name, table_view, traits
from rollkeeper.play.tables.storage import open_table
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import EntryView, entry_view
from rollkeeper.tables import row_chances
from rollkeeper.tables.limits import MAX_BOUND
from rollkeeper.web.api.roll_tables import Uploaded
from rollkeeper.web.http.access import Caller, Mastering, Number, Seated
from rollkeeper.web.http.guard import UPLOADS
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs/tables")
_ROWS = 50
"""Rows shown at a time, so that a large table cannot freeze a phone."""
_PREVIEWED = 10
_OWN_VERBS = ("draw", "table-add", "table-row", "table-set", "table-remove")


@router.post(UPLOADS)
def preview(caller: Mastering, reading: Uploaded) -> JsonReply:
    olds = namesakes(caller.moment.state, [each.name for each in reading.tables])
    return part(
        "table_preview",
        reading=reading,
        taken=[old.name for old in olds if old],
        most_tables=_PREVIEWED,
        most_rows=_ROWS,
    )


@router.get("/add")
def adding(_: Mastering) -> JsonReply:
    return part("dialogs/table_adding")


def _latest(caller: Caller) -> EntryView | None:
    """The dialog covers the feed, so it shows a recent draw or change, with any warning.

    The seat's own comes first, so that nobody else's takes it away while it is being read.
    """
    recent = [each for each in reversed(caller.moment.recent) if each.entry.verb in _OWN_VERBS]
    recent.sort(key=lambda each: each.entry.seat != caller.seat.id)
    return next(filter(None, (entry_view(caller.seat, each) for each in recent)), None)


def _view(caller: Caller, record: RollTable) -> Json:
    view = table_view(caller.moment.state, record)
    return view | {"id": record.id, "traits": traits(view)}


@router.get("")
def listing(caller: Seated) -> JsonReply:
    tables = [_view(caller, each) for each in by_name(caller.moment.state, caller.seat)]
    return part("dialogs/tables", tables=tables, gm=caller.seat.gm, latest=_latest(caller))


@router.get("/{number}/row")
def row_form(caller: Mastering, number: Number, row: int = 0, was: str = "") -> JsonReply:
    """For the row that had that number and mark, or else a new one."""
    state = caller.moment.state
    with caller.table.store.transaction(write=False):
        if (record := state.maybe(RollTable, number)) is None:
            return listing(caller)
        rows = open_table(state, record).table.rows
    found = [each for each in (*rows[row - 1 : row], *rows) if was in ("", mark_of(each))]
    return part(
        "dialogs/table_row",
        table=record,
        number=row,
        row=found[0] if row and found else None,
        was=was or (mark_of(found[0]) if row and found else ""),
        others=[each.name for each in by_name(state, caller.seat) if each.id != number],
    )


@router.get("/{number}/remove")
def removing(caller: Mastering, number: Number) -> JsonReply:
    state = caller.moment.state
    with caller.table.store.transaction(write=False):
        if (record := state.maybe(RollTable, number)) is None:
            return listing(caller)
        linking = linking_to(state, record)
    return part("dialogs/table_removing", table=_view(caller, record), linking=listed(linking))


@router.get("/{number}")
def one_table(
    caller: Seated,
    number: Number,
    modifier: Annotated[int, Query(ge=-MAX_BOUND, le=MAX_BOUND)] = 0,
    find: Annotated[str, Query(max_length=200)] = "",
    start: Annotated[int, Query(ge=0)] = 0,
) -> JsonReply:
    state = caller.moment.state
    with caller.table.store.transaction(write=False):
        known = visibility.tables(state, caller.seat)
        record = next((each for each in known if each.id == number), None)
        if record is None:
            # It was removed or made secret while it was open.
            return listing(caller)
        opened = open_table(state, record)
    drawn, words = opened.drawn_for(caller.seat), fold(find).split()
    odds = row_chances(opened.table, modifier, drawn)
    found = [
        (place, row, odds.chances[place])
        for place, row in enumerate(opened.table.rows)
        if not words or all(map(fold(f"{row.label} {row.text}").__contains__, words))
    ]
    start = max(0, min(start, len(found) - 1)) // _ROWS * _ROWS
    return part(
        "dialogs/table",
        table=_view(caller, record),
        rows=found[start : start + _ROWS],
        drawn=drawn,
        mark_of=mark_of,
        exact=odds.exact,
        paging={"start": start, "step": _ROWS, "found": len(found)},
        modifier=modifier,
        find=find,
        gm=caller.seat.gm,
        latest=_latest(caller),
    )
