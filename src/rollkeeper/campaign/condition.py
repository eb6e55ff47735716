"""Who stands, with whom, and in what order."""

from typing import TypeVar, cast

from rollkeeper.campaign.records import Combatant, Effect
from rollkeeper.campaign.state import State

C = TypeVar("C", bound=Combatant)


def is_dead(state: State, who: Combatant) -> bool:
    return bool(state.effects(who, "dead"))


def is_down(state: State, who: Combatant) -> bool:
    who = state.now(who)
    return who.health - who.temporary <= 0 or is_dead(state, who)


def standing_in_view(state: State) -> list[Combatant]:
    """Those whom chance may pick: neither down nor hidden."""
    return [who for who in state.all(Combatant) if not who.hidden and not is_down(state, who)]


def companions(state: State, who: C) -> list[C]:
    side = who.side.casefold()
    allies = [c for c in standing_in_view(state) if side and c.side.casefold() == side]
    return cast(list[C], [each for each in allies if each.id != who.id])


def turn_order(state: State) -> list[Combatant]:
    """The order that was set, then everyone else as they were added."""
    places = {each: place for place, each in enumerate(state.story.order)}
    return sorted(state.all(Combatant), key=lambda who: places.get(who.id, len(places)))


def takes_turns(state: State, who: Combatant) -> bool:
    return not (who.hidden or who.role == "shared" or is_down(state, who))


def turn_as_seen(state: State, *, gm: bool) -> Combatant | None:
    """Whose turn it is. Players never see a gap where someone hidden has it."""
    acting = state.maybe(Combatant, state.story.turn)
    if gm or acting is None or not acting.hidden:
        return acting
    if (before := state.maybe(Combatant, state.story.seen_turn)) and not before.hidden:
        return before
    order = turn_order(state)
    place = order.index(acting)
    return next((who for who in order[place:] + order[:place] if takes_turns(state, who)), None)


def effect_words(state: State, effect: Effect) -> str:
    does = effect.does(state)
    return f"{effect.name}{f' ({does})' if does else ''}, {effect.ends(state)}"
