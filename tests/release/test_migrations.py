"""What each released format saved opens whole, plays on, and goes back to its start."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from formats import FOLDER, GAMES, RELEASED
from rollkeeper.errors import StorageError
from rollkeeper.model.codec import encode
from rollkeeper.model.entry import FORMAT, Standing
from rollkeeper.model.records import Combatant, Record, Taken
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.seating import Player, Seating
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER
from rollkeeper.storage.store import Store, write_setting
from terminal import run


def _up_to(latest):
    return pytest.mark.parametrize(
        "fixture",
        [FOLDER / f"format-{n}/{game}.rollkeeper" for n in range(1, latest + 1) for game in GAMES],
        ids=lambda path: f"{path.parent.name}-{path.stem}",
    )


each_fixture, each_older_fixture = _up_to(RELEASED), _up_to(FORMAT - 1)
COMMON = """
    note Afterwards
    note He limps. --title Captain
    reveal Captain
    clock Sequel --of 4
    tick Sequel
    say Onward.
    table-add "1-3 Dust; 4-6 Ash" --name Later --shared
    table-set Later --replacement off
    draw Later
    rule players-undo on
    prepared-add "name,like; Echo,Gnat" --name Afterwell
"""
# Each changes a record from before the upgrade, and makes one of every kind.
PLAY_ON = {
    "solar": """
        harm Mira 1
        rule gritty-criticals off
        character Newt --physique 9 --agility 9 --intellect 9 --willpower 9
        opponent Gnat --hd 1
        item Newt knife --damage 1d4
        effect Newt dazed
        vehicle Dhow --hull 20 --maneuverability 14 --targeting 12
        vehicle Raker --hull 40 --maneuverability 12 --targeting 12 --hd 1
        call luck Newt
        attack Newt Gnat --faces 20,...
    """,
    "hits": """
        fighter Newt --dice 2d60
        fighter Gnat --dice 2d20
        weapon Newt knife
        effect Newt dazed
        spar Newt Gnat
        strike Newt Gnat --faces 1,2,99
        answer --all
        rest
    """,
}
# The fields that format 1 gave one game's records only because the other game used them.
UNUSED = {
    ("solar", "item"): {"cost": 0, "forces_dodge": False},
    ("hits", "item"): {"durability": 3, "advanced": False, "wear": "fresh", "damage": ""},
    ("hits", "effect"): {"to": None},
}


@pytest.fixture
def old(tmp_path, fixture):
    return shutil.copy(fixture, tmp_path / "old.rollkeeper")


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def holds(now, then):
    """Whether all that was saved is still there. A later format may have added keys."""
    if isinstance(then, dict):
        then = {key: value for key, value in then.items() if key != "last_id_before"}
        return all(holds(now[key.replace("swing", "attack")], value) for key, value in then.items())
    return now == then


def assert_reads_as_in_format_1(entry, then):
    views = (entry_view(seat, Standing(entry)) for seat in (GAME_MASTER, ONLOOKER))
    whole, public = (view and view.as_json() for view in views)
    assert holds(whole, {key: then[key] for key in ("lines", "result", "throws", "by")})
    lines = then["lines"] if then["cover"] is None else then["cover"]
    said = " ".join(lines if then["circle"] is None else [])
    assert all(line[:-1] in said for line in (public["lines"] if public else []))
    if not entry.secret and all(line.audience is None for line in entry.lines):
        assert (public["text"] if public else "") == said


def as_saved(value):
    """With the notes that the upgrade made secret under their old name."""
    if isinstance(value, dict):
        moved = {"notes": value["gm_notes"] + value.get("notes", "")} if "gm_notes" in value else {}
        return {key: as_saved(each) for key, each in value.items() if key != "gm_notes"} | moved
    return list(map(as_saved, value)) if isinstance(value, list) else value


def assert_whole(path, saved):
    with closing(Store(path)) as store:
        assert store.verify(rebuild=False)
        for entry, then in zip(store.entries(1, store.latest()), saved["entries"], strict=True):
            if then.get("format", 1) > 2:
                assert holds(encode(entry) | {"format": then["format"]}, then)
            elif "format" in then:
                # These two served only format 2's way of overruling.
                asker = (then["replayed"] or {}).get("seat", "")
                kept = {k: v for k, v in then.items() if k not in ("intents", "replayed")}
                found = as_saved(encode(entry)) | {"format": then["format"]}
                assert holds(found, kept | {"asker": asker})
            else:
                assert_reads_as_in_format_1(entry, then)
        for record in saved["records"]:
            kind, fields = store.game.kinds[record["kind"]], record["fields"]
            found = encode(store.state().get(kind, fields["id"]))
            found = found if saved["version"] > 2 else as_saved(found)
            assert holds(UNUSED.get((store.game.id, record["kind"]), {}) | found, fields)


def play(path, script):
    return run(["-c", path, "--json", "play", "-", "--keep-going"], script.encode()).answers


@each_fixture
@pytest.mark.parametrize("source", ["file", "export", "export of the file"])
def test_it_opens_whole_plays_on_and_undoes_to_the_start(old, fixture, source):
    export = fixture.with_suffix(".json")
    saved = json.loads(export.read_text("utf-8"))
    if source == "export of the file":
        export = old.with_suffix(".json")
        assert run(["-c", old, "export", export]).status == 0
    if source != "file":
        assert run(["restore", export, old, "--overwrite"]).status == 0
    assert_whole(old, saved)
    answers = play(old, "redo\n" + PLAY_ON[fixture.stem] + COMMON + "round\njournal")
    assert [each["error"] for each in answers if "error" in each] == []
    with closing(Store(old)) as store:
        new = store.entries(len(saved["entries"]) + 1, store.latest())
        made = {change.kind for entry in new for change in entry.changes}
        assert made >= store.game.kinds.keys() - {"call", "taken"}
        assert store.verify(rebuild=False)
        backup, twin = old.with_name("backup.json"), old.with_name("twin.rollkeeper")
        assert run(["-c", old, "export", backup]).status == 0
        assert run(["restore", backup, twin]).status == 0
        with closing(Store(twin)) as restored:
            assert restored.state().all(Record) == store.state().all(Record)
        script = "undo\n" * store.latest()
        assert {each.get("error") for each in play(old, script)} == {
            None,
            "There is nothing to undo.",
        }
        # From format 3 on, undo leaves the title, and who has taken whom.
        left = [each for each in store.state().all(Record) if not isinstance(each, Taken)]
        assert left == [replace(store.start(), title=store.state().play.title)]
        assert store.verify(rebuild=False)
    assert version_of(old) == FORMAT


@each_fixture
def test_reading_and_a_refusal_leave_an_old_file_as_it_was(old, fixture):
    answers = play(old, "show\nlog\njournal\nverify\nfairness\nharm Nobody 1")
    assert ["error" in each for each in answers] == [False] * 5 + [True]
    assert old.read_bytes() == fixture.read_bytes()
    assert [each.name for each in old.parent.glob("*.rollkeeper*")] == [old.name]


@each_older_fixture
def test_the_first_change_leaves_a_copy_and_takes_no_other_files_name(old, fixture):
    version = version_of(old)
    taken = old.with_name(f"{old.name}.format-{version}")
    taken.write_text("Someone's")
    play(old, "note One\nnote Two")
    (copy,) = set(old.parent.glob("*.format-*")) - {taken}
    assert (version_of(old), version_of(copy), taken.read_text()) == (FORMAT, version, "Someone's")
    assert_whole(copy, json.loads(fixture.with_suffix(".json").read_text("utf-8")))


@_up_to(1)
def test_a_release_that_has_the_file_open_cannot_write_after_the_upgrade(old):
    with closing(sqlite3.connect(old)) as earlier:
        row = earlier.execute("SELECT body, checksum FROM entries").fetchone()
        play(old, "note One")
        with pytest.raises(sqlite3.IntegrityError, match="upgraded"):
            earlier.execute("INSERT INTO entries VALUES (999, 'note', NULL, NULL, ?, ?)", row)


def test_a_file_that_a_later_release_upgrades_while_it_is_open_is_refused(solar):
    with closing(sqlite3.connect(solar.store.path)) as later:
        later.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(StorageError, match=f"format {FORMAT + 1}"):
        solar("note One")


@each_older_fixture
def test_an_old_roll_is_overruled_or_the_refusal_says_why(old, fixture):
    with closing(Store(old)) as store:
        before = store.state().all(Record)
        rolls = [e for e in store.entries(1, store.latest()) if e.throws and "outcome" in e.result]
        done = 0
        for roll in rolls:
            for outcome in ("success", "miss", "lucky", "holds"):
                (answer,) = play(old, f"overrule {outcome} --entry {roll.number}")
                assert "damaged" not in answer.get("error", "")
                if "error" not in answer:
                    done += 1
                    play(old, "undo")
        assert done and store.state().all(Record) == before
        assert store.verify(rebuild=False)


@pytest.mark.parametrize("fixture", [FOLDER / "format-2/hits.rollkeeper"])
def test_whoever_was_played_before_the_upgrade_is_with_the_party(old, fixture):
    with closing(Store(old)) as store:
        foe = next(c for c in store.state().all(Combatant) if c.side == "raiders")
    with closing(sqlite3.connect(old)) as db, db:
        write_setting(
            db, "seating", encode(Seating(players=(Player("a", "Ann", plays=(foe.id,)),)))
        )
    assert play(old, f'note Upgraded\nshow "{foe.name}"')[-1]["stance"] == "party"
