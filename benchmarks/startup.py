"""Whole-process time of one roll, beside the d20 package. Run: python benchmarks/startup.py"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median

from timing import duration, print_header, print_row, setting

PEER = "import d20; print(d20.roll('1d20'))"
MIRA = "character Mira --physique 13 --agility 8 --intellect 14 --willpower 10"


def children_time() -> float:
    """Processor time of the finished children, or 0 on Windows, which does not count it."""
    try:
        import resource
    except ImportError:
        return 0.0
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], folder: str) -> tuple[float, float]:
    wall, processor = time.perf_counter(), children_time()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - wall, children_time() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--beside", type=Path, metavar="PYTHON", help="Another release's.")
    runs = (asked := parser.parse_args()).runs
    program = shutil.which("rollkeeper", path=sysconfig.get_path("scripts"))
    if program is None:
        sys.exit("Install Rollkeeper for this Python first: make test does.")

    with tempfile.TemporaryDirectory() as folder:
        # The user's own campaign is safe.
        os.environ.pop("ROLLKEEPER_CAMPAIGN", None)
        programs = {"": program}
        if asked.beside:
            programs[", the other release"] = shutil.which("rollkeeper", path=asked.beside.parent)
        commands = {f'python -c "{PEER}"': [sys.executable, "-c", PEER]}
        for place, (which, each) in enumerate(programs.items()):
            saved = [each, "-c", f"{place}.db"]
            run([each, "new", saved[-1]], folder)
            run([*saved, *MIRA.split()], folder)
            commands |= {
                f"rollkeeper roll 1d20{which}": [each, "roll", "1d20"],
                f"rollkeeper test 8{which}": [each, "test", "8"],
                f"rollkeeper test Mira agility{which}": [*saved, "test", "Mira", "agility"],
            }
        # Taking turns spreads other programs' load evenly. The first turn only fills the caches.
        turns = [[run(command, folder) for command in commands.values()] for _ in range(runs + 1)][
            1:
        ]

    print(f"{setting('d20')}; the median of {runs} runs")
    print_header("Command", "Wall time", "Processor time", "Wall, to d20's", "Processor, to d20's")
    medians = [
        [median(each) for each in zip(*column, strict=True)] for column in zip(*turns, strict=True)
    ]
    for name, times in zip(commands, medians, strict=True):
        pairs = zip(times, medians[0], strict=True)
        shares = [f"{own / peer:.2f}" if peer else "" for own, peer in pairs]
        print_row([f"`{name}`", *map(duration, times), *shares])
    if medians[1][0] > medians[0][0]:
        sys.exit("A roll was slower than d20's.")


if __name__ == "__main__":
    main()
