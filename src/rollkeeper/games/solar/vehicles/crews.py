"""Who is aboard what, and what state a vehicle is in."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.condition import effects_of
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.load import usable_score
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS


def _is_present(who: Character) -> bool:
    """Hidden ones are left out, as the vehicle's rolls would name them."""
    return not (who.hidden or who.departed)


def crew_of(state: rk.State, vehicle: Vehicle) -> list[Character]:
    found = (state.maybe(Character, each) for each in vehicle.crew)
    return [who for who in found if who and _is_present(who)]


def vehicle_of(state: rk.State, who: rk.Combatant) -> Vehicle | None:
    """The vehicle that they are aboard. An enemy vehicle is its own crew."""
    if isinstance(who, EnemyVehicle):
        return who
    found = (each for each in state.carriers(who) if isinstance(each, Vehicle))
    return next((each for each in found if not (each.hidden or who.hidden)), None)


def flies(state: rk.State, who: rk.Combatant) -> Vehicle | None:
    """The vehicle that they pilot, if any."""
    vehicle = vehicle_of(state, who)
    return vehicle if vehicle and who.id in (vehicle.pilot, vehicle.id) else None


def pilot_of(state: rk.State, vehicle: Vehicle) -> Character | None:
    who = state.maybe(Character, vehicle.pilot)
    return who if who and _is_present(who) else None


def piloting_score(state: rk.State, pilot: Character, vehicle: Vehicle) -> int:
    """The score that the pilot tests. Unlike `piloting`, it holds while they are down."""
    return min(usable_score(state, pilot, "agility"), vehicle.cap("Maneuverability"))


def piloting(state: rk.State, vehicle: Vehicle) -> tuple[int, int]:
    """The score that enemies roll against, and the pilot's Level. Adrift, the score is 0."""
    pilot = pilot_of(state, vehicle)
    if pilot is None or rk.is_down(state, pilot) or vehicle.is_wrecked(state):
        return 0, pilot.level if pilot else 1
    return piloting_score(state, pilot, vehicle), pilot.level


def mounted_weapons(state: rk.State, who: rk.Combatant) -> dict[str, Resource]:
    """Their vehicle's weapons by name. A name that one of their own items has gets a prefix."""
    if not isinstance(who, Character) or (vehicle := vehicle_of(state, who)) is None:
        return {}
    own = {rk.fold(item.name) for item in state.items(who)}
    return {
        f"{vehicle.name}'s {item.name}" if rk.fold(item.name) in own else item.name: item
        for item in state.owned(Resource, vehicle)
        if item.attacks
    }


def breakdowns(state: rk.State, vehicle: Vehicle) -> list[SolarEffect]:
    return [each for each in state.owned(SolarEffect, vehicle) if each.kind in BREAKDOWNS]


def hindrances(
    state: rk.State, vehicle: Vehicle | None, attack: DeclaredAttack | None
) -> dict[str, int]:
    """Penalties to working a vehicle's system or making an attack, by cause."""

    def total(owner: Vehicle | None, kind: str) -> int:
        effects = effects_of(state, owner, kind) if owner else []
        flying = owner and effects and not owner.is_wrecked(state)
        pilot = owner.at_the_controls(state) if owner and flying else None
        return sum(e.amount or 0 for e in effects) if pilot and not rk.is_down(state, pilot) else 0

    found = {}
    if vehicle and (fires := state.effects(vehicle, "fire")):
        cause = "something unseen" if all(fire.secret for fire in fires) else "the fire"
        found[cause] = vehicle.destruction
    if attack:
        found["their own swerving"] = total(vehicle, "swerving")
        found["the target's evading"] = total(state.maybe(Vehicle, attack.target), "evading")
    return {cause: amount for cause, amount in found.items() if amount}


def is_gritty(state: rk.State, party: int | None) -> bool:
    """Whether gritty criticals apply to this attacker or target. They never apply to a vehicle."""
    return state.rules_of(SolarRules).gritty_criticals and not state.maybe(Vehicle, party)
