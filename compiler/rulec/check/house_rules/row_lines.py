"""A table's rows while they are being changed, and how they are written back."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import field
from itertools import groupby

from rulec.check.tables.header import JoinedNames
from rulec.check.tables.rows import SplitRow
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written


@immutable
class Line:
    """A row, or in a grid a whole line. Named rows with one `group` were written on one line.

    A plain list's numbers move as it changes, so across packs its row is known by `entry`, the text it first had.
    `named_cells` are those by which `remove` tells a row from others that have the same keys.
    """

    keys: Sequence[Node]
    cells: Node
    meaning: tuple[Hashable, ...] | None
    group: int | None = None
    entry: str = ""
    named_cells: Mapping[str, Node] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return " / ".join(map(written, self.keys))

    @property
    def target(self) -> tuple[Hashable, ...]:
        if self.named_cells and not self.entry:
            return "row", (self.meaning, *map(written, self.named_cells.values()))
        return "row", self.entry or self.meaning

    @property
    def is_fallback(self) -> bool:
        return "otherwise" in (self.meaning or ())


def word(place: Node, text: str) -> Scalar:
    return Scalar(place.source, place.start, place.end, text)


def as_plain_list(at: Node, lines: Sequence[Line]) -> Seq:
    return Seq(at.source, at.start, at.end, [line.cells for line in sorted(lines, key=lambda line: int(line.label))])


def as_keyed_rows(at: Node, lines: Sequence[Line]) -> Node:
    if len(lines[0].keys) > 1:
        return Seq(at.source, at.start, at.end, [_listed(line) for line in lines])
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.group or id(line))]
    keys = map(_joined_key, runs)
    return Map(at.source, at.start, at.end, [(key, run[0].cells) for key, run in zip(keys, runs, strict=True)])


def _joined_key(run: Sequence[Line]) -> Scalar:
    names = [word(line.keys[0], line.label) for line in run]
    first, text = names[0], " | ".join(name.text for name in names)
    return JoinedNames(first.source, first.start, first.end, text, names) if len(names) > 1 else first


def _listed(line: Line) -> Seq:
    return SplitRow(line.cells.source, line.cells.start, line.cells.end, [*line.keys, line.cells])
