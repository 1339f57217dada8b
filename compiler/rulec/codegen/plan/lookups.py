"""Plans how the row for some keys is found.

Each key's line is cut into bands, wherever a claim starts or stops. A number finds its band by bisection, and anything
else by its label. With one key, a band names its row. With several, a band holds the claims on it as bits, and the
claims that every key allows are found by a bitwise and.
"""

from collections.abc import Sequence
from itertools import chain
from math import ceil, floor, gcd, inf, prod

from rulec.immutable import immutable
from rulec.model.bands import edges_of, labels_of, owners, show_values, values_of
from rulec.model.bounds import Bounds
from rulec.model.claims import Claims, claims_of
from rulec.model.intervals import EVERY_NUMBER, ONLY_NONE, Cut, Intervals, intersection, union, whole_span
from rulec.model.pack import Table
from rulec.model.types import BOOL, Choice, Field, Numeric, Value, without_none

NO_ROW = -1
_MOST_BITS = 200_000_000  # This is for all the bands of one key, if they are written out.
_MOST_PHRASES = 12
# A search among fewer rows than this is quick enough, so they get no direct index.
_FEW_ROWS, _FEW_ROWS_FOR_RUNS = 12, 32
# Every entry of a direct index costs time on import, so a table gets them in proportion to its rows.
_FREE_ENTRIES, _ENTRIES_PER_ROW, _MOST_ENTRIES = 128, 20, 10_000
_RUNS_PER_ROW = 4  # With fewer, too many runs would hold the end of a row.


@immutable
class Axis:
    """The bands of one key. Band 0 is none. Then come the numbers, or else any unlisted text and then each label.

    `edges` are the cuts between a number's bands. `rows` gives each band's row, if the table is found by one key.
    Otherwise `runs` gives, for each claim, the bands at which it starts and stops.
    """

    field: Field
    labels: Sequence[Value] | None
    edges: Sequence[Cut]
    bands: int
    rows: Sequence[int] = ()
    runs: Sequence[Sequence[int]] = ()

    @property
    def is_huge(self) -> bool:
        """Whether the bits of every band would take too much memory, so that only some bands should be kept."""
        return self.labels is None and self.bands * len(self.runs) > _MOST_BITS


@immutable
class DirectIndex:
    """The rows for the usual keys, found once in advance. Any other key goes on to the search.

    `spans` has the whole numbers that get an entry for each numeric key, and None for each other key. With one key
    that has too many numbers to list, an entry stands for a run of `width` of them. Unless the runs are `even`, one
    that holds the end of a row has no entry.
    """

    spans: Sequence[range | None]
    width: int = 1
    is_even: bool = True


@immutable
class Lookup:
    """A table of named rows has no `axes`, since a name's position is its row.

    Where rows are found `by_bits`, `order` gives the row of each claim, best first. Under `match: all`, each number in
    `fallbacks` says that so many last claims count only if no earlier one does.
    """

    axes: Sequence[Axis]
    by_bits: bool = False
    order: Sequence[int] = ()
    fallbacks: Sequence[int] = ()
    may_miss: bool = False
    covered: Intervals = ()
    covered_words: str = ""
    direct: DirectIndex | None = None

    def covers(self, bounds: Bounds) -> bool:
        """Say whether a table with one whole-number key has a row for every number within the bounds."""
        if not self.axes or self.axes[0].labels is not None or bounds[0] == -inf or bounds[1] == inf:
            return False
        wanted = (((bounds[0], 0), (bounds[1], 1)),)
        return intersection(wanted, self.covered) == wanted


def plan_lookup(table: Table, may_index: bool) -> Lookup:
    if table.choice:
        return Lookup(())
    claims, has_one_key = claims_of(table), len(table.keys) == 1
    by_bits = not has_one_key or table.match == "all"
    axes, may_miss = zip(*(_axis(table, claims, place, by_bits) for place in range(len(table.keys))), strict=True)
    covered = union(chain(*claims.keys[0])) if has_one_key else ()
    phrases = show_values(covered, table.keys[0].type, table)
    words = ", ".join(phrases) if len(phrases) < _MOST_PHRASES else ""
    tiers = claims.tiers
    fallbacks = [len(tiers) - place for place in range(1, len(tiers)) if tiers[place] != tiers[place - 1]]
    direct = _direct_index(table, axes) if may_index and table.match != "all" else None
    return Lookup(axes, by_bits, claims.rows, fallbacks, any(may_miss) and table.match != "all", covered, words, direct)


def _axis(table: Table, claims: Claims, place: int, by_bits: bool) -> tuple[Axis, bool]:
    """Return a key's bands, and whether some value of the key may find no row."""
    field, keys = table.keys[place], claims.keys[place]
    labels: Sequence[Value] | None = (False, True) if without_none(field.type) == BOOL else labels_of(field.type, table)
    singles = tuple(whole_span(position, position) for position in range(1, len(labels or ()) + 1))
    edges = edges_of(keys, ONLY_NONE, EVERY_NUMBER, singles)
    finite = edges[2:-1] if labels is None else []
    if by_bits:
        bands = {edge: band for band, edge in enumerate(edges)}
        runs = [[bands[cut] for interval in values for cut in interval] for values in keys]
        return Axis(field, labels, finite, len(edges) - 1, runs=runs), True
    rows = [NO_ROW if claim is None else claims.rows[claim] for claim in owners(keys, edges)]
    empty = (((edges[band], edges[band + 1]),) for band, row in enumerate(rows) if row == NO_ROW)
    may_miss = any(intersection(band, values_of(field.type)) for band in empty)
    return Axis(field, labels, finite, len(edges) - 1, rows=rows), may_miss


def _direct_index(table: Table, axes: Sequence[Axis]) -> DirectIndex | None:
    types = [without_none(field.type) for field in table.keys]
    if len(table.rows) < _FEW_ROWS or len(types) == 1 and not isinstance(types[0], Numeric):
        return None
    edges = [set(map(first_whole, axis.edges)) for axis in axes]
    spans = [_span(own, each) if isinstance(each, Numeric) else None for each, own in zip(types, edges, strict=True)]
    sizes = (
        span.stop - span.start
        if span is not None
        else len(each.members)
        if isinstance(each, Choice)
        else 2
        if each == BOOL
        else 0
        for each, span in zip(types, spans, strict=True)
    )
    count, most = prod(sizes), min(_FREE_ENTRIES + _ENTRIES_PER_ROW * len(table.rows), _MOST_ENTRIES)
    if count <= most:
        return DirectIndex(spans) if count else None
    if len(spans) > 1 or not (span := spans[0]) or len(table.rows) < _FEW_ROWS_FOR_RUNS:
        return None
    stride = gcd(*(edge - span.start for edge in edges[0] if edge in span)) or 1
    if count <= stride * most:
        return DirectIndex(spans, stride)
    return DirectIndex(spans, -(-count // most), is_even=False) if len(table.rows) * _RUNS_PER_ROW <= most else None


def first_whole(cut: Cut) -> int:
    """Return the first whole number that lies past the cut."""
    value, side = cut
    return floor(value) + 1 if side else ceil(value)


def _span(edges: set[int], type_: Numeric) -> range:
    """Return the whole numbers from the first row's start to the last row's end, as far as the key allows them."""
    start, stop = min(edges, default=0), max(edges, default=0)
    start = start if type_.low is None else max(start, ceil(type_.low))
    return range(start, max(start, stop if type_.high is None else min(stop, floor(type_.high) + 1)))
