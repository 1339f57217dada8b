"""Finds a title or a row of headings above pasted rows, so that neither is written into the table."""

from collections.abc import Sequence
from itertools import dropwhile

from rulec.diagnostics import AlreadyReported, CompileError, quoted
from rulec.editing.edits import Refused
from rulec.editing.tables.model import GridColumn
from rulec.editing.tables.written import WrittenTable
from rulec.editing.typed_values import text_of
from rulec.runtime import fold_name

Lines = list[list[str]]
_MOST_LINES_ABOVE = 4


def rows_of(lines: Lines, table: WrittenTable, columns: Sequence[GridColumn]) -> Lines:
    """Leave out the table's title and its columns' headings. Raises Refused if the first line seems to be another's."""
    if len(lines) < 2 or _is_in_table(lines[0], table):
        return lines
    if _filled(lines[0]) == 1 and fold_name(lines[0][0]) in _titles(table):
        return rows_of(list(dropwhile(lambda line: not any(line), lines[1:])) or lines[1:], table, columns)
    for at, line in enumerate(lines[: min(_MOST_LINES_ABOVE, len(lines) - 1)]):
        if rows := under_headings(line, lines[at + 1 :], table, columns):
            return rows
        if _filled(line) > 1:
            break
    if kind := _seeming(lines, table, columns):
        words = quoted(", ".join(filter(None, lines[0])))
        raise Refused(f"The first line, {words}, looks like {kind} and not like a row. Copy the rows without it.")
    return lines


def under_headings(headings: Sequence[str], rows: Lines, table: WrittenTable, columns: Sequence[GridColumn]) -> Lines:
    """If these are the columns' headings, in any order, return the rows with their cells in the columns' order."""
    names = [fold_name(text) for text in headings]
    while names and not names[-1]:
        names.pop()
    order = [next((at for at, name in enumerate(names) if _heads(name, each)), -1) for each in columns[: len(names)]]
    # Books head their keys in many ways, such as `Roll` or `Ship`, so the other headings are enough.
    lacks_key = len(order) > 1 and order[0] < 0 and columns[0].kind in ("key", "number")
    if lacks_key and (table.head.choice or not is_key(table, headings[0])):
        order[0] = 0
    if not names or sorted(order) != list(range(len(names))) or len(names) == 1 < max(map(_filled, rows)):
        return []
    return [[row[at] if at < len(row) else "" for at in order] + row[len(order) :] for row in rows]


def is_key(table: WrittenTable, text: str) -> bool:
    try:
        table.reader.readers[0].read(table.head.definition.key.saying(text))
    except (CompileError, AlreadyReported):
        return False
    return True


def _seeming(lines: Lines, table: WrittenTable, columns: Sequence[GridColumn]) -> str:
    """Say what the first line seems to be, if it is unlike those below it."""
    first, rest = lines[0], [line for line in lines[1:] if any(line)]
    if not (any(first) and rest):
        return ""
    kind = "a title" if _filled(first) == 1 else "headings"
    is_at_keys = columns[0].kind == "key" and columns[0].name == table.keys[0].name
    if is_at_keys and not table.head.choice:
        return kind if first[0] and not is_key(table, first[0]) and is_key(table, rest[-1][0]) else ""
    if _filled(first) == 1 and (len(first) == 1 or is_at_keys) and all(_filled(line) > 1 for line in rest):
        return kind
    if len(first) > 1 and any(_heads(fold_name(text), column) for text in first for column in columns):
        return kind
    for at, (column, text) in enumerate(zip(columns, first, strict=False)):
        has_digits = [any(map(str.isdigit, "".join(line[at : at + 1]))) for line in (first, *rest)]
        is_word = any(map(str.isalpha, text)) and fold_name(text) != "none"
        if column.is_numeric and is_word and not has_digits[0] and all(has_digits[1:]):
            return kind
    return ""


def _is_in_table(line: Sequence[str], table: WrittenTable) -> bool:
    """Return whether one of the table's rows has all these texts, which makes them a row whatever they look like."""
    texts = set(filter(None, line))
    return bool(texts) and any(texts <= {*row.key_texts, *map(text_of, row.values)} for row in table.rows)


def _titles(table: WrittenTable) -> set[str]:
    return {fold_name(title) for title in (table.name, table.parts.text("title")) if title}


def _heads(name: str, column: GridColumn) -> bool:
    return bool(name) and name in (fold_name(column.name), fold_name(column.label))


def _filled(line: Sequence[str]) -> int:
    return sum(map(bool, line))
