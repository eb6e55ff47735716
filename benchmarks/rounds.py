"""How the time of `round` grows with the number of effects, from the command to the saved entry."""

import tempfile
from contextlib import closing
from pathlib import Path

from timing import best_time, duration, print_header, print_row, setting

from rollkeeper import RandomDice
from rollkeeper.model.records import PlayState
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store

EFFECTS = {"last": "", "end": "--rounds 1", "bleed": "--kind bleeding --bleed 1d2"}


def time_of(path: Path, options: str, effects: int, each_has: int) -> float:
    with closing(Store.create(path, PlayState(id=0, game="hits"))) as store:
        referee = Referee(store, RandomDice(1))

        def play(line: str) -> None:
            referee.perform(read_line(line, state=store.state()))

        with store.transaction(write=True):
            for n in range(effects):
                if n % each_has == 0:
                    play(f"fighter Orc{n // each_has}x --dice 2d30 --hp 9999 --side foes")
                play(f"effect Orc{n // each_has}x mark{n} {options}")
        # Effects of one round end as the second round begins.
        play("round")
        play("round")
        return best_time(lambda: play("round"), lambda: play("undo"))[0]


if __name__ == "__main__":
    print(setting())
    print_header("The effects", "On each fighter", "100", "1,000", "Ratio")
    for does, options in EFFECTS.items():
        for each_has in (5, 100):
            with tempfile.TemporaryDirectory() as folder:
                few, many = (
                    time_of(Path(folder, f"{n}.rollkeeper"), options, n, each_has)
                    for n in (100, 1000)
                )
            print_row([does, str(each_has), duration(few), duration(many), f"{many / few:.1f}"])
