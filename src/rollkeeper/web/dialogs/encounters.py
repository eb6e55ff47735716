"""The game master's dialogs for prepared encounters, and their files."""

import asyncio
from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import StreamingResponse

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.errors import UnknownError
from rollkeeper.model import prepared
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import Combatant, Item, State
from rollkeeper.model.sheet_parts import Shortcut
from rollkeeper.model.sides import side_of, stances_on_entering
from rollkeeper.play.encounters import preparing
from rollkeeper.play.encounters.bestiaries import Bestiary, read_bestiary
from rollkeeper.play.encounters.preparing import Copyable, Preparable
from rollkeeper.play.encounters.verbs import AddPreparedFile, ListPrepared
from rollkeeper.play.roster.naming import copy_name, counted_with
from rollkeeper.referee.referee import Referee
from rollkeeper.tables.writing import FORMATS
from rollkeeper.text import one_line
from rollkeeper.web.dialogs.editing import editor_of
from rollkeeper.web.http.access import Mastering, Number, Words
from rollkeeper.web.http.downloads import download
from rollkeeper.web.http.guard import UPLOADS
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.http.retries import RequestId, for_this
from rollkeeper.web.http.uploads import TableFile
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs/encounters")


def _verbs(game: GameInfo, kind: type[Combatant] | type[Item]) -> list[str]:
    base = Copyable if kind is Combatant else Preparable
    return [verb for verb in game.adding(kind) if issubclass(action_for(verb, game), base)]


def _newcomers(game: GameInfo) -> list[Shortcut]:
    """Buttons that add combatants. The players' kind is last, as encounters are mostly foes."""
    verbs, usual = _verbs(game, Combatant), game.part(Controls).newcomers
    own = [each for each in (*usual[1:], *usual[:1]) if each.verb in verbs]
    return own or [Shortcut(verb.capitalize(), verb) for verb in verbs]


def _models(state: State) -> dict[str, tuple[str, Combatant]]:
    """The combatants that can be copied, by label, each with their adding verb."""
    verbs, game = _verbs(state.game, Combatant), state.game
    every = prepared.models(state).items()
    return {k: (verb, who) for k, (_, who) in every if (verb := added_by(game, who)) in verbs}


@router.get("")
def listing(caller: Mastering) -> JsonReply:
    state = caller.moment.state
    cards = [(each, prepared.cast_in(state, each)) for each in state.all(PreparedEncounter)]
    copyable = bool(_models(state))
    return part("dialogs/encounters", cards=cards, copyable=copyable, number=state.number)


@router.get("/import")
def importing(caller: Mastering) -> JsonReply:
    game = caller.moment.state.game
    fields = [action_for(verb, game).fields for verb in _verbs(game, Combatant)[:1]]
    needed = [key for each in fields for key, field in each.items() if field.unless]
    return part("dialogs/encounter_import", columns=["encounter", "name", "count", *needed])


async def _uploaded(
    caller: Mastering, body: TableFile, name: Words = "", file: Words = "", encoding: Words = ""
) -> Bestiary:
    game, stem = caller.table.store.game, PurePath(file).stem
    return await asyncio.to_thread(read_bestiary, game, body, one_line(name), stem, encoding)


Uploaded = Annotated[Bestiary, Depends(_uploaded)]


@router.post(f"/preview{UPLOADS}")
def preview(caller: Mastering, bestiary: Uploaded) -> JsonReply:
    answer = Referee(caller.table.store).perform(AddPreparedFile(bestiary, {"check": True}))
    return part("encounter_preview", found=answer.result, grids=answer.blocks)


@router.post(UPLOADS)
async def upload(
    caller: Mastering, bestiary: Uploaded, overwrite: bool = False, key: RequestId = None
) -> JsonReply:
    action = AddPreparedFile(bestiary, {"overwrite": overwrite})
    key = key and await asyncio.to_thread(for_this, key, [action.given, bestiary])
    return JsonReply((await caller.perform(action, request=key)).as_json())


@router.get("/export")
async def export(
    caller: Mastering,
    form: Annotated[Literal["csv", "markdown"], Query(alias="format")],
    name: Words = "",
) -> StreamingResponse:
    answer = await caller.perform(ListPrepared({"encounter": name or None, "format": form}))
    return download([answer.document or ""], (name or "encounters") + FORMATS[form])


@router.get("/copy")
def copying(caller: Mastering, into: Words = "") -> JsonReply:
    state = caller.moment.state
    encounter = prepared.namesake(state, into)
    place = prepared.cast_in(state, encounter).state if encounter else state
    # In a prepared encounter nobody is seen yet, so every number there is taken.
    taken = {each: counted_with(place, hidden=each or bool(encounter)) for each in (False, True)}
    models = {
        label: (verb, copy_name(who.name, taken[who.hidden]))
        for label, (verb, who) in _models(state).items()
    }
    return part("dialogs/encounter_copy", models=models, into=into)


@router.get("/{number}")
def opened(caller: Mastering, number: Number) -> JsonReply:
    state = caller.moment.state
    if (encounter := state.maybe(PreparedEncounter, number)) is None:
        return listing(caller)
    cast = prepared.cast_in(state, encounter)
    stances = stances_on_entering(state, cast.members)
    return part(
        "dialogs/encounter",
        encounter=encounter,
        cast=cast,
        number=state.number,
        facts={who.id: preparing.facts(cast, who) for who in cast.members},
        stances={who.id: stances[side_of(who)] for who in cast.members},
        most=preparing.MOST_ALIKE,
        newcomers=_newcomers(state.game),
        adding=_verbs(state.game, Item),
        copyable=bool(_models(state)),
    )


@router.get("/{number}/edit/{line}")
def editor(caller: Mastering, number: Number, line: Number, item: Words = "") -> JsonReply:
    state = caller.moment.state
    if encounter := state.maybe(PreparedEncounter, number):
        stage = prepared.cast_in(state, encounter).state
        if who := stage.maybe(Combatant, line):
            subject = {"name": who.name, "in": encounter.name}
            for each in stage.items(who):
                if each.name == item:
                    return editor_of(caller, each, subject | {"item": item})
            if not item:
                return editor_of(caller, who, subject)
    raise UnknownError("That is no longer in the encounter: choose again.")
