"""A forecast's time, beside a plain loop for the one fight and, if given, another release."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import plain_fights
from timing import best_time, duration, print_header, print_row, setting

PARTY = """
    character Ash{n} --physique 13 --agility 8 --intellect 14 --willpower 10
    character Bo{n} --physique 10 --agility 14 --intellect 10 --willpower 10
    character Cy{n} --physique 15 --agility 10 --intellect 9 --willpower 9
    character Dee{n} --physique 9 --agility 12 --intellect 12 --willpower 14
    item Ash{n} sword --damage 1d6
    item Bo{n} pistol --damage 1d6 --ranged
    item Cy{n} axe --damage 1d6+2
    item Dee{n} rifle --damage 1d6+1 --ranged
"""
SOLAR = (
    PARTY
    + """
    opponent Brute{n} --hd 2
    opponent Raider{n} --hd 1 --count 5
"""
)
ARC = """
    fighter Ash{n} --dice 2d60 --side heroes
    fighter Bo{n} --dice 3d40 --side heroes
    fighter Cy{n} --dice 2d50 --side heroes
    fighter Dee{n} --dice 3d60 --side heroes
    weapon Ash{n} sword --type cutting
    weapon Bo{n} spear --type impaling
    weapon Cy{n} club
    fighter Brute{n} --dice 3d40 --side raiders
    fighter Raider{n} --dice 2d30 --side raiders --count 5
"""
SHIPS = (
    PARTY
    + """
    vehicle Kestrel --hull 30 --maneuverability 15 --targeting 12 --armor medium --shields 1
    item Kestrel cannon --damage 2d6
    board party Kestrel
    board Bo{n} Kestrel --pilot
    vehicle Corsair --hull 24 --maneuverability 12 --targeting 12 --armor light --hd 3 --damage 1d10
    vehicle Wasp --hull 12 --maneuverability 12 --targeting 12 --hd 2 --damage 1d8
    vehicle Hornet --hull 12 --maneuverability 12 --targeting 12 --hd 2 --damage 1d8
"""
)
TABLE = """d6,Result
1-2,A glancing blow
3,A deep cut {bleed 1d3}
4,Thrown back 2d6 feet {damage 1d4}
5,Off guard {wide open}
6,Disarmed {weapon dropped}
"""
OWN = "table import Grim.csv\ntable-set Grim --use "
CRITICALS, MISSES = SOLAR + OWN + "solar-critical", ARC + OWN + "melee-fumble"
DECK = CRITICALS + "\ntable-set Grim --replacement off"
# Each has its game, its script, how many times that is played, its trials and its plain loop.
FIGHTS = {
    "Solar Blades, 4 against 6": ("solar", SOLAR, 1, (500, 10_000, 40_000), plain_fights.solar),
    "Solar Blades, 40 against 60": ("solar", SOLAR, 10, (1000,), None),
    "ARC, 4 against 6": ("hits", ARC, 1, (500, 10_000, 20_000), plain_fights.arc),
    "ARC, 40 against 60": ("hits", ARC, 10, (1000,), None),
    "A ship with 4 crew against 3 ships": ("solar", SHIPS, 1, (2000,), None),
    "Solar Blades, own critical table": ("solar", CRITICALS, 1, (2000,), None),
    "The same table, without replacement": ("solar", DECK, 1, (2000,), None),
    "ARC, own critical-miss table": ("hits", MISSES, 1, (2000,), None),
}
TIMED = """
import contextlib, io, json, resource, time
from rollkeeper.cli import main
began, out = time.process_time(), io.TextIOWrapper(io.BytesIO())
with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
    main()
took, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
out.seek(0)
print(json.dumps([took, peak // 1024, json.load(out)]))
"""


def run(python: str, folder: Path, *words: str, typed: str = "") -> str:
    own = python == sys.executable
    env = {key: value for key, value in os.environ.items() if own or key != "PYTHONPATH"}
    done = subprocess.run(
        [python, *words], input=typed, cwd=folder, env=env, text=True, capture_output=True
    )
    if done.returncode or done.stderr:
        raise SystemExit(f"{python} did not finish: {done.stdout}{done.stderr}")
    return done.stdout


def campaign(python: str, folder: Path, game: str, lines: str) -> str:
    path = str(Path(tempfile.mkdtemp(dir=folder), "fight.rollkeeper"))
    run(python, folder, "-m", "rollkeeper", "new", path, "--game", game)
    run(python, folder, "-m", "rollkeeper", "-c", path, "play", "-", typed=lines)
    measure(python, folder, path, 1)
    return path


def measure(python: str, folder: Path, path: str, trials: int) -> tuple[float, int, float]:
    """Processor seconds, peak megabytes and the party's share of wins, in a fresh process."""
    words = ["-c", path, "--json", "forecast", "--trials", str(trials), "--seed", "1"]
    took, peak, answer = json.loads(run(python, folder, "-c", TIMED, *words))
    return took, peak, next(iter(answer["wins"].values())) / trials


def compare(folder: Path, title: str, pythons: list[str], runs: int) -> None:
    game, script, times, sizes, loop = FIGHTS[title]
    lines = "".join(script.format(n=n) for n in range(times))
    paths = {python: campaign(python, folder, game, lines) for python in pythons}
    for trials in sizes:
        # They take turns, so that a busy spell falls on both.
        found = [[measure(p, folder, paths[p], trials) for p in pythons] for _ in range(runs)]
        (took, peak, won), *others = map(min, zip(*found, strict=True))
        plain = duration(best_time(partial(loop, trials))[0]) if loop else ""
        cells = [title, f"{trials:,}", duration(took), f"{peak} MB", f"{won:.1%}", plain]
        for theirs, _, their_wins in others:
            cells += [duration(theirs), f"{their_wins:.1%}", f"{theirs / took:.1f}"]
        print_row(cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="the Python of another release")
    parser.add_argument("--only", default="", help="only the fights with this in their titles")
    parser.add_argument("--runs", type=int, default=2, help="the quickest of so many counts")
    given = parser.parse_args()
    beside = [str(Path(given.beside).absolute())] if given.beside else []
    print(setting())
    more = ["Other release", "Its party wins", "Times as fast"] * len(beside)
    print_header("Fight", "Trials", "Time", "Memory", "Party wins", "Plain loop", *more)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Grim.csv").write_text(TABLE)
        for title in (each for each in FIGHTS if given.only in each):
            compare(Path(folder), title, [sys.executable, *beside], given.runs)
