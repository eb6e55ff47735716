"""Attacks a second in a forecast, beside `duel` in version 0.1.0.

Run: python benchmarks/forecast.py OLD, where OLD is a Python that has that version.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import duration, print_header, print_row, setting

SOLAR = """
    character Ash{n} --physique 13 --agility 8 --intellect 14 --willpower 10
    character Bo{n} --physique 10 --agility 14 --intellect 10 --willpower 10
    character Cy{n} --physique 15 --agility 10 --intellect 9 --willpower 9
    character Dee{n} --physique 9 --agility 12 --intellect 12 --willpower 14
    item Ash{n} sword --damage 1d6
    item Bo{n} pistol --damage 1d6 --ranged
    item Cy{n} axe --damage 1d6+2
    item Dee{n} rifle --damage 1d6+1 --ranged
    opponent Brute{n} --hd 2
    opponent Raider{n} --hd 1 --count 5
"""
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
GAMES = {"Solar Blades": ("solar", SOLAR), "ARC, full criticals": ("hits", ARC)}
# Each counts attacks at the one place that all of them pass, and times the command alone.
COUNT_THEN = """
import rollkeeper.actions.common.duel as duel
count, fight = [0], duel._take_turn
def counted(*given):
    count[0] += 1
    return fight(*given)
duel._take_turn = counted
attacks = lambda: count[0]
"""
COUNT_NOW = """
from rollkeeper.forecasting.trials import Trials
runs, begin = [], Trials.__init__
Trials.__init__ = lambda self, *given, **more: (runs.append(self), begin(self, *given, **more))[1]
attacks = lambda: sum(run.attacks for run in runs)
"""
TIMED = """
import contextlib, io, json, resource, time
from rollkeeper.cli import main
began, out = time.process_time(), io.TextIOWrapper(io.BytesIO())
with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
    main()
took, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([attacks(), took, peak // 1024]))
"""


def campaign(python: str, path: Path, game: str, script: str, times: int = 1) -> Path:
    lines = "".join(script.format(n=n) for n in range(times))
    command = [python, "-m", "rollkeeper"]
    subprocess.run([*command, "new", path, "--game", game], check=True, capture_output=True)
    play = [*command, "-c", str(path), "play", "-"]
    subprocess.run(play, input=lines.encode(), check=True, capture_output=True)
    return path


def measure(python: str, counter: str, path: Path, line: str) -> tuple[int, float, int]:
    """Attacks, processor seconds and peak megabytes: the quicker of two fresh processes."""
    command = [python, "-c", counter + TIMED, "-c", str(path), *line.split(), "--seed", "1"]
    runs = [subprocess.run(command, check=True, capture_output=True) for _ in range(2)]
    attacks, took, peak = min((json.loads(run.stdout) for run in runs), key=lambda run: run[1])
    if not attacks or runs[0].stderr:
        raise SystemExit(f"{line} did not finish: {runs[0].stderr.decode()}")
    return attacks, took, peak


def compare(old: str, folder: Path, title: str, game: str, script: str) -> None:
    then = campaign(old, folder / f"{game}-old.rollkeeper", game, script)
    attacks, took, peak = measure(old, COUNT_THEN, then, "duel Ash0 Brute0 --trials 5000")
    rate = attacks / took
    print_header(title, "Fights", "Time", "Attacks a second", "To the first duel", "Memory")
    print_row(["`duel` in 0.1.0", "5,000", duration(took), f"{rate:,.0f}", "1", f"{peak} MB"])
    for times, trials in ((1, 500), (1, 10_000), (1, 20_000), (10, 1000)):
        path = folder / f"{game}-{times}.rollkeeper"
        if not path.exists():
            campaign(sys.executable, path, game, script, times)
        line = f"forecast --trials {trials}"
        attacks, took, peak = measure(sys.executable, COUNT_NOW, path, line)
        print_row([
            f"{4 * times} against {6 * times}", f"{trials:,}", duration(took),
            f"{attacks / took:,.0f}", f"{attacks / took / rate:.1f}", f"{peak} MB",
        ])  # fmt: skip


if __name__ == "__main__":
    print(setting())
    with tempfile.TemporaryDirectory() as folder:
        for title, (game, script) in GAMES.items():
            compare(sys.argv[1], Path(folder), title, game, script)
