"""Reads notation into a tree."""

import re
from fractions import Fraction
from functools import lru_cache

from rollkeeper import patterns
from rollkeeper.dice.arithmetic import BINARY, COMPARISONS, DIVISIONS, UNARY, Number, check_divisor
from rollkeeper.dice.dialects import BY_NAME, DIALECTS
from rollkeeper.dice.groups import group_of
from rollkeeper.dice.modifiers import SIGNS, TIMES, ModifierReader
from rollkeeper.dice.source_text import (
    NotationError,
    comment_after,
    comment_warnings,
    notation_of,
)
from rollkeeper.dice.syntax import (
    BOTTOM,
    FATE,
    MAX_CHARACTERS,
    MAX_DICE,
    MAX_NESTING,
    MAX_SIDES,
    TENS,
    TOP,
    Chain,
    Computed,
    Expression,
    FunctionCall,
    Hits,
    Keep,
    Node,
    Pool,
    check_dice,
    values_of,
)
from rollkeeper.errors import LimitError, UnknownError

# After a space, "dfoo" is a word and not Fate dice.
_SIDES = r"d\s*([0-9]+|[%({])|(?<!\s)d(f)|d(f)(?![a-z])"
_TERM = patterns.late(
    rf"\s*(?:([0-9]*\.[0-9]+|[0-9]+)\s*)??(?:{_SIDES})|\s*([0-9]*\.[0-9]+|[0-9]+)"
)
_DIE = patterns.late(rf"\s*(?:{_SIDES})")
_SUBTRACTION = patterns.late(r"[0-9]\s*-")
_OPENING = patterns.late(r"\s*(?:([-+][-+\s]*)|([({])|(floor|ceil|round|abs|min|max)\s*\()")
_OPERATOR = patterns.late(rf"\s*([-+*%≤≥]|//?|[<>=]=?|!=|{TIMES})")
_SEPARATOR = patterns.late(r"\s*([,)}])")
_CHAT_COMMAND = patterns.late(r"[/!]r(?:oll)?\b")
_ADVANTAGE = patterns.late(r"(?<![^\s0-9])(?:adv|dis)(?![^-+*/)\s])")
_SPACED_DICE = patterns.late(r"[0-9)]\s+d\s*([0-9]+)")
_PRODUCTS = DIVISIONS | {"*"}
_SUMS = frozenset({"+", "-"})


def parse(text: str, dialect: str = "default") -> Expression:
    """Read an expression, or refuse it with the column at which it goes wrong."""
    return read(text, dialect)


@lru_cache(maxsize=1024)
def read(text: str, dialect: str) -> Expression:
    """`parse` with the one calling form that makes a good cache key."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"An expression may have {MAX_CHARACTERS:,} characters: shorten it.")
    if dialect not in BY_NAME:
        raise UnknownError(f"There is no dialect {dialect!r}: use one of {', '.join(DIALECTS)}.")
    code = notation_of(text)
    word = _ADVANTAGE.search(code) if "adv" in code or "dis" in code else None
    parser = _Parser(text, code, dialect, word)
    tree = parser.expression()
    if parser.advantage:
        # There was no d20 for it, so the word is a comment after all.
        parser, word = _Parser(text, code, dialect, None), None
        tree = parser.expression()
    if parser.divides and parser.dialect.truncates:
        tree = FunctionCall("trunc", tree)
    end, comment, warnings = parser.at, "", parser.warnings
    if word and word.start() >= end and not code[end : word.start()].strip():
        end = word.end()
    if end < len(text):
        comment = comment_after(text, parser.code, end)
        warnings += comment_warnings(parser.code[end:]) if parser.pools else ()
    for at in parser.times:
        # Whoever shows or saves the text then has a spelling with one meaning.
        text = f"{text[:at]}*{text[at + 1 :]}"
    plain = _plain(tree) if parser.pools == 1 else None
    has_dice = parser.pools > 0
    return Expression(
        text, comment, has_dice, dialect, tree, end, parser.needs_chart, plain, tuple(warnings)
    )


def _plain(node: Node) -> tuple[int, int, int] | None:
    bonus = 0
    if type(node) is Chain:
        for sign, term in node.rest:
            if sign not in _SUMS or type(term) is not int:
                return None
            bonus += term if sign == "+" else -term
        node = node.first
    if type(node) is not Pool or node.modifiers or node.scoring or node.worth or not node.size:
        return None
    return node.size, node.sides, bonus


class _Parser(ModifierReader):
    __slots__ = ("advantage", "depth", "dice", "divides", "pools", "times")

    def __init__(self, text: str, code: str, dialect: str, word: re.Match[str] | None) -> None:
        """`word` is the adv or dis that the first lone d20 takes, wherever it stands."""
        self.text = text
        self.code = f"{code[: word.start()]}   {code[word.end() :]}".rstrip() if word else code
        self.advantage = word and (Keep(True, 1) if word[0] == "adv" else Keep(True, 0, 1))
        self.warnings = []
        self.times: list[int] = []  # where an x multiplies
        self.dialect = BY_NAME[dialect]
        self.at = self.depth = self.dice = self.pools = 0
        self.needs_chart = self.divides = False

    def expression(self) -> Node:
        first = self._term()
        code = self.code
        rest: list[tuple[str, Node]] = []
        only_sums = True
        while self.at < len(code) and (match := _OPERATOR.match(code, self.at)):
            sign = match[1]
            self.at = match.end()
            if sign not in _SUMS:
                only_sums = False
                sign = SIGNS.get(sign, sign)
                if self.dialect.inclusive and sign in ("<", ">"):
                    sign += "="
                elif sign == "%" and self.dialect.remainder:
                    sign = "rem"
            term = self._term()
            if sign == "x":
                sign = "*"
                self.times.append(match.start(1))
                if rest and self.pools:
                    self._check_no_bonus(match.start(1), *rest[-1], term)
            rest.append((sign, term))
        if not rest:
            return first
        return Chain(first, tuple(rest)) if only_sums else self._by_precedence(first, rest)

    def _check_no_bonus(self, at: int, sign: str, bonus: Node, times: Node) -> None:
        """Books write 1d4+1 x 10 for the whole sum, and arithmetic would make it 1d4+10."""
        if sign in _SUMS and type(bonus) is int and type(times) is int:
            fix = f"put brackets around the sum to multiply it all, or write {bonus}*{times}"
            raise self.error(at, f"x could multiply the sum or only the {bonus}", fix)

    def _by_precedence(self, first: Node, rest: list[tuple[str, Node]]) -> Node:
        for sign, term in rest:
            if sign in DIVISIONS:
                self.divides = True
                if (span := span_of(term)) and span[0] <= 0 <= span[1]:
                    check_divisor(0)
        terms = [("", first), *rest]
        for level in (_PRODUCTS, _SUMS, COMPARISONS):
            runs: list[tuple[str, Node, list[tuple[str, Node]]]] = []
            for sign, term in terms:
                if sign in level:
                    runs[-1][2].append((sign, term))
                else:
                    runs.append((sign, term, []))
            terms = [(sign, Chain(head, (*tail,)) if tail else head) for sign, head, tail in runs]
        return terms[0][1]

    def _term(self) -> Node:
        match = _TERM.match(self.code, self.at)
        if match is None:
            return self._compound()
        size, sides, _, _, number = match.groups()
        self.at = match.end()
        if number:
            if self.code.startswith("d", self.at):
                raise self._no_term()
            return self._decimal(number) if "." in number else int(number)
        if size and "." in size:
            raise self.error(match.start(1), "Dice come in whole numbers", "leave out the fraction")
        if size and self.pools:
            self._check_no_drop(match.end(1) - 1)
        return self._pool(int(size) if size else 1, sides)

    def _check_no_drop(self, at: int) -> None:
        """Refuse the d1 of "2d20+5 d1", unless earlier dice were spaced like that too."""
        spaced = _SPACED_DICE.match(self.code, at)
        if not spaced or _SPACED_DICE.search(self.code, 0, at):
            return
        if int(spaced[1]) < max(2, self.dice):
            fix = "put a drop straight after its dice, as in 4d6d1+2, or leave out the space"
            start = self.code.index("d", at)
            raise self.error(start, f"d{spaced[1]} could be dice or a drop", fix)

    def _decimal(self, digits: str) -> Number:
        self.divides = True
        value = Fraction(digits)
        return value.numerator if value.denominator == 1 else value

    def _pool(self, size: Node, written: str | None) -> Node:
        sides: Node
        worth: tuple[int, ...] = ()
        if written is None:
            sides, worth = 3, FATE
        elif written == "%":
            sides, worth = (10, TENS) if self.dialect.tens_percentile else (100, ())
        elif written == "{":
            sides = len(worth := self._faces())
        elif written == "(":
            sides = self._whole(self._single())
        else:
            sides = int(written)
        self.pools += 1
        if type(size) is not int or type(sides) is not int:
            faces = values_of(sides if type(sides) is int else MAX_SIDES, worth)
            modifiers, scoring = self.modifiers(None, faces=faces)
            return Computed(size, sides, Pool(0, 0, worth, modifiers, scoring, self.at))
        first: tuple[Keep, ...] = ()
        if self.advantage and (size, sides) == (1, 20):
            size, first, self.advantage = 2, (self.advantage,), None
        self.dice += size
        if not (size >= 0 and self.dice <= MAX_DICE and 0 < sides <= MAX_SIDES):
            check_dice(size if size < 0 else self.dice, sides)
        if self.code[self.at : self.at + 1] in "+-":
            return Pool(size, sides, worth, first, None, self.at)
        modifiers, scoring = self.modifiers(values_of(sides, worth), size)
        return Pool(size, sides, worth, first + modifiers, scoring, self.at)

    def _faces(self) -> tuple[int, ...]:
        """The faces of a die such as d{0,0,1,2}, from just inside its bracket."""
        opened = self.at - 1
        faces = [_fixed_value(member) for member in self._members("}")]
        whole = tuple(face for face in faces if type(face) is int and abs(face) <= MAX_SIDES)
        # A range such as 1-4 would be one face of -3.
        if len(whole) < len(faces) or _SUBTRACTION.search(self.code, opened, self.at):
            fix = f"list whole numbers within {MAX_SIDES:,} of 0, as in d{{0,0,1,2}}"
            raise self.error(opened, "These faces will not do", fix)
        return whole

    def _whole(self, node: Node) -> Node:
        """A computed number of dice or of sides."""
        if self.dialect.rounds_dice != "floor":
            node = FunctionCall(self.dialect.rounds_dice, node)
        value = _fixed_value(node)
        return node if value is None else value // 1

    def _compound(self) -> Node:
        match = _OPENING.match(self.code, self.at)
        if match is None:
            raise self._no_term()
        signs, bracket, function = match.groups()
        self.at = match.end()
        if signs:
            term = self._term()
            if signs.count("-") % 2 == 0:
                return term
            return -term if isinstance(term, int) else FunctionCall("-", term)
        if function in ("min", "max"):
            first, *others = self._members(")")
            if not others:
                fix = f"give it two or more, as in {function}(1d6, 3)"
                raise self.error(match.start(3), f"{function} has only one value", fix)
            return Chain(first, tuple((function, other) for other in others))
        if function:
            return FunctionCall(function, self._single())
        return self._bracket(curly=bracket == "{")

    def _bracket(self, *, curly: bool) -> Node:
        members = self._members("}" if curly else ")")
        is_group = curly or len(members) > 1
        if not is_group and (die := _DIE.match(self.code, self.at)):
            if self.pools:
                self._check_no_drop(self.at - 1)
            self.at = die.end()
            return self._pool(self._whole(members[0]), die[1])
        start = self.at
        modifiers, scoring = self.modifiers(None, counts=is_group)
        if not modifiers and scoring is None and len(members) == 1:
            return members[0]
        keeps = tuple(modifier for modifier in modifiers if isinstance(modifier, Keep))
        if (
            len(keeps) < len(modifiers)
            or isinstance(scoring, Hits)
            or (scoring and scoring.deducts)
        ):
            fix = "put other modifiers on the dice inside it"
            raise self.error(start, "A group can only keep, drop or count", fix)
        targets = (scoring.success, scoring.failure) if scoring else ()
        if any({TOP, BOTTOM} & set(target.tests) for target in targets if target):
            raise self.error(start, "A group has no faces to count", "give a target such as >=8")
        group = group_of(members, keeps, scoring, self.dialect, curly)
        if group is None:
            fix = "only add dice and numbers inside { }, or separate its members with commas"
            raise self.error(start, "This group cannot be taken die by die", fix)
        return group

    def _members(self, closing: str) -> list[Node]:
        """Read from just inside a bracket to just past its end."""
        opened = self.at - 1
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"Brackets may be nested {MAX_NESTING} deep: remove some.")
        members = []
        while True:
            members.append(self.expression())
            match = _SEPARATOR.match(self.code, self.at)
            if match is None or match[1] not in (",", closing):
                if self.at == len(self.code):
                    raise self.error(opened, "A bracket is left open", f"close it with {closing}")
                at = self._next()
                fix = f"put an operator, a comma or {closing} here"
                raise self.error(at, f"Unexpected {self.text[at]!r}", fix)
            self.at = match.end()
            if match[1] == closing:
                self.depth -= 1
                return members

    def _single(self) -> Node:
        opened = self.at - 1
        first, *others = self._members(")")
        if others:
            raise self.error(opened, "Only one value fits the bracket", "remove the others")
        return first

    def constant(self) -> Number:
        opened, start = self.at - 1, self.start
        value = _fixed_value(self._single())
        if value is None:
            fix = "use arithmetic on plain numbers, as in (10+5)"
            raise self.error(opened, "A modifier cannot take dice or a group", fix)
        self.start = start
        return value

    def _next(self) -> int:
        return len(self.code) - len(self.code[self.at :].lstrip())

    def _no_term(self) -> NotationError:
        at = self._next()
        if at == len(self.code):
            return self.error(at, "A value is missing", "add a number or dice such as 2d6")
        if self.code[at] == "d" and not self.code[at + 1 : at + 2].isalpha():
            return self.error(at + 1, "The sides are missing", "write them as in d20, d% or dF")
        fix = "put a number or dice such as 2d6 here, and any comment after them"
        if command := _CHAT_COMMAND.match(self.code, at):
            fix = f"leave out {command[0]}"
        elif self.text.startswith("[[", at):
            fix = "leave out the double square brackets"
        elif at and self.code.startswith("**", at - 1):
            fix = "multiply with one *, since there are no powers"
        return self.error(at, f"Unexpected {self.text[at]!r}", fix)


def _fixed_value(node: Node) -> Number | None:
    """The value of arithmetic on plain numbers, or None for anything else."""
    if isinstance(node, Pool | Computed):
        return None
    if isinstance(node, FunctionCall):
        argument = _fixed_value(node.argument)
        return None if argument is None else UNARY[node.function](argument)
    if isinstance(node, Chain):
        value = _fixed_value(node.first)
        for sign, term in node.rest:
            if value is None or (other := _fixed_value(term)) is None:
                return None
            value = BINARY[sign](value, other)
        return value
    return node if isinstance(node, int | Fraction) else None


def span_of(node: Node) -> tuple[int, int] | None:
    """The ends of a plain sum, which can come to every whole number between them."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool) and not (node.modifiers or node.scoring) and node.worth in ((), FATE):
        return node.size * node.values[0], node.size * node.values[-1]
    if not isinstance(node, Chain):
        return None
    low = high = 0
    for sign, term in (("+", node.first), *node.rest):
        if sign not in _SUMS or (span := span_of(term)) is None:
            return None
        least, most = span if sign == "+" else (-span[1], -span[0])
        low, high = low + least, high + most
    return low, high
