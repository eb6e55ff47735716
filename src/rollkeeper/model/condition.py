"""Who is down or dead, who is in which group, and the turn order."""

from collections.abc import Container, Sequence
from typing import cast

from rollkeeper.model import sides
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Effect, State
from rollkeeper.model.sides import C


def is_dead(state: State, who: Combatant) -> bool:
    return who.departed == "dead" or bool(state.effects(who, "dead"))


def fate_of(state: State, who: Combatant) -> str:
    """Gives "dead", "retired" or "". A death sets `departed` only when its action ends."""
    return "dead" if is_dead(state, who) else who.departed


def is_down(state: State, who: Combatant) -> bool:
    who = state.now(who)
    return who.health <= who.temporary or is_dead(state, who)


def standing_in_view(state: State) -> list[Combatant]:
    """Those who are neither down nor hidden, and so can be picked at random."""
    return [who for who in state.all(Combatant) if not who.hidden and not is_down(state, who)]


def companions(state: State, who: C) -> list[C]:
    ours = sides.camp_of(state, who)
    allies = (each for each in standing_in_view(state) if sides.camp_of(state, each) == ours)
    return cast(list[C], [each for each in allies if each.id != who.id and each.role != "shared"])


def collectives(
    state: State, among: Sequence[Combatant], unsided: Container[int] = ()
) -> dict[str, list[Combatant]]:
    """The members of each group, by its folded word. The `unsided` are left out of named sides."""
    named: dict[str, list[Combatant]] = {}
    for who in among:
        if who.side and who.id not in unsided:
            named.setdefault(fold(who.side), []).append(who)
    foes = sides.foes_among(state, among)
    by_stance = {sides.PARTY: sides.of_party(state, among), "opponents": foes}
    usual = {
        "foes": foes,
        "neutral": [who for who in among if sides.stance_of(state, who) == "neutral"],
        sides.FALLEN: [who for who in among if is_down(state, who)],
        sides.EVERYONE: list(among),
    }
    found = named | {word: meant for word, meant in by_stance.items() if meant or word not in named}
    return found | {word: meant for word, meant in usual.items() if word not in named}


def clearable(state: State) -> list[Combatant]:
    """The fallen who are neither the party's nor neutral."""
    fallen = (who for who in state.all(Combatant) + state.departed() if is_down(state, who))
    return [who for who in fallen if sides.stance_of(state, who) in ("foes", "alone")]


def turn_order(state: State, *, departed: bool = False) -> list[Combatant]:
    """The order that was set, then everyone else as they were added."""
    places = {each: place for place, each in enumerate(state.play.order)}
    everyone = state.all(Combatant) + (state.departed() if departed else [])
    return sorted(everyone, key=lambda who: (places.get(who.id, len(places)), who.id))


def has_a_place(state: State, who: Combatant) -> bool:
    """Whether they would take turns, if they were standing and in view."""
    return who.role != "shared" and sides.stance_of(state, who) != "neutral"


def takes_turns(state: State, who: Combatant) -> bool:
    return not (who.hidden or who.departed or is_down(state, who)) and has_a_place(state, who)


def turn_as_seen(state: State, *, gm: bool) -> Combatant | None:
    """Whose turn it is. During a hidden one, players go on seeing the turn before it."""
    acting = state.maybe(Combatant, state.play.turn)
    if gm or acting is None or not acting.hidden:
        return acting
    before = state.maybe(Combatant, state.play.seen_turn)
    return before if before and not before.hidden else None


def effect_words(state: State, effect: Effect) -> str:
    does = effect.does(state)
    return f"{effect.name}{f' ({does})' if does else ''}, {effect.ends(state)}"
