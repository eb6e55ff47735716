"""How long the referee takes to play the foes' turns, from the command to the saved entry."""

import tempfile
from contextlib import closing
from pathlib import Path

from timing import best_time, duration, print_header, print_row, setting

from rollkeeper import RandomDice
from rollkeeper.model.records import PlayState
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store

# The party cannot fall, and ARC's criticals are simple, so that nothing stops the foes early.
CASTS = {
    "solar": (
        "character Hero{n} --physique 9 --agility 9 --intellect 9 --willpower 9 --vitality 9999",
        "opponent Goblin --hd 1 --count {count}",
    ),
    "hits": (
        "fighter Hero{n} --dice 2d60 --hp 9999 --side heroes",
        "fighter Goblin --dice 2d30 --hp 9999 --side foes --count {count}",
        "rule criticals simple",
    ),
}


def time_of(path: Path, game: str, foes: int) -> float:
    with closing(Store.create(path, PlayState(id=0, game=game))) as store:
        referee = Referee(store, RandomDice(1))

        def play(line: str) -> dict:
            return referee.perform(read_line(line, state=store.state())).result

        hero, *rest = CASTS[game]
        for line in (*(hero.format(n=n) for n in range(4)), *rest):
            play(line.format(count=foes))
        took, result = best_time(lambda: play("auto"), lambda: play("turn Hero3"), seconds=2)
    if len(result["turns"]) != foes:
        raise SystemExit(f"Only {len(result['turns'])} of {foes} foes were played.")
    return took


if __name__ == "__main__":
    print(setting())
    print_header("Game", "8 foes", "100 foes")
    with tempfile.TemporaryDirectory() as folder:
        for game in CASTS:
            times = (time_of(Path(folder, f"{game}{n}.rollkeeper"), game, n) for n in (8, 100))
            print_row([game, *map(duration, times)])
