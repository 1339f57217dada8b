"""Warns of `1: [Rare]` in a table with one text column, where YAML takes the brackets for a list of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulec.check.tables.header import TableHead, rows_node
from rulec.diagnostics import CompileError, Diagnostic, Report, as_one, quoted
from rulec.model.types import TEXT, without_none
from rulec.syntax.yaml.nodes import Node, Scalar, Seq
from rulec.syntax.yaml.traps import in_quotes

_MOST_WARNINGS = 10


class ListedCells(Seq):
    """The cells of a row, gathered into a list that has no brackets of its own in the file."""


def warn_of_lost_brackets(head: TableHead, suspects: Iterable[Node], rows: Sequence[Node], report: Report) -> None:
    """`rows` has the cells of every row. A table that declares its column and brackets them all means it."""
    if not _has_one_text_column(head):
        return
    if not (bracketed := [cells for cells in suspects if type(cells) is Seq and _is_bracketed(cells)]):
        return
    # The rows of a house rule do not change the habit of the table that they join.
    home = rows_node(head.definition).source
    own = [cells for cells in rows if cells.source is home] or rows
    if "columns" in head.definition.parts and all(map(_is_bracketed, own)):
        return
    by_file: dict[str, list[Diagnostic]] = {}
    for cells in dict.fromkeys(bracketed):
        by_file.setdefault(cells.source.path, []).append(_warning(cells))
    for group in by_file.values():
        report.add(group if len(group) <= _MOST_WARNINGS else [as_one(group, "and here")])


def refuse_bracketed_list(head: TableHead, rows: Seq) -> None:
    """Brackets round the first item of a plain list would make each item a row of keys with no cell."""
    if "by" in head.definition.parts or not _has_one_text_column(head) or head.stored[0].default:
        return
    if all(isinstance(item, Scalar) or _is_bracketed(item) for item in rows.items):
        raise CompileError([replace(_warning(rows.items[0]), severity="error")])


def _has_one_text_column(head: TableHead) -> bool:
    return len(head.stored) == 1 and without_none(head.stored[0].type) == TEXT


def _is_bracketed(cells: Node) -> bool:
    if type(cells) is not Seq or len(cells.items) != 1 or not isinstance(cells.items[0], Scalar):
        return False
    return cells.source.text[cells.end - 1] == "]" and cells.items[0].end < cells.end


def _warning(cells: Node) -> Diagnostic:
    assert isinstance(cells, Seq)
    (cell,) = cells.items
    assert isinstance(cell, Scalar)
    message = f"YAML reads these brackets as a list, which leaves only {quoted(cell.text)}"
    hint = f"To keep them, put the text in quotes: `{in_quotes(f'[{cell.text}]')}`. Otherwise remove them."
    return Diagnostic("warning", "yaml", message, cells.span, hint)
