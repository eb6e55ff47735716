"""How long a roll can be pushed, allowed or made again."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeeper.campaign.condition import is_down
from rollkeeper.campaign.records import Combatant, Wait
from rollkeeper.campaign.state import State
from rollkeeper.games.solar.records import Attempt, Character, Resource, SolarEffect, Vehicle
from rollkeeper.games.solar.vehicles import is_wrecked


def _is_at_post(state: State, who: Character, attempt: Attempt) -> bool:
    attack, maneuver = attempt.attack, attempt.maneuver
    worked = maneuver.vehicle if maneuver else attack.vehicle if attack else attempt.flies
    if worked is None:
        return True
    if (vehicle := state.maybe(Vehicle, worked)) is None or who.id not in vehicle.crew:
        return False
    if maneuver and maneuver.mends:
        return state.maybe(SolarEffect, maneuver.mends) is not None
    flying = attempt.flies or maneuver or (attack and attack.ramming)
    return not is_wrecked(state, vehicle) and (vehicle.pilot == who.id or not flying)


def has_second_chance(state: State, who: Character, attempt: Attempt) -> bool:
    """Whether they could still do what the test was for."""
    if who.departed or not (attempt.is_recent(state, who) and _is_at_post(state, who, attempt)):
        return False
    if attack := attempt.attack:
        weapon = state.maybe(Resource, attack.item)
        spoiled = weapon and (weapon.depleted or weapon.trouble(state))
        if spoiled or is_down(state, state.get(Combatant, attack.target)):
            return False
    # A poison or a power may be what felled them.
    return not ((attempt.attack or attempt.maneuver or attempt.flies) and is_down(state, who))


def second_chances(state: State, who: Character) -> Iterator[Wait]:
    """A success gives back what the failure cost, less whatever has been healed since."""
    mine, hurt = (who.id,), max(0, who.max_health - who.health)
    if attempt := who.attempt:
        owed = replace(
            attempt,
            sanity_lost=min(attempt.sanity_lost, max(0, who.max_sanity - who.sanity)),
            vitality_lost=min(attempt.vitality_lost, hurt),
        )
        yield Wait("", mine, attempt.secrecy, None, {"attempt": owed}, owed == attempt)
        words = ""
        if attempt.pushable or attempt.outcome == "hindered":
            chance = "push" if attempt.pushable else "allow it at a cost"
            words = f"{who.name}'s roll stands: it is too late to {chance}"
        applies = has_second_chance(state, who, attempt)
        yield Wait(words, mine, attempt.secrecy, cleared={"attempt": None}, applies=applies)
    if roll := who.misfortune:
        left = None if who.departed else replace(roll, vitality_lost=min(roll.vitality_lost, hurt))
        yield Wait("", mine, roll.secrecy, None, {"misfortune": left}, left == roll)
