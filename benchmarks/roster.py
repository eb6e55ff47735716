"""What one action costs as the roster grows. Run: python benchmarks/roster.py

A game master and five players follow the table's page. Each time is the processor's, for running
and saving an action and making all six updates; the network is left out.
"""

import argparse
import itertools
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from live_table import HERO, PLAYERS
from timing import duration, print_header, print_row, setting

from rollkeeper import RandomDice
from rollkeeper.model.records import Combatant, PlayState
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.web.http.address import Address
from rollkeeper.web.table.live_table import LiveTable
from rollkeeper.web.table.page_updates import PageFollower

FOES = {
    "solar": "opponent Foe --hd 2 --vitality 9000 --count {0}",
    "hits": "fighter Foe --dice 2d40 --hp 9000 --side foes --count {0}",
}
WORK = {
    "solar": {"Attack": ['attack Ada "Foe 1"'], "Next turn": ["turn"]},
    "hits": {"Strike": ['strike Ada "Foe 1" --with unarmed --faces 50,45,12,5,...']},
}
WORK["solar"]["Add or remove one"] = ["opponent Imp --hd 1", "remove Imp"]
AT_ONCE = 20


def measure(path: Path, game: str, size: int, lines: list[str], runs: int) -> tuple[float, float]:
    """The median seconds of an action, and characters sent to all its viewers."""
    with closing(Store.create(path, PlayState(id=0, game=game))) as store:
        referee, foes = Referee(store, RandomDice(1)), size - len(PLAYERS)
        heroes = [line.format(name) for name in PLAYERS for line in HERO[game]]
        crowds = [FOES[game].format(min(AT_ONCE, left)) for left in range(foes, 0, -AT_ONCE)]
        for line in heroes + crowds:
            referee.perform(read_line(line, state=store.state()))
        party = store.state().all(Combatant)[: len(PLAYERS)]
        seats = [GAME_MASTER, *(Seat(who.name, who.name, frozenset([who.id])) for who in party)]
        table, times, sent = LiveTable(store), [], []
        viewers = [(PageFollower(table, Address(0), None, None, None), seat) for seat in seats]
        for line in itertools.islice(itertools.cycle(lines), runs + 1):
            start = time.process_time()
            referee.perform(read_line(line, state=store.state()))
            moment = table.look()
            sent.append(sum(len(viewer.update(moment, seat)) for viewer, seat in viewers))
            times.append(time.process_time() - start)
        return median(times[1:]), median(sent[1:])


def first_page(path: Path, size: int) -> float:
    """The game master's first page, when each of so many characters has been called to roll."""
    with closing(Store.create(path, PlayState(id=0, game="solar"))) as store:
        referee = Referee(store)
        heroes = [HERO["solar"][0].format(f"Hero{n}x") for n in range(size)]
        with store.transaction(write=True):
            for line in [*heroes, "call agility party"]:
                referee.perform(read_line(line, state=store.state()))
    with closing(Store(path)) as store:
        start, table = time.process_time(), LiveTable(store)
        PageFollower(table, Address(0), None, None, None).update(table.look(), GAME_MASTER)
        return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 200, 480])
    parser.add_argument("--runs", type=int, default=20)
    asked = parser.parse_args()
    print(f"{setting()}; medians of {asked.runs} actions")
    print_header("Action", *(f"{size} combatants" for size in asked.sizes))
    with tempfile.TemporaryDirectory() as folder:
        paths = (Path(folder, f"{number}.rollkeeper") for number in itertools.count())
        for game, work in WORK.items():
            for name, lines in work.items():
                found = [measure(next(paths), game, n, lines, asked.runs) for n in asked.sizes]
                print_row([name, *(f"{duration(t)}, {sent / 1000:.0f} KB" for t, sent in found)])
        few, many = (min(first_page(next(paths), n) for _ in range(3)) for n in (50, 500))
    print(f"\nFirst page: {duration(few)} with 50 called, {duration(many)} with 500.")


if __name__ == "__main__":
    main()
