"""Writes pipe tables and prose, for the tools that read some kind of Markdown."""

from collections.abc import Callable, Iterable

from rulec.sheets.view.parts import Entry, TableView

Quote = Callable[[str], str]


def pipe_row(cells: Iterable[str]) -> str:
    """Join cells that are already escaped into one row."""
    return f"| {' | '.join(cells)} |"


def pipe_head(view: TableView, quote: Quote) -> str:
    rules = ("---:" if align == "right" else ":---" for align in view.aligns)
    return f"{pipe_row(map(quote, view.header))}\n{pipe_row(rules)}"


def before_table(entry: Entry) -> list[str]:
    return [*entry.about, *([entry.table.across] if entry.table and entry.table.across else [])]


def after_table(entry: Entry) -> list[str]:
    return [*entry.notes, *([f"Source: {entry.source}"] if entry.source else [])]


def heading_of(entry: Entry) -> str:
    return entry.title + "".join(f" ({mark})" for mark in entry.marks)
