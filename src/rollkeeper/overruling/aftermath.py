"""Narrating an overruling: the new roll, the entries taken back, and the state now."""

from collections.abc import Set
from itertools import chain

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.clocks import Clock
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Combatant, Item, Record, State
from rollkeeper.model.waiting import Call, Question
from rollkeeper.overruling.replay import Outcome
from rollkeeper.play.clocks import tell_move
from rollkeeper.play.harm.health import health_in_a_word, health_words
from rollkeeper.play.roster.adding import held_words, owner_of
from rollkeeper.play.sheets import sheets
from rollkeeper.play.waiting.lapsing import waits
from rollkeeper.play.waiting.questions import prompt_words
from rollkeeper.seats.entry_views import cited, retold
from rollkeeper.seats.visibility import GAME_MASTER

_SINCE = "With all that has happened since,"


def _open(state: State) -> set[tuple[int, str]]:
    return {(record.id, wait.words) for record, wait in waits(state) if wait.words}


def _tell_the_roll(scene: Scene, outcome: Outcome) -> None:
    """Copy the replayed narration, except clocks, and prompts and scores that are now stale."""
    told, again = scene.narration, outcome.scene.narration
    then, now = outcome.scene.state, scene.state
    opened = {each for each in _open(then) if each[0] in then.touched()}
    lapsed = not opened <= _open(now)
    for line in again.lines:
        match = int(line.data.get("score", 0))
        outdated = match and then.maybe(Record, match) != now.maybe(Record, match)
        if not (outdated or line.kind == "clock" or (lapsed and line.kind == "prompt")):
            told.lines.append(line)
    told.result, told.public_result = dict(again.result), again.public_result
    told.private_keys, told.secret = again.private_keys, again.secret
    told.secrecy, told.audience = again.secrecy, again.audience
    if now.maybe(Question, told.result.get("question")) is None:
        told.result.pop("question", None)


def _tell_combatant(
    scene: Scene, before: Combatant, then: Combatant, who: Combatant, told_of: Set[str] | None
) -> None:
    """`told_of` has the fields that the roll now changes, or is None if they had no part in it."""
    in_roll, stale = told_of is not None, set(told_of or ())
    state, told = scene.state, scene.narration
    numbers = {}
    was, ruled, now = ((each.health, each.temporary) for each in (before, then, who))
    # Also report health after a secret roll: players do not see a hidden attacker's hit become
    # a miss, and would not know why the health is back.
    news = now != was and (now != ruled or not in_roll or (told.secret and not who.hidden))
    if news or (now != ruled and stale & {"health", "temporary"}):
        down = ", and is down" if is_down(state, who) else ""
        has = f"{who.name} has {health_words(who)}{down}."
        word = health_in_a_word(scene, who)
        lead = "" if now == ruled and in_roll else f"{_SINCE} "
        # Tell players only if the health word changed, or it would reveal a roll they did not see.
        public = f"{lead}{who.name} is {word}." if word != health_in_a_word(scene, before) else ""
        scene.say_numbers(lead + has, who, public=word and public, kind="ruling")
    if now != ruled:
        numbers[who.health_word.lower()] = who.health
    for name, word in scene.game.pools.items():
        if (pool := who.pool(name)) and pool != then.pool(name):
            numbers[name] = pool[0]
            if pool != before.pool(name) or stale & who.pool_changes(name, 0).keys():
                scene.say_privately(
                    f"{_SINCE} {who.name} has {word} {pool[0]}.", who, kind="ruling"
                )
    if who.departed != before.departed:
        fate = f"is {who.departed}" if who.departed else f"is not {before.departed} after all"
        scene.say(f"{who.name} {fate}.", "ruling", about=who)
    elif who.departed == "dead" and not then.departed:
        scene.say(f"{who.name} is still marked as dead, until brought back.", "ruling", about=who)
    told.result |= {
        k: v for k, v in numbers.items() if k in told.result.keys() - told.public_result
    }


def _tell_item(scene: Scene, then: Item | None, item: Item) -> None:
    gauge, told = item.gauge, scene.narration
    if then and (then.count, then.gauge) == (item.count, gauge):
        return
    owner, left = owner_of(scene, item), ""
    if gauge and (then is None or then.gauge != gauge):
        left = f"{gauge.label} {gauge.value}"
    if gauge and then and left:
        told.result |= {k: v for k, v in gauge.as_json().items() if k in told.result}
    if then and then.count == item.count:
        words = f"{held_words(scene, item, 'the party')} comes to {left}"
    else:
        words = f"{owner.name if owner else 'the party'} has {item.name} ×{item.count:,}"
        words += f", at {left}" if left else ""
    scene.say_privately(f"{_SINCE} {words}.", owner, kind="ruling")


def _tell_the_present(scene: Scene, outcome: Outcome) -> None:
    """Report what has changed since the roll, as the lines so far stop just after it."""
    state, then, before = scene.state, outcome.scene.state, scene.store.state()
    old_roll = scene.store.entry(outcome.revised[0].number)
    rolled: dict[int, Set[str]] = {change.id: set() for change in old_roll.changes}
    rolled |= {each.id: (each.after or {}).keys() for each in outcome.revised[0].changes}
    prompted = {line.data.get("record") for line in scene.narration.lines}
    people = {key: who for key in rolled if (who := state.maybe(Combatant, key))}
    for key, record in sorted({**people, **state.touched()}.items()):
        if isinstance(record, Combatant) and (old := before.maybe(Combatant, key)):
            ruled = then.maybe(Combatant, key) or old
            _tell_combatant(scene, old, ruled, record, rolled.get(key))
        elif isinstance(record, Item):
            _tell_item(scene, then.maybe(Item, key), record)
        elif isinstance(record, Question) and str(key) not in prompted and key not in before.loaded:
            scene.tell_referee(prompt_words(state, record))
        elif isinstance(record, Call) and key not in before.loaded and key not in then.loaded:
            who = state.get(Combatant, record.character)
            scene.say_privately(f"{_SINCE} {who.name} is to {record.order}.", who, kind="prompt")
    # The feed strikes out the roll's own ticks, so those that stand are told again.
    ticked = {line.data.get("clock") for line in old_roll.lines if line.public != ""}
    for clock in state.all(Clock):
        was = before.maybe(Clock, clock.id)
        if was and (was.filled != clock.filled or str(clock.id) in ticked):
            tell_move(scene, was, clock)
    for board in chain(*sheets.scoreboards(state, GAME_MASTER).values()):
        if board.id in state.touched() and then.loaded.get(board.id) != state.loaded[board.id]:
            line = f"{sheets.score_words(state, board)} {board.standing}"
            hidden = any(state.get(Combatant, each).hidden for each in board.scores)
            scene.say(line, "ruling", public="" if hidden else line)


def tell_outcome(scene: Scene, outcome: Outcome) -> None:
    told, roll = scene.narration, outcome.revised[0]
    _tell_the_roll(scene, outcome)
    for entry in outcome.taken_back:
        told.lines += (retold(entry, n) for n in cited("Taken back with it:", entry, "ruling"))
    for entry in outcome.rolled_more:
        words = " ".join(line.text for line in entry.lines if line.kind != "prompt")
        scene.tell_referee(f"Entry {entry.number} needed more dice, and now goes: {words}")
    _tell_the_present(scene, outcome)
    told.revised, told.asker = tuple(outcome.revised), roll.seat
    told.taken_back = tuple(entry.number for entry in outcome.taken_back)
