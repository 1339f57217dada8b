"""Puts the rows that a house rule adds in order of their keys, following the order that the table has already."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

from rulec.check.house_rules.row_lines import Line
from rulec.check.tables.keys import KeyReader
from rulec.immutable import immutable
from rulec.model.intervals import BOTTOM, EVERY_NUMBER, Interval
from rulec.model.types import TEXT

# Two texts are in alphabetical order by mere chance half of the time.
_FEWEST_SORTED_TEXTS = 3


@immutable
class _Spot:
    """Where one key stands. `rank` is empty for keys that have no place in an order, such as `any` and `"-"`."""

    meaning: Hashable
    rank: tuple[Interval | str, ...]


class RowOrder:
    """The order of a table: which of its keys changes slowest, and whether each key rises or falls."""

    def __init__(self, readers: Sequence[KeyReader], lines: Sequence[Line]) -> None:
        self._readers = readers
        self._known: dict[tuple[int, Hashable], _Spot] = {}
        axes = range(len(readers))
        columns = [[self._spot(line, axis) for line in lines] for axis in axes]
        self._axes = sorted(axes, key=lambda axis: sum(one != other for one, other in pairwise(columns[axis])))
        self._is_sorted = [readers[axis].type != TEXT or _is_alphabetical(columns[axis]) for axis in axes]
        # Each pair of neighbouring rows votes on the direction of the slowest key in which they differ.
        self._rise = [0] * len(readers)
        for above, below in pairwise(zip(*columns, strict=True)):
            axis = next((axis for axis in self._axes if above[axis] != below[axis]), None)
            if axis is not None and above[axis].rank and below[axis].rank:
                self._rise[axis] += 1 if above[axis].rank < below[axis].rank else -1

    def place_for(self, new: Line, lines: Sequence[Line]) -> int:
        """The index at which to insert a row: among those that share its slower keys, and next to its nearest."""
        if new.is_fallback or not lines:
            return len(lines)
        group = list(range(len(lines)))
        for axis in self._axes:
            spot, spots = self._spot(new, axis), {place: self._spot(lines[place], axis) for place in group}
            if same := [place for place in group if spots[place] == spot and spot.meaning != ()]:
                group = same
                continue
            ranked = [(each.rank, place) for place, each in spots.items() if each.rank]
            if not (spot.rank and ranked and self._is_sorted[axis]):
                break
            rises = self._rise[axis] >= 0
            before = [(rank, place) for rank, place in ranked if (rank < spot.rank) == rises]
            if not before:
                return ranked[0][1]
            nearest = max(before)[0] if rises else min(before)[0]
            return 1 + max(place for rank, place in before if rank == nearest)
        ordinary = [place for place in group if not lines[place].is_fallback]
        return ordinary[-1] + 1 if ordinary else group[0]

    def _spot(self, line: Line, axis: int) -> _Spot:
        assert line.meaning is not None
        meaning = line.meaning[axis]
        if (axis, meaning) not in self._known:
            reader = self._readers[axis]
            key = reader.read(line.keys[axis])
            rank: tuple[Interval | str, ...] = key.values
            if not key.values or key.values[0][0] < BOTTOM or key.values == EVERY_NUMBER:
                rank = ()
            elif reader.type == TEXT:
                rank = (key.text.casefold(),)
            self._known[axis, meaning] = _Spot(meaning, rank)
        return self._known[axis, meaning]


def _is_alphabetical(spots: Sequence[_Spot]) -> bool:
    ranks = list(dict.fromkeys(spot.rank for spot in spots if spot.rank))
    return len(ranks) >= _FEWEST_SORTED_TEXTS and sorted(ranks) in (ranks, ranks[::-1])
