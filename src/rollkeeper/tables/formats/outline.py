"""Which of the headings above a note's table is its name."""

import re
from dataclasses import dataclass

from rollkeeper.tables.formats.titles import is_generic, name_and_die
from rollkeeper.tables.model import fold

_PROPERTY = re.compile(r"(?!Table: )[^\W\d]+(?: [^\W\d]+)?::? \S")


@dataclass
class OutlineHeading:
    level: int
    title: str
    above: "OutlineHeading | None"
    tables: int = 0
    """How many it has under it, at any depth."""

    @property
    def path(self) -> tuple[str, ...]:
        return (*(self.above.path if self.above else ()), self.title)

    def count(self, tables: int) -> None:
        self.tables += tables
        if self.above:
            self.above.count(tables)


def heading_after(last: OutlineHeading | None, level: int, title: str) -> OutlineHeading:
    while last and last.level >= level:
        last = last.above
    return OutlineHeading(level, title, last)


def _is_subtitle(heading: OutlineHeading, file: str) -> bool:
    """Such as "Kind: Travel", which describes the one table that the heading above names."""
    above = heading.above
    if above is None or above.tables > 1:
        return False
    if _PROPERTY.match(heading.title):
        return True
    # It skips a level, and only the heading above has the words of the file's name.
    named, outer, own = (set(fold(each).split()) for each in (file, above.title, heading.title))
    return heading.level > above.level + 1 and bool(named) and named <= outer - own


def name_under(heading: OutlineHeading | None, file: str) -> str:
    """Empty if no heading names the table."""
    while heading:
        name = name_and_die(heading.title)[0]
        if heading.title.startswith("Table: ") or not (
            is_generic(name) or _is_subtitle(heading, file)
        ):
            return name
        heading = heading.above
    return ""
