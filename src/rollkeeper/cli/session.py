"""One run of the program: which campaign it uses, and how a command gets to the referee."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from rollkeeper.cli import tools
from rollkeeper.cli.screen import Screen, is_terminal
from rollkeeper.encoding import decode
from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.actions.catalog import find_action, home_of
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.engine.scene.recording_dice import ASK
from rollkeeper.errors import (
    NeedsDiceError,
    NoCampaignError,
    RollkeeperError,
    UnknownError,
    UnreadableError,
)
from rollkeeper.model import images
from rollkeeper.model.names import listed
from rollkeeper.play.dice.roll import RollDice
from rollkeeper.referee.arguments import read_arguments
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage.folder import SUFFIX, campaigns_in, check_name

if TYPE_CHECKING:
    from rollkeeper.campaign import Campaign
    from rollkeeper.storage.store import Store


def at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stderr)


def campaign_path(typed: str) -> Path:
    """The file meant, whose suffix may be left off."""
    name = os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on an unknown user)
    check_name(Path(name))
    return Path(next(filter(os.path.isfile, (name, name + SUFFIX)), name))


def _without_globals(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Takes out --json and -c FILE, which may follow the verb too. Also gives that FILE."""
    kept, campaign, rest = list[str](), None, iter(words)
    for word in rest:
        if word == "--":
            kept += [word, *rest]
        elif word in ("-c", "--campaign"):
            if not (campaign := next(rest, None)):
                raise UnreadableError(f"{word} needs the name of a campaign file after it.")
        elif word.startswith("--campaign="):
            campaign = word.partition("=")[2]
        elif word != "--json":
            kept.append(word)
    return kept, campaign


def _options(words: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: word != "--", words))


def _is_foreign(kind: type[Action], store: "Store") -> bool:
    """Another game's verb, which on bare numbers is answered as if there were no campaign."""
    return kind.standalone and home_of(kind, store.game) is not store.game


def _picture(name: str) -> str:
    from rollkeeper.cli.files import open_file

    # One byte past the limit is enough to be refused.
    with open_file(name) as file:
        return images.prepare(file.read(images.LARGEST + 1))


class Session:
    def __init__(self, campaign: str | None, *, as_json: bool = False) -> None:
        self.campaign = campaign or os.environ.get("ROLLKEEPER_CAMPAIGN") or None
        self.screen = Screen(as_json)
        self.by_hand = False
        self.playing = False
        self.failed = False
        """A command has shown its own refusals, and the program is to exit as refused."""
        self._open: Campaign | None = None
        self._remarks: set[str] = set()

    def close(self) -> None:
        """Let go of the file. The next command that needs it opens it again."""
        if self._open:
            self._open.close()
        self._open = None

    def use(self, campaign: str | None) -> None:
        self.close()
        self.campaign = campaign

    def path(self, *, needed: bool) -> Path | None:
        if self.campaign:
            return campaign_path(self.campaign)
        found = campaigns_in(Path())
        if len(found) > 1 and needed:
            names = listed([each.name for each in found])
            raise UnknownError(f"This folder has {names}: choose one with -c FILE.")
        return found[0] if len(found) == 1 else None

    def maybe_store(self, *, needed: bool = False) -> "Store | None":
        if self._open is None and (path := self.path(needed=needed)):
            from rollkeeper.campaign import Campaign

            self._open = Campaign.open(path)
        return self._open.store if self._open else None

    def store(self) -> "Store":
        if (store := self.maybe_store(needed=True)) is None:
            raise NoCampaignError("This needs a campaign")
        return store

    def decoded(self, raw: bytes, what: str, encoding: str) -> str:
        text, remark = decode(raw, what, encoding)
        if remark and remark not in self._remarks:
            self._remarks.add(remark)
            self.screen.warn(remark)
        return text

    def attempt(self, words: Sequence[str], line: int | None = None) -> bool:
        """Run one command and show its answer or refusal. True if it was not refused."""
        as_json, usual, campaign = self.screen.as_json, self.campaign, None
        self.screen.as_json |= "--json" in _options(words)
        self.failed = False
        try:
            kept, campaign = _without_globals(words)
            if campaign:
                self.use(campaign)
            self._run(kept or ["help"])
        except RollkeeperError as refusal:
            self.screen.refuse(refusal, line)
            return False
        finally:
            # In a script, --json and -c hold for their own line.
            self.screen.as_json = as_json
            if campaign:
                self.use(usual)
        return not self.failed

    def _run(self, words: list[str]) -> None:
        options = _options(words)
        if "--help" in options or (options[-1:] == ["-h"] and len(options) <= 2):
            words = ["help", *takewhile(lambda word: not word.startswith("-"), words[:2])]
        verb = words[0].casefold()
        if verb == "help":
            from rollkeeper.cli.manual import explain

            store = None
            # Help needs no campaign, so one that cannot be opened is no obstacle.
            with suppress(RollkeeperError):
                store = self.maybe_store() if self.playing or words[1:] else None
            self.screen.answer(explain(store, words[1:], playing=self.playing))
        elif verb in tools.TOOLS:
            tools.run(self, verb, words[1:])
        else:
            self.screen.answer(self.perform(self._read(words)))

    def _read(self, words: Sequence[str]) -> Action:
        # A roll takes no names, so it need not load what reads them.
        if words[0].casefold() == RollDice.verb:
            return read_arguments(RollDice, words[1:])
        from rollkeeper.referee.command_line import read_words

        store = self.maybe_store()
        if store and (kind := find_action(words[0].casefold(), store.game)):
            store = None if _is_foreign(kind, store) else store
        action = read_words(words, also=tools.TOOLS, state=store.state() if store else None)
        return action.with_pictures(_picture)

    def perform(self, action: Action) -> Answer:
        needed = action.needs_campaign
        if self.by_hand and isinstance(action, TakesFaces) and action.saves and not action.faces:
            action = type(action)({**action.given, "faces": ASK})
        store = self.maybe_store(needed=needed)
        if store is None and action.saves and not self.screen.as_json and campaigns_in(Path()):
            self.screen.warn("This goes into no log: choose one of the campaigns with -c FILE.")
        if store and not needed and _is_foreign(type(action), store):
            store = None
        with self.screen.progress() as progress:
            referee = self._open.referee if store and self._open else Referee()
            referee = replace(referee, brief=not self.screen.as_json, progress=progress)
            try:
                return referee.perform(action)
            except NeedsDiceError as missing:
                if not at_terminal():
                    raise
                from rollkeeper.cli.faces import ask_for_faces

                return ask_for_faces(referee, action, missing, self.screen)

    def complete(self, words: Sequence[str], typed: str) -> list[str] | None:
        """None means that a file's name comes next."""
        from rollkeeper.referee import completion

        if words and words[-1] in ("-c", "--campaign", "--picture"):
            return None
        try:
            words, campaign = _without_globals(words)
            if campaign and not self.playing:
                self.use(campaign)
            state = Referee(self.maybe_store()).state()
        except RollkeeperError:
            state = Referee().state()
        if [word.casefold() for word in words] in ([], ["help"]):
            topics = completion.help_topics if words else completion.verbs
            found = sorted({*topics(state.game, GAME_MASTER), *tools.TOOLS})
            return [each for each in found if each.casefold().startswith(typed.casefold())]
        if words[0] in tools.TOOLS:
            return tools.complete(words, typed)
        return completion.complete(state, GAME_MASTER, words, typed)
