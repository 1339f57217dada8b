"""Opens a workbook, and gives each sheet's filled cells. The work follows what it holds, not the size it claims."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import Any, Literal
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Source, Span
from rulec.formats.workbook.number_formats import shown_number
from rulec.syntax.decoding import MOST_BYTES, check_size, tidy

Place = tuple[int, int]  # A row and a column, from 1.
Trouble = Literal["date", "error", "unsaved"]

_MOST_CELLS = 2_000_000
_LAST_ROW = 1_048_576


@dataclass
class Sheet:
    name: str
    is_hidden: bool
    texts: dict[Place, str] = field(default_factory=dict)
    numbers: set[Place] = field(default_factory=set)  # Stored as numbers, so their spelling is in no doubt.
    troubles: dict[Place, Trouble] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # The first and last cell of each.


class Allowance:
    """A small file can repeat one long text, or scatter its cells, until it fills any memory."""

    def __init__(self, path: str) -> None:
        self.place = Span(Source(path, ""))
        self._cells, self._characters = _MOST_CELLS, MOST_BYTES

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self._cells -= cells
        self._characters -= characters
        if self._cells < 0 or self._characters < 0:
            raise self.refusal(f"spreads past the limit of {_MOST_CELLS:,} cells or 32 MB of text")

    def refusal(self, reason: str) -> Fault:
        return Fault("limit", f"this workbook {reason}", self.place, "Copy its tables into smaller workbooks.")


class _Parser(WorkSheetParser):
    """A read-only sheet's own rows are padded to any width, and tell of neither merged cells nor unsaved formulas."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            cell.update(value=f"={element.findtext(FORMULA_TAG)}", data_type="f")
        return cell


def read_sheets(file: File, allowance: Allowance) -> list[Sheet]:
    check_size(file.path, len(file.data))
    if file.data.startswith(b"\xd0\xcf\x11\xe0"):
        message = "this workbook is protected by a password, or is in the older `.xls` format"
        raise Fault("import", message, allowance.place, "Save a copy as `.xlsx`, without a password.")
    with _refusing_damage(allowance.place):
        with ZipFile(BytesIO(file.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise allowance.refusal("unpacks to more than the limit of 32 MB")
        book = load_workbook(BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
        return [_read_sheet(book, each, allowance) for each in book.worksheets]


@contextmanager
def _refusing_damage(place: Span) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and other things that are not read.
            yield
    except Fault:
        raise
    except Exception as error:  # openpyxl lets through whatever the damage happens to cause.
        hint = "Open it in a spreadsheet, and save it again as `.xlsx`. If it is really text, name it `.csv`."
        raise Fault("import", "this file is damaged, or is not an `.xlsx` workbook", place, hint) from error


def _read_sheet(book: Any, stored: Any, allowance: Allowance) -> Sheet:
    sheet = Sheet(tidy(stored.title), stored.sheet_state != "visible")
    if sheet.is_hidden:
        return sheet
    with stored._get_source() as part:
        parser = _Parser(part, stored._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for _, cells in parser.parse():
            allowance.spend(cells=len(cells))
            for cell in (ReadOnlyCell(stored, **each) for each in cells if each["value"] is not None):
                if not 0 < cell.row <= _LAST_ROW:
                    raise allowance.refusal(f"has a cell outside the limit of {_LAST_ROW:,} rows")
                if text := _shown(cell.value, cell.number_format or ""):
                    allowance.spend(characters=len(text))
                    sheet.texts[cell.row, cell.column] = text
                    if isinstance(cell.value, date):
                        sheet.troubles[cell.row, cell.column] = "date"
                    elif cell.data_type == "n":
                        sheet.numbers.add((cell.row, cell.column))
                    elif cell.data_type in ("e", "f"):
                        sheet.troubles[cell.row, cell.column] = "error" if cell.data_type == "e" else "unsaved"
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merged.append(((area.min_row, area.min_col), (area.max_row, area.max_col)))
    return sheet


def _shown(value: object, number_format: str) -> str:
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
    return tidy(unescape(str(value))).strip()
