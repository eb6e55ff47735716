"""What the trials of a campaign file share. They run the installed program, as a user would."""

import http.client
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rollkeeper.storage.store import Store

PROGRAM = [sys.executable, "-m", "rollkeeper", "--json"]
Json = dict[str, Any]


def require(holds: object, failure: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {failure}")


def run(*words: object, **options: Any) -> tuple[int, list[Json]]:
    """The exit status and the answers. A traceback, or any word on standard error, fails."""
    done = subprocess.run([*PROGRAM, *map(str, words)], capture_output=True, **options)
    require(not done.stderr, done.stderr.decode(errors="replace"))
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def new_campaign(folder: str | Path) -> Path:
    path = Path(folder, "trial.rollkeeper")
    cast = "fighter Brann --dice 2d60 --hp 999999\nfighter Ogre --dice 3d30 --hp 999999\n"
    cast += "clock Alarm --of 100\n"
    require(run("new", path, "--game", "hits")[0] == 0, "new was refused")
    require(run("-c", path, "play", "-", input=cast.encode())[0] == 0, "the cast was refused")
    return path


def check_saved(path: Path, answers: list[Json]) -> int:
    """Every answer is in the log, and the sheets follow from it. Gives the log's length."""
    with closing(Store(path)) as store:
        for answer in answers:
            require(answer["entry"] <= store.latest(), f"entry {answer['entry']} was lost")
            saved = " ".join(line.text for line in store.entry(answer["entry"]).lines)
            require(saved == answer["text"], f"entry {answer['entry']} differs from its answer")
        require(store.verify(rebuild=False), "an action was half applied")
        return store.latest()


class Server:
    """The live table on this machine's loopback, as its game master."""

    def __init__(self, table: Json) -> None:
        self._api = urlsplit(table["api"])
        self._headers = {
            "Authorization": f"Bearer {table['gm_token']}",
            "Content-Type": "application/json",
        }

    def send(self, line: str) -> tuple[int, Json]:
        with closing(http.client.HTTPConnection(self._api.netloc, timeout=90)) as link:
            link.request(
                "POST", f"{self._api.path}/line", json.dumps({"line": line}), self._headers
            )
            response = link.getresponse()
            return response.status, json.load(response)


@contextmanager
def listening(
    place: str | Path, program: Sequence[str] = PROGRAM, **options: Any
) -> Iterator[Json]:
    """What serve prints once it is listening."""
    command = [*program, "serve", str(place), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            answer = json.loads(process.stdout.readline())
            require("tables" in answer, f"the server did not start: {answer}")
            yield answer
        finally:
            process.terminate()


@contextmanager
def serving(path: Path, **options: Any) -> Iterator[Server]:
    with listening(path, **options) as answer:
        yield Server(answer["tables"][0])
