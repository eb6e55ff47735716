import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rollkeeper.errors import StorageError
from rollkeeper.play.editing.verbs import Title
from rollkeeper.referee.command_line import read_line
from rollkeeper.storage import database
from rollkeeper.storage.store import Store
from terminal import run, script

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def alter(path, statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statements)


def foreign_with_a_log(path):
    """As another program leaves its database when it crashes."""
    with closing(sqlite3.connect(path.with_name("theirs"))) as db:
        db.executescript("CREATE TABLE a (b); PRAGMA journal_mode = WAL; INSERT INTO a VALUES (1)")
        for ending in ("", "-wal"):
            shutil.copy(path.with_name(f"theirs{ending}"), f"{path}{ending}")


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


HARMS = {
    "empty": (rewrite(lambda raw: b""), "not a Rollkeeper campaign"),
    "text": (rewrite(lambda raw: b"Dear diary\n" * 99), "not a Rollkeeper campaign"),
    "foreign": (foreign_with_a_log, "not a Rollkeeper campaign"),
    "newer": (lambda path: alter(path, "PRAGMA user_version = 99"), "newer Rollkeeper"),
    "cut off": (rewrite(lambda raw: raw[: len(raw) // 2]), "damaged"),
    "zeroed page": (rewrite(lambda raw: raw[:12288] + bytes(4096) + raw[16384:]), "damaged"),
    "changed value": (rewrite(lambda raw: raw.replace(b'"luck":4', b'"luck":6')), "damaged"),
    "broken text": (rewrite(lambda raw: raw.replace(b"Kaylia", b"Kay\xff\xffa")), "damaged"),
    "missing table": (lambda path: alter(path, "DROP TABLE records"), "damaged"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_foreign_or_newer_file_is_refused_and_left_untouched(harm, solar):
    (disable_weapon, cause), path = HARMS[harm], solar.store.path
    solar.store.close()
    disable_weapon(path)
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    for words in (["show"], ["luck", "Kaylia"], ["export", path.with_name("out.json")]):
        ran = run(["-c", path, *words])
        assert ran.status == 2 and cause in ran.err and ran.err.count("\n") == 1
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def test_sheets_that_differ_from_the_log_are_rebuilt_from_it(solar):
    path, records = solar.store.path, solar.records()
    alter(path, "DELETE FROM records WHERE id = 2; UPDATE records SET body = '{}' WHERE id = 1")
    assert "verify --rebuild" in run(["-c", path, "verify"]).err
    assert run(["-c", path, "--json", "verify", "--rebuild"]).answer["rebuilt"]
    with closing(Store(path)) as solar.store:
        assert solar.records() == records


@pytest.mark.parametrize("statement", ["DELETE FROM entries", "UPDATE entries SET verb = 'x'"])
def test_the_log_is_append_only(statement, solar):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        alter(solar.store.path, statement)


def test_a_value_that_could_not_be_read_back_is_never_saved(solar, monkeypatch):
    monkeypatch.setattr(Title, "run", lambda _, s: s.state.update(s.state.play, title=None))
    with pytest.raises(TypeError):
        solar("title Anything")
    assert solar.store.latest() == 4 and solar.store.verify(rebuild=False)


def test_ctrl_c_as_a_write_begins_leaves_later_actions_saved(solar, monkeypatch):
    def interrupted(db):
        db.execute("BEGIN IMMEDIATE")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(database, "begin_writing", interrupted)
        solar("note Lost")
    solar("note Kept")
    assert run(["-c", solar.store.path, "notes"]).out == "5: Kept\n"


def test_a_file_that_stays_locked_is_refused(solar, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.02)
    with closing(sqlite3.connect(solar.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        solar.refuses("roll 1d6", StorageError)
    assert solar("roll 1d6")["entry"] == 5


@posix
def test_a_file_replaced_while_open_takes_no_more_actions(solar):
    path = solar.store.path
    shutil.copy(path, path.with_name("copy")).replace(path)
    assert "moved or replaced" in solar.refused("roll 1d6")


def test_threads_share_a_store_and_a_repeated_request_applies_once(hits):
    def harm(number):
        return hits.referee.perform(read_line("harm Ogre 1"), request=str(number // 2))

    with ThreadPoolExecutor(4) as pool:
        assert len({answer.result["entry"] for answer in pool.map(harm, range(20))}) == 10
    assert hits("show Ogre")["hp"] == 50


def test_kills_during_writes_lose_no_answered_action():
    assert script("kills.py", "--kills", "4").startswith("4 kills")


def test_two_processes_writing_at_once_both_succeed():
    assert "each of 200 actions" in script("writers.py", "--actions", "100", "--no-server")


@posix
def test_a_full_disk_refuses_and_loses_nothing():
    assert script("full_disk.py", "--steps", "2").startswith("2 times")


@pytest.mark.parametrize("coarse_times", [False, True])
def test_a_copy_of_as_many_entries_over_an_open_file_loses_none(solar, coarse_times, monkeypatch):
    path = solar.store.path
    copy = shutil.copy(path, path.with_name("copy.rollkeeper"))
    run(["-c", copy, "set", "Kaylia", "luck", "1"])
    solar("set Kaylia luck 2")
    if coarse_times:
        was = database.stamp(path)
        monkeypatch.setattr(database, "stamp", lambda _: was)
    shutil.copyfile(copy, path)
    assert coarse_times or solar("show Kaylia")["luck"] == 1
    assert solar("set Kaylia luck 3")["text"].endswith("(it was 1).")
    assert solar.store.latest() == 6 and solar.store.verify(rebuild=False)


def test_a_campaign_of_another_game_copied_over_an_open_file_is_refused(solar, hits):
    shutil.copyfile(hits.store.path, solar.store.path)
    with pytest.raises(database.ReplacedError):
        solar("roll 1d6")
