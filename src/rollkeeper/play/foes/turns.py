"""Whose turns the referee may play, and when it plays them unasked."""

from collections.abc import Sequence

from rollkeeper.model.condition import is_down, takes_turns, turn_order
from rollkeeper.model.records import Combatant, State, Taken
from rollkeeper.model.sides import camp_of, stance_of
from rollkeeper.model.waiting import NAMESAKE, Question
from rollkeeper.play.foes.game_part import Forecasting


def _has_no_player(state: State, who: Combatant) -> bool:
    return not (who.hidden or any(each.combatant == who.id for each in state.all(Taken)))


def is_played(state: State, who: Combatant) -> bool:
    """Whether they are the referee's to play."""
    return stance_of(state, who) in ("foes", "alone") and _has_no_player(state, who)


def match_of(state: State, who: Combatant) -> tuple[Combatant, bool] | None:
    """Their partner in a friendly match, if in view, and whether it is their blow."""
    match = state.game.part(Forecasting).match(state, who)
    return match if match and not match[0].hidden else None


def owes_a_blow(state: State, who: Combatant) -> bool:
    """Whether it is their blow in a match, and neither a player nor a turn will bring it."""
    if is_played(state, who):
        if state.play.round and takes_turns(state, who):
            return False
    elif not (state.rules.no_game_master and _has_no_player(state, who)):
        return False
    match = match_of(state, who)
    return bool(match and match[1])


def _is_in_view(state: State, question: Question) -> bool:
    """A secret question holds nothing up, or the wait would tell of it."""
    hidden = any(state.get(Combatant, each).hidden for each in question.involved)
    ours = question.about and question.kind != NAMESAKE
    return bool(ours) and question.secrecy == "open" and not hidden


def is_foes_own(state: State, question: Question) -> bool:
    """It is a foe's choice, or it follows from a foe's roll and is nobody's."""
    if question.life_or_death or not _is_in_view(state, question):
        return False
    return is_played(state, state.get(Combatant, question.decider or question.involved[0]))


def holds_up(state: State) -> Question | None:
    """The first question that someone has to answer before the foes go on."""
    asked = (each for each in state.all(Question) if _is_in_view(state, each))
    return next((each for each in asked if not is_foes_own(state, each)), None)


def foes_are_next(state: State) -> bool:
    """Whether the next one to act in a fight is the referee's to play."""
    order, play = turn_order(state), state.play
    place = next((n for n, who in enumerate(order) if who.id == play.turn), None)
    if place is None:
        return False
    first = place if is_played(state, order[place]) and (play.auto or not play.acted) else place + 1
    able = (who for who in (*order[first:], *order[:first]) if takes_turns(state, who))
    who = next(able, None)
    return who is not None and is_played(state, who)


def tactics_now_due(before: State, state: State) -> str:
    """After an action: the tactics to play the foes by, if they are to be played at once."""
    play = state.play
    if not (play.auto or state.rules.auto_foes):
        return ""
    who = state.maybe(Combatant, play.turn)
    passed = (before.play.round, before.play.turn) != (play.round, play.turn)
    answered = (question := holds_up(before)) and question.id not in state.loaded
    # One who was hidden while the foes waited is passed over.
    theirs = who and (is_played(state, who) or (answered and who.hidden and foes_are_next(state)))
    due = theirs and (answered or (passed and state.rules.auto_foes)) and not holds_up(state)
    return play.auto or "random" if due else ""


def is_decided(state: State, among: Sequence[Combatant]) -> bool:
    """Whether a whole side of these has fallen in a fight, and the rest have no enemy left."""
    willing = [who for who in among if stance_of(state, who) != "neutral"]
    left = [who for who in willing if not is_down(state, who)]
    camps = {camp_of(state, who) for who in left}
    return (
        bool(state.play.round) and len(camps) < 2 and camps != {camp_of(state, c) for c in willing}
    )
