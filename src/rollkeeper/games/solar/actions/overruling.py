"""What an overruling has to put right in Solar Blades, besides the roll's own results."""

from rollkeeper.campaign.amendment import Amendment
from rollkeeper.engine.scene import Scene
from rollkeeper.games.solar.actions import contests
from rollkeeper.games.solar.records import Character
from rollkeeper.games.wounds.actions.blows import OverruleSeverity


class OverruleInSolar(OverruleSeverity):
    """In Solar Blades a called contest is judged again, and no lapsed second chance comes back."""

    verb = "overrule"

    def follow_up(self, scene: Scene, amendment: Amendment) -> None:
        super().follow_up(scene, amendment)
        contests.judge_again(scene, amendment.later)
        over, state = amendment.followed_by("encounter", "adventure"), scene.state
        if over:
            told = scene.narration
            told.lines = [line for line in told.lines if "second_chance" not in line.data]
        for who in state.all(Character):
            if over and who.attempt and who.attempt.entry == amendment.number:
                state.update(who, attempt=None)
            lapsed = over or state.story.round != amendment.old.story.round
            if lapsed and who.misfortune and who.misfortune.entry == amendment.number:
                state.update(who, misfortune=None)
