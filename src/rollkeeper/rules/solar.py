"""Solar Blades & Cosmic Spells."""

from rollkeeper.games.solar.attributes.contest_rules import resisted_test
from rollkeeper.games.solar.attributes.rules import attribute_test, powerful_opponent
from rollkeeper.games.solar.attributes.threat_rules import threat
from rollkeeper.games.solar.gear.durability_rules import durability_roll
from rollkeeper.games.solar.luck.rules import luck_roll

__all__ = [
    "attribute_test",
    "durability_roll",
    "luck_roll",
    "powerful_opponent",
    "resisted_test",
    "threat",
]
