"""Tables from a workbook, a sheet at a time."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import PurePosixPath

from rulec.check.definitions import File
from rulec.diagnostics import Diagnostic, Report, Source, Span, as_one, quoted
from rulec.formats.csv.apostrophes import unmarked
from rulec.formats.csv.cells import Line, names_die
from rulec.formats.grid.decimal_commas import respell_numbers
from rulec.formats.grid.tables import read_grid
from rulec.formats.pack.found import Found, FoundTable, Options
from rulec.formats.text.pasted import read_pasted, warn_of_doubts
from rulec.formats.workbook.opening import read_sheets
from rulec.formats.workbook.sheets import Allowance, Place, Sheet
from rulec.model.types import in_words
from rulec.syntax.yaml.nodes import Scalar

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d*", re.IGNORECASE)
_KEYED = re.compile(r"[(\[#]?\d+(?:[-–—]\d+|\+)?[.):\]]*\s+\S")
_BETWEEN_CELLS = " | "
_AS_TEXT = "Format the column as Text, and type the ranges again."


def read(file: File, options: Options, report: Report) -> Found:
    allowance = Allowance(file.path)
    found = Found([])
    for sheet in read_sheets(file, options.encoding, allowance):
        if sheet.is_hidden:
            message = f"the sheet {quoted(sheet.name)} is hidden, and is left out"
            report.warn("import", message, allowance.place, "To import it, unhide it and save the workbook.")
        elif sheet.texts:
            lines, cells = _lay_out(sheet, f"{file.path}[{sheet.name}]", allowance)
            errors = report.errors
            _report_troubles(sheet, cells, report)
            respell_numbers(lines, "", report, certain={cells[place] for place in sheet.numbers})
            for cell in {cell for line in lines for cell in line}:
                cell.text = unmarked(cell.text)
            if report.errors == errors:
                name = PurePosixPath(file.path).stem if _UNNAMED.fullmatch(sheet.name) else sheet.name
                with report.recovering():
                    found.tables += _tables(lines, name, options, report)
    return found


def _tables(lines: list[Line], name: str, options: Options, report: Report) -> list[FoundTable]:
    """Read a sheet as a grid, unless it is one column into which keyed lists were pasted."""
    if all(len(line) == 1 for line in lines):
        column, trial = [line[0] for line in lines], Report()
        if sum(bool(_KEYED.match(cell.text)) for cell in column) > 1:
            if (tables := read_pasted(column, in_words(name), options, trial)) or trial.errors:
                report.add(trial.diagnostics)
                return tables
            warn_of_doubts(column, report)
    return read_grid(lines, in_words(name), name, options, report)


def _between(numbers: Sequence[int], first: int, last: int) -> Sequence[int]:
    return numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]


def _covered(sheet: Sheet, rows: Sequence[int], columns: Sequence[int], allowance: Allowance) -> dict[Place, Place]:
    """Map each empty place that a merged cell covers to that cell's first place. Unused lines stay empty."""
    covered = {}
    for (top, left), (bottom, right) in sheet.merged:
        if text := sheet.texts.get((top, left)):
            down, across = _between(rows, top, bottom), _between(columns, left, right)
            allowance.spend(len(down) * len(across), len(down) * len(across) * len(text))
            covered.update({place: (top, left) for place in product(down, across) if place not in sheet.texts})
    return covered


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


def _closed_up(numbers: set[int]) -> list[int]:
    """Sort the row or column numbers, and add one empty number for each gap between them."""
    return sorted(numbers | {number + 1 for number in numbers})[:-1]


def _lay_out(sheet: Sheet, path: str, allowance: Allowance) -> tuple[list[Line], dict[Place, Scalar]]:
    """Turn the sheet into lines of cells, placed in a text whose line numbers are the sheet's row numbers.

    A merged cell is the same object in every place that it covers.
    """
    used_rows, used_columns = (sorted(set(numbers)) for numbers in zip(*sheet.texts, strict=True))
    covered = _covered(sheet, used_rows, used_columns, allowance)
    rows, columns = _closed_up({*used_rows}), _closed_up({*used_columns})
    allowance.spend(len(rows) * len(columns) - len(sheet.texts), rows[-1])
    pieces, starts, last_row, at = [], [], 1, 0
    for row in rows:
        line = _BETWEEN_CELLS.join(sheet.texts.get((row, column), "").replace("\n", " ") for column in columns)
        pieces += ["\n" * (row - last_row), line]
        starts.append(at + row - last_row)
        last_row, at = row, starts[-1] + len(line)
    source = Source(path, "".join(pieces))
    lines: list[Line] = []
    placed: dict[Place, Scalar] = {}
    for row, at in zip(rows, starts, strict=True):
        cells = []
        for column in columns:
            text = sheet.texts.get((row, column), "")
            first = covered.get((row, column))
            cells.append(placed[first] if first else Scalar(source, at, at + len(text), text))
            at += len(text) + len(_BETWEEN_CELLS)
            if text:
                placed[row, column] = cells[-1]
        lines.append(cells)
    return lines, placed


def _report_troubles(sheet: Sheet, cells: dict[Place, Scalar], report: Report) -> None:
    """Report the spoilt cells, with one message for each kind of trouble in a column."""
    if not sheet.troubles:
        return
    filled = Counter(row for row, _ in sheet.texts)
    dice = [place for place, text in sheet.texts.items() if names_die(text)]
    first = min((column for row, column in sheet.texts if filled[row] > 1), default=0)
    key_columns = {first, *(column for _, column in dice)}
    key_rows = {row for row, column in dice if column == first}
    alike: dict[object, list[Diagnostic]] = {}
    for row, column in sheet.troubles:
        cell = cells[row, column]
        trouble: str = sheet.troubles[row, column]
        if trouble == "date" and filled[row] > 1 and (column in key_columns or row in key_rows):
            trouble = "key"
        name = f"cell {_letters(column)}{row}"
        alike.setdefault((trouble, column), []).append(_diagnostic(trouble, name, cell.text, cell.span))
    report.add(as_one(group, "and here") for group in alike.values())


def _diagnostic(trouble: str, name: str, text: str, span: Span) -> Diagnostic:
    if trouble == "key":
        message = f"{name} holds a date: a spreadsheet turned a range such as `1-2` into a date"
        return Diagnostic("error", "import", message, span, _AS_TEXT)
    if trouble == "date":
        message = f"{name} holds a date, which is imported as `{text}`"
        return Diagnostic("warning", "import", message, span, f"Was it typed as a range, such as `1-2`? {_AS_TEXT}")
    if trouble == "error":
        hint = "Correct its formula. If it is text that starts with `=`, `+` or `-`, type `'` before it."
        return Diagnostic("error", "import", f"{name} shows the error {quoted(text)}", span, hint)
    hint = "Open the workbook in a spreadsheet and save it, so that its formulas are worked out."
    return Diagnostic("error", "import", f"{name} has a formula with no saved value", span, hint)
