"""Closing what waits, once it no longer applies or its encounter or adventure ends."""

from collections.abc import Callable, Set
from typing import Literal

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.records import Combatant, Effect, Record, Span, State, Wait
from rollkeeper.play.turns.rounds import leaving_order
from rollkeeper.text import sentence


def waits(state: State) -> list[tuple[Record, Wait]]:
    found = [(record, wait) for record in state.loaded.values() for wait in record.waits(state)]
    return sorted(found, key=lambda each: each[0].id)


def _tell_lapse(scene: Scene, wait: Wait) -> None:
    if wait.words:
        people = [scene.state.get(Combatant, each) for each in wait.involved]
        line, unseen = sentence(wait.words), not people or any(who.hidden for who in people)
        readers = [] if unseen or wait.secrecy == "blind" else people[:1]
        public = line if wait.secrecy == "open" and not unseen else ""
        scene.say_privately(line, *readers, public=public, kind="prompt")


def close(scene: Scene, record: Record, wait: Wait) -> None:
    _tell_lapse(scene, wait)
    if wait.cleared:
        scene.state.update(record, **wait.cleared)
    else:
        scene.state.remove(record)


def _close(scene: Scene, is_over: Callable[[Wait], bool]) -> None:
    for record, wait in waits(scene.state):
        if is_over(wait) and record.id in scene.state.loaded:
            close(scene, record, wait)


def close_waiting(scene: Scene, span: Span) -> None:
    """Close what ends with this span. The end of an adventure ends its encounter too."""
    _close(scene, lambda wait: wait.until in ("encounter", span))


def tell_dropped(scene: Scene, leaving: Set[int]) -> None:
    """Tell those who stay about each question or call that is dropped as others leave."""
    for record, wait in waits(scene.state):
        if not leaving >= set(wait.involved) and record.without(leaving) is None:
            _tell_lapse(scene, wait)


def depart(scene: Scene, who: Combatant, fate: Literal["dead", "retired"]) -> None:
    """Take them out of play. Their questions and calls close, and their sheet is kept."""
    state = scene.state
    theirs = [*state.items(who), *state.owned(Effect, who)]
    tell_dropped(scene, {who.id})
    state.forget({who.id})
    for record in theirs:
        state.put(record)
    with leaving_order(scene, {who.id}):
        state.update(who, departed=fate)


def tidy(scene: Scene) -> None:
    """After any action: the dead leave play, and what no longer applies closes."""
    state = scene.state
    if state.play.untouched and scene.dice.roller and scene.dice.throws:
        state.update(state.play, untouched=False)
    for owner in [effect.owner for effect in state.all(Effect) if effect.kind == "dead"]:
        if (who := state.get(Combatant, owner)).departed != "dead":
            depart(scene, who, "dead")
    _close(scene, lambda wait: not wait.applies)
    scene.narration.lines[:] = [
        line
        for line in scene.narration.lines
        if "record" not in line.data or int(line.data["record"]) in state.loaded
    ]
