"""What an overruling has to tell in Solar Blades, besides the roll's own results."""

from collections.abc import Sequence

from rollkeeper.campaign.entry import Entry, Line
from rollkeeper.campaign.visibility import retold
from rollkeeper.engine.scene import Scene
from rollkeeper.games.wounds.actions.blows import OverruleSeverity


def _verdicts(lines: Sequence[Line], contests: set[str]) -> list[Line]:
    return [line for line in lines if "of" in line.data and line.data.get("contest") in contests]


class OverruleInSolar(OverruleSeverity):
    """In Solar Blades a called contest is judged again."""

    verb = "overrule"

    def follow_up(self, scene: Scene, roll: Entry, later: Sequence[Entry]) -> None:
        told = scene.narration
        contests = {line.data["contest"] for line in roll.lines if "contest" in line.data}
        for entry in later:
            for verdict in _verdicts(entry.lines, contests):
                told.lines = [line for line in told.lines if "contest" not in line.data]
                told.lines.append(retold(entry, verdict))
                told.result["contest"] = verdict.data["of"]
