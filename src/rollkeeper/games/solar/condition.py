"""What gear adds up to: armour, load, shields and wear."""

from rollkeeper.campaign.records import Combatant
from rollkeeper.campaign.state import State
from rollkeeper.games.solar.records.beings import Being
from rollkeeper.games.solar.records.characters import Character
from rollkeeper.games.solar.records.resources import Resource
from rollkeeper.games.solar.rules import gear
from rollkeeper.games.solar.rules.house import SolarRules


def usable_score(state: State, who: Character, attribute: str) -> int:
    """The score that they test, and that attacks are rolled against."""
    score = who.score(attribute)
    return gear.agility_in(who.worn_armor(state), score) if attribute == "agility" else score


def load(state: State, who: Combatant) -> int:
    return sum(item.load for item in state.owned(Resource, who))


def burdens(state: State, who: Combatant, attribute: str, *, attacking: bool = False) -> int:
    """The Negative Dice that what they wear and carry gives to a test."""
    if not isinstance(who, Being):
        return 0
    encumbered = (
        isinstance(who, Character)
        and state.rules_of(SolarRules).encumbrance
        and gear.load_hampers(load(state, who), who.score("physique"), attribute)
    )
    return encumbered + gear.armor_hampers(who.worn_armor(state), attribute, attacking=attacking)


def worn(state: State, *wear: str) -> list[Resource]:
    """The resources in play that are used or due, and have Durability left to roll."""
    gone = {who.id for who in state.departed()}
    held = (item for item in state.all(Resource) if item.owner not in gone)
    return [item for item in held if item.wear in wear and item.durability]
