"""Where each verb is among the slash commands: by itself, or under its subject."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rollkeeper.bot import limits
from rollkeeper.bot.shapes import length, of_action, slash_name
from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.action import Action
from rollkeeper.model.installed_games import NO_GAME

EVERYDAY = frozenset({
    "answer", "attack", "auto", "cast", "character", "done", "draw", "fighter", "harm", "heal",
    "help", "item", "log", "luck", "note", "odds", "opponent", "push", "rest", "roll", "say",
    "set", "show", "spar", "strike", "table-add", "tables", "test", "turn", "undo",
})  # fmt: skip
"""The verbs that are commands by themselves. Any other finds its own place."""
SHARED = {"campaign": (4, 1000)}
"""A subject that is also one of the bot's own commands: the verbs and characters kept for that."""
_HEADING = limits.NAME + limits.DESCRIPTION

Kinds = Sequence[type[Action]]


class Place(NamedTuple):
    command: str
    subcommand: str
    kind: type[Action]
    game: str = ""
    """The id of the game, if it keeps its verbs under a command of its own."""

    @property
    def typed(self) -> str:
        return f"/{self.command} {self.subcommand}".strip()


def _fits(name: str, kinds: Kinds) -> bool:
    verbs, characters = SHARED.get(name, (0, 0))
    characters += _HEADING + sum(length(of_action(kind)) for kind in kinds)
    return verbs + len(kinds) <= limits.OPTIONS and characters <= limits.COMMAND


def _folder(kind: type[Action]) -> str:
    return kind.__module__.split(".")[-2:][0]


def _with_ending(name: str, ending: str | int) -> str:
    """A folder's ending leaves room for a number after it."""
    tail = f"-{slash_name(str(ending))}"[: limits.NAME // 2]
    room = limits.NAME - (0 if isinstance(ending, int) else len("-99"))
    return name[: room - len(tail)] + tail


def _numbered(name: str, kinds: Kinds) -> Iterator[tuple[str, Kinds]]:
    parts: list[list[type[Action]]] = [[]]
    for kind in kinds:
        if parts[-1] and not _fits(name, [*parts[-1], kind]):
            parts.append([])
        parts[-1].append(kind)
    for number, part in enumerate(parts, 1):
        yield _with_ending(name, number) if number > 1 else name, part


def divided(name: str, kinds: Kinds) -> list[tuple[str, Kinds]]:
    """A subject that is too much for one command gives up its largest folders, until it fits."""
    apart: list[tuple[str, Kinds]] = []
    while not _fits(name, kinds) and len(set(folders := [_folder(k) for k in kinds])) > 1:
        largest = max(sorted(folders), key=folders.count)
        apart += _numbered(_with_ending(name, largest), [k for k in kinds if _folder(k) == largest])
        kinds = [kind for kind in kinds if _folder(kind) != largest]
    return [*_numbered(name, kinds), *apart]


def _subject(kind: type[Action]) -> str:
    """Its group in help, or else the first word of its game's name."""
    words = (kind.group or catalog.home_of(kind, NO_GAME).name).split()
    return slash_name(words[0]) if words else "play"


@cache
def places() -> tuple[Place, ...]:
    games, common = catalog.playable_games(), catalog.common()
    direct = set(common).union(*(catalog.verbs_of(g) for g in games if not g.labels.own_command))
    found: list[Place] = []
    subjects: dict[tuple[str, str], list[type[Action]]] = {}
    for verb, kind in catalog.actions().items():
        if verb in direct and verb in EVERYDAY:
            found.append(Place(slash_name(verb), "", kind))
        elif verb in direct:
            subjects.setdefault((_subject(kind), ""), []).append(kind)
    for game in (game for game in games if game.labels.own_command):
        own = [kind for verb, kind in catalog.actions(game).items() if verb not in common]
        subjects[slash_name(game.id), game.id] = own
    for (subject, owner), kinds in subjects.items():
        for name, part in divided(subject, kinds):
            found += (Place(name, slash_name(kind.verb), kind, owner) for kind in part)
    return tuple(found)
