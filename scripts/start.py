"""Set Rollkeeper up in .venv if need be, and open the table. The launchers and make run this.

Usage: start.py [OPTIONS OF SERVE], or start.py --set-up [dev] to stop once it is set up.
"""

import hashlib
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK, LOG = VENV / "setup.lock", VENV / "setup.log"
INSTALLED, DEV = VENV / "installed", VENV / "dev"
"""Each holds a digest of what was asked for, and exists only once that is whole."""
PINS = "requirements-dev.txt"
OFFLINE = re.compile(r"connection broken by|Could not fetch URL|Read timed out")
INTERRUPTED = 130


def succeeds(doing: str, *command: str | Path) -> bool:
    """Run one step, with a dot a second in place of its output, which goes to the log."""
    print(f"  {doing} ", end="", flush=True)
    with (
        LOG.open("wb") as log,
        subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as p,
    ):
        while p.returncode is None:
            print(".", end="", flush=True)
            with suppress(subprocess.TimeoutExpired):
                p.wait(1)
    print(" failed" if p.returncode else " done", flush=True)
    return not p.returncode


def failure(advice: str) -> str:
    last = "\n".join(LOG.read_text(errors="replace").strip().splitlines()[-8:])
    return f"\n{last}\n\n{advice}\nThe whole report is in {LOG}."


@contextmanager
def alone() -> Iterator[None]:
    """Make a second double-click wait. SQLite's lock works everywhere, and dies with its holder."""
    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(LOCK, timeout=1)) as lock:
        notice = "Waiting for another window that is setting Rollkeeper up.\n"
        while not lock.in_transaction:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                print(notice, end="", flush=True)
                notice = ""
        yield


def works() -> bool:
    # A compiled package stops loading when its Python is replaced by another version.
    with suppress(OSError):
        probe = subprocess.run([PYTHON, "-I", "-c", "import msgspec"], capture_output=True)
        return INSTALLED.exists() and not probe.returncode
    return False


def moved() -> bool:
    return f" {VENV}\n" not in (VENV / "pyvenv.cfg").read_text("utf-8")


def make_venv() -> None:
    INSTALLED.unlink(missing_ok=True)
    for each in set(VENV.iterdir()) - {LOCK}:
        if each.is_dir() and not each.is_symlink():
            shutil.rmtree(each)
        else:
            each.unlink()
    if not succeeds("Preparing Python", sys.executable, "-m", "venv", VENV):
        sys.exit(
            failure(
                f"{sys.executable} could not make .venv. On Debian and Ubuntu, install "
                "python3-venv. Elsewhere, install Python from https://www.python.org/downloads/"
            )
        )


def install(dev: bool) -> None:
    # Modules are compiled as they are used, which is quicker than compiling all that is installed.
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-compile", "--retries", "2"]
    wanted = ["-r" if dev else "-c", PINS, "-e", "."]
    before = INSTALLED.read_text() if INSTALLED.exists() else None
    INSTALLED.unlink(missing_ok=True)
    if not succeeds("Downloading and installing", PYTHON, *pip, *wanted):
        if not OFFLINE.search(LOG.read_text(errors="replace")):
            sys.exit(
                failure(
                    "Rollkeeper could not be installed. Check that the disk has room. If this "
                    f"Python ({sys.version.split()[0]}) is very new, install the version before it."
                )
            )
        # pip changes nothing until it has fetched everything.
        if before is not None:
            INSTALLED.write_text(before)
        sys.exit("Setting up needs the internet, which did not answer. Connect, and start again.")
    # An absolute path here breaks when the folder moves, and Windows misreads its accents.
    for link in VENV.glob("[Ll]ib/**/site-packages/_*rollkeeper.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent))


def set_up(*, commands: bool, dev: bool) -> None:
    """The `commands` in .venv hold its full path. The table does not, so it survives a move."""
    asked = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", PINS))
    digest = hashlib.sha256(asked).hexdigest()
    stamps = [DEV, INSTALLED] if dev else [INSTALLED]
    with alone():
        sound = works() and not (commands and moved())
        if sound and all(each.exists() and each.read_text() == digest for each in stamps):
            return
        print("Setting Rollkeeper up. This needs the internet, and may take a few minutes.")
        if not sound:
            make_venv()
        install(dev)
        for each in stamps:
            each.write_text(digest)


def serve(options: list[str]) -> int:
    if strays := ", ".join(sorted(each.name for each in ROOT.glob("[!.]*.rollkeeper"))):
        print(
            f"Campaigns in {ROOT} would be lost if you replaced it with a newer download. "
            f"To play {strays} here, move them to the folder that is named below."
        )
    print("Opening the table. Keep this window open while you play.", flush=True)
    # Started in a folder with no campaigns, the table keeps them in the user's own.
    with subprocess.Popen([PYTHON, "-m", "rollkeeper", "serve", *options], cwd=VENV) as table:
        # Ctrl-C reaches the table too, which needs time to close.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return table.wait()


def main(words: list[str]) -> int:
    sys.stdout.reconfigure(errors="replace")
    only_set_up = words[:1] == ["--set-up"]
    try:
        set_up(commands=only_set_up, dev=words == ["--set-up", "dev"])
    except KeyboardInterrupt:
        print("\nSetting up was stopped. It begins again at the next start.")
        return INTERRUPTED
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Rollkeeper cannot be set up in {ROOT} ({error}). Close any other Rollkeeper window, "
            "or unpack the download again in a folder of your own, such as Documents."
        )
    return 0 if only_set_up else serve(words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
