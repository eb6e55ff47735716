"""What a target can do about an attack: block it with a shield, or evade."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import known_attacker
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest
from rollkeeper.games.solar.characters.archetype_rules import EVASION
from rollkeeper.games.solar.combat.aiming import combatants_in
from rollkeeper.games.solar.combat.records import (
    DEFENCES,
    SolarQuestion,
    Volley,
    blocks_left,
    evasions_left,
    working_shields,
)
from rollkeeper.games.solar.gear.durability import mark_used
from rollkeeper.games.solar.gear.records import Resource


def block_test(scene: rk.Scene, attack: DeclaredAttack) -> AttributeTest:
    attacker, bearer = combatants_in(scene, attack)
    return d20_rolls.set_up(scene, bearer, "physique", against=[attacker])


def _naming(scene: rk.Scene, word: str, attack: DeclaredAttack) -> str:
    """Name the attacker, unless hidden, so that two open questions can be told apart."""
    attacker = known_attacker(scene, attack)
    return f" {word} {attacker.name}" if attacker else ""


def offer_block(scene: rk.Scene, attack: DeclaredAttack, *, critical: bool) -> bool:
    """Ask the target of a hit, if they can block it."""
    bearer = scene.state.get(Body, attack.target)
    if not blocks_left(scene.state, bearer):
        if any(item.shield and item.blocks_made for item in scene.state.owned(Resource, bearer)):
            scene.say_privately(f"{bearer.name} has no block left until the next round.", bearer)
        return False
    hit = "a critical hit" if critical else "a hit"
    hit += _naming(scene, "from", attack)
    rk.ask(
        scene, "block", f"{bearer.name} is about to take {hit}: do they block?", bearer,
        choices=DEFENCES["block"], decider=bearer, attack=attack,
        critical=critical,
    )  # fmt: skip
    return True


def block(scene: rk.Scene, question: SolarQuestion, attack: DeclaredAttack) -> bool:
    """Try to stop a hit. Even if it fails, it uses up a block of the round in which that came."""
    state, bearer = scene.state, scene.state.get(Body, attack.target)
    shield = min(working_shields(state, bearer), key=lambda each: not each.blocks_left)
    if question.spare is None:
        shield = state.update(shield, blocks_made=shield.blocks_made + 1)
    for other in state.all(SolarQuestion):
        if other.spare and (other.about, other.round) == (question.about, question.round):
            state.update(other, spare=other.spare - 1)
    mark_used(scene, shield)
    scene.dice.roller = bearer.name
    d20 = d20_rolls.roll_test(scene, block_test(scene, attack), name="the block")
    told = "stops all of it" if d20.succeeded else "does not stop it"
    scene.say(f"{bearer.name}'s shield {told}.", about=bearer)
    d20_rolls.draw_for_extreme(scene, d20.outcome, bearer)
    return d20.succeeded


def ready_blocks(scene: rk.Scene) -> None:
    """A hit that has yet to be answered keeps what was left of its own round's blocks."""
    state = scene.state
    for question in state.all(SolarQuestion):
        if question.kind == "block" and question.spare is None:
            shields = working_shields(state, state.get(Body, question.about))
            state.update(question, spare=sum(each.blocks_left for each in shields))
    for shield in state.all(Resource):
        if shield.blocks_made:
            state.update(shield, blocks_made=0)


def offer_evasion(scene: rk.Scene, shot: Volley) -> bool:
    """Ask the target before the d20 is rolled, if they can evade."""
    who = scene.state.get(Body, shot.attack.target)
    if not evasions_left(scene.state, who):
        return False
    by = _naming(scene, "by", shot.attack)
    rk.ask(
        scene, "evasion", f"{who.name} is being attacked{by}: do they use {EVASION.name}?", who,
        choices=DEFENCES["evasion"], decider=who,
        attack=shot.attack, shot=shot,
        by_leave=rk.is_down(scene.state, scene.state.get(Body, shot.attack.attacker)),
    )  # fmt: skip
    return True
