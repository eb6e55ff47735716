"""/spar where there is no campaign: a challenge, and the buttons that answer it."""

import asyncio
from collections.abc import Callable

from rollkeeper.bot import layout, scratch, shapes
from rollkeeper.bot.binding import BoundCampaign
from rollkeeper.bot.buttons import Press, fingerprint, press_id
from rollkeeper.bot.exchange import Exchange
from rollkeeper.bot.folder import CampaignFolder
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.limits import BUTTON_ID, clip, size
from rollkeeper.bot.mirror import Mirror
from rollkeeper.bot.post import Button
from rollkeeper.bot.scratch import SPAR, Terms
from rollkeeper.engine.actions.fields import text
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.model.codec import Json
from rollkeeper.referee.offers import bare_offers
from rollkeeper.seats.visibility import GAME_MASTER

REPLIES = ("accept", "refuse")
_DICE = text("With member: the dice that both of you fight with.", 12, default="2d20")
_MEMBER = shapes.person("member", "Whom you challenge, where there is no campaign.")


def widened(command: Json) -> Json:
    """The game's command takes a member too, and so no longer needs its fighters' names."""
    if command["name"] != SPAR:
        return command
    options = [_MEMBER, shapes.option("dice", _DICE), *command["options"]]
    optional = [each | {"required": False} for each in options]
    return shapes.command(SPAR, command["description"], optional)


def is_challenge(context: Interaction) -> bool:
    exchange = context.exchange
    if exchange.data.get("name") != SPAR:
        return False
    given = exchange.options.keys() & {"member", "dice"}
    return bool(given) or context.bound is None or context.bound.is_scratch


async def command(context: Interaction, folder: CampaignFolder) -> None:
    exchange, options = context.exchange, context.exchange.options
    if "member" not in options:
        if context.bound and not context.bound.is_scratch:
            raise IllegalError("Fighters in a campaign have their own dice: leave out “dice”.")
        raise IllegalError("Say whom you challenge: give “member”.")
    user, name, is_bot = exchange.person("member")
    if is_bot or user == exchange.user:
        raise IllegalError("A spar takes two people: name another member.")
    dice = "".join(str(options.get("dice", _DICE.default)).split())
    terms = Terms({exchange.user: exchange.name, user: name}, dice, options.get("to"))
    await _challenge(exchange, folder, terms)


async def _challenge(exchange: Exchange, folder: CampaignFolder, terms: Terms) -> None:
    await asyncio.to_thread(folder.check_free_to_spar, exchange.asker("spar"), terms)
    await asyncio.to_thread(scratch.rehearse, terms)
    (challenger, name), (partner, other) = terms.members.items()
    # The buttons hold the whole challenge, so nothing is kept for one that is never answered.
    subject = f"{challenger}:{partner}:{terms.dice}:{terms.score or ''}:"
    subject += clip(name, BUTTON_ID - size(press_id(None, "accept", subject)))
    row = (
        Button("Accept", press_id(None, "accept", subject), lead=True),
        Button("Decline", press_id(None, "refuse", subject)),
    )
    goal = f" to {terms.score}" if terms.score else ""
    words = f"{name} challenges {other} to a spar{goal}, with {terms.dice} each."
    await exchange.send(layout.said(words, buttons=row), public=True)


def _rematch(context: Interaction, press: Press) -> Terms | None:
    campaign, user = context.campaign, context.exchange.user
    people = campaign.people()
    for offer in (
        o for seat in (GAME_MASTER, *people.values()) for o in bare_offers(context.state(), seat)
    ):
        if user in people and offer.verb == SPAR and fingerprint(offer) == press.subject:
            members = {each: people[each].name for each in (user, *people)}
            return Terms(members, campaign.binding.dice, offer.arguments.get("to"))
    return None


async def again(context: Interaction, press: Press, folder: CampaignFolder) -> bool:
    """Whether it asked for a rematch. That is a new challenge, as nobody is there to heal them."""
    if not (context.bound and context.bound.is_scratch and press.does == "offer"):
        return False
    if terms := await asyncio.to_thread(_rematch, context, press):
        await _challenge(context.exchange, folder, terms)
    return terms is not None


async def press(
    exchange: Exchange,
    press: Press,
    folder: CampaignFolder,
    follow: Callable[[BoundCampaign], Mirror],
) -> None:
    challenger, partner, dice, score, name = press.subject.split(":", 4)
    may_answer = (partner,) if press.does == "accept" else (partner, challenger)
    if str(exchange.user) not in may_answer:
        raise ForbiddenError("That challenge is for someone else: make your own with /spar.")
    if press.does == "accept":
        members = {int(challenger): name, exchange.user: exchange.name}
        terms, message = (
            Terms(members, dice, int(score) if score else None),
            exchange.interaction.message,
        )
        made = await asyncio.to_thread(
            folder.spar, exchange.asker("spar"), terms, message.id if message else 0
        )
        words = f"{exchange.name} accepts."
    else:
        made, words = None, f"{exchange.name} calls off the challenge."
    try:
        await exchange.drop_buttons(lambda _: True)
        await exchange.send(layout.said(words), public=True)
    finally:
        if made:
            follow(made)
