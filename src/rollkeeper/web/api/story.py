"""The JSON API for the journal and the character sheets."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from rollkeeper.storage.folder import file_stem
from rollkeeper.story.journal import Format, journal_chunks
from rollkeeper.story.sheets import chosen, sheets_chunks
from rollkeeper.web.api.playing import PREFIX
from rollkeeper.web.http.access import Caller, Seated
from rollkeeper.web.http.downloads import download

router = APIRouter(prefix=PREFIX)
_TITLE_ROOM = 16
"""File names are truncated, so this leaves room for the edition."""


def _name(caller: Caller, what: str) -> str:
    return f"{file_stem(caller.moment.state.play.title)[:_TITLE_ROOM]} {what}"


@router.get("/journal", response_class=StreamingResponse)
def read_journal(
    caller: Seated,
    form: Annotated[Format, Query(alias="format")] = "markdown",
    adventure: Annotated[int | None, Query(description="Only this one. 0 is the prologue.")] = None,
    players: Annotated[bool, Query(description="Only what every player may read.")] = False,
) -> StreamingResponse:
    """The story as far as this token may see it, as `journal` writes it."""
    caller.count_glance()
    chunks = journal_chunks(
        caller.table.store, caller.seat, form, adventure=adventure, players=players
    )
    edition = "players" if players else "gm" if caller.seat.gm else "my"
    number = "" if adventure is None else f" {adventure}"
    suffix = "html" if form == "html" else "md"
    return download(chunks, _name(caller, f"{edition} journal{number}.{suffix}"))


@router.get("/sheets", response_class=StreamingResponse)
def read_sheets(
    caller: Seated,
    name: Annotated[
        list[str] | None, Query(description="Whose. Default: the party's, or a player's own.")
    ] = None,
) -> StreamingResponse:
    """Printable sheets as far as this token may see them, as `sheets` writes them."""
    caller.count_glance()
    state, people = chosen(caller.table.store, caller.seat, name or ())
    file = f"{people[0].name} sheet.html" if len(people) == 1 else _name(caller, "sheets.html")
    return download(sheets_chunks(state, caller.seat, people), file)
