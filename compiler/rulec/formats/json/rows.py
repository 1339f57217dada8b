"""What Foundry's and Datasworn's rows have in common."""

from collections.abc import Iterable

from rulec.diagnostics import Report, quoted
from rulec.formats.foundry.text import Piece, joined
from rulec.formats.json.values import Value
from rulec.formats.pack.found import Cell
from rulec.syntax.rich import joined_by

Range = tuple[int, int]


def range_key(bounds: Range | None) -> str:
    if bounds is None:
        return "—"
    low, high = bounds
    return str(low) if low == high else f"{low} to {high}" if min(bounds) < 0 else f"{low}-{high}"


def as_cell(pieces: Iterable[Piece]) -> Cell:
    cell = joined(pieces)
    words = [piece for piece in cell if isinstance(piece, str)]
    return joined_by("", words) if len(words) == len(cell) else cell


def rows_of(rows: Value, title: str, report: Report) -> list[Value]:
    items = rows.items()
    if not items:
        report.warn(
            "lost", f"{quoted(title)} has no rows, and is left out", rows.span, "Add rows, and import it again."
        )
    for item in items:
        if isinstance(item.data, str):
            raise item.misfit("a row, not the id of one that is kept elsewhere")
        if not isinstance(item.data, dict):
            raise item.misfit("a row, in curly brackets")
    return items
