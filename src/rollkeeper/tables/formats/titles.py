"""What titles and column headings say about a table."""

import re
from typing import Literal

from rollkeeper.tables.model import Table, fold

Role = Literal["range", "number", "low", "high", "weight", "text", ""]

NO_REPLACEMENT = "without replacement"
ROLL_AGAIN = "roll again past the ends"
_DIE = r"[0-9]{0,3}d(?:[0-9]{1,7}|%)(?: ?[-+] ?(?:[0-9]{0,3}d)?[0-9]{1,7}){0,3}"
_ROLL = r"(?:rolls?|dice|die|range|result|total)"
_DIE_HEADING = re.compile(
    rf"dice: ?(?P<any>.+)|(?:{_ROLL}(?: roll)?:? ?)?[(\[]?(?P<die>{_DIE})[)\]]?(?: {_ROLL})?:?",
    re.IGNORECASE,
)
_DIE_IN_TITLE = re.compile(
    rf"[(\[](?:roll:? (?:an? )?)?({_DIE})[)\]]|^({_DIE})(?![\w%])|[-–—:,] ?({_DIE})$", re.IGNORECASE
)
_DIE_IN_PROSE = re.compile(rf"(?:\broll(?:ing)? (?:an? )?|dice: ?)({_DIE})(?![\w%])", re.IGNORECASE)
_GENERIC = re.compile(r"(?:(?:the|main|roll|random|dice) )*(?:tables?|main|results?|rolls?)")
TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|sum|summe|(?:ins)?gesamt|average)\b[\W\d]*+", re.IGNORECASE
)
"""What a row that sums up the others is called."""
_WORDS: dict[Role, str] = {
    "range": "roll,rolls,range,die,dice,die roll,dice roll,roll range,dice range,score,total",
    "number": "#,no,nr,number,id,index",
    "low": "low,min,from,start,lower,minimum,lo,range low,low roll,min roll,roll min,range min",
    "high": "high,max,to,end,upper,maximum,hi,range high,high roll,max roll,roll max,range max",
    "weight": "weight,weights,weighting,chance,probability,odds,frequency,%,percent,chance %",
    "text": "result,results,text,name,description,effect,outcome,entry,item,event,encounter",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split(",")}


def die_of_heading(cell: str) -> str:
    match = _DIE_HEADING.fullmatch(cell) if len(cell) < 1_100 else None
    return (match["any"] or match["die"]).strip() if match else ""


def role_of(cell: str) -> Role:
    if die_of_heading(cell):
        return "range"
    words = re.sub(r"[-_.:()]", " ", cell[:60].lower())
    words = words.replace(NO_REPLACEMENT, "").replace(ROLL_AGAIN, "")
    return _ROLES.get(" ".join(words.split()), "")


def is_generic(name: str) -> bool:
    """Whether any table might be called this."""
    return not name or bool(_GENERIC.fullmatch(fold(name)))


def result_heading(table: Table) -> str:
    """It carries the settings that a grid has no other place for."""
    settings = {NO_REPLACEMENT: not table.replacement, ROLL_AGAIN: table.rolls_again}
    return " ".join(["Result", *(f"({words})" for words, on in settings.items() if on)])


def die_in_prose(line: str) -> str:
    """The die of a sentence such as "Roll 2d6 each night"."""
    match = _DIE_IN_PROSE.search(line[-200:])
    return match[1] if match else ""


def name_and_die(title: str) -> tuple[str, str]:
    """The parts of a title such as "Weather (2d6):". After "Table: ", all of it is the name."""
    if title.startswith("Table: "):
        return title.removeprefix("Table: "), ""
    title = title[:300].strip(" :#")
    if not (match := _DIE_IN_TITLE.search(title)):
        return title, ""
    name = f"{title[: match.start()]} {title[match.end() :]}"
    return name.strip(" :-–—,"), match[1] or match[2] or match[3]
