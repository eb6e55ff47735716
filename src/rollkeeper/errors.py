"""Every way in which Rollkeeper refuses. A message names the cause and the fix."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rollkeeper.wording import mentions_in


class RollkeeperError(Exception):
    """The base of every refusal. Nothing has changed when one is raised."""

    def __init__(self, *args: object, field: str | None = None, culprit: str = "") -> None:
        super().__init__(*args)
        named = (
            m.name for a in args if isinstance(a, str) for m in mentions_in(a) if m.kind == "option"
        )
        self.field = field or next(named, None)
        """The key of the field to mend: the one given, or else the first that is mentioned."""
        self.culprit = culprit
        """The input that is at fault, from code that cannot know which field held it."""

    def find_field(self, given: Mapping[str, object]) -> None:
        holding = (key for key, value in given.items() if self.culprit and value == self.culprit)
        self.field = self.field or next(holding, None)

    @property
    def sentence(self) -> str:
        """The message with what it mentions, for a front end to word."""
        message = str(self)
        return next((a for a in self.args if isinstance(a, str) and a == message), message)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Whatever is refused in here is refused for what this field holds."""
    try:
        yield
    except RollkeeperError as refusal:
        refusal.field = field
        raise


class UnreadableError(RollkeeperError):
    """The input could not be understood."""


class UnknownError(RollkeeperError):
    """A name matches nothing, or more than one thing."""


class IllegalError(RollkeeperError):
    """The input was understood, and the rules do not allow it."""


class HiddenOddsError(IllegalError):
    """The odds would give a secret away. The roll itself can be made."""

    def __init__(self) -> None:
        super().__init__(
            "The odds of this roll are hidden, as they hang on a number that you have not seen: "
            "roll it, and see."
        )


class ForbiddenError(RollkeeperError):
    """The rules allow it, but not to whoever asked."""


class LimitError(RollkeeperError):
    """The request is past a stated limit."""


class StorageError(RollkeeperError):
    """A file could not be read or written."""


class NeedsDiceError(RollkeeperError):
    """The given faces ran out: `count` more dice of `sides` sides are needed for `purpose`."""

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(count, sides, purpose)
        self.count = count
        self.sides = sides
        self.purpose = purpose

    def __str__(self) -> str:
        return (
            f"Too few faces: {self.count}d{self.sides} is still needed for {self.purpose}; "
            "add it, or end the faces with ... to have the rest rolled."
        )


class NoCampaignError(UnknownError):
    """Each front end has its own way to start one, so the cause is kept apart."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause}: make one with new FILE, or name one with -c FILE."
