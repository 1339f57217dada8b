"""Tells apart rows that share their keys. A house rule names one by its keys and then its cells."""

import re
from collections.abc import Callable, Mapping, Sequence

from rulec.check.house_rules.row_lines import Line
from rulec.check.tables.header import TableHead
from rulec.check.types.literals import read_field_value
from rulec.diagnostics import AlreadyReported, CompileError, Fault, Span, listing, quoted
from rulec.model.types import ListOf, Record, without_none
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written
from rulec.syntax.yaml.traps import in_quotes

_BARE = re.compile(r"\w[\w .+–/-]*")
_MOST_SHOWN = 3


class Twins:
    """`names` are the columns, or the keys along the top of a grid. `cells` gives a row's cells by those names."""

    def __init__(self, head: TableHead, names: Sequence[str], cells: Callable[[Node, bool], dict[str, Node]]) -> None:
        self._head, self._names, self._cells = head, names, cells
        fields = [*head.stored] * len(names) if "across" in head.definition.parts else head.stored
        self._fields = dict(zip(names, fields, strict=False))

    def named_cells(self, items: Sequence[Node]) -> dict[str, Node]:
        """Reads what follows the keys: the first few cells, or some cells by name."""
        first = without_none(self._head.stored[0].type) if self._head.stored else None
        if len(items) == 1 and isinstance(items[0], Map):
            if not isinstance(first, Record) or all(key.text in self._names for key, _ in items[0]):
                return self._cells(items[0], True)
        elif len(items) == 1 and isinstance(items[0], Seq) and not isinstance(first, (ListOf, Record)):
            items = items[0].items
        if len(items) > len(self._names):
            hint = f"After the keys, give only {listing(self._names)}."
            raise Fault("shape", "this row has too many cells", items[len(self._names)].span, hint)
        return dict(zip(self._names, items, strict=False))

    def fitting(self, wanted: Line, lines: Sequence[Line]) -> list[Line]:
        """The rows with the cells that `wanted` names. Of rows that are alike in every way, one stands for all."""
        if not wanted.named_cells:
            return list(lines)
        named = self._values(wanted.named_cells)
        rows = [(line, self._values(self._cells(line.cells, False))) for line in lines]
        rows = [(line, cells) for line, cells in rows if all(cells.get(name) == named[name] for name in named)]
        rows = [(line, cells) for line, cells in rows if cells == named] or rows
        if all(cells == rows[0][1] for _, cells in rows):
            rows = rows[-1:]
        return [line for line, _ in rows]

    def ambiguous(self, key: str, place: Span, lines: Sequence[Line], verb: str) -> Fault:
        hint = f"Name one by its keys and then its cells: {self._removals(lines)}. List each row that is to go."
        if verb != "remove":
            hint = f"Remove the one that you mean, as in {self._removals(lines)}, and put the new row under `add`."
        return Fault("key", f"several rows of `{self._head.name}` are {quoted(key)}", place, hint)

    def unmatched(self, key: str, place: Span, lines: Sequence[Line]) -> Fault:
        message = f"no row {quoted(key)} of `{self._head.name}` has these cells"
        return Fault("unknown-name", message, place, f"Did you mean {self._removals(lines)}?")

    def _values(self, cells: Mapping[str, Node]) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, cell in cells.items():
            try:
                values[name] = read_field_value(cell, self._fields[name])
            except (CompileError, AlreadyReported):
                values[name] = written(cell)
        return values

    def _removals(self, lines: Sequence[Line]) -> str:
        removals = list(dict.fromkeys(f"`remove: [{self._spelling(line)}]`" for line in lines))
        return " or ".join(removals[:_MOST_SHOWN])

    def _spelling(self, line: Line) -> str:
        cells = self._cells(line.cells, False)
        if list(cells) == list(self._names[: len(cells)]):
            parts = [_typed(cell) for cell in cells.values()]
        else:
            parts = ["{" + ", ".join(f"{name}: {_typed(cell)}" for name, cell in cells.items()) + "}"]
        return f"[{', '.join([*map(_typed, line.keys), *parts])}]"


def repeated_text(table: str, key: Node, lines: Sequence[Line], verb: str) -> Fault:
    """For a plain list that has one text several times."""
    numbers = [line.label for line in lines]
    example = f"remove: [{numbers[0]}]" if verb == "remove" else f"rows: {{{numbers[0]}: …}}"
    hint = f"Name one by its number, {listing(numbers, 'or', quote=False)}, as in `{example}`."
    return Fault("key", f"several rows of `{table}` are {quoted(written(key))}", key.span, hint)


def _typed(node: Node) -> str:
    """A node as it can be typed between brackets."""
    if isinstance(node, Scalar):
        text = node.text.strip()
        return text if _BARE.fullmatch(text) else in_quotes(text)
    if isinstance(node, Seq):
        return f"[{', '.join(map(_typed, node.items))}]"
    return "{" + ", ".join(f"{_typed(key)}: {_typed(value)}" for key, value in node) + "}"
