"""The game master's forecast: a verdict on an encounter's card, and the dialog behind it."""

from fastapi import APIRouter

from rollkeeper.engine.actions.rule_settings import in_force
from rollkeeper.forecasting.forecast import Forecast
from rollkeeper.model import prepared
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import foes_among
from rollkeeper.web.http.access import Mastering, Words
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs/forecast")
_VERDICT_TRIALS = 500
# A fixed seed, so that the figures change only when the fight does.
_SEED = 1


@router.get("")
def opened(
    caller: Mastering, encounter: Words = "", tactics: Words = "random", rule: Words = ""
) -> JsonReply:
    state = caller.moment.state
    others = {
        f"{setting.name} {value}": setting.view(state)["does"]
        for setting in in_force(state)
        for value in setting.choices
        if setting.bears_on_fights and value != setting.view(state)["value"]
    }
    asked = {"encounter": encounter, "tactics": tactics, "rule": rule if rule in others else ""}
    back = prepared.namesake(state, encounter)
    return part("dialogs/forecast", asked=asked, others=others, back=back, number=state.number)


@router.get("/verdict")
async def verdict(caller: Mastering, encounter: Words) -> JsonReply:
    given = {"encounter": encounter, "trials": _VERDICT_TRIALS, "seed": _SEED}
    answer = await caller.perform(Forecast(given))
    state = caller.moment.state
    foes = [who for who in foes_among(state, state.all(Combatant)) if not is_down(state, who)]
    return part("verdict", found=answer.result, encounter=encounter, foes=len(foes))


@router.get("/chart")
async def chart(
    caller: Mastering, encounter: Words = "", tactics: Words = "random", rule: Words = ""
) -> JsonReply:
    given = {"encounter": encounter or None, "tactics": tactics, "what-if": rule, "seed": _SEED}
    return part("forecast_chart", answer=await caller.perform(Forecast(given)), compared=bool(rule))
