"""A long log is sent as it is read, and says just what a short one would."""

import json
import sqlite3
from contextlib import closing

import pytest

from rollkeeper.play.log import search

ASKED = [
    "", "limit=7", "limit=99", "first=5", "first=4&after=6", "after=2&before=12", "search=rain",
    "search=rain&limit=2", "search=rain&first=2", "verb=undo", "verb=lukc", "search=dragons",
    "first=5&limit=5", "by=game&adventure=0",
]  # fmt: skip


def test_a_streamed_log_is_the_same_answer(gm, monkeypatch, unhurried):
    player = gm.invite("Ann", "Kaylia")
    gm("note rain\nroll 1d6 --secret\nroll 1d6\nundo\n" * 4)

    def replies():
        return [seat.ask("GET", f"/log?{query}") for seat in (gm, player) for query in ASKED]

    whole = [(reply.status_code, reply.json()) for reply in replies()]
    monkeypatch.setattr(search, "_SLICE", 3)
    assert [(reply.status_code, reply.json()) for reply in replies()] == whole
    assert gm.tries("log").headers["transfer-encoding"] == "chunked"


def test_paging_forward_meets_each_entry_once(gm):
    player, seen = gm.invite("Ann", "Kaylia"), []
    gm("roll 1d6 --secret\nroll 1d6\n" * 4)
    while page := player.get("/log", after=seen[-1]["entry"] if seen else 0, first=3)["entries"]:
        assert len(page) <= 3
        seen += page
    assert seen == player.get("/log")["entries"]


def test_damage_met_half_way_does_not_pass_for_a_whole_log(gm, served, monkeypatch):
    monkeypatch.setattr(search, "_SLICE", 2)
    table = served.tables[gm.api.rpartition("/")[2]]
    gm("roll 1d6")
    gm.get("/state")
    with closing(sqlite3.connect(table.store.path)) as db:
        db.executescript("DROP TRIGGER entries_stay; UPDATE entries SET body = '' WHERE number = 3")
    text = gm.ask("GET", "/log").text
    with pytest.raises(json.JSONDecodeError):
        json.loads(text)
    assert "damaged" in json.loads(text.splitlines()[-1])["error"]
