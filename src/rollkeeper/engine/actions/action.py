"""What an action is. The catalog finds each subclass that has a verb."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from rollkeeper.engine.actions.fields import NO_PICTURE, NOTE_LIMIT, Field, flag, is_bare, text
from rollkeeper.errors import UnreadableError
from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import NO_MOVES
from rollkeeper.model.names import suggestion
from rollkeeper.model.records import Secrecy, Span
from rollkeeper.model.views import Keys, View
from rollkeeper.wording import any_of, command, if_typed, option

if TYPE_CHECKING:
    from rollkeeper.engine.scene.scene import Scene


class Action:
    """A frozen, checked request. The docstring is its help, and `run` its one handler."""

    verb: ClassVar[str]
    group: ClassVar[Literal["Dice", "Roster", "", "Play", "Campaign"]] = ""
    """Where help lists it. Default: under its game."""
    examples: ClassVar[tuple[str, ...]]
    who: ClassVar[Literal["gm", "owner", "anyone"]] = "gm"
    """An owner is the player of the combatant that is its first subject."""
    runs_the_table: ClassVar[bool] = False
    """It is the game master's, and any player's at a table that has none."""
    tends_own: ClassVar[bool] = False
    """At a table with no game master, players use all of it on those whom they play."""
    writes: ClassVar[bool] = True
    standalone: ClassVar[bool] = False
    """It can do without a campaign."""
    opt_in: ClassVar[bool] = False
    """A common verb that a game has only if it extends it, or an action brings it."""
    brings: ClassVar[tuple[type["Action"], ...]] = ()
    """The opt-in verbs that come with this one."""
    carries_on: ClassVar[bool] = False
    """It only deals with what an earlier roll left, and goes if an overruling takes that away."""
    journal: ClassVar[Literal["event", "aside", "untold"]] = "aside"
    """How the journal tells it. An aside that rolls dice is an event."""
    corrects: ClassVar[bool] = False
    """It corrects a mistake, so a recap counts none of its changes as a loss."""
    revises: ClassVar[bool] = False
    """It gives a roll a second result, which may take back what the first one cost."""
    milestone: ClassVar[bool] = False
    """A recap tells its first line."""
    passes_time: ClassVar[bool] = False
    ends: ClassVar[Span | None] = None
    caption: ClassVar[str] = ""
    button: ClassVar[str] = ""
    lead: ClassVar[str] = ""
    """These three are its form's title, button and first line, where the verb will not do."""
    reports: ClassVar[Keys] = {
        "text": (str, "All that it tells, as one text."),
        "entry": (int, "Its number in the log, if it was saved."),
        "question": (int, "The number of a question that it has left open."),
        "next": (list[dict[str, str]], "New offers, each with a `label`, a `line` and a `key`."),
    }  # fmt: skip
    """The keys of its answer that later releases keep. A subclass lists only those that it adds."""
    views: ClassVar[tuple[type[View], ...]] = ()
    """Its answer also has all the keys of one of these."""
    fields: ClassVar[dict[str, Field]] = {}
    """By the key that front ends use, such as "no-dodge"; positional ones first."""
    _attributes: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls) -> None:
        # The class's own fields lead, and those that it shares with others follow.
        declared: dict[str, Field] = {}
        for base in cls.__mro__:
            for attribute, value in vars(base).items():
                if isinstance(value, Field):
                    declared.setdefault(attribute, value)
        ordered = sorted(declared, key=lambda attribute: not declared[attribute].positional)
        cls._attributes = {name.rstrip("_").replace("_", "-"): name for name in ordered}
        cls.fields = {key: declared[name] for key, name in cls._attributes.items()}

    def __init__(self, given: Mapping[str, object]) -> None:
        self.given: Json
        values = {}
        for typed, value in given.items():
            key = typed.replace("_", "-")
            if key not in self.fields:
                advice = suggestion(key, list(self.fields), "" if self.fields else "leave it out")
                raise UnreadableError(f'{self.verb} has no "{typed[:40]}": {advice}')
            if value is not None and value != () and value != []:
                values[key] = self.fields[key].read(key, value)
        filled = {
            key: self.fields[key].read(key, value)
            for chooser, field in self.fields.items()
            if field.presets and chooser in values
            for key, value in field.presets[values[chooser]].items()
        }
        values = filled | values
        missing = [
            option(key, key.upper() if field.positional else "")
            for key, field in self.fields.items()
            if field.required and key not in values and not values.get(field.unless)
        ]
        if missing:
            example = if_typed(f", as in: {self.examples[0]}", ".")
            raise UnreadableError(command(self.verb) + " needs " + any_of(missing, "and") + example)
        for key, field in self.fields.items():
            vars(self)[self._attributes[key]] = values.get(key, field.default)
        vars(self)["given"] = {
            key: values[key]
            for key, field in self.fields.items()
            if key in filled or (key in values and values[key] != field.default)
        }

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __getitem__(self, key: str) -> Any:
        return getattr(self, self._attributes[key])

    def with_pictures(self, load: Callable[[str], str]) -> Self:
        """With each picture that it names replaced by the Image that `load` makes of the name."""
        named = [key for key in self.given if self.fields[key].kind == "picture"]
        loaded = {key: load(self[key]) for key in named if self[key].casefold() not in NO_PICTURE}
        return type(self)(self.given | loaded) if loaded else self

    @classmethod
    def help(cls) -> str:
        """A game that extends a verb adds its own paragraphs."""
        forms = (each for each in reversed(cls.__mro__) if getattr(each, "verb", "") == cls.verb)
        return "\n\n".join(inspect.cleandoc(each.__doc__) for each in forms if each.__doc__)

    @classmethod
    def json_keys(cls) -> Keys:
        declared = (vars(each).get("reports", {}) for each in reversed(cls.__mro__))
        return {name: what for reports in declared for name, what in reports.items()}

    @classmethod
    def summary(cls) -> str:
        return cls.help().partition("\n")[0]

    @property
    def saves(self) -> bool:
        """Whether this request goes into the log."""
        return self.writes

    @property
    def needs_campaign(self) -> bool:
        return not (self.standalone and all(map(is_bare, self.subjects)))

    @property
    def secrecy(self) -> Secrecy:
        return "open"

    @property
    def subjects(self) -> list[str]:
        """The combatants, or bare numbers, that it is about. The first is the one who acts."""
        return [
            word
            for key, field in self.fields.items()
            if field.positional and field.names == "combatant"
            for word in (self[key] if field.many else [self[key]])
            if word
        ]

    def stacks_after(self, scene: "Scene") -> tuple[int, int]:
        """The entry that undo would take back after this one, and the undo that redo would."""
        number = scene.state.number
        return scene.store.tops(number) if self.verb in NO_MOVES else (number + 1, 0)

    def carry_out(self, scene: "Scene") -> None:
        """Run it. An action that can be done out of play first sets the scene for that."""
        self.run(scene)

    def run(self, scene: "Scene") -> None:
        raise NotImplementedError


class TakesFaces(Action):
    faces: str | None = text(
        "Dice rolled by hand, in the order asked for: 17,3. End with ... to have the rest "
        "rolled, or give ask to be asked for each.",
        NOTE_LIMIT,
        default=None,
    )


class Rolling(TakesFaces):
    """An action that may roll dice."""

    reports: ClassVar[Keys] = {
        "faces": (list[int], "Every die's face, in the order that they were thrown."),
        "by_hand": (bool, "Any face was given."),
        "odds": (dict[str, str], "With `--odds`: each outcome or total, with its chance."),
    }

    odds: bool = flag("Roll nothing, and give the exact odds.")
    describe: str = text(
        "A line of story for the roll.", default="", fold=True, label="Describe it"
    )

    @property
    def saves(self) -> bool:
        return not self.odds


class SecretRoll(Rolling):
    """A roll that can be kept from the other players."""

    secret: bool = flag("Only the roller and the game master see the roll.", fold=False)

    @property
    def secrecy(self) -> Secrecy:
        return "secret" if self.secret else "open"


class BlindRoll(SecretRoll):
    """A roll that changes no sheet, and so can be kept even from the roller."""

    blind: bool = flag("Only the game master sees the roll.", fold=False)

    @property
    def secrecy(self) -> Secrecy:
        return "blind" if self.blind else super().secrecy


@frozen
class Reply:
    words: str = ""
    """A choice's key, or free text."""
    named: tuple[Any, ...] = ()
    """Combatants, each in its game's own form."""


class AnswerHandler(NamedTuple):
    """What follows the answer to a kind of question. The catalog finds it as it finds an action."""

    kind: str
    """It is saved in campaigns."""
    run: Callable[["Scene", Any, Reply], None]


def on_answer(kind: str) -> Callable[[Callable[["Scene", Any, Reply], None]], AnswerHandler]:
    return partial(AnswerHandler, kind)
