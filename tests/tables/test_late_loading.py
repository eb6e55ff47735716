"""Readers of files are loaded only when a file is read."""

import subprocess
import sys

from rollkeeper import tables


def test_a_roll_in_a_campaign_loads_no_reader(solar):
    solar("character Tam --physique 11 --agility 14 --intellect 10 --willpower 9")
    program = (
        "import atexit, sys, rollkeeper.cli as cli;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); cli.main()"
    )
    words = ["-c", solar.store.path, "test", "Tam", "agility", "--faces", "15"]
    done = subprocess.run(
        [sys.executable, "-c", program, *words], capture_output=True, text=True, check=True
    )
    readers = ("formats", "reading", "drafts", "checks", "ranges", "writing")
    assert not {f"rollkeeper.tables.{each}" for each in readers} & {*done.stderr.split()}


def test_every_public_name_is_found():
    assert [getattr(tables, name).__name__ for name in tables.__all__] == tables.__all__
