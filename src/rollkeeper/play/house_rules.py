"""Listing and changing the house rules."""

from dataclasses import replace
from itertools import groupby

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import named, text
from rollkeeper.engine.actions.rule_settings import Setting, in_force, settings
from rollkeeper.engine.scene.answer import Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError
from rollkeeper.model.names import pick
from rollkeeper.text import sentence


class Rule(Action):
    """List the house rules with what each does, or change one."""

    verb, group, who, standalone = "rule", "Campaign", "anyone", True
    caption, button = "A house rule", "Done"
    examples = ("rule", "rule players-undo on", "rule dialect foundry")

    name: str | None = named("The house rule.", "rule", positional=True, default=None)
    value: str | None = replace(
        text("on, off or a choice.", positional=True, rest=True, default=None), names="setting"
    )

    @property
    def saves(self) -> bool:
        return self.value is not None

    @property
    def needs_campaign(self) -> bool:
        return self.saves

    def run(self, scene: Scene) -> None:
        known = list(settings(scene.game).values())
        setting = (
            pick(self.name, known, lambda each: each.name, "house rule") if self.name else None
        )
        if setting is None or self.value is None:
            self._list(scene, [setting] if setting else known)
            return
        if not scene.seat.gm:
            raise ForbiddenError(f"Players cannot change a house rule: ask {scene.referee}.")
        play = scene.store.state().play
        scene.state.update(play, rules=play.rules | {setting.field.name: setting.read(self.value)})
        value = setting.view(scene.state)["value"]
        scene.say(sentence(f"The house rule {setting.name} is now {value}"))
        if setting not in in_force(scene.state):
            scene.say("It does nothing under the other house rules as they stand.", "prompt")
        scene.report(name=setting.name, value=value)

    def _list(self, scene: Scene, listing: list[Setting]) -> None:
        scene.report(rules=[each.view(scene.state) for each in listing])
        for game, group in groupby(listing, lambda each: each.game):
            views = (each.view(scene.state) for each in group)
            rows = tuple((v["name"], v["value"], ", ".join(v["choices"]), v["does"]) for v in views)
            headers = ("House rule", "Now", "Choices", "What it does")
            scene.show(Grid(game.name if game else "Every game", headers, rows))
