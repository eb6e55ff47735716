"""Character sheets for printing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rollkeeper.errors import UnknownError
from rollkeeper.model.names import pick
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import has_party, is_party, stance_of
from rollkeeper.play.sheets import sheets
from rollkeeper.seats import seating, visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage.store import Store
from rollkeeper.story.pages import page

_LINES, _LINE_LENGTH = 19, 80
"""The room on a page below a sheet's numbers."""


def party(state: State, seat: Seat) -> list[Combatant]:
    """Whose sheets are printed when no one is named. A player gets their own."""
    own = [
        who
        for who in seating.playable(state, seat)
        if not who.hidden and visibility.controls(seat, who)
    ]
    shared = [c for c in visibility.controlled(state, seat) if c.role == "shared" and not c.hidden]
    return seating.party_among(state, own) + shared


def chosen(store: Store, seat: Seat, names: Sequence[str]) -> tuple[State, list[Combatant]]:
    state, found = store.state(), list[Combatant]()
    adding = f"add one with {state.game.adding(Combatant)[0]} first"
    for name in names or ["party"]:
        if is_party(name):
            found += party(state, seat)
        else:
            known = visibility.combatants(state, seat)
            found.append(pick(name, known, lambda who: who.name, "combatant", adding))
    if not found:
        fix = adding if seat.gm else "take a character first"
        raise UnknownError(f"There is no sheet to print: {fix}.")
    return state, list({who.id: who for who in found}.values())


def _spare_lines(sheet: sheets.SheetView, party_gear: int) -> int:
    """Lines to write on give way to what is written, so that a sheet keeps to its page."""
    parts, notes = sheet.parts, sheet.notes or ""
    texts = "".join(str(stat.value) for stat in parts.stats if stat.style == "text")
    heading = 2
    used = (
        len(sheet.gear or ()),
        party_gear + heading if party_gear else 0,
        len(parts.features) + heading * len(parts.grouped_features),
        3 if any(stat.style == "tally" for stat in parts.stats) else 0,
        2 * len(sheet.effects),
        len(texts) // _LINE_LENGTH,
        len(notes) // _LINE_LENGTH + notes.count("\n"),
    )
    return max(0, _LINES - sum(used))


def _printed(state: State, seat: Seat, who: Combatant) -> sheets.SheetView:
    """The game master prints the party's sheets to hand them out."""
    is_free = who.is_playable and not has_party(state)
    if seat.gm and (stance_of(state, who) == "party" or is_free) and not who.hidden:
        seat = replace(visibility.ONLOOKER, plays=frozenset([who.id]))
    return sheets.sheet(state, seat, who)


def sheets_chunks(state: State, seat: Seat, people: Sequence[Combatant]) -> Iterator[str]:
    return page(
        "sheets",
        table=sheets.overview(state, seat),
        game=state.game,
        sheets=[_printed(state, seat, who) for who in people],
        heroes={who.id for who in people if who.role == "hero"},
        spare_lines=_spare_lines,
    )
