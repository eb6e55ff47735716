import inspect
import json
import re
import subprocess
import sys

from formats import RELEASED, pinned, saved
from rollkeeper import plugin
from rollkeeper.model.entry import FORMAT
from rollkeeper.model.installed_games import find_game
from terminal import ROOT


def test_what_a_release_saved_keeps_its_names():
    released = {line for line in pinned() if line.startswith(f"format-{RELEASED} ")}
    if FORMAT == RELEASED:
        assert saved() == released, "Raise FORMAT, and add a migration."
    kinds = re.findall(r"format-\d+ (solar|hits) (.+?):", "\n".join(released))
    assert kinds and [each for each in kinds if each[1] not in find_game(each[0]).kinds] == []


def test_every_member_in_the_tutorials_reference_exists():
    reference = (ROOT / "docs/new-game.md").read_text("utf-8").partition("## Reference")[2]
    members = re.findall(r"`([A-Z]\w+)\.(\w+)`", reference)
    for name, member in members:
        bases = getattr(plugin, name).__mro__
        assert any(member in {*vars(b), *inspect.get_annotations(b)} for b in bases), (name, member)
    functions = re.findall(r"`([a-z_]+)\(", reference)
    assert len(members) > 40 and functions and all(hasattr(plugin, each) for each in functions)


def test_the_action_in_contributing_works_as_one_file(solar, tmp_path):
    code, *_ = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text("utf-8"))
    (tmp_path / "meditation.py").write_text(code)
    program = (
        "import rollkeeper.games.solar.luck as solar, rollkeeper.cli as cli;"
        f"solar.__path__.append({str(tmp_path)!r}); cli.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "-c", solar.store.path, "--json", "play", "-"],
        input="set Kaylia sanity 5\nmeditate k --odds\nmeditate k --faces 2\noverrule --total 3",
        capture_output=True,
        text=True,
    )
    _, odds, rolled, overruled = map(json.loads, done.stdout.splitlines())
    assert (odds["mean"], rolled["sanity"], overruled["sanity"]) == ("2", 7, 8)
