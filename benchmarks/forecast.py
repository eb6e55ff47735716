"""Attacks a second in a forecast, beside a plain loop that is written for the one fight."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import plain_fights
from timing import best_time, duration, print_header, print_row, setting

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
GAMES = {
    "Solar Blades": ("solar", SOLAR, "party", plain_fights.solar),
    "ARC, full criticals": ("hits", ARC, "heroes", plain_fights.arc),
}
# It times the command alone, and reads the counts from its trials.
TIMED = """
import contextlib, io, json, resource, time
from rollkeeper.cli import main
from rollkeeper.forecasting.trials import Trials
runs, begin = [], Trials.__init__
Trials.__init__ = lambda self, *given, **more: (runs.append(self), begin(self, *given, **more))[1]
began, out = time.process_time(), io.TextIOWrapper(io.BytesIO())
with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
    main()
took, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([took, runs[0].attacks, runs[0].wins, peak // 1024]))
"""


def campaign(path: Path, game: str, script: str, times: int) -> None:
    lines = "".join(script.format(n=n) for n in range(times))
    command = [sys.executable, "-m", "rollkeeper"]
    subprocess.run([*command, "new", path, "--game", game], check=True, capture_output=True)
    play = [*command, "-c", str(path), "play", "-"]
    subprocess.run(play, input=lines.encode(), check=True, capture_output=True)


def measure(path: Path, trials: int) -> tuple[float, int, dict[str, int], int]:
    """Processor seconds, attacks, wins and peak megabytes: the quicker of two fresh processes."""
    words = ["-c", str(path), "forecast", "--trials", str(trials), "--seed", "1"]
    command = [sys.executable, "-c", TIMED, *words]
    runs = [subprocess.run(command, check=True, capture_output=True) for _ in range(2)]
    if runs[0].stderr:
        raise SystemExit(f"The forecast did not finish: {runs[0].stderr.decode()}")
    return min((json.loads(run.stdout) for run in runs), key=lambda run: run[0])


def compare(folder: Path, title: str) -> None:
    game, script, party, loop = GAMES[title]
    took, (attacks, won) = best_time(lambda: loop(10_000))
    rate = attacks / took
    print_header(title, "Fights", "Time", "Attacks a second", "To the loop", "Party wins", "Memory")
    print_row(["Plain loop", "10,000", duration(took), f"{rate:,.0f}", "1", f"{won / 1e4:.1%}", ""])
    for times, trials in ((1, 500), (1, 10_000), (1, 20_000), (10, 1000)):
        path = folder / f"{game}-{times}.rollkeeper"
        if not path.exists():
            campaign(path, game, script, times)
        took, attacks, wins, peak = measure(path, trials)
        print_row([
            f"{4 * times} against {6 * times}", f"{trials:,}", duration(took),
            f"{attacks / took:,.0f}", f"{attacks / took / rate:.2f}",
            f"{wins[party] / trials:.1%}", f"{peak} MB",
        ])  # fmt: skip


if __name__ == "__main__":
    print(setting())
    with tempfile.TemporaryDirectory() as folder:
        for title in GAMES:
            compare(Path(folder), title)
