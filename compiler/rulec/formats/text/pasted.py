"""Reads a whole file of pasted text, and says which of its lines are in no table."""

from collections.abc import Sequence
from itertools import groupby

from rulec.diagnostics import Diagnostic, Report, Source, as_one, plural
from rulec.formats.leftovers import warn_of_leftovers
from rulec.formats.pack.found import FoundTable, Options
from rulec.formats.text.headings import is_blank
from rulec.formats.text.lists import tables_in
from rulec.formats.text.wrapping import is_page_number
from rulec.syntax.yaml.nodes import Scalar


def lines_of(source: Source) -> list[Scalar]:
    pairs = zip(source.line_starts, source.lines, strict=True)
    return [Scalar(source, start, start + len(text), text.replace("\u200b", " ").rstrip()) for start, text in pairs]


def read_pasted(lines: Sequence[Scalar], title: str, options: Options, report: Report) -> list[FoundTable]:
    tables, left = tables_in(lines, title, options, report)
    if tables:
        warn_of_leftovers(left, report)
        _warn_of_prose([line for line in left if not is_blank(line.text) and not is_page_number(line.text)], report)
    return tables


def _warn_of_prose(lines: Sequence[Scalar], report: Report) -> None:
    message = f"{plural(len(lines), 'line is', 'lines are')} in no table, and left out"
    hint = "If a line is a row, give it a key. If it ends the row above, join it to that row."
    starts = [line for at, line in enumerate(lines) if not at or line.span.line > lines[at - 1].span.line + 1]
    if starts:
        report.add([as_one([Diagnostic("warning", "import", message, line.span, hint) for line in starts], "and here")])


def warn_of_doubts(lines: Sequence[Scalar], report: Report) -> None:
    """Warn if lines that are read as one plain list look like keyed rows, or like several lists."""
    trial = Report()
    warn_of_leftovers(lines, trial)
    for each in trial.diagnostics[:1]:
        message = "these lines look like a table, but are read as a plain list of equally likely rows"
        report.warn("import", message, each.span, each.hint)
    blocks = [list(group) for is_filled, group in groupby(lines, lambda line: bool(line.text)) if is_filled]
    if len(blocks) > 1 and min(map(len, blocks)) > 2:
        hint = "If a new list starts here, give each list a heading that ends in a colon."
        report.warn("import", "this is read as part of the list above", blocks[1][0].span, hint)
