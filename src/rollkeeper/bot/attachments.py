"""The pictures that come with a command."""

import asyncio

from rollkeeper.bot.exchange import Exchange
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.mirror import UNREACHABLE
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NO_PICTURE
from rollkeeper.errors import LimitError, NoCampaignError, UnreadableError
from rollkeeper.model import images

_LONGEST_WAIT = 60


async def _download(exchange: Exchange, wanted: str) -> bytes:
    """Only from an address that Discord gave, and never from one that was typed."""
    attachment = exchange.data.get("resolved", {}).get("attachments", {}).get(wanted)
    if attachment is None:
        raise UnreadableError(
            "A picture cannot be typed: attach it as “picture” of the verb's own slash command."
        )
    if attachment["size"] > images.LARGEST:
        raise LimitError(
            f"That picture is past the limit of {images.LARGEST // 10**6} MB: save a smaller copy."
        )
    try:
        async with asyncio.timeout(_LONGEST_WAIT):
            return await exchange.interaction.client.http.get_from_cdn(attachment["url"])
    except UNREACHABLE:
        raise UnreadableError("Discord did not hand that picture over: attach it again.") from None


async def attached(context: Interaction, action: Action) -> Action:
    """The action, with an Image for each attachment that it names."""
    loaded: dict[str, str] = {}
    for key, wanted in action.given.items():
        if action.fields[key].kind == "picture" and wanted.casefold() not in NO_PICTURE:
            if context.bound is None:
                raise NoCampaignError("A picture needs a campaign")
            data = await _download(context.exchange, wanted)
            loaded[wanted] = await asyncio.to_thread(images.prepare, data)
    return action.with_pictures(loaded.__getitem__)
