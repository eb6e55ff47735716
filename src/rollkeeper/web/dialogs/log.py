"""A search of the log, a page at a time."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import RECORD
from rollkeeper.play.log.search import PAGE
from rollkeeper.web.http.access import Caller
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part


async def log_page(caller: Caller, search: Action) -> JsonReply:
    given, size = dict(search.given), search["first"] or search["limit"] or PAGE
    # One more than is shown tells whether there are earlier ones.
    more = {} if search["first"] else {"limit": min(size + 1, RECORD[1])}
    answer = await caller.perform(type(search)(given | more))
    entries = answer.entries
    return part(
        "dialogs/log",
        entries=entries[-size:],
        earlier=given | {"before": entries[-size].entry} if len(entries) > size else None,
        latest={key: value for key, value in given.items() if key != "before"},
        paged="before" in given,
    )
