"""What waits for someone who comes back to the table."""

from rollkeeper.model.condition import turn_as_seen
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import stance_of
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.text import sentence


def awaited(state: State, seat: Seat) -> list[str]:
    """The game master could act for anyone, and is told only of what no player would do."""

    def is_mine(who: Combatant) -> bool:
        return stance_of(state, who) != "party" if seat.gm else visibility.controls(seat, who)

    acting = turn_as_seen(state, gm=seat.gm)
    found = [f"It is {acting.name}'s turn."] if acting and is_mine(acting) else []
    for question in visibility.questions(state, seat):
        decider = state.maybe(Combatant, question.decider)
        if not seat.gm or decider is None or is_mine(decider):
            found.append(question.text)
    for call in visibility.calls(state, seat):
        if is_mine(who := state.get(Combatant, call.character)):
            stakes = f": {call.stakes}" if call.stakes else ""
            found.append(sentence(f"{who.name} is to {call.order}{stakes}"))
    return found
