"""Time passing: turns, rounds, encounters and adventures."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager

from rollkeeper.campaign.condition import is_down, takes_turns, turn_order
from rollkeeper.campaign.names import listed
from rollkeeper.campaign.records import Combatant, Effect, Span
from rollkeeper.campaign.sides import foes_among
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat
from rollkeeper.engine import harm
from rollkeeper.engine.action import Action, Rolling
from rollkeeper.engine.fields import NAME_LIMIT, named, text
from rollkeeper.engine.openings import Opening, OpensFilled
from rollkeeper.engine.scene import Scene
from rollkeeper.engine.waiting import close_waiting
from rollkeeper.errors import IllegalError
from rollkeeper.text import sentence

TIMED = ("round", "turn", "attack", "attacked")
"""Effects that wait for one of these end with the fight."""


def _standing(scene: Scene) -> list[Combatant]:
    return [who for who in turn_order(scene.state) if takes_turns(scene.state, who)]


def _next_up(scene: Scene) -> Combatant | None:
    """Who acts after the present turn in this round, if anyone."""
    order = turn_order(scene.state)
    place = next((n for n, who in enumerate(order) if who.id == scene.state.story.turn), -1)
    return next((who for who in order[place + 1 :] if takes_turns(scene.state, who)), None)


def _ahead_of_turn(scene: Scene) -> list[Combatant]:
    """Those whose place is before the present turn's. Nobody, if no one standing has it."""
    standing, turn = _standing(scene), scene.state.story.turn
    return next((standing[:n] for n, who in enumerate(standing) if who.id == turn), [])


def end_turn(scene: Scene) -> None:
    harm.end_all(scene, (effect for effect in scene.state.all(Effect) if effect.ends_with_turn))


def _begin_turn(scene: Scene, who: Combatant | None) -> None:
    scene.state.update(scene.state.story, turn=who.id if who else None)
    scene.report(turn=who.name if who else None)
    if who is None:
        return
    if not who.hidden:
        scene.state.update(scene.state.story, seen_turn=who.id)
    scene.say(f"It is {who.name}'s turn.", "heading", about=who)
    take_up_turn(scene, who)


def take_up_turn(scene: Scene, who: Combatant) -> None:
    for effect in scene.state.effects(who):
        if effect.until == "turn":
            scene.state.update(effect, ends_with_turn=True)
    scene.game.begin_turn(scene, who)


def _remind_of_hidden(scene: Scene, last: int | None, following: Combatant | None) -> None:
    """Tell the game master whom the turn has just passed over."""
    order = [who.id for who in turn_order(scene.state)]
    start = order.index(last) + 1 if last in order else 0
    end = order.index(following.id) if following else len(order)
    between = (scene.state.get(Combatant, each) for each in order[start:end])
    if names := [who.name for who in between if who.hidden and not is_down(scene.state, who)]:
        scene.tell_referee(f"Hidden, and passed over: {listed(names)}.")


@contextmanager
def leaving_order(scene: Scene, gone: Set[int]) -> Iterator[None]:
    """These leave play within. If one had the turn, it then passes on as it would have."""
    state = scene.state
    order, turn = [who.id for who in turn_order(state)], state.story.turn
    yield
    state.update(state.story, order=tuple(each for each in state.story.order if each not in gone))
    if turn is None or turn not in gone:
        return
    standing, later = _standing(scene), order[order.index(turn) :] if turn in order else []
    following = next((who for who in standing if who.id in later), None)
    # That the round goes on is no secret, even if the one who left was.
    secret, scene.narration.secret = scene.narration.secret, False
    if standing and following is None:
        begin_round(scene)
    else:
        _begin_turn(scene, following)
    scene.narration.secret |= secret


@contextmanager
def reordering(scene: Scene) -> Iterator[None]:
    """The order changes within. A round that is still at its first turn follows the new one."""
    state, ahead = scene.state, _ahead_of_turn(scene)
    yield
    passed = _ahead_of_turn(scene)
    if not passed:
        return
    if ahead:
        if names := [who.name for who in passed if who not in ahead]:
            scene.tell_referee(f"Now before the present turn, and so passed over: {listed(names)}.")
        return
    for effect in state.all(Effect):
        if effect.ends_with_turn:
            state.update(effect, ends_with_turn=False)
    _remind_of_hidden(scene, None, passed[0])
    _begin_turn(scene, passed[0])


def pass_round(scene: Scene) -> None:
    """All that a new round brings, short of anyone's turn."""
    state = scene.state
    end_turn(scene)
    number = state.update(state.story, round=state.story.round + 1, fallen=()).round
    scene.say(f"Round {number} begins.", "heading")
    scene.report_openly(round=number)
    over = (e for e in state.all(Effect) if e.last_round is not None and e.last_round < number)
    harm.end_all(scene, over)
    scene.game.begin_round(scene)


def begin_round(scene: Scene) -> None:
    pass_round(scene)
    first = next(iter(_standing(scene)), None)
    _remind_of_hidden(scene, None, first)
    _begin_turn(scene, first)


def _end_fight(scene: Scene, span: Span) -> None:
    close_waiting(scene, span)
    harm.end_all(scene, (effect for effect in scene.state.all(Effect) if effect.until in TIMED))
    scene.state.update(scene.state.story, round=0, turn=None, seen_turn=None, fallen=())


class Turn(Rolling):
    """Pass the turn to the next one standing. After the last, a new round begins.

    It passes over anyone hidden. If you name one, the players go on seeing the turn before.
    """

    verb, group = "turn", "Play"
    caption, button = "Next turn", "Pass the turn"
    journal = "event"
    examples = ("turn", "turn Kaylia")

    name: str | None = named(
        "Give the turn to this one instead.", "combatant", positional=True, rest=True, default=None
    )

    def run(self, scene: Scene) -> None:
        if not self.name and not _standing(scene):
            raise IllegalError(
                "No one in view is standing to take a turn: add, heal or reveal someone."
            )
        who = scene.find(self.name, Combatant) if self.name else _next_up(scene)
        last = scene.state.story.turn
        if who is None or not (scene.state.story.round or self.name):
            if last:
                _remind_of_hidden(scene, last, None)
            begin_round(scene)
            return
        end_turn(scene)
        if not self.name:
            _remind_of_hidden(scene, last, who)
        story = scene.state.update(scene.state.story, round=max(1, scene.state.story.round))
        scene.report(round=story.round)
        _begin_turn(scene, who)


class Round(Rolling):
    """Begin the next round: timed effects run out, and each wound bleeds, oldest first."""

    verb, group = "round", "Play"
    caption, button = "Next round", "Begin it"
    journal = "event"
    examples = ("round",)

    def run(self, scene: Scene) -> None:
        begin_round(scene)


class Encounter(Action):
    """End the encounter: rounds stop, timed effects end, and used resources may fall due.

    Open questions and pushes lapse, and so do calls that were made in the fight.
    """

    verb, group = "encounter", "Play"
    caption, button = "End the encounter", "End it"
    examples = ("encounter",)

    def run(self, scene: Scene) -> None:
        scene.say("The encounter is over.", "heading")
        _end_fight(scene, "encounter")
        scene.game.end_encounter(scene)
        foes = foes_among(scene.state.all(Combatant))
        fallen = tuple(who.id for who in foes if is_down(scene.state, who))
        scene.state.update(scene.state.story, fallen=fallen)


class Adventure(OpensFilled, Action):
    """End this adventure and begin the next, with all that the game refreshes."""

    verb, group = "adventure", "Play"
    caption, button = "Next adventure", "Begin it"
    examples = ("adventure The Glass Moon",)

    title: str = text("Its title.", NAME_LIMIT, positional=True, rest=True, default="")

    @classmethod
    def opening(cls, state: State, seat: Seat, given: Mapping[str, str]) -> Opening:
        first = "Begin Adventure 1. All before it is the prologue, and counts as no adventure."
        return Opening(lead="" if state.story.adventure else first)

    def run(self, scene: Scene) -> None:
        story = scene.state.story
        story = scene.state.update(story, adventure=story.adventure + 1, adventure_title=self.title)
        title = f": {self.title}" if self.title else ""
        scene.say(sentence(f"Adventure {story.adventure} begins{title}"), "heading")
        scene.report_openly(adventure=story.adventure, title=self.title)
        _end_fight(scene, "adventure")
        scene.game.begin_adventure(scene)
