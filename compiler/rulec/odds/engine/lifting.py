"""Finds exactly where weight leaves a large group of states that all lead to each other, by Dixon's p-adic lifting.

Eliminating hundreds of such states makes every weight thousands of bits long. Here the equations are instead inverted
once modulo a prime, in small numbers. That inverse gives the solution one digit at a time, in the base of the prime,
and enough digits fix the fractions. A row of small numbers is packed into one integer, so it is added in a single step.
"""

from collections.abc import Mapping, Sequence
from math import prod
from operator import mul
from struct import pack, unpack
from typing import Any

from rulec.odds.budget import Budget

# A packed number has 64 bits, which hold a sum of 4,096 products. The budget runs out long before that many states.
_PRIME, _BITS = 2**26 - 5, 64

# The places of the states that lead to something, and the weights with which they do.
_Column = tuple[list[int], list[int]]


def leaving(
    rows: Mapping[Any, Mapping[Any, int]], entering: Mapping[Any, int], budget: Budget
) -> dict[Any, int] | None:
    """Return the weight of each way out of the `entering` states, or None in the rare case that the prime fails."""
    size, places = len(entering), {state: place for place, state in enumerate(entering)}
    totals = [sum(rows[state].values()) for state in entering]
    # The product of the totals bounds the denominator of the answer.
    denominator_bound = prod(totals)
    numerator_bound = denominator_bound * sum(entering.values())
    digits = (2 * numerator_bound * denominator_bound).bit_length() // 25 + 1
    links = sum(len(rows[state]) for state in entering)
    budget.spend(size**3 / 40 + digits * (size**2 / 60 + links / 5 + 3 * size))
    matrix = [[0] * size for _ in entering]
    columns: dict[Any, _Column] = {state: ([], []) for state in entering}
    for place, state in enumerate(entering):
        matrix[place][place] = totals[place]
        for each, weight in rows[state].items():
            sources, weights = columns.setdefault(each, ([], []))
            sources.append(place)
            weights.append(weight)
            if each in places:
                matrix[place][places[each]] -= weight
    if not (inverse := _inverse(matrix)):
        return None
    inner = [columns.pop(state) for state in entering]
    # `visits` becomes the weight that passes through each state, divided by that state's total.
    rest, visits, modulus = list(entering.values()), [0] * size, 1
    for _ in range(digits):
        digit = _unpacked(sum(map(mul, inverse, [each % _PRIME for each in rest])), size)
        parts = zip(rest, digit, totals, inner, strict=True)
        rest = [(old - own * total + _inflow(column, digit)) // _PRIME for old, own, total, column in parts]
        visits = [old + own * modulus for old, own in zip(visits, digit, strict=True)]
        modulus *= _PRIME
    flows, denominator = {each: _inflow(column, visits) for each, column in columns.items()}, 1
    budget.spend(len(flows) * digits**2 / 100)
    for flow in flows.values():
        denominator *= _denominator(flow * denominator % modulus, modulus, numerator_bound)
    return {each: flow * denominator % modulus for each, flow in flows.items()}


def _inflow(column: _Column, amounts: Sequence[int]) -> int:
    flow: int = sum(map(mul, column[1], map(amounts.__getitem__, column[0])))
    return flow


def _packed(numbers: Sequence[int]) -> int:
    return int.from_bytes(pack(f"<{len(numbers)}Q", *[each % _PRIME for each in numbers]), "little")


def _unpacked(row: int, size: int) -> list[int]:
    return [each % _PRIME for each in unpack(f"<{size}Q", row.to_bytes(size * _BITS // 8, "little"))]


def _inverse(matrix: Sequence[Sequence[int]]) -> list[int] | None:
    """Return the packed rows of the inverse modulo the prime, by Gauss-Jordan elimination in place."""
    size, rows = len(matrix), list(map(_packed, matrix))
    for place in range(size):
        numbers = _unpacked(rows[place], size)
        if not numbers[place]:
            return None
        scale, numbers[place] = pow(numbers[place], -1, _PRIME), 1
        pivot, shift = _packed([each * scale for each in numbers]), place * _BITS
        # The added 1 cancels what the other rows held in this column, which then holds a column of the inverse.
        step, mask = pivot + (1 << shift), (2**_BITS - 1) << shift
        rows = [row + -((row & mask) >> shift) % _PRIME * step for row in rows]
        rows[place] = pivot
    return [_packed(_unpacked(row, size)) for row in rows]


def _denominator(residue: int, modulus: int, numerator_bound: int) -> int:
    """Return the denominator of the fraction that the residue stands for, by Euclid's algorithm."""
    larger, before, denominator = modulus, 0, 1
    while residue > numerator_bound:
        times = larger // residue
        larger, residue, before, denominator = residue, larger % residue, denominator, before - times * denominator
    return abs(denominator)
