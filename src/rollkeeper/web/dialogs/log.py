"""A search of the log, a page at a time."""

from rollkeeper.commands.log import PAGE
from rollkeeper.engine.action import Action
from rollkeeper.engine.fields import RECORD
from rollkeeper.web.access import Caller
from rollkeeper.web.refusals import JsonReply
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
