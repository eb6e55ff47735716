"""A spell that is not an attack: no dodge and no severity."""

from rollkeeper.dice import Dice
from rollkeeper.games.arc.house_rules import STANDARD, ArcRules
from rollkeeper.games.arc.strikes.rules import is_feeble, is_upper_quarter, numbered, roll_hits
from rollkeeper.games.criticals.severity_rules import has_criticals
from rollkeeper.plugin.values import frozen

OUTCOMES = ("critical", "hit", "miss", "fumble")


@frozen
class SpellRoll:
    outcome: str
    faces: tuple[int, ...]
    rolled: int
    conditions: tuple[int, ...]

    @property
    def hits(self) -> int:
        return self.rolled * {"critical": 2, "hit": 1}.get(self.outcome, 0)


def cast(dice: Dice, count: int, sides: int, rules: ArcRules = STANDARD) -> SpellRoll:
    faces, hits = roll_hits(dice, count, sides, rules, "the spell")
    if not has_criticals(rules):
        return SpellRoll("hit" if hits else "miss", faces, hits, ())
    if hits:
        held = numbered(False, sides in faces, is_upper_quarter(hits, count, sides, rules))
        return SpellRoll("critical" if held else "hit", faces, hits, held)
    held = numbered(False, 1 in faces, is_feeble(faces, sides, hits))
    return SpellRoll("fumble" if held else "miss", faces, hits, held)
