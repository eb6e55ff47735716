"""How each side stands to the players. Whatever tells friend from foe asks here."""

from collections.abc import Iterable
from typing import TypeVar

from rollkeeper.model.names import fold, listed
from rollkeeper.model.records import Combatant, Stance, State, Taken

C = TypeVar("C", bound=Combatant)
PARTY, FALLEN, EVERYONE = "party", "fallen", "everyone"
PLAYERS_SIDES = ("party", "heroes", "players")
FOES_SIDES = ("foes", "opponents")
"""The sides that forms give to the game master's new combatants."""
STANCE_WORDS: dict[Stance, str] = {
    "party": "with the party",
    "foes": "against the party",
    "neutral": "neutral",
    "alone": "alone",
}
_BY_NAME: dict[str, Stance] = {
    **dict.fromkeys((*PLAYERS_SIDES, "allies", "friends"), "party"),
    **dict.fromkeys(("neutral", "neutrals", "bystanders"), "neutral"),
}


def is_party(word: str) -> bool:
    return word.casefold() in (PARTY, "the party")


def stance_by_name(side: str) -> Stance | None:
    return _BY_NAME.get(side.removeprefix("the "))


def side_of(who: Combatant) -> str | int:
    """Their side's key. Someone with no side is a side alone, unless the party shares them."""
    return fold(who.side) or (PARTY if who.role == "shared" else who.id)


def members_by_side(cast: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """Group by side, as it was first spelt. Someone with no side goes under their own name."""
    spelt: dict[str, str] = {}
    found: dict[str, list[Combatant]] = {}
    for who in cast:
        name = who.side or (PARTY if who.role == "shared" else who.name)
        found.setdefault(spelt.setdefault(fold(name), name), []).append(who)
    return found


def _stances(state: State) -> dict[str | int, Stance]:
    """Each side's stance. The dead count, or a party that lost its only player would turn foe."""
    cast = [*state.all(Combatant), *state.departed()]
    taken, chosen = {each.combatant for each in state.all(Taken)}, state.play.stances
    # Lending a player one of the game master's foes must not bring the rest over, secrets and all.
    played = {side_of(who) for who in cast if who.id in taken}.difference(FOES_SIDES)
    played |= {side_of(who) for who in cast if who.role == "hero"}
    told: dict[str | int, Stance | None] = {}
    for side in dict.fromkeys(map(side_of, cast)):
        usual = "party" if side in played else stance_by_name(str(side))
        told[side] = chosen.get(side, usual) if isinstance(side, str) else usual
    rest: Stance = "foes" if "party" in told.values() else "alone"
    return {side: stance or rest for side, stance in told.items()}


def stances(state: State) -> dict[str | int, Stance]:
    if state.stances is None:
        state.stances = _stances(state)
    return state.stances


def stance_of(state: State, who: Combatant) -> Stance:
    return stances(state)[side_of(who)]


def has_party(state: State) -> bool:
    return "party" in stances(state).values()


def camp_of(state: State, who: Combatant) -> str:
    """A key that is equal for allies."""
    stance = stance_of(state, who)
    return stance if stance in ("party", "foes") else f"side {side_of(who)!r}"


def are_allies(state: State, who: Combatant, other: Combatant) -> bool:
    return camp_of(state, who) == camp_of(state, other)


def of_party(state: State, cast: Iterable[C]) -> list[C]:
    """The party's members, without shared combatants such as its ship."""
    return [who for who in cast if stance_of(state, who) == "party" and who.role != "shared"]


def party_side(state: State) -> str:
    """The side that a new party member should join, or "" if no member is visible."""
    members = (who for who in of_party(state, state.all(Combatant)) if not who.hidden)
    return next((who.side or PARTY for who in members), "")


def foes_among(state: State, cast: Iterable[C]) -> list[C]:
    """Those hostile to the party. With no party yet, only those who are foes by role or stance."""
    hostile = (who for who in cast if stance_of(state, who) in ("foes", "alone"))
    party = has_party(state)
    return [who for who in hostile if party or who.role == "foe" or stance_of(state, who) == "foes"]


def turned_words(before: State, after: State) -> list[str]:
    """Announce the sides whose stance changed indirectly, as when a player joins one.

    The usual change, when the first party member makes foes of the rest, is not announced.
    """
    old, new, chosen = stances(before), stances(after), after.play.stances
    turned: dict[Stance, list[str]] = {}
    for name, members in members_by_side(after.all(Combatant)).items() if old != new else ():
        side = side_of(members[0])
        stayed = any(side_of(c) == side for m in members if (c := before.maybe(Combatant, m.id)))
        usual = (old.get(side), new[side]) == ("alone", "foes") or side in chosen
        if stayed and old[side] != new[side] and not usual:
            turned.setdefault(new[side], []).append(name)
    return [f"Now {STANCE_WORDS[stance]}: {listed(names)}." for stance, names in turned.items()]


def would_turn(state: State, who: Combatant) -> bool:
    """Whether a player who took them would bring foes or neutrals of their side into the party."""
    side = side_of(who)
    others = any(side_of(each) == side and each.id != who.id for each in state.all(Combatant))
    fixed = side in state.play.stances or side in FOES_SIDES
    return others and stances(state)[side] in ("foes", "neutral") and not fixed


def stances_on_entering(state: State, newcomers: Iterable[Combatant]) -> dict[str | int, Stance]:
    return stances(state.with_records({**state.loaded, **{who.id: who for who in newcomers}}))
