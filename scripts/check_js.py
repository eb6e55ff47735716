"""Check the page's scripts with Biome and tsc, and run their unit tests. `make test` runs this."""

import re
import subprocess
import sys
from pathlib import Path

STATIC = Path("src/rollkeeper/web/static")
UNIT_TESTS = sorted(Path("tests").rglob("*.test.js"))
TOOLS = Path("node_modules/.bin")
# The vendored library, and scripts that have no types yet. Take names out, and add none.
UNCHECKED = {
    STATIC / name
    for name in (
        "idiomorph.js",
        "command.js",
        "dialogs.js",
        "dice-pad.js",
        "dice.js",
        "editor.js",
        "join.js",
        "lobby.js",
        "odds.js",
        "roll-tables.js",
        "server.js",
        "table.js",
    )
}


def biome_passes():
    scripts = sorted({*STATIC.rglob("*.js"), *STATIC.rglob("*.mjs"), *UNIT_TESTS} - UNCHECKED)
    return subprocess.call([TOOLS / "biome", "check", "--error-on-warnings", *scripts]) == 0


def tsc_passes():
    # tsc checks whatever a script imports, even if it is excluded, so its report is sifted.
    ran = subprocess.run([TOOLS / "tsc", "--pretty", "false"], stdout=subprocess.PIPE, text=True)
    errors = re.findall(r"^\S.*\n(?: .*\n)*", ran.stdout, re.MULTILINE)
    ours = [error for error in errors if Path(error.partition("(")[0]) not in UNCHECKED]
    print(*ours, sep="", end="")
    return not ours if errors else ran.returncode == 0


def unit_tests_pass():
    return subprocess.call(["node", "--test", "--test-reporter=dot", *UNIT_TESTS]) == 0


if __name__ == "__main__":
    sys.exit(0 if all([biome_passes(), tsc_passes(), unit_tests_pass()]) else 1)
