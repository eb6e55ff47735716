"""Critical hits on a vehicle, and what they go on doing each round."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import cause_of
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.criticals.hits import after_attack
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.combat.records import SolarQuestion
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.durability import roll_durability
from rollkeeper.games.solar.vehicles.crews import breakdowns, crew_of
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS, CRITICALS


def _break(scene: rk.Scene, vehicle: Vehicle, kind: str, words: str, cause: str) -> rk.Effect:
    name = rk.one_line(words).rstrip(".") or "a breakdown"
    name = name if len(name) <= rk.NAME_LIMIT else f"{name[: rk.NAME_LIMIT - 1]}…"
    for each in breakdowns(scene.state, vehicle):
        if (each.kind, each.name, each.secret) == (kind, name, False):
            scene.say(f"{vehicle.name} has that already: {name}.", about=vehicle)
            return each
    return rk.add_effect(scene, vehicle, kind, name, cause)


@contextmanager
def _as_parts_of(scene: rk.Scene, vehicle: Vehicle, broken: rk.Effect) -> Iterator[None]:
    """Tie the effects that the vehicle gains in here to a breakdown, so that they end with it."""
    state, since = scene.state, scene.state.touches
    yield
    for effect in state.made(SolarEffect, since):
        if effect.owner == vehicle.id and effect.kind not in BREAKDOWNS and not effect.part_of:
            state.update(effect, part_of=broken.name)
            scene.say(f"Mending the breakdown ends {effect.name} too.", about=vehicle)


def take_critical(scene: rk.Scene, attack: DeclaredAttack) -> None:
    """Nothing happens unless the target is a vehicle."""
    if (vehicle := scene.state.maybe(Vehicle, attack.target)) is None:
        return
    vehicle = scene.state.update(vehicle, destruction=vehicle.destruction + 1)
    scene.say(f"{vehicle.name}'s Destruction rises to {vehicle.destruction}.", about=vehicle)
    scene.report(destruction=vehicle.destruction)
    table, purpose = rk.own_table(scene, "solar-vehicle-critical"), "the vehicle's critical"
    edges = [each + step for each in CRITICALS for step in (0, 1)]
    rolled = table.roll(purpose, edges) if table else scene.roll("1d6", purpose).total
    total = scene.ruled_total(table.die if table else "1d6", rolled)
    gives, cause = f"The vehicle critical table gives {total}", cause_of(scene, attack, "critical")
    if table and table.describes(total):
        drawn = table.draw(total)
        scene.say(f"{gives}: {rk.drawn_words(drawn)}", about=vehicle)
        broken = _break(scene, vehicle, "breakdown", rk.drawn_words(drawn), cause)
        before = scene.state.owned(SolarEffect, vehicle)
        # A breakdown that comes twice counts once, and so does what lasts with it.
        had = {each.kind for each in before if each.part_of == broken.name}
        again = [each for each in drawn.effects if each.kind in had and each.who != "roller"]
        with scene.aside(), _as_parts_of(scene, vehicle, broken):
            table.follow(drawn, after_attack(scene, attack, critical=True), again)
        return
    scene.say(f"{gives}.", about=vehicle)
    if total in CRITICALS:
        _break(scene, vehicle, *CRITICALS[total], cause)
    else:
        text = f"What fails aboard {vehicle.name}?"
        rk.ask(scene, "breakdown", text, vehicle, default=f"a system (row {total})", attack=attack)


@rk.on_answer("breakdown")
def _described(scene: rk.Scene, question: SolarQuestion, reply: rk.Reply) -> None:
    _break(scene, scene.state.get(Vehicle, question.about), "breakdown", reply.words, "a critical")


def _endanger(scene: rk.Scene, vehicle: Vehicle, hazard: SolarEffect) -> None:
    if scene.mode.simulated:
        return
    stakes = f"{vehicle.destruction} damage{'' if hazard.secret else f' from the {hazard.name}'}"
    if isinstance(vehicle, EnemyVehicle) or vehicle.hidden or rk.is_down(scene.state, vehicle):
        scene.tell_referee(f"{vehicle.name}'s crew risk {stakes}: what comes of it is your call.")
        return
    crew = [who for who in crew_of(scene.state, vehicle) if not rk.is_down(scene.state, who)]
    for who in crew:
        scene.state.add(
            SolarCall, character=who.id, roll="luck", stakes=stakes, damage=vehicle.destruction
        )
    if crew:
        names = rk.listed([who.name for who in crew], most=50)
        scene.say(f"{names} must make a Luck Roll or take {stakes}.", "prompt", about=vehicle)


def begin_round(scene: rk.Scene) -> None:
    for vehicle in scene.state.all(Vehicle):
        wreck = rk.is_down(scene.state, vehicle)
        broken = [] if wreck and not vehicle.crew else breakdowns(scene.state, vehicle)
        # Two of a kind count once, whatever they are called, and one in view stands for both.
        by_kind = {each.kind: each for each in sorted(broken, key=lambda each: not each.secret)}
        for hazard in sorted(by_kind.values(), key=lambda each: each.id):
            now = scene.state.now(vehicle)
            if hazard.kind in ("electrics", "fire") and now.destruction:
                _endanger(scene, now, hazard)
            elif hazard.kind == "radiation" and now.durability and not wreck:
                with (
                    scene.aside(),
                    scene.part(f"{now.name}'s {hazard.name}"),
                    rk.as_secret_as(scene, hazard),
                ):
                    roll_durability(scene, now, now.durability)
