"""A seat, and the records that it may see or act for."""

from rollkeeper.frozen import frozen
from rollkeeper.model.records import Combatant, Note, State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.model.waiting import Call, Question


@frozen
class Seat:
    """Someone at the table: the game master, or a player with the combatants they play."""

    id: str
    name: str
    plays: frozenset[int] = frozenset()
    gm: bool = False


GAME_MASTER = Seat("gm", "Game master", gm=True)
ONLOOKER = Seat("", "The players")
"""A seat that sees only what every player may."""


def combatants(state: State, seat: Seat) -> list[Combatant]:
    return [who for who in state.all(Combatant) if seat.gm or not who.hidden]


def departed(state: State, seat: Seat) -> list[Combatant]:
    return [who for who in state.departed() if seat.gm or not who.hidden]


def keepers(*owners: Combatant | None) -> tuple[int, ...]:
    """The combatants whose players read these sheets."""
    return tuple(each for who in owners if who for each in (who.id, *who.aboard))


def controls(seat: Seat, who: Combatant) -> bool:
    """Whether the seat acts for a combatant, and reads their whole sheet."""
    return seat.gm or not (seat.plays.isdisjoint(keepers(who)) or who.hidden)


def controlled(state: State, seat: Seat) -> list[Combatant]:
    """The combatants that the seat acts for, its own before shared ones."""
    found = [who for who in state.all(Combatant) if controls(seat, who)]
    return sorted(found, key=lambda who: who.role == "shared")


def questions(state: State, seat: Seat) -> list[Question]:
    """The open questions that the seat may answer, oldest first."""

    def theirs(question: Question) -> bool:
        decider = state.maybe(Combatant, question.decider)
        return (
            decider is not None
            and controls(seat, decider)
            and question.secrecy != "blind"
            and not any(state.get(Combatant, each).hidden for each in question.involved)
        )

    return [question for question in state.all(Question) if seat.gm or theirs(question)]


def nameable(state: State, seat: Seat, question: Question) -> list[Combatant]:
    """Whom an answer may name. The game master knows who stands where, and so may name anyone."""
    anyone = seat.gm and question.candidates
    return [who for who in combatants(state, seat) if anyone or who.id in question.candidates]


def calls(state: State, seat: Seat) -> list[Call]:
    return [c for c in state.all(Call) if controls(seat, state.get(Combatant, c.character))]


def notes(state: State, seat: Seat) -> list[Note]:
    return [note for note in state.all(Note) if seat.gm or not note.secret]


def may_rewrite(seat: Seat, note: Note) -> bool:
    return seat.gm or (note.author == seat.id != "" and not note.secret)


def tables(state: State, seat: Seat) -> list[RollTable]:
    """The tables that the seat may know of. Of others it sees only rows that are drawn openly."""
    return [table for table in state.all(RollTable) if seat.gm or table.shared]
