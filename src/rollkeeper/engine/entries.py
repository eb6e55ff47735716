"""The log entry that a played scene comes to."""

from dataclasses import replace

from rollkeeper.campaign.entry import Entry
from rollkeeper.engine.action import Action
from rollkeeper.engine.scene import Scene


def entry_of(
    action: Action, scene: Scene, time: str, request: str | None, tops: tuple[int, int]
) -> Entry:
    narration = scene.narration
    lines = narration.lines
    if narration.secrecy == "blind":
        lines = [replace(line, public="", audience=None) for line in lines]
    return Entry(
        number=scene.state.number + 1,
        time=time,
        verb=action.verb,
        arguments=action.given | narration.pinned,
        seat=scene.seat.id,
        by=scene.seat.name,
        request=request,
        adventure=scene.state.story.adventure,
        lines=tuple(lines),
        result=narration.result,
        throws=tuple(scene.dice.throws),
        changes=scene.state.changes(),
        revised=narration.revised,
        taken_back=narration.taken_back,
        asker=narration.asker,
        recalled=scene.trace.recalled if scene.trace else {},
        tone=scene.game.outcomes.get(narration.result.get("outcome", ""), "plain"),
        secret=narration.secret or any(line.is_secret for line in lines),
        public_result=narration.public_result,
        private_keys=narration.private_keys,
        audience=narration.audience,
        target=narration.target,
        undo_top=tops[0],
        redo_top=tops[1],
        last_id=scene.state.last_id,
    )
