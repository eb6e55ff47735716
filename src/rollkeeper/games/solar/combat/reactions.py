"""Whether someone can still block, evade or take a second wind."""

from rollkeeper import plugin as rk
from rollkeeper.games.solar.characters.archetype_rules import EVASION, SECOND_WIND
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource


def ready_shields(state: rk.State, who: rk.Combatant) -> list[Resource]:
    """Those that can still block in this round."""
    return [
        item
        for item in state.owned(Resource, who)
        if item.blocks_left and not (item.depleted or item.trouble(state))
    ]


def blocks_left(state: rk.State, who: rk.Combatant) -> int:
    shields = [] if who.is_vehicle else ready_shields(state, who)
    return 0 if shields and rk.is_down(state, who) else sum(s.blocks_left for s in shields)


def evasions_left(state: rk.State, who: rk.Combatant) -> int:
    left = who.uses_left(EVASION) if isinstance(who, Character) else 0
    return 0 if left and rk.is_down(state, who) else left


def can_take_second_wind(state: rk.State, who: Character) -> bool:
    alive = not rk.is_dead(state, who)
    return alive and who.health <= who.temporary and bool(who.uses_left(SECOND_WIND))
