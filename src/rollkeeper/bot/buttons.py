"""Buttons whose ids say all that a press means, so that they outlive the bot's process."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from rollkeeper.bot import limits
from rollkeeper.bot.binding import BoundCampaign
from rollkeeper.bot.limits import clip
from rollkeeper.bot.post import Button
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.model.clocks import Clock
from rollkeeper.model.records import State
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat

Does = Literal[
    "offer",
    "waive",
    "undo",
    "tick",
    "mine",
    "give",
    "decline",
    "move",
    "faces",
    "rest",
    "form",
    "accept",
    "refuse",
]
FOR_AN_OFFER = ("offer", "waive")
_DECLINING = ("decline", "withdraw")
MOST_OFFERS = limits.BUTTONS - 2


class Press(NamedTuple):
    campaign: str
    does: str
    subject: str

    @classmethod
    def read(cls, custom_id: str) -> "Press":
        return cls(*[*custom_id.split(":", 2), "", ""][:3])


def press_id(campaign: BoundCampaign | None, does: Does, subject: object = "") -> str:
    return f"{campaign.binding.id if campaign else ''}:{does}:{subject}"


def fingerprint(offer: Offer) -> str:
    """An offer's key may be longer than an id can be."""
    return hashlib.sha256(offer.key.encode()).hexdigest()[:20]


def for_offers(
    campaign: BoundCampaign, state: State, seat: Seat, offers: Sequence[Offer]
) -> list[Button]:
    """With the chances that the seat may know, and names where there are several to tell apart."""
    names = {who.id: who.name for who in visibility.combatants(state, seat)}
    several = len({offer.about for offer in offers}) > 1
    # One button turns down all that a roll offers, and comes after the last of it.
    waived = {offer.about: offer.key for offer in offers if offer.waiver}
    found = []
    for offer in offers[:MOST_OFFERS]:
        whose = f"{clip(names[offer.about], 24)}: " if several and offer.about in names else ""
        label = whose + offer.label[:1].upper() + offer.label[1:]
        leads = offer.default if offer.verb == "answer" else offer.style not in _DECLINING
        if offer.style == "roll":
            chance = campaign.button_odds.control(state, seat, offer.verb, offer.arguments).chance
            label += f" ({chance})" if chance else ""
        found.append(Button(label, press_id(campaign, "offer", fingerprint(offer)), leads))
        if waived.get(offer.about) == offer.key:
            label = whose + action_for(offer.waiver, state.game).button
            found.append(Button(label, press_id(campaign, "waive", fingerprint(offer))))
    return found[:MOST_OFFERS]


def tickable(state: State, seat: Seat) -> dict[str, Clock]:
    """The clocks that the seat knows of and that have room, by number."""
    return {str(c.id): c for c in visibility.clocks(state, seat) if c.filled < c.of}


def for_clocks(
    campaign: BoundCampaign, state: State, seat: Seat, numbers: Collection[str]
) -> list[Button]:
    """Named, where a message tells of several clocks."""
    return [
        Button(
            f"Tick {clock.name}" if len(numbers) > 1 else "Tick", press_id(campaign, "tick", number)
        )
        for number, clock in tickable(state, seat).items()
        if number in numbers
    ]


def entries_told(buttons: Iterable[Button]) -> range:
    """A message's button for more options also says which entries the message told."""
    for press in (Press.read(button.id) for button in buttons):
        if press.does == "mine" and press.subject:
            first, last = map(int, press.subject.split("-"))
            return range(first, last + 1)
    return range(0)
