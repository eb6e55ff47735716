"""Working a vehicle: who may, with which weapon, and what it does to their test."""

from collections.abc import Sequence

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest, lasting_dice
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.vehicles import crews
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, System, Vehicle


def check_person(who: Body) -> None:
    if isinstance(who, Vehicle) and not isinstance(who, EnemyVehicle):
        raise IllegalError(f"{who.name} does nothing by itself: name one of its crew.")


def check_working(scene: rk.Scene, vehicle: Vehicle) -> None:
    if rk.is_down(scene.state, vehicle):
        raise IllegalError(
            f"{vehicle.name} is out of the fight: its Hull has to be restored first."
        )
    if not vehicle.durability:
        raise IllegalError(f"{vehicle.name} is at Durability 0: it has to be repaired first.")


def crewed_by(scene: rk.Scene, who: Body) -> Vehicle:
    check_person(who)
    if (vehicle := crews.vehicle_of(scene.state, who)) is None:
        if scene.seat.gm and (carriers := scene.state.carriers(who)):
            unseen = who if who.hidden else carriers[0]
            raise IllegalError(f"{unseen.name} is hidden, and a crew is not: reveal them first.")
        only = "" if isinstance(who, Character) else ", which only characters do"
        raise IllegalError(f"{who.name} is not aboard a vehicle: board one first{only}.")
    return vehicle


def piloted_by(scene: rk.Scene, who: Body) -> Vehicle:
    vehicle = crewed_by(scene, who)
    if not crews.flies(scene.state, who):
        raise IllegalError(
            f"{who.name} is not the pilot of {vehicle.name}: take the controls first"
            + rk.if_typed(", with board --pilot")
            + "."
        )
    check_working(scene, vehicle)
    return vehicle


def is_chase(
    scene: rk.Scene, sides: Sequence[Body | int], attributes: Sequence[str | None]
) -> bool:
    """Whether a contest uses piloting: it is of Agility, between two pilots."""
    flown = (crews.flies(scene.state, who) if isinstance(who, Body) else None for who in sides)
    able = all(each and not each.is_wrecked(scene.state) for each in flown)
    return able and set(attributes) == {"agility"}


def mounted_weapon(scene: rk.Scene, who: Body, name: str | None, target: Body) -> Resource | None:
    """The vehicle's weapon that a character means. None if they mean one of their own."""
    state = scene.state
    mounted, own = crews.mounted_weapons(state, who), [i.name for i in state.items(who)]
    if name is None:
        guns = sorted(mounted.values(), key=lambda gun: not gun.works(state))
        return next(iter(guns), None) if isinstance(target, Vehicle) else None
    if rk.fold(name) == rk.UNARMED or not isinstance(who, Character):
        return None
    if not rk.matches(name, [*own, *mounted], str):
        for other in state.all(Vehicle):
            its = [item.name for item in state.items(other) if item.attacks]
            if other.role == "shared" and not other.hidden and rk.matches(name, its, str):
                raise IllegalError(
                    f"{who.name} is not aboard {other.name}: board it to use its weapons.",
                    field="with",
                )
    if not mounted:
        return None
    return mounted.get(rk.pick(name, [*own, *mounted], str, f"weapon that {who.name} can reach"))


def made_harder(test: AttributeTest, causes: dict[str, int]) -> AttributeTest:
    if not causes:
        return test
    before = test.because or str(test.attempt.difficulty or "")
    because = ", plus ".join(filter(None, [before, *(f"{n} for {c}" for c, n in causes.items())]))
    difficulty = test.attempt.difficulty + sum(causes.values())
    return rk.changed(test.with_terms(difficulty=difficulty), because=because)


def check_agility(attribute: str, field: str) -> None:
    if attribute != "agility":
        raise IllegalError("Piloting tests Agility: choose that Attribute.", field=field)


def as_piloting(scene: rk.Scene, test: AttributeTest) -> AttributeTest:
    if test.who is None:
        raise IllegalError("A bare score flies nothing: name the pilot.", field="piloting")
    check_agility(test.attempt.attribute, "attribute")
    return through(scene, test, piloted_by(scene, test.who), "Maneuverability")


def through(
    scene: rk.Scene, test: AttributeTest, vehicle: Vehicle, system: System
) -> AttributeTest:
    """Apply a vehicle system's cap, and the vehicle's effects, to a test."""
    attempt, cap = test.attempt, vehicle.cap(system)
    if system == "Maneuverability":
        test = test.with_terms(flies=vehicle.id)
    if cap < attempt.score:
        test = test.with_terms(score=cap, capped_by=system, own_score=attempt.score)
    if test.who and test.who.id != vehicle.id:
        boons, banes = lasting_dice(scene, vehicle, (), attempt.attack)
        test = test.with_terms(positive=attempt.positive + boons, negative=attempt.negative + banes)
    return made_harder(test, crews.hindrances(scene.state, vehicle, attempt.attack))
