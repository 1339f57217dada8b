"""Finds a table's gaps and overlaps, and the rows that can be chosen. It works on intervals and never lists values.

With one key, `_sweep` cuts the number line wherever a row starts or stops. All values between two neighbouring cuts,
a band, find the same rows, so it is enough to look at each band once. On a d10 with the rows `1-4`, `4-6` and `9-10`:

    band   1-3     4              5-6      7-8    9-10
    rows   first   first, second  second   none   third

So 4 is an overlap, and 7-8 is a gap.

With several keys, each key is cut into bands in the same way, and a row is a box: a run of bands on each key. Looking
at every combination of bands would take too long, so `_Carver` subtracts boxes instead. It starts with one region that
holds every case. It takes the first box that touches the region, marks that row as chosen, and splits what is left of
the region into smaller boxes, at most two for each key. Each of those is handled in the same way, with the later boxes
that touch it. A region that no box touches is a gap. A later box that touches the part just taken is an overlap.

For example, take `level` from 1 to 10, `armed` as yes or no, and the rows A = (1-5, any) and B = (4-10, yes):

    region         first box   part taken     also touched by   left over
    (1-10, any)    A           (1-5, any)     B: an overlap     (6-10, any)
    (6-10, any)    B           (6-10, yes)    nothing           (6-10, no)
    (6-10, no)     none: a gap

The boxes that touch a region are held as the bits of one integer, so narrowing them down is a single `&`. Boxes come
from `model.claims`, which puts `otherwise` rows and clamping after the ordinary rows. Those never count as overlaps.

If rows overlap, at least one pair is reported, but not always every pair. Of `1-6`, `2-5` and `3-4`, the last two are
each reported against `1-6`, and not against each other.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, product
from math import prod
from operator import or_

from rulec.model.bands import edges_of, owners
from rulec.model.claims import ORDINARY, Claims, TooTangled, claims_of
from rulec.model.intervals import Cut, Intervals, intersection, union
from rulec.model.pack import Table

# The values of each key in some part of a table.
Case = tuple[Intervals, ...]
# Some bands of one key: the first, and one past the last.
_Run = tuple[int, int]
# A claim's place, and a run that it covers on each key.
_RowBox = tuple[int, tuple[_Run, ...]]
MOST_FINDINGS = 20
_MOST_WORK = 3_000_000
_BOXES_AT_ONCE = 2000
_BOXES_SORTED_PER_WORK = 4
_MOST_BITS = 2_000_000_000


@dataclass
class Findings:
    gaps: list[Case] = field(default_factory=list)
    overlaps: dict[tuple[int, int], Case] = field(default_factory=dict)
    chosen: set[int] = field(default_factory=set)


def carve(table: Table, possible: Case, required: Case) -> Findings:
    """Return the table's findings, with at most `MOST_FINDINGS` gaps and as many overlaps.

    `possible` is what the keys can be, and `required` is the part of it that rows must cover.
    """
    claims = claims_of(table)
    if table.match == "all":
        return _carve_all(claims, possible)
    if len(possible) == 1:
        return _sweep(claims, table.match, possible[0], required[0])
    return _Carver(claims, table.match, possible, required).carve()


def _carve_all(claims: Claims, possible: Case) -> Findings:
    """Find the rows that match some possible case. Under `match: all`, neither a gap nor an overlap is a fault."""
    boxes = zip(claims.rows, zip(*claims.keys, strict=True), strict=True)
    return Findings(chosen={index for index, box in boxes if all(map(intersection, box, possible))})


def _sweep(claims: Claims, match: str, possible: Intervals, required: Intervals) -> Findings:
    keys, found = claims.keys[0], Findings()
    edges = edges_of(keys, possible)
    uncovered = []
    place = 0
    for band, owner in enumerate(owners(keys, edges)):
        while place < len(possible) and possible[place][1] <= edges[band]:
            place += 1
        if owner is None:
            uncovered.append((edges[band], edges[band + 1]))
        elif place < len(possible) and possible[place][0] <= edges[band]:
            found.chosen.add(claims.rows[owner])
    gaps = [gap for each in union(uncovered) if (gap := intersection((each,), required))]
    found.gaps = [(gap,) for gap in gaps[:MOST_FINDINGS]]
    if match == "one":
        ordinary = keys[: claims.tiers.count(ORDINARY)]
        spans = [(low, high, index) for index, values in enumerate(ordinary) for low, high in values]
        spans.sort()
        # `reach` is the furthest end of any span so far, and `holder` is its claim. Each span is checked against it.
        reach, holder = (spans[0][0], -1) if spans else ((0, 0), -1)
        for low, high, index in spans:
            if (
                low < reach
                and intersection(((low, min(high, reach)),), possible)
                and len(found.overlaps) < MOST_FINDINGS
            ):
                shared = intersection(intersection(keys[holder], keys[index]), possible)
                found.overlaps[claims.rows[min(holder, index)], claims.rows[max(holder, index)]] = (shared,)
            if high > reach:
                reach, holder = high, index
    return found


class _Axis:
    """The bands of one key that are possible, numbered without holes."""

    def __init__(self, keys: Sequence[Intervals], possible: Intervals, required: Intervals) -> None:
        edges = edges_of(keys, required, possible[:1], possible[-1:])
        parts = (intersection(((low, high),), possible) for low, high in pairwise(edges))
        self.bands = [part for part in parts if part]
        self.starts: list[Cut] = [band[0][0] for band in self.bands]
        self.required = required
        self._runs: dict[Intervals, list[_Run]] = {}

    def runs(self, values: Intervals) -> list[_Run]:
        if values not in self._runs:
            runs = ((bisect_left(self.starts, low), bisect_left(self.starts, high)) for low, high in values)
            self._runs[values] = [(first, stop) for first, stop in runs if first < stop]
        return self._runs[values]

    def values(self, first: int, stop: int) -> Intervals:
        return union(interval for band in self.bands[first:stop] for interval in band)


class _Sieve:
    """Picks out the boxes that touch a run of bands on one key. Bit n of the result stands for box n.

    A box touches a run if it begins before the run stops, and has not ended when the run starts.
    """

    def __init__(self, runs: Sequence[_Run]) -> None:
        begun: defaultdict[int, int] = defaultdict(int)
        ended: defaultdict[int, int] = defaultdict(int)
        for bit, (first, stop) in enumerate(runs):
            begun[first] |= 1 << bit
            ended[stop] |= 1 << bit
        self.firsts, self.stops = sorted(begun), sorted(ended)
        self.begun = list(accumulate(map(begun.__getitem__, self.firsts), or_, initial=0))
        self.unended = list(accumulate(map(ended.__getitem__, self.stops[::-1]), or_, initial=0))[::-1]

    def touching(self, first: int, stop: int) -> int:
        return self.begun[bisect_left(self.firsts, stop)] & self.unended[bisect_right(self.stops, first)]


def _halved(region: Sequence[_Run], boxes: Sequence[_RowBox]) -> Iterator[tuple[list[_Run], list[_RowBox]]]:
    """Yield two halves of a region, each with its boxes. Yield nothing if every cut would cross too many boxes."""
    for axis, (low, high) in enumerate(region):
        cut = sorted([box[axis][0] for _, box in boxes])[len(boxes) // 2]
        below = [each for each in boxes if each[1][axis][0] < cut]
        above = [each for each in boxes if each[1][axis][1] > cut]
        if low < cut and len(below) + len(above) <= 1.1 * len(boxes) and len(above) <= 0.9 * len(boxes):
            yield [*region[:axis], (low, cut), *region[axis + 1 :]], below
            yield [*region[:axis], (cut, high), *region[axis + 1 :]], above
            return


class _Carver:
    """Takes the first claim that touches a region out of it, and goes on with what is left."""

    def __init__(self, claims: Claims, match: str, possible: Case, required: Case) -> None:
        self.claims, self.match, self.work, self.found = claims, match, 0, Findings()
        self.axes = [_Axis(*each) for each in zip(claims.keys, possible, required, strict=True)]

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise TooTangled

    def case(self, region: Sequence[_Run]) -> Case:
        return tuple(axis.values(*run) for axis, run in zip(self.axes, region, strict=True))

    def carve(self) -> Findings:
        boxes: list[_RowBox] = []
        for place, keys in enumerate(zip(*self.claims.keys, strict=True)):
            runs = [axis.runs(values) for axis, values in zip(self.axes, keys, strict=True)]
            self.spend(prod(map(len, runs)))
            boxes += [(place, box) for box in product(*runs)]
        self.divide([(0, len(axis.bands)) for axis in self.axes], boxes)
        return self.found

    def divide(self, region: list[_Run], boxes: list[_RowBox]) -> None:
        """Halve a region until it has few boxes, then carve it. The bit sets cost the square of the number of boxes."""
        halves = list(_halved(region, boxes)) if len(boxes) > _BOXES_AT_ONCE else []
        for half, touching in halves:
            self.spend(len(touching) // _BOXES_SORTED_PER_WORK)
            self.divide(half, touching)
        if not halves:
            self.carve_part(region, boxes)

    def carve_part(self, whole: list[_Run], boxes: list[_RowBox]) -> None:
        runs = [[box[axis] for _, box in boxes] for axis in range(len(whole))]
        if (
            len(boxes) * sum(len({first for first, _ in each} | {stop for _, stop in each}) for each in runs)
            > _MOST_BITS
        ):
            raise TooTangled
        sieves, found = list(map(_Sieve, runs)), self.found
        # Ordinary claims come first, so the lowest bits stand for the boxes that may not overlap.
        exclusive = (1 << sum(self.claims.tiers[place] == ORDINARY for place, _ in boxes)) - 1
        waiting = [(whole, (1 << len(boxes)) - 1)]
        while waiting:
            region, rows = waiting.pop()
            self.spend(len(region))
            if not rows:
                found.gaps += self.gap_in(region) if len(found.gaps) < MOST_FINDINGS else ()
                continue
            first = rows & -rows  # This keeps only the lowest bit, which is the earliest box.
            place, box = boxes[first.bit_length() - 1]
            index = self.claims.rows[place]
            found.chosen.add(index)
            rows ^= first
            for axis, ((low, high), (start, stop), sieve) in enumerate(zip(region, box, sieves, strict=True)):
                for outside in ((stop, high), (low, start)):
                    if outside[0] < outside[1]:
                        waiting.append(
                            ([*region[:axis], outside, *region[axis + 1 :]], rows & sieve.touching(*outside))
                        )
                region[axis] = (max(low, start), min(high, stop))
                rows &= sieve.touching(*region[axis])
            if self.match == "one" and (rivals := rows & exclusive) and len(found.overlaps) < MOST_FINDINGS:
                other, other_box = boxes[(rivals & -rivals).bit_length() - 1]
                shared = [(max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(box, other_box, strict=True)]
                found.overlaps.setdefault((index, self.claims.rows[other]), self.case(shared))

    def gap_in(self, region: Sequence[_Run]) -> Iterator[Case]:
        case = tuple(
            intersection(values, axis.required) for values, axis in zip(self.case(region), self.axes, strict=True)
        )
        if all(case):
            yield case
