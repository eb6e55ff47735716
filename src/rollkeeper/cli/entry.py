"""The `rollkeeper` command: its global options, its help, and shell completion."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import click

from rollkeeper.cli.screen import OutputError, Screen
from rollkeeper.cli.session import Session
from rollkeeper.errors import UnreadableError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

UNSHOWN, REFUSED, INTERRUPTED = 1, 2, 130


def _completions(ctx: click.Context, typed: str) -> "list[CompletionItem]":
    from click.shell_completion import CompletionItem

    words = ctx.params.get("words") or ()
    with closing(Session(ctx.params.get("campaign"))) as session:
        found = session.complete(words, typed)
    if found is None:
        return [CompletionItem(typed, type="file")]
    # Bash inserts a completion as it stands, where the other shells quote it themselves.
    bash = os.environ.get("_ROLLKEEPER_COMPLETE", "").startswith("bash")
    escape = str.maketrans({c: f"\\{c}" for c in " \\'\"$`!&;|<>()*?[]{}#~" if bash})
    return [CompletionItem(word.translate(escape)) for word in found]


class _Program(click.Command):
    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        if ctx.params.get("words"):
            return _completions(ctx, incomplete)
        return super().shell_complete(ctx, incomplete)


@click.command(
    cls=_Program, add_help_option=False, context_settings={"allow_interspersed_args": False}
)
@click.option("-c", "--campaign", type=click.Path(), help="The campaign file.")
@click.option("--json", "as_json", is_flag=True, help="Answer with one JSON object a line.")
@click.option("-h", "--help", "wants_help", is_flag=True, help="List the commands.")
@click.option("--version", "wants_version", is_flag=True, help="Print the version.")
@click.argument(
    "words",
    nargs=-1,
    type=click.UNPROCESSED,
    shell_complete=lambda ctx, _, typed: _completions(ctx, typed),
)
def _program(
    campaign: str | None, as_json: bool, wants_help: bool, wants_version: bool, words: Sequence[str]
) -> int:
    with closing(Session(campaign, as_json=as_json)) as session:
        if wants_version:
            from importlib.metadata import version

            number = version("rollkeeper")
            session.screen.say(f"Rollkeeper {number}", version=number)
            return 0
        return 0 if session.attempt([*words, "--help"] if wants_help else words) else REFUSED


def _run(arguments: Sequence[str]) -> int:
    try:
        code: int = _program.main(
            arguments, "rollkeeper", standalone_mode=False, windows_expand_args=False
        )
    except click.UsageError as error:
        sentence = error.format_message().rstrip(".")
        Screen("--json" in arguments).refuse(UnreadableError(f"{sentence}: see rollkeeper --help."))
        return REFUSED
    except click.Abort:
        return INTERRUPTED
    return code


def _give_up_output(cause: BaseException | None) -> int:
    # A reader that has had enough, such as head, needs no telling. Windows calls that EINVAL.
    if isinstance(cause, OSError) and cause.errno not in (errno.EPIPE, errno.EINVAL):
        Screen(False).warn(
            f"The answer could not be printed ({cause.strerror}): log shows what was saved."
        )
    # Python would otherwise try the rest again as it exits, and complain.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return UNSHOWN


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a pipe in the local code page. An old console must not raise.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(_run(sys.argv[1:]))
    except OutputError as error:
        sys.exit(_give_up_output(error.__cause__))
