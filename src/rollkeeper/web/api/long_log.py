"""The log as one JSON answer, sent as it is read."""

import json
from collections.abc import Iterable, Iterator

from fastapi.responses import StreamingResponse

from rollkeeper.errors import StorageError
from rollkeeper.play.log.search import Log
from rollkeeper.seats.entry_views import EntryView
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store
from rollkeeper.web.http.slices import paced


def _json_pieces(slices: Iterable[list[EntryView]]) -> Iterator[str]:
    yield '{"entries":['
    comma = ""
    try:
        for views in slices:
            # An empty piece still gives play its turn.
            found = [view.as_json() for view in views]
            yield comma + json.dumps(found, separators=(",", ":"))[1:-1] if views else ""
            comma = "," if views else comma
    except StorageError as refusal:
        # The status has gone, so only JSON that does not close can show that the log is not whole.
        yield f"\n{json.dumps({'error': str(refusal)})}"
    else:
        yield f'],"text":{json.dumps("" if comma else Log.none_fits)}}}'


def streamed_log(log: Log, store: Store, seat: Seat, latest: int) -> StreamingResponse:
    pieces = _json_pieces(log.slices(store, seat, latest))
    return StreamingResponse(paced(pieces), media_type="application/json")
