"""The command line, run in this process for speed or as a process of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from rollkeeper.cli.entry import main
from rollkeeper.engine.actions.words import split

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "rollkeeper"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def answer(self):
        (only,) = self.answers
        return only


def run(command, stdin=b"", encoding="utf-8"):
    """Run a line, or a list of words, with pipes for its three streams."""
    words = split(command) if isinstance(command, str) else list(map(str, command))
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, newline="\n") for _ in range(2))
    with (
        mock.patch.object(sys, "argv", ["rollkeeper", *words]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    out.flush(), err.flush()
    return Ran(status, *(each.buffer.getvalue().decode(encoding) for each in (out, err)))


def environment(**changes):
    """For a child process, which would start slowly if it had to compile everything."""
    unset = ("NO_COLOR", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    kept = {key: value for key, value in os.environ.items() if key not in unset}
    return kept | {"TERM": "xterm", **changes}


def script(name, *words):
    """What one of the project's scripts prints, once it has passed."""
    command = [sys.executable, ROOT / "scripts" / name, *words]
    done = subprocess.run(command, env=environment(), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout
