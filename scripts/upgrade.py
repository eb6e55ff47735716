"""Upgrade random campaigns of an earlier release, and kill the program while it upgrades one.

Run: python scripts/upgrade.py OLD, where OLD is a Python that has the earlier release.
"""

import argparse
import json
import random
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from trial import PROGRAM, Json, require

from rollkeeper.model.entry import FORMAT
from rollkeeper.model.records import Record
from rollkeeper.storage.store import Store

NAMES = ("Ada", "Örn 星", "Unit: Seven", "Pip", "Quill", "Rook", "Sable", "Tusk")
UNPROMISED = {
    "items", "abilities", "powers", "archetype", "complication_invoked", "warning",
    "pilot", "helm", "hand", "scale", "ranged", "heavy_armor", "full_dice",
}  # fmt: skip
"""Keys that a sheet had in format 2, which the manual never showed."""
EVERY_GAME = """
    turn|turn|round|encounter|undo|undo|redo|answer|answer|answer --all|rest|adventure
    harm {a} 1d6|harm {a} 2 --temporary|heal {a} full|heal {b} 1d6|bandage {a}|recover {a}
    effect {a} dazed --rounds {n}|effect {a} cut --kind bleeding --bleed 1|end {a} dazed
    note The door is shut|note It lies --secret|roll 2d6|roll 1d20 --blind|order {a} {b}
    set {a} hidden on|set {a} hidden off|set {b} hidden off|set {a} notes limps|remove {a}
    rename {a} {b}|overrule --damage {n}|repair {a} gear|draw Omens --roller {a}
    table-add "1-3 Fog; 4-5 Rocks {{damage 1d4}}; 6 Rain" --name Omens --shared
    table-set Omens --replacement off|table-set Omens --use melee-fumble|table-remove Omens
"""
AFTERWARDS = """
    say Onward [[1d6]]|say Psst --to {a}|note A face --title {b}|reveal {b}|clock Doom --of {n}
    tick Doom|auto|auto|side {a} neutral|habit {a} weakest|effect {a} marked --secret
"""
"""What only this release can play."""
MOVES = {
    "solar": """
        character {a} --physique 1{n} --agility 9 --intellect 12 --willpower 8|opponent {a} --hd {n}
        item {a} gear --damage 1d6|item {a} pistol|item party fuel|use party fuel|upkeep
        attack {a} {b}|attack {a} {b}|attack {a} {b}|attack {a} {b} --secret|push {a}|allow {a}
        test {a} agility --difficulty {n}|test {a} intellect --difficulty 3 --hide-difficulty
        warn {a} it snaps|luck {a}|sanity {a} 1d6|call luck|call agility {a}|complication {a}
        curse {a} evil eye --cap 2|resist {a} {b} physique|threat {a} {b} agility
        rule gritty-criticals on|rule gritty-criticals off|overrule success
    """,
    "hits": """
        fighter {a} --dice {n}d60 --side heroes|fighter {a} --dice 2d30 --side foes --armor 1
        weapon {a} gear --type cutting|weapon {a} bow --bow|spell {a} bolt --cost 2
        spell {a} ward --kind non-attack|cast {a} ward|strike {a} {b} --with bolt
        strike {a} {b}|strike {a} {b}|strike {a} {b}|strike {a} {b} --with bow
        strike {a} {b} --secret|strike {a} {b} --sparring|strike {a} {b} --aim left-arm
        rule criticals simple|rule criticals full|overrule dodged
    """,
}


def moves(game: str, chance: random.Random, count: int, more: str = "") -> str:
    every = (EVERY_GAME + MOVES[game] + more).replace("\n", "|").split("|")
    every = [each.strip() for each in every if each.strip()]
    pairs = (map('"{}"'.format, chance.sample(NAMES, 2)) for _ in range(count))
    return "\n".join(
        chance.choice(every).format(a=a, b=b, n=chance.randint(1, 4)) for a, b in pairs
    )


def ask(program: list[str], *words: object, script: str = "") -> list[Json]:
    done = subprocess.run([*program, *map(str, words)], input=script.encode(), capture_output=True)
    require(not done.stderr, done.stderr.decode(errors="replace"))
    return [json.loads(line) for line in done.stdout.splitlines()]


def play(program: list[str], path: Path, script: str) -> list[Json]:
    return ask(program, "-c", path, "play", "-", "--keep-going", script=script)


def missing(now: Any, then: Any, where: str = "") -> list[str]:
    """What the earlier release said that this one does not. Words may have changed, and
    players now read less of other sheets.
    """
    if isinstance(then, dict) and isinstance(now, dict):
        keys = then.keys() - {"text", "does", "next", "cover"} - (UNPROMISED - now.keys())
        return [each for k in keys for each in missing(now.get(k), then[k], f"{where}.{k}")]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [each for pair in zip(now, then, strict=True) for each in missing(*pair, where)]
    now_secret = where.endswith(".entries.secret") and now is True
    return [] if now == then or now_secret else [f"{where}: {now!r} was {then!r}"]


def shown(program: list[str], path: Path) -> list[Json]:
    found = play(program, path, "show\nnotes\ntables\nlog --limit 100000")
    require(not any("error" in each for each in found), f"it cannot be read: {found}"[:500])
    return found


def version_of(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def plays_on_and_undoes(path: Path, script: str) -> None:
    answers = play(PROGRAM, path, f"note Afterwards\n{script}")
    faults = [each["error"] for each in answers if "damaged" in each.get("error", "")]
    require(not faults, str(faults[:1]))
    with closing(Store(path)) as store:
        require(store.verify(rebuild=False), "the sheets do not follow from the log")
        refusals = {each.get("error") for each in play(PROGRAM, path, "undo\n" * store.latest())}
        require(refusals == {None, "There is nothing to undo."}, str(refusals))
        require(store.state().all(Record) == [store.start()], "undo did not reach the start")


def try_campaign(old: list[str], folder: Path, game: str, seed: int, lines: int) -> int:
    chance, path = random.Random(seed), folder / f"{game}-{seed}.rollkeeper"
    export, restored = path.with_suffix(".json"), path.with_stem(f"restored-{game}-{seed}")
    ask(old, "new", path, "--game", game)
    saved = sum("entry" in each for each in play(old, path, moves(game, chance, lines)))
    then, before = shown(old, path), path.read_bytes()
    shutil.copy(path, folder / "last")
    ask(old, "-c", path, "export", export)
    ask(PROGRAM, "restore", export, restored)
    for each in (path, restored):
        differences = missing(shown(PROGRAM, each), then)
        require(not differences, f"{each.name} reads differently: {differences[:3]}")
    require(path.read_bytes() == before, "reading changed the file")
    for each in (path, restored):
        plays_on_and_undoes(each, moves(game, chance, lines // 4, AFTERWARDS))
    upgraded = path.read_bytes()
    (answer,) = ask(old, "-c", path, "note", "Too late")
    require("newer" in answer.get("error", ""), f"the earlier release answered {answer}")
    require(path.read_bytes() == upgraded, "the earlier release changed an upgraded file")
    return saved


def kill_upgrades(old: list[str], original: Path, kills: int) -> dict[str, int]:
    """Each kill is timed from when the copy of the old file is begun."""
    chance, then = random.Random(1), shown(old, original)
    outcomes = dict.fromkeys(("before", "in the middle of", "after"), 0)
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(shutil.copy(original, Path(folder, "old.rollkeeper")))
            journal, aimed = Path(f"{path}-journal"), chance.random() < 0.5
            command = [*PROGRAM, "-c", str(path), "note", "Afterwards"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and len(list(path.parent.iterdir())) < 2:
                    pass
                while aimed and process.poll() is None and not journal.exists():
                    pass
                time.sleep(chance.uniform(0, 0.004 if aimed else 0.03))
                process.kill()
            cut, now = journal.exists(), shown(PROGRAM, path)
            if upgraded := version_of(path) == FORMAT:
                require(now[3]["entries"].pop()["verb"] == "note", "half an action was saved")
                now[:2] = then[:2]
                (copy,) = path.parent.glob("*.format-*")
                require(shown(old, copy) == then, "the copy of the old file is not whole")
            else:
                require(shown(old, path) == then, "the earlier release lost the file")
            require(not missing(now, then), f"the file changed: {missing(now, then)[:3]}")
            require("entry" in play(PROGRAM, path, "note Again")[0], "it would not play on")
            with closing(Store(path)) as store:
                require(store.verify(rebuild=False), "the sheets do not follow from the log")
            outcomes["after" if upgraded else "in the middle of" if cut else "before"] += 1
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("--campaigns", type=int, default=10, help="of each game")
    parser.add_argument("--lines", type=int, default=3000)
    parser.add_argument("--kills", type=int, default=200)
    given = parser.parse_args()
    old = [given.old, *PROGRAM[1:]]
    with tempfile.TemporaryDirectory() as folder:
        saved = [
            try_campaign(old, Path(folder), game, seed, given.lines)
            for game in MOVES
            for seed in range(given.campaigns)
        ]
        print(
            f"{len(saved)} campaigns of {min(saved):,} to {max(saved):,} entries came over whole."
        )
        outcomes = kill_upgrades(old, Path(folder, "last"), given.kills)
    told = ", ".join(f"{count} {when}" for when, count in outcomes.items())
    print(f"{given.kills} kills lost nothing: {told} the upgrade's transaction.")


if __name__ == "__main__":
    main()
