"""How long a roll can be pushed, allowed or made again."""

from rollkeeper import plugin as rk
from rollkeeper.games.solar.attributes.records import Attempt
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle


def _is_at_post(state: rk.State, who: Being, attempt: Attempt) -> bool:
    attack, maneuver = attempt.attack, attempt.maneuver
    worked = maneuver.vehicle if maneuver else attack.vehicle if attack else attempt.flies
    if worked is None:
        return True
    if (vehicle := state.maybe(Vehicle, worked)) is None or who.id not in vehicle.crew:
        return False
    if maneuver and maneuver.mends:
        return state.maybe(SolarEffect, maneuver.mends) is not None
    flying = attempt.flies or maneuver or (attack and attack.ramming)
    return not vehicle.is_wrecked(state) and (vehicle.pilot == who.id or not flying)


def has_second_chance(state: rk.State, who: Being, attempt: Attempt) -> bool:
    """Whether they could still do what the test was for."""
    if who.departed or not (attempt.is_recent(state, who) and _is_at_post(state, who, attempt)):
        return False
    if attack := attempt.attack:
        weapon = state.maybe(Resource, attack.item)
        spoiled = weapon and (weapon.depleted or weapon.trouble(state))
        if spoiled or rk.is_down(state, state.get(rk.Combatant, attack.target)):
            return False
    # A poison or a power may be what felled them.
    return not ((attempt.attack or attempt.maneuver or attempt.flies) and rk.is_down(state, who))
