"""The discord.py client: from each interaction to whatever answers it."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

import discord

from rollkeeper.bot import campaigns, layout, mentions, seats, slash, spars
from rollkeeper.bot.binding import CHANNEL, BoundCampaign
from rollkeeper.bot.buttons import Press
from rollkeeper.bot.exchange import Exchange
from rollkeeper.bot.folder import CampaignFolder
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.mirror import UNREACHABLE, Mirror
from rollkeeper.bot.play import Play
from rollkeeper.bot.post import Post
from rollkeeper.errors import ForbiddenError, NoCampaignError, RollkeeperError, UnknownError
from rollkeeper.referee.runner import ActionRunner
from rollkeeper.seats.visibility import GAME_MASTER

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_PLACES = {"integration_types": [0], "contexts": [0, 1]}
"""Installed in a server, and used there or in the bot's own direct messages."""
ANY_SERVER = "any"
_FAULT = "Rollkeeper met a fault of its own: /log shows what was saved."
_MISSED = {
    True: "The bot could not post this earlier: check its permissions here, or for a thread in the "
    "parent channel.",
    False: "This could not reach you earlier: allow direct messages from this server.",
}
_log = logging.getLogger(__name__)


def _refusal(refusal: RollkeeperError) -> Post:
    if isinstance(refusal, NoCampaignError):
        return layout.said(f"{refusal.cause}: {campaigns.START}.", tone="bad")
    return layout.said(refusal.sentence, tone="bad")


class Bot(discord.Client):
    def __init__(
        self, folder: CampaignFolder, ready: Callable[["Bot"], None], servers: Collection[str] = ()
    ) -> None:
        """`servers` are the ids of those that it is to serve besides, or ANY_SERVER."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Nothing here reads the servers' details, so there is no need to wait for them.
            guild_ready_timeout=0,
        )
        self.folder, self.runner, self.play = folder, ActionRunner(), Play()
        self._servers = frozenset(servers)
        self._announce: Callable[[Bot], None] | None = ready
        self._mirrors: dict[BoundCampaign, Mirror] = {}

    @property
    def invitation(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        commands = slash.commands([campaigns.COMMAND, *seats.COMMANDS, mentions.COMMAND])
        placed = [spars.widened(each) | _PLACES for each in commands]
        await self.http.bulk_upsert_global_commands(self.application_id or 0, placed)

    async def on_connect(self) -> None:
        for campaign in self.folder.bound.values():
            self._follow(campaign)
        announce, self._announce = self._announce, None
        if announce:
            announce(self)

    async def close(self) -> None:
        following = [mirror.task for mirror in self._mirrors.values()]
        for task in following:
            task.cancel()
        await asyncio.gather(*following, return_exceptions=True)
        await super().close()
        await asyncio.to_thread(self.runner.close)

    def _follow(self, campaign: BoundCampaign) -> Mirror:
        if campaign not in self._mirrors:
            self._mirrors = {c: m for c, m in self._mirrors.items() if not m.task.done()}
            self._mirrors[campaign] = Mirror(self, campaign)
        return self._mirrors[campaign]

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        exchange = Exchange(interaction)
        try:
            if interaction.type is discord.InteractionType.autocomplete:
                await exchange.suggest(await self._suggestions(exchange))
            else:
                await self._answer(exchange)
        except UNREACHABLE as error:
            # An error of the connection may quote an address, with the interaction's token in it.
            cause = error.text if isinstance(error, discord.HTTPException) else type(error).__name__
            _log.warning("An answer did not reach Discord (%s). What was saved will follow.", cause)

    def _check_server(self, exchange: Exchange) -> None:
        """Anyone may be able to add the bot, and its campaigns are files on its owner's disk."""
        server, app = exchange.interaction.guild_id, self.application
        if (
            server is None
            or server in self.folder.servers
            or self._servers & {str(server), ANY_SERVER}
        ):
            return
        team = app.team.members if app and app.team else []
        owners = [m.id for m in team if m.role is discord.TeamMemberRole.admin]
        if app and exchange.user in (app.owner.id, app.team and app.team.owner_id, *owners):
            return
        raise ForbiddenError(
            "This bot's owner has not allowed it in this server: they can use /campaign new here, "
            f"or start it with --server {server}."
        )

    async def _answer(self, exchange: Exchange) -> None:
        deferring = asyncio.create_task(exchange.defer_when_slow())
        try:
            self._check_server(exchange)
            context = await self._context(exchange)
            await self._route(context)
            await self._pass_on_missed(context)
        except RollkeeperError as refusal:
            await exchange.send(_refusal(refusal))
        except UNREACHABLE:
            raise
        except Exception:
            _log.exception("A command met a fault of Rollkeeper's own.")
            await exchange.send(layout.said(_FAULT, tone="bad"))
        finally:
            deferring.cancel()

    async def _context(self, exchange: Exchange) -> Interaction:
        interaction, custom_id = exchange.interaction, exchange.data.get("custom_id")
        campaign = self.folder.bound.get(interaction.channel_id or 0)
        if custom_id is not None:
            press = Press.read(custom_id)
            # A challenge's buttons belong to no campaign, nor do an onlooker's beside a spar.
            of_a_spar = press.does in spars.REPLIES or (campaign and campaign.is_scratch)
            if not interaction.guild_id:
                campaign = self.folder.with_id(press.campaign)
            elif of_a_spar and not press.campaign:
                campaign = None
            if press.campaign != (campaign.binding.id if campaign else ""):
                raise UnknownError("That button's campaign is not open here any more.")
        elif campaign and campaign.is_scratch:
            # For everyone but its two fighters, the channel still has no campaign.
            fights = exchange.user in await asyncio.to_thread(campaign.people)
            campaign = campaign if fights or campaigns.answers(exchange) else None
        if campaign is None:
            return Interaction(exchange, self.runner, GAME_MASTER, None)
        await asyncio.to_thread(campaign.notice_restoring)
        # In the channel, Discord vouches that someone belongs. Elsewhere only a seat does.
        if not interaction.guild_id and exchange.user not in await asyncio.to_thread(
            campaign.people
        ):
            raise ForbiddenError("You have no seat in that campaign: use its channel.")
        seat = await asyncio.to_thread(campaign.seat, exchange.user, exchange.name)
        return Interaction(exchange, self.runner, seat, self._follow(campaign))

    async def _route(self, context: Interaction) -> None:
        data = context.exchange.data
        if "custom_id" in data:
            press = Press.read(data["custom_id"])
            if press.does in spars.REPLIES:
                await spars.press(context.exchange, press, self.folder, self._follow)
            elif not await spars.again(context, press, self.folder):
                handle = seats.press if press.does in seats.REPLIES else self.play.press
                await handle(context, press)
        elif spars.is_challenge(context):
            await spars.command(context, self.folder)
        elif campaigns.answers(context.exchange):
            await campaigns.command(context, self.folder, self._follow)
        elif data["name"] in ("claim", "seats"):
            await seats.command(context)
        elif data["name"] == "mentions":
            await mentions.command(context)
        else:
            await self.play.command(context)

    async def _suggestions(self, exchange: Exchange) -> dict[str, str]:
        with suppress(RollkeeperError):
            self._check_server(exchange)
            if campaigns.answers(exchange):
                return await campaigns.suggest(exchange, self.folder)
            suggest = (
                seats.suggest if exchange.data["name"] in ("claim", "seats") else self.play.suggest
            )
            return {each: each for each in await suggest(await self._context(exchange))}
        return {}

    async def _pass_on_missed(self, context: Interaction) -> None:
        exchange, mirror = context.exchange, context.mirror
        opened_form = exchange.interaction.response.type is discord.InteractionResponseType.modal
        if mirror is None or opened_form:
            return
        trouble = self.folder.keeper.troubles.get(mirror.campaign.store.path, "")
        if context.seat.gm and trouble != mirror.warned:
            mirror.warned = trouble
            if trouble:
                await exchange.send(layout.said(trouble, "Tell whoever runs the bot.", tone="bad"))
        for user in (exchange.user, *([CHANNEL] if exchange.went_public else [])):
            if user in mirror.campaign.binding.missed and (
                post := await asyncio.to_thread(mirror.take_missed, user)
            ):
                public = user == CHANNEL
                await exchange.send(replace(post, note=_MISSED[public]), public=public)
