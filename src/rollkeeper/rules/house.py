"""Both games' house rules as one value."""

from dataclasses import dataclass

from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.solar.house_rules import SolarRules


@dataclass(frozen=True, kw_only=True)
class HouseRules(SolarRules, ArcRules):
    """One campaign's settings. The defaults are the rules as the manual gives them."""
