"""An entry as the feed shows it: headlines first, and the working folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rollkeeper.model.entry import Line
from rollkeeper.model.pictures import Headline, Picture, Tone
from rollkeeper.seats.entry_views import ThrowView


@dataclass
class Digest:
    headlines: list[Headline] = field(default_factory=list)
    asides: list[Headline] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    rest: list[Line] = field(default_factory=list)
    """The lines that no headline stands in for."""

    @property
    def moment(self) -> str:
        return next((each.moment for each in reversed(self.headlines) if each.moment), "")

    @property
    def tone(self) -> Tone:
        return next((each.tone for each in self.headlines if each.tone != "plain"), "plain")

    @property
    def has_few_pictures(self) -> bool:
        """With more, as in a group's roll, they all go into the working."""
        return len(self.pictures) <= 3

    def undrawn(self, throws: Sequence[ThrowView]) -> list[ThrowView]:
        """The throws that no picture has already. Each picture stands for one."""
        left = list(throws)
        for picture in self.pictures if self.has_few_pictures else ():
            faces = sorted(face.number for face in picture.faces)
            alike = (each for each in left if each.sides == picture.sides)
            if drawn := next((each for each in alike if sorted(each.faces) == faces), None):
                left.remove(drawn)
        return left

    def lead_with(self, headline: Headline) -> None:
        """Damage ends the latest headline that says its victim was hit."""
        for place, hit in reversed(list(enumerate(self.headlines))) if headline.tail else ():
            if hit.target == headline.target and not hit.tail:
                self.headlines[place] = hit._replace(
                    text=hit.text + headline.tail, target=0, moment=headline.moment or hit.moment,
                    # A good hit on an ally is bad for the party.
                    tone=hit.tone if headline.tone == "plain" else headline.tone,
                )  # fmt: skip
                return
        self.headlines.append(headline)


def digest(lines: Sequence[Line]) -> Digest:
    found = Digest(pictures=[line.picture for line in lines if line.picture])
    led = any(line.headline and line.headline.text and not line.headline.aside for line in lines)
    for line in lines:
        headline = line.headline
        # A question is asked by its buttons, so its prose is folded even with no headline.
        folded = (headline or line.kind == "attack") if led else headline and line.kind == "prompt"
        (found.working if folded else found.rest).append(line)
        if led and headline and headline.text:
            (found.asides.append if headline.aside else found.lead_with)(headline)
    if summaries := [each for each in found.headlines if each.sums_up]:
        found.headlines = [*summaries, *(each for each in found.headlines if each.moment)]
    return found
