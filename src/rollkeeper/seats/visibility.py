"""A seat, and the records that it may see or act for."""

from collections.abc import Iterable

from rollkeeper.frozen import changed, frozen
from rollkeeper.model.clocks import Clock
from rollkeeper.model.notes import ALL, Note
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.model.sides import stance_of
from rollkeeper.model.waiting import Call, Question


@frozen
class Seat:
    """Someone at the table: the game master, or a player with the combatants they play."""

    id: str
    name: str
    plays: frozenset[int] = frozenset()
    gm: bool = False
    others_play: frozenset[int] | None = None
    """Whom the other seats play. If that is not known, the party are taken to have players."""
    former: tuple[str, ...] = ()
    """The ids of seats that the same person used while they waited for this one."""


GAME_MASTER = Seat("gm", "Game master", gm=True)
ONLOOKER = Seat("", "The players")
"""A seat that sees only what every player may."""


def combatants(state: State, seat: Seat) -> list[Combatant]:
    return [who for who in state.all(Combatant) if seat.gm or not who.hidden]


def departed(state: State, seat: Seat) -> list[Combatant]:
    return [who for who in state.departed() if seat.gm or not who.hidden]


def named(state: State, seat: Seat, name: str) -> Combatant | None:
    """Whose whole name it is, in play or not. It looks at nobody else."""
    return next((who for who in state.named(name) if seat.gm or not who.hidden), None)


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


def _has_player(state: State, seat: Seat, who: Combatant) -> bool:
    if seat.others_play is None:
        return controls(seat, who) or stance_of(state, who) == "party"
    return controls(seat, who) or not seat.others_play.isdisjoint(keepers(who))


def _is_tellable(state: State, question: Question) -> bool:
    hidden = (state.get(Combatant, each).hidden for each in question.involved)
    return question.secrecy != "blind" and not any(hidden)


def _roller(question: Question) -> int:
    """Whose roll led to it. A defence against an attack does not count them as involved."""
    return getattr(getattr(question, "attack", None), "attacker", question.involved[0])


def falls_to_players(state: State, question: Question) -> bool:
    """Whether players may answer it in place of a game master, at a table that has none."""
    if not (state.rules.no_game_master and question.involved and _is_tellable(state, question)):
        return False
    # A default of several leaves out whoever is hidden.
    suggested = () if question.several else question.suggested
    named = (state.maybe(Combatant, each) for each in (_roller(question), *suggested))
    return not any(who and who.hidden for who in named)


def may_answer(state: State, seat: Seat, question: Question) -> bool:
    """With no game master, their questions go to the players concerned, or else to all."""
    if seat.gm:
        return True
    decider = state.maybe(Combatant, question.decider)
    if decider and controls(seat, decider):
        return _is_tellable(state, question)
    if not falls_to_players(state, question) or (decider and _has_player(state, seat, decider)):
        return False
    people = [state.get(Combatant, each) for each in question.involved]
    played = [who for who in people if _has_player(state, seat, who)]
    if question.secrecy == "secret":
        knowing = (_roller(question), *(() if played else question.insiders))
        return any((who := state.maybe(Combatant, c)) and controls(seat, who) for c in knowing)
    return not played or any(controls(seat, who) for who in played)


def questions(state: State, seat: Seat) -> list[Question]:
    """The open questions that the seat may answer, oldest first."""
    return [question for question in state.all(Question) if may_answer(state, seat, question)]


def nameable(state: State, seat: Seat, question: Question) -> list[Combatant]:
    """Whom an answer may name. The game master knows who stands where, and so may name anyone."""
    anyone = seat.gm and question.candidates
    return [who for who in combatants(state, seat) if anyone or who.id in question.candidates]


def calls(state: State, seat: Seat) -> list[Call]:
    return [c for c in state.all(Call) if controls(seat, state.get(Combatant, c.character))]


def shown_at(seat: Seat, note: Note) -> int | None:
    """The entry that first showed a note to the seat. For the game master, to anyone."""
    mine = (n for who, n in note.shown.items() if seat.gm or who == ALL or who in seat.plays)
    return min(mine, default=None)


def readable(notes: Iterable[Note], seat: Seat) -> list[Note]:
    """Those that the seat may read, without what is for the game master alone."""
    if seat.gm:
        return list(notes)
    return [
        changed(note, gm_notes="", shown={ALL: at} if at else {})
        for note in notes
        if (at := shown_at(seat, note)) or not note.secret
    ]


def notes(state: State, seat: Seat) -> list[Note]:
    return readable(state.all(Note), seat)


def may_rewrite(seat: Seat, note: Note) -> bool:
    """Of a note that the seat may read."""
    return seat.gm or note.author == seat.id != ""


def may_see_picture(state: State, seat: Seat, key: str, notes: Iterable[Note]) -> bool:
    people = combatants(state, seat) + departed(state, seat)
    pictured = readable((note for note in notes if note.picture == key), seat)
    return seat.gm or bool(pictured) or any(who.portrait == key for who in people)


def clocks(state: State, seat: Seat) -> list[Clock]:
    return [clock for clock in state.all(Clock) if seat.gm or not clock.secret]


def tables(state: State, seat: Seat) -> list[RollTable]:
    """The tables that the seat may know of. Of others it sees only rows that are drawn openly."""
    return [table for table in state.all(RollTable) if seat.gm or table.shared]
