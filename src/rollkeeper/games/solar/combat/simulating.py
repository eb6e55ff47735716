"""Who attacks in a simulated fight, and how a crew fires."""

from collections.abc import Sequence

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import declare_if_able, simulate_turn, working_weapons
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.combat import fighting
from rollkeeper.games.solar.combat.records import Volley
from rollkeeper.games.solar.gear.durability import mark_used
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles.crews import crew_of, vehicle_of
from rollkeeper.games.solar.vehicles.maneuvers import stop_evading
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle


def attackers(state: rk.State, who: Body) -> Sequence[Body]:
    """Crews stay aboard while there is an enemy vehicle, and otherwise they fight on foot."""
    ships = (each for each in state.all(EnemyVehicle) if not rk.is_down(state, each))
    willing = (each for each in ships if rk.stance_of(state, each) != "neutral")
    at_stations = any(not rk.are_allies(state, who, each) for each in willing)
    if isinstance(who, Vehicle) and who.role == "shared":
        crew = crew_of(state, who) if at_stations else []
        return [each for each in crew if not rk.is_down(state, each)]
    vehicle = vehicle_of(state, who)
    gunner = at_stations and vehicle and vehicle.id != who.id and _can_fire(state, vehicle)
    return [] if gunner else [who]


def _working(state: rk.State, who: Body) -> list[Resource]:
    held = state.owned(Resource, who)
    return [item for item in held if item.attacks and item.works(state)]


def _can_fire(state: rk.State, vehicle: Vehicle) -> bool:
    return not vehicle.is_wrecked(state) and bool(_working(state, vehicle))


def needs_no_weapon(who: Body) -> bool:
    """A vehicle's damage, or an opponent's default one, only stands in for weapons not listed."""
    return not (isinstance(who, Opponent) and (who.is_vehicle or who.damage == Opponent.damage))


def unable(state: rk.State, who: Body) -> str:
    if not isinstance(who, Vehicle):
        return ""
    if who.is_wrecked(state):
        return f"{who.name} is at Durability 0"
    armed = isinstance(who, EnemyVehicle) and any(item.attacks for item in state.items(who))
    silenced = armed and not (_working(state, who) or state.effects(who, "dropped"))
    return f"{who.name} has no gun that works" if silenced else ""


def take_turn(scene: rk.Scene, who: Body, foe: Body) -> None:
    if isinstance(who, Vehicle):
        simulate_turn(scene, who, foe, _attack, ranged=True, vehicle=who.id)
    else:
        simulate_turn(scene, who, foe, _attack, ranged=isinstance(who, Opponent) and who.ranged)


def _attack(scene: rk.Scene, attack: DeclaredAttack) -> None:
    if not scene.mode.simulated and (weapon := scene.state.maybe(Resource, attack.item)):
        mark_used(scene, weapon)
    fighting.resolve(scene, Volley(attack=attack))


def fire(scene: rk.Scene, vehicle: Vehicle, gunner: Body, foe: Body) -> None:
    """One of the crew attacks with the vehicle's best working weapon, or else with their own."""
    state = scene.state
    if rk.is_down(state, gunner):
        return
    if vehicle.pilot == gunner.id:
        stop_evading(scene, vehicle)
    with rk.spending_turn(scene, gunner):
        if _can_fire(state, vehicle):
            gun = [*working_weapons(scene, vehicle), *_working(state, vehicle)][0]
            attack = declare_if_able(scene, gunner, foe, gun, ranged=True, vehicle=vehicle.id)
        else:
            attack = declare_if_able(scene, gunner, foe, next(iter(_working(state, gunner)), None))
        if attack:
            _attack(scene, attack)
