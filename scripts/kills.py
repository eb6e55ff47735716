"""Kill the program while it writes, and check the campaign. Run: python scripts/kills.py"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image
from trial import PROGRAM, Json, check_saved, new_campaign, require

# Most of these change several records, so that half of one would show.
LINES = [
    "fighter Rat --dice 1d20 --count 3",
    "undo",
    "strike Brann Ogre --faces 60,45,12,45",
    "undo",
    "redo",
    "undo",
    f"note {'The rain goes on. ' * 500}",
    "harm Ogre 1d6",
    "say Hold the door [[2d6]]",
    "note A face --picture {picture}",
    "tick Alarm",
    "undo",
]


def play_until_killed(path: Path, script: Path, chance: random.Random) -> tuple[list[Json], bool]:
    """The answers that were printed, and whether the kill cut a write short."""
    journal = Path(f"{path}-journal")
    output = script.with_name("answers.txt")
    command = [*PROGRAM, "-c", str(path), "play", str(script), "--keep-going"]
    with output.open("wb") as file, subprocess.Popen(command, stdout=file) as process:
        try:
            while not output.stat().st_size and process.poll() is None:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.03))
            # A journal exists only in the middle of a write. Half of the kills wait for one.
            aimed = chance.random() < 0.5
            while aimed and not journal.exists() and process.poll() is None:
                pass
            require(process.poll() is None, "the program ended before it was killed")
        finally:
            process.kill()
    *lines, _unfinished = output.read_bytes().split(b"\n")
    answers = [json.loads(line) for line in lines]
    require(all("entry" in answer for answer in answers), f"a command was refused: {answers[-1:]}")
    return answers, journal.exists()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, chance = parser.parse_args().kills, random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path, script = new_campaign(folder), Path(folder, "script.txt")
        Image.effect_noise((200, 200), 60).save(picture := Path(folder, "face.png"))
        script.write_text("\n".join(LINES * 500).format(picture=picture), encoding="utf-8")
        saved, answered, cut_short = check_saved(path, []), 0, 0
        for _ in range(kills):
            answers, mid_write = play_until_killed(path, script, chance)
            before, saved = saved, check_saved(path, answers)
            require(saved - before <= len(answers) + 1, "a saved action's answer was held back")
            answered, cut_short = answered + len(answers), cut_short + mid_write
    print(
        f"{kills} kills, {cut_short} of them in the middle of a write: all {answered:,} answered "
        "actions were saved, and none was half applied."
    )


if __name__ == "__main__":
    main()
