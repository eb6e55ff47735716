"""Commands that touch files or start programs. They exist only here, and no server offers them."""

import importlib
from collections.abc import Sequence

import click

from rollkeeper.errors import UnreadableError

TOOLS = {
    "new": "campaigns",
    "verify": "backups",
    "export": "backups",
    "restore": "backups",
    "journal": "story",
    "sheets": "story",
    "table": "tables",
    "encounters": "encounters",
    "characters": "characters",
    "play": "play",
    "serve": "serve",
    "discord": "discord_bot",
    "completion": "shells",
}
"""Each command with the module that has it, which is imported only when it is wanted."""


def tool(name: str) -> click.Command:
    module = importlib.import_module(f"rollkeeper.cli.{TOOLS[name]}")
    commands = (each for each in vars(module).values() if isinstance(each, click.Command))
    return next(command for command in commands if command.name == name)


def run(session: object, name: str, words: Sequence[str]) -> None:
    command = tool(name)
    try:
        with command.make_context(name, list(words), obj=session) as context:
            command.invoke(context)
    except click.UsageError as error:
        sentence = (
            "A command is missing"
            if not words and isinstance(command, click.Group)
            else error.format_message()
        )
        raise UnreadableError(
            f"{' '.join(sentence.split()).rstrip('.')}: see help {name}."
        ) from None


def complete(words: Sequence[str], typed: str) -> list[str] | None:
    command = tool(words[0])
    if isinstance(command, click.Group):
        if len(words) == 1:
            return [name for name in command.commands if name.startswith(typed)]
        command = command.commands.get(words[1], command)
    for parameter in command.params:
        positional = isinstance(parameter, click.Argument) and not typed.startswith("-")
        if isinstance(parameter.type, click.Choice) and (positional or words[-1] in parameter.opts):
            return [each for each in parameter.type.choices if each.startswith(typed)]
    options = [option for parameter in command.params for option in parameter.opts]
    return [each for each in options if each.startswith(typed)] if typed.startswith("-") else None
