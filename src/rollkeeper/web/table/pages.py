"""The table's page, and the routes that only its scripts use.

A page comes empty and without a token. Its script then fetches the parts with one, so there is no
cookie for another site to abuse.
"""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import BaseModel

from rollkeeper.engine.actions.action import Action, Rolling, TakesFaces
from rollkeeper.engine.actions.fields import RECORD
from rollkeeper.engine.scene.recording_dice import ASK
from rollkeeper.errors import RollkeeperError, UnknownError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.play.log.search import PAGE, Log
from rollkeeper.referee.chat import DoubtfulError, is_unmarked
from rollkeeper.referee.command_line import read_chat
from rollkeeper.referee.stale_orders import check_as_chosen
from rollkeeper.web.forms import captions
from rollkeeper.web.http.access import Caller, Invited, Seated
from rollkeeper.web.http.refusals import JsonReply, page_refusal, refusal_reply
from rollkeeper.web.http.retries import RequestId
from rollkeeper.web.http.streams import follow
from rollkeeper.web.rendering import page, part
from rollkeeper.web.table.page_updates import PageFollower, feed_items

router = APIRouter(prefix="/t/{table}")
MaybeNumber = Annotated[int | None, Query(ge=0, le=RECORD[1])]


class PageOrder(BaseModel):
    line: str | None = None
    verb: str = ""
    given: Json = {}
    offer: str | None = None
    faces: str | None = None
    """Dice rolled by hand, after any that the action holds. Some actions have no use for them."""
    voice: dict[Literal["as", "to"], str] = {}
    """For a line that turns out to be speech."""
    voiced: dict[Literal["as", "to"], int | None] = {}
    """The latest entry when each of those was chosen."""
    speech: bool = False
    """Whoever typed the line has confirmed that it is."""
    describe: str = ""
    """Words that wait for this person's next roll."""
    seen: int | None = None
    """The latest entry when it was chosen."""
    anyway: bool = False
    """Whoever chose it has been told that play has changed it since."""


@router.get("/gm")
async def game_masters_page() -> HTMLResponse:
    return page("table", gm=True)


@router.get("/play")
async def players_page() -> HTMLResponse:
    return page("table", gm=False)


@router.get("/join")
async def joining_page() -> HTMLResponse:
    return page("join")


@router.get("/invitation")
def invitation(table: Invited) -> JsonReply:
    moment = table.look()
    seated = [each.name for each in moment.seating.players if each.token and not each.returning]
    return part("invitation", title=moment.state.play.title, game=table.store.game, seated=seated)


@router.get("/live")
async def live(
    caller: Seated,
    after: MaybeNumber = None,
    focus: MaybeNumber = None,
    target: MaybeNumber = None,
    picked: MaybeNumber = None,
    mark: str = "",
    poll: Literal["now", "wait"] | None = None,
) -> StreamingResponse:
    picks = after, focus, target, picked, mark
    follower = PageFollower(caller.table, caller.served.address, *picks, eager=poll != "wait")
    return follow(caller, follower, once=poll is not None)


@router.get("/earlier")
async def earlier(caller: Seated, before: int) -> JsonReply:
    answer = await caller.perform(caller.action("log")({"before": before}))
    return JsonReply({"entries": feed_items(answer.entries, caller.seat)})


@router.post("/do")
async def do(caller: Seated, order: PageOrder, request: RequestId = None) -> JsonReply:
    kind, state = caller.action(order.verb) if order.line is None else None, caller.moment.state
    try:
        voice: Json = {key: name for key, name in order.voice.items() if name.strip()}
        if kind:
            action = kind(caller.up_to_date(kind, order.given, order.seen))
        else:
            for key, seen in order.voiced.items():
                chosen: Json = {key: voice[key]} if key in voice else {}
                voice |= caller.up_to_date(caller.action("say"), chosen, seen)
            action = read_chat(order.line or "", state, caller.seat, voice, sure=order.speech)
        return await _carry_out(caller, action, order, request, voice)
    except DoubtfulError as refusal:
        return refusal_reply(refusal, field="speech")
    except RollkeeperError as refusal:
        # A typed command is refused in the command line's wording, not the form's.
        if kind:
            return page_refusal(refusal, kind)
        unread = isinstance(refusal, UnknownError | UnreadableError) and not order.speech
        return refusal_reply(
            refusal, field="line" if unread and is_unmarked(order.line or "") else None
        )


def _takes_a_description(action: Action) -> bool:
    """Passing the turn may roll dice too, but is nobody's deed."""
    rolls = isinstance(action, Rolling) and not (action.passes_time or action.describe)
    return rolls and action.saves


async def _carry_out(
    caller: Caller, action: Action, order: PageOrder, request: str | None, voice: Json
) -> JsonReply:
    if order.faces and action.saves and "faces" in action.fields:
        more = order.faces.removeprefix(ASK).strip(",")
        faces = ",".join(filter(None, [action["faces"] or ASK, more]))
        action = type(action)({**action.given, "faces": faces})
    if described := bool(order.describe) and _takes_a_description(action):
        action = type(action)({**action.given, "describe": order.describe})
    if isinstance(action, Log):
        return await _log_page(caller, action)
    check, may_differ = None, isinstance(action, TakesFaces) or action.corrects
    if may_differ and order.seen and not order.anyway:
        chosen = type(action)(order.given) if order.line is None else action
        check = partial(
            check_as_chosen, caller.table.store, caller.seat, chosen, action, order.seen
        )
    answer = await caller.perform(action, request=request, offer=order.offer, check=check)
    if action.saves:
        told = {"text": " ".join(answer.lines), "unseen": answer.unseen, "described": described}
        return JsonReply({"entry": answer.result["entry"], "voice": voice, **told})
    if order.line is None:
        lines = (captions.for_page(line, type(action)) for line in answer.lines)
        answer = replace(answer, lines=tuple(lines))
    return part("dialogs/answer", title=captions.title(type(action)), answer=answer)


async def _log_page(caller: Caller, search: Action) -> JsonReply:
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
