"""Cuts the values of a table's key into bands, wherever some row starts or stops.

All the values in one band find the same rows. The rows `1-5` and `4-9` make the bands 1-3, 4-5 and 6-9.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import chain, pairwise
from operator import eq, itemgetter

from rulec.model.intervals import (
    BOTTOM,
    EVERY_NUMBER,
    ONLY_NONE,
    Cut,
    Interval,
    Intervals,
    from_stretch,
    union,
    whole_span,
)
from rulec.model.pack import Table
from rulec.model.types import BOOL, Choice, Maybe, Numeric, Type, show_amount, show_low_end, without_none
from rulec.syntax.keys import Stretch


def values_of(type_: Type) -> Intervals:
    """Return every value that a key of this type can have."""
    match type_:
        case Maybe():
            return union((*ONLY_NONE, *values_of(type_.item)))
        case Numeric():
            return (from_stretch(Stretch(type_.low, type_.high), type_.whole),)
        case Choice():
            return (whole_span(1, len(type_.members)),)
    return (whole_span(1, 2),) if type_ == BOOL else EVERY_NUMBER


def labels_of(type_: Type, table: Table) -> Sequence[str] | None:
    """Return the words that positions 1, 2, … stand for, or None if the key is a number."""
    item = without_none(type_)
    if isinstance(item, Numeric):
        return None
    return item.members if isinstance(item, Choice) else ("no", "yes") if item == BOOL else table.texts


def edges_of(keys: Iterable[Intervals], *also: Intervals) -> list[Cut]:
    # Unlike a set, a dict keeps the order of the rows, which are mostly sorted already.
    return sorted(dict.fromkeys(chain.from_iterable(chain(*keys, *also))))


def owners(keys: Sequence[Intervals], edges: Sequence[Cut]) -> list[int | None]:
    """Return, for each band, the index of the first key that covers it, or None if no key does."""
    # Most tables have one row for each band, in order, apart from a band or two at each end.
    first = bisect_left(edges, keys[0][0][0]) if keys and keys[0] else 0
    if all(map(eq, keys, zip(pairwise(edges[first:])))) and (after := len(edges) - 1 - first - len(keys)) >= 0:
        return [*[None] * first, *range(len(keys)), *[None] * after]
    waiting = [(low, place, high) for place, values in enumerate(keys) for low, high in values]
    waiting.sort(key=itemgetter(0), reverse=True)
    open_rows: list[tuple[int, Cut]] = []
    found: list[int | None] = []
    for edge in edges[:-1]:
        while waiting and waiting[-1][0] <= edge:
            heappush(open_rows, waiting.pop()[1:])
        while open_rows and open_rows[0][1] <= edge:
            heappop(open_rows)
        found.append(open_rows[0][0] if open_rows else None)
    return found


def show_values(values: Intervals, type_: Type, table: Table) -> list[str]:
    """Return a phrase for each run of values: `7`, `9–12`, `over 50 ft`, `Big`."""
    phrases = ["none"] if values and values[0][0] < BOTTOM else []
    item, labels = without_none(type_), labels_of(type_, table)
    for low, high in union((max(low, BOTTOM), high) for low, high in values):
        if labels is not None:
            phrases += labels[int(max(low[0], 1)) - 1 : int(min(high[0], len(labels) + 1)) - 1]
            if low[0] < 1:
                phrases.append("any other text")
        elif isinstance(item, Numeric):
            phrases.append(_show_interval((low, high), item))
    return phrases


def _show_interval(interval: Interval, type_: Numeric) -> str:
    (first, above), (last, included) = interval
    if type_.whole and not isinstance(last, float):
        last, included = last - 1, 1
    if isinstance(first, float):
        if isinstance(last, float):
            return "any value"
        return f"{show_amount(last, type_)} or less" if included else f"under {show_amount(last, type_)}"
    start = show_amount(first, type_)
    if isinstance(last, float):
        return f"over {start}" if above else f"{start} or more"
    end = show_amount(last, type_)
    if first == last:
        return start
    if not above and included:
        return f"{show_low_end(first, type_)}–{end}" if first >= 0 and not type_.signed else f"{start} to {end}"
    return f"{'over' if above else 'from'} {start} {'up to' if included else 'to under'} {end}"
