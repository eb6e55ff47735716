"""/campaign: binding a channel to a campaign, and letting it go."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import discord

from rollkeeper.bot import layout, shapes, slash
from rollkeeper.bot.binding import CHANNEL, Asker, BoundCampaign
from rollkeeper.bot.exchange import Exchange
from rollkeeper.bot.folder import CampaignFolder
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.mirror import Mirror
from rollkeeper.engine.actions.catalog import playable_games
from rollkeeper.engine.actions.fields import NAME_LIMIT, choice, text
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.model.installed_games import find_game
from rollkeeper.model.records import Combatant
from rollkeeper.referee import completion
from rollkeeper.text import sentence

START = "start one with /campaign new, in a server's channel"
_TITLE = text("Its title.", NAME_LIMIT)
_GAME = choice("The game.", [game.id for game in playable_games()])
_WHICH = text("One of yours, the web table's link for the game master, or a key.")
_GAMES = [{"name": game.title, "value": game.id} for game in playable_games()]
COMMAND = shapes.command(
    "campaign",
    "Bind this channel to a campaign, and look after it.",
    [
        shapes.subcommand(
            "new",
            "Start a campaign in this channel, with you as its game master.",
            [shapes.option("game", _GAME) | {"choices": _GAMES}, shapes.option("title", _TITLE)],
        ),
        shapes.subcommand(
            "open",
            "Bring a campaign to this channel, with you as its game master.",
            [shapes.option("campaign", _WHICH) | {"autocomplete": True}],
        ),
        shapes.subcommand("close", "Free this channel. The campaign is kept."),
        shapes.subcommand(
            "gm",
            "Make someone else the game master, with all its secrets. (GM)",
            [shapes.person("person", "The new game master.")],
        ),
    ],
)
_IN_CHANNEL = "View Channel, Send Messages, Embed Links, Attach Files and Read Message History"
_IN_THREAD = _IN_CHANNEL.replace("Send Messages", "Send Messages in Threads")


def answers(exchange: Exchange) -> bool:
    """The catalog's verbs on the same subject share the command."""
    own = (each["name"] for each in COMMAND["options"])
    return exchange.data.get("name") == COMMAND["name"] and exchange.subcommand in own


def _cannot_reach(exchange: Exchange, user: int, said: str) -> str:
    if user != CHANNEL:
        return (
            f"The bot cannot send you direct messages ({said}), so secret rolls will wait for "
            "your next command: allow them in this server's Privacy Settings."
        )
    fix = f"give it {_IN_CHANNEL} in this channel"
    if isinstance(exchange.interaction.channel, discord.Thread):
        fix = f"give it {_IN_THREAD} in the parent channel, and mention it in a private thread"
    return f"The bot cannot post here by itself ({said}): {fix}."


def _asker(exchange: Exchange) -> Asker:
    asker = exchange.asker("campaign")
    if not exchange.interaction.permissions.manage_channels:
        raise ForbiddenError(
            "That needs the Manage Channels permission here: ask one of the server's admins."
        )
    return asker


async def suggest(exchange: Exchange, folder: CampaignFolder) -> dict[str, str]:
    own = await asyncio.to_thread(folder.own, _asker(exchange))
    fitting = completion.narrow(list(own.values()), str(exchange.options.get("campaign", "")))
    return {key: title for key, title in own.items() if title in fitting}


async def command(
    context: Interaction, folder: CampaignFolder, follow: Callable[[BoundCampaign], Mirror]
) -> None:
    exchange, options = context.exchange, context.exchange.options
    if exchange.subcommand == "close":
        await _close(context, folder)
    elif exchange.subcommand == "gm":
        await _hand_over(context)
    elif exchange.subcommand == "new":
        title, game = _TITLE.read("title", options["title"]), _GAME.read("game", options["game"])
        made = await asyncio.to_thread(folder.create, _asker(exchange), title, find_game(game))
        await _welcome(exchange, follow(made))
    else:
        opened = await asyncio.to_thread(folder.open, _asker(exchange), str(options["campaign"]))
        await _welcome(exchange, follow(opened))


async def _welcome(exchange: Exchange, mirror: Mirror) -> None:
    """It tries both ways of posting now, so that no roll is the first to find one shut.

    The answer itself is private, or the channel could read a key among the command's options.
    """
    campaign = mirror.campaign
    title, state = await asyncio.to_thread(lambda: (campaign.title, campaign.store.state()))
    adding = slash.typed_as(state.game.adding(Combatant)[0], state.game)
    posts = {
        CHANNEL: layout.said(
            sentence(f"{exchange.name} runs {title} here, a campaign of {state.game.title}"),
            f"Make your own with {adding}, or take one with /claim. /help lists the commands.",
        ),
        exchange.user: layout.said(sentence(f"Secret rolls will come here from {title}")),
    }
    lines = [sentence(f"You are the game master of {title}")]
    for user, post in posts.items():
        try:
            await mirror.send(user, post)
        except discord.HTTPException as refusal:
            lines.append(_cannot_reach(exchange, user, refusal.text))
    await exchange.send(layout.said(*lines))


async def _close(context: Interaction, folder: CampaignFolder) -> None:
    channel, is_scratch = context.campaign.binding.channel, context.campaign.is_scratch
    if not (context.seat.gm or (is_scratch and context.seat.plays)):
        _asker(context.exchange)
    await asyncio.to_thread(folder.release, channel)
    closed = "The campaign is closed here. Its game master can bring it back with /campaign open."
    closed = "The spar is put away." if is_scratch else closed
    await context.exchange.send(layout.said(closed), public=True)


async def _hand_over(context: Interaction) -> None:
    campaign, (user, name, is_bot) = context.mastered(), context.exchange.person("person")
    if is_bot:
        raise IllegalError("A bot cannot be the game master: name a person.")
    await asyncio.to_thread(campaign.change, lambda binding: replace(binding, gm=user))
    await context.exchange.send(layout.said(f"{name} is now the game master."), public=True)
