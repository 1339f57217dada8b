"""Gives the filled cells of an `.xls` workbook, as Excel saved them until 2003."""

from collections.abc import Sequence
from datetime import timedelta
from io import StringIO
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from rulec.diagnostics import Fault
from rulec.formats.workbook.sheets import Allowance, Place, Sheet, shown
from rulec.syntax.decoding import tidy

_FIRST_UNICODE_VERSION = 80


def read_sheets(data: bytes, encoding: str | None, allowance: Allowance) -> list[Sheet]:
    log = StringIO()  # Without this, xlrd prints its remarks into the pack on standard output.
    _refuse_loops(CompDoc(data, logfile=log).SSAT)
    settings = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "encoding_override": encoding}
    with xlrd.open_workbook(file_contents=data, logfile=log, **settings) as book:
        if book.biff_version < _FIRST_UNICODE_VERSION and not (book.codepage or encoding):
            hint = "Name it, as in `--encoding cp1252`, or save the workbook as `.xlsx`."
            raise Fault("encoding", "this old workbook does not say what its encoding is", allowance.place, hint)
        sheets = []
        for number in range(book.nsheets):
            stored = book.sheet_by_index(number)
            # xlrd pads each row up to its last cell, which is about a tenth of the work of reading as many cells.
            allowance.spend(cells=stored.nrows + sum(map(stored.row_len, range(stored.nrows))) // 10)
            sheets.append(Sheet(tidy(stored.name), bool(stored.visibility)))
            if not stored.visibility:
                _fill(sheets[-1], stored, allowance)
            book.unload_sheet(number)
        return sheets


def _refuse_loops(following: Sequence[int]) -> None:
    """Check the chains of a small file's sectors, since xlrd would follow a loop in one for ever."""
    reached_from: dict[int, int] = {}
    for first in range(len(following)):
        sector = first
        while 0 <= sector < len(following) and sector not in reached_from:
            reached_from[sector], sector = first, following[sector]
        if reached_from.get(sector) == first:
            raise ValueError("a chain of sectors has a loop")


def _fill(sheet: Sheet, stored: Any, allowance: Allowance) -> None:
    sheet.merged = [((top + 1, left + 1), (bottom, right)) for top, bottom, left, right in stored.merged_cells]
    for row in range(stored.nrows):
        for column, kind in enumerate(stored.row_types(row)):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                place = (row + 1, column + 1)
                text = _text(sheet, place, stored.cell(row, column), stored.book)
                allowance.spend(1, len(text))
                if text:
                    sheet.texts[place] = text


def _text(sheet: Sheet, place: Place, cell: Any, book: Any) -> str:
    """Return what a cell shows, and note in the sheet if it is a number or is spoilt."""
    if cell.ctype == xlrd.XL_CELL_ERROR:
        sheet.troubles[place] = "error"
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype in (xlrd.XL_CELL_TEXT, xlrd.XL_CELL_BOOLEAN):
        return shown(cell.value if cell.ctype == xlrd.XL_CELL_TEXT else bool(cell.value), "")
    style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
    number_format = style and style.format_str or ""
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        sheet.numbers.add(place)
        return shown(cell.value, number_format)
    if 0 <= cell.value < 1 or "[h" in number_format.lower():
        return shown(timedelta(days=cell.value), "")
    try:
        text = shown(xlrd.xldate_as_datetime(cell.value, book.datemode), "")
    except OverflowError:
        sheet.troubles[place] = "error"
        return "###"
    sheet.troubles[place] = "date"
    return text
