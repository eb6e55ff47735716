"""How a whole fight is likely to go."""

from dataclasses import replace

from rollkeeper.engine.actions.fields import named, number, text
from rollkeeper.engine.actions.rule_settings import settings
from rollkeeper.engine.scene.narration import Narration
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnreadableError, blaming
from rollkeeper.forecasting.duel import Simulating
from rollkeeper.model import prepared
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import pick, rejoined
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import camp_of
from rollkeeper.play.encounters import preparing
from rollkeeper.play.foes.fighters import fighting
from rollkeeper.play.foes.habits import TACTICS

USUAL_TRIALS = 2000


class Forecast(Simulating):
    """Estimate how a fight would go, by playing it many times. It changes nothing.

    It takes everyone standing but the neutral, as they are now, and a prepared encounter if you
    name one. Each uses their best working attack, and every question takes its default.
    """

    verb, group, writes = "forecast", "Dice", False
    caption, button = "Forecast a fight", "Forecast"
    examples = ("forecast", 'forecast Ambush --trials 500 --what-if "criticals simple"')
    reports = {
        "verdict": (str, "In a sentence."),
        "falls": (dict[str, int], "In how many fights each fell."),
        "health": (dict[str, float], "The mean health that each had left."),
    }

    encounter: str | None = named(
        "A prepared encounter to add.", "encounter", positional=True, rest=True, default=None
    )
    trials: int | None = number(
        f"How many fights. Default: {USUAL_TRIALS:,}, or as many as a few seconds allow.",
        1, 1_000_000, default=None,
    )  # fmt: skip
    tactics: str = TACTICS
    what_if: str = text("A house rule and a value, to compare with the present one.", default="")

    def run(self, scene: Scene) -> None:
        from rollkeeper.forecasting import reports, time_limit
        from rollkeeper.forecasting.lineup import line_up, sides_of
        from rollkeeper.forecasting.trials import Trials, present_order

        stage = replace(scene, state=Draft(scene.state), narration=Narration())
        if self.encounter:
            chosen = prepared.find_encounter(stage.state, self.encounter)
            if any(who.id in chosen.entered for who in fighting(stage.state)):
                stage.say(f"{chosen.name} has started, so this is the fight as it is.", "prompt")
                scene.report(started=True)
            else:
                preparing.enter(stage, chosen)
        stages, other = [stage], ""
        if self.what_if:
            stages.append(replace(stage, state=Draft(stage.state)))
            with blaming("what-if"):
                other = self._change_rule(stages[1])
        members = fighting(stage.state)
        sides, camps = sides_of(members), [camp_of(stage.state, who) for who in members]
        if len(set(camps)) < 2:
            more = "" if self.encounter else ", or choose a prepared encounter"
            raise IllegalError(
                "A forecast needs two sides that are enemies, each with someone standing: add or "
                f"heal someone{more}."
            )
        idle = (who for who in stage.state.all(Combatant) if who.role == "shared")
        for who in (each for each in idle if not each.aboard):
            stage.say(f"{who.name} has nobody aboard, and takes no part.", "prompt")
        time_limit.check_room(scene)
        seed, weakest = self.chosen_seed(), self.tactics == "weakest"
        lineups = [line_up(each, members, sides, camps) for each in stages]
        runs = [Trials(each, present_order(each), seed, weakest=weakest) for each in lineups]
        # For a page or a chat message, play fewer fights rather than refuse.
        or_fewer = self.trials is None or (scene.brief and not scene.progress)
        time_limit.play_out(scene, runs, self.trials or USUAL_TRIALS, or_fewer=or_fewer)
        reports.tell_forecast(scene, runs, seed, other)
        scene.narration.lines += (n for n in stage.narration.lines if n.kind == "prompt")

    def _change_rule(self, stage: Scene) -> str:
        known = settings(stage.game)
        name, *value = rejoined(self.what_if.replace("=", " ").split(), known) or [""]
        setting, play = known[pick(name, list(known), str, "house rule")], stage.state.play
        if not value:
            raise UnreadableError(
                f"Say what {setting.name} would be: give the house rule and then a value."
            )
        changed = {setting.field.name: setting.read(" ".join(value))}
        stage.state.update(play, rules=play.rules | changed)
        return f"{setting.name} {setting.view(stage.state)['value']}"
