"""Refuses an expression that is plainly too large, before any odds are computed.

Elsewhere a step's cost is known only once its operands' odds are. The lower bounds here need only
the syntax tree.
"""

from fractions import Fraction
from typing import NamedTuple

from rollkeeper.chance.budget import FACE_PRICE, FRACTION_PRICE, Budget, reading_price
from rollkeeper.dice.syntax import (
    MAX_DICE,
    MAX_SIDES,
    Chain,
    Clamp,
    Computed,
    Explode,
    FunctionCall,
    Group,
    Node,
    Pool,
)

_PAIR_PRICE = 500
_EXPLOSION_PASSES = 9  # to tell the faces that explode from the rest, and to chain them
_SHORT_NUMBER = 100  # bits up to which arithmetic on totals costs what the prices assume
_POOL_BITS = (MAX_DICE * MAX_SIDES).bit_length()
_MANY = 10**12


class _Sight(NamedTuple):
    size: int  # at least so many values
    price: int  # at least so much work
    bits: int  # roughly the length of the longest value
    whole: bool = True


def look_ahead(tree: Node, budget: Budget) -> None:
    sight = _sight(tree)
    if sight.bits > _SHORT_NUMBER:
        budget.left *= _SHORT_NUMBER / sight.bits
    budget.expect(sight.price + reading_price(sight.size if sight.whole else 1, 0))


def _sight(node: Node) -> _Sight:
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, int):
        return _Sight(1, 0, node.bit_length())
    if isinstance(node, Chain):
        return _chain(node)
    if isinstance(node, Fraction):
        return _Sight(1, 0, (node.numerator * node.denominator).bit_length(), whole=False)
    if isinstance(node, FunctionCall):
        inner = _sight(node.argument)
        return inner if node.function == "-" else inner._replace(size=1)
    if isinstance(node, Group):
        return _added([_sight(member) for member in node.members])._replace(size=1)
    return _computed(node)


def _pool(pool: Pool) -> _Sight:
    if not pool.size:
        return _Sight(1, 0, 0)
    if not pool.modifiers and not pool.scoring:
        size = pool.size * ((len(set(pool.worth)) or pool.sides) - 1) + 1
        return _Sight(size, pool.sides * FACE_PRICE, size.bit_length())
    bits, explodes = 0, False
    for each in pool.modifiers:
        if type(each) is Clamp:  # the one modifier that can put a long number on a die
            bits = max(bits, each.bound.bit_length())
        explodes = explodes or (type(each) is Explode and not each.once)
    steps = 1 + len(pool.modifiers) + _EXPLOSION_PASSES * explodes
    return _Sight(1, pool.sides * FACE_PRICE * steps, bits + (pool.size * pool.sides).bit_length())


def _computed(node: Computed) -> _Sight:
    count, sides = _sight(node.size), _sight(node.sides)
    # n different die sizes have at least 1 + 2 + ... + n faces in all.
    faces = sides.size**2 // 2 if sides.whole else 1
    price = count.price + sides.price + FACE_PRICE * faces
    return _Sight(1, price, _POOL_BITS + _pool(node.pattern._replace(size=1)).bits)


def _added(terms: list[_Sight]) -> _Sight:
    sizes, prices, bits, wholes = zip(*terms, strict=True)
    whole = all(wholes)
    return _Sight(sum(sizes) - len(sizes) + 1, sum(prices), (max if whole else sum)(bits), whole)


def _chain(chain: Chain) -> _Sight:
    if chain.rest[0][0] in ("+", "-"):
        return _added([_sight(chain.first), *[_sight(term) for _, term in chain.rest]])
    size, price, bits, whole = _sight(chain.first)
    for sign, term in chain.rest:
        other = _sight(term)
        price += other.price
        whole = whole and other.whole and sign != "/"
        if sign in ("*", "/"):
            price += size * other.size * (2 * FRACTION_PRICE if sign == "/" else _PAIR_PRICE)
            # Multiplying by anything but 0 keeps the values apart.
            never_just_0 = other.size > 1 or (isinstance(term, int | Fraction) and term != 0)
            size, bits = min(size, _MANY) if never_just_0 else 1, bits + other.bits
        else:
            size, bits = 1, max(bits, other.bits)
    return _Sight(size, price, bits, whole)
