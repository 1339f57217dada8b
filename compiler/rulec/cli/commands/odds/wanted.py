"""Prints the values that come nearest to a wanted chance or mean."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Column, Table

from rulec.cli.commands.odds.grids import notes_on
from rulec.cli.commands.odds.wording import caveats, plain, print_blocks
from rulec.diagnostics import listing
from rulec.odds.comparison import Comparison
from rulec.odds.inquiry import Inquiry
from rulec.odds.nearest import Candidate, Search
from rulec.odds.phrases import (
    amount_words,
    cell_words,
    chance_words,
)
from rulec.odds.statistics import as_decimal
from rulec.wording.results import said


def show(comparison: Comparison, searches: Sequence[Search]) -> None:
    blocks: list[list[RenderableType]] = [[plain(comparison.heading, "bold")]]
    for label, inquiry, found in zip(comparison.labels, comparison.sides, searches, strict=True):
        block: list[RenderableType] = [plain(verdict(label, inquiry, found)), _table(inquiry, found)]
        if not found.is_in_reach and inquiry.request.ranges:
            way = "more" if found.best[0].off > 0 else "less"
            block.append(plain(f"Every value gives {way} than that. A wider range may come nearer.", "yellow"))
        blocks.append(block)
    cells = [each.figures for found in searches for each in found.shown]
    print_blocks([*blocks, [*map(plain, notes_on(cells)), *caveats(comparison.sides[0], cells)]])


def aim_words(inquiry: Inquiry, found: Search) -> str:
    if found.is_chance:
        return f"{float(100 * found.wanted):.4g}%"
    return f"a mean of {amount_words(as_decimal(found.wanted), inquiry.type)}"


def verdict(side: str, inquiry: Inquiry, found: Search) -> str:
    titles = _titles(inquiry)
    names = (
        " with ".join(f"{title} {words}" for title, words in zip(titles, _values(inquiry, each), strict=True))
        for each in found.best
    )
    asked = f" for {inquiry.question.text}" if inquiry.of else ""
    start = f"{side}, nearest" if side else "Nearest"
    return f"{start} to {aim_words(inquiry, found)}{asked}: {listing(names, 'or', quote=False)}"


def _titles(inquiry: Inquiry) -> list[str]:
    return [field.label for field in inquiry.request.ranges] or ["At least"]


def _values(inquiry: Inquiry, candidate: Candidate) -> list[str]:
    types = [field.type for field in inquiry.request.ranges] or [inquiry.type]
    return [said(value, type_, inquiry.program.pack) for value, type_ in zip(candidate.values, types, strict=True)]


def _table(inquiry: Inquiry, found: Search) -> Table:
    titles = [*_titles(inquiry), "Chance" if found.is_chance else "Mean", "Off by"]
    table = Table(*(Column(plain(title), justify="right") for title in titles), box=None, pad_edge=False)
    best = {each.values for each in found.best}
    for each in found.shown:
        figure = cell_words(each.figures) if inquiry.request.ranges else chance_words(each.figures, each.figure)
        if found.is_chance:
            off = f"{float(100 * each.off):+.2f}".replace("-", "−")
        else:
            off = amount_words(as_decimal(each.off), inquiry.type, signed=True)
        texts = [*_values(inquiry, each), figure, off if each.off else "0"]
        table.add_row(*map(plain, texts), style="bold" if each.values in best else "")
    return table
