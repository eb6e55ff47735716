"""What an attack rolls, against what, and for what damage. Shared by the roll and its odds."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.condition import weapons
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest
from rollkeeper.games.solar.attributes.threats import ThreatRoll, set_up_threat
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import Volley
from rollkeeper.games.solar.combat.rules import rapid_fire_penalty
from rollkeeper.games.solar.gear.load import usable_score
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.gear.rules import UNARMED_DAMAGE
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import systems
from rollkeeper.games.solar.vehicles.crews import hindrances
from rollkeeper.games.solar.vehicles.records import System, Vehicle, scales_larger
from rollkeeper.games.solar.vehicles.rules import is_easy_target, ramming_damage


def combatants_in(scene: rk.Scene, attack: DeclaredAttack) -> tuple[Body, Body]:
    """The attacker and the target."""
    return scene.state.get(Body, attack.attacker), scene.state.get(Body, attack.target)


def damage_roll(scene: rk.Scene, attack: DeclaredAttack) -> str:
    item, who = scene.state.maybe(Resource, attack.item), scene.state.get(Body, attack.attacker)
    if attack.ramming and attack.vehicle:
        return str(ramming_damage(scene.state.get(Vehicle, attack.vehicle).max_health))
    return _damage_with(scene, who, item)


def usual_damage(scene: rk.Scene, who: Body) -> str:
    held = (item for item in weapons(scene.state, who) if isinstance(item, Resource))
    return _damage_with(scene, who, next(held, None))


def _damage_with(scene: rk.Scene, who: Body, item: Resource | None) -> str:
    own = who.damage if isinstance(who, Opponent) else UNARMED_DAMAGE
    return scene.damage_dice((item and item.damage) or own)


def rebound(attack: DeclaredAttack, rammer: int) -> DeclaredAttack:
    """The blow that the rammer takes from its own ramming."""
    return DeclaredAttack(attacker=attack.target, vehicle=attack.target, target=rammer)


def _attribute(scene: rk.Scene, who: Body, attack: DeclaredAttack) -> str | None:
    if not isinstance(who, Character):
        return None
    if attack.vehicle and not attack.ramming:
        return "intellect"
    if attack.ranged or attack.ramming:
        return "agility"
    if attack.item:
        return "physique"
    return max(("physique", "agility"), key=lambda each: usable_score(scene.state, who, each))


def aim(scene: rk.Scene, volley: Volley) -> AttributeTest | ThreatRoll:
    """Set up the d20 roll for one shot."""
    attack, penalty = volley.attack, rapid_fire_penalty(volley.shots)
    attacker, target = combatants_in(scene, attack)
    positive = volley.positive + is_easy_target(scales_larger(scene.state, attack))
    if isinstance(attacker, Opponent) and not isinstance(target, Opponent):
        return set_up_threat(
            scene, attacker, target, volley.attribute or "agility",
            positive=positive, negative=volley.negative, penalty=penalty, attack=attack,
        )  # fmt: skip
    test = d20_rolls.set_up(
        scene, attacker, volley.attribute or _attribute(scene, attacker, attack), against=[target],
        difficulty=volley.difficulty + penalty, positive=positive,
        negative=volley.negative, attack=attack,
    )  # fmt: skip
    if vehicle := scene.state.maybe(Vehicle, attack.vehicle):
        system: System = "Maneuverability" if attack.ramming else "Targeting"
        return systems.through(scene, test, vehicle, system)
    return systems.made_harder(test, hindrances(scene.state, None, attack))
