"""All that waits for one seat, most urgent first. The page shows one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.model.codec import Json
from rollkeeper.model.waiting import Call, Question
from rollkeeper.play.sheets import sheets
from rollkeeper.play.waiting.roll_call import roll_calls
from rollkeeper.referee.button_odds import Control
from rollkeeper.referee.offers import bare_offers
from rollkeeper.seats import claims, seating
from rollkeeper.seats.visibility import Seat, may_answer
from rollkeeper.web.table.live_table import Moment

Buttons = list[tuple[Offer, Control]]
_MOST_CHANCES = 30
"""Later buttons get their chances as these are dealt with."""


class Urgency(IntEnum):
    LIFE = auto()
    RULING = auto()
    """A question that only the game master can answer."""
    SEAT = auto()
    QUESTION = auto()
    CALL = auto()
    OFFER = auto()
    ROLL_CALL = auto()
    PLAYERS = auto()
    """The game master sees it, and it is a player's to answer."""
    SCORE = auto()


class Waiting(NamedTuple):
    urgency: Urgency
    kind: str
    """Names the macro that draws it."""
    what: Any
    buttons: Buttons
    player: str = ""
    """Whose it is to answer, if that is not the viewer."""


def requests(moment: Moment, seat: Seat) -> list[claims.ClaimRequest]:
    waiting = claims.requests(moment.state, moment.seating, seat)
    return [each for each in waiting if seat.gm or each.asker.id == seat.id]


@dataclass
class _Gathering:
    moment: Moment
    seat: Seat
    view: sheets.Overview
    control: Callable[[str, Json], Control]

    @cached_property
    def _offers(self) -> dict[object, Buttons]:
        """By the record that they answer, or else by their occasion."""
        found: dict[object, Buttons] = {}
        rolls = count()
        for offer in bare_offers(self.moment.state, self.seat):
            has_chance = offer.style == "roll" and next(rolls) < _MOST_CHANCES
            control = (self.control if has_chance else Control)(offer.verb, offer.arguments)
            key = offer.record or (offer.about, offer.heading)
            found.setdefault(key, []).append((offer, control))
        return found

    def _player_of(self, who: int | None) -> str:
        player = self.moment.seating.player_of(who) if who and self.seat.gm else None
        return player.name if player else ""

    def seats(self) -> Iterator[Waiting]:
        state, seat = self.moment.state, self.seat
        for request in requests(self.moment, seat):
            if seat.gm or request.wanted:
                yield Waiting(Urgency.SEAT if seat.gm else Urgency.SCORE, "request", request, [])
        for player in self.moment.seating.players:
            if player.id == seat.id and player.declined:
                name = seating.player_view(state, seat, player)["declined"]
                yield from [Waiting(Urgency.OFFER, "declined", name, [])] if name else ()

    def questions(self) -> Iterator[Waiting]:
        for view in self.view.questions:
            question = self.moment.state.get(Question, view.number)
            player, seats = self._player_of(question.decider), self.moment.seating
            # One that involves someone hidden has fallen to the game master.
            if player and (decider := seats.player_of(question.decider or 0)):
                may = may_answer(self.moment.state, seats.seat_for(decider), question)
                player = player if may else ""
            own = Urgency.QUESTION if question.decider else Urgency.RULING
            own = Urgency.LIFE if question.life_or_death else own
            buttons = self._offers.get(view.number, [])
            yield Waiting(Urgency.PLAYERS if player else own, "question", view, buttons, player)

    def calls(self) -> Iterator[Waiting]:
        state = self.moment.state
        found = {c.number: (c, self._offers.get(c.number, [])) for c in self.view.calls}
        for view, buttons in () if self.seat.gm else found.values():
            yield Waiting(Urgency.CALL, "call", view, buttons)
        for each in roll_calls(state, self.seat, self.moment.recent):
            players = [self._player_of(state.get(Call, key).character) for key in each.waiting]
            theirs = ", ".join(dict.fromkeys(players)) if all(players) else ""
            rest = [found[key] for key in each.waiting if key in found]
            yield Waiting(Urgency.ROLL_CALL, "roll_call", (each, rest), [], theirs)

    def occasions(self) -> Iterator[Waiting]:
        for key, buttons in self._offers.items():
            if isinstance(key, tuple):
                kinds = (action_for(offer.verb, self.moment.state.game) for offer, _ in buttons)
                player = "" if any(kind.who == "gm" for kind in kinds) else self._player_of(key[0])
                urgency = Urgency.PLAYERS if player else Urgency.OFFER
                yield Waiting(urgency, "occasion", buttons[0][0], buttons, player)
        for boards in sheets.scoreboards(self.moment.state, self.seat).values():
            for board in boards:
                buttons = self._offers.get(board.id, [])
                playing = buttons and not (board.decided or self.seat.gm)
                yield Waiting(
                    Urgency.CALL if playing else Urgency.SCORE, "scoreboard", board, buttons
                )


def waiting_place(
    moment: Moment, seat: Seat, view: sheets.Overview, control: Callable[[str, Json], Control]
) -> Json:
    found = _Gathering(moment, seat, view, control)
    things = [*found.seats(), *found.questions(), *found.calls(), *found.occasions()]
    if seat.gm and moment.backup_trouble:
        things.append(Waiting(Urgency.OFFER, "warning", moment.backup_trouble, []))
    return {
        "waiting": sorted(things, key=lambda each: each.urgency),
        "gm": seat.gm,
        "referee": moment.state.game.referee,
        "names": {card.id: card.name for card in view.combatants} if things else {},
    }
