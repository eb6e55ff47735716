import gc
import importlib
import itertools
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from playing import CAST, Playing
from rollkeeper.seats.visibility import GAME_MASTER
from serving import serving
from terminal import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Searching thousands of collected tests for garbage, again and again, would slow them all.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and (mark := item.get_closest_marker("posix")):
        pytest.skip(mark.args[0])


@pytest.fixture(autouse=True)
def _no_campaign_of_the_users(monkeypatch, tmp_path):
    monkeypatch.delenv("ROLLKEEPER_CAMPAIGN", raising=False)
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "state"))


@pytest.fixture
def campaign(tmp_path):
    """Makes empty campaigns: campaign("solar") or campaign("hits", seed=3)."""
    made, numbers = [], itertools.count(1)

    def make(game, seed=1):
        made.append(Playing(tmp_path / f"{game}-{next(numbers)}.rollkeeper", game, seed))
        return made[-1]

    yield make
    for each in made:
        each.store.close()


@pytest.fixture
def solar(campaign):
    play = campaign("solar")
    play(CAST["solar"])
    return play


@pytest.fixture
def hits(campaign):
    play = campaign("hits")
    play(CAST["hits"])
    return play


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("campaigns")) as served:
        yield served


@pytest.fixture
def played():
    """Plays many lines with one write to the disk."""

    def run(play, lines, seat=GAME_MASTER):
        with play.store.transaction(write=True):
            play(lines, seat)

    return run


def _forget_the_installed_games():
    for module in [m for name, m in sys.modules.items() if name.startswith("rollkeeper.")]:
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()
    # These list the games as they are imported.
    for name in sys.modules.keys() & {"rollkeeper.bot.campaigns", "rollkeeper.cli.campaigns"}:
        importlib.reload(sys.modules[name])


@pytest.fixture(scope="session")
def _tinderbox_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder, ROOT / "examples/tinderbox"], check=True)
    return folder


@pytest.fixture
def tinderbox(_tinderbox_folder):
    """The example game, installed by pip for this one test."""
    sys.path.append(str(_tinderbox_folder))
    _forget_the_installed_games()
    yield
    sys.path.remove(str(_tinderbox_folder))
    _forget_the_installed_games()


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test often waits."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def fight(solar):
    solar("remove Void\nopponent Goblin --hd 1 --count 2\nturn\nturn")
    return solar


@pytest.fixture
def brawl(campaign):
    play = campaign("hits")
    play("""
        fighter Mira --dice 2d60 --hp 50 --side heroes
        fighter Troll --dice 3d40 --side foes
        fighter Gob --dice 2d20 --side foes
        turn
    """)
    return play


@pytest.fixture
def blocking(fight):
    fight("item Kaylia shield\nauto --faces 1,15")
    return fight
