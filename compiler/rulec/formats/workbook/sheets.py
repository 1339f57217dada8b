"""A workbook's sheets and their limits, whatever its format."""

from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Literal

from rulec.diagnostics import Fault, Source, Span
from rulec.formats.workbook.number_formats import shown_number
from rulec.syntax.decoding import MOST_BYTES, tidy

Place = tuple[int, int]  # A row and a column, from 1.
Trouble = Literal["date", "error", "unsaved"]

_MOST_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_LAST_COLUMN = 16_384


@dataclass
class Sheet:
    name: str
    is_hidden: bool
    texts: dict[Place, str] = field(default_factory=dict)
    numbers: set[Place] = field(default_factory=set)  # Stored as numbers, so their spelling is in no doubt.
    troubles: dict[Place, Trouble] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # The first and last cell of each.


class Allowance:
    """Limits the cells and text read, since a small file can repeat a text or scatter its cells to fill any memory."""

    def __init__(self, path: str) -> None:
        self.place = Span(Source(path, ""))
        self._cells, self._characters = _MOST_CELLS, MOST_BYTES

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self._cells -= cells
        self._characters -= characters
        if self._cells < 0 or self._characters < 0:
            raise self.refusal(f"spreads past the limit of {_MOST_CELLS:,} cells or 32 MB of text")

    def check_place(self, row: int, column: int) -> None:
        if not (0 < row <= _LAST_ROW and 0 < column <= _LAST_COLUMN):
            raise self.refusal(f"has a cell outside the limit of {_LAST_ROW:,} rows and {_LAST_COLUMN:,} columns")

    def refusal(self, reason: str) -> Fault:
        return Fault("limit", f"this workbook {reason}", self.place, "Copy its tables into smaller workbooks.")


def shown(value: object, number_format: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return shown_number(value, number_format)
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    return tidy(str(value)).strip()
