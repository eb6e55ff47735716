"""Drawing a rule as bands on a die, coloured by how each goes for the party."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rollkeeper.model.pictures import Band, Face, Picture, Tone
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import has_party, stance_of

_OPPOSITE: dict[Tone, Tone] = {"good": "bad", "bad": "good"}


def for_the_party(state: State, who: Combatant | None, tone: Tone) -> Tone:
    """What is good for a foe is bad for the party."""
    against = who and tone in _OPPOSITE and stance_of(state, who) in ("foes", "alone")
    return _OPPOSITE[tone] if against and has_party(state) else tone


def scale(
    state: State,
    who: Combatant | None,
    title: str,
    sides: int,
    read: Callable[[int], str],
    faces: Iterable[int] = (),
) -> Picture:
    """A die's faces, parted by the outcome that `read` gives each. The first face counts."""
    bands = []
    for label, run in groupby(range(1, sides + 1), read):
        same, tone = list(run), state.game.outcomes.get(label, "plain")
        bands.append(Band(same[0], same[-1], label, for_the_party(state, who, tone)))
    return Picture(title, tuple(bands), tuple(map(Face, faces)), sides)
