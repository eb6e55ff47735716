"""A Solar Blades attack, with the choices that a critical or a fumble gives."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import cause_of, take_opening
from rollkeeper.games.blows.landing import land
from rollkeeper.games.blows.records import AttackQuestion, Body, DeclaredAttack
from rollkeeper.games.criticals.fumble_tables import roll_fumble
from rollkeeper.games.criticals.hits import land_hit
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.rules import D20
from rollkeeper.games.solar.attributes.threats import ThreatRoll, roll_threat
from rollkeeper.games.solar.characters import abilities
from rollkeeper.games.solar.characters.archetype_rules import EVASION
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat import defending
from rollkeeper.games.solar.combat.aiming import aim, combatants_in, damage_roll, rebound
from rollkeeper.games.solar.combat.attack_odds import (
    attack_odds,
    attack_picture,
    dealt,
    maximum_damage,
)
from rollkeeper.games.solar.combat.records import SolarQuestion, Volley, is_at_the_gun
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.vehicles import breakdowns
from rollkeeper.games.solar.vehicles.crews import is_gritty
from rollkeeper.games.solar.vehicles.records import Vehicle

_CRITICAL = {
    "maximum": "The most that the weapon can do, plus a roll",
    "positive": "Damage, and a Positive Die against the target",
    "negative": "Damage, and a Negative Die on the target's actions",
}
_FUMBLE = {
    "negative": "A Negative Die on their own actions",
    "positive": "A Positive Die for the foe against them",
    "self": "Damage to themselves",
}


def roll_damage(scene: rk.Scene, attack: DeclaredAttack) -> int:
    if scene.mode.simulated:
        return max(0, scene.total(damage_roll(scene, attack), "the damage"))
    roll = scene.roll(damage_roll(scene, attack), "the damage")
    scene.tell_damage(roll)
    scene.headline()
    return max(0, roll.total)


def _deal(scene: rk.Scene, attack: DeclaredAttack) -> None:
    def odds() -> rk.Answer:
        damage = dealt(scene, attack, scene.odds_of(damage_roll(scene, attack)))
        return rk.of_totals(f"The damage to {scene.state.get(Body, attack.target).name}", damage)

    scene.give_odds(odds)
    land(scene, attack, roll_damage(scene, attack))


def can_go_on(scene: rk.Scene, attack: DeclaredAttack, *, emptied: bool = False) -> bool:
    """Whether the attacker and their weapon can make another shot.

    `emptied` means that this action depleted the weapon, which still makes all its attacks.
    """
    state, weapon = scene.state, scene.state.maybe(Resource, attack.item)
    spoiled = weapon and ((weapon.depleted and not emptied) or weapon.trouble(state))
    down = rk.is_down(state, state.get(Body, attack.attacker))
    return is_at_the_gun(state, attack) and not (spoiled or down)


def _waits(scene: rk.Scene, rest: Volley) -> bool:
    """Attach the remaining shots to the volley's latest open question. False if none is open."""
    both = (rest.attack.attacker, rest.attack.target)
    for question in reversed(scene.state.all(SolarQuestion)):
        if question.id not in rest.older and question.about in both and not question.later_shots:
            scene.state.update(question, later_shots=rest)
            scene.say("The next attack waits for the answer.", "prompt")
            return True
    return False


def resolve(scene: rk.Scene, volley: Volley, *, last: bool = True) -> None:
    """Roll each attack and its damage in turn. `last` is False if another volley follows."""
    scene.give_odds(lambda: attack_odds(scene, volley), lambda: attack_picture(scene, volley))
    if volley.shots == 1:
        _shoot(scene, rk.changed(volley, fired=1), last=last)
        return
    older = tuple(question.id for question in scene.state.all(SolarQuestion))
    volley = rk.changed(volley, older=older, fired=1)
    with scene.part("attack 1"):
        _shoot(scene, volley)
    _go_on(scene, volley)


def burst(scene: rk.Scene, volley: Volley) -> None:
    """Autofire. Only a fumble's choice can bear on later targets, so only that holds them up."""
    state, attacks = scene.state, (volley.attack, *(volley.others or ()))
    who, held = state.get(Body, volley.attack.attacker), False
    targets = [state.get(Body, each.target) for each in attacks]
    for place, target in enumerate(rk.each_of(scene, targets)):
        scene.involve(who)
        attack, rest, since = attacks[place], attacks[place + 1 :], state.touches
        if held:
            scene.say(f"The attack on {target.name} waits for the answer.", "prompt")
        elif (place or volley.fired) and not can_go_on(scene, attack, emptied=volley.emptied):
            scene.say(f"{who.name} makes no attack on {target.name}.")
        elif not rk.is_down(state, target):
            scene.dice.roller = who.name
            resolve(scene, rk.changed(volley, attack=attack, others=None), last=not rest)
        fumbles = [each for each in state.made(SolarQuestion, since) if each.kind == "fumble"]
        # A wait would tell players of a hidden target.
        if fumbles and rest and not target.hidden:
            later = rk.changed(volley, attack=rest[0], others=rest[1:], fired=1)
            held = bool(state.update(fumbles[-1], later_shots=later))


def _go_on(scene: rk.Scene, volley: Volley) -> None:
    """Fire the remaining shots. Report their total `damage` and any open `question`."""
    narration, attack = scene.narration, volley.attack
    attacker, target = map(scene.involve, combatants_in(scene, attack))
    while volley.fired < volley.shots and not _waits(scene, volley):
        if rk.is_down(scene.state, target) or not can_go_on(scene, attack):
            scene.say(f"{attacker.name} makes no further attack.")
            return
        volley = rk.changed(volley, fired=volley.fired + 1)
        scene.dice.roller = attacker.name
        with scene.aside(), scene.part(f"attack {volley.fired}"):
            narration.result = {}
            _shoot(scene, volley)
            told = narration.result
        narration.result["damage"] = narration.result.get("damage", 0) + told["damage"]
        if "question" in told:
            scene.report(question=told["question"])


def _announce(scene: rk.Scene, volley: Volley) -> None:
    attacker, target = combatants_in(scene, attack := volley.attack)
    item = scene.state.maybe(Resource, attack.item)
    how = f" with {item.name}" if item else ""
    if (vehicle := scene.state.maybe(Vehicle, attack.vehicle)) and vehicle.id != attacker.id:
        how = f" with {vehicle.name}'s {item.name}" if item else f" with {vehicle.name}"
    how += ", to subdue" if attack.nonlethal else ""
    how += f" ({volley.fired} of {volley.shots})" if volley.shots > 1 else ""
    does = "tries to ram" if attack.ramming else "attacks"
    scene.say(f"{attacker.name} {does} {target.name}{how}.", "attack")
    if item and not item.damage and not attack.chain:
        scene.say(f"The {item.name} has no damage roll, so it does {damage_roll(scene, attack)}.")


def _shoot(scene: rk.Scene, volley: Volley, *, last: bool = True) -> None:
    attack = take_opening(scene, volley.attack)
    shot = volley if attack is volley.attack else rk.changed(volley, attack=attack)
    if not scene.mode.simulated:
        _announce(scene, shot)
    if defending.offer_evasion(scene, shot):
        scene.report(damage=0)
    else:
        _roll(scene, shot, last=last)


def _roll(scene: rk.Scene, shot: Volley, *, last: bool = True) -> None:
    if isinstance(roll := aim(scene, shot), ThreatRoll):
        d20 = roll_threat(scene, roll)
    else:
        d20 = d20_rolls.roll_test(scene, roll)
        # An attack that a fumble redirected cannot be pushed.
        if not (shot.attack.chain or scene.mode.simulated):
            d20_rolls.remember(scene, roll, d20, offer=last and shot.fired >= shot.shots)
    follow(scene, shot.attack, d20)


def _involve_attacker(scene: rk.Scene, question: SolarQuestion, attack: DeclaredAttack) -> Body:
    """Reapply the attacker's secrecy, which a question put to the target leaves out."""
    attacker = scene.involve(scene.state.get(Body, attack.attacker))
    scene.limit_audience(question.secrecy, attacker)
    return attacker


def _pass_dice(scene: rk.Scene, attacker: Body) -> None:
    """Switch to the attacker's dice. A player is not asked for another's: it may leak a secret."""
    scene.dice.roller = attacker.name
    if not rk.controls(scene.seat, attacker):
        scene.dice.stop_asking()


def after_answer(scene: rk.Scene, question: SolarQuestion) -> None:
    if volley := question.later_shots:
        _pass_dice(scene, _involve_attacker(scene, question, volley.attack))
        (_go_on if volley.others is None else burst)(scene, volley)


@rk.on_answer("evasion")
def _evasion(scene: rk.Scene, question: SolarQuestion, reply: rk.Reply) -> None:
    if (shot := question.shot) is None:
        return
    _pass_dice(scene, _involve_attacker(scene, question, shot.attack))
    who = scene.state.get(Character, question.about)
    if reply.words == "yes":
        abilities.spend(scene, who, EVASION)
        shot = rk.changed(shot, negative=shot.negative + 1)
    _roll(scene, shot)


@rk.on_answer("block")
def _block(scene: rk.Scene, question: SolarQuestion, reply: rk.Reply) -> None:
    if (attack := question.attack) is None:
        return
    attacker = _involve_attacker(scene, question, attack)
    if not (reply.words == "yes" and defending.block(scene, question, attack)):
        _pass_dice(scene, attacker)
        _hit(scene, attack, critical=question.critical)
    scene.report(damage=0)


def _explain(scene: rk.Scene, choices: dict[str, str]) -> None:
    for key, label in () if scene.mode.simulated else choices.items():
        scene.say(f'"{key.title()}" is {label[0].lower()}{label[1:]}.', "prompt")
        scene.headline()


def _hit(scene: rk.Scene, attack: DeclaredAttack, *, critical: bool) -> None:
    attacker, target = combatants_in(scene, attack)
    if attack.ramming and attack.vehicle:
        damage = int(damage_roll(scene, attack))
        for blow in (attack, rebound(attack, attack.vehicle)):
            with scene.part(f"{scene.state.get(Body, blow.target).name}'s share"):
                land(scene, blow, damage)
    elif not critical:
        _deal(scene, attack)
    elif is_gritty(scene.state, attack.target):
        land_hit(scene, attack, roll_damage(scene, attack), critical=True)
    else:
        _explain(scene, _CRITICAL)
        text = f"Which critical does {attacker.name} pick?"
        rk.ask(
            scene, "critical", text, attacker, choices=_CRITICAL, decider=attacker, attack=attack
        )
    if critical:
        scene.report(damage=0)
        breakdowns.take_critical(scene, attack)
        d20_rolls.draw_for_extreme(scene, "critical", attacker, target, attack)


def follow(scene: rk.Scene, attack: DeclaredAttack, d20: D20) -> None:
    (attacker, target), critical = combatants_in(scene, attack), d20.outcome == "critical"
    if d20.succeeded and not defending.offer_block(scene, attack, critical=critical):
        _hit(scene, attack, critical=critical)
    # `damage` counts only the target's, so set it before a fumble hurts anyone else.
    scene.report(damage=0)
    if d20.outcome != "fumble":
        return
    if attack.ramming:
        d20_rolls.tell_extreme(scene, d20, attacker, target)
        return
    if is_gritty(scene.state, attack.vehicle):
        roll_fumble(scene, attack)
    else:
        vehicle = scene.state.maybe(Vehicle, attack.vehicle)
        choices = _FUMBLE | ({"self": f"Damage to {vehicle.name}"} if vehicle else {})
        _explain(scene, choices)
        allies = [] if scene.mode.simulated else rk.companions(scene.state, attacker)
        text = (
            f"Which fumble does {attacker.name} pick{', or which ally is hit' if allies else ''}?"
        )
        rk.ask(
            scene, "fumble", text, attacker,
            choices=choices, candidates=allies, decider=attacker, attack=attack,
        )  # fmt: skip
    d20_rolls.draw_for_extreme(scene, d20.outcome, attacker, target, attack)


def _rounds_since(scene: rk.Scene, question: rk.Question) -> int:
    return 0 if question.round is None else max(0, scene.state.play.round - question.round)


def _for_d6_rounds(
    scene: rk.Scene, question: rk.Question, who: Body, kind: str, cause: str, to: int | None = None
) -> None:
    rounds, how = scene.amount("1d6", "the rounds that it lasts")
    name = "exposed" if kind == "exposed" else "off balance"
    scene.say(f"Being {name} lasts {rk.counted(rounds, 'more round')}{how}.", about=who)
    if (left := rounds - _rounds_since(scene, question)) >= 0:
        rk.add_effect(scene, who, kind, name, cause, to=to, **rk.for_rounds(scene, left))
    else:
        scene.say("That time has passed already.", about=who)
    scene.report(rounds=rounds)


@rk.on_answer("critical")
def _critical(scene: rk.Scene, question: AttackQuestion, reply: rk.Reply) -> None:
    if (attack := question.attack) is None:
        return
    target, extra = scene.state.get(Body, attack.target), 0
    if reply.words == "maximum":
        extra = maximum_damage(scene, attack)
        scene.say(f"The maximum is {extra}.")
        scene.headline()
    _deal(scene, rk.changed(attack, bonus=attack.bonus + extra))
    if reply.words != "maximum":
        kind: str = "exposed" if reply.words == "positive" else "negative"
        _for_d6_rounds(scene, question, target, kind, cause_of(scene, attack, "critical"))


@rk.on_answer("fumble")
def _fumble(scene: rk.Scene, question: AttackQuestion, reply: rk.Reply) -> None:
    if (attack := question.attack) is None:
        return
    attacker, cause = scene.state.get(Body, attack.attacker), cause_of(scene, attack, "fumble")
    # A gunner's fumble exposes or damages their vehicle instead of them.
    exposed = scene.state.get(Body, attack.vehicle or attack.attacker)
    if reply.words == "negative":
        _for_d6_rounds(scene, question, attacker, "negative", cause)
    elif reply.words == "positive":
        _for_d6_rounds(scene, question, exposed, "exposed", cause, to=attack.target)
    else:
        victim = next(iter(reply.named), exposed)
        _deal(scene, rk.changed(attack, target=victim.id, ignores_armor=False, doubled=False))
