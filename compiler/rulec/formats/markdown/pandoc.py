"""Finds the tables that are drawn with dashes: Pandoc's simple, multiline and grid tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from unicodedata import east_asian_width

CAPTION = re.compile(r"(?:[Tt]able(?: [\d.]+)?)?: +(\S.*)")
# A lone run of dashes is a column only if it is indented, as Pandoc writes it. Otherwise it underlines a heading.
_COLUMNS = re.compile(r" *+(?=.*[-=]{3})[-=]++(?: ++[-=]++)+ *| {2,}+-{3,} *")
_DASHES = re.compile(r" *-{3,} *")
_BORDER = re.compile(r" *\+(?:[-=:]+\+)+ *")
_SEGMENT = re.compile(r"\+[-=:]+(?=\+)")
_FILLER = "\0"


@dataclass(eq=False)
class DrawnCell:
    """A cell's Markdown, line by line, and where it starts. One that spans several places is in each of them."""

    line: int
    column: int
    parts: list[str] = field(default_factory=list)

    @property
    def markdown(self) -> str:
        parts = [part.replace(_FILLER, "").strip() for part in self.parts]
        text = re.sub(r"\n\n+|\\\n|\n(?=[-*+] )", "<br>", "\n".join(parts).strip())
        return text.replace("\n", " ")


@dataclass
class DrawnTable:
    """`crooked` has the lines whose words lie across the edge of a column."""

    end: int
    rows: list[list[DrawnCell]]
    headed: bool | None
    crooked: list[int] = field(default_factory=list)


def drawn_table(lines: Sequence[str], start: int) -> DrawnTable | None:
    """Return the table whose first line is `start`, if there is one."""
    line, below = lines[start], _line(lines, start + 1)
    if not line.strip() or not below.strip():
        return None
    if _BORDER.fullmatch(line):
        return None if start and lines[start - 1].lstrip().startswith(("|", "+-", "+=")) else _grid(lines, start)
    if _is_rule(line):
        return None if start and lines[start - 1].strip()[:1] not in ("", "#") else _framed(lines, start)
    if _COLUMNS.fullmatch(below) and not _ends_rows(line):
        end = _stop(lines, start + 2)
        rows = [[at] for at in (start, *range(start + 2, end))]
        return _cut(lines, below, rows, end + _is_rule(_line(lines, end)), True) if len(rows) > 1 else None
    return None


def _line(lines: Sequence[str], at: int) -> str:
    return lines[at] if at < len(lines) else ""


def _is_rule(line: str) -> bool:
    return bool(_COLUMNS.fullmatch(line) or _DASHES.fullmatch(line))


def _ends_rows(line: str) -> bool:
    return not line.strip() or _is_rule(line) or bool(re.match(r"#{1,6} \S|(?:Table)?: \S", line))


def _stop(lines: Sequence[str], start: int) -> int:
    return next((at for at in range(start, len(lines)) if _ends_rows(lines[at])), len(lines))


def _framed(lines: Sequence[str], start: int) -> DrawnTable | None:
    """Read a table that has a rule on top. Empty lines part its rows if it also has one at the bottom."""
    rule = _stop(lines, start + 1)
    headed = (
        rule > start + 1 and bool(_COLUMNS.fullmatch(_line(lines, rule))) and not _ends_rows(_line(lines, rule + 1))
    )
    rule = rule if headed else start
    if not _COLUMNS.fullmatch(lines[rule]):
        return None
    end = next((at for at in range(rule + 1, len(lines)) if lines[at].strip() and _ends_rows(lines[at])), len(lines))
    foot = _line(lines, end)
    is_closed = _is_rule(foot) and abs(len(foot.rstrip()) - len(lines[start].rstrip())) < len(foot.strip()) / 2
    is_closed = is_closed and _ends_rows(_line(lines, end + 1))
    if not is_closed and not headed:
        return None
    end = end if is_closed else _stop(lines, rule + 1)
    rows = [
        list(group)
        for is_filled, group in groupby(range(rule + 1, end), lambda at: bool(lines[at].strip()))
        if is_filled
    ]
    if len(rows) == 1 and lines[end - 1].strip():
        rows = [[at] for at in rows[0]]
    header = [list(range(start + 1, rule))] if headed else []
    return _cut(lines, lines[rule], [*header, *rows], end + is_closed, headed) if rows else None


def _as_shown(line: str) -> str:
    """Return the line with a character for each place that it takes in an editor."""
    if not line.isascii():
        line = "".join(each + _FILLER * (east_asian_width(each) in "WF") for each in line)
    return line.expandtabs(4).rstrip()


def _cut(lines: Sequence[str], rule: str, rows: Sequence[Sequence[int]], end: int, headed: bool | None) -> DrawnTable:
    starts = [0, *[found.start() for found in re.finditer(r"[-=]+", rule)][1:]]
    table = DrawnTable(end, [], headed)
    for row in rows:
        cells = [DrawnCell(row[0], start) for start in starts]
        for at in row:
            line, cuts = _as_shown(lines[at]), starts
            gaps = [0, *(found.end() for found in re.finditer(r"(?<=\S) {2,}", line))]
            is_split = any(0 < cut < len(line) and " " not in line[cut - 1 : cut + 1] for cut in starts)
            has_hole = not all(line[left:right].strip() for left, right in pairwise([*starts, len(line)]))
            if len(gaps) == len(starts) and (is_split or has_hole or len(row) == 1):
                cuts = gaps
            elif is_split:
                cuts = [line.rfind(" ", 0, cut + 1) + 1 if 0 < cut < len(line) else cut for cut in starts]
                table.crooked.append(at)
            for cell, (left, right) in zip(cells, pairwise([*cuts, len(line)]), strict=True):
                cell.parts.append(line[left:right])
        table.rows.append(cells)
    return table


def _grid(lines: Sequence[str], start: int) -> DrawnTable | None:
    is_drawn = (at for at in range(start, len(lines)) if not re.match(r" *(?:\||\+[-=:])", lines[at]))
    shown = {at: _as_shown(lines[at]) for at in range(start, next(is_drawn, len(lines)))}
    borders = [at for at, line in shown.items() if re.search(r"(?:^| )\+[-=:]{2,}\+", line) or _BORDER.fullmatch(line)]
    if len(borders) < 2 or borders[-1] != max(shown):
        return None
    edges = sorted({edge for at in borders for found in _SEGMENT.finditer(shown[at]) for edge in found.span()})
    bands = [range(top + 1, bottom) for top, bottom in pairwise(borders) if bottom > top + 1]
    if not bands or len(edges) * len(shown) > 4 * sum(map(len, shown.values())):
        return None
    headed: bool | None = any("=" in shown[at] for at in borders[1:-1])
    firsts = [shown[at].partition("|")[2].partition("|")[0].strip() for at in bands[-1]]
    if len(bands) <= 2 and len(firsts) > 1 and all(firsts):
        # Other programs draw no borders between the rows.
        headed = len(bands) == 2 or None
        bands[-1:] = [range(at, at + 1) for at in bands[-1]]
    table = DrawnTable(max(shown) + 1, [], headed)
    for band in bands:
        bars = {at: [found.start() for found in re.finditer(r"(?<!\\)\|", shown[at])] for at in band}
        walls = [edge for edge in edges if any(edge in bars[at] or len(bars[at]) == len(edges) for at in band)]
        if walls[:1] != edges[:1] or walls[-1:] != edges[-1:]:
            return None
        row: list[DrawnCell] = []
        for number, (left, right) in enumerate(pairwise(walls)):
            over = shown[band[0] - 1][left + 1 : right]
            goes_on = bool(table.rows) and band[0] - 1 in borders and not re.fullmatch(r"[-=:+]+", over)
            cell = table.rows[-1][len(row)] if goes_on else DrawnCell(band[0], left + 1)
            cell.parts += [over] if goes_on and over.strip() else []
            for at in band:
                cuts = bars[at] if len(bars[at]) == len(walls) else walls
                cell.parts.append(shown[at][cuts[number] + 1 : cuts[number + 1]])
            row += [cell] * (edges.index(right) - edges.index(left))
        table.crooked += [at for at in band if len(bars[at]) != len(walls) and not set(walls) <= set(bars[at])]
        table.rows.append(row)
    return table
