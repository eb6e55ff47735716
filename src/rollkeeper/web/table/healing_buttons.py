"""What one combatant can do for their companions, for the buttons on their sheet."""

from collections.abc import Callable, Iterable, Iterator

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import is_dead
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sheet_parts import Shortcut

_MOST = 6


def _needs(state: State, who: Combatant) -> Iterator[Shortcut]:
    if is_dead(state, who):
        return
    for effect in state.effects(who):
        remedy = effect.remedy(state)
        if remedy and "by" in action_for(remedy.verb, state.game).fields:
            yield remedy
    if who.health < who.max_health:
        yield Shortcut("Heal", "heal", {"name": who.name})


def healing_buttons(
    state: State,
    healer: Combatant,
    companions: Iterable[Combatant],
    allows: Callable[[str, Json], bool],
) -> list[Shortcut]:
    found: dict[str, Shortcut] = {}
    for who in (healer, *companions):
        for need in _needs(state, who):
            # Their own wounds have their buttons beside them.
            if len(found) < _MOST and (who is not healer or need.verb == "heal"):
                label, given = f"{need.label} {who.name}", need.arguments | {"by": healer.name}
                if allows(need.verb, given):
                    found[label] = Shortcut(label, need.verb, given)
    return list(found.values())
