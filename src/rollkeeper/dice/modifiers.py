"""Reads the modifiers that follow dice or a group."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rollkeeper import patterns
from rollkeeper.dice.arithmetic import Number
from rollkeeper.dice.dialects import Dialect
from rollkeeper.dice.source_text import NotationError
from rollkeeper.dice.syntax import (
    BOTTOM,
    TOP,
    Clamp,
    Count,
    Explode,
    Hits,
    Keep,
    Modifier,
    Reroll,
    Scoring,
    Target,
    Test,
    check_ends,
)

SIGNS = {"==": "=", "≥": ">=", "≤": "<="}
_MODIFIER = patterns.late(
    r"(\s*)(k[hl]?|!!|!p(?!l|h(?!its))|!|d[hlf]?|p[hl]?|r[ro]?|xo?|e|c[sf]|f|min?|max?|hits"
    r"|(?=[<>=≤≥]))(?:\s*([<>=]=?|[≤≥]))?(?:\s*((?(3)-?)[0-9]+|\((?(3)|(?<!\s\())))?"
)
_TERM_ENDS = patterns.late(r"\s*(?:$|[,)}!<>=]|[-+*/]\s*(?:[0-9({]|d[0-9%f]))")
# An x with a value after it, which may be a multiplication.
TIMES = r"x(?=\s*(?:\.?[0-9]|[({]|d[0-9%({]|df\b|(?:floor|ceil|round|abs|min|max)\s*\())"
_TIMES = patterns.late(TIMES)
# Those values that could also be the face to explode on, or a drop of so many dice.
_FACE = patterns.late(
    r"x(?:\s*([0-9]++)(?!\.[0-9]|d[%({])|(\([-+*/0-9 ]+\))|(?=d[0-9]))(?:d([0-9]+))?"
)
_BARE_FACE = patterns.late(r"(?<!ma)x(?=[0-9]++(?![a-z])|\()")
_COMPARISON = patterns.late(r"[<>=]")
_NOT_EQUAL = patterns.late(r"\s*!=")
_WORD = patterns.late(r"[^\W\d_]+")
# Without a number these can only be the start of a comment when words follow them.
_WORDLIKE = frozenset({"hits", "k", "d", "p", "r", "x", "e", "f", "min", "max", "mi", "ma"})
_KEEPS = frozenset({"k", "kh", "kl", "d", "dh", "dl", "p", "ph", "pl"})
_EXPLOSIONS = {
    "!": (False, False, 0),
    "x": (False, False, 0),
    "e": (False, False, 0),
    "xo": (True, False, 0),
    "!!": (False, True, 0),
    "!p": (False, False, 1),
}


def with_explosions_spelt(dice: str) -> str:
    """For dice in which x5 is known to explode: as x=5, which cannot be taken to multiply."""
    return _BARE_FACE.sub("x=", dice)


class ModifierReader(ABC):
    """The half of the parser that reads modifiers. `at` is the next place to read in `code`."""

    __slots__ = ("at", "code", "dialect", "needs_chart", "start", "text", "warnings")
    at: int
    code: str
    dialect: Dialect
    needs_chart: bool
    start: int  # of the modifier being read
    text: str
    warnings: list[str]

    @abstractmethod
    def constant(self) -> Number:
        """Read a bracketed expression without dice, from just inside its bracket."""

    def error(self, at: int, problem: str, fix: str) -> NotationError:
        return NotationError(self.text, at + 1, problem, fix)

    def modifiers(
        self,
        values: Sequence[int] | None,
        size: int | None = None,
        *,
        counts: bool = True,
        faces: Sequence[int] = (),
    ) -> tuple[tuple[Modifier, ...], Scoring]:
        """Read all that follow. `values` is what each of `size` dice shows, if known yet.

        Where it is not, `faces` is all that they might show.
        """
        code, first = self.code, self.at
        found: list[Modifier] = []
        scoring: Scoring = None
        while self.at < len(code) and (match := _MODIFIER.match(code, self.at)):
            space, name, sign, digits = match.groups()
            if name == "x" and self._multiplies(match.start(2), values or faces, size):
                break
            if not digits and self._is_comment(match, first):
                break
            if self._compares_total(name, sign, counts):
                break
            self.start, self.at = self.at + len(space), match.end()
            number = None
            if digits:
                number = self.constant() if digits == "(" else int(digits)
            elif sign:
                raise self.error(self.at, "A target is missing", f"put a number after {sign}")
            self._check_not_equal(match)
            if not name and self.dialect.ignores_bare_target:
                self.warnings.append(
                    f"{self.dialect.title} ignores {sign}{number} after dice: "
                    f"write cs{sign}{number} to count successes."
                )
            elif name in _KEEPS:
                if name == "d" and number is not None and not sign:
                    self._check_drop(number, size if space else None, scoring)
                self._add(found, self._keep(name, sign, number))
            elif name in _EXPLOSIONS or name in ("r", "rr", "ro"):
                self._add(found, self._roll_again(name, sign, number, values), values)
            elif name.startswith("m"):
                found.append(self._clamp(name, sign, number))
            else:
                scoring = self._scoring(scoring, name, sign, number, values)
        return self._finish(found, first, values), scoring

    def _multiplies(self, at: int, faces: Sequence[int], size: int | None) -> bool:
        """Whether the x at `at` is a times sign. Refuses one that may as well be an explosion."""
        if not _TIMES.match(self.code, at):
            return False
        target = _FACE.match(self.code, at)
        if at > self.at or not target or not faces:
            return True
        number, bracket, dropped = target.groups()
        if dropped and int(dropped) >= (size or 0):
            return True
        after = self.code[target.end() : target.end() + 1]
        if self.dialect.caps_repeats and _COMPARISON.match(after):
            return False
        if number and int(number) not in faces:
            return True
        # Only an explosion can have more modifiers after it, as in 2d6x6r1.
        if self.dialect.explodes_on_x or after.isalpha() or not (number or bracket):
            return False
        value = target[0][1:].strip()
        fix = f"write *{value} to multiply, or !{value} to explode on {number or bracket}"
        raise self.error(at, f"x{value} can be read two ways", fix)

    def _check_not_equal(self, match: re.Match[str]) -> None:
        """Some rollers read the != of "r!=5" as "not", and others as an explosion on 5."""
        space, name, sign, digits = match.groups()
        lacks_target = not digits and name not in ("kh", "kl", "dh", "dl", "ph", "pl", "hits")
        if (lacks_target and _NOT_EQUAL.match(self.code, self.at)) or (
            space and (name, sign) == ("!", "=")
        ):
            fix = "use < and > for a target, (1d8)!=5 to compare a total, or !5 to explode"
            raise self.error(self.code.index("!=", self.start), "!= can be read two ways", fix)

    def _finish(
        self, found: list[Modifier], first: int, values: Sequence[int] | None
    ) -> tuple[Modifier, ...]:
        if self.code[self.at : self.at + 1].isalpha() and not _TIMES.match(self.code, self.at):
            raise self._unknown(first, self.at)
        if self.dialect.rolls_before_keeping and len(found) > 1:
            return self._as_they_land(found, values)
        return tuple(found)

    def _as_they_land(
        self, found: list[Modifier], values: Sequence[int] | None
    ) -> tuple[Modifier, ...]:
        """Rerolls, then explosions whose extra dice are rerolled too, then all else."""
        ordered: list[Modifier] = []
        for each in found:
            if isinstance(each, Reroll):
                self._add(ordered, each, values)
        rerolls = tuple(each for each in ordered if isinstance(each, Reroll))
        for each in found:
            if isinstance(each, Explode):
                self._add(ordered, each._replace(rerolls=rerolls), values)
        return (*ordered, *(each for each in found if isinstance(each, Keep | Clamp)))

    def _compares_total(self, name: str, sign: str | None, counts: bool) -> bool:
        if self.dialect.counts_bare_target and counts:
            return False
        return not name or (name == "!" and sign == "=")

    def _is_comment(self, match: re.Match[str], first: int) -> bool:
        """Tell "1d20 dex" and "1d20 max damage" from modifiers that have no number."""
        space, name, sign, _ = match.groups()
        if sign or not name.isalpha():
            return False
        word = _WORD.match(self.code, match.start(2))
        letters = word[0] if word else name
        if space:
            ends = _TERM_ENDS.match(self.code, match.end())
            needs_number = name[0] in "mf"
            return letters != name or (name in _WORDLIKE and (needs_number or not ends))
        if len(letters) > 2 and set(letters) <= _WORDLIKE:
            raise self._unknown(first, match.start(2))
        return False

    def _unknown(self, first: int, at: int) -> NotationError:
        while at > first and self.code[at - 1].isalpha():
            at -= 1
        word = _WORD.match(self.text, at)
        return self.error(
            at,
            f"Unknown modifier {word[0] if word else self.text[at]!r}",
            "use one such as kh, dl, r or !, or put a space before a comment",
        )

    def _target(
        self, sign: str | None, number: Number | None, default: Test, values: Sequence[int] | None
    ) -> Target:
        if number is None:
            if values is None:
                return Target(default)
            return Target(("=", values[-1] if default is TOP else values[0]))
        sign = SIGNS.get(sign, sign) if sign else "="
        if self.dialect.inclusive and sign in ("<", ">"):
            sign += "="
        return Target((sign, number))

    def _check_drop(self, number: Number, size: int | None, scoring: Scoring) -> None:
        """Refuse a second die that would be read as a drop, as in "1d20 d6" and "1d20>1d20"."""
        if size is not None and number >= size:
            raise self.error(self.start, "An operator is missing", "put + or * before this")
        if scoring and self.code[self.start - 1].isdigit():
            fix = f"compare totals as in (1d20)>1d20, or write dl{number} to drop dice"
            raise self.error(self.start, "A target cannot be dice", fix)

    def _keep(self, name: str, sign: str | None, number: Number | None) -> Keep:
        keeps = name[0] == "k"
        if len(name) == 1:
            if sign or name == "p" or (keeps and self.dialect.bare_keep_matches):
                if number is None:
                    fix = f"write {name}h1 or {name}l1, or a face as in {name}3"
                    raise self.error(self.at, "A number is missing", fix)
                return Keep(keeps, target=self._target(sign, number, TOP, None))
        elif sign:
            fix = f"say how many dice first, as in {name}1{sign}{number}"
            raise self.error(self.start + 2, "A number is missing", fix)
        size = 1 if number is None else number // 1
        if size < 0:
            raise self.error(self.start, f"{size} dice cannot be picked", "use 0 or more")
        return Keep(keeps, size) if name in ("k", "kh", "dh", "ph") else Keep(keeps, 0, size)

    def _roll_again(
        self, name: str, sign: str | None, number: Number | None, values: Sequence[int] | None
    ) -> Reroll | Explode:
        if number is not None and not sign:
            self._check_no_cap(number)
        if name in _EXPLOSIONS:
            return Explode(self._target(sign, number, TOP, values), *_EXPLOSIONS[name])
        meaning = self.dialect.bare_reroll if name == "r" else name
        if meaning is None:
            fix = "write ro to reroll once, or rr to reroll until the face is gone"
            raise self.error(self.start, f"{self.dialect.title} has no modifier r", fix)
        return Reroll(self._target(sign, number, BOTTOM, values), meaning == "ro")

    def _check_no_cap(self, number: Number) -> None:
        if self.dialect.caps_repeats and _COMPARISON.match(self.code, self.at):
            fix = f"leave out the {number}, or put cs before a target that counts successes"
            raise self.error(self.start, "A cap on rerolls or explosions is not supported", fix)

    def _clamp(self, name: str, sign: str | None, number: Number | None) -> Clamp:
        if sign or number is None:
            raise self.error(self.start + len(name), "A number is missing", f"write {name}2")
        return Clamp(number // 1, name.startswith("mi"))

    def _scoring(
        self,
        before: Scoring,
        name: str,
        sign: str | None,
        number: Number | None,
        values: Sequence[int] | None,
    ) -> Scoring:
        if name in ("cs", "cf") and self.dialect.marks_criticals:
            return before
        if name == "df" and before is None:
            if number is None:
                self.warnings.append(
                    "df takes 1 off for each lowest face, as Foundry's manual says. "
                    "Foundry itself needs a number for that, as in df1."
                )
            failure = self._target(sign, number, BOTTOM, values)
            return Count(failure, of_failures=True, deducts=True, others_add=True)
        if name == "df" and number is None and isinstance(before, Count) and before.of_failures:
            return before._replace(deducts=True)
        if name in ("f", "df"):
            if not isinstance(before, Count) or before.of_failures:
                fix = "count those first, as in 6d10>=8f1"
                raise self.error(self.start, "Failures have no successes to come off", fix)
            if name == "df" and number is None:
                return before._replace(others_fail=True)
            failure = self._target(sign, number, BOTTOM, values)
            return before._replace(failure=_either(before.failure, failure))
        if before is not None or (name == "hits" and number is not None):
            fix = "keep one way of scoring, or compare the total as in (2d60hits)>=5"
            if name == "cf":
                fix = "write f to take failures off, as in 6d10>=8f1"
            raise self.error(self.start, "The dice are scored twice", fix)
        if name == "hits":
            self.needs_chart = True
            return Hits()
        if name == "cf":
            return Count(self._target(sign, number, BOTTOM, values), of_failures=True)
        return Count(self._target(sign, number, TOP, values))

    def _add(
        self,
        found: list[Modifier],
        new: Keep | Reroll | Explode,
        values: Sequence[int] | None = None,
    ) -> None:
        """Append a modifier, as part of the one before it where the dialect joins them."""
        last = found[-1] if found else None
        if isinstance(new, Keep):
            if self.dialect.joins_keeps and isinstance(last, Keep) and last.keeps == new.keeps:
                found.pop()
                target = _either(last.target, new.target)
                new = Keep(new.keeps, max(last.high, new.high), max(last.low, new.low), target)
        else:
            if self.dialect.joins_repeats and isinstance(last, type(new)) and last[1:] == new[1:]:
                found.pop()
                new = new._replace(target=Target(*last.target.tests, *new.target.tests))
            if values:
                check_ends(new, values)
        found.append(new)


def _either(first: Target | None, second: Target | None) -> Target | None:
    return Target(*first.tests, *second.tests) if first and second else first or second
