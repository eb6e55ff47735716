"""What Windows refuses. Elsewhere its rules are switched on, or its answers given, by hand."""

import sys
from pathlib import Path

import pytest

from rollkeeper.campaign import Campaign
from rollkeeper.errors import StorageError
from rollkeeper.storage import folder as folders
from terminal import run

DEVICES = ["con", "PRN", "Aux", "nul", "com1", "COM9", "lpt1", "lpt³", "conin$", "CONOUT$"]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(folders, "WINDOWS", True)


@pytest.mark.parametrize("name", DEVICES)
def test_no_file_is_named_after_a_device(name, windows, desert, folder):
    for words in (
        ["new", name],
        ["new", f"{name} .old.rollkeeper"],
        ["new", f"{name}/desert"],
        ["export", f"{name}.json"],
        ["journal", name, "--overwrite"],
        ["restore", name, "copy"],
        ["play", name],
        ["-c", name, "log"],
        ["serve", name, "--no-browser", "--port", "0"],
        ["table", "import", f"{name}.csv"],
    ):
        assert f"keeps the name {name} for a device" in run(words).err, words
    for make in (lambda path: Campaign.create(path, "solar"), folders.made):
        with pytest.raises(StorageError, match="for a device"):
            make(Path(name))
    assert list(folder.iterdir()) == [desert]


@pytest.mark.parametrize("name", DEVICES)
def test_a_campaign_may_have_a_device_for_its_title(name, windows, folder):
    path = folders.free_path(folder, f"{name}!")
    Campaign.create(path, "solar", title=name).close()
    assert folders.campaigns_in(folder) == [path]


@pytest.mark.parametrize("name", ["act1:ruins", "why?", "a|b"])
def test_a_sign_that_windows_forbids_is_named(name, windows, folder):
    assert "Windows allows none of" in run(["new", name]).err
    assert not list(folder.iterdir())


@pytest.mark.parametrize("name", ["conan", "com10", "my.con", r"C:\games\aux-2", r"\\nas\rpg\a"])
def test_other_names_pass(name, windows):
    folders.check_name(Path(name))


def test_replacing_an_open_file_blames_the_file(desert, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    run("export saved.json")
    before = desert.read_bytes()
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    with Campaign.open(desert), Path("saved.json").open():
        for line in ("restore saved.json desert --overwrite", "export saved.json --overwrite"):
            assert "close any program that has it open" in run(line).err
    assert desert.read_bytes() == before and len(list(folder.iterdir())) == 2
