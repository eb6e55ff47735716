"""Uploading a picture, and serving one to a seat that may see it."""

import asyncio
import io

from fastapi import APIRouter, Request, Response

from rollkeeper.errors import UnknownError
from rollkeeper.model.images import LARGEST, MEDIA_TYPE, prepare
from rollkeeper.seats import visibility
from rollkeeper.storage import images
from rollkeeper.web.api.playing import PREFIX
from rollkeeper.web.http.access import Seated
from rollkeeper.web.http.refusals import JsonReply, refusal_reply
from rollkeeper.web.http.uploads import receive

router = APIRouter(prefix=PREFIX)


@router.post("/pictures/upload")
async def upload_picture(caller: Seated, request: Request) -> JsonReply:
    """The body is a JPEG, PNG or WebP. Give the answer's key as an action's `picture`."""
    caller.table.actions.admit(caller.seat.id)
    await receive(request, body := io.BytesIO(), LARGEST // 10**6)
    image = await asyncio.to_thread(prepare, body.getvalue())
    caller.table.uploads[caller.seat.id].append(image)
    return JsonReply({"picture": str(image)})


@router.get("/pictures/{key}", response_class=Response)
def read_picture(caller: Seated, key: str) -> Response:
    """A picture as WebP, if it is on a note or a combatant that this token may see."""
    moment = caller.moment
    allowed = visibility.may_see_picture(moment.state, caller.seat, key, moment.cards.notes)
    if allowed and (data := images.read(caller.table.store, key)):
        return Response(data, media_type=MEDIA_TYPE)
    missing = refusal_reply(UnknownError("There is no such picture: check its key."))
    missing.status_code = 404
    return missing
