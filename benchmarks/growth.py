"""How the cost of a campaign grows with its log. Run: python benchmarks/growth.py

Both campaigns are played through the referee. Each figure is for a whole `rollkeeper` process,
and again for the work alone, which start-up would otherwise hide. It needs Linux or macOS.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

from timing import duration, print_header, print_row, setting

from rollkeeper import RandomDice, RollkeeperError
from rollkeeper.model.records import PlayState
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store

PARTY = ("Mira", "Oren", "Pell", "Quill", "Rook")
LINES = {"Open": "show", "Act": "test Mira agility", "Undo": "undo", "Latest log page": "log"}
MOST_RATIO, MOST_MEMORY = 2, 150 * 10**6
# A child's peak memory starts at its parent's, so a small process starts it and reports.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def years_of_play() -> Iterator[str]:
    for name in PARTY:
        yield f"character {name} --physique 12 --agility 11 --intellect 13 --willpower 10"
        yield f"item {name} pistol"
    for scene in itertools.count(1):
        yield from (f"adventure Part {scene}", "opponent Raider --hd 2 --vitality 99", "round")
        for name in PARTY:
            yield from (f"test {name} agility --vs Raider", f"push {name}", f"luck {name}")
            yield from (f"attack {name} Raider", "answer", "roll 2d6+1", "undo", "turn")
        yield f"note In part {scene} the party crossed the salt flats, and owes the ferryman."
        yield from ("encounter", "upkeep", "remove Raider", "rest")
        yield from (f"set {name} durability 3 --item pistol" for name in PARTY)


def build(path: Path, actions: int) -> None:
    with closing(Store.create(path, PlayState(id=0, game="solar"))) as store:
        referee, lines = Referee(store, RandomDice(1)), years_of_play()
        # One transaction spares the disk a sync for each action.
        with store.transaction(write=True):
            while store.latest() < actions:
                with suppress(RollkeeperError):  # such as a push after a success
                    referee.perform(read_line(next(lines)))


def whole_process(path: Path, words: list[str]) -> tuple[float, int]:
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "rollkeeper", "-c", str(path)]
    seconds, peak = subprocess.check_output([*command, *words]).split()
    return float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024)


def work_alone(path: Path, words: list[str]) -> tuple[float, int]:
    action, start = read_line(" ".join(words)), time.perf_counter()
    with closing(Store(path)) as store:
        Referee(store, brief=True).perform(action)
    return time.perf_counter() - start, 0


def compare(
    name: str,
    measure: Callable[[Path, list[str]], tuple[float, int]],
    commands: dict[Path, list[str]],
    runs: int,
    most_ratio: float,
) -> bool:
    # Taking turns spreads other programs' load evenly.
    turns = [[measure(*pair) for pair in commands.items()] for _ in range(runs)]
    small, large = (median(each for each, _ in column) for column in zip(*turns, strict=True))
    peaks = [max(peak for _, peak in column) for column in zip(*turns, strict=True)]
    holds = large / small <= most_ratio and max(peaks) < MOST_MEMORY
    memory = " and ".join(f"{peak / 1e6:.0f} MB" for peak in peaks if peak)
    verdict = "yes" if holds else "NO"
    print_row([name, duration(small), duration(large), f"{large / small:.2f}", memory, verdict])
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=9)
    asked = parser.parse_args()
    held = []
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.rollkeeper") for size in asked.sizes]
        for path, size in zip(paths, asked.sizes, strict=True):
            build(path, size)
        whole_process(paths[0], ["show"])  # fills the bytecode cache
        files = " and ".join(f"{path.stat().st_size / 1e6:.0f} MB" for path in paths)
        print(f"{setting()}; files of {files}; medians of {asked.runs} runs, or 3 for backups")
        print_header("Work", *(f"{n:,} actions" for n in asked.sizes), "Ratio", "Memory", "Holds")
        for name, line in LINES.items():
            commands = {path: line.split() for path in paths}
            held.append(compare(name, whole_process, commands, asked.runs, MOST_RATIO))
            held.append(
                compare(f"{name}, work alone", work_alone, commands, asked.runs, MOST_RATIO)
            )
        in_step = 1.25 * asked.sizes[1] / asked.sizes[0]
        commands = {path: ["export", f"{path}.json", "--overwrite"] for path in paths}
        held.append(compare("Export", whole_process, commands, 3, in_step))
        commands = {p: ["restore", f"{p}.json", f"{p}.copy", "--overwrite"] for p in paths}
        held.append(compare("Restore", whole_process, commands, 3, in_step))
    sys.exit(0 if all(held) else "A target was missed.")


if __name__ == "__main__":
    main()
