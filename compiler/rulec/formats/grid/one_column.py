"""Splits rows that were typed whole into one column, such as `1-4;Clear`."""

import re

from rulec.diagnostics import Report
from rulec.formats.grid.keys import is_key, rises
from rulec.formats.grid.layout import Line, tidied

_SEPARATORS = {";": "semicolon", "\t": "tab", "|": "bar", ",": "comma"}


def with_cells_apart(lines: list[Line], report: Report) -> list[Line]:
    """Split one column at a separator that follows rising keys. Without keys, warn of what may be a separator."""
    if len(lines) < 2 or len(lines[0]) > 1:
        return lines
    cells = [line[0] for line in lines]
    for separator, name in _SEPARATORS.items():
        # A comma between digits is part of a number, or of a key such as `1,2`.
        between = re.compile(r"(?<!\d),|,(?!\d)" if separator == "," else re.escape(separator))
        rows = [[part.strip() for part in between.split(cell.text)] for cell in cells]
        keyed = [row for row in rows if len(row) > 1 and is_key(row[0])]
        if len(keyed) > 1 and 2 * len(keyed) >= len(rows) and rises([row[0] for row in keyed[:2]]):
            # A row with more separators than the shortest has them in its last cell's text.
            cuts = min(map(len, keyed)) - 1
            return tidied([[cell.saying(part) for part in between.split(cell.text, cuts)] for cell in cells])
        is_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if is_even and not any(f"{separator} " in cell.text for cell in cells):
            message = f"each line is read as one entry of a plain list, though each {name} could start a new column"
            report.warn("import", message, cells[0].span, "If so, put each value in a cell of its own.")
            break
    return lines
