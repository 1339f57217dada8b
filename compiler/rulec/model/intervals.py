"""Sets of values on one line, whatever their size.

A cut `(5, 0)` falls just before 5, and `(5, 1)` just after it. Whole numbers use only the first kind. Members
count as their positions, and none lies below every number.
"""

from bisect import bisect_right
from collections.abc import Iterable
from math import ceil, floor, inf

from rulec.syntax.keys import Stretch
from rulec.syntax.numbers import Number

Cut = tuple[Number | float, int]
Interval = tuple[Cut, Cut]
Intervals = tuple[Interval, ...]

BOTTOM: Cut = (-inf, 1)
TOP: Cut = (inf, 0)
EVERY_NUMBER: Intervals = ((BOTTOM, TOP),)
ONLY_NONE: Intervals = (((-inf, 0), BOTTOM),)
EVERYTHING: Intervals = (((-inf, 0), TOP),)


def whole_span(low: int, high: int) -> Interval:
    return (low, 0), (high + 1, 0)


def from_stretch(stretch: Stretch, whole: bool) -> Interval:
    low, high = stretch.low, stretch.high
    if whole:
        return (
            BOTTOM if low is None else (floor(low) + 1 if stretch.low_open else ceil(low), 0),
            TOP if high is None else (ceil(high) if stretch.high_open else floor(high) + 1, 0),
        )
    return (
        BOTTOM if low is None else (low, int(stretch.low_open)),
        TOP if high is None else (high, int(not stretch.high_open)),
    )


def union(intervals: Iterable[Interval]) -> Intervals:
    merged: list[Interval] = []
    for low, high in sorted(intervals):
        if merged and low <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        elif low < high:
            merged.append((low, high))
    return tuple(merged)


def intersection(few: Intervals, many: Intervals) -> Intervals:
    shared = []
    for low, high in few:
        place = max(0, bisect_right(many, (low, low)) - 1)
        while place < len(many) and many[place][0] < high:
            both = (max(low, many[place][0]), min(high, many[place][1]))
            if both[0] < both[1]:
                shared.append(both)
            place += 1
    return tuple(shared)


def complement(intervals: Intervals) -> Intervals:
    cuts = [EVERYTHING[0][0], *(cut for interval in intervals for cut in interval), TOP]
    return union(zip(cuts[::2], cuts[1::2], strict=True))


def holds(intervals: Intervals, value: Number) -> bool:
    return bool(intersection((((value, 0), (value, 1)),), intervals))
