"""The chance of a strike, by attack dice and dodge die."""

from rollkeeper import plugin as rk
from rollkeeper.errors import LimitError, blaming
from rollkeeper.games.arc.fighters.adding import read_pool
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.strikes.odds import seconds_for, strike_odds
from rollkeeper.games.arc.strikes.rules import OUTCOMES, Attack

_USUAL = ("2d20,2d40,2d60,3d60,4d80,4d100", "d20,d40,d60,d80,d100")


def _strikes(scene: rk.Scene, rows: list[str], columns: list[str]) -> rk.Cells:
    rules = scene.rules_of(ArcRules)
    with blaming("columns"):
        sides = {c: read_pool(c if "d" in c.casefold() else f"d{c}")[1] for c in columns}
    with blaming("rows"):
        plans = {(r, c): Attack(*read_pool(r), sides[c]) for r in rows for c in columns}
    if sum(seconds_for(plan, rules) for plan in plans.values()) > scene.seconds:
        raise LimitError(
            f"That grid would pass the limit of about {scene.seconds:g} seconds of work: use "
            "fewer rows, columns or dice."
        )
    return {
        place: strike_odds(plan, rules, seconds=scene.seconds).outcomes
        for place, plan in plans.items()
    }


class StrikeGrid(rk.ChanceGrid):
    """For strike, attack dice go against dodge dice."""

    verb = "grid"
    examples = ("grid strike --rows 2d20,2d60,4d100 --outcome critical",)

    roll: str = rk.choice("Which roll.", ("strike",), positional=True)

    def tabulation(self) -> rk.Tabulation:
        if self.roll != "strike":
            return super().tabulation()
        return rk.Tabulation(("attack dice", "dodge die"), _USUAL, OUTCOMES, _strikes)
