"""Declaring an attack: the weapon, the limb, and whether the order is possible at all."""

from collections.abc import Callable, Sequence
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import disabling, effects_of, weapons
from rollkeeper.games.blows.records import BARE, Body, DeclaredAttack, Weapon
from rollkeeper.games.blows.rules import limb_words

_OTHER_ARM = {"right-arm": "left-arm", "left-arm": "right-arm"}


def choose_weapon(
    scene: rk.Scene, who: Body, name: str | None, usual: Sequence[Weapon]
) -> Weapon | None:
    """The named weapon, or with no name the first of `usual`. None means unarmed."""
    if name is None:
        return next(iter(usual), None)
    if rk.fold(name) == rk.UNARMED and all(
        rk.fold(i.name) != rk.UNARMED for i in scene.state.items(who)
    ):
        return None
    return scene.find_item(who, name, Weapon)


def check_usable(scene: rk.Scene, item: Weapon) -> None:
    if trouble := item.trouble(scene.state):
        repair = "repair" if scene.rules.no_game_master else f"have {scene.referee} repair"
        # One with no remedy of its own is part of a vehicle's breakdown.
        repair = repair if trouble.remedy(scene.state) else "mend"
        fix = "recover" if trouble.kind == "dropped" else repair
        raise IllegalError(
            f"The {item.name} is {trouble.kind}: {fix} it, or "
            + rk.if_typed(f"give --with another weapon or {rk.UNARMED}.", "use something else."),
            field="with",
        )
    if item.depleted:
        raise IllegalError(
            f"The {item.name} is depleted: repair it, or use something else.", field="with"
        )


def declare(
    scene: rk.Scene,
    attacker: Body | None,
    target: Body | None,
    item: Weapon | None,
    *,
    fights_on: bool = False,
    **orders: Any,
) -> DeclaredAttack:
    """Build an attack from the weapon's properties, and refuse it if it cannot be made.

    `orders` that are set override the weapon's, but a bonus is added. With `fights_on`, the
    attacker may strike even if they are down.
    """
    terms: dict[str, Any] = {}
    if item:
        check_usable(scene, item)
        terms = {
            "item": item.id,
            "damage_type": item.damage_type,
            "ranged": item.ranged or item.thrown or item.bow or bool(item.spell),
            "using": item.limb,
            "bleeds": not item.laser,
        }
    terms |= {key: value for key, value in orders.items() if value}
    terms["bonus"] = (item.bonus if item else 0) + orders.get("bonus", 0)
    attack = DeclaredAttack(
        attacker=attacker.id if attacker else BARE, target=target.id if target else BARE, **terms
    )
    if attacker is None:
        return attack
    if target and target.id == attacker.id:
        raise IllegalError(
            f"{attacker.name} cannot be their own target: name someone else.", field="target"
        )
    limb = attack.using or attacker.hand
    if effect := disabling(scene.state, attacker, limb):
        until = "" if effect.secret and not scene.seat.gm else f" {effect.ends(scene.state)}"
        raise IllegalError(
            f"{attacker.name} cannot attack with the {limb_words(limb)}{until}: "
            "name another limb with " + rk.option("using") + "."
        )
    scene.rely_on("weapon", item and rk.unnumbered(item.name))
    if not fights_on:
        rk.check_standing(scene, attacker)
    more = attacker.damage_bonus(attack)
    return rk.changed(attack, bonus=attack.bonus + more) if more else attack


def with_opening(scene: rk.Scene, attack: DeclaredAttack) -> DeclaredAttack:
    """Against a wide-open target, ignore armour, or double the damage if they have none."""
    target = scene.state.maybe(Body, attack.target)
    if target is None or not scene.state.effects(target, "wide-open"):
        return attack
    return rk.changed(
        attack, ignores_armor=True, doubled=not target.armor_against(scene.state, attack)
    )


def take_opening(scene: rk.Scene, attack: DeclaredAttack) -> DeclaredAttack:
    """Apply and remove the target's wide-open effect, whether or not the attack lands."""
    attack, target = with_opening(scene, attack), scene.state.maybe(Body, attack.target)
    if target and (openings := scene.state.effects(target, "wide-open")):
        for opening in openings:
            scene.state.remove(opening)
        told = f"{target.name} is wide open to this attack."
        if all(opening.secret for opening in openings):
            scene.tell_referee(told)
        else:
            scene.remark(told, about=target)
    return attack


def known_attacker(scene: rk.Scene, attack: DeclaredAttack) -> Body | None:
    """The attacker, if everyone may be told who it is."""
    attacker = scene.state.maybe(Body, attack.attacker)
    if attacker is None or attacker.hidden or scene.narration.secrecy != "open":
        return None
    return attacker


def cause_of(scene: rk.Scene, attack: DeclaredAttack, what: str) -> str:
    """Words for an effect's cause, which anyone who sees the effect may read."""
    attacker = known_attacker(scene, attack)
    return f"{attacker.name}'s {what}" if attacker else f"a {what}"


def _preferred(scene: rk.Scene, who: Body) -> list[Weapon]:
    held = {item.name: item for item in scene.state.owned(Weapon, who)}
    return [held[name] for name in scene.weapons.get(who.id, ()) if name in held]


def working_weapons(scene: rk.Scene, who: Body) -> list[Weapon]:
    """The weapons that a simulation may use, the best first."""
    return [item for item in _preferred(scene, who) if item.works(scene.state)]


def simulate_turn(
    scene: rk.Scene,
    who: Body,
    foe: Body,
    attack_with: Callable[[rk.Scene, DeclaredAttack], None],
    usable: Callable[[Any], bool] = bool,
    **orders: Any,
) -> None:
    """Attack with their best working, `usable` weapon, or else unarmed.

    If they dropped a weapon that they would use, spend the turn recovering it instead.
    """
    with rk.spending_turn(scene, who):
        for dropped in effects_of(scene.state, who, "dropped"):
            if lying := next((i for i in _preferred(scene, who) if i.id == dropped.item), None):
                rk.tell_of(scene, dropped, f"{who.name} spends a turn to recover the {lying.name}.")
                scene.state.remove(dropped)
                return
        item = next(filter(usable, working_weapons(scene, who)), None)
        if attack := declare_if_able(scene, who, foe, item, **orders):
            attack_with(scene, attack)


def declare_if_able(
    scene: rk.Scene, who: Body, foe: Body, item: Weapon | None, **orders: Any
) -> DeclaredAttack | None:
    """For the referee's own turns. A disabled arm gives way to the other."""
    usual = (item and item.limb) or who.hand
    if usual in _OTHER_ARM and disabling(scene.state, who, usual):
        orders["using"] = _OTHER_ARM[usual]
    try:
        return declare(scene, who, foe, item, **orders)
    except IllegalError as refusal:
        rk.tell_idle(scene, who, refusal.sentence)
        return None


def usual_attack(scene: rk.Scene, who: Body) -> DeclaredAttack:
    """A placeholder attack, so that a table row can find the weapon that they usually hold."""
    if (item := next(iter(weapons(scene.state, who)), None)) is None:
        return DeclaredAttack(attacker=who.id, target=who.id)
    return DeclaredAttack(
        attacker=who.id, target=who.id, item=item.id, damage_type=item.damage_type,
        ranged=item.ranged, bleeds=not item.laser,
    )  # fmt: skip
