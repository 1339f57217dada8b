"""Handles irregular rows: keys that became dates, rows that continue on the next line, and remarks."""

import re
from dataclasses import replace

from rulec.diagnostics import CompileError, Diagnostic, Report, as_one, quoted
from rulec.formats.grid.keys import ends, is_absent, is_date, is_key, runs_of
from rulec.formats.grid.layout import Block, Line, filled
from rulec.syntax.yaml.nodes import Scalar

# A spreadsheet counts days from 1900; these are the years 2000 to 2063.
_DAY_NUMBERS = range(36526, 60000)
_DITTOS = {'"', "”", "〃", "ditto", "Ditto"}


def refuse_dates(keys: list[Scalar], is_rolled: bool) -> None:
    dates = [key for key in keys if is_date(key.text)]
    values = ends(runs_of(key.text) for key in keys)
    if is_rolled and all(value <= 1000 or value in _DAY_NUMBERS for value in values):
        dates += [key for key in keys if re.fullmatch(r"[0-9]{5}", key.text) and int(key.text) in _DAY_NUMBERS]
    if dates:
        hint = "Format the column as text and type the ranges again. If these really are dates, head the column `Date`."
        message = f"a spreadsheet seems to have turned a range such as `1-2` into the date {quoted(dates[0].text)}"
        raise CompileError([as_one([Diagnostic("error", "key", message, key.span, hint) for key in dates], "and here")])


def with_dittos_filled(block: Block) -> Block:
    """Replace each ditto mark after the first column with the words above it."""
    rows = block.rows[:1]
    for row in block.rows[1:]:
        pairs = zip(row[1:], rows[-1][1:], strict=True)
        cells = (
            cell.saying(over.text) if cell.text in _DITTOS and len(over.text) > 1 else cell for cell, over in pairs
        )
        rows.append([row[0], *cells])
    is_same = all(filled(old) == filled(new) for old, new in zip(block.rows, rows, strict=True))
    return block if is_same else replace(block, rows=rows).told("a ditto mark repeats the cell above")


def with_rows_joined(block: Block, report: Report, is_numbered: bool = True) -> Block:
    """Append each row that has no key to the row above, and turn lone text among numbered rows into notes."""
    rows: list[Line] = []
    above: Line = []
    notes = [*block.notes]
    for line in block.rows:
        row = line
        if above and row[0] is above[0]:
            # The key spans these rows, and whatever else spans them is said only once.
            row = [cell.saying("") if cell is over else cell for cell, over in zip(line, above, strict=True)]
        above = line
        key, words = row[0].text, filled(row)
        if not words:
            continue
        is_words = (
            len(words) == 1 and not re.match(r"[-+−]?\d\S*$|(?i:otherwise)$", key) and not (key and is_absent(key))
        )
        if not key and rows:
            hint = "If it is a row of its own, give it a key."
            place = next(cell for cell in row if cell.text).span
            report.warn("import", "this row has no key, so its text is added to the row above", place, hint)
            rows[-1] = [
                cell if more is cell else cell.saying(" ".join(filled([cell, more])))
                for cell, more in zip(rows[-1], row, strict=True)
            ]
        elif is_numbered and (not key or is_words and not is_key(key)):
            message = "this line is not a row with a key and a result, so it is kept as a note"
            report.warn("import", message, row[0].span, "If it is a row, put its key in a cell of its own.")
            notes.append(" ".join(words))
        else:
            rows.append(row)
    return replace(block, rows=rows, notes=notes)
