"""The help verb, and the help pages that the front ends share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for, find_action, grouped, playable_games
from rollkeeper.engine.actions.fields import field_help, metavar, named
from rollkeeper.engine.actions.permission import offered
from rollkeeper.engine.scene.answer import Answer, Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold


class Page(NamedTuple):
    """The help for one command."""

    usage: str
    text: str
    rows: tuple[tuple[str, str], ...]
    examples: tuple[str, ...]

    @classmethod
    def of(cls, kind: type[Action]) -> "Page":
        words, rows = [kind.verb], []
        for key, field in kind.fields.items():
            if field.positional:
                words.append(metavar(key, field))
            value = "" if field.kind == "flag" else f" {metavar(key, field)}"
            rows.append((key.upper() if field.positional else f"--{key}{value}", field_help(field)))
        if any(not field.positional for field in kind.fields.values()):
            words.append("[OPTIONS]")
        return cls(" ".join(words), kind.help(), tuple(rows), kind.examples)

    def paragraphs(self) -> list[str]:
        return [" ".join(each.split()) for each in self.text.split("\n\n") if each.strip()]

    def answer(self) -> Answer:
        examples = Grid("Examples", (), tuple((example,) for example in self.examples))
        return Answer(
            (f"Usage: {self.usage}", *self.paragraphs()),
            {"usage": self.usage, "options": dict(self.rows), "examples": list(self.examples)},
            (Grid("", (), self.rows), examples) if self.rows else (examples,),
        )


def _games(game: GameInfo) -> list[GameInfo]:
    return [game] if game.id else playable_games()


def game_words(game: GameInfo) -> list[str]:
    """The words that help explains. With no game, those of all."""
    spellings = {fold(word): word for each in _games(game) for word in each.labels.glossary}
    return [spellings[folded] for folded in sorted(spellings)]


def _meanings(typed: str, game: GameInfo) -> dict[GameInfo, tuple[str, str]]:
    """For each game that has the word: its spelling there, and what it means."""
    wanted, found = fold(typed.replace(",", " ")), {}
    for each in _games(game):
        words = {fold(word.replace(",", " ")): word for word in each.labels.glossary}
        if word := words.get(wanted) or words.get(wanted.removesuffix("s")):
            found[each] = word, each.labels.glossary[word]
    return found


def help_on(words: Sequence[str], game: GameInfo, also: Iterable[str] = ()) -> Answer:
    """A game word's meaning, a command's page, or both. Words after a command are ignored.

    `also` are a front end's own commands, which may be suggested.
    """
    topic = " ".join(words)
    if not _meanings(topic, game) and find_action(words[0].casefold(), game):
        topic = words[0]
    meanings = _meanings(topic, game)
    if meanings and not find_action(topic.casefold(), game):
        page = Answer((), {})
    else:
        page = Page.of(action_for(topic, game, [*game_words(game), *also])).answer()
    if not meanings:
        return page
    lines = (
        f"{word[0].upper()}{word[1:]}{'' if game.id else f' ({each.name})'}: {meaning}"
        for each, (word, meaning) in meanings.items()
    )
    by_game = {each.id: meaning for each, (_, meaning) in meanings.items()}
    return replace(page, lines=(*lines, *page.lines), result={**page.result, "meanings": by_game})


class Help(Action):
    """List the commands, or explain a command or a game word."""

    verb, group, who, writes, standalone = "help", "Campaign", "anyone", False, True
    examples = ("help", "help test", "help critical")

    command: str | None = named(
        "The command or game word.", "verb", positional=True, rest=True, default=None
    )

    def run(self, scene: Scene) -> None:
        if words := (self.command or "").split():
            scene.tell(help_on(words, scene.game))
            return
        kinds = offered(scene.game, scene.seat, scene.rules)
        scene.say("Type help and a command for its options and examples.")
        if game_words(scene.game):
            scene.say("Type help and a game word for what it means.")
        scene.report(
            commands={kind.verb: kind.summary() for kind in sorted(kinds, key=lambda k: k.verb)}
        )
        for title, group in grouped(kinds, scene.game).items():
            scene.show(Grid(title, (), tuple((kind.verb, kind.summary()) for kind in group)))
