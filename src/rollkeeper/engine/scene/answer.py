"""What an action returns. Front ends only style these values."""

import json
from collections.abc import Mapping
from dataclasses import field, replace
from fractions import Fraction
from typing import Literal

from rollkeeper.frozen import frozen
from rollkeeper.model.codec import Json
from rollkeeper.model.pictures import Picture, Tone
from rollkeeper.model.records import Secrecy
from rollkeeper.seats.entry_views import EntryView


class ChanceCell(str):
    """A cell that a page shades by its chance."""

    chance: float = 0


def chance_cell(chance: Fraction | float) -> ChanceCell:
    cell = ChanceCell(percent(chance))
    cell.chance = float(chance)
    return cell


@frozen
class Grid:
    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@frozen
class Bars:
    title: str
    chances: Mapping[str, Fraction]
    spans: tuple[tuple[int, int], ...] = ()
    """For bars of totals, each bar's lowest and highest total."""


@frozen
class Entries:
    """Log entries, as their reader may see them."""

    views: tuple[EntryView, ...]


Block = Grid | Bars | Entries


@frozen
class Offer:
    """Something that can be done next, as a ready action."""

    key: str
    """Unique to this occasion, so that a stale button cannot act on a newer roll."""
    label: str
    verb: str
    arguments: Json
    about: int | None = None
    record: int | None = None
    """The question or call that it answers."""
    heading: str = ""
    """Why it is on offer. Shown after the combatant's name."""
    detail: str = ""
    """What to weigh before taking it."""
    waiver: str = ""
    """The verb that turns it down for good, given the same arguments."""
    stays: bool = False
    """It cannot be put away, as nothing else leads back to it."""
    confirm: str = ""
    """A confirmation question, for when a stray tap would be costly."""
    default: bool = False
    """It is its question's default answer."""
    style: Literal["plain", "roll", "form", "decline", "withdraw"] = "plain"
    """A roll shows its chance, a form asks for more, and the last two turn something down."""
    secrecy: Secrecy = "secret"
    """Of the roll or call that it follows from."""
    line: str = ""
    """The command that takes it."""

    def as_json(self) -> Json:
        return {"key": self.key, "label": self.label, "line": self.line}


@frozen
class Answer:
    lines: tuple[str, ...] = ()
    result: Json = field(default_factory=dict)
    blocks: tuple[Block, ...] = ()
    document: str | None = None
    """A whole file, such as a chart, that a front end prints or offers for saving."""
    offers: tuple[Offer, ...] = ()
    unseen: bool = False
    """It was saved, but is hidden from whoever acted, as a blind roll is."""
    tones: Mapping[str, Tone] = field(default_factory=dict)
    """The tone of each possible outcome."""
    verdicts: Mapping[int, str] = field(default_factory=dict)
    """The words that state an outcome, by the index of their line."""
    picture: Picture | None = None
    """With odds: the rule, drawn."""

    @property
    def tone(self) -> Tone:
        return self.tones.get(self.result.get("outcome", ""), "plain")

    @property
    def entries(self) -> list[EntryView]:
        return [view for block in self.blocks if isinstance(block, Entries) for view in block.views]

    def as_json(self) -> Json:
        answer = {**self.result, "text": " ".join(self.lines)}
        if self.document is not None:
            answer["document"] = self.document
        if self.offers:
            answer["next"] = [offer.as_json() for offer in self.offers]
        return answer


def as_json_text(answer: Answer) -> bytes:
    return json.dumps(answer.as_json(), separators=(",", ":")).encode()


def for_reading(answer: Answer) -> Answer:
    """Strip the result of dice odds to its keys. Its exact chances can run to megabytes."""
    if "mean" not in answer.result:
        return answer
    return replace(answer, result={key: None for key in answer.result if key != "odds"})


def percent(chance: Fraction | float) -> str:
    """A chance for people, which never rounds to certain or impossible."""
    share = float(chance)
    if share < 0.0005 and chance > 0:
        return "<0.1%"
    if share >= 0.9995 and chance < 1:
        return ">99.9%"
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def decimal(number: Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")
