import io
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from markup import parse
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.model.installed_games import installed
from rollkeeper.storage import backup
from rollkeeper.web.http.rate_limiter import BURST, RATE, RateLimiter
from rollkeeper.web.http.refusals import TooFastError
from serving import Client, http


def verbs(client):
    return [entry["verb"] for entry in client.get("/log")["entries"]]


def test_a_line_and_its_action_answer_alike(gm):
    by_line = gm('test Kaylia agility --vs "Void Sentinel" --faces 2')
    given = {"name": "kay", "attribute": "agility", "vs": ["void"], "faces": "2"}
    by_action = gm.ask("POST", "/actions/test", given).json()
    assert (by_line["outcome"], by_line["difficulty"]) == ("hindered", 2)
    assert by_action["text"] == by_line["text"]


def test_a_whole_name_needs_no_quotes_unless_it_is_hidden_from_the_seat(gm):
    gm('opponent "Dune Wraith" --hd 2 --hidden')
    player = gm.invite("Ann", "Kaylia")
    assert player("show Void Sentinel")["name"] == "Void Sentinel"
    assert gm("show Dune Wraith")["name"] == "Dune Wraith"
    hidden, unknown = (player.tries(f"show {first} Wraith").text for first in ("Dune", "Sand"))
    assert hidden.replace("Dune", "Sand") == unknown


def test_the_log_is_whole_and_can_be_filtered(gm):
    gm("roll 1d6\n" * 25)
    assert len(verbs(gm)) == 29
    assert gm.get("/log") == gm("log")
    assert [entry["entry"] for entry in gm.get("/log", verb="roll", limit=2)["entries"]] == [28, 29]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("test Kayla agility", 400, "Kaylia"),
        ("roll 2d", 400, "column"),
        ("", 400, "empty"),
        ("push Fhet", 409, "Fhet"),
        ("roll 99999d6", 400, "10,000"),
        ("odds 9999d999999!kh5000", 400, "limit"),
        ("\ud800", 400, "no command"),
    ],
)
def test_a_refusal_is_a_sentence_and_changes_nothing(gm, line, status, words):
    before = verbs(gm)
    body = json.dumps({"line": line})
    reply = gm.ask("POST", "/line", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert words in reply.json()["error"]
    assert verbs(gm) == before


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"line": 3}', b"\xff\xfe", b"[" * 50_000])
def test_a_malformed_body_is_refused(gm, body):
    reply = gm.ask("POST", "/line", content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, list(reply.json())) == (400, ["error"])


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_a_body_is_read_as_json_whatever_it_is_called(gm, headers):
    reply = gm.ask("POST", "/line", content=b'{"line": "roll 2d1"}', headers=headers)
    assert reply.json()["total"] == 2


def test_missing_dice_are_named(gm):
    needs = gm.tries("test Kaylia agility --positive 1 --faces ask").json()["needs"]
    assert (needs["count"], needs["sides"]) == (2, 20)


def test_a_retry_applies_once_even_when_both_arrive_together(gm):
    with ThreadPoolExecutor(6) as pool:
        retry = {"headers": {"Idempotency-Key": "tap"}}
        replies = list(pool.map(lambda _: gm.tries("roll 1d1000000", **retry).json(), range(6)))
    assert len({reply["total"] for reply in replies}) == 1
    assert verbs(gm).count("roll") == 1


def test_taps_at_once_all_apply_even_under_one_key(gm):
    players = [gm.invite(f"Player {n}") for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        same = {"headers": {"Idempotency-Key": "1"}}
        replies = list(pool.map(lambda player: player.tries("roll 1d6", **same), players))
    assert sorted(reply.json()["entry"] for reply in replies) == list(range(5, 11))


def test_an_old_button_cannot_act_on_a_newer_roll(gm):
    old = gm("test Kaylia agility --faces 15")["next"][0]
    new = gm("test Kaylia physique --faces 15")["next"][0]
    assert gm.tries(old["line"], params={"offer": old["key"]}).status_code == 409
    assert gm.tries(new["line"], params={"offer": new["key"]}).is_success


def test_heavy_odds_are_answered_apart_while_play_goes_on(gm):
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(gm, 'duel Kaylia "Void Sentinel" --trials 20000 --seed 1')
        rolls = 0
        while not heavy.done():
            gm("roll 1d6")
            rolls += 1
            time.sleep(0.05)
    assert heavy.result()["trials"] == 20000
    assert verbs(gm).count("roll") == rolls > 1


def test_a_locked_campaign_holds_up_no_other_and_then_plays_on(served, table):
    locked, free = table(), table()
    path = served.tables[locked.api.rpartition("/")[2]].store.path
    with ThreadPoolExecutor(12) as pool:
        with closing(sqlite3.connect(path)) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            waiting = [pool.submit(locked, "roll 1d6") for _ in range(12)]
            assert [free("roll 1d6")["entry"] for _ in range(5)] == [5, 6, 7, 8, 9]
            assert not any(each.done() for each in waiting)
        assert len({each.result()["entry"] for each in waiting}) == 12


def test_completion_gives_whole_lines(gm):
    assert gm.get("/complete", line="test Fhet agility --vs vo") == {
        "lines": ['test Fhet agility --vs "Void Sentinel"']
    }
    assert gm.get("/complete", line="und") == {"lines": ["undo"]}


def test_an_export_holds_no_token_and_restores_as_a_new_table(gm, served, tmp_path):
    player = gm.invite("Ann", "Kaylia")
    player("luck Kaylia")
    export = gm.ask("GET", "/export").raise_for_status().content
    for token in (gm.token, player.token, gm.join_url.partition("#")[2], served.token):
        assert token.encode() not in export
    assert player.ask("GET", "/export").status_code == 403
    backup.restore(io.BytesIO(export), tmp_path / "copy.rollkeeper")

    def upload(content):
        return http.post(
            f"{served.address.local}/lobby/upload?name=../../Test.json",
            content=content,
            headers={"Authorization": f"Bearer {served.token}"},
        )

    files = set(served.folder.iterdir())
    assert upload(export[:-200]).is_client_error
    assert set(served.folder.iterdir()) == files
    _, _, table, token = upload(export).json()["link"].split("/")
    restored = Client(f"{served.address.local}/api/v1/tables/{table}", token.partition("#")[2])
    assert restored.get("/log") == gm.get("/log")
    assert len(set(served.folder.iterdir()) - files) == 1


def test_openapi_describes_every_action_with_its_bounds(served):
    paths = http.get(f"{served.address.local}/api/v1/openapi.json").json()["paths"]
    assert all(path.startswith("/api/v1/tables/{table}/") for path in paths)
    assert {path.rpartition("/")[2] for path in paths if "/actions/" in path} == set(actions())
    body = paths["/api/v1/tables/{table}/actions/item"]["post"]["requestBody"]
    schema = body["content"]["application/json"]["schema"]
    assert (schema["required"], schema["properties"]["durability"]["maximum"]) == (
        ["owner", "name"],
        5,
    )


def test_a_seat_gets_its_burst_and_then_its_rate(monkeypatch):
    now = 0
    monkeypatch.setattr("rollkeeper.web.http.rate_limiter.monotonic", lambda: now)
    pace = RateLimiter()
    for allowed in (BURST, RATE):
        for _ in range(allowed):
            pace.admit("Ann")
        with pytest.raises(TooFastError):
            pace.admit("Ann")
        pace.admit("Ben")
        now += 1


def test_a_flood_is_refused_and_spares_the_other_seats(gm, monkeypatch):
    monkeypatch.setattr("rollkeeper.web.http.rate_limiter.RATE", 0)
    player = gm.invite("Ann")
    replies = [player.tries("undo").status_code for _ in range(BURST + 1)]
    assert replies == [403] * BURST + [429]
    assert gm.tries("roll 1d6").is_success


@pytest.mark.parametrize(
    "topic", ["dice", *(key for game in installed() for key in game.part(Controls).odds_topics)]
)
def test_each_topic_of_the_odds_page_opens_with_an_answer(served, topic):
    page = http.get(f"{served.address.local}/odds", params={"of": topic}).text
    assert "%</td>" in page
    assert [node["id"] for node in parse(page).with_class("refusal")] == ["old-browser"]
