"""The menu, the form of any command, and the house rules."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body

from rollkeeper.engine.actions.action import Action, Rolling
from rollkeeper.engine.actions.catalog import grouped
from rollkeeper.engine.actions.permission import offered
from rollkeeper.engine.actions.rule_settings import in_force
from rollkeeper.errors import ForbiddenError, RollkeeperError
from rollkeeper.model.codec import Json
from rollkeeper.play.harm.verbs import Rest
from rollkeeper.referee.button_odds import good_chance
from rollkeeper.web.forms import captions
from rollkeeper.web.forms.allowed_choices import filled, objection, with_allowed_choices
from rollkeeper.web.forms.widgets import defaults_of, widgets
from rollkeeper.web.http.access import Caller, Seated
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part
from rollkeeper.wording import command

router = APIRouter(prefix="/t/{table}/dialogs")
_BRIEF = 3
"""A form of so few fields, and no odds, gets a short dialog."""


async def _odds(caller: Caller, kind: type[Action], given: Json, shown: list[str]) -> Json:
    """The odds of a form as it stands, or why there are none."""
    # The chart for a whole party's rest would crowd out the form.
    if not issubclass(kind, Rolling) or issubclass(kind, Rest):
        return {}
    if any(field.required and key not in given for key, field in kind.fields.items()):
        return {}
    try:
        answer = await caller.perform(kind({**given, "odds": True}))
    except RollkeeperError as refusal:
        return {"refusal": captions.for_form(refusal.sentence, kind, shown)}
    certain = "certain" in answer.result.get("odds", ())
    return {} if certain else {"answer": answer, "chance": good_chance(answer)}


@router.post("/form/{verb}")
async def form(
    caller: Seated, verb: str, given: Annotated[Json, Body()], seen: int | None = None
) -> JsonReply:
    kind, state = caller.action(verb), caller.moment.state
    if kind not in offered(state.game, caller.seat, state.rules):
        raise ForbiddenError(command(kind.verb) + " is not among your commands here: see the menu.")
    given = caller.up_to_date(kind, given, seen)
    # An upload is no part of the campaign yet, so the form is tried without it.
    given |= {
        key: "none"
        for key, field in kind.fields.items()
        if field.kind == "picture" and given.get(key)
    }
    defaults = defaults_of(state, caller.seat, kind, given)
    found = widgets(state, caller.seat, kind, given, defaults)
    found = await asyncio.to_thread(with_allowed_choices, caller.rehearsal, kind, found)
    shown = [each.key for each in found if not each.idle and each.shape != "hidden"]
    if refusal := await asyncio.to_thread(objection, caller.rehearsal, kind, found):
        odds = {"objection": captions.for_form(refusal.sentence, kind, shown)}
    else:
        odds = await _odds(caller, kind, filled(found), shown)
    # Idle fields count, so that the dialog has room for them when they appear.
    brief = sum(each.shape != "hidden" for each in found) <= _BRIEF and not issubclass(
        kind, Rolling
    )
    return part("dialogs/form", kind=kind, widgets=found, odds=odds, defaults=defaults, brief=brief)


@router.get("/menu")
def menu(caller: Seated) -> JsonReply:
    game = caller.moment.state.game
    groups = grouped(offered(game, caller.seat, caller.moment.state.rules), game)
    return part("dialogs/menu", groups=groups, seat=caller.seat)


@router.get("/rules")
def rules(caller: Seated) -> JsonReply:
    state = caller.moment.state
    found = [setting.view(state) for setting in in_force(state)]
    return part("dialogs/rules", rules=found, gm=caller.seat.gm)
