"""The side that a player gives to a character of their own."""

from rollkeeper.engine.actions.fields import NAME_LIMIT
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model import prepared
from rollkeeper.model.names import fold
from rollkeeper.model.prepared import PreparedLine
from rollkeeper.model.records import Combatant, Stance
from rollkeeper.model.sides import FOES_SIDES, STANCE_WORDS, stance_by_name, stances
from rollkeeper.seats.knowledge import is_only_a_name


def _move_aside(scene: Scene, side: str) -> None:
    """Give a side that players do not know of another name, and keep its stance."""
    state, chosen = scene.state, dict(scene.state.play.stances)
    cast = [*state.all(Combatant), *state.departed()]
    waiting = [who for within, who in prepared.models(state).values() if within]
    taken = {fold(who.side) for who in cast + waiting} | chosen.keys()
    spare = (f"{side[: NAME_LIMIT - 5]} {number}" for number in range(2, len(taken) + 3))
    new, stance = next(each for each in spare if each not in taken), chosen.pop(side, None)
    members = [who for who in cast + waiting if fold(who.side) == side]
    for who in members:
        if line := state.maybe(PreparedLine, who.id):
            fields = line.combatant["fields"] | {"side": new}
            state.update(line, combatant=line.combatant | {"fields": fields})
        else:
            state.update(who, side=new)
    state.update(state.play, stances=chosen | ({new: stance} if stance and members else {}))
    if members:
        scene.tell_referee(f"A player has taken the side {side}, so your own is now {new}.")


def claim_side(scene: Scene, typed: str) -> None:
    """A player who joins the foes is a foe. Only the game master can win a side for the party."""
    state, side = scene.state, fold(typed)
    named: Stance | None = "foes" if side in FOES_SIDES else stance_by_name(side)
    members = [who for who in state.all(Combatant) + state.departed() if fold(who.side) == side]
    if any(not (who.hidden or is_only_a_name(state, who)) for who in members):
        stance = stances(state).get(side)
    elif (stance := named) is None and side:
        # Whether it is in use is a secret, so it has to turn out as an unused name does.
        _move_aside(scene, side)
    if stance in ("foes", "neutral"):
        stance = state.play.stances.get(side, stance)
        state.update(state.play, stances=state.play.stances | {side: stance})
        scene.tell_referee(f"That is on the side {side}, which stays {STANCE_WORDS[stance]}.")
