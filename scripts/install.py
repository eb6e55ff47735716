"""Install with pip, pipx and uvx, outside the checkout, and play both games.

Usage: install.py [PYTHON...]. What is tried is the latest commit.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Sequence
from pathlib import Path

from trial import listening, require

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


def fetch(url: str, token: str = "", body: object = None, method: str | None = None) -> str:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(
        urllib.request.Request(url, data, headers, method=method), timeout=60
    ) as reply:
        return reply.read().decode()


def play_both_games(lobby: str) -> tuple[str, str]:
    """Gives the last table's API, and its game master's token."""
    base, _, host = lobby.partition("/#")
    for game, line in (("solar", "test Mira agility"), ("hits", "strike Torvald Ysolde")):
        link = json.loads(fetch(f"{base}/lobby", host, {"game": game}))["link"]
        for asset in re.findall(r'"(/static/[^"#]+)', fetch(base + link)):
            fetch(base + asset)
        api = f"{base}/api/v1/tables/{link.split('/')[2]}"
        token = link.partition("#")[2]
        require("outcome" in fetch(f"{api}/line", token, {"line": line}), line)
        require("mean" in fetch(f"{api}/line", token, {"line": "odds 300d20"}), "odds")
        require("<html" in fetch(f"{api}/journal?format=html", token), "the journal")
    return api, token


def play(program: Sequence[str | Path], folder: Path) -> None:
    script = [*program, "play", ROOT / "examples/demo.txt"]
    demo = subprocess.run(script, cwd=folder, stdout=subprocess.DEVNULL)
    require(demo.returncode == 0, "the demonstration stopped")
    with listening(folder, [*map(str, program), "--json"], cwd=folder) as printed:
        play_both_games(printed["url"])


def environment_with(python: str, folder: Path, *packages: str | Path) -> Path:
    """Gives the folder of its commands."""
    subprocess.run([python, "-m", "venv", folder], check=True)
    subprocess.run([folder / BIN / "pip", "install", "-q", *packages], check=True)
    return folder / BIN


def installed(
    tool: str, source: str | Path, python: str, folder: Path, tools: Path
) -> list[str | Path]:
    """Gives the command that runs Rollkeeper."""
    if tool == "pip":
        return [environment_with(python, folder / "env", source) / "rollkeeper"]
    if tool == "uvx":
        options = ["-q", "--cache-dir", folder / "uv", "--python", python]
        return [tools / "uvx", *options, "--from", source, "rollkeeper"]
    own = {f"PIPX_{name}": str(folder / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    install = [tools / "pipx", "install", "-q", "--python", python, source]
    subprocess.run(install, env=os.environ | own, check=True)
    return [folder / "BIN_DIR/rollkeeper"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        clone = Path(name, "source folder")
        subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
        build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", name, clone]
        subprocess.run(build, check=True)
        (wheel,) = Path(name).glob("*.whl")
        sources = {"a wheel": wheel, "a folder": clone, "git": f"git+{ROOT.as_uri()}"}
        ways = [("pip", "a wheel"), ("pip", "git")]
        ways += [(tool, how) for tool in ("pipx", "uvx") for how in ("a folder", "git")]
        tools = environment_with(sys.executable, Path(name, "tools"), "pipx", "uv")
        for python in sys.argv[1:] or [sys.executable]:
            for tool, how in ways:
                folder = Path(tempfile.mkdtemp(dir=name))
                play(installed(tool, sources[how], python, folder, tools), folder)
                print(f"{python}, by {tool} from {how}: served the table and played both games.")


if __name__ == "__main__":
    main()
