"""Notes the pictures in a grid's cells, and gives each to the row that its cell ends up in.

Tables are found by their words alone, so a picture that cannot be imported does not change how one is read.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulec.diagnostics import Report
from rulec.formats.pack.found import FoundPicture, FoundTable
from rulec.syntax.yaml.nodes import Scalar

_FILE_NAME = re.compile(r"[^\n]*[^\s.]\.(?:png|jpe?g|svg|webp|gif|avif|bmp)", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class PicturedCell(Scalar):
    pictures: Sequence[FoundPicture]


def names_a_picture(text: str) -> bool:
    return bool(_FILE_NAME.fullmatch(text))


def pictured(cell: Scalar, shown: Iterable[tuple[str, str]]) -> Scalar:
    """Return the cell with its pictures. Each is an address, and the words that stand for it in the cell's text."""
    pictures = [FoundPicture(address.strip(), cell.span, words.strip()) for address, words in shown if address.strip()]
    return PicturedCell(cell.source, cell.start, cell.end, cell.text, pictures) if pictures else cell


def with_file_names_last(lines: list[list[Scalar]]) -> list[list[Scalar]]:
    """Move a first column that only names pictures to the end, since it holds neither keys nor names."""
    firsts = [line[0] for line in lines[1:] if line and line[0].text]
    are_files = firsts and all(isinstance(cell, PicturedCell) and names_a_picture(cell.text) for cell in firsts)
    if are_files and len({len(line) for line in lines if any(cell.text for cell in line)}) == 1:
        return [[*line[1:], *line[:1]] for line in lines]
    return lines


def place_pictures(tables: Sequence[FoundTable], lines: Sequence[Sequence[Scalar]], report: Report) -> None:
    """Fill in each table's `pictures`. One from a column that was dropped as blank joins the nearest cell's row."""
    for table in tables:
        table.pictures = []
    if not any(isinstance(cell, PicturedCell) for line in lines for cell in line):
        return
    homes: defaultdict[int, list[tuple[FoundTable, int]]] = defaultdict(list)
    for table in tables:
        for number, row in enumerate(table.rows):
            for start in set(row.starts):
                homes[start].append((table, number))
    strays: list[FoundPicture] = []
    seen: set[int] = set()
    for line in lines:
        for at, cell in enumerate(line):
            if not isinstance(cell, PicturedCell) or cell.start in seen:
                continue
            seen.add(cell.start)
            nearest = next((each for each in (*line[at::-1], *line[at:]) if homes.get(each.start)), cell)
            strays += [] if homes[nearest.start] else cell.pictures
            heading = lines[0][at].text if at < len(lines[0]) and not homes.get(lines[0][at].start) else ""
            for table, number in homes[nearest.start]:
                row = table.rows[number]
                starts = row.starts[len(row.starts) - len(row.cells) :]
                column = starts.index(cell.start) if cell.start in starts else None
                label = heading if cell.start not in row.starts else ""
                assert table.pictures is not None
                table.pictures += [replace(each, row=number, column=column, heading=label) for each in cell.pictures]
    if strays:
        hint = "Only a row's pictures are kept. To print this one, save it in the pack and `show` it on a sheet."
        report.warn("lost", "this picture is in no row of a table, so it is not imported", strays[0].span, hint)
