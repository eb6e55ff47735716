"""The response schemas, held against real answers."""

import pytest
from jsonschema import Draft202012Validator, ValidationError

from formats import GAMES, evening
from rollkeeper.engine.actions.action import Rolling
from rollkeeper.engine.actions.catalog import actions
from serving import http

TABLE = "/api/v1/tables/{table}"
ODDS = {
    "solar": (
        "attack Kaylia Void --odds",
        "odds 2d6 vs 1d12 --at-least 7",
        "push Kaylia --faces 19",
    ),
    "hits": ("strike Brann Ogre --odds", "odds 2d6 vs 1d12 --at-least 7"),
}


@pytest.fixture
def document(gm):
    return http.get(f"{gm.api.partition('/tables')[0]}/openapi.json").json()


def check(document, route, method, answer):
    """Gives the keys that the schema describes."""
    response = document["paths"][TABLE + route][method]["responses"]["200"]
    schema = response["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": document["components"]}).validate(answer)
    return schema["properties"].keys()


def test_every_action_answers_as_described_and_gives_each_promised_key(
    document, solar, hits, tmp_path
):
    solar("test Kaylia agility --faces 19")
    answers = [each for game in GAMES for each in evening(game, tmp_path / f"{game}.evening")]
    for play, lines in ((solar, ODDS["solar"]), (hits, ODDS["hits"])):
        answers += [(line.split()[0], play(line)) for line in lines]
    given = {}
    for verb, answer in answers:
        check(document, f"/actions/{verb}", "post", answer)
        given.setdefault(verb, set()).update(answer)
    assert given.keys() == actions().keys(), "Add a line with it to a script in tests/release."
    for verb, kind in actions().items():
        assert kind.json_keys().keys() - Rolling.json_keys().keys() <= given[verb], verb


def test_the_other_routes_answer_as_described(document, gm):
    player = gm.invite("Ann", "Kaylia")
    gm("attack Void Kaylia --faces 20\neffect Kaylia dazed\ncall luck")
    for client in (gm, player):
        for route in ("/state", "/log", "/seats", "/complete"):
            answer = client.get(route)
            assert answer.keys() <= check(document, route, "get", answer)


def test_a_wrong_type_fails_the_check(document, gm):
    state = gm.get("/state")
    state["combatants"][0]["down"] = "no"
    with pytest.raises(ValidationError):
        check(document, "/state", "get", state)
