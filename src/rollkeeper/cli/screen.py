"""Showing answers and refusals in a terminal, or as JSON."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

import click

from rollkeeper.dice import NotationError
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.errors import RollkeeperError
from rollkeeper.model.pictures import Tone
from rollkeeper.text import printable

_COLOURS = {"good": "green", "mixed": "yellow", "bad": "red"}
_MOST_OFFERS = 4


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that the program was started without is None."""
    return stream is not None and stream.isatty()


def has_colour(stream: TextIO | None) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(stream)


def _highlight(line: str, verdict: str, tone: Tone) -> str:
    before, found, after = line.rpartition(verdict) if verdict else ("", "", line)
    if not (found and tone in _COLOURS):
        return line
    return before + click.style(found, _COLOURS[tone], bold=True) + after


class OutputError(Exception):
    """An answer could not be shown. That is no refusal: the action may well have been saved."""


@contextmanager
def _showing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError from error


def _plain(text: str) -> str:
    """Indenting what follows a line break keeps a note from passing for the referee's words."""
    return printable(text).replace("\n", "\n  ")


class Screen:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def _print(self, text: str) -> None:
        with _showing():
            click.echo(text, color=has_colour(sys.stdout))

    def _aside(self, text: str) -> None:
        with suppress(OSError):
            click.echo(text, err=True, color=has_colour(sys.stderr))

    def answer(self, answer: Answer) -> None:
        if self.as_json:
            self._print(json.dumps(answer.as_json()))
        elif answer.document is not None:
            self.document(answer.document)
        else:
            self._tell(answer)

    def say(self, *lines: str, **result: object) -> None:
        """Answer with these lines. The keywords are the other keys of the JSON answer."""
        self.answer(Answer(lines, result))

    def document(self, text: str) -> None:
        """A file's text, which is UTF-8 when it is piped or saved, whatever the console's."""
        with _showing():
            click.echo(printable(text) if is_terminal(sys.stdout) else text.encode(), nl=False)

    def _tell(self, answer: Answer) -> None:
        for place, line in enumerate(map(_plain, answer.lines)):
            # Only the first verdict is the outcome of the whole.
            first = place == min(answer.verdicts, default=None)
            self._print(_highlight(line, answer.verdicts[place] if first else "", answer.tone))
        if answer.blocks:
            # Rich takes longer to import than a roll takes to answer.
            from rollkeeper.cli.blocks import drawn

            lines = drawn(answer.blocks, has_colour(sys.stdout), piped=not is_terminal(sys.stdout))
            if text := "\n".join(lines) if answer.lines else "\n".join(lines).lstrip("\n"):
                self._print(text)
        if offers := answer.offers[:_MOST_OFFERS]:
            commands = _plain("  |  ".join(offer.line for offer in offers))
            self._print(click.style(f"Next: {commands}", dim=True))

    def echo(self, command: str) -> None:
        if not self.as_json:
            self._print(click.style(f"\n> {_plain(command)}", bold=True))

    def warn(self, sentence: str) -> None:
        self._aside(click.style(_plain(sentence), "red"))

    def refuse(self, refusal: RollkeeperError, line: int | None = None) -> None:
        if self.as_json:
            where = {} if line is None else {"line": line}
            self._print(json.dumps({"error": printable(str(refusal)), **where}))
            return
        self.warn(f"Line {line}: {refusal}" if line else str(refusal))
        if isinstance(refusal, NotationError):
            self._aside(printable(refusal.pointer()))

    @contextmanager
    def progress(self) -> Iterator[Callable[[int, int], None]]:
        """A bar on standard error, which appears only if the work reports progress."""
        with ExitStack() as stack:
            steps: list[Callable[[int], None]] = []
            shown = 0

            def advance(done: int, total: int) -> None:
                nonlocal shown
                if not steps and is_terminal(sys.stderr):
                    bar = click.progressbar(length=total, label="Simulating", file=sys.stderr)
                    steps.append(stack.enter_context(bar).update)
                for step in steps:
                    step(done - shown)
                shown = done

            yield advance
