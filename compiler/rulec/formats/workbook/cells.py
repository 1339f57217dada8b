"""Opens a workbook, and gives each sheet's filled cells. The work follows what it holds, not the size it claims."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import IO, Any, Literal
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Source, Span
from rulec.formats.workbook.number_formats import shown_number
from rulec.syntax.decoding import MOST_BYTES, check_size, tidy

Place = tuple[int, int]  # A row and a column, from 1.
Trouble = Literal["date", "error", "unsaved"]

_MOST_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_XML = f"{{{SHEET_MAIN_NS}}}"

# These warnings concern styles and other things that are not read. `catch_warnings` is not safe between threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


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

    def refusal(self, reason: str) -> Fault:
        return Fault("limit", f"this workbook {reason}", self.place, "Copy its tables into smaller workbooks.")


@dataclass
class _Outline:
    """Holds what openpyxl's read-only mode does not tell: the filled and merged cells, and formulas with no value."""

    filled: dict[int, list[int]] = field(default_factory=dict)  # The columns of each row.
    unsaved: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def read_sheets(file: File, allowance: Allowance) -> list[Sheet]:
    check_size(file.path, len(file.data))
    if file.data.startswith(b"\xd0\xcf\x11\xe0"):
        message = "this workbook is protected by a password, or is in the older `.xls` format"
        raise Fault("import", message, allowance.place, "Save a copy as `.xlsx`, without a password.")
    with _refusing_damage(allowance.place):
        with ZipFile(BytesIO(file.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise allowance.refusal("unpacks to more than the limit of 32 MB")
        reader = ExcelReader(BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
        sheets = []
        for stored in reader.wb.worksheets:
            sheets.append(Sheet(tidy(stored.title), stored.sheet_state != "visible"))
            if not sheets[-1].is_hidden:
                with reader.archive.open(parts[stored.title]) as part:
                    outline = _outline(part, allowance)
                _fill(sheets[-1], stored, outline, allowance)
        return sheets


@contextmanager
def _refusing_damage(place: Span) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except Exception as error:  # openpyxl lets through whatever the damage happens to cause.
        hint = "Open it in a spreadsheet, and save it again as `.xlsx`. If it is really text, name it `.csv`."
        raise Fault("import", "this file is damaged, or is not an `.xlsx` workbook", place, hint) from error


def _outline(part: IO[bytes], allowance: Allowance) -> _Outline:
    """Scan a sheet's XML. A row or cell that does not give its place follows the one before."""
    outline, row = _Outline(), 0
    for _, element in iterparse(part):
        if element.tag == f"{_XML}mergeCell":
            area = CellRange(element.attrib["ref"])
            outline.merged.append(((area.min_row, area.min_col), (area.max_row, area.max_col)))
        elif element.tag == f"{_XML}row":
            allowance.spend(cells=len(element))
            before, row, column = row, int(float(element.get("r", row + 1))), 0
            for cell in element.iterfind(f"{_XML}c"):
                named_row, column = coordinate_to_tuple(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
                if not len(cell):
                    continue
                if not 0 < named_row <= _LAST_ROW:
                    raise allowance.refusal(f"has a cell outside the limit of {_LAST_ROW:,} rows")
                if named_row != row or row <= before:
                    raise ValueError("the rows are out of order, and openpyxl would skip some")
                outline.filled.setdefault(row, []).append(column)
                formula = cell.findtext(f"{_XML}f")
                if formula is not None and not cell.findtext(f"{_XML}v") and cell.get("t") not in ("str", "inlineStr"):
                    outline.unsaved[row, column] = f"={formula}"
            row = max(row, before)
            element.clear()
    return outline


def _fill(sheet: Sheet, stored: Any, outline: _Outline, allowance: Allowance) -> None:
    sheet.merged = outline.merged
    if not outline.filled:
        return
    height, width = max(outline.filled), max(map(max, outline.filled.values()))
    # openpyxl pads each row to the full width, which is about a hundredth of the work of reading as many cells.
    allowance.spend(cells=len(outline.filled) * width // 100, characters=height)
    for row, cells in enumerate(stored.iter_rows(max_row=height, max_col=width), 1):
        for column in outline.filled.get(row, ()):
            place, cell = (row, column), cells[column - 1]
            value = outline.unsaved.get(place, cell.value)
            if value is not None and (text := _shown(value, cell.number_format or "")):
                allowance.spend(characters=len(text))
                sheet.texts[place] = text
                if place in outline.unsaved:
                    sheet.troubles[place] = "unsaved"
                elif isinstance(value, date):
                    sheet.troubles[place] = "date"
                elif cell.data_type == "e":
                    sheet.troubles[place] = "error"
                elif cell.data_type == "n":
                    sheet.numbers.add(place)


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
