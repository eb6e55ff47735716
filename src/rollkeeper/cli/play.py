"""Many commands in one run: from a script, a pipe or the prompt."""

import sys
from codecs import BOM_UTF16_LE
from collections.abc import Iterator

import click

from rollkeeper.cli.files import encoding_option, read_file
from rollkeeper.cli.session import Session, at_terminal
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import IllegalError, LimitError, RollkeeperError

LARGEST_SCRIPT = 20 * 10**6
LEAVING = ("quit", "exit")


def _piped(session: Session, encoding: str) -> Iterator[str]:
    """A line at a time, so that another program can wait for each answer."""
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    raw = stream.readline(LARGEST_SCRIPT)
    # UTF-16 cannot be cut at a byte of new line.
    if b"\0" in raw or raw.startswith(BOM_UTF16_LE):
        raw += stream.read(LARGEST_SCRIPT)
    while raw:
        if len(raw) >= LARGEST_SCRIPT:
            raise LimitError(
                f"The input is past the limit of {LARGEST_SCRIPT // 10**6} MB at once: split it."
            )
        yield from session.decoded(raw, "The input", encoding).removesuffix("\n").split("\n")
        raw = stream.readline(LARGEST_SCRIPT)


def run_line(session: Session, line: str, number: int | None = None) -> bool:
    try:
        words = split(line)
    except RollkeeperError as refusal:
        session.screen.refuse(refusal, number)
        return False
    # A line copied from the manual may begin with the program's name.
    words = words[1:] if words[0].casefold() == "rollkeeper" and words[1:] else words
    return session.attempt(words, number)


def commands(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(lines, 1):
        line = raw.strip().strip("\ufeff\x1a").strip()
        if line.casefold() in LEAVING:
            return
        if line and not line.startswith("#"):
            yield number, line


@click.command()
@click.argument("script", required=False)
@click.option("--keep-going", is_flag=True, help="Carry on after a refusal.")
@click.option("--echo", is_flag=True, help="Print each command before its answer.")
@click.option("--by-hand", is_flag=True, help="Ask for the faces of every roll.")
@encoding_option
@click.pass_obj
def play(
    session: Session, script: str | None, keep_going: bool, echo: bool, by_hand: bool, encoding: str
) -> None:
    """Play at a prompt, or run a script of commands.

    A script has a command a line, without the program's name; # starts a comment line, and -
    reads standard input. It stops at the first refusal. Each answer is saved and printed before
    the next line starts.

    Example: play evening.txt --keep-going
    """
    if session.playing:
        raise IllegalError("You are playing already: give the commands themselves.")
    session.playing, session.by_hand = True, by_hand
    if script is None and at_terminal():
        from rollkeeper.cli.prompt import typed_lines

        session.maybe_store(needed=True)
        for _, line in commands(typed_lines(session)):
            try:
                run_line(session, line)
            except KeyboardInterrupt:
                session.close()
                session.screen.warn("Interrupted: log shows whether it was saved.")
        session.failed = False
        return
    if script is None or script == "-":
        lines = _piped(session, encoding)
    else:
        lines = iter(
            session.decoded(read_file(script, LARGEST_SCRIPT), script, encoding).split("\n")
        )
    refused = False
    for number, line in commands(lines):
        if echo:
            session.screen.echo(line)
        refused |= not run_line(session, line, number)
        if refused and not keep_going:
            break
    session.failed = refused
