"""Says in words how an expression was read."""

from rollkeeper.dice.arithmetic import COMPARISONS
from rollkeeper.dice.dialects import BY_NAME
from rollkeeper.dice.syntax import (
    FATE,
    TENS,
    Chain,
    Clamp,
    Computed,
    Count,
    Explode,
    Expression,
    FunctionCall,
    Group,
    Keep,
    Modifier,
    Node,
    Pool,
    Reroll,
    Scoring,
    Target,
)

_TESTS = {
    "=": "{}",
    "!=": "not {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
    "top": "the top face",
    "bottom": "the lowest face",
}
_OPERATIONS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "divided, rounding down, by",
    "%": "modulo",
    "rem": "reduced to its remainder by",
}
_FUNCTIONS = {
    "-": "minus {}",
    "abs": "{} without its sign",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "round": "{} rounded to the nearest",
    "trunc": "{} rounded towards zero",
}


def reading_of(expression: Expression) -> str:
    words = _words(expression.tree)
    if _may_be_fractional(expression.tree):
        words += ", rounded down"
    title = BY_NAME[expression.dialect].title
    return f"{words} (as {title} reads it)" if title else words


def _words(node: Node) -> str:
    if isinstance(node, Pool):
        return _pool(str(node.size), str(node.sides), node)
    if isinstance(node, Computed):
        return _pool(_amount(node.size), _amount(node.sides), node.pattern)
    if isinstance(node, Group):
        subject = "the dice of" if node.spread else "the totals of"
        members = " and ".join(map(_part, node.members))
        return _with_steps(f"{subject} {members}", node.modifiers, node.scoring)
    if isinstance(node, FunctionCall):
        return _FUNCTIONS[node.function].format(_part(node.argument))
    return _chain(node) if isinstance(node, Chain) else str(node)


def _part(node: Node) -> str:
    """Words for an operand, bracketed where they would run into their neighbours."""
    plain = isinstance(node, Pool) and not node.modifiers and not node.scoring
    return _words(node) if plain or isinstance(node, int) else f"({_words(node)})"


def _amount(node: Node) -> str:
    return str(node) if isinstance(node, int) else f"({_words(node)})"


def _chain(chain: Chain) -> str:
    words = _part(chain.first)
    if chain.rest[0][0] in ("min", "max"):
        others = " and ".join(_part(term) for _, term in chain.rest)
        return f"the {'lowest' if chain.rest[0][0] == 'min' else 'highest'} of {words} and {others}"
    for place, (sign, term) in enumerate(chain.rest):
        if sign in COMPARISONS:
            subject = f"({words})" if place else words
            words = f"1 if the total of {subject} is {_TESTS[sign].format(_part(term))}, else 0"
        else:
            words += f" {_OPERATIONS[sign]} {_part(term)}"
    return words


def _pool(size: str, sides: str, pool: Pool) -> str:
    noun = "die" if size == "1" else "dice"
    kinds: dict[tuple[int, ...], str] = {
        FATE: f"Fate {noun} (-1, 0 or 1)",
        TENS: f"tens {noun} (0, 10 ... 90)",
    }
    usual = f"of {sides} side{'' if sides == '1' else 's'}"
    faces = f"with the faces {', '.join(map(str, pool.worth))}" if pool.worth else usual
    dice = kinds.get(pool.worth, f"{noun} {faces}")
    return _with_steps(f"{size} {dice}", pool.modifiers, pool.scoring)


def _with_steps(subject: str, modifiers: tuple[Modifier, ...], scoring: Scoring) -> str:
    steps = [_step(modifier) for modifier in modifiers]
    if isinstance(scoring, Count) and scoring.deducts:
        rest = ", and add the rest" if scoring.others_add else ""
        steps.append(f"take 1 off for each that is {_target(scoring.success)}{rest}")
    elif isinstance(scoring, Count):
        failures = f" less each that is {_target(scoring.failure)}" if scoring.failure else ""
        if scoring.others_fail:
            failures = " less each that is not"
        steps.append(f"count each that is {_target(scoring.success)}{failures}")
    elif scoring:
        steps.append("score each by the hit chart")
    return f"{subject}, {', then '.join(steps)}" if steps else subject


def _step(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        return _keep(modifier)
    if isinstance(modifier, Clamp):
        verb = "raise each to at least" if modifier.is_minimum else "lower each to at most"
        return f"{verb} {modifier.bound}"
    if isinstance(modifier, Reroll):
        return f"reroll {_target(modifier.target)} {'once' if modifier.once else 'until gone'}"
    return _explosion(modifier)


def _keep(keep: Keep) -> str:
    picks = [f"the highest {keep.high}"] if keep.high else []
    if keep.low:
        picks.append(f"the lowest {keep.low}")
    if keep.target:
        picks.append(f"each that is {_target(keep.target)}")
    return f"{'keep' if keep.keeps else 'drop'} {' and '.join(picks) or 'none'}"


def _explosion(explode: Explode) -> str:
    words = f"explode{' once' if explode.once else ''} on {_target(explode.target)}"
    if explode.compounds:
        words += " into the same die"
    if explode.penalty:
        words += f" with {explode.penalty} off each extra die"
    return f"{words}, rerolling the extra dice too" if explode.rerolls else words


def _target(target: Target) -> str:
    return " or ".join(_TESTS[sign].format(number) for sign, number in target.tests)


def _may_be_fractional(node: Node) -> bool:
    if isinstance(node, Chain):
        if node.rest[0][0] in COMPARISONS:
            return False
        terms = (("", node.first), *node.rest)
        return any(sign == "/" or _may_be_fractional(term) for sign, term in terms)
    if isinstance(node, FunctionCall):
        return node.function in ("-", "abs") and _may_be_fractional(node.argument)
    if isinstance(node, Group):
        return not node.scoring and any(map(_may_be_fractional, node.members))
    return not isinstance(node, int | Pool | Computed)
