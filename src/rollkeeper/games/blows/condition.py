"""Looking up a combatant's wounds and usable weapons."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body, Weapon, WoundEffect


def effects_of(state: rk.State, who: rk.Combatant, kind: str) -> list[WoundEffect]:
    return state.effects(who, kind)  # type: ignore[return-value]


def weapons(state: rk.State, who: rk.Combatant) -> list[Weapon]:
    """Their default weapons, the usual one first. Unusable ones count only if none works."""
    held = [item for item in state.owned(Weapon, who) if item.usual]
    return [item for item in held if item.works(state)] or held


def disabling(state: rk.State, who: rk.Combatant, limb: str) -> WoundEffect | None:
    """The wound that stops this limb from attacking, if any."""
    for effect in state.owned(WoundEffect, who):
        if effect.kind in ("disabled", "severed") and effect.limb == limb:
            return effect
    return None


def usual_weapon(state: rk.State, who: rk.Combatant, *, ranged: bool) -> Weapon | None:
    """Their first weapon that suits the range, or else their first weapon."""
    held = weapons(state, who)
    fitting = [item for item in held if item.ranged == ranged or item.throwable]
    return next(iter(fitting or held), None)


def attack_penalties(state: rk.State, who: Body, *, ranged: bool, limb: str) -> list[WoundEffect]:
    return attack_effects(state, who, "penalty", ranged=ranged, limb=limb)


def attack_effects(
    state: rk.State, who: Body, kind: str, *, ranged: bool, limb: str
) -> list[WoundEffect]:
    return [
        effect
        for effect in effects_of(state, who, kind)
        if (effect.scope != "melee" or not ranged)
        and (effect.scope != "limb" or effect.limb == (limb or who.hand))
    ]


def action_penalties(state: rk.State, who: Body) -> list[WoundEffect]:
    return [effect for effect in effects_of(state, who, "penalty") if effect.scope == "actions"]
