"""The hit chart: how many hits one face scores."""

import re
from bisect import bisect_right
from functools import lru_cache

from rollkeeper import patterns
from rollkeeper.dice.syntax import Chart
from rollkeeper.errors import UnreadableError

_STEP = patterns.late(r"([0-9]{1,4})\s*[:=]\s*(face\s*-\s*)?([0-9]{1,3})", re.IGNORECASE)
USUAL_CHART = "rhydin"
STEEP_FROM, STEEP_LESS = 91, 74
"""From this face up, each scores itself less so much."""


def rhydin(face: int) -> int:
    if face < 15:
        return 0
    return face // 5 - 2 if face < STEEP_FROM else face - STEEP_LESS


@lru_cache(maxsize=32)
def hit_chart(setting: str) -> Chart:
    """Read the house rule: "rhydin", or FACE:HITS steps that each hold up to the next.

    HITS is a number, or face-N for a step that rises with the face.
    """
    if setting.strip().casefold() == USUAL_CHART:
        return rhydin
    steps = sorted((int(face), bool(rises), int(n)) for face, rises, n in _STEP.findall(setting))
    faces = [face for face, _, _ in steps]
    if not steps or _STEP.sub("", setting).strip(",; ") or len(set(faces)) < len(faces):
        raise UnreadableError(
            "A hit chart is rhydin, or FACE:HITS steps with each face once, "
            "such as 10:1, 20:2, 40:5."
        )
    steps.insert(0, (0, False, 0))

    def chart(face: int) -> int:
        _, rises, number = steps[bisect_right(faces, face)]
        return max(0, face - number) if rises else number

    return chart


@lru_cache(maxsize=256)
def best_face(setting: str, sides: int) -> int:
    """The most hits that one die can score. A group's chart need not rise with the face."""
    return max(map(hit_chart(setting), range(1, sides + 1)), default=0)
