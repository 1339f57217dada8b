"""Cuts the lines of a pipe table into cells."""

import re
from collections.abc import Sequence

from rulec.diagnostics import Source
from rulec.formats.homebrewery.marks import with_spans, without_caret
from rulec.formats.markdown.cells import CellReader
from rulec.syntax.yaml.nodes import Scalar

RULE = re.compile(r"(?=.*\|)(?=.*[-–—])(?:(?<=-) ?\d{1,3}% ?(?=-)|[-–—:|+\s])++")
_MARGIN = re.compile(r"[>\s]*(?:(?:[-*+]|\d+[.)]) +(?=\|))?")
_CELL = re.compile(r"((?:\\\||\[\[[^\[\]]*\]\]|`dice[^`]*`|[^|])*)(?:\||$)")


def margin(line: str) -> int:
    found = _MARGIN.match(line)
    return found.end() if found else 0


def pipe_rows(
    source: Source, lines: Sequence[int], headers: int, cells: CellReader, in_brew: bool
) -> list[list[Scalar]]:
    """Return the cells of some lines. The parser's are not used, since it drops any beyond the header's width."""
    rows, joined_up = [], set()
    for number, at in enumerate(lines):
        line, offset, row = source.lines[at].rstrip(), source.line_starts[at], list[Scalar]()
        left = margin(line)
        for found in _CELL.finditer(line, left + line.startswith("|", left)):
            if in_brew and row and found[0] == "|":
                row.append(row[-1])
                continue
            markdown = found[1].replace("\\|", "|").strip()
            start = offset + found.start() + len(found[1]) - len(found[1].lstrip())
            rest = without_caret(markdown, in_brew) if number and markdown.endswith("^") else None
            written = Scalar(source, start, start + len(found[1].strip()), markdown if rest is None else rest)
            row.append(cells.read(written, is_header=number < headers))
            if rest is not None:
                joined_up.add(id(row[-1]))
        rows.append(row)
    return with_spans(rows, joined_up) if joined_up else rows
