"""The quickest Python that we can write for each piece of work, with the checks and results of the generated code.

Nothing here takes a `dice` argument, converts a loose input, or can replay a roll.
"""

# A call to `max` takes longer than a comparison.
# ruff: noqa: FURB136, PLR1730

from bisect import bisect_right
from math import floor
from random import Random

TOO_LARGE = 10**1000
_generator = Random()
seed, random = _generator.seed, _generator.random


def dense_lookup(rows, spans):
    at = (None, *(row for row, (low, high) in zip(rows, spans, strict=True) for _ in range(low, high + 1)))
    high = spans[-1][1]

    def lookup(score):
        if score.__class__ is int and 1 <= score <= high:
            return at[score]
        raise ValueError(score)

    return lookup


def sparse_lookup(rows, spans):
    high, starts = spans[-1][1], tuple(low for low, _ in spans[1:])
    width = high // 10_000
    ends = ((bisect_right(starts, low), bisect_right(starts, low + width - 1)) for low in range(0, high + 1, width))
    runs = tuple(rows[first] if first == last else None for first, last in ends)

    def lookup(score):
        if score.__class__ is int and 1 <= score <= high:
            return runs[score // width] or rows[bisect_right(starts, score)]
        raise ValueError(score)

    return lookup


def three_key_lookup(rows, keys):
    """`keys` has the kind, size, first level and last level of each row."""
    grid, high = {}, max(last for *_, last in keys)
    for row, (kind, size, first, last) in zip(rows, keys, strict=True):
        grid.setdefault(kind, {}).setdefault(size, [None] * (high + 1))[first : last + 1] = [row] * (last - first + 1)

    def lookup(kind, size, level):
        if level.__class__ is int and 1 <= level <= high:
            try:
                return grid[kind][size][level]
            except (KeyError, TypeError):
                pass
        raise ValueError(kind, size, level)

    return lookup


def damage(a, b, c):
    if a.__class__ is not int or b.__class__ is not int or c.__class__ is not int:
        raise ValueError(a, b, c)
    total = (a + b) * 2 - c
    if abs(total) >= TOO_LARGE:
        raise ValueError(total)
    return total if total > 0 else 0


def attack():
    return floor(random() * 6.0) + floor(random() * 6.0) + floor(random() * 6.0) + 8


def ability():
    lowest, b, c, d = random(), random(), random(), random()
    if b < lowest:
        lowest, b = b, lowest
    if c < lowest:
        lowest, c = c, lowest
    if d < lowest:
        d = lowest
    return floor(b * 6.0) + floor(c * 6.0) + floor(d * 6.0) + 3
