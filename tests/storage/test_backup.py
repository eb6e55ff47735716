import hashlib
import io
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playing import CAST, Playing
from rollkeeper import RollkeeperError
from rollkeeper.errors import LimitError, StorageError
from rollkeeper.model.entry import FORMAT
from rollkeeper.model.records import Record
from rollkeeper.play.editing.verbs import Title
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage import backup, json_stream
from rollkeeper.storage.backup import export_chunks, restore
from rollkeeper.storage.files import drafted
from rollkeeper.storage.store import Store, write_setting

EVENINGS = {
    "solar": "note Zoë 砂 🎲 --secret\nattack Kaylia Void --faces 8\nanswer\nluck Fhet --faces 6\n"
    "overrule lucky\nnote Gone\nundo\nredo\nremove Fhet\nroll 1d6\nundo\nundo",
    "hits": "weapon Brann axe --type cutting\nstrike Brann Ogre --faces 60,45,12,45\nround\n"
    "strike Ogre Brann --faces 1,1,1,...\nnote Rain\nundo\nundo",
}


def exported(store):
    return "".join(export_chunks(store))


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    play = Playing(tmp_path_factory.mktemp("source") / "a.rollkeeper", "solar")
    with closing(play.store):
        play(CAST["solar"] + EVENINGS["solar"])
        return exported(play.store)


def restored(raw, folder):
    restore(io.BytesIO(raw), folder / "restored.rollkeeper")
    return closing(Store(folder / "restored.rollkeeper"))


def refusal(raw, folder):
    with pytest.raises(RollkeeperError) as refused:
        restore(io.BytesIO(raw), folder / "restored.rollkeeper")
    assert not list(folder.iterdir())
    return str(refused.value)


def signed(document):
    """With the digest that docs/api.md describes."""
    values = [document["start"], *document["entries"], *document["records"], *document["images"]]
    text = "".join(json.dumps(v, ensure_ascii=False, separators=(",", ":")) + "\n" for v in values)
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return json.dumps(document | {"sha256": digest}).encode()


@pytest.mark.parametrize("game", EVENINGS)
def test_a_restored_campaign_has_the_same_state_log_and_undo_history(
    game, request, tmp_path, monkeypatch
):
    monkeypatch.setattr(backup, "_BATCH", 2)
    play = request.getfixturevalue(game)
    play(EVENINGS[game])
    with restored(exported(play.store).encode(), tmp_path) as copy:
        assert exported(copy) == exported(play.store)
        for line in ["redo", "redo", *["undo"] * 7]:
            assert Referee(copy).perform(read_line(line)).as_json() == play(line)
            assert copy.state().all(Record) == play.records()


def test_an_empty_campaign_comes_back(campaign, tmp_path):
    with restored(exported(campaign("hits").store).encode(), tmp_path) as copy:
        assert (copy.latest(), copy.state().play.game) == (0, "hits")


def test_a_new_kind_of_record_is_carried(solar, tmp_path, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Chart(Record):
        rows: tuple[tuple[int, str], ...]
        on_demand = True

    rows = tuple((number, "Rain") for number in range(9000))
    monkeypatch.setitem(solar.store.game.kinds, "chart", Chart)
    monkeypatch.setattr(Title, "run", lambda _, scene: scene.state.add(Chart, rows=rows))
    solar("title Anything")
    with restored(exported(solar.store).encode(), tmp_path) as copy:
        assert copy.state().all(Chart) == [Chart(id=5, rows=rows)]


def test_settings_stay_out_of_an_export(solar):
    with solar.store.transaction(write=True) as db:
        write_setting(db, "seats", {"token": "open-sesame"})
    assert "sesame" not in exported(solar.store)


def test_play_goes_on_during_an_export_which_stays_one_moment(solar, monkeypatch):
    monkeypatch.setattr(backup, "_CHUNK", 1)
    before, chunks = exported(solar.store), []
    with closing(Store(solar.store.path)) as reader:
        for chunk in export_chunks(reader):
            chunks.append(chunk)
            solar("harm Kaylia 1")
    assert len(chunks) > 9 and "".join(chunks) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_may_be_respaced_and_saved_by_windows(encoding, export, tmp_path, monkeypatch):
    monkeypatch.setattr(json_stream, "_BLOCK", 7)
    text = json.dumps(json.loads(export), indent=2, ensure_ascii=encoding == "utf-8-sig")
    with restored(text.replace("\n", "\r\n").encode(encoding), tmp_path) as copy:
        assert exported(copy) == export


@pytest.mark.parametrize("order", [sorted, reversed])
def test_the_keys_of_an_export_may_come_in_any_order(order, export, tmp_path):
    document = json.loads(export)
    with restored(json.dumps({k: document[k] for k in order(document)}).encode(), tmp_path) as copy:
        assert exported(copy) == export


def test_nothing_is_saved_or_exported_that_could_not_be_restored(solar, monkeypatch):
    long_note = "note " + "x" * 5000
    solar(long_note)
    monkeypatch.setattr("rollkeeper.storage.store.LONGEST_ENTRY", 4000)
    monkeypatch.setattr(backup, "LARGEST_VALUE", 4500)
    solar.refuses(long_note, LimitError)
    assert solar("undo")["entry"] == 6
    with pytest.raises(LimitError):
        exported(solar.store)


def test_the_draft_of_a_killed_program_is_cleared_after_a_day(export, tmp_path):
    dying = (
        "import os, sys, pathlib; from rollkeeper.storage.files import drafted\n"
        "with drafted(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    with drafted(tmp_path / "live.json") as live:
        subprocess.run([sys.executable, "-c", dying, tmp_path / "dead.json"])
        (dead,) = set(tmp_path.glob("*-draft")) - {live}
        os.utime(dead, (0, 0))
        with restored(export.encode(), tmp_path):
            assert list(tmp_path.glob("*-draft")) == [live]


def test_a_cut_off_export_is_refused(export, tmp_path):
    raw = export.encode().rstrip()
    for length in [*range(40, len(raw), 499), raw.index("砂".encode()) + 1, len(raw) - 1]:
        assert "cut off" in refusal(raw[:length], tmp_path)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (f'"version": {FORMAT}', '"version": 99', "newer Rollkeeper"),
        ("rollkeeper-campaign", "other", "does not begin as"),
        ("joins", "jolts", "changed since"),
        ('"faces":[8]', '"faces":[NaN]', "not valid JSON"),
        ('"entries"', '"log"', '"entries" is missing'),
        ('"}\n', '"}\n{}', "not valid JSON"),
    ],
)
def test_a_changed_export_is_refused(old, new, cause, export, tmp_path):
    assert cause in refusal(export.replace(old, new).encode(), tmp_path)


FAULTS = {
    "a gap in the log": lambda d: d["entries"].pop(2),
    "a log that ends early": lambda d: d["entries"].pop(),
    "a missing record": lambda d: d["records"].pop(),
    "an extra record": lambda d: d["records"].append(d["records"][0]),
    "a sheet that differs": lambda d: d["records"][1]["fields"].update(luck=6),
    "an undo of the future": lambda d: d["entries"][-1].update(target=99),
    "an undo stack past the end": lambda d: d["entries"][-1].update(undo_top=99),
    "an id handed out twice": lambda d: d["entries"][-1].update(last_id=1),
    "an unknown kind": lambda d: d["entries"][0]["changes"][0].update(kind="dragon"),
    "a repeated request": lambda d: [entry.update(request="a") for entry in d["entries"]],
    "half a character": lambda d: d["entries"][0].update(by="\ud800"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_an_inconsistent_export_is_refused_even_with_a_true_digest(fault, export, tmp_path):
    document = json.loads(export)
    assert json.loads(signed(document)) == document
    FAULTS[fault](document)
    sentence = refusal(signed(document), tmp_path)
    assert "damaged" in sentence and "changed since" not in sentence


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=60)
@given(st.randoms(use_true_random=False), st.sampled_from([None, -1, 0, 3, 10**30, "", [], {}]))
def test_any_value_anywhere_gives_a_sound_campaign_or_a_refusal(export, chance, value):
    document = json.loads(export)
    holder, key = chance.choice([each for each in places(document) if each[0] is not document])
    holder[key] = value
    with tempfile.TemporaryDirectory() as folder:
        try:
            opened = restored(signed(document), Path(folder))
        except RollkeeperError:
            assert not list(Path(folder).iterdir())
            return
        with opened as copy:
            assert copy.verify(rebuild=False)
            for line in ("show", "log", "redo", "undo", "undo", "show"):
                with suppress(RollkeeperError):
                    Referee(copy).perform(read_line(line))


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_one(export, hits):
    path = hits.store.path
    hits.store.close()
    before = path.read_bytes()
    for text, overwrite in ((export, False), (export[:-9], True)):
        with pytest.raises(RollkeeperError):
            restore(io.BytesIO(text.encode()), path, overwrite=overwrite)
        assert path.read_bytes() == before
    restore(io.BytesIO(export.encode()), path, overwrite=True)
    with closing(Store(path)) as copy:
        assert exported(copy) == export


def test_the_journal_of_a_crashed_namesake_is_not_played_into_a_restored_file(
    export, hits, tmp_path
):
    with hits.store.transaction(write=True) as db:
        db.execute("PRAGMA cache_size = 1")  # makes SQLite write before the commit
        hits(f"note {'x' * 9000}\n" * 5)
        journal = Path(f"{hits.store.path}-journal").read_bytes()
    (tmp_path / "restored.rollkeeper-journal").write_bytes(journal)
    with restored(export.encode(), tmp_path) as copy:
        assert exported(copy) == export


def test_an_export_that_revises_an_entry_which_does_not_stand_is_called_damaged(solar, tmp_path):
    solar("test Kaylia agility --faces 19\noverrule success")
    document = json.loads(exported(solar.store))
    document["entries"][-1]["taken_back"] = [len(document["entries"]) + 5]
    with restored(signed(document), tmp_path) as copy, pytest.raises(StorageError):
        Referee(copy).perform(read_line("recap"))


def test_a_recap_passes_over_a_restored_result_of_the_wrong_type(solar, tmp_path):
    solar("roll 1d6\nround")
    document = json.loads(exported(solar.store))
    document["entries"][-1]["result"]["round"] = "first"
    with restored(signed(document), tmp_path) as copy:
        assert Referee(copy).perform(read_line("recap")).as_json()["sections"] == []
