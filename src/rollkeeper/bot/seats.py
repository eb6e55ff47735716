"""/claim and /seats: who plays whom, shared with the web table."""

import asyncio
from dataclasses import replace
from typing import cast, get_args

from rollkeeper.bot import layout, shapes
from rollkeeper.bot.binding import BoundCampaign, seat_id
from rollkeeper.bot.buttons import Press, press_id
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.limits import clip
from rollkeeper.bot.post import Button, Post
from rollkeeper.engine.actions.fields import named
from rollkeeper.errors import IllegalError
from rollkeeper.model.names import listed
from rollkeeper.referee import completion
from rollkeeper.seats import claims, seating
from rollkeeper.seats.claims import ClaimRequest, Reply

_NAME = shapes.option("name", named("The character.", "combatant"))
_INSTEAD = shapes.option("instead", named("Your own, to swap for them.", "combatant", default=None))
_PLAYER = shapes.person("player", "The player.")
REPLIES = get_args(Reply)
_SURE = "!"
"""Ends the id of a button that confirms an answer."""
COMMANDS = [
    shapes.command(
        "claim", "Play a character, or ask the game master for them.", [_NAME, _INSTEAD]
    ),
    shapes.command(
        "seats",
        "Who plays whom.",
        [
            shapes.subcommand("list", "Show who plays whom, here and on the web table."),
            shapes.subcommand("give", "Hand a character to a player. (GM)", [_PLAYER, _NAME]),
            shapes.subcommand("remove", "Take a player's seat and characters. (GM)", [_PLAYER]),
        ],
    ),
]


async def suggest(context: Interaction) -> list[str]:
    state = await asyncio.to_thread(context.state)
    seat, focused = context.seat, context.exchange.focused
    people = seating.playable(state, seat)
    names = [who.name for who in people if focused != "instead" or who.id in seat.plays]
    return completion.narrow(names, str(context.exchange.options.get(focused, "")))


async def command(context: Interaction) -> None:
    exchange = context.exchange
    handler = {"list": _list, "give": _give, "remove": _remove}.get(exchange.subcommand, _claim)
    # Only a claim is public, as the game master may hand over someone who is hidden.
    await exchange.send(await asyncio.to_thread(handler, context), public=handler is _claim)


def _answers(campaign: BoundCampaign, request: ClaimRequest, whose: str = "") -> tuple[Button, ...]:
    return tuple(
        Button(
            whose + choice.label,
            press_id(campaign, choice.reply, request.key),
            lead=choice.reply == "give" and not request.holder,
        )
        for choice in request.choices
    )


def _waiting(context: Interaction) -> list[ClaimRequest]:
    return claims.requests(context.state(), seating.read(context.campaign.store), context.seat)


def _claim(context: Interaction) -> Post:
    campaign, exchange = context.campaign, context.exchange
    with campaign.store.transaction(write=True):
        campaign.sit(exchange.user, exchange.name)
        seat = campaign.seat(exchange.user, exchange.name)
        name, instead = str(exchange.options["name"]), str(exchange.options.get("instead", ""))
        who, granted = claims.claim(campaign.store, seat, name, instead)
        if granted:
            return layout.said(f"{seat.name} plays {who.name}.")
        request = next(each for each in _waiting(context) if each.asker.id == seat.id)
    return layout.said(request.words, buttons=_answers(campaign, request))


def requests(context: Interaction) -> tuple[list[str], list[Button]]:
    """The claims that wait for the game master, and the buttons that answer them."""
    lines, row, campaign = list[str](), list[Button](), context.campaign
    if context.seat.gm:
        for request in _waiting(context):
            lines.append(request.words)
            row += _answers(campaign, request, f"{clip(request.asker.name, 32)}: ")
    return lines, row


def _list(context: Interaction) -> Post:
    state, players = context.state(), seating.read(context.campaign.store).players
    views = [seating.player_view(state, context.seat, player) for player in players]
    lines = [f"{view['name']} plays {listed(view['plays']) or 'nobody'}." for view in views]
    lines += [f"{v['name']} was not given {v['declined']}." for v in views if v["declined"]]
    asking, row = requests(context)
    lines = lines or ["Nobody has a seat yet: take one with /claim."]
    return layout.said(*lines, *asking, buttons=row)


def _give(context: Interaction) -> Post:
    campaign, (user, name, is_bot) = context.mastered(), context.exchange.person("player")
    if is_bot:
        raise IllegalError("A bot cannot play: name a person.")
    store, seat, wanted = campaign.store, seat_id(user), str(context.exchange.options["name"])
    with store.transaction(write=True):
        who = seating.find_playable(context.state(), context.seat, wanted)
        campaign.sit(user, name)
        if (holder := seating.read(store).player_of(who.id)) and holder.id != seat:
            # It becomes their request, which is confirmed like any other.
            seating.change_player(store, seat, lambda p: replace(p, wants=who.id, leaves=None))
            request = next(each for each in _waiting(context) if each.asker.id == seat)
            sure = Button("Yes: Hand over", press_id(campaign, "give", request.key + _SURE))
            no = Button("No", press_id(campaign, "decline", request.key))
            return layout.said(request.choices[0].confirm, buttons=(sure, no))
        seating.grant(store, seat, [who.id])
    return layout.said(f"{name} plays {who.name}.")


def _remove(context: Interaction) -> Post:
    user, name, _ = context.exchange.person("player")
    seating.remove(context.mastered().store, seat_id(user))
    return layout.said(f"{name} has no seat any more.")


def _settle(campaign: BoundCampaign, key: str, reply: str) -> Post:
    request = claims.settle(campaign.store, key, cast(Reply, reply))
    if request.holder and (reply == "move" or request.wanted is None):
        fate = "has moved to the new phone" if reply == "move" else "stays where it was"
        return layout.said(f"{request.holder.name}'s seat {fate}.")
    seen = request.wanted and not request.wanted.hidden and request.wanted.name
    verb = "is not given" if reply == "decline" else "plays"
    return layout.said(f"{request.asker.name} {verb} {seen or 'the one they asked for'}.")


async def press(context: Interaction, press: Press) -> None:
    exchange, campaign = context.exchange, context.mastered()
    key = press.subject.removesuffix(_SURE)
    _, choice = await asyncio.to_thread(claims.find_request, campaign.store, key, press.does)
    if choice.confirm and key == press.subject:
        sure = Button(f"Yes: {choice.label}", press_id(campaign, choice.reply, key + _SURE))
        await exchange.send(layout.said(choice.confirm, buttons=(sure,)))
        return
    post = await asyncio.to_thread(_settle, campaign, key, press.does)
    await exchange.drop_buttons(lambda button: Press.read(button.id).subject == press.subject)
    await exchange.send(post, public=exchange.in_the_open or bool(choice.confirm))
