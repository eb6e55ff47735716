"""The catalog's commands, the buttons that follow them, and the forms that finish them."""

import asyncio
from dataclasses import dataclass

from rollkeeper.bot import buttons, layout, seats, shapes, slash
from rollkeeper.bot.acting import act, drop_spent
from rollkeeper.bot.attachments import attached
from rollkeeper.bot.buttons import FOR_AN_OFFER, Press, fingerprint, press_id
from rollkeeper.bot.exchange import Form
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.post import Button, Post
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.engine.scene.recording_dice import with_hand
from rollkeeper.errors import ForbiddenError, IllegalError, NeedsDiceError, UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.play.sheets import sheets
from rollkeeper.referee import completion
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.offers import bare_offers
from rollkeeper.referee.referee import STALE
from rollkeeper.seats.visibility import GAME_MASTER, Seat

GONE = "This bot no longer has that command or button: restart Discord to get the present ones."
_MOST_UNFINISHED = 1000


@dataclass(frozen=True)
class _Unfinished:
    """An action that waits for one more field. Nothing has been rolled, so none is saved."""

    kind: type[Action]
    given: Json
    key: str
    user: int
    asked: int
    offer: str | None = None
    missing: NeedsDiceError | None = None


class Play:
    def __init__(self) -> None:
        self._unfinished: dict[str, _Unfinished] = {}

    async def command(self, context: Interaction) -> None:
        exchange = context.exchange
        if exchange.data["name"] == slash.LINE:
            line = str(exchange.options.get("command", "")).strip()
            state = await asyncio.to_thread(context.state)
            action = read_line(line, state=state, seat=context.seat)
            await self._act(context, await attached(context, action))
            return
        kind = _kind(context)
        given = slash.keyed(kind, slash.unpacked(kind, exchange.options))
        share = shapes.can_share(kind) and bool(given.pop(shapes.SHARE, False))
        for key, field in kind.fields.items():
            if field.many and key in given:
                state = await asyncio.to_thread(context.state)
                names = await asyncio.to_thread(slash.known, state, context.seat, kind, key, given)
                given[key] = slash.several(field, str(given[key]), names)
        for key, field in kind.fields.items():
            if shapes.is_pasted(field) and field.required and key not in given:
                await self._ask_for(context, kind, given, key)
                return
        await self._act(context, await attached(context, kind(given)), share=share)

    async def suggest(self, context: Interaction) -> list[str]:
        exchange, state = context.exchange, await asyncio.to_thread(context.state)
        if exchange.data["name"] == slash.LINE:
            line = str(exchange.options["command"])
            return await asyncio.to_thread(completion.complete_line, state, context.seat, line)
        kind = _kind(context)
        (key,) = slash.keyed(kind, {exchange.focused: None})
        given = slash.keyed(kind, exchange.options)
        return await asyncio.to_thread(slash.suggestions, state, context.seat, kind, key, given)

    async def press(self, context: Interaction, press: Press) -> None:
        if press.does in FOR_AN_OFFER:
            await self._take_offer(context, press)
        elif press.does == "undo":
            await act(context, action_for("undo")({"entry": press.subject}))
        elif press.does == "tick":
            await _tick(context, press)
        elif press.does == "mine":
            await context.exchange.send(await asyncio.to_thread(_options, context))
        elif press.does in ("faces", "rest", "form"):
            await self._finish(context, press)
        else:
            raise UnknownError(GONE)

    async def _take_offer(self, context: Interaction, press: Press) -> None:
        state = await asyncio.to_thread(context.state)

        def offered_to(seat: Seat) -> Offer | None:
            found = bare_offers(state, seat)
            return next((offer for offer in found if fingerprint(offer) == press.subject), None)

        if (offer := offered_to(context.seat)) is None:
            if offered_to(GAME_MASTER):
                raise ForbiddenError("That button is for someone else: My options shows yours.")
            await drop_spent(context)
            raise IllegalError(STALE)
        kind = action_for(offer.waiver if press.does == "waive" else offer.verb, context.game)
        # Such as the cost of a "Yes, but".
        if words := [k for k, f in kind.fields.items() if f.rest and k not in offer.arguments]:
            await self._ask_for(context, kind, offer.arguments, words[0], offer.key)
        else:
            await act(context, kind(offer.arguments), offer=offer.key)

    def _set_aside(self, context: Interaction, unfinished: _Unfinished) -> str:
        ticket = str(context.exchange.interaction.id)
        self._unfinished[ticket] = unfinished
        if len(self._unfinished) > _MOST_UNFINISHED:
            del self._unfinished[next(iter(self._unfinished))]
        return ticket

    async def _ask_for(
        self,
        context: Interaction,
        kind: type[Action],
        given: Json,
        key: str,
        offer: str | None = None,
    ) -> None:
        exchange, field = context.exchange, kind.fields[key]
        waiting = _Unfinished(kind, given, key, exchange.user, exchange.interaction.id, offer)
        form_id = press_id(context.bound, "form", self._set_aside(context, waiting))
        title, label = kind.verb.capitalize(), key.capitalize()
        lines = shapes.is_pasted(field)
        await exchange.ask(
            Form(form_id, title, label, field.help, field.required, field.high, lines)
        )

    async def _act(
        self,
        context: Interaction,
        action: Action,
        *,
        share: bool = False,
        after: _Unfinished | None = None,
    ) -> None:
        """Dice rolled by hand are asked for when the faces given run out."""
        exchange = context.exchange
        asked, offer = (after.asked, after.offer) if after else (exchange.interaction.id, None)
        try:
            await act(context, action, share=share, offer=offer, asked=asked)
        except NeedsDiceError as missing:
            waiting = _Unfinished(
                type(action), action.given, "faces", exchange.user, asked, offer, missing
            )
            ticket = self._set_aside(context, waiting)
            ways = (
                Button("Type the faces", press_id(context.bound, "faces", ticket), lead=True),
                Button("Roll the rest for me", press_id(context.bound, "rest", ticket)),
            )
            await drop_spent(context)
            prompt = f"Roll {missing.count}d{missing.sides} for {missing.purpose}."
            await exchange.send(layout.said(prompt, buttons=ways))

    async def _finish(self, context: Interaction, press: Press) -> None:
        waiting = self._unfinished.get(press.subject)
        if waiting is None or waiting.user != context.exchange.user:
            raise IllegalError("That is no longer waiting: give the command again if it is wanted.")
        typed, missing = context.exchange.typed, waiting.missing
        if missing and press.does == "faces":
            dice = f"{missing.count}d{missing.sides}"
            form_id = press_id(context.bound, "form", press.subject)
            await context.exchange.ask(
                Form(form_id, f"Roll {dice}", f"{dice} for {missing.purpose}")
            )
            return
        if missing:
            typed = with_hand(waiting.given["faces"], missing, typed.strip() or "...")
        action = waiting.kind({**waiting.given, waiting.key: typed or None})
        await self._act(context, action, after=waiting)
        self._unfinished.pop(press.subject, None)


async def _tick(context: Interaction, press: Press) -> None:
    # The number of a clock that is gone could be taken for part of another's name.
    if press.subject not in buttons.tickable(await asyncio.to_thread(context.state), context.seat):
        await drop_spent(context)
        raise IllegalError("That clock is full or gone: /show lists the clocks.")
    await act(context, action_for("tick", context.game)({"name": press.subject}))


def _kind(context: Interaction) -> type[Action]:
    exchange = context.exchange
    if kind := slash.kind_of(exchange.data["name"], exchange.subcommand, context.game):
        return kind
    raise UnknownError(GONE)


def _options(context: Interaction) -> Post:
    """All that waits for one person, with the chances that they may know."""
    campaign, state, seat = context.campaign, context.state(), context.seat
    table, offered = sheets.overview(state, seat), bare_offers(state, seat)
    asking, answers = seats.requests(context)
    names = {who.id: who.name for who in table.combatants}
    reasons: dict[object, str] = {}
    for offer in (each for each in offered if each.heading):
        why = f"{names.get(offer.about or 0, '')} {offer.heading} {offer.detail}".strip()
        reasons.setdefault((offer.about, offer.heading), why)
    lines = [
        *(question.text for question in table.questions),
        *(f"{call.name} is to {call.order}." for call in table.calls),
        *reasons.values(),
        *asking,
    ]
    row = (*buttons.for_offers(campaign, state, seat, offered), *answers)
    nothing = "Nothing waits for you." + (
        " Take a character with /claim." if not seat.gm and not seat.plays else ""
    )
    return layout.said(*(lines or ["For you to decide:" if row else nothing]), buttons=row)
