"""The Mac's launcher, and the script behind it and make run, with stand-ins for pip and the table.

scripts/wine.py tries the launcher for Windows, with the real ones.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from terminal import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX shell.")
MAC = "Rollkeeper for Mac.command"
OLD = '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6\n'
VENV = """import os, sys
os.execv(sys.executable, [sys.executable, "-I", "-m", "venv", "--without-pip", sys.argv[1]])
"""
PIP = """import os, pathlib, sys, sysconfig, time
if said := os.environ.get("FAILS"):
    sys.exit(said)
site = pathlib.Path(sysconfig.get_path("purelib"))
(site / "msgspec.py").touch()
(site / "_editable_impl_rollkeeper.pth").write_text(os.path.abspath("src"))
while os.path.exists("slow"):
    time.sleep(0.02)
"""
TABLE = "import glob, sys; print('The table:', *sys.argv[1:], glob.glob('*.rollkeeper'))"
OPENED, SETTING_UP = "The table: serve []", "Setting Rollkeeper up"
OFFLINE = "WARNING: Retrying after connection broken by 'NewConnectionError'"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text), path.chmod(0o755)


class Download:
    def __init__(self, home):
        self.home, self.folder = home, home / "Zoë's games (1)"
        (self.folder / "scripts").mkdir(parents=True)
        for name in (MAC, "scripts/start.py", "pyproject.toml", "requirements-dev.txt"):
            shutil.copy(ROOT / name, self.folder / name)
        write(self.folder / "src/rollkeeper/__main__.py", TABLE)
        write(home / "stand-ins/venv.py", VENV), write(home / "stand-ins/pip.py", PIP)
        write(home / "bin/python3", OLD)
        (home / "bin/python3.12").symlink_to(Path(sys.executable).resolve())
        (home / "bin/dirname").symlink_to(shutil.which("dirname"))

    def begin(self, *words, stdin=subprocess.DEVNULL, **changes):
        paths = {"PATH": str(self.home / "bin"), "PYTHONPATH": str(self.home / "stand-ins")}
        streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [self.folder / MAC, *words]
        return subprocess.Popen(
            command, cwd=self.folder, env=paths | changes, start_new_session=True, **streams
        )

    def __call__(self, *words, status=0, **changes):
        launcher = self.begin(*words, **changes)
        shown = launcher.communicate()[0].decode()
        assert launcher.returncode == status and "Traceback" not in shown, shown
        return shown


def wait_for(words, launcher):
    shown = b""
    while words.encode() not in shown:
        shown += (more := launcher.stdout.read1())
        assert more, shown


@pytest.fixture
def start(tmp_path):
    return Download(tmp_path)


def test_it_sets_up_once_and_then_only_for_a_new_version(start):
    first = start("--lan")
    assert SETTING_UP in first and "The table: serve --lan" in first
    assert SETTING_UP not in start()
    (extra := start.folder / ".venv/a game of the user's").touch()
    write(start.folder / "pyproject.toml", "# newer")
    assert "Connect, and start again" in start(FAILS=OFFLINE, status=1)
    assert SETTING_UP in start() and extra.exists()
    assert SETTING_UP in start("--set-up", "dev")
    assert start("--set-up", "dev") == start("--set-up") == ""


def test_a_failure_that_is_not_the_networks_is_shown(start):
    shown = start(FAILS="No space left on device", status=1)
    assert "No space left" in shown and "setup.log" in shown and "Connect" not in shown
    assert OPENED in start()


def test_a_moved_folder_opens_offline_and_make_mends_its_commands(start):
    start()
    start.folder = start.folder.rename(start.home / "moved")
    assert OPENED in start(FAILS=OFFLINE)
    assert SETTING_UP in start("--set-up")


def test_a_replaced_python_is_noticed(start):
    start()
    (python := start.folder / ".venv/bin/python").unlink()
    python.symlink_to("gone")
    assert OPENED in start()


def test_a_second_click_waits_and_starts_afresh_if_the_first_is_killed(start):
    (slow := start.folder / "slow").touch()
    with start.begin() as first:
        try:
            wait_for("installing ..", first)
            (half_done := start.folder / ".venv/half done").touch()
            second = start.begin()
            wait_for("Waiting for another window", second)
            assert half_done.exists()
        finally:
            os.killpg(first.pid, signal.SIGKILL)
            slow.unlink()
    assert OPENED in second.communicate()[0].decode() and not half_done.exists()


def test_campaigns_are_never_kept_in_the_download(start):
    (start.folder / "desert.rollkeeper").touch()
    shown = start()
    assert OPENED in shown and "To play desert.rollkeeper here, move them" in shown


def test_an_old_python_is_named_in_a_window_that_stays_open(start):
    keyboard, terminal = os.openpty()
    with start.begin(stdin=terminal, PYTHON="python3") as launcher:
        try:
            wait_for("Press Return", launcher)
            assert launcher.poll() is None
        finally:
            os.write(keyboard, b"\n")
    os.close(keyboard), os.close(terminal)
    shown = start(PYTHON="python3", status=1)
    assert "3.11 or later, and found Python 3.9.6" in shown and "python.org/downloads" in shown
    assert not (start.folder / ".venv").exists()


def test_a_launcher_on_its_own_asks_for_the_rest(start):
    shutil.rmtree(start.folder / "scripts")
    assert "Unpack the whole download" in start(status=1)


def test_the_launcher_for_windows_is_ascii_with_its_line_endings():
    text = (ROOT / "Rollkeeper for Windows.bat").read_bytes()
    assert text.isascii() and text.count(b"\n") == text.count(b"\r\n") > 0
