"""What a forecast asks of a game, besides `take_turn`."""

from collections.abc import Callable, Sequence
from typing import Any

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen_kw
from rollkeeper.model.records import Combatant, State


@frozen_kw
class Forecasting:
    left_out: tuple[str, ...] = ()
    """The rules that a simulation ignores, as named in its report."""
    attackers: Callable[[State, Any], Sequence[Combatant]] = lambda state, who: [who]
    """Who attacks on a combatant's turn, such as a crew. With none they take no part."""
    needs_no_weapon: Callable[[Any], bool] = lambda who: True
    """Whether they would attack without their weapons, if that did more damage."""
    crew_attack: Callable[[Scene, Any, Any, Any], None] | None = None
    """Given a combatant, one of its crew and a foe, it makes that one's attack. A forecast then
    calls it for each of the crew, in place of `take_turn`."""
    unable: Callable[[State, Any], str] = lambda state, who: ""
    """Why someone standing can make no attack at all, or nothing."""
    match: Callable[[State, Any], tuple[Combatant, bool] | None] = lambda state, who: None
    """Their partner in a friendly match, and whether it is their blow. A forecast ignores it."""
    can_memoise: Callable[[Any], bool] = lambda who: False
    """True if their attacks and rounds never read present health, or by id anyone but a crew."""
    usual_damage: Callable[[Scene, Any], str] = lambda scene, who: ""
    """The notation for what a combatant's usual attack deals. Empty if the game does not say."""
    stand_in: Callable[[str, int], Combatant | None] = lambda word, record_id: None
    """Builds a duellist from bare numbers or dice, or returns None if it cannot read them."""
