"""What happened last time."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import flag, number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.play.log.recap import recap
from rollkeeper.seats.visibility import ONLOOKER
from rollkeeper.wording import option


class TellRecap(Action):
    """Sum up the latest evening of play: fights, deaths, contests, what was lost, and notes.

    An evening ends with a break of six hours. One with no roll in the open is passed over.
    """

    verb, group, who, writes = "recap", "Campaign", "anyone", False
    caption, button = "Last time", "Show"
    examples = ("recap", "recap --players --earlier 1")

    players: bool = flag("Only what every player may read.")
    earlier: int = number("So many evenings before the latest.", 0, 1000, default=0)

    def run(self, scene: Scene) -> None:
        seat = ONLOOKER if self.players else scene.seat
        found = recap(scene.log, scene.log.state(), seat, earlier=self.earlier)
        sections = found.sections if found else {}
        if found is None:
            scene.say("There is no such evening of play to sum up.")
        else:
            scene.say(f"{found.day}{'' if sections else ': nothing stands out'}.")
        for title, lines in sections.items():
            scene.say(f"{title}:")
            for line in lines:
                scene.say(f"• {line}")
        if found and not found.is_first:
            scene.say("For the evening before, give " + option("earlier") + f" {self.earlier + 1}.")
        scene.report(sections=[{"title": t, "lines": lines} for t, lines in sections.items()])
