"""Help at the command line, where the commands that touch files join the actions."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from rollkeeper.cli.tools import TOOLS, tool
from rollkeeper.engine.scene.answer import Answer, Grid
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.play.help import Page, help_on
from rollkeeper.referee.command_line import read_words
from rollkeeper.referee.referee import Referee

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store

USAGE = "rollkeeper [-c FILE] [--json] COMMAND ..."
TOOLS_TITLE = "Files and programs"
_WHICH = "Without -c the campaign is $ROLLKEEPER_CAMPAIGN, or the only *.rollkeeper file here."
_EXAMPLE = "Example: "


def tool_page(words: Sequence[str]) -> Page:
    """A command's docstring is its help, where each line that begins "Example: " is one."""
    command, name = tool(words[0]), words[0]
    if isinstance(command, click.Group) and (inner := command.commands.get("".join(words[1:2]))):
        command, name = inner, f"{name} {inner.name}"
    context = click.Context(command, help_option_names=[])
    lines = inspect.cleandoc(command.help or "").splitlines()
    records = (each.get_help_record(context) for each in command.params)
    rows = [record for record in records if record and record[1]]
    if isinstance(command, click.Group):
        rows += [(key, each.get_short_help_str(100)) for key, each in command.commands.items()]
    pieces = [piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]"]
    options = any(isinstance(each, click.Option) for each in command.params)
    return Page(
        " ".join([name, *pieces, *(["[OPTIONS]"] if options else [])]),
        "\n".join(line for line in lines if not line.startswith(_EXAMPLE)),
        tuple(rows),
        tuple(line.removeprefix(_EXAMPLE) for line in lines if line.startswith(_EXAMPLE)),
    )


def tool_pages() -> dict[str, Page]:
    pages = {}
    for name in TOOLS:
        pages[name] = tool_page([name])
        if isinstance(group := tool(name), click.Group):
            pages |= {f"{name} {inner}": tool_page([name, inner]) for inner in group.commands}
    return pages


def explain(store: "Store | None", words: Sequence[str], *, playing: bool) -> Answer:
    if words and words[0].casefold() in TOOLS:
        return tool_page([word.casefold() for word in words]).answer()
    if words:
        return help_on(words, store.game if store else NO_GAME, also=TOOLS)
    answer = Referee(store if playing else None).perform(read_words(["help"]))
    summaries = {name: tool_page([name]).paragraphs()[0] for name in TOOLS}
    lead = ("Leave with quit or Ctrl-D.",) if playing else (f"Usage: {USAGE}", _WHICH)
    return replace(
        answer,
        lines=(*lead, *answer.lines),
        result={"commands": summaries | answer.result["commands"]},
        blocks=(Grid(TOOLS_TITLE, (), tuple(summaries.items())), *answer.blocks),
    )
