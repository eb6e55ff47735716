"""Decisions that a rule waits for: how one is asked, and how a reply is read."""

from collections.abc import Sequence
from difflib import get_close_matches

from rollkeeper.engine.actions.action import Reply
from rollkeeper.engine.actions.catalog import answer_handlers
from rollkeeper.engine.actions.fields import whole
from rollkeeper.engine.actions.words import unquoted
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.names import fold, listed, matches, pick
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.waiting import Question, suggested
from rollkeeper.play.sheets.sheets import question_view, replies_words
from rollkeeper.seats import visibility
from rollkeeper.text import sentence
from rollkeeper.wording import option

NOBODY = {"nobody": "Nobody"}


def ask(
    scene: Scene,
    kind: str,
    text: str,
    about: Combatant,
    *,
    choices: dict[str, str] | None = None,
    candidates: Sequence[Combatant] = (),
    default: str | Combatant | Sequence[Combatant] = "",
    several: bool = False,
    decider: Combatant | None = None,
    **details: object,
) -> None:
    """Open a question. With no default given, it is the first choice, or else the first candidate.

    `details` are fields of the game's own form of a Question.
    """
    if kind not in answer_handlers(scene.game):
        raise TypeError(f'Nothing follows the question "{kind}": write a function with on_answer')
    words = default if isinstance(default, str) else ""
    if isinstance(default, str):
        by_name = [who for who in candidates if who.name == words]
        default = () if choices else by_name or candidates[:1]
    ids = (default.id,) if isinstance(default, Combatant) else tuple(c.id for c in default)
    question = scene.state.add(
        Question,
        kind=kind,
        text=text,
        about=about.id,
        decider=decider.id if decider else None,
        choices=choices or {},
        candidates=tuple(who.id for who in candidates),
        several=several,
        default=words or next(iter(choices or {}), ""),
        suggested=ids,
        secrecy=scene.narration.secrecy,
        round=scene.state.play.round,
        insiders=scene.narration.audience or (),
        **details,
    )
    if scene.mode.simulated:
        return
    scene.say(prompt_words(scene.state, question), "prompt", record=str(question.id))
    scene.headline()
    scene.report(question=question.id)


def prompt_words(state: State, question: Question) -> str:
    view = question_view(state, visibility.GAME_MASTER, question)
    for_players = question.decider or visibility.falls_to_players(state, question)
    lead = "Answer" if for_players else f"For {state.game.referee}: answer"
    usual = sentence(view.default)
    return f"{question.text} {lead} {replies_words(view)}; the default is {usual}"


def default_reply(scene: Scene, question: Question) -> Reply:
    named = tuple(suggested(scene.state, question))
    return Reply("" if named else question.default, named)


def _spelled(option: str | Combatant) -> str:
    return option if isinstance(option, str) else option.name


def _apart(words: Sequence[str], options: Sequence[str | Combatant]) -> list[str]:
    """The names in a list such as "Goblin 1, Goblin 2 and Mira", quoted or not."""
    exact = {fold(_spelled(each)) for each in options}
    left = [part for word in words for part in ([word] if fold(word) in exact else word.split())]
    left = [part for word in left for part in ([word] if fold(word) in exact else word.split(","))]
    left, parts = [word for word in left if word], []
    longest = max(len(name.split()) for name in exact)
    while left:
        runs = range(min(longest, len(left)), 1, -1)
        size = next((n for n in runs if matches(" ".join(left[:n]), options, _spelled)), 1)
        parts.append(" ".join(left[:size]))
        left = left[size:]
    return [part for part in parts if fold(part) != "and" or "and" in exact] or [" ".join(words)]


def _is_a_thing(words: str, options: Sequence[str | Combatant], what: str) -> bool:
    """Whether a reply names a thing. A near miss is refused: a wrong guess would wound someone."""
    names = {fold(_spelled(each)): _spelled(each) for each in options}
    near = matches(words, names, str) or get_close_matches(fold(words), names, cutoff=0.8)
    if near and fold(words) not in names:
        raise IllegalError(
            f'"{words}" could be {names[near[0]]} or {what}: give the whole name, or add '
            + option("thing")
            + ".",
            field="reply",
        )
    return not near


def read_reply(
    scene: Scene, question: Question, words: Sequence[str], *, thing: bool = False
) -> Reply:
    if thing and not (question.own_words and "".join(words).strip()):
        raise IllegalError("That names no thing: leave out " + option("thing") + ".")
    if thing:
        return Reply(" ".join(map(unquoted, words)))
    if not words:
        return default_reply(scene, question)
    if not (question.choices or question.candidates):
        return Reply(" ".join(words))
    people = visibility.nameable(scene.state, scene.seat, question)
    options: list[str | Combatant] = [*question.choices, *people]
    exact = set(map(_spelled, options))
    words = [word if word in exact else unquoted(word) for word in words]
    parts = _apart(words, options) if question.several else [" ".join(words)]
    # "1" would match Goblin 1, though it may mean the first reply or a question's number.
    if number := next((part for part in parts if whole(part) is not None), None):
        offered = [
            *(who.name for who in people if who.id in question.candidates),
            *question.choices,
        ]
        raise IllegalError(f"{number} is no answer: give {listed(offered, 'or')}.")
    if question.own_words and parts[0] and _is_a_thing(parts[0], options, question.own_words):
        return Reply(parts[0])
    picked = [
        next((each for each in options if _spelled(each) == part), None)
        or pick(part, options, _spelled, "answer")
        for part in parts
    ]
    named = {who.id: who for who in picked if isinstance(who, Combatant)}
    keys = [key for key in picked if isinstance(key, str)]
    if keys and named:
        raise IllegalError(f"{keys[0]} cannot go with a name: answer one or the other.")
    return Reply("".join(keys[:1]), tuple(named[key] for key in sorted(named)))
