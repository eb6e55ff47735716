"""Finishing an action and building its log entry, for both play and replay."""

from dataclasses import replace

from rollkeeper.engine.actions.action import Action, Rolling
from rollkeeper.engine.scene.drawing import for_the_party
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.entry import Entry, Line
from rollkeeper.model.images import Image
from rollkeeper.model.names import matches
from rollkeeper.model.pictures import Tone
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import turned_words
from rollkeeper.model.waiting import Question
from rollkeeper.play.waiting.lapsing import tidy
from rollkeeper.play.waiting.renaming import follow_names
from rollkeeper.play.waiting.wagers import settle_wagers
from rollkeeper.text import sentence


def roller_of(action: Action) -> str:
    return next(iter(action.subjects), "") if action.who == "owner" else ""


def _named(state: State, typed: str) -> list[Combatant]:
    return matches(typed, state.all(Combatant), lambda who: who.name)


def describe(action: Action, scene: Scene) -> None:
    """It is as secret as the roll. The game master's words may tell more than a roll does."""
    if not (isinstance(action, Rolling) and action.describe):
        return
    words = sentence(action.describe)
    first = next(iter(scene.narration.lines), Line(""))
    unseen = first.public == "" or (scene.seat.gm and scene.narration.secret)
    public, audience = ("", first.audience) if unseen else (None, None)
    scene.narration.lines.append(Line(words, "description", public, {}, audience, first.readers))


def _hand_on_dice(scene: Scene) -> None:
    """Dice that an overruling has left unused wait with each question about the latest hit."""
    state, unused = scene.state, scene.dice.unused
    held = [q for q in state.all(Question) if unused and q.victim and q.id in state.touched()]
    for question in (each for each in held if each.victim == held[-1].victim):
        state.update(question, rolled=unused)


def wind_up(action: Action, scene: Scene, before: State) -> None:
    """Before a move is saved: tick clocks, close stale waits and report changes of stance."""
    describe(action, scene)
    settle_wagers(scene)
    tidy(scene)
    follow_names(before, scene.state)
    _hand_on_dice(scene)
    for words in turned_words(before, scene.state):
        scene.tell_referee(words)


def _tone(action: Action, scene: Scene) -> Tone:
    """That of the outcome: as its headline has it, or else as it went for whoever acted."""
    told, state = scene.narration, scene.state
    if (tone := scene.game.outcomes.get(told.result.get("outcome", ""), "plain")) == "plain":
        return tone
    leads = (n.headline.tone for n in told.lines if n.headline and "verdict" in n.data)
    if lead := next(leads, None):
        return lead
    return for_the_party(state, next(iter(_named(state, roller_of(action))), None), tone)


def entry_of(
    action: Action, scene: Scene, time: str, request: str | None, tops: tuple[int, int]
) -> Entry:
    narration = scene.narration
    lines, blind = narration.lines, narration.secrecy == "blind"
    if blind:
        # A clock's line has the clock's own audience, who see it move anyway.
        lines = [n if n.kind == "clock" else replace(n, public="", audience=None) for n in lines]
    # A picture is logged as its key.
    given = {key: str(v) if isinstance(v, Image) else v for key, v in action.given.items()}
    return Entry(
        number=scene.state.number + 1,
        time=time,
        verb=action.verb,
        arguments=given | narration.pinned,
        seat=scene.seat.id,
        by=scene.seat.name,
        request=request,
        adventure=scene.state.play.adventure,
        lines=tuple(lines),
        result=narration.result,
        throws=tuple(scene.dice.throws),
        changes=scene.state.changes(),
        revised=narration.revised,
        taken_back=narration.taken_back,
        asker=narration.asker,
        recalled=narration.settled,
        tone=_tone(action, scene),
        secret=narration.secret or any(line.is_secret for line in lines),
        public_result={} if blind else narration.public_result,
        private_keys=narration.private_keys,
        audience=narration.audience,
        target=narration.target,
        undo_top=tops[0],
        redo_top=tops[1],
        last_id=scene.state.last_id,
    )
