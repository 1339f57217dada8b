"""Gives the filled cells of an `.xlsx` workbook. The work follows what it holds, not the size it claims."""

import warnings
from dataclasses import dataclass, field
from datetime import date
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS

from rulec.formats.workbook.sheets import Allowance, Place, Sheet, shown
from rulec.syntax.decoding import tidy

_XML = f"{{{SHEET_MAIN_NS}}}"

# These warnings concern styles and other things that are not read. `catch_warnings` is not safe between threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


@dataclass
class _Outline:
    """Holds what openpyxl's read-only mode does not tell: the filled and merged cells, and formulas with no value."""

    filled: dict[int, list[int]] = field(default_factory=dict)  # The columns of each row.
    unsaved: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def read_sheets(data: bytes, allowance: Allowance) -> list[Sheet]:
    reader = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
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
                allowance.check_place(named_row, column)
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
            value = unescape(value) if isinstance(value, str) else value
            if value is not None and (text := shown(value, cell.number_format or "")):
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
