"""Overruling a roll that is 1 to 1,000 entries back. Run: python benchmarks/overruling.py"""

import itertools
import tempfile
import time
from pathlib import Path

from timing import duration, print_header, print_row, setting

from rollkeeper import RandomDice
from rollkeeper.model.records import PlayState
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store

DISTANCES = (1, 10, 100, 1000)
# The ruling changes a number for good, so every later entry has to be played again.
GAMES = {
    "Solar Blades": (
        "solar",
        """character Ash --physique 13 --agility 8 --intellect 14 --willpower 10 --vitality 9000
        opponent Raider --hd 1 --count 9 --vitality 9000
        attack Ash Raider 1 --faces 9,2""",
        ("attack Ash Raider 1 --faces 9,2", "attack Raider 1 Ash --faces 15,2", "turn"),
    ),
    "ARC": (
        "hits",
        """fighter Ash --dice 2d60 --hp 9000 --side heroes
        fighter Raider --dice 2d30 --hp 9000 --count 9 --side raiders
        strike Ash Raider 1 --faces 40,20,5""",
        ("strike Ash Raider 1 --faces 40,20,5", "strike Raider 1 Ash --faces 20,16,5", "turn"),
    ),
}


def measure(path: Path, game: str, opening: str, play: tuple[str, ...], distance: int) -> float:
    store = Store.create(path, PlayState(id=0, game=game))
    referee = Referee(store, RandomDice(1))

    def run(line: str) -> None:
        referee.perform(read_line(line, state=store.state()))

    with store.transaction(write=True):
        for line in [*opening.splitlines(), *itertools.islice(itertools.cycle(play), distance - 1)]:
            run(line)
    roll, began = store.latest() - distance + 1, time.process_time()
    run(f"overrule --damage 1 --entry {roll}")
    took = time.process_time() - began
    store.close()
    return took


if __name__ == "__main__":
    print(setting())
    print_header("Entries back", *(f"{distance:,}" for distance in DISTANCES))
    with tempfile.TemporaryDirectory() as folder:
        paths = (Path(folder, f"{n}.rollkeeper") for n in itertools.count())
        for title, case in GAMES.items():
            times = (min(measure(next(paths), *case, n) for _ in range(3)) for n in DISTANCES)
            print_row([title, *map(duration, times)])
