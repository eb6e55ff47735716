"""The games stand behind one value each, and neither needs the other."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from graphlib import TopologicalSorter

import grimp
import pytest

from formats import FOLDER
from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.action import Action
from rollkeeper.model.records import PlayState
from rollkeeper.play.notes import Notes
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store, write_setting
from terminal import ROOT, run

SOURCE = ROOT / "src/rollkeeper"


@pytest.mark.parametrize(
    ("game", "gone", "other"), [("solar", "arc", "hits"), ("hits", "solar", "solar")]
)
def test_with_one_games_folder_deleted_the_other_plays(tmp_path, game, gone, other):
    shutil.copytree(SOURCE, tmp_path / "rollkeeper", ignore=shutil.ignore_patterns(gone))
    evening = (FOLDER / f"{game}.txt").read_text("utf-8").splitlines()
    # The script's rolls are chance here, so a later line may find nothing to act on.
    script = "\n".join([f"new a --game {game}", *evening, "journal", "sheets", "help", "verify"])
    done = subprocess.run(
        [sys.executable, "-m", "rollkeeper", "play", "-", "--keep-going"],
        input=script, cwd=tmp_path, capture_output=True, text=True,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )  # fmt: skip
    assert done.stderr.count(f"The game {other} cannot be loaded") == 1
    assert "Traceback" not in done.stderr and done.stderr.count("\n") < 10
    assert "is sound, with" in done.stdout


def test_a_command_in_a_campaign_loads_no_other_game(hits):
    program = (
        "import atexit, sys, rollkeeper.cli as cli;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); cli.main()"
    )
    words = ["-c", hits.store.path, "strike", "Brann", "Ogre"]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    assert "games.arc" in done.stderr and "games.solar" not in done.stderr


def test_a_campaign_whose_game_is_missing_is_refused_untouched(solar):
    path = solar.store.path
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        write_setting(db, "start", {"id": 0, "game": "chess"})
    before, ran = path.read_bytes(), run(["-c", path, "note", "Check"])
    assert ran.status == 2 and '"chess", which is missing' in ran.err
    assert path.read_bytes() == before


class Rival(Action):
    verb = Notes.verb


def test_a_verb_that_is_taken_is_an_error_and_no_replacement(monkeypatch):
    monkeypatch.setattr(catalog, "_defined_in", lambda _: [Rival])
    with pytest.raises(TypeError, match="both have the verb notes"):
        catalog._extended({"notes": Notes}, ["any"])


def test_another_games_bare_numbers_are_answered_outside_the_campaign(solar):
    before, ran = (
        solar.store.latest(),
        run(["-c", solar.store.path, "--json", "strike", "2d60", "2d20"]),
    )
    assert "outcome" in ran.answer and solar.store.latest() == before
    for line in ("strike 2d60 2d20", "rule dodges off"):
        solar.refused(line)


def test_another_games_rule_in_an_old_file_counts_for_nothing(solar):
    story = PlayState(id=0, game="solar", rules={"hit_chart": "1:9", "dodges": False})
    with closing(Store.create(solar.store.path.with_name("old.rollkeeper"), story)) as store:
        assert Referee(store).perform(read_line("roll 1d20 hits --faces 20")).result["total"] == 2


def test_no_module_imports_itself_by_way_of_others():
    """Type-only and late imports count. The linter's layers see only circles between folders."""
    graph = grimp.build_graph("rollkeeper", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules) > 100
