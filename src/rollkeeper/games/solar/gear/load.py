"""What gear does to a character's tests, and which gear needs a Durability Roll."""

from rollkeeper import plugin as rk
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear import rules
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.records import Being


def usable_score(state: rk.State, who: Character, attribute: str) -> int:
    """The score that they test, and that attacks are rolled against."""
    score = who.score(attribute)
    return rules.agility_in(who.worn_armor(state), score) if attribute == "agility" else score


def load(state: rk.State, who: rk.Combatant) -> int:
    return sum(item.load for item in state.owned(Resource, who))


def burdens(state: rk.State, who: rk.Combatant, attribute: str, *, attacking: bool) -> int:
    """The Negative Dice that what they wear and carry gives to a test."""
    if not isinstance(who, Being):
        return 0
    encumbered = (
        isinstance(who, Character)
        and state.rules_of(SolarRules).encumbrance
        and rules.load_hampers(load(state, who), who.score("physique"), attribute)
    )
    return encumbered + rules.armor_hampers(who.worn_armor(state), attribute, attacking=attacking)


def worn(state: rk.State, *wear: str) -> list[Resource]:
    """The resources in play that are used or due, and have Durability left to roll."""
    gone = {who.id for who in state.departed()}
    held = (item for item in state.all(Resource) if item.owner not in gone)
    return [item for item in held if item.wear in wear and item.durability]
