"""Warnings about a file, kept to a number that someone can read."""

from collections import Counter

from rollkeeper.tables.model import tidy

_OF_A_KIND = 25


def quoted(text: str) -> str:
    text = tidy(text[:200])
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'


class Report:
    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._counts: Counter[str] = Counter()

    def full(self, kind: str) -> bool:
        return self._counts[kind] >= _OF_A_KIND

    def warn(self, kind: str, sentence: str) -> None:
        """`kind` is a plural, such as "gaps", that sums up those past the first few."""
        if not self.full(kind):
            self._sentences.append(sentence)
        self._counts[kind] += 1

    def left_out(self, where: str, text: str, why: str, kind: str = "lines left out") -> None:
        self.warn(kind, f"{where} is left out, because {why}: {quoted(text)}.")

    def margin_left_out(self, where: str, margin: str) -> None:
        why = "it reads as part of the page's margin"
        self.left_out(f"The start of {where[0].lower()}{where[1:]}", margin, why)

    def sentences(self) -> tuple[str, ...]:
        more = (
            f"More {kind}, not listed: {count - _OF_A_KIND:,}."
            for kind, count in self._counts.items()
            if count > _OF_A_KIND
        )
        return (*self._sentences, *more)
