"""ARC's house rules. The defaults are the rules as the manual gives them."""

from typing import Literal

from rollkeeper.dice import hit_chart as charts
from rollkeeper.dice.syntax import Chart
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.plugin.house_rules import house_rule
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class ArcRules(WoundRules):
    dodges: bool = house_rule(
        True, "The target rolls to dodge. Off: any hits that are scored land."
    )
    dodge_ties: Literal["attacker", "defender"] = house_rule(
        "attacker",
        "Who wins when the dodge equals the attacker's highest die.",
        aliases=dict.fromkeys(("target", "dodger", "dodge"), "defender"),
    )
    five_percent_rule: bool = house_rule(
        True, "The top twentieth of a dodge die's faces always dodges."
    )
    hit_chart: str = house_rule(
        charts.USUAL_CHART,
        "The hits that a face scores: rhydin, or steps such as 10:1, 20:2, 40:5.",
        check=charts.hit_chart,
    )

    @property
    def chart(self) -> Chart:
        return charts.hit_chart(self.hit_chart)


STANDARD = ArcRules()
