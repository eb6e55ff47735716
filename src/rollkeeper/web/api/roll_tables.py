"""The JSON API for files of roll tables, in and out."""

import asyncio
from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import StreamingResponse

from rollkeeper.play.tables.adding import AddRead, chosen, read_for
from rollkeeper.play.tables.listing import tables_json
from rollkeeper.tables import Reading, write_tables
from rollkeeper.tables.writing import FORMATS
from rollkeeper.web.api.playing import PREFIX
from rollkeeper.web.http.access import Mastering, Seated
from rollkeeper.web.http.downloads import download
from rollkeeper.web.http.guard import UPLOADS
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.http.retries import RequestId, for_this
from rollkeeper.web.http.uploads import TableFile

router = APIRouter(prefix=PREFIX)


async def _uploaded(
    caller: Mastering,
    body: TableFile,
    name: Annotated[str, Query(max_length=300, description="Overrules the tables' own.")] = "",
    file: Annotated[str, Query(max_length=300, description="Names tables that have none.")] = "",
    encoding: Annotated[str, Query(max_length=40, description="Default: a guess.")] = "",
) -> Reading:
    stem = PurePath(file).stem
    return await asyncio.to_thread(read_for, caller.moment.state, body, stem, name, encoding)


Uploaded = Annotated[Reading, Depends(_uploaded)]


@router.post(f"/roll-tables{UPLOADS}")
async def import_tables(
    caller: Mastering,
    reading: Uploaded,
    shared: bool = False,
    overwrite: bool = False,
    request: RequestId = None,
) -> JsonReply:
    """Add the tables in the file that is the request's body. It answers as `table import` does."""
    action = AddRead(reading, {"shared": shared, "overwrite": overwrite})
    tables = tables_json(reading.tables)
    request = request and await asyncio.to_thread(for_this, request, [action.given, tables])
    answer = await caller.perform(action, request=request)
    return JsonReply({"tables": tables, **answer.as_json()})


@router.get("/roll-tables/export", response_class=StreamingResponse)
def export_tables(
    caller: Seated,
    form: Annotated[Literal["csv", "markdown", "foundry"], Query(alias="format")] = "markdown",
    name: Annotated[list[str] | None, Query(description="Which. Default: all.")] = None,
    built_in: Annotated[bool, Query(alias="built-in")] = False,
) -> StreamingResponse:
    """The roll tables that this token may read, as `table export` writes them."""
    caller.count_glance()
    tables = chosen(caller.moment.state, caller.seat, name or (), built_in=built_in)
    title = tables[0].name if len(tables) == 1 else "built-in tables" if built_in else "tables"
    return download([write_tables(tables, form).decode()], title + FORMATS[form])
