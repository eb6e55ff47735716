"""Each feature through each interface, at the usual size and at ten times it.

The usual campaign has 4 heroes, 6 foes, 20 cards, 3 clocks and 200 lines of talk. Each time is the
wall clock's, the least of three, and each action is undone before the next. The page's time ends
when the game master has the update. Discord's is through the tests' stand-in.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import discord
import yarl
from timing import duration, print_header, print_row, setting

from rollkeeper import Campaign

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from bot.guild import Background, Host, Person
from bot.stand_in import StandIn
from serving import Client, serve_process

Play = Callable[[str, dict[str, object]], object]
WORK = {
    'attack "Hero 2" "Foe 3"': {"attacker": "Hero 2", "target": "Foe 3"},
    "opponent Imp --hd 1": {"name": "Imp", "hd": 1},
    "side opponents alone": {"side": "opponents", "stance": "alone"},
    "auto": {},
    'say "Hold the door [[2d6]]"': {"text": "Hold the door [[2d6]]"},
    "note Wet --title Cellar": {"text": "Wet", "title": "Cellar"},
    'reveal "Clue 7"': {"title": "Clue 7"},
    'tick "Doom 2"': {"name": "Doom 2"},
    "recap": {},
}


def fill(path: Path, times: int) -> None:
    scores = "--physique 12 --agility 11 --intellect 10 --willpower 9 --vitality 900"
    lines = [f'character "Hero {n + 1}" {scores} --gear rifle' for n in range(4 * times)]
    lines += ["opponent Foe --hd 2 --vitality 900 --count 6"] * times
    lines += [f'note "A long clue." --title "Clue {n}"' for n in range(20 * times)]
    lines += [f'clock "Doom {n}" --of 6' for n in range(3 * times)]
    lines += ['say "We go on."'] * 200 * times + ['turn "Foe 1"']
    with Campaign.open(path) as campaign, campaign.store.transaction(write=True):
        for line in lines:
            campaign.play(line)


def made(folder: Path, times: int) -> Path:
    Campaign.create(path := folder / "timed.rollkeeper").close()
    fill(path, times)
    return path


@contextmanager
def terminal(folder: Path, times: int) -> Iterator[Play]:
    program = [shutil.which("rollkeeper", path=Path(sys.executable).parent), "-c"]
    program.append(made(folder, times))
    yield lambda line, _: subprocess.check_output([*program, *shlex.split(line)])


@contextmanager
def api(folder: Path, times: int) -> Iterator[Play]:
    with serve_process(made(folder, times), "--port", 0) as (_, links):
        gm = Client.of(links["tables"][0])
        yield lambda line, _: gm(line)


@contextmanager
def page(folder: Path, times: int) -> Iterator[Play]:
    def play(line: str, _: object) -> None:
        answer = gm.ask("POST", "~/do", {"line": f"/{line}"}).raise_for_status().json()
        while "entry" in answer and f'"entry": {answer["entry"]},' not in json.dumps(next(events)):
            pass

    with serve_process(made(folder, times), "--port", 0) as (_, links):
        gm = Client.of(links["tables"][0])
        with gm.stream("~/live") as events:
            next(events)
            yield play


@contextmanager
def bot(folder: Path, times: int) -> Iterator[Play]:
    background, stand_in = Background(), StandIn()
    background(stand_in.start())
    discord.http.Route.BASE = stand_in.api
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in.gateway)
    host = Host(stand_in, background, folder)
    host.start()
    try:
        gm = Person(host, 1, "Gwen", manages=True)
        gm("campaign new", game="solar", title="Timed")
        host.watch(lambda: fill(host.file, times))
        yield lambda line, given: gm(line.split()[0], **given)
    finally:
        host.stop()
        background(stand_in.stop())
        background.close()


def measure(way: Callable[[Path, int], AbstractContextManager[Play]], times: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, way(Path(folder), times) as play:

        def once(line: str, given: dict[str, object]) -> float:
            time.sleep(0.25)  # under the server's rate limit
            start = time.perf_counter()
            play(line, given)
            taken = time.perf_counter() - start
            if line != "recap":
                play("undo", {})
            return taken

        return [min(once(*each) for _ in range(3)) for each in WORK.items()]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    ways = {"Terminal": terminal, "API": api, "Page": page, "Discord": bot}
    found = [zip(measure(way, 1), measure(way, 10), strict=True) for way in ways.values()]
    print(f"{setting()}; the usual size, and then ten times it")
    print_header("Command", *ways)
    for line, *pairs in zip(WORK, *found, strict=True):
        print_row([f"`{line.split()[0]}`", *(", ".join(map(duration, pair)) for pair in pairs)])


if __name__ == "__main__":
    main()
