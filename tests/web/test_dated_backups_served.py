import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from playing import CAST
from rollkeeper.storage import dated_backups
from rollkeeper.storage.dated_backups import backups_of
from serving import Client, http, serving


def lobby(served, path="", body=None):
    headers = {"Authorization": f"Bearer {served.token}"}
    url = f"{served.address.local}/lobby{path}"
    return http.request("POST" if body else "GET", url, json=body, headers=headers).json()


def restore(served, path, which=0):
    return lobby(served, "/backups", {"file": path.name, "name": backups_of(path)[which].path.name})


def opened(served):
    table = served.create("Dunes", "solar")
    gm = Client.of(served.links(table))
    gm("note First")
    return table.store.path, gm


def moved_to(served, client):
    return Client(re.sub("http://[^/]+", served.address.local, client.api), client.token)


def notes(gm):
    return [note["text"] for note in gm("notes")["notes"]]


def damage(path):
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 30_000)


def test_backups_come_by_themselves_and_once_more_on_stopping(tmp_path, monkeypatch):
    monkeypatch.setattr(dated_backups, "LOOK_EVERY", 0.01)
    with serving(tmp_path) as served:
        path, gm = opened(served)
        deadline = time.monotonic() + 20
        while not backups_of(path):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        gm("note Last")
    assert len(backups_of(path)) == 2


def test_restoring_keeps_the_present_file_and_todays_links(served):
    path, gm = opened(served)
    gm(CAST["solar"])
    ann, ousted = gm.invite("Ann", "Kaylia"), gm.invite("Eve")
    gm('roll "1d6 # <i>open"\nroll "1d6 # xyzzy" --secret')
    served.keeper.run()
    gm("note Second\ncharacter Late --roll")
    late = gm.invite("Bo", "Late")
    gm.ask("DELETE", f"/seats/{ousted.id}").raise_for_status()
    listed = lobby(served, f"/backups?file={path.name}")["html"]
    assert "&lt;i&gt;open" in listed and "xyzzy" not in listed and "2 fewer than now" in listed

    assert f"{path.name}.removed" in restore(served, path)["html"]
    assert notes(gm) == ["First"] and ann("luck Kaylia")
    assert ousted.tries("show").status_code == 401
    gm("note Reused\ncharacter Another --roll")
    assert late("roll 1d6") and late.tries("luck Another").status_code == 403
    lobby(served, "/put-back", {"file": f"{path.name}.removed"})
    assert notes(Client.of(served.links([*served.tables.values()][-1]))) == ["First", "Second"]


def test_a_backup_of_a_campaign_that_another_file_holds_gets_links_of_its_own(tmp_path):
    with serving(tmp_path) as served:
        path, gm = opened(served)
        served.keeper.run()
        gm("note Second")
        served.remove(*served.tables.values())
        opened(served)
        lobby(served, "/put-back", {"file": f"{path.name}.removed"})
        restore(served, path, -1)
        assert len(served.tables) == 2 and notes(gm) == ["First", "Second"]


@pytest.mark.parametrize("harm", [damage, os.unlink])
def test_a_file_lost_between_evenings_is_restored_with_the_latest_links(tmp_path, harm):
    with serving(tmp_path) as served:
        path, gm = opened(served)
        served.keeper.run()
        ann = gm.invite("Ann")
    harm(path)
    with serving(tmp_path) as served:
        assert f'data-backups="{path.name}"' in lobby(served)["html"]
        restore(served, path, -1)
        assert notes(moved_to(served, gm)) == ["First"] and moved_to(served, ann)("roll 1d6")


def test_only_a_listed_backup_of_a_listed_campaign_is_restored(served):
    path, _ = opened(served)
    served.keeper.run()
    name = backups_of(path)[0].path.name
    for file, wanted in (
        (f"../{path.parent.name}/{path.name}", name),
        (path.name, f"../{path.name}"),
    ):
        assert "any more" in lobby(served, "/backups", {"file": file, "name": wanted})["error"]
    assert http.get(f"{served.address.local}/lobby/backups?file={path.name}").status_code == 401


def test_a_failure_is_told_once_and_play_goes_on(served, caplog):
    path, gm = opened(served)
    (blocker := Path(f"{path}.backups")).touch()
    for _ in range(2):
        served.keeper.run()
        gm("roll 1d6")
    assert f"No backup of {path.name}" in lobby(served)["html"]
    assert caplog.text.count(f"No backup of {path.name}") == 1
    for viewer in (gm, gm.invite("Ann")):
        with viewer.stream("~/live") as events:
            assert ("No backup" in str(next(events))) == (viewer is gm)
    blocker.unlink()
    served.keeper.run()
    assert f"No backup of {path.name}" not in lobby(served)["html"]


@pytest.mark.parametrize("damage_by", [shutil.copyfile, shutil.move])
@pytest.mark.parametrize("mend_by", [shutil.copyfile, shutil.move])
def test_a_sound_file_put_back_is_served_at_once(served, tmp_path, damage_by, mend_by):
    path, gm = opened(served)
    sound, broken = (shutil.copy(path, tmp_path / name) for name in ("sound", "broken"))
    damage(broken)
    damage_by(broken, path)
    assert not gm.tries("roll 1d6").is_success and "is damaged" in lobby(served)["html"]
    mend_by(sound, path)
    assert gm("roll 1d6") and "is damaged" not in lobby(served)["html"]


def test_a_file_that_was_damaged_at_the_start_is_served_once_it_is_mended(tmp_path):
    with serving(tmp_path) as served:
        path, gm = opened(served)
    damage(path)
    with serving(tmp_path) as served:
        shutil.copyfile(backups_of(path)[0].path, path)
        assert notes(moved_to(served, gm)) == ["First"]


def test_a_file_upgraded_while_it_is_served_is_left_alone(served):
    path, gm = opened(served)
    served.keeper.run()
    gm("note Second")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    served.keeper.run(apart=timedelta())
    for refusal in (gm.tries("roll 1d6").json(), restore(served, path)):
        assert "newer Rollkeeper" in refusal["error"]
    listed = lobby(served)["html"]
    assert "newer Rollkeeper" in listed and f'data-backups="{path.name}"' not in listed
    assert path.read_bytes() == before and len(backups_of(path)) == 1
