"""Reads tables from CSV and TSV files, and from plain lists."""

from itertools import chain
from pathlib import PurePosixPath

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Report, Source, Span
from rulec.formats.csv.apostrophes import unmarked
from rulec.formats.csv.cells import may_be_pasted, only_column, split_cells
from rulec.formats.grid.decimal_commas import respell_numbers
from rulec.formats.grid.pictures import names_a_picture, pictured
from rulec.formats.grid.tables import read_grid
from rulec.formats.pack.found import Found, Options
from rulec.formats.text.pasted import lines_of, read_pasted, warn_of_doubts
from rulec.model.types import in_words
from rulec.syntax.decoding import decode
from rulec.syntax.yaml.nodes import Scalar

_SPREADSHEET_ERRORS = {"#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
_CURE = "Name its encoding, as in `--encoding cp1252`, or save it as “CSV UTF-8”."


def read(file: File, options: Options, report: Report) -> Found:
    return read_text(file, options, report, is_spreadsheet=True)


def read_text(file: File, options: Options, report: Report, *, is_spreadsheet: bool) -> Found:
    """Read a file as cells between separators, unless it holds lists that were pasted into it."""
    if file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        hint = "Open it in a spreadsheet, and save it as `.xlsx` or as “CSV UTF-8”."
        raise Fault("import", "this file is a workbook, despite its name", Span(Source(file.path, "")), hint)
    source = decode(file.path, file.data, options.encoding, _CURE)
    name = PurePosixPath(file.path).stem
    if may_be_pasted(source, is_spreadsheet):
        column = only_column(source) if is_spreadsheet else []
        pasted = [cell.saying(unmarked(cell.text)) for cell in column] or lines_of(source)
        trial = Report()
        if (tables := read_pasted(pasted, in_words(name), options, trial)) or trial.errors:
            report.add(trial.diagnostics)
            return Found(tables)
    errors = report.errors
    lines, separator = split_cells(source, report)
    if report.errors == errors:
        respell_numbers(lines, separator, report)
    if report.errors > errors:
        return Found([])
    for cell in chain.from_iterable(lines):
        if cell.text in _SPREADSHEET_ERRORS:
            message = f"this cell holds the spreadsheet error `{cell.text}`, which is imported as text"
            report.warn("import", message, cell.span, "Correct the cell in the spreadsheet, and save the file again.")
        cell.text = unmarked(cell.text)
    if all(len(line) == 1 for line in lines):
        warn_of_doubts([line[0] for line in lines], report)
    lines = [[_with_picture(cell) for cell in line] for line in lines]
    return Found(read_grid(lines, in_words(name), name, options, report))


def _with_picture(cell: Scalar) -> Scalar:
    """A cell shows a picture if all that it holds is the picture's address."""
    is_address = names_a_picture(cell.text) or cell.text.startswith("data:image/")
    return pictured(cell, [(cell.text, cell.text)]) if is_address else cell
