"""Decides which rows a lookup gives. The proof, the generated code, the chances and the exports all read this.

A claim says that a row answers for some values of each key. Claims come in tiers, and a lookup uses only the best
tier that has a claim on its values: the first such claim, or under `match: all` each of them. Ordinary rows are the
best tier, and rows with an `otherwise` the next.

`outside: clamp` applies only where no row matches. Keys that lie beyond the written ends then move to the nearest
end, as few of them as will find a row, and later keys sooner than earlier ones. Each set of moved keys makes two
further tiers, again ordinary and then `otherwise`. For example, take these rows:

    [1-5, yes, low]
    [any, no, flat]

The first row gets a second claim, on (0 or less, 6 or more; yes), in a later tier. So (9, yes) is low, and (9, no)
is still flat.

If no row reaches beyond the ends of a key, a value out there must move whatever the other keys do. The claims at the
ends of such a key are simply stretched, so the usual clamped table has one claim for each row and no further tiers.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, groupby

from rulec.immutable import immutable
from rulec.model.bands import edges_of, owners
from rulec.model.intervals import (
    BOTTOM,
    EVERY_NUMBER,
    EVERYTHING,
    TOP,
    Interval,
    Intervals,
    complement,
    intersection,
    union,
)
from rulec.model.pack import Table
from rulec.model.types import TEXT, without_none

ORDINARY, OTHERWISE = 0, 1
_MOST_CLAMPED_CLAIMS = 200_000


class TooTangled(Exception):
    """The keys of a table cross in more ways than can be followed."""


@immutable
class Claims:
    """Parallel lists, best claim first, since a large table would pay dearly for an object for each claim.

    The claim at `place` gives the row `rows[place]` for the values `keys[axis][place]` of each key.
    """

    rows: list[int]
    keys: list[list[Intervals]]
    tiers: list[int]


def claims_of(table: Table) -> Claims:
    axes = range(len(table.keys))
    fallbacks = {index for axis in axes for index, row in enumerate(table.rows) if row.keys[axis].otherwise}
    ordinary = [index for index in range(len(table.rows)) if index not in fallbacks]
    rows = ordinary + sorted(fallbacks)
    keys = [[table.rows[index].keys[axis].values for index in rows] for axis in axes]
    claims = Claims(rows, keys, [ORDINARY] * len(ordinary) + [OTHERWISE] * len(fallbacks))
    if table.clamp:
        _clamp(table, claims)
    return claims


def shares_of(claims: Claims, places: Sequence[int], match: str) -> dict[int, Intervals]:
    """The values of the first key that give each row, when only the claims at `places` fit the other keys."""
    values = claims.keys[0]
    taken: defaultdict[int, list[Interval]] = defaultdict(list)
    if match == "all":
        free = EVERYTHING
        for _, group in groupby(places, key=claims.tiers.__getitem__):
            tier = list(group)
            for place in tier:
                taken[claims.rows[place]] += intersection(values[place], free)
            free = intersection(free, complement(union(each for place in tier for each in values[place])))
    else:
        fitting = [values[place] for place in places]
        edges = edges_of(fitting)
        for band, owner in enumerate(owners(fitting, edges)):
            if owner is not None:
                taken[claims.rows[places[owner]]].append((edges[band], edges[band + 1]))
    return {row: union(intervals) for row, intervals in taken.items()}


def _clamp(table: Table, claims: Claims) -> None:
    # For each claim, the values that it gains on each key that may either move or stay.
    gains: defaultdict[int, dict[int, Intervals]] = defaultdict(dict)
    for axis, (field, keys) in enumerate(zip(table.keys, claims.keys, strict=True)):
        distinct = set(keys)
        if without_none(field.type) == TEXT or not (ends := _written_ends(distinct)):
            continue
        beyond = union([(BOTTOM, ends[0]), (ends[1], TOP)])
        must_move = not any(intersection(beyond, values) for values in distinct)
        gained = {values: _gained(values, ends) for values in distinct}
        for place, values in enumerate(keys):
            if gained[values] and must_move:
                keys[place] = union([*values, *gained[values]])
            elif gained[values]:
                gains[place][axis] = gained[values]
    has_catch_all = any(all(values == EVERYTHING for values in box) for box in zip(*claims.keys, strict=True))
    if not has_catch_all:
        _add_clamped_tiers(claims, gains)


def _written_ends(keys: Iterable[Intervals]) -> Interval | None:
    """From the lowest number or member that a key names to the highest. `any`, `not …` and `otherwise` name none."""
    named = []
    for values in keys:
        if numbers := intersection(EVERY_NUMBER, values):
            low, high = numbers[0][0], numbers[-1][1]
            is_catch_all = numbers == EVERY_NUMBER or (values[0][0] < BOTTOM and (low == BOTTOM or high == TOP))
            if not is_catch_all:
                named.append((low, high))
    return (min(low for low, _ in named), max(high for _, high in named)) if named else None


def _gained(values: Intervals, ends: Interval) -> Intervals:
    """The values beyond the ends that a key does not match as they are, but does match once they have moved."""
    lowest, highest = ends
    moving = []
    if any(low <= lowest < high for low, high in values):
        moving.append((BOTTOM, lowest))
    if any(low < highest <= high for low, high in values):
        moving.append((highest, TOP))
    return intersection(union(moving), complement(values)) if moving else ()


def _add_clamped_tiers(claims: Claims, gains: dict[int, dict[int, Intervals]]) -> None:
    if sum(2 ** len(axes) - 1 for axes in gains.values()) > _MOST_CLAMPED_CLAIMS:
        raise TooTangled
    movers: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for place, axes in sorted(gains.items()):
        for count in range(1, len(axes) + 1):
            for moved in combinations(axes, count):
                movers[moved].append(place)
    in_order = sorted(movers, key=lambda moved: (len(moved), [-axis for axis in moved]))
    for step, moved in enumerate(in_order, 1):
        for place in movers[moved]:
            claims.rows.append(claims.rows[place])
            claims.tiers.append(2 * step + claims.tiers[place])
            for axis, keys in enumerate(claims.keys):
                keys.append(gains[place][axis] if axis in moved else keys[place])
