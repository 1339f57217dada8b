"""Separates the tables that share a sheet, where an empty row or column and a new header set them apart."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.dice import names_a_roll
from rulec.formats.grid.keys import is_key_column
from rulec.formats.grid.layout import Line, filled


def regions(lines: list[Line], report: Report) -> Iterator[list[Line]]:
    for side in _side_by_side(lines, report):
        yield from _one_under_another(side, report)


def _is_header(line: Line) -> bool:
    words = filled(line)
    return len(set(words)) > 1 and all(names_a_roll(word) or word[0].isalpha() and len(word) < 30 for word in words)


def _side_by_side(lines: list[Line], report: Report) -> Iterator[list[Line]]:
    """Split at an empty column if what follows has another header and more rows. `unfolded` splits rolled tables."""
    used = sorted({at for line in lines for at, cell in enumerate(line) if cell.text})
    starts = [0, *(after for before, after in pairwise(used) if after > before + 1), max(used, default=0) + 1]
    first = 0
    for before, start, end in zip(starts, starts[1:], starts[2:], strict=False):
        left, right = (
            {at: line[low:high] for at, line in enumerate(lines) if filled(line[low:high])}
            for low, high in ((before, start), (start, end))
        )
        one, other = (next((line for line in side.values() if len(filled(line)) > 1), []) for side in (left, right))
        if not (_is_header(one) and _is_header(other)) or filled(one) == filled(other) or max(left) == max(right):
            continue
        if names_a_roll(filled(one)[0]) and names_a_roll(other[0].text):
            continue
        if max(right) > max(left):
            yield [line[first:start] for line in lines]
            first = start
        else:
            message = f"{quoted(filled(other)[0])} is read as a column of the table to its left, not as a new table"
            report.warn("import", message, other[0].span, "If it starts a new table, move that to a sheet of its own.")
    yield [line[first:] for line in lines] if first else lines


def _one_under_another(lines: list[Line], report: Report) -> Iterator[list[Line]]:
    """Split at an empty row that a new header follows. `stacked` splits two tables that both have keys."""
    table: list[Line] = []
    above: list[Line] = []  # These are the table's lines that have several cells.
    titles: list[Line] = []
    for is_filled, group in groupby(lines, lambda line: bool(filled(line))):
        run = list(group) if is_filled else []
        top = next((at for at, line in enumerate(run) if len(set(filled(line))) > 1), len(run))
        titles, run = [*titles, *run[:top]], run[top:]
        if not run:
            continue
        if len(above) > 1 and _starts_a_table(run, above):
            if not titles and not names_a_roll(filled(run[0])[0]):
                message = f"{quoted(filled(run[0])[0])} is read as the header of a new table, though it could be a row"
                report.warn("import", message, run[0][0].span, "If it is a row, remove the empty row above it.")
            yield table
            table, above = [], []
        table += [*titles, *run]
        above += [line for line in run if len(filled(line)) > 1]
        titles = []
    yield [*table, *titles]


def _starts_a_table(run: list[Line], above: list[Line]) -> bool:
    header, *rows = run
    if len(rows) < 2 or not _is_header(header) or filled(header) == filled(above[0]):
        return False
    was_keyed, is_keyed = (is_key_column(filled(line)[0] for line in each) for each in (above[-2:], rows))
    if is_keyed:
        return not was_keyed and not filled(above[-1])[0][0].isdigit() and names_a_roll(filled(header)[0])
    over_figures = (
        cell.text[:1].isupper() and all(at < len(row) and row[at].text[:1].isdigit() for row in rows[:2])
        for at, cell in enumerate(header)
    )
    return any(over_figures)
