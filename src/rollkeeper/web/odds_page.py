"""The odds page. It knows no campaign, so it needs no token and its address can be shared."""

from dataclasses import replace
from functools import cache
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from rollkeeper.dice import NotationError
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for, playable_games
from rollkeeper.engine.actions.game_controls import Controls, OddsTopic
from rollkeeper.engine.scene.answer import Answer, for_reading
from rollkeeper.errors import RollkeeperError
from rollkeeper.model.codec import Json
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.web.forms import captions
from rollkeeper.web.forms.widgets import plain_widget
from rollkeeper.web.http.access import Served
from rollkeeper.web.http.downloads import download
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.lobby.open_campaigns import OpenCampaigns
from rollkeeper.web.rendering import page, part

router = APIRouter(prefix="/odds")
_RARE = ("dialect", "depth", "simulate")
_ANY_DICE = OddsTopic("Dice: Any expression", "odds", {
    "expression": "Dice=2d6 vs 1d12", "at-least": "At least", "at-most": "At most",
    "dialect": "Dialect", "depth": "Explosions", "simulate": "Simulate",
})  # fmt: skip


@cache
def _topics() -> dict[str, tuple[OddsTopic, type[Action]]]:
    found = {"dice": (_ANY_DICE, action_for("odds"))}
    for game in playable_games():
        for key, topic in game.part(Controls).odds_topics.items():
            titled = replace(topic, title=f"{game.name}: {topic.title}")
            unique = f"{game.id}-{key}" if key in found else key
            found[unique] = titled, action_for(topic.verb, game)
    return found


def _chosen(request: Request) -> tuple[str, OddsTopic, type[Action]]:
    wanted = request.query_params.get("of", "")
    key = wanted if wanted in _topics() else "dice"
    return key, *_topics()[key]


def _filled(request: Request) -> dict[str, tuple[str, str]]:
    """Each field's label and value."""
    asks, query = _chosen(request)[1].asks, request.query_params
    parts = {key: ask.partition("=") for key, ask in asks.items()}
    return {key: (label, query.get(key, first)) for key, (label, _, first) in parts.items()}


def _given(request: Request) -> Json:
    return {key: value for key, (_, value) in _filled(request).items() if value.strip()}


async def _answer(served: OpenCampaigns, request: Request, **more: object) -> Answer:
    served.limiter.admit(request.client.host if request.client else "")
    _, topic, kind = _chosen(request)
    action = kind({**_given(request), **topic.fixed, **more})
    return await served.runner.perform(for_reading, None, action, GAME_MASTER)


async def _result(served: OpenCampaigns, request: Request) -> Json:
    chosen, _, kind = _chosen(request)
    try:
        answer = await _answer(served, request)
    except RollkeeperError as refusal:
        pointer = refusal.pointer() if isinstance(refusal, NotationError) else ""
        return {"refusal": captions.for_page(refusal.sentence, kind), "pointer": pointer}
    return {"answer": answer, "query": chosen == "dice" and urlencode(_given(request))}


@router.get("")
async def odds_page(served: Served, request: Request) -> HTMLResponse:
    chosen, _, kind = _chosen(request)
    widgets = [
        replace(
            plain_widget(key, kind.fields[key], label, value),
            folded=key in _RARE and not value,
        )
        for key, (label, value) in _filled(request).items()
    ]
    result = await _result(served, request)
    origin = served.address.to_share(request.headers["host"])
    link = origin and f"{origin}/odds?{request.url.query}".rstrip("?")
    return page("odds", topics=_topics(), chosen=chosen, widgets=widgets, result=result, link=link)


@router.get("/result")
async def odds_result(served: Served, request: Request) -> JsonReply:
    return part("odds_result", result=await _result(served, request))


@router.get("/chart.{format}")
async def odds_file(served: Served, request: Request, format: str) -> Response:
    wanted = action_for("odds").fields["format"].read("format", format)
    answer = await _answer(served, request, format=wanted)
    return download([answer.document or ""], f"odds.{wanted}")
