"""Keeps the emphasis of imported text. Tables are found in plain words, and their cells get it back afterwards."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, repeat
from operator import itemgetter

from rulec.formats.pack.found import Cell, FoundRow, FoundTable
from rulec.syntax.rich import sliced
from rulec.syntax.yaml.nodes import Scalar

BOLD_TAGS = ("b", "strong")
ITALIC_TAGS = ("i", "em")


def markers(tag: str) -> Iterator[str]:
    """Yield what Markdown puts before each item of an HTML list."""
    return (f"{number}. " for number in count(1)) if tag == "ol" else repeat("- ")


class Emphasis:
    """Remembers each cell and line of a file, as plain words and as it is styled."""

    def __init__(self) -> None:
        self._texts: dict[int, tuple[str, str]] = {}
        self._in_order: list[tuple[int, tuple[str, str]]] = []
        self._is_used = False

    def note(self, plain: Scalar, styled: str) -> Scalar:
        self._texts[plain.start] = plain.text, styled
        self._is_used |= type(styled) is not str or styled != plain.text
        return plain

    def restored(self, table: FoundTable) -> FoundTable:
        if not (self._is_used and table.place):
            return table
        if len(self._in_order) != len(self._texts):
            self._in_order = sorted(self._texts.items())
        # The first cell may have been cut from a line that starts before it.
        first = max(0, bisect_right(self._in_order, table.place[0].start, key=itemgetter(0)) - 1)
        last = bisect_left(self._in_order, table.place[1].end + 1, key=itemgetter(0))
        whole: defaultdict[str, deque[str]] = defaultdict(deque)
        after_key: defaultdict[str, deque[str]] = defaultdict(deque)
        for _, (plain, styled) in self._in_order[first:last]:
            whole[plain].append(styled)
            if plain == styled and len(words := plain.split(maxsplit=1)) > 1:
                after_key[words[1]].append(sliced(styled, [(len(plain) - len(words[1]), len(plain))])[0])
        # Headings come first, and one may have the same words as a cell.
        for heading in table.headings:
            if len(whole[heading]) > 1:
                whole[heading].popleft()

        def restore(cell: Cell) -> Cell:
            found = isinstance(cell, str) and (whole.get(cell) or after_key.get(cell))
            return cell if not found else found.popleft() if len(found) > 1 else found[0]

        return replace(table, rows=[FoundRow(row.keys, [*map(restore, row.cells)]) for row in table.rows])
