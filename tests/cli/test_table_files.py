"""table check, import and export."""

from pathlib import Path

import pytest

from terminal import run

ROWS = [{"low": 1, "high": 95, "text": "=Sand"}, {"low": 96, "high": None, "text": "A worm"}]
DUNES = [{"name": "dunes", "die": "1d100", "rows": ROWS}]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dunes.csv").write_text("d100;Result\n01-95;=Sand\n96+;A worm\n")


def test_checking_needs_no_campaign():
    answer = run("--json table check dunes.csv").answer
    assert (answer["tables"], answer["warnings"]) == (DUNES, [])
    assert "A worm" in run("table check -", stdin=Path("dunes.csv").read_bytes()).out


def test_importing_a_name_again_is_refused_whole_unless_told_to_overwrite():
    run("new a")
    assert run("--json table import dunes.csv").answer["tables"] == DUNES
    Path("two.md").write_text("# Oasis\n- Water\n- Dates\n\n# Dunes\n- Wind\n- Sun\n")
    assert run("table import two.md").status == 2
    assert [each["name"] for each in run("--json tables").answer["tables"]] == ["dunes"]
    run("table import two.md --overwrite")
    assert run("--json draw dunes --faces 1").answer["rows"] == ["Wind"]


@pytest.mark.parametrize("name", ["out.csv", "out.md", "out.json"])
def test_an_export_reads_back_the_same_and_overwrites_nothing_unasked(name):
    run("new a"), run("table import dunes.csv")
    Path(name).write_text("mine")
    assert (run(f"table export {name}").status, Path(name).read_text()) == (2, "mine")
    run(f"table export {name} --overwrite")
    assert run(f"--json table check {name}").answer["tables"] == DUNES


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("table export a.rollkeeper --format csv --overwrite", "a.csv"),
        ("table export out.txt", "--format"),
        ("table export out.csv", "no tables"),
        ("table export --built-in --name loot", "Severity"),
        ("table import missing.csv", "cannot be read"),
    ],
)
def test_a_refusal_names_the_fix(line, words):
    run("new a")
    ran = run(line)
    assert ran.status == 2 and words in ran.err


def test_the_built_in_tables_need_no_campaign():
    assert "built-in hit-self" in run("table export --built-in --name melee --format csv").out
