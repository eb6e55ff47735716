"""Answering the questions that rules leave open."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from rollkeeper.engine.actions.action import Reply, Rolling
from rollkeeper.engine.actions.catalog import answer_handlers
from rollkeeper.engine.actions.fields import RECORD, flag, named, number
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import RollkeeperError, UnknownError, UnreadableError
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.waiting import Question
from rollkeeper.play.waiting.lapsing import tidy
from rollkeeper.play.waiting.questions import default_reply, read_reply
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.text import sentence
from rollkeeper.wording import if_typed, option


def _tell_answer(scene: Scene, question: Question, reply: Reply | None) -> None:
    people = [scene.state.get(Combatant, each) for each in question.involved]
    # A secret roll stays its roller's, whoever the question is about.
    scene.limit_audience(question.secrecy, *people[:1])
    if not people:
        scene.keep_secret()
    for who in (*people, *(reply.named if reply else ())):
        scene.involve(who)
    if reply is None:
        scene.say(f"{question.text} Left aside.")
        return
    words = listed([who.name for who in reply.named]) or reply.words
    scene.say(sentence(f"{question.text} {question.choices.get(words, words)}"), answers="yes")
    scene.headline()


def _answer(scene: Scene, question: Question, reply: Reply | None) -> None:
    if not scene.mode.simulated:
        _tell_answer(scene, question, reply)
        scene.dice.resume(question.rolled)
        # Another question about the same hit holds the same dice, and gets back what is left.
        for other in scene.state.all(Question) if question.rolled else ():
            if other.rolled == question.rolled:
                scene.state.update(other, rolled=())
    scene.state.remove(question)
    if reply:
        answer_handlers(scene.game)[question.kind].run(scene, question, reply)


def settle(scene: Scene, question: Question, reply: Reply | None) -> None:
    """Close a question and carry on its rule. With no reply, nothing follows."""
    _answer(scene, question, reply)
    if reply:
        game_of(scene.state).after_answer(scene, question)


def _settle_apart(scene: Scene, question: Question, reply: Reply | None) -> None:
    """Settle one of several questions. Each has its own readers, since it may be a secret."""
    with scene.own_audience():
        settle(scene, question, reply)
    if question.secrecy != "open":
        scene.narration.private_keys |= dict.fromkeys(scene.narration.result, ())
        scene.narration.public_result = {}


def settle_all(scene: Scene) -> None:
    """Take the default of every open question, and of each new one that this raises."""
    while questions := visibility.questions(scene.state, scene.seat):
        reply = default_reply(scene, questions[0])
        if scene.mode.simulated:
            settle(scene, questions[0], reply)
        else:
            _settle_apart(scene, questions[0], reply)
            tidy(scene)


def settle_hits(scene: Scene, leaving: Set[int]) -> None:
    """Land each waiting hit that its victim would escape as others leave."""
    lines, said = scene.narration.lines, len(scene.narration.lines)
    settle_due(scene, lambda q: q.victim not in (None, *leaving) and q.without(leaving) is None)
    # An undo quotes the leaving, and not these.
    lines[said:] = [replace(line, data=line.data | {"preamble": "yes"}) for line in lines[said:]]


def settle_due(scene: Scene, is_due: Callable[[Question], bool]) -> None:
    """Take the defaults of questions that would be dropped. No further attack follows."""
    state, told = scene.state, scene.narration
    while question := next(filter(is_due, state.all(Question)), None):
        secret, name = told.secret, state.get(Combatant, question.about).name
        with scene.aside(), scene.part(name, question.id), scene.own_audience():
            _answer(scene, question, default_reply(scene, question))
        told.secret = secret
        tidy(scene)


def _fits(scene: Scene, question: Question, words: Sequence[str]) -> bool:
    try:
        read_reply(scene, question, words)
    except RollkeeperError:
        return False
    return True


class AnswerQuestion(HasFormDefaults, Rolling):
    """Answer the oldest open question: a critical's choice, who stands where, what goes wrong.

    With no reply the default is taken. show lists the questions that are open.
    """

    verb, group, who = "answer", "Play", "anyone"
    journal, carries_on = "event", True
    examples = ("answer", "answer yes", "answer Brann Ogre --question 12")

    reply: tuple[str, ...] = named(
        "A choice, names, or your own words.", "reply", positional=True, many=True, default=()
    )
    question: int | None = number("The question's number.", *RECORD, default=None)
    thing: bool = flag("The reply names a thing, even if it is like someone's name.")
    all: bool = flag("Take the default of every open question.", gm=True)
    skip: bool = flag("Close the question, and let nothing follow.", gm=True)

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        wanted, waiting = given.get("question"), visibility.questions(state, seat)
        question = next((q for q in waiting if wanted in (None, str(q.id))), None)
        if question is None:
            return FormDefaults()
        idle = () if question.own_words else ("thing",)
        return FormDefaults(settled=(*idle, "all") if wanted else idle, lead=question.text)

    def run(self, scene: Scene) -> None:
        # An older campaign may hold a question that no longer applies.
        tidy(scene)
        waiting = visibility.questions(scene.state, scene.seat)
        question = next((q for q in waiting if self.question in (None, q.id)), None)
        if question is None:
            whose = "" if scene.seat.gm else " to you"
            if self.question is None:
                raise UnknownError(f"No question is open{whose}: there is nothing to answer.")
            raise UnknownError(
                f"No such question is open{whose}: "
                + if_typed("show lists those that are.", "it has been settled.")
            )
        if self.reply and (self.all or self.skip):
            raise UnreadableError(
                option("all") + " and " + option("skip") + " take no reply: give one or the other."
            )
        if self.all and self.question:
            raise UnreadableError(
                option("all") + " answers every question: leave out " + option("question") + "."
            )
        if self.all and self.skip:
            for each in waiting:
                _settle_apart(scene, each, None)
        elif self.all:
            settle_all(scene)
        else:
            scene.narration.pinned["question"] = question.id
            settle(scene, question, None if self.skip else self._reply(scene, question, waiting))

    def _reply(self, scene: Scene, question: Question, waiting: Sequence[Question]) -> Reply:
        try:
            return read_reply(scene, question, self.reply, thing=self.thing)
        except UnknownError:
            # Someone who has just been asked is likely to have forgotten an older question.
            for later in reversed(waiting[1:] if self.question is None else ()):
                if _fits(scene, later, self.reply):
                    raise UnknownError(
                        f"Question {question.id} is older and still open: answer it first, or "
                        + if_typed(
                            f"add --question {later.id}",
                            f"give {later.id} as the " + option("question"),
                        )
                        + "."
                    ) from None
            raise
