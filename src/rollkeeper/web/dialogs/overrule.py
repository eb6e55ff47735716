"""The dialog that overrules a roll. It offers only what that roll could be changed to."""

from fastapi import APIRouter

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.scene import RANDOM_TARGET
from rollkeeper.errors import RollkeeperError, UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import Entry
from rollkeeper.model.records import State
from rollkeeper.overruling.overrule import open_to_ruling
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.web.forms import captions
from rollkeeper.web.http.access import Mastering, Number
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs")


def _choices(
    referee: Referee, state: State, entry: Entry, roll: str, results: dict[str, list[str]]
) -> Json:
    """Try each ruling without saving it, so that only the action decides what is allowed.

    `why` says why results that the roll once allowed are missing.
    """
    kind = action_for("overrule", state.game)
    reasons = []

    def allowed(key: str, value: object) -> bool:
        try:
            action = kind({"entry": entry.number, "roll": roll, key: value})
            referee.consult(action, GAME_MASTER, state)
        except RollkeeperError as refusal:
            # A refusal that names a field only means that this roll has no such result.
            if refusal.field is None:
                reasons.append(captions.for_page(refusal.sentence, kind))
            return False
        return True

    others = [each for each in state.game.outcomes if roll or each != entry.result.get("outcome")]
    outcomes = [each for each in others if allowed("outcome", each)]
    # Numbers cannot be tried in advance. They are checked when the form is sent.
    numbers = sorted(set(results.get(roll, ())) - {"outcome"})
    return {"outcomes": outcomes, "numbers": numbers, "why": next(iter(reasons), "")}


@router.get("/overrule/{number}")
def overruling(caller: Mastering, number: Number, place: int = 0) -> JsonReply:
    state, store = caller.moment.state, caller.table.store
    entry = store.entry(number) if number <= state.number else None
    if entry is None or (view := entry_view(caller.seat, store.standing(entry))) is None:
        raise UnknownError("There is no such entry to overrule: choose one in the feed.")
    results = open_to_ruling(store, state, entry)
    rolls = list(filter(None, results))
    roll = rolls[place - 1] if 0 < place <= len(rolls) else rolls[0] if len(rolls) == 1 else ""
    throws = [throw for throw in entry.throws if throw.purpose != RANDOM_TARGET]
    dice = {each: [throw for throw in throws if throw.part == each] for each in rolls}
    return part(
        "dialogs/overrule",
        entry=view,
        rolls=dice if len(rolls) > 1 else {},
        roll=roll,
        rulings=_choices(Referee(store), state, entry, roll, results),
    )
