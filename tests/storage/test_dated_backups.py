import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest

from rollkeeper.errors import StorageError
from rollkeeper.seats import seating
from rollkeeper.storage import database
from rollkeeper.storage.dated_backups import back_up, backups_of, restoring
from rollkeeper.storage.store import Store

START = datetime(2030, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
def play(campaign):
    play = campaign("hits")
    seating.open_table(play.store)
    play("note First")
    return play


def at(minutes):
    return START + timedelta(minutes=minutes)


def actions_in(path):
    with closing(Store(path)) as store:
        assert store.verify(rebuild=False)
        return store.latest()


def test_one_is_made_only_after_play_and_a_quarter_of_an_hour(play, campaign):
    unplayed, path = campaign("hits").store, play.store.path
    seating.open_table(unplayed)
    back_up(unplayed.path, START)
    assert backups_of(unplayed.path) == []
    for minutes, line in ((0, ""), (60, ""), (61, "note A"), (62, "note B"), (76, "")):
        if line:
            play(line)
        back_up(path, at(minutes))
    made = [(each.time, actions_in(each.path)) for each in backups_of(path)]
    assert made == [(at(76), 3), (at(61), 2), (at(0), 1)]
    if sys.platform != "win32":
        newest = backups_of(path)[0].path
        assert (newest.stat().st_mode | newest.parent.stat().st_mode) & 0o077 == 0


def test_a_long_evening_leaves_earlier_weeks_and_other_files(play):
    path, week = play.store.path, 7 * 24 * 60
    back_up(path, START)
    first = backups_of(path)[0]
    others = [
        shutil.copy(first.path, first.path.with_name(name))
        for name in (f"keep {first.path.name}", first.path.name.replace(first.table, "0" * 10))
    ]
    for minutes in (*range(week, 20 * week, week), *range(20 * week, 20 * week + 150, 15)):
        play("roll 1d6")
        back_up(path, at(minutes))
    kept = [each.time for each in backups_of(path) if each.table == first.table]
    assert len(kept) <= 9 and {at(19 * week), at(18 * week)} <= set(kept)
    assert min(kept) < at(13 * week) and all(each.exists() for each in others)


def test_backups_dated_by_a_fast_clock_hold_up_no_others(play):
    for minutes in (*(10**6 * n for n in range(1, 5)), 0):
        play("roll 1d6")
        back_up(play.store.path, at(minutes))
    assert backups_of(play.store.path)[-1].time == START


def test_two_in_one_second_are_both_kept_and_not_repeated(play):
    for _ in range(2):
        play("roll 1d6")
        for _ in range(2):
            back_up(play.store.path, START, timedelta())
    assert [actions_in(each.path) for each in backups_of(play.store.path)] == [3, 2]


def test_none_is_made_of_a_file_that_is_damaged_where_play_does_not_read(play):
    path = play.store.path
    play("roll '1d6 # xyzzy'\nroll 1d6")
    back_up(path, START)
    before = backups_of(path)
    path.write_bytes(path.read_bytes().replace(b"xyzzy", b"plugh"))
    play("roll 1d6")
    with pytest.raises(StorageError, match="damaged"):
        back_up(path, at(60))
    assert list(before[0].path.parent.iterdir()) == [before[0].path]


def test_actions_are_saved_in_the_middle_of_a_copy_which_gives_way(play, monkeypatch):
    class Interrupted(sqlite3.Connection):
        def backup(self, target, *, pages, progress):
            def step(*where):
                if lines:
                    play(lines.pop())
                progress(*where)

            super().backup(target, pages=pages, progress=step)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
    monkeypatch.setattr(database, "_STEP", 1)
    monkeypatch.setattr(database, "PATIENCE", 0)
    lines = ["roll 1d6"] * 25
    with pytest.raises(StorageError, match="too busy"):
        back_up(play.store.path, START)
    back_up(play.store.path, START)
    assert actions_in(backups_of(play.store.path)[0].path) == 26


def test_the_last_of_the_disk_is_left_for_play(play, monkeypatch):
    usage = shutil.disk_usage(play.store.path.parent)._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(StorageError, match="nearly full"):
        back_up(play.store.path, START)


def test_a_crashed_files_journal_is_not_played_into_the_restored_one(play):
    path = play.store.path
    back_up(path, START)
    play("note Second")
    with play.store.transaction(write=True) as db:
        db.execute("PRAGMA cache_size = 1")  # makes SQLite write before the commit
        play(f"note {'x' * 9000}\n" * 5)
        journal = Path(f"{path}-journal").read_bytes()
    play.store.close()
    path.write_bytes(damaged := path.read_bytes().replace(b"Roll", b"????", 1))
    Path(f"{path}-journal").write_bytes(journal)
    with restoring(path, backups_of(path)[0]):
        pass
    assert actions_in(path) == 1
    assert Path(f"{path}.removed").read_bytes() == damaged
    assert Path(f"{path}.removed-journal").read_bytes() == journal


def test_a_damaged_backup_replaces_nothing(play):
    path = play.store.path
    back_up(path, START)
    (backup,), before = backups_of(path), path.read_bytes()
    with closing(sqlite3.connect(backup.path)) as db:
        db.executescript("UPDATE records SET checksum = 0")
    with pytest.raises(StorageError, match="damaged"), restoring(path, backup):
        pass
    assert path.read_bytes() == before
