"""Passing the turn, and beginning a round."""

from collections.abc import Iterator, Set
from contextlib import contextmanager

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.condition import has_a_place, is_down, takes_turns, turn_order
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, Effect
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.play.foes.turns import is_played

TIMED = ("round", "turn", "attack", "attacked")
"""An effect whose `until` is one of these also ends with the fight."""


def standing(scene: Scene) -> list[Combatant]:
    return [who for who in turn_order(scene.state) if takes_turns(scene.state, who)]


def next_up(scene: Scene, after: int | None) -> Combatant | None:
    """Who acts after `after` in this round, or who acts first if that is None."""
    state = scene.state
    order = turn_order(state, departed=True)
    place = next((n for n, who in enumerate(order) if who.id == after), -1)
    found = next((who.id for who in order[place + 1 :] if takes_turns(state, who)), None)
    # A replay keeps the original choice, even if an overruling has since revived someone.
    return state.maybe(Combatant, scene.recall("next up", found))


def end_turn(scene: Scene) -> None:
    end_effects(scene, (effect for effect in scene.state.all(Effect) if effect.ends_with_turn))


def begin_turn(scene: Scene, who: Combatant | None, *, first: bool = False) -> None:
    scene.state.update(
        scene.state.play, turn=who.id if who else None, untouched=first, acted=False, left=False
    )
    (scene.report if who and who.hidden else scene.report_openly)(turn=who.name if who else None)
    if who is None:
        return
    if not who.hidden:
        scene.state.update(scene.state.play, seen_turn=who.id)
    if scene.state.play.auto and not is_played(scene.state, who):
        scene.state.update(scene.state.play, auto="")
    scene.say(f"It is {who.name}'s turn.", "heading", about=who, turn=str(who.id))
    take_up_turn(scene, who)


def take_up_turn(scene: Scene, who: Combatant) -> None:
    for effect in scene.state.effects(who):
        if effect.until == "turn":
            scene.state.update(effect, ends_with_turn=True)
    game_of(scene.state).begin_turn(scene, who)


def remind_of_hidden(scene: Scene, last: int | None, following: Combatant | None) -> None:
    """Tell the game master whom the turn has just passed over."""
    state = scene.state
    order = turn_order(state, departed=True)
    ids = [who.id for who in order]
    start = ids.index(last) + 1 if last in ids else 0
    between = order[start : ids.index(following.id) if following else len(ids)]
    able = (who for who in between if who.hidden and not (who.departed or is_down(state, who)))
    if names := [who.name for who in able if has_a_place(state, who)]:
        scene.tell_referee(f"Hidden, and passed over: {listed(names)}.")


@contextmanager
def leaving_order(scene: Scene, gone: Set[int]) -> Iterator[None]:
    """Wrap code that takes `gone` out of play. If one of them had the turn, pass it on.

    The dead and the retired keep their places, in case they are brought back.
    """
    state = scene.state
    order, turn = [who.id for who in turn_order(state, departed=True)], state.play.turn
    yield
    kept = tuple(each for each in state.play.order if each in state.loaded)
    state.update(state.play, order=kept)
    if turn is None or turn not in gone:
        return
    able, later = standing(scene), order[order.index(turn) :]
    following = next((who for who in able if who.id in later), None)
    # The next turn is public, even if the combatant who left was hidden.
    secret, scene.narration.secret = scene.narration.secret, False
    if able and following is None:
        begin_round(scene)
    else:
        begin_turn(scene, following)
    scene.narration.secret |= secret


def _ahead_of_turn(scene: Scene) -> list[Combatant]:
    order, turn = turn_order(scene.state), scene.state.play.turn
    ahead = next((order[:n] for n, who in enumerate(order) if who.id == turn), [])
    return [who for who in ahead if takes_turns(scene.state, who)]


@contextmanager
def reordering(scene: Scene) -> Iterator[None]:
    """Wrap a change of turn order. If nobody has acted this round, restart from the new top."""
    state, ahead = scene.state, _ahead_of_turn(scene)
    yield
    passed = _ahead_of_turn(scene)
    if not (passed and state.play.untouched):
        if names := [who.name for who in passed if who not in ahead]:
            scene.tell_referee(f"Now before the present turn, and so passed over: {listed(names)}.")
        return
    for effect in state.all(Effect):
        if effect.ends_with_turn:
            state.update(effect, ends_with_turn=False)
    remind_of_hidden(scene, None, passed[0])
    begin_turn(scene, passed[0], first=True)


def pass_round(scene: Scene) -> None:
    """Advance the round and apply its effects, without starting anyone's turn."""
    state = scene.state
    # Others' dice would tell a player of their wounds, hidden or not.
    if not scene.seat.gm:
        scene.dice.stop_asking()
    end_turn(scene)
    number = state.update(state.play, round=state.play.round + 1, fallen=()).round
    scene.say(f"Round {number} begins.", "heading")
    scene.report_openly(round=number)
    over = (e for e in state.all(Effect) if e.last_round is not None and e.last_round < number)
    end_effects(scene, over)
    game_of(scene.state).begin_round(scene)


def begin_round(scene: Scene) -> None:
    pass_round(scene)
    first = next_up(scene, None)
    remind_of_hidden(scene, None, first)
    begin_turn(scene, first, first=True)


def pass_turn(scene: Scene, after: int | None = None) -> None:
    """To whoever is next, in a new round if need be. Default: after the one who has it."""
    last = after or scene.state.play.turn
    who = next_up(scene, last)
    if who is None or not scene.state.play.round:
        if last:
            remind_of_hidden(scene, last, None)
        begin_round(scene)
        return
    end_turn(scene)
    remind_of_hidden(scene, last, who)
    scene.report(round=scene.state.play.round)
    begin_turn(scene, who)
