"""The prompt of `play`, with history and completion."""

import contextlib
import os
from collections.abc import Iterator

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import ColorDepth, create_output

from rollkeeper.cli.session import Session
from rollkeeper.engine.actions.words import quote, split_unfinished
from rollkeeper.text import printable


class _WordCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        words, typed, start = split_unfinished(line)
        found = self._session.complete(words, typed)
        if found is None:
            paths = PathCompleter(expanduser=True).get_completions(Document(typed), complete_event)
            found = [typed + path.text for path in paths]
        for word in found:
            yield Completion(
                word if word.startswith("--") else quote(word), start - len(line), printable(word)
            )


class _SavedHistory(FileHistory):
    def store_string(self, string: str) -> None:
        # A full disk must not stop the command that would explain it.
        with contextlib.suppress(OSError):
            super().store_string(string)


def _history() -> History:
    try:
        path = user_state_path("rollkeeper", appauthor=False, ensure_exists=True) / "history"
        # It holds the game master's secrets.
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return _SavedHistory(path)


def typed_lines(session: Session) -> Iterator[str]:
    prompt: PromptSession[str] = PromptSession(
        history=_history(),
        completer=_WordCompleter(session),
        complete_while_typing=False,
        # The prompt stays on the terminal when the answers go to a file.
        output=create_output(always_prefer_tty=True),
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )
    store = session.maybe_store()
    where = f"Playing {store.path.name}." if store else "No campaign is open: new FILE makes one."
    if not session.screen.as_json:
        session.screen.say(f"{where} Tab completes, help explains, quit leaves.")
    while True:
        try:
            yield from prompt.prompt("rollkeeper> ").splitlines()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
