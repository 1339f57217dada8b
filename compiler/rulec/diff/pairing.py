"""Which row of one table stands for which row of another."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable

from rulec.model.pack import Row, Table

Identity = Callable[[Table, Row], Hashable]


def pair_rows(old: Table, new: Table, ways: Iterable[Identity]) -> dict[int, int]:
    """Each new row's place among the old. Each way pairs, in order, what those before it left over."""
    pairs: dict[int, int] = {}
    for identity in ways:
        taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
        for place, row in enumerate(old.rows):
            if place not in taken:
                waiting[identity(old, row)].append(place)
        for place, row in enumerate(new.rows):
            if place not in pairs and (alike := waiting.get(identity(new, row))):
                pairs[place] = alike.popleft()
    return pairs


def by_label(table: Table, row: Row) -> Hashable:
    return row.label
