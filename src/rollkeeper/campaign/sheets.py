"""Sheets and the table at a glance, as plain values for one seat."""

from dataclasses import replace
from typing import Any

from rollkeeper.campaign import condition, knowledge, visibility
from rollkeeper.campaign.codec import Json
from rollkeeper.campaign.names import listed
from rollkeeper.campaign.records import Call, Combatant, Effect, Item, Question
from rollkeeper.campaign.sheet_parts import Scoreboard, Sheet, Stat
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat
from rollkeeper.engine.game import game_of
from rollkeeper.engine.game_controls import Controls
from rollkeeper.errors import HiddenOddsError


def effect_view(state: State, effect: Effect) -> Json:
    return {
        "number": effect.id,
        "kind": effect.kind,
        "name": effect.name,
        "does": effect.does(state),
        "cause": effect.cause,
        "ends": effect.ends(state),
        "secret": effect.secret,
    }


def item_view(state: State, item: Item) -> Json:
    return {
        "name": item.name,
        "count": item.count,
        "description": item.description,
        "durability": item.gauge.value if item.gauge else None,
        "attacks": item.attacks,
        "traits": item.traits(state),
        "status": item.status(state),
    }


class SheetView(dict[str, Any]):
    """A sheet as one seat reads it: the keys that programs get, and the parts to draw."""

    parts: Sheet


def _parts(state: State, who: Combatant, own: bool) -> Sheet:
    try:
        whole = state.derived((Sheet, who.id), lambda: game_of(state).sheet(state, who))
    except HiddenOddsError:
        # The game's part reads a foe's secret number. The rest of the page still has to show.
        whole = Sheet()
    health = Stat(
        who.health_word, who.health, who.max_health, "gauge", public=True, temporary=who.temporary
    )
    if own:
        return replace(whole, stats=(health, *whole.stats))
    return Sheet(
        rank=whole.rank,
        stats=(health, *(stat for stat in whole.stats if stat.public)),
        warning=whole.warning,
    )


def _sheet(state: State, who: Combatant, own: bool) -> SheetView:
    secret = not own and knowledge.has_secret_numbers(state, who)
    bare = secret and knowledge.is_only_a_name(state, who)
    view = SheetView(
        id=who.id,
        name=who.name,
        kind=who.saved_as,
        side="" if bare else who.side,
        stance=knowledge.stance_as_seen(state, who),
        departed=who.departed,
        down=condition.is_down(state, who),
    )
    if not bare:
        view["health_word"] = knowledge.health_word(state, who)
    view.parts = parts = Sheet() if secret else _parts(state, who, own)
    for stat in parts.stats:
        view.update(stat.as_json())
    view["effects"] = [] if bare else [effect_view(state, each) for each in state.effects(who)]
    if own:
        gear = [item_view(state, item) for item in state.items(who)]
        view.update(hidden=who.hidden, notes=who.notes, gear=gear)
    if own and state.known_to is None:
        both = "\n".join(filter(None, [who.gm_notes, who.notes]))
        view.update(notes=both, gm_notes=who.gm_notes, player_notes=who.notes)
    return view


def sheet(state: State, seat: Seat, who: Combatant) -> SheetView:
    """Viewers share it, so it is not to be changed."""
    own, state = visibility.controls(seat, who), knowledge.known(state, seat)
    return state.derived((SheetView, who.id, own), lambda: _sheet(state, state.now(who), own))


def in_view(state: State, who: Combatant) -> SheetView:
    """Changes whenever the other players' view of them does."""
    return _sheet(state, state.now(who), own=False)


def default_words(state: State, question: Question) -> str:
    suggested = (state.maybe(Combatant, each) for each in question.suggested)
    return listed([who.name for who in suggested if who and not who.departed]) or question.default


def replies_words(question: Json) -> str:
    """How a question, as a seat views it, can be answered."""
    own = [f"the name of {question['own_words']}"] if question["own_words"] else []
    return (
        listed([*question["candidates"], *question["choices"], *own], "or") or "in your own words"
    )


def question_view(state: State, seat: Seat, question: Question) -> Json:
    seen = visibility.combatants(state, seat)
    return {
        "number": question.id,
        "text": question.text,
        "choices": question.choices,
        "candidates": [who.name for who in seen if who.id in question.candidates],
        "several": question.several,
        "own_words": question.own_words,
        "default": default_words(state, question),
    }


def call_view(state: State, seat: Seat, call: Call) -> Json:
    return {
        "number": call.id,
        "name": state.get(Combatant, call.character).name,
        "roll": call.roll,
        "stakes": call.stakes,
        **call.terms(state, gm=seat.gm)[1],
        "secrecy": call.secrecy,
    }


def scoreboards(state: State, seat: Seat) -> dict[str, list[Scoreboard]]:
    seen = {who.id for who in visibility.combatants(state, seat)}
    return {
        key: [board for board in boards if seen.issuperset(board.scores)]
        for key, boards in state.game.part(Controls).scoreboards(state).items()
    }


def scores(state: State, *boards: Scoreboard) -> dict[str, int]:
    """By name."""
    pairs = (pair for board in boards for pair in board.scores.items())
    return {state.get(Combatant, who).name: score for who, score in pairs}


def score_words(state: State, board: Scoreboard) -> str:
    each = (f"{name} {score}" for name, score in scores(state, board).items())
    return f"{board.title}: {', '.join(each)}."


def overview(state: State, seat: Seat) -> Json:
    """Everything that the seat may know of the present."""
    state = knowledge.known(state, seat)
    story, seen = state.story, {who.id: who for who in visibility.combatants(state, seat)}
    return {
        "title": story.title,
        "game": story.game,
        "adventure": story.adventure,
        "adventure_title": story.adventure_title,
        "round": story.round,
        "turn": acting.name if (acting := condition.turn_as_seen(state, gm=seat.gm)) else None,
        "combatants": [sheet(state, seat, c) for c in condition.turn_order(state) if c.id in seen],
        "departed": [
            {"name": who.name, "departed": who.departed} for who in visibility.departed(state, seat)
        ],
        "party_gear": [item_view(state, item) for item in state.items(None)],
        "questions": [question_view(state, seat, q) for q in visibility.questions(state, seat)],
        "calls": [call_view(state, seat, call) for call in visibility.calls(state, seat)],
        **{key: scores(state, *boards) for key, boards in scoreboards(state, seat).items()},
    }
