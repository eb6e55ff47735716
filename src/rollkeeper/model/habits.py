"""Whom a side or a foe attacks, when the referee or a forecast plays them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import side_of


class Habit(NamedTuple):
    how: str
    """One of anyone, weakest, attacker and target."""
    target: int | None = None
    """The one who was named, or who hit them last."""


def side_key(who: Combatant) -> str:
    return f"side {side_of(who)}"


def habit_of(state: State, who: Combatant) -> Habit | None:
    """Their own, or else their side's."""
    play = state.play
    if not (how := play.habits.get(str(who.id)) or play.habits.get(side_key(who))):
        return None
    if how.isdecimal():
        return Habit("target", int(how))
    return Habit(how, play.grudges.get(who.id) if how == "attacker" else None)


def choose(
    habit: Habit,
    foes: Sequence[int],
    health: Callable[[int], int],
    any_of: Callable[[Sequence[int]], int],
) -> int:
    """If the one whom they are after is not among the standing foes, they attack anyone."""
    if habit.how == "weakest":
        return min(foes, key=health)
    return habit.target if habit.target is not None and habit.target in foes else any_of(foes)
