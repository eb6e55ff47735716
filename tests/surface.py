"""All that programs may rely on, a line each. As a program, it pins whatever is new."""

import dataclasses
import importlib
import inspect
import re
import shutil
import tempfile
import typing
from contextlib import chdir, closing
from pathlib import Path

import click

from playing import Playing
from rollkeeper import plugin
from rollkeeper.campaign import backup
from rollkeeper.campaign.entry import FORMAT, Entry
from rollkeeper.campaign.games import NO_GAME, installed
from rollkeeper.campaign.state import Draft
from rollkeeper.campaign.store import Store
from rollkeeper.cli.tools import TOOLS, tool
from rollkeeper.engine.catalog import actions
from rollkeeper.engine.house_rules import settings
from serving import Client, http, serve_process
from terminal import ROOT, run

FOLDER = ROOT / "tests/release"
PINNED = FOLDER / "surface.txt"
RELEASED = 2
"""The latest format that a release has written."""
GAMES = ("solar", "hits")
MODULES = ("rollkeeper", "rollkeeper.rules.solar", "rollkeeper.rules.hits", "rollkeeper.tables")
# The keys of these are totals, outcomes or names, and not part of the surface.
MAPPINGS = ("odds", "items", "grid", "choices", "commands", "percentiles", "wins", "result", "spar")
MAPPINGS += ("falls", "health", "attacks", "options", "modifiers")
INTERNAL = {
    "RollkeeperError": {"culprit", "field", "find_field", "sentence"},
    "Roll": {"warnings"},
    "RowEffect": {"name"},
    "Table": {"columns", "rolls_again"},
}
"""Members that only Rollkeeper itself uses. The manual does not offer them."""
TERMINAL = [
    "--version",
    "new a",
    "character Mira --physique 9 --agility 9 --intellect 9 --willpower 9",
    "verify",
    "export a.json",
    "journal a.md",
    "sheets a.html",
    "completion bash",
    "table export built-in.csv --built-in",
    "table check built-in.csv",
    "table import built-in.csv",
    "opponent Imp --hd 1 --in Ambush",
    "encounters export kept.csv",
    "encounters import kept.csv --overwrite",
    "characters export Mira mira.json",
    "characters import mira.json --name Twin",
    "restore a.json b",
    "nonsense",
]


def _parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
        if each.name != "self":
            yield f"python {name}({where}{each.name}{'' if each.default is each.empty else '='})"


def _python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield f"python {path}"
            if inspect.isclass(thing):
                ours = [base for base in thing.__mro__ if base.__module__.startswith("rollkeeper")]
                for base in ours:
                    assigned = re.findall(r"self\.(\w+)(?=[\w., ]*[:=] )", inspect.getsource(base))
                    members = {*vars(base), *inspect.get_annotations(base), *assigned}
                    members -= INTERNAL.get(base.__name__, set())
                    yield from (f"python {path}.{each}" for each in members if each[0] != "_")
            elif inspect.isfunction(thing):
                yield from _parameters(path, thing)


def _plugin():
    """Of its classes, only the members that the tutorial lists."""
    for name in plugin.__all__:
        yield f"python rollkeeper.plugin.{name}"
        if inspect.isfunction(thing := getattr(plugin, name)):
            yield from _parameters(f"rollkeeper.plugin.{name}", thing)
    reference = (ROOT / "docs/new-game.md").read_text("utf-8").partition("## Reference")[2]
    for name, member in re.findall(r"`([A-Z]\w+)\.(\w+)`", reference):
        kind, path = (vars(plugin) | {"Draft": Draft})[name], f"rollkeeper.plugin.{name}.{member}"
        if any(member in {*vars(base), *inspect.get_annotations(base)} for base in kind.__mro__):
            yield f"python {path}"
        else:
            raise AttributeError(path)
        if inspect.isfunction(thing := getattr(kind, member, None)):
            yield from _parameters(path, thing)


def _tool(name, command):
    yield f"command {name}"
    for each in command.params:
        word = each.opts[0] if isinstance(each, click.Option) else each.name.upper()
        yield f"command {name} {word}"
    for inner, subcommand in getattr(command, "commands", {}).items():
        yield from _tool(f"{name} {inner}", subcommand)


def _commands():
    for verb, kind in actions().items():
        yield f"command {verb}"
        for place, (key, field) in enumerate(kind.fields.items(), 1):
            name = f"command {verb} {f'{place}: {key}' if field.positional else f'--{key}'}"
            yield name
            yield from (f"{name} {choice}" for choice in field.choices)
    for name in TOOLS:
        yield from _tool(name, tool(name))
    for name, setting in settings(NO_GAME).items():
        yield from (f"rule {name} {choice}".strip() for choice in ("", *setting.choices))


def _keys(prefix, value):
    if isinstance(value, list):
        for each in value:
            yield from _keys(prefix, each)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{prefix}{key}"
            if not key.endswith(MAPPINGS):
                yield from _keys(f"{prefix}{key}.", inner)


def evening(game, path):
    """Play the game's script into a new campaign. Gives each verb with its answer."""
    play = Playing(path, game)
    with closing(play.store):
        lines = (FOLDER / f"{game}.txt").read_text("utf-8").splitlines()
        return [(line.split()[0], play(line)) for line in lines]


def _served(path):
    with serve_process(path, "--port", 0) as (_, printed):
        yield from _keys("json serve ", printed)
        gm = Client.of(printed["tables"][0])
        player = gm.invite("Ann")
        answers = {
            "/claim": player.ask("POST", "/claim", {"name": "Mira"}).json(),
            "/state": {"seat": player.get("/state")["seat"]},
            "/seats": gm.get("/seats"),
            "/complete": gm.get("/complete"),
            "/line": gm.tries("roll 1d6 --faces ask").json(),
        }
        answers |= {link: gm.ask("POST", link).json() for link in ("/join-link", "/gm-link")}
        for route, answer in answers.items():
            yield from _keys(f"json {route} ", answer)
        described = http.get(f"{gm.api.partition('/tables')[0]}/openapi.json").json()
    for route, operations in described["paths"].items():
        for method, operation in operations.items() if "/actions/" not in route else ():
            yield (name := f"route {method.upper()} {route}")
            named = (each["name"] for each in operation["parameters"] if each["in"] != "path")
            yield from (f"{name} {each}" for each in named)


def _add_parts(hint, named):
    """Every class that is saved inside another."""
    if dataclasses.is_dataclass(hint) and hint not in named.values():
        named[hint.__name__.lower()] = hint
        _add_fields(hint, named)
    for inner in typing.get_args(hint):
        _add_parts(inner, named)


def _add_fields(kind, named):
    hints = typing.get_type_hints(kind)
    for field in dataclasses.fields(kind):
        _add_parts(hints[field.name], named)


def _saved():
    """Only a released format is pinned."""
    named = {f"{game.id} {name}": kind for game in installed() for name, kind in game.kinds.items()}
    named["entry"] = Entry
    for kind in list(named.values()):
        _add_fields(kind, named)
    for name, kind in named.items() if FORMAT == RELEASED else ():
        fields = " ".join(sorted(field.name for field in dataclasses.fields(kind)))
        yield f"format-{FORMAT} {name}: {fields}"


def surface():
    found = {*_python(), *_plugin(), *_commands(), *_saved()}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for line in TERMINAL:
            words, answer = line.split(), run(f"--json {line}").answer
            nested = words[0] in ("table", "encounters", "characters")
            name = "refusal" if "error" in answer else " ".join(words[: 2 if nested else 1])
            assert (name == "refusal") == (line == "nonsense"), answer
            found.update(_keys(f"json {name} ", answer))
        for game in GAMES:
            for verb, answer in evening(game, Path(f"{game}.rollkeeper")):
                found.update(_keys(f"json {verb} ", answer))
        found.update(_served(Path("solar.rollkeeper").absolute()))
    return found


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


def _write_fixtures(folder):
    with tempfile.TemporaryDirectory() as draft:
        for game in GAMES:
            evening(game, path := Path(draft, f"{game}.rollkeeper"))
            with closing(Store(path)) as store:
                path.with_suffix(".json").write_bytes("".join(backup.export_chunks(store)).encode())
        shutil.copytree(draft, folder)


if __name__ == "__main__":
    PINNED.touch()
    PINNED.write_bytes("".join(f"{line}\n" for line in sorted(pinned() | surface())).encode())
    if not (fixtures := FOLDER / f"format-{RELEASED}").exists():
        _write_fixtures(fixtures)
