"""Write docs/commands.md and docs/json.md from the catalog. Run: make docs"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from rollkeeper.cli.manual import TOOLS_TITLE, USAGE, tool_pages
from rollkeeper.engine.actions.action import Action, Rolling
from rollkeeper.engine.actions.catalog import actions, fresh_index, grouped
from rollkeeper.model.installed_games import NO_GAME, index, installed
from rollkeeper.model.views import Keys, View
from rollkeeper.play.help import Page
from rollkeeper.web.api.openapi import VIEWS

INTRODUCTION = f"""\
# Commands

<!-- Made by `make docs` from the commands' own help. Edit the help, or scripts/reference.py. -->

```text
{USAGE}
```

`rollkeeper help` lists the commands, and `rollkeeper help COMMAND` explains one. At the `play`
prompt and in a script, leave out `rollkeeper`.

| Subject | How it works |
| --- | --- |
| The campaign | `-c FILE`, else `$ROLLKEEPER_CAMPAIGN`, else the only `*.rollkeeper` file in the \
folder. The suffix may be left off. In a script, `-c` and `--json` hold for their own line. |
| Names | Case and accents do not matter, and a unique beginning is enough. An exact name wins. \
A whole name needs no quotes; put them around a new or shortened name of several words. |
| Dice rolled by hand | `--faces 17,3`, in the order that the rules ask. A closing `...` has the \
rest rolled. At a terminal, missing faces are asked for, and `play --by-hand` asks every time. |
| Odds | `--odds` on a command that rolls changes nothing, and gives each outcome's exact chance. |
| `--json` | One object on one line for each command. `text` holds the narration, and chances are \
fractions such as `"1/20"`. A refusal is `{{"error": "..."}}`, with `line` in a script. |
| Exit status | 0: done. 2: refused, and nothing changed. 1: the answer could not be printed. \
130: interrupted. After 1 or 130, `log` shows what was saved. |
| Colour | Only on a terminal, and never with `NO_COLOR` set. |
| Scripts | UTF-8 or UTF-16, with any line ends. An older code page is guessed, which can \
garble names outside Western Europe. At most 20 MB, and 64,000 characters a line. |
| Text that looks like an option | Put the options first, then `--`, then the text. |
"""
JSON_INTRODUCTION = """\
# JSON keys

<!-- Made by `make docs` from the actions' `reports` and the views' fields. -->

These are the keys of `--json` and [the API](api.md) that later releases keep. An answer may have \
others, which may change. A key is left out where it does not apply, or where \
[the reader may not know it](secrets.md). A chance is a fraction, such as `"1/20"`.

## Any command"""
TYPES = {str: "text", int: "integer", float: "number", bool: "flag", type(None): "null"}
WHO = {"gm": "the game master", "owner": "a player, for their own character", "anyone": "anyone"}


def prose(text: str) -> str:
    return re.sub(r"([\\`*<\[|])", r"\\\1", text)


def section(name: str, page: Page, kind: type[Action] | None) -> Iterator[str]:
    yield f"### {name}"
    yield f"```text\n{page.usage}\n```"
    yield from map(prose, page.paragraphs())
    if kind:
        having = [game for game in installed() if kind.verb in actions(game)]
        game = f" Game: {having[0].title}." if len(having) == 1 else ""
        yield f"Who may: {WHO[kind.who]}.{game}"
    if page.rows:
        keys = [key.replace("|", r"\|") for key, _ in page.rows]
        rows = (f"| `{k}` | {prose(says)} |" for k, (_, says) in zip(keys, page.rows, strict=True))
        yield "\n".join(["| Argument | Meaning |", "| --- | --- |", *rows])
    yield "\n".join(["```text", *page.examples, "```"])


def reference() -> str:
    groups = {TOOLS_TITLE: tool_pages()} | {
        group: {kind.verb: Page.of(kind) for kind in kinds}
        for group, kinds in grouped(actions().values(), NO_GAME).items()
    }
    index = ["| Group | Commands |", "| --- | --- |"]
    parts = []
    for group, pages in groups.items():
        links = (f"[{name}](#{name.replace(' ', '-')})" for name in pages)
        index.append(f"| {group} | {', '.join(links)} |")
        parts.append(f"## {group}")
        for name, page in pages.items():
            parts += section(name, page, actions().get(name))
    return "\n\n".join([INTRODUCTION.rstrip(), "\n".join(index), *parts]) + "\n"


def type_words(hint: Any) -> str:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        return ", ".join(f"`{each}`" for each in inner)
    if origin is list:
        return f"list of {type_words(inner[0])}"
    if origin is dict:
        return "object" if inner[1] is Any else f"object of {type_words(inner[1])}"
    if origin:
        return " or ".join(map(type_words, inner))
    return TYPES.get(hint) or view_link(hint)


def view_name(view: type[View]) -> str:
    return view.__name__.removesuffix("View")


def view_link(view: type[View]) -> str:
    return f"[{view_name(view).lower()}](#{view_name(view).lower()})"


def key_table(keys: Keys, first: str = "") -> list[str]:
    rows = (f"| `{key}` | {type_words(hint)} | {means} |" for key, (hint, means) in keys.items())
    return [f"| {first} {row}" if first else row for row in rows]


def json_reference() -> str:
    head, common = "| Key | Type | Meaning |\n| --- | --- | --- |", Rolling.json_keys()
    parts = [JSON_INTRODUCTION, "\n".join([head, *key_table(common)]), "## By command"]
    rows = [f"| Command {head.replace('| ---', '| --- | ---', 1)}"]
    for verb, kind in sorted(actions().items()):
        own = {key: what for key, what in kind.json_keys().items() if what != common.get(key)}
        rows += key_table(own, f"`{verb}`")
        if kind.views:
            rows.append(f"| `{verb}` | All of one | {' or '.join(map(view_link, kind.views))} | |")
    parts.append("\n".join(rows))
    for view in VIEWS:
        parts += [
            f"## {view_name(view)}",
            view.__doc__,
            "\n".join([head, *key_table(view.json_keys())]),
        ]
    return "\n\n".join(map(str, parts)) + "\n"


def verb_index() -> str:
    return json.dumps(fresh_index(), indent=1) + "\n"


PAGES = {
    "docs/commands.md": reference,
    "docs/json.md": json_reference,
    "src/rollkeeper/games/index.json": verb_index,
}

if __name__ == "__main__":
    # The old index may name a class that has moved.
    index().update(fresh_index())
    for page, write in PAGES.items():
        (Path(__file__).parent.parent / page).write_bytes(write().encode())
