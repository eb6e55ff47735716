"""Whether some fall of the dice leaves an expression without a total, or with one above 0."""

from collections.abc import Iterator

from rollkeeper.chance.budget import Budget
from rollkeeper.chance.expressions import Algebra, expression_odds
from rollkeeper.dice import parse
from rollkeeper.dice.arithmetic import DIVISIONS, Number, check_divisor
from rollkeeper.dice.parser import span_of
from rollkeeper.dice.syntax import Chain, Chart, Computed, FunctionCall, Group, Node
from rollkeeper.errors import LimitError

_SECONDS, _GLANCE, _DEPTH = 2, 0.1, 9
_ADVICE = "use fewer dice in a divisor, so that it can be checked for zero"


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    parts: tuple[Node, ...] = ()
    if isinstance(node, Chain):
        parts = (node.first, *(operand for _, operand in node.rest))
    elif isinstance(node, Computed):
        parts = (node.size, node.sides)
    elif isinstance(node, Group):
        parts = node.members
    elif isinstance(node, FunctionCall):
        parts = (node.argument,)
    for part in parts:
        yield from _nodes(part)


def can_be_positive(text: str, dialect: str, chart: Chart | None) -> bool:
    """Whether any total is above 0. One that is too much work to tell is trusted."""
    if span := span_of(parse(text, dialect).tree):
        return span[1] > 0
    try:
        shallow, deep = (
            expression_odds(
                text, dialect=dialect, chart=chart, depth=depth, seconds=_GLANCE
            ).highest
            for depth in (1, 2)
        )
    except LimitError:
        return True
    # A total that grows with each explosion has no top.
    return deep > min(0, shallow)


def check_sound(text: str, dialect: str, chart: Chart | None) -> None:
    """Refuse a divisor that can be 0, or a rolled number of dice or sides that no pool can have."""
    algebra = Algebra(chart, _DEPTH, Budget(_SECONDS, _ADVICE))

    def values(node: Node) -> list[Number]:
        return list(algebra.plan(node).run().weights)

    for node in _nodes(parse(text, dialect).tree):
        if isinstance(node, Chain):
            for sign, operand in node.rest:
                if sign in DIVISIONS and 0 in values(operand):
                    check_divisor(0)
        elif isinstance(node, Computed):
            sizes, sides = values(node.size), values(node.sides)
            node.pool(min(sizes), min(sides))
            node.pool(max(sizes), max(sides))
