"""Reads pasted text into lines of cells, with the importer's own readers."""

import re
from collections.abc import Sequence

from rulec.check.definitions import File
from rulec.diagnostics import CompileError, Report
from rulec.editing.edits import Refused
from rulec.editing.tables.headings import Lines, is_key, rows_of, under_headings
from rulec.editing.tables.model import GridColumn
from rulec.editing.tables.written import WrittenTable
from rulec.formats.csv.apostrophes import unmarked
from rulec.formats.csv.cells import tabbed_cells
from rulec.formats.importing.readers import read_all
from rulec.formats.pack.found import Cell, InlineDice, Options
from rulec.syntax.decoding import decode

_MARKDOWN_RULE = re.compile(r"^ *\|(?: *:?-+:? *\|)+ *$", re.MULTILINE)


def pasted_lines(text: str, table: WrittenTable, columns: Sequence[GridColumn]) -> Lines:
    """`columns` are the one that is pasted into and those after it. Raises Refused."""
    source = decode("pasted.txt", text.encode(errors="replace"), "utf-8")
    if "\t" not in source.text and "\n" not in source.text.strip("\n"):
        return [[source.text]]
    try:
        lines = [[unmarked(cell.text) for cell in line] for line in tabbed_cells(source)]
    except CompileError as error:
        raise Refused(f"That cannot be pasted: {error.diagnostics[0].message}.") from None
    while len(lines) > 1 and not any(lines[-1]):
        lines.pop()
    is_at_keys = columns[0].kind in ("key", "number") and columns[0].name == table.keys[0].name
    if is_at_keys and "\t" not in source.text and (rows := _as_a_table(source.text, lines, table, columns)):
        return rows
    if _MARKDOWN_RULE.search(source.text):
        raise Refused("That is a Markdown table. Paste just one, at a row's key, or import it as a new table.")
    if is_at_keys and not table.is_plain_list:
        lines = [line for line in lines if any(line)] or lines
    return rows_of(lines, table, columns)


def _as_a_table(text: str, lines: Lines, table: WrittenTable, columns: Sequence[GridColumn]) -> Lines:
    """Read a table copied from a book, a web page or Markdown, where no tabs part the keys from the cells."""
    if not table.head.choice and all(is_key(table, line[0]) for line in lines):
        return []
    report = Report()
    tables = [
        each for found in read_all([File("pasted.txt", text.encode())], Options(), report) for each in found.tables
    ]
    # With a message from the importer, some line may have been left out or misread.
    if len(tables) != 1 or report.diagnostics:
        return []
    rows = tables[0].rows
    if not all(row.keys or table.head.roll for row in rows):
        return []
    # Among names, `Sword, long` is one name, unless the text is plainly a table.
    if table.head.choice and not (text.lstrip().startswith(("|", "<")) or len(rows[0].cells) == len(table.fields)):
        return []
    if not rows[0].keys and not any(line[0][:1].isdigit() for line in lines):
        return []
    read = [[*(row.keys or [str(at)]), *map(_words, row.cells)] for at, row in enumerate(rows, 1)]
    headings = [*(each.name for each in columns[: len(rows[0].keys) or 1]), *tables[0].headings]
    return under_headings(headings, read, table, columns) or read


def _words(cell: Cell) -> str:
    parts = [cell] if isinstance(cell, str) else cell
    return "".join(
        part if isinstance(part, str) else f"$({part.notation})" if isinstance(part, InlineDice) else part.label
        for part in parts
    )
