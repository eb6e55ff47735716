"""Run the Windows launcher, a served evening and the tests that need no browser, under Wine.

Usage: wine.py [--keep FOLDER] [--only launcher|evening|tests] [ARGUMENTS OF PYTEST]

It stands in for Windows and is not it. It needs Debian's wine and wine64, and micromamba, which
fetches Windows' Python. What is tried is a copy of the files that git tracks, as they are now.
"""

import argparse
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from install import ROOT, fetch, play_both_games
from trial import require

# Wine 8 lacks what Python 3.12 and recent wheels built with Rust call, so these are older.
PYTHON = "python=3.11"
OLDER = ["pydantic==2.7.0", "pydantic_core==2.18.1", "fastapi==0.135.0"]
OLDER += ["jsonschema==4.23.0", "rpds-py==0.18.0"]
# pip picks neither what only Windows needs, nor what a build does.
EXTRA = ["colorama", "tzdata", "editables", "setuptools"]
UNNEEDED = "ruff|mypy|import-linter|grimp|librt|ast_serialize|types-|playwright|axe|greenlet"
FOLDER = "Zoë's Łódź games (1) & more!"
LAUNCHER = ["cmd", "/c", "Rollkeeper for Windows.bat"]
RESETS = 100


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def pins() -> list[str]:
    replaced = "|".join(pin.partition("==")[0] + "==" for pin in OLDER)
    ours = (ROOT / "requirements-dev.txt").read_text().split()
    return [pin for pin in ours if not re.match(f"{UNNEEDED}|{replaced}", pin)] + OLDER


class Laptop:
    """A Wine prefix of its own, with Python where the installer from python.org puts it."""

    def __init__(self, home: Path) -> None:
        self.home, self.source, self.window = home, home / FOLDER, home / "window.txt"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_windows(home / "wheels"),
        }
        if not (home / "prefix").exists():
            subprocess.run(["wine", "wineboot", "--init"], env=self.environment, check=True)
            subprocess.run(["wineserver", "-w"], env=self.environment)
        (self.data,) = home.glob("prefix/drive_c/users/*/AppData/Local")
        self.python = self.data / "Programs/Python/Python311"
        self.environment["WINEPATH"] = on_windows(self.python / "Library/bin")
        if not self.python.exists():
            create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"]
            subprocess.run([*create, "-p", self.python, PYTHON], check=True)
            # It is meant for Linux, and Wine would confuse it with Lib.
            shutil.rmtree(self.python / "lib", ignore_errors=True)
        download = [sys.executable, "-m", "pip", "download", "-q", "-d", home / "wheels"]
        platform = ["--no-deps", "--platform", "win_amd64", "--python-version", "3.11"]
        subprocess.run([*download, *platform, *pins(), *EXTRA], check=True)

    def unpack(self) -> None:
        tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for name in filter(None, tracked.split("\0")):
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.source / name)
        (self.source / "requirements-dev.txt").write_text("\n".join(pins()))

    def switch_off(self) -> None:
        """End every program in this prefix, as a flat battery would."""
        for option in ("-k", "-w"):
            subprocess.run(["wineserver", option], env=self.environment)

    @contextmanager
    def running(
        self, command: list[str], window: BinaryIO | None = None, **changes: str
    ) -> Iterator[subprocess.Popen[bytes]]:
        # Under Wine, Python can use a pipe of Linux's for its streams, but not a file.
        with (
            subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=window) as relay,
            subprocess.Popen(
                ["wine", *command],
                cwd=self.source,
                env=self.environment | changes,
                stdin=subprocess.PIPE,
                stdout=relay.stdin,
                stderr=relay.stdin,
            ) as program,
        ):
            program.stdin.close()
            try:
                yield program
            finally:
                self.switch_off()

    def launch(self, *words: str, **changes: str) -> tuple[int, str]:
        with (
            self.window.open("wb") as window,
            self.running([*LAUNCHER, *words], window, **changes) as launcher,
        ):
            status = launcher.wait(600)
        return status, self.window.read_text(errors="replace")

    @contextmanager
    def started(self, until: str = r"http://\S+#\S+\s", **changes: str) -> Iterator[str]:
        """Double-click, and give what the window shows once `until` is in it."""
        command = [*LAUNCHER, "--no-browser", "--port", "0"]
        with self.window.open("wb") as window, self.running(command, window, **changes) as launcher:
            deadline = time.monotonic() + 600
            while not re.search(until, shown := self.window.read_text(errors="replace")):
                require(launcher.poll() is None and time.monotonic() < deadline, shown)
                time.sleep(0.2)
            yield shown
            require("Traceback" not in (shown := self.window.read_text(errors="replace")), shown)


def lobby_in(shown: str) -> str:
    return re.findall(r"http://\S+#\S+", shown)[0]


def refused(ending: tuple[int, str], advice: str) -> None:
    status, shown = ending
    require(status and advice in shown and "Traceback" not in shown, shown)
    require("any key" in shown, f"the window closed on: {shown}")
    print(f"Refused, in a window that stays open: {advice}")


@contextmanager
def renamed(path: Path, name: str = "aside") -> Iterator[Path]:
    aside = path.rename(path.with_name(name))
    try:
        yield aside
    finally:
        aside.rename(path)


def launcher(laptop: Laptop) -> None:
    shutil.rmtree(laptop.source / ".venv", ignore_errors=True)
    with renamed(laptop.source / "scripts"):
        refused(laptop.launch(), "Extract All")
    with renamed(laptop.python):
        refused(laptop.launch(), "python.org/downloads")
    with renamed(laptop.python, "WindowsApps") as store:
        refused(laptop.launch(WINEPATH=on_windows(store)), "Microsoft Store")
    # Like the Store's stub, this comes first on PATH, and fails whatever it is asked.
    stub = laptop.home / "stub/python.exe"
    stub.parent.mkdir(exist_ok=True)
    shutil.copy(laptop.python / "Lib/venv/scripts/nt/python.exe", stub)
    laptop.environment["WINEPATH"] += f";{on_windows(stub.parent)}"
    # A port that is held but not listened on refuses every connection.
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{dead.getsockname()[1]}"
        offline = {"PIP_NO_INDEX": "0", "PIP_FIND_LINKS": " ", "PIP_INDEX_URL": index}
        refused(laptop.launch(**offline), "Connect, and start again")
        with laptop.started(until=r"installing \.{5}"):
            pass
        with laptop.started() as shown:
            require("Setting Rollkeeper up" in shown, shown)
            base, _, host = lobby_in(shown).partition("/#")
            link = json.loads(fetch(f"{base}/lobby", host, {"game": "solar"}))["link"]
        print("Set up after an interruption, and opened the table.")
        usual, laptop.source = laptop.source, laptop.source.rename(laptop.home / "moved")
        with laptop.started(**offline) as shown:
            require("Setting Rollkeeper up" not in shown, shown)
        print("Opened the table from a moved folder, with no network.")
    shutil.rmtree(laptop.source)
    laptop.source = usual
    laptop.unpack()
    with laptop.started() as shown:
        base, _, host = lobby_in(shown).partition("/#")
        fetch(f"{base}/api/v1/tables/{link.split('/')[2]}/journal", link.partition("#")[2])
    print("A new download, in place of the old folder, has the campaign and its links.")


def reset(port: int, request: bytes) -> None:
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        link.sendall(request)


def listens_beyond_its_own_address(port: int) -> bool:
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.2", port), 30):
        return True
    return False


def evening(laptop: Laptop) -> None:
    with laptop.started() as shown:
        lobby = lobby_in(shown)
        api, token = play_both_games(lobby)
        port, table = urlsplit(api).port, api.replace("/api/v1/tables/", "/t/")

        def roll(_: object = None) -> int:
            return json.loads(fetch(f"{api}/line", token, {"line": "roll 1d20"}))["entry"]

        with ThreadPoolExecutor(4) as phones:
            require(len(set(phones.map(roll, range(100)))) == 100, "a roll was lost")
        stream = f"GET {urlsplit(api).path}/stream HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
        stream += f"Authorization: Bearer {token}\r\n\r\n"
        for number in range(RESETS):
            reset(port, (b"", b"GET / HT", stream.encode())[number % 3])
        roll()
        print(f"Played both games and 100 rolls, and answered after {RESETS} reset connections.")
        for lan in (True, False, True, False):
            require(listens_beyond_its_own_address(port) != lan, "it listens in the wrong place")
            fetch(f"{table}/network", token, {"lan": lan}, "PUT")
            last = roll()
        require(not listens_beyond_its_own_address(port), "phones can still connect")
        print("Let phones join and shut them out again, twice.")
    with laptop.started() as shown:
        api = lobby_in(shown).partition("/#")[0] + urlsplit(api).path
        require(roll() == last + 1, "an action was lost when the server was killed")
    print("Went on from the last action after the server was killed.")


def tests(laptop: Laptop, arguments: list[str]) -> None:
    # pytest-xdist cannot start its workers from a path with accents.
    laptop.source = laptop.home / "plain"
    laptop.unpack()
    status, shown = laptop.launch("--set-up", "dev")
    require(not status, shown)
    pytest = [r".venv\Scripts\python.exe", "-m", "pytest", "--ignore", "tests/browser"]
    # It reads the imports with grimp, which is built with Rust.
    pytest += ["--ignore", "tests/plugin/test_games_stand_apart.py"]
    with laptop.running(
        [*pytest, *(arguments or ["-n", "auto", "--dist", "worksteal"])]
    ) as running:
        status = running.wait()
    require(not status, "the tests did not pass")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--keep", type=Path, help="a folder to work in, and to use again")
    parser.add_argument("--only", choices=["launcher", "evening", "tests"])
    options, for_pytest = parser.parse_known_args()
    for program in ("wine", "wineserver", "micromamba"):
        require(shutil.which(program), f"{program} is not installed: see --help")
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        home = (options.keep or Path(scratch)).resolve()
        home.mkdir(parents=True, exist_ok=True)
        laptop = Laptop(home)
        laptop.unpack()
        if options.only in (None, "launcher"):
            launcher(laptop)
        if options.only in (None, "evening"):
            evening(laptop)
        if options.only in (None, "tests"):
            tests(laptop, for_pytest)


if __name__ == "__main__":
    main()
