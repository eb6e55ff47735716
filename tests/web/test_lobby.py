import re
import shutil

import pytest

from rollkeeper.web.lobby.key import LobbyKey
from serving import Client, http
from terminal import run


@pytest.fixture
def lobby(served):
    def ask(method="GET", path="", **options):
        headers = {"Authorization": f"Bearer {served.token}"}
        reply = http.request(
            method, f"{served.address.local}/lobby{path}", headers=headers, **options
        )
        return reply.raise_for_status().json()

    return ask


def opened(served, title):
    table = served.create(title, "solar")
    return table, Client.of(served.links(table))


def test_a_campaign_is_retitled_removed_and_put_back_with_its_links(served, lobby):
    table, gm = opened(served, "Dunes")
    assert (
        "Salt Flats" in lobby("PUT", f"/campaigns/{table.id}", json={"title": "Salt Flats"})["html"]
    )
    with gm.stream() as events:
        next(events)
        assert "Put back Salt Flats" in lobby("DELETE", f"/campaigns/{table.id}")["html"]
        assert list(events) == []
    assert "was removed" in gm.tries("show").json()["error"] and not table.store.path.exists()
    lobby("POST", "/put-back", json={"file": "dunes.rollkeeper.removed"})
    assert gm.get("/state")["title"] == "Salt Flats"


def test_a_campaign_keeps_its_links_when_it_is_put_back_beside_a_namesake(served, lobby):
    table, gm = opened(served, "Oasis")
    ann = gm.invite("Ann")
    lobby("DELETE", f"/campaigns/{table.id}")
    opened(served, "Oasis")
    lobby("POST", "/put-back", json={"file": "oasis.rollkeeper.removed"})
    assert ann.get("/state")["title"] == "Oasis"


def test_a_sample_is_made_once(lobby):
    first, second = (lobby("POST", json={"game": "hits"}) for _ in range(2))
    assert first == second


def test_a_backup_carries_its_date_and_its_copy_says_that_it_is_one(served, lobby):
    export = opened(served, "A very long title " * 4)[1].ask("GET", "/export")
    assert re.search(
        r"''a-very-long.*-\d{4}-\d\d-\d\d\.json$", export.headers["content-disposition"]
    )
    assert "Restored copy" not in lobby()["html"]
    lobby("POST", "/upload", content=export.content)
    assert lobby()["html"].count("Restored copy") == 1


@pytest.mark.parametrize("replace", [shutil.copyfile, shutil.move])
def test_a_replaced_file_is_served_as_it_now_is(served, tmp_path, replace):
    table, gm = opened(served, "Replaced")
    other = shutil.copy(table.store.path, tmp_path)
    run(["-c", other, "note", "Theirs"])
    gm("note Ours")
    with gm.stream("~/live") as events:
        assert "Ours" in str(next(events))
        replace(other, table.store.path)
        assert list(events) == []
    gm("note Next")
    assert [note["text"] for note in gm("notes")["notes"]] == ["Theirs", "Next"]
    with gm.stream("~/live?after=1&mark=old") as events:
        assert ["Theirs" in each["text"] for each in next(events)[1]["start"]] == [True, False]


@pytest.mark.posix("Windows deletes no file that is open.")
def test_a_deleted_file_leaves_no_card(served, lobby):
    table, gm = opened(served, "Doomed")
    table.store.path.unlink()
    assert "Doomed" not in lobby()["html"] and gm.tries("show").status_code == 401


def test_the_lobbys_token_lasts_until_it_is_replaced(tmp_path):
    file = tmp_path / "state" / "key"
    key = LobbyKey(tmp_path, file)
    before = key.token
    assert LobbyKey(tmp_path, file).token == before != LobbyKey(tmp_path / "other", file).token
    key.replace()
    assert LobbyKey(tmp_path, file).token == key.token != before
