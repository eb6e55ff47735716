"""Pass each stated limit under a cap on memory and time. Run: python scripts/limits.py

The cap on memory needs Linux.
"""

import argparse
import resource
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from trial import new_campaign, require, run, serving

MEMORY, SECONDS = 500 * 2**20, 10


def cap() -> None:
    # RLIMIT_AS would count the address space that a server's threads reserve and never use.
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def cases(folder: Path) -> Iterator[tuple[str, list[object], str]]:
    """Each limit, a command that passes it, and words that its refusal has to hold."""

    def file(name: str, text: str) -> Path:
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    yield "An expression's length", ["roll", "1+" * 50_000 + "1"], "1,000"
    yield "Nesting", ["roll", "(" * 400 + "1" + ")" * 400], "50"
    yield "Dice", ["roll", "999999999d6"], "10,000"
    yield "Dice with explosions", ["roll", "9000d100!>1"], "10,000"
    yield "Sides", ["roll", "1d999999999999"], "1,000,000"
    yield "Odds of a sum", ["odds", "10000d1000000"], "seconds"
    yield "Odds of a keep", ["odds", "5000d1000kh2500"], "seconds"
    yield "Odds of a product", ["odds", "*".join(["1d1000000"] * 4)], "seconds"
    yield "Odds of explosions", ["odds", "1000d100!", "--depth", 1000], "seconds"
    yield "A simulation", ["odds", "10000d6", "--simulate", 10**7], "seconds"
    yield "Expressions compared", ["odds", " vs ".join(["1d6"] * 100)], "6"
    yield "A fighter's dice", ["strike", "999999d999999", "2d20"], "at most"
    yield "A name", ["fighter", "x" * 100_000, "--dice", "1d20"], "80"
    yield "A note", ["note", "x" * 100_000], "10,000"
    yield "Faces", ["roll", "1d6", "--faces", "1," * 50_000], "10,000"
    crowd = "fighter Rat --dice 1d20 --count 100\n" * 10
    yield "Combatants", ["play", file("crowd.txt", crowd)], "500"
    hoard = "".join(f"weapon Brann knife{number}\n" for number in range(300))
    yield "Items", ["play", file("hoard.txt", hoard)], "200"
    yield "A line", ["play", file("line.txt", "note " + "x" * 10**7)], "64,000"
    yield "A script", ["play", "/dev/zero"], "20 MB"
    yield "A forecast's trials", ["forecast", "--trials", 10**9], "1,000,000"
    army = "".join(f"fighter Imp{n} --dice 1d20 --count 100 --in Pit\n" for n in range(6))
    yield "A prepared encounter", ["play", file("army.txt", army)], "500"
    bestiary = "name,dice\n" + "".join(f"Imp{number},1d20\n" for number in range(5001))
    yield "An encounter's file", ["encounters", "import", file("imps.csv", bestiary)], "5,000"
    yield "A character's file", ["characters", "import", "/dev/zero"], "limit"
    wide = ",".join(["name", *(f"c{number}" for number in range(60_000))]) + "\nImp\n"
    yield "A file's columns", ["encounters", "import", file("wide.csv", wide)], "columns"
    yield "Speech", ["say", "x" * 100_000], "2,000"
    yield "A clock's steps", ["clock", "Doom", "--of", 10**6], "100"
    clocks = "".join(f"clock C{number}x --of 4 --secret\n" for number in range(60))
    yield "Clocks", ["play", file("clocks.txt", clocks)], "50"
    yield "A picture's file", ["note", "Big", "--picture", "/dev/zero"], "20 MB"
    Image.new("1", (20_000, 20_000)).save(folder / "vast.png")
    yield "A picture's pixels", ["note", "Vast", "--picture", folder / "vast.png"], "50 megapixels"
    check = ["table", "check"]
    yield "A table file", ["table", "import", "/dev/zero"], "5 MB"
    rows = "".join(f"{number},Row\n" for number in range(1, 50_002))
    yield "A table's rows", [*check, file("rows.csv", rows)], "50,000"
    yield "A table's lines", [*check, file("lines.txt", "a\n" * 2 * 10**6)], "250,000"
    yield "A table's row", [*check, file("row.csv", "1,a\n2," + "x" * 10**5)], "10,000"
    lists = "".join(f"# T{number}\n- a\n- b\n\n" for number in range(1001))
    yield "Tables in a file", [*check, file("lists.md", lists)], "1,000"
    with zipfile.ZipFile(folder / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", " " * 60 * 2**20)
    yield "A workbook, unpacked", [*check, folder / "packed.xlsx"], "50 MB"
    hail = 'table-add "1 [[9000d6]]; 2 [[9000d6]]" --name Hail\ndraw Hail --count 100'
    yield "A draw's dice", ["play", file("hail.txt", hail)], "100,000"
    heading = '{"format": "rollkeeper-campaign", "version": 1, "start": '
    endless = file("endless.json", heading + '"' + "x" * 300 * 10**6)
    yield "One part of an export", ["restore", endless, folder / "a"], "64 MB"
    deep = file("deep.json", heading + "[" * 10**6)
    yield "Nesting in an export", ["restore", deep, folder / "b"], "damaged"


def report(name: str, start: float, sentence: str) -> None:
    print(f"| {name} | {time.perf_counter() - start:.2f} s | {sentence} |", flush=True)


def over_http(path: Path) -> None:
    with serving(path, preexec_fn=cap) as server:
        start = time.perf_counter()
        status, answer = server.send("note " + "x" * 100_000)
        require(status == 413, f"a large body got {status}: {answer}")
        report("An HTTP body", start, answer["error"])
        start = time.perf_counter()
        while status != 429 and time.perf_counter() < start + SECONDS:
            status, answer = server.send("title A flood")
        require(status == 429, "a flood of actions was not refused")
        report("Actions a second", start, answer["error"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-server", action="store_true", help="leave out the limits of HTTP")
    asked = parser.parse_args()
    print(
        f"| Limit, with {MEMORY >> 20} MB and {SECONDS} s | Time | Refusal |\n| --- | --- | --- |"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = new_campaign(folder)
        if not asked.no_server:
            over_http(path)
        for name, words, named in cases(Path(folder)):
            start = time.perf_counter()
            try:
                status, answers = run("-c", path, *words, preexec_fn=cap, timeout=SECONDS)
            except subprocess.TimeoutExpired:
                status, answers = 0, [{"error": f"no answer in {SECONDS} s"}]
            sentence = answers[-1].get("error", "it was not refused")
            require(status == 2 and named in sentence, f"{name}: {sentence}")
            report(name, start, sentence)


if __name__ == "__main__":
    main()
