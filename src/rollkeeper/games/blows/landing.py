"""A blow that has landed: its damage, less armour."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body, DeclaredAttack, Weapon
from rollkeeper.games.blows.rules import Blow, blow_damage

DAMAGE_KEYS: rk.Keys = {
    "damage": (int, "What the target took."),
    "damage_odds": (dict[str, str], "With `--odds`: each amount of damage, with its chance."),
    "mean_damage": (str, "With `--odds`: as a fraction."),
}
_TIMES = {2: "doubled", 3: "tripled"}


def blow_of(scene: rk.Scene, attack: DeclaredAttack) -> Blow:
    target, item = scene.state.maybe(Body, attack.target), scene.state.maybe(Weapon, attack.item)
    vehicle = item.vehicle if item else None
    armor = target.armor_against(scene.state, attack) if target else 0
    return Blow(
        damage_type=attack.damage_type,
        armor=0 if attack.ignores_armor else armor,
        sparring=attack.sparring,
        fun=item is not None and item.spell == "fun",
        oversize=0 if vehicle is None else vehicle - (target.size if target else 0),
        doubled=attack.doubled,
    )


def _arithmetic(blow: Blow, target: Body | None, base: int, bonus: int, times: int) -> str:
    steps = [
        f"{bonus:+}" if bonus else "",
        _TIMES.get(times, ""),
        "doubled for the opening" if blow.doubled else "",
        f"less {blow.armor} for {target.armor_word}" if target and blow.armor else "",
    ]
    return f" ({base}, {', '.join(filter(None, steps))})" if any(steps) else ""


def deal(
    scene: rk.Scene, attack: DeclaredAttack, blow: Blow, hits: int, times: int, *, temporary: bool
) -> int:
    """Deal the damage to the target, and return the amount."""
    rolled = blow_damage(blow, hits + attack.bonus, times)
    amount, target = scene.ruled("damage", rolled), scene.state.maybe(Body, attack.target)
    how = " (overruled)"
    if amount == rolled and not scene.mode.simulated:
        how = _arithmetic(blow, target, hits, attack.bonus, times)
    scene.report(severity=None, damage=amount)
    if target:
        kind = "nonlethal" if attack.nonlethal else ""
        unseen = scene.narration.secrecy != "open" and scene.has_secret_numbers(target)
        rk.hurt(
            scene, target, amount, temporary=temporary, kind=kind, how=how, secretly=unseen,
            by=(target.is_vehicle and attack.vehicle) or attack.attacker,
        )  # fmt: skip
    else:
        scene.say(f"That is {amount} {'temporary ' if temporary else ''}damage{how}.", "damage")
    return amount


def land(scene: rk.Scene, attack: DeclaredAttack, hits: int) -> None:
    """Deal the damage of a hit that is not critical."""
    blow = blow_of(scene, attack)
    deal(scene, attack, blow, hits, 1, temporary=blow.is_harmless)
