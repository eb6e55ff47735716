"""Time passing: turns, rounds, encounters and adventures."""

from collections.abc import Mapping

from rollkeeper.engine.actions.action import Rolling, TakesFaces
from rollkeeper.engine.actions.fields import NAME_LIMIT, named, text
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.condition import clearable, turn_as_seen
from rollkeeper.model.records import Combatant, Effect, Span, State
from rollkeeper.model.sides import foes_among
from rollkeeper.model.views import Keys
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.play.turns.rounds import (
    TIMED,
    begin_round,
    begin_turn,
    end_turn,
    pass_turn,
    standing,
)
from rollkeeper.play.waiting.answers import settle_due
from rollkeeper.play.waiting.lapsing import close_waiting
from rollkeeper.seats.visibility import Seat
from rollkeeper.text import sentence

_WHERE_PLAY_STANDS: Keys = {"round": (int, "Its number."), "turn": (str | None, "Whose it is.")}


def _end_fight(scene: Scene, span: Span) -> None:
    settle_due(scene, lambda question: question.is_owed(span))
    close_waiting(scene, span)
    end_effects(scene, (effect for effect in scene.state.all(Effect) if effect.until in TIMED))
    scene.state.update(
        scene.state.play, round=0, turn=None, seen_turn=None, untouched=False, fallen=(),
        acted=False, left=False, auto="", grudges={}, ended=scene.state.number + 1,
    )  # fmt: skip


class Turn(Rolling):
    """Pass the turn to the next one standing. After the last, a new round begins.

    It passes over anyone hidden or neutral. If you name one who is hidden, the players go on
    seeing the turn before.
    """

    verb, group, runs_the_table = "turn", "Play", True
    passes_time = True
    caption, button = "Next turn", "Pass the turn"
    journal = "event"
    examples = ("turn", "turn Kaylia")
    reports = _WHERE_PLAY_STANDS

    name: str | None = named(
        "Give the turn to this one instead.", "combatant", positional=True, rest=True, default=None
    )

    def run(self, scene: Scene) -> None:
        if not self.name and not standing(scene):
            raise IllegalError(
                "No one in view is standing to take a turn: add, heal or reveal someone."
            )
        if not self.name:
            pass_turn(scene)
            return
        who = scene.find(self.name, Combatant)
        if who.role == "shared":
            raise IllegalError(f"{who.name} takes no turn: name someone aboard.", field="name")
        end_turn(scene)
        play = scene.state.update(scene.state.play, round=max(1, scene.state.play.round))
        scene.report(round=play.round)
        begin_turn(scene, who)


class Done(TakesFaces):
    """End your own turn, and pass it to the next one standing."""

    verb, group, who = "done", "Play", "owner"
    passes_time = True
    caption, button = "End my turn", "End it"
    journal = "event"
    examples = ("done Kaylia",)
    reports = _WHERE_PLAY_STANDS

    name: str = named("Whose turn it is.", "combatant", positional=True, rest=True)

    def run(self, scene: Scene) -> None:
        who = scene.find(self.name, Combatant)
        acting = turn_as_seen(scene.state, gm=scene.seat.gm)
        if acting is None or acting.id != who.id:
            raise IllegalError(f"It is not {who.name}'s turn: wait for it.", field="name")
        # A new round's dice are not this player's to throw.
        scene.dice.roller = ""
        pass_turn(scene, who.id)


class Round(Rolling):
    """Begin the next round: timed effects run out, and each wound bleeds, oldest first."""

    verb, group, runs_the_table = "round", "Play", True
    passes_time = True
    caption, button = "Next round", "Begin it"
    journal = "event"
    examples = ("round",)
    reports = _WHERE_PLAY_STANDS

    def run(self, scene: Scene) -> None:
        begin_round(scene)


class Encounter(TakesFaces):
    """End the encounter: rounds stop, timed effects end, and used resources may fall due.

    A hit that waits for an answer takes the default, and a question of life or death stays open.
    Other questions and pushes lapse, and so do calls that were made in the fight.
    """

    verb, group, runs_the_table = "encounter", "Play", True
    passes_time, ends = True, "encounter"
    caption, button = "End the encounter", "End it"
    examples = ("encounter",)

    def run(self, scene: Scene) -> None:
        scene.say("The encounter is over.", "heading")
        _end_fight(scene, "encounter")
        game_of(scene.state).end_encounter(scene)
        fallen = tuple(who.id for who in foes_among(scene.state, clearable(scene.state)))
        scene.state.update(scene.state.play, fallen=fallen)


class Adventure(HasFormDefaults, TakesFaces):
    """End this adventure and begin the next, with all that the game refreshes."""

    verb, group = "adventure", "Play"
    passes_time, ends, milestone = True, "adventure", True
    caption, button = "Next adventure", "Begin it"
    examples = ("adventure The Glass Moon",)

    title: str = text("Its title.", NAME_LIMIT, positional=True, rest=True, default="")

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        first = "Begin Adventure 1. All before it is the prologue, and counts as no adventure."
        return FormDefaults(lead="" if state.play.adventure else first)

    def run(self, scene: Scene) -> None:
        play = scene.state.play
        play = scene.state.update(play, adventure=play.adventure + 1, adventure_title=self.title)
        title = f": {self.title}" if self.title else ""
        scene.say(sentence(f"Adventure {play.adventure} begins{title}"), "heading")
        scene.report_openly(adventure=play.adventure, title=self.title)
        _end_fight(scene, "adventure")
        game_of(scene.state).begin_adventure(scene)
