"""What can be done next, worked out from the state alone, so that it survives a restart."""

from collections.abc import Container, Iterator, Sequence
from functools import partial

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.engine.actions.groups import names_of
from rollkeeper.engine.actions.permission import may_run_the_table
from rollkeeper.engine.actions.words import as_line
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.frozen import changed
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import clearable
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.waiting import default_words
from rollkeeper.seats import visibility
from rollkeeper.seats.knowledge import known
from rollkeeper.seats.visibility import Seat


def _replies(state: State, seat: Seat) -> Iterator[Offer]:
    seen = visibility.combatants(state, seat)
    for question in visibility.questions(state, seat):
        replies: dict[str, tuple[str, list[str]]] = {}
        if len(question.suggested) > 1 or not (question.choices or question.candidates):
            replies["default"] = (default_words(state, question, most=3), [])
        replies |= {key: (label, [key]) for key, label in question.choices.items()}
        replies |= {str(c.id): (c.name, [c.name]) for c in seen if c.id in question.candidates}
        suggested = (str(each) for each in question.suggested if str(each) in replies)
        default = "default" if "default" in replies else next(suggested, question.default)
        for key, (label, reply) in replies.items():
            arguments = {"reply": tuple(reply), "question": question.id}
            yield Offer(
                f"answer.{question.id}.{key}",
                label,
                "answer",
                arguments,
                question.about or None,
                question.id,
                default=key == default,
                style="roll" if question.rolls(key) else "plain",
                secrecy=question.secrecy,
            )


def _calls(state: State, seat: Seat) -> Iterator[Offer]:
    for call in visibility.calls(state, seat):
        who, key = state.get(Combatant, call.character), call.id
        offer = partial(Offer, about=who.id, record=key, secrecy=call.secrecy)
        for place, button in enumerate(call.buttons()):
            fields = action_for(button.verb, state.game).fields
            given: Json = {next(iter(fields)): who.name}
            if "call" in fields:
                given["call"] = key
            yield offer(
                f"{'refuse' if place else 'roll'}.{key}", button.label, button.verb,
                given | button.arguments, style="decline" if place else "roll",
            )  # fmt: skip
        if seat.gm:
            yield offer(f"withdraw.{key}", "Withdraw", "withdraw", {"call": key}, style="withdraw")


def _clearing(state: State, seat: Seat) -> Iterator[Offer]:
    left = clearable(state) if state.play.fallen and may_run_the_table(seat, state.rules) else []
    seen = (who for who in left if seat.gm or not who.hidden)
    if fallen := [who for who in seen if who.id in state.play.fallen]:
        names = listed([who.name for who in fallen], most=4)
        yield Offer(
            f"clear.{state.play.ended}.{len(fallen)}.{sum(who.id for who in fallen)}",
            "Clear the fallen",
            "remove",
            {"name": names_of(fallen)},
            heading=f"{names} {'are' if len(fallen) > 1 else 'is'} down.",
        )


def _offers(state: State, seat: Seat) -> list[Offer]:
    found = [
        *state.game.part(Controls).offers(state, seat),
        *_calls(state, seat),
        *_replies(state, seat),
        *_clearing(state, seat),
    ]
    # A front end with room for only a few shows the first, and these matter least.
    found.sort(key=lambda offer: (offer.about is None, offer.style == "withdraw"))
    return found


def bare_offers(state: State, seat: Seat) -> Sequence[Offer]:
    """Without the commands that take them, which a button has no need of."""
    return state.derived((_offers, seat), lambda: _offers(known(state, seat), seat))


def offers(state: State, seat: Seat, besides: Container[str] = ()) -> list[Offer]:
    """`besides` holds the keys of those to leave out."""
    found = (each for each in bare_offers(state, seat) if each.key not in besides)
    return [changed(o, line=as_line(action_for(o.verb, state.game), o.arguments)) for o in found]
