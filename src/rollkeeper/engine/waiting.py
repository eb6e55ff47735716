"""Whatever waits ends with its encounter or its adventure. A record says so in `holds_open`."""

from collections.abc import Iterator, Set

from rollkeeper.campaign.records import Combatant, Record, Span, Wait
from rollkeeper.campaign.state import State
from rollkeeper.engine.scene import Scene
from rollkeeper.text import sentence


def _waits(state: State) -> Iterator[tuple[Record, Wait]]:
    for record in sorted(state.loaded.values(), key=lambda each: each.id):
        if wait := record.holds_open(state):
            yield record, wait


def _tell_lapse(scene: Scene, wait: Wait) -> None:
    if wait.words:
        people = [scene.state.get(Combatant, each) for each in wait.involved]
        line, unseen = sentence(wait.words), any(who.hidden for who in people)
        readers = [] if unseen or wait.secrecy == "blind" else people[:1]
        public = line if wait.secrecy == "open" and not unseen else ""
        scene.say_privately(line, *readers, public=public, kind="prompt")


def close_waiting(scene: Scene, span: Span) -> None:
    """An encounter is over, or an adventure, which ends its encounter too."""
    for record, wait in _waits(scene.state):
        if wait.until not in ("encounter", span):
            continue
        _tell_lapse(scene, wait)
        if wait.cleared:
            scene.state.update(record, **wait.cleared)
        else:
            scene.state.remove(record)


def tell_dropped(scene: Scene, leaving: Set[int]) -> None:
    """Tell those who stay of whatever waited for them and goes with those who leave."""
    for record, wait in _waits(scene.state):
        if wait.involved and wait.involved[0] not in leaving and record.without(leaving) is None:
            _tell_lapse(scene, wait)
