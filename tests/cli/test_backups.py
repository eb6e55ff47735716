import pytest

from terminal import run


def test_a_campaign_goes_out_and_comes_back(desert):
    assert run("--json export saved.json").answer["file"] == "saved.json"
    assert run("--json restore saved.json copy").answer["entries"] == 4
    assert run("restore - piped", run("-c desert export -").out.encode()).status == 0
    logs = [run(f"--json -c {name} log").answer for name in ("desert", "copy", "piped")]
    assert logs[0] == logs[1] == logs[2]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("export saved.json", "add --overwrite"),
        ("export desert.rollkeeper --overwrite", "call it desert.json"),
        ("export sub --overwrite", "already exists"),
        ("export desert.rollkeeper-journal", "name for a campaign"),
        ("characters export Kaylia other.rollkeeper --overwrite", "call it other.json"),
        ("encounters export other.rollkeeper --format csv", "call it other.csv"),
        ("restore saved.json desert.rollkeeper-journal", "delete it"),
        ("new desert.rollkeeper-journal", "delete it"),
        ("restore saved.json desert", "add --overwrite"),
        ("restore saved.json saved.json --overwrite", "the file being copied"),
        ("restore desert.rollkeeper saved.json --overwrite", "does not begin as"),
        ("restore missing.json other", "cannot be read"),
    ],
)
def test_no_file_is_replaced_by_mistake(line, cause, desert, folder):
    run("export saved.json")
    (folder / "sub").mkdir()
    before = {path: path.is_file() and path.read_bytes() for path in folder.iterdir()}
    assert cause in run(line).err
    assert {path: path.is_file() and path.read_bytes() for path in folder.iterdir()} == before


def test_a_dash_prints_a_character_and_names_no_file(desert, folder):
    assert run("characters export Kaylia -").out == run("character-file Kaylia").out
    assert list(folder.iterdir()) == [desert]


def test_a_script_can_go_back_to_a_backup_of_its_own_campaign(desert):
    lines = b"export a.json\nremove Kaylia\nrestore a.json desert --overwrite\nluck Kaylia\n"
    assert run("--json play -", lines).answers[-1]["entry"] == 5
