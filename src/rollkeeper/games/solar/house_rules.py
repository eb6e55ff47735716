"""Solar Blades' house rules. The defaults are the rules as the manual gives them."""

from typing import Literal

from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.plugin.house_rules import house_rule
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class SolarRules(WoundRules):
    exact_score_beats_difficulty: bool = house_rule(
        False, "The exact score is a critical even at or below the Difficulty."
    )
    stack_dice: bool = house_rule(
        False, "Each Positive or Negative Die left after cancelling adds a d20, not one."
    )
    weak_opponents_subtract: bool = house_rule(
        False, "An opponent with fewer HD than the character's Level takes a penalty."
    )
    durability_cadence: Literal["encounter", "adventure", "manual"] = house_rule(
        "encounter", "When used resources fall due for a Durability Roll.", in_fights=False
    )
    encumbrance: bool = house_rule(
        False, "A load above Physique gives a Negative Die to Physique and Agility tests."
    )
    attribute_dice: Literal["2d6+3", "3d6"] = house_rule(
        "2d6+3", "What a new character rolls for each Attribute.", in_fights=False
    )
    gritty_criticals: bool = house_rule(
        False, "Critical and fumbled attacks use ARC's wounds and critical-miss tables."
    )


STANDARD = SolarRules()
