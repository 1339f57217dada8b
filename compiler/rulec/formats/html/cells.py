"""Lays out an HTML table's cells as a grid. A cell that spans is the same object in every place that it covers."""

import re
from collections.abc import Iterator, Sequence

from rulec.formats.grid.keys import is_key
from rulec.formats.grid.pictures import pictured
from rulec.formats.html.tree import Node, Tree
from rulec.formats.html.words import is_furniture, start_of, styled_words_of, words_of
from rulec.syntax.yaml.nodes import Scalar

Row = list[Node]
_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
# A page saved from Google Sheets has the sheet's row numbers and column letters, which are not keys.
_SHEET_MARGIN = re.compile(r"\b(?:row-header|column-headers|freezebar)")
_MOST_COLUMNS_SPANNED = 1000  # Browsers stop here too.


def row_groups(table: Node) -> list[list[Row]]:
    """Return the rows of the head, of each body and of the foot, in the order that a browser shows them."""
    if table.tag != "table":
        return [[[*_with_role(row, _CELL_ROLES)] for row in _with_role(table, ("row",))]]
    is_sheet = "waffle" in table.get("class").split()
    groups = sorted(table.children, key=lambda group: {"thead": 0, "tfoot": 2}.get(group.tag, 1))
    return [[_cells(row, is_sheet) for row in group.children if row.tag == "tr"] for group in groups]


def _cells(row: Node, is_sheet: bool) -> Row:
    cells = (cell for cell in row.children if cell.tag in ("td", "th"))
    return [cell for cell in cells if not (is_sheet and _SHEET_MARGIN.search(cell.get("class")))]


def _with_role(node: Node, roles: Sequence[str]) -> Iterator[Node]:
    for child in node.children:
        if child.get("role") in roles:
            yield child
        elif not child.is_table:
            yield from _with_role(child, roles)


def is_header(row: Row) -> bool:
    return bool(row) and all(cell.tag == "th" or cell.get("role") == "columnheader" for cell in row)


def only_lays_out(table: Node, rows: Sequence[Row]) -> bool:
    """Return whether a table arranges the page, as on older sites, and so holds its tables and lists in its cells."""
    if len(rows) == 1 and any("\n" in words_of(cell.children) for cell in rows[0]):
        return not _stacked_keys(words_of(rows[0][0].children))
    if not any(cell.has_sections for row in rows for cell in row) and table.get("role") != "presentation":
        return False
    firsts = (words_of(row[0].children) for row in rows if len(row) > 1 and not row[0].has_sections)
    is_headed = any(len(row) > 1 and is_header(row) for row in rows[:2])
    return sum(map(is_key, firsts)) < 2 and not (is_headed and not any(row[0].has_sections for row in rows[1:] if row))


def grid_of(groups: Sequence[Sequence[Row]], tree: Tree) -> list[list[Scalar]]:
    lines: list[list[Scalar]] = []
    width = 0
    for group in groups:
        placed: list[dict[int, Scalar]] = [{} for _ in group]
        for number, row in enumerate(group):
            column = 0
            for node in row:
                while column in placed[number]:
                    column += 1
                cell = pictured(tree.scalar(start_of(node), words_of(node.children)), _pictures(node))
                tree.emphasis.note(
                    cell, styled_words_of(node.children) if any(each.tag for each in node.children) else cell.text
                )
                across = min(_count(node, "colspan") or 1, _MOST_COLUMNS_SPANNED)
                down = min(_count(node, "rowspan") or len(group), len(group) - number)
                tree.spend(node.at, across * down, across * down * len(cell.text))
                for covered in placed[number : number + down]:
                    covered.update(dict.fromkeys(range(column, column + across), cell))
                column += across
            if cells := placed[number]:
                blank, length = next(iter(cells.values())).saying(""), max(cells) + 1
                # The grid reader pads every row to the longest.
                padding = max(width - len(cells), length - len(cells)) + max(length - width, 0) * len(lines)
                tree.spend(row[0].at if row else 0, padding)
                width = max(width, length)
                lines.append([cells.get(at, blank) for at in range(length)])
    # A column in which no cell starts only widens the one before it.
    starts = {at for line in lines for at, cell in enumerate(line) if not at or cell is not line[at - 1]}
    return [each for line in lines for each in _unstacked([cell for at, cell in enumerate(line) if at in starts])]


def _pictures(node: Node) -> Iterator[tuple[str, str]]:
    for child in node.children:
        if child.tag and not is_furniture(child):
            yield from [(child.get("src"), child.get("alt"))] if child.tag == "img" else _pictures(child)


def _count(node: Node, attribute: str) -> int:
    written = node.get(attribute) or node.get(f"aria-{attribute}")
    found = re.match(r"\s*\+?0*([0-9]{1,9})", written) if written else None
    return int(found[1]) if found else 1


def _stacked_keys(text: str) -> bool:
    return "\n" in text and all(map(is_key, text.split("\n")))


def _unstacked(line: list[Scalar]) -> list[list[Scalar]]:
    """Split a row that holds several, with a line of each cell for each key."""
    if len(line) < 2 or not _stacked_keys(line[0].text):
        return [line]
    columns = [[cell.saying(text) for text in cell.text.split("\n")] for cell in line]
    return [[*row] for row in zip(*columns, strict=True)] if len({*map(len, columns)}) == 1 else [line]
