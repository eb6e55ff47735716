"""Announcing a contest's new verdict when one of its rolls is overruled."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.games.criticals.hits import OverruleSeverity


def _verdicts(lines: Sequence[rk.Line], contests: set[str]) -> list[rk.Line]:
    return [line for line in lines if "of" in line.data and line.data.get("contest") in contests]


class OverruleInSolar(OverruleSeverity):
    """In Solar Blades a called contest is judged again."""

    verb = "overrule"

    def follow_up(self, scene: rk.Scene, roll: rk.Entry, later: Sequence[rk.Entry]) -> None:
        told = scene.narration
        contests = {line.data["contest"] for line in roll.lines if "contest" in line.data}
        for entry in later:
            for verdict in _verdicts(entry.lines, contests):
                told.lines = [line for line in told.lines if "contest" not in line.data]
                was = scene.store.standing(scene.store.entry(entry.number))
                told_before = _verdicts((was.revised or was.entry).lines, contests)
                # Whoever heard the old verdict hears a new one, however secret the roll.
                news = replace(verdict, readers=rk.audience_of(entry, verdict))
                same = [line.text for line in told_before] == [verdict.text]
                told.lines.append(rk.retold(entry, verdict) if same else news)
                told.result["contest"] = verdict.data["of"]
