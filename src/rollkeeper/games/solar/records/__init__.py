"""What Solar Blades saves. The fields are the saved format."""

from rollkeeper.games.solar.records.attempts import Attempt, Casting, Maneuver, Misfortune, Rival
from rollkeeper.games.solar.records.beings import Being, Character, Opponent
from rollkeeper.games.solar.records.calls import SolarCall
from rollkeeper.games.solar.records.effects import SolarEffect
from rollkeeper.games.solar.records.questions import SolarQuestion, Volley
from rollkeeper.games.solar.records.resources import Resource
from rollkeeper.games.solar.records.vehicles import EnemyVehicle, Vehicle

__all__ = [
    "Attempt",
    "Being",
    "Casting",
    "Character",
    "EnemyVehicle",
    "Maneuver",
    "Misfortune",
    "Opponent",
    "Resource",
    "Rival",
    "SolarCall",
    "SolarEffect",
    "SolarQuestion",
    "Vehicle",
    "Volley",
]
