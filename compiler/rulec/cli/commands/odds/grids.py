"""Prints odds over one or two ranges of inputs, as a table of chances or means."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Column, Table

from rulec.cli.commands.odds.wording import caveats, plain, print_blocks
from rulec.diagnostics import plural
from rulec.odds.comparison import Comparison
from rulec.odds.grids import Grid, grids_of
from rulec.odds.phrases import (
    cell_words,
    deviation_words,
    partial_notes,
    refusal_notes,
)
from rulec.odds.statistics import Figures

_MOST_REFUSALS = 5


def show(comparison: Comparison) -> None:
    blocks: list[list[RenderableType]] = []
    for grid in grids_of(comparison):
        caption = grid.caption + (f", with {grid.down} down and {grid.across} across" if grid.across else "")
        blocks += [[plain(f"{grid.side}: {caption}" if grid.side else caption)], [_table(grid)]]
    blocks[0].insert(0, plain(comparison.heading, "bold"))
    cells = [cell for inquiry in comparison.sides for cell in inquiry.cells.values()]
    print_blocks([*blocks, [*map(plain, notes_on(cells)), *caveats(comparison.sides[0], cells)]])


def _table(grid: Grid) -> Table:
    columns = []
    for series in grid.columns:
        cells = [series.cells.get(row) for row in grid.rows]
        columns.append([series.label, *(cell_words(cell, series.outcome) for cell in cells)])
        if grid.is_mean and not grid.across:
            columns.append(["Std dev", *(deviation_words(cell) if cell else "" for cell in cells)])
    titles = [grid.down, *(column[0] for column in columns)]
    table = Table(*(Column(plain(title), justify="right") for title in titles), box=None, pad_edge=False)
    for place, row in enumerate(grid.rows, 1):
        table.add_row(plain(row, "bold"), *(plain(column[place]) for column in columns))
    return table


def notes_on(cells: Sequence[Figures]) -> list[str]:
    refusals = refusal_notes(cells)
    if rest := refusals[_MOST_REFUSALS:]:
        refusals[_MOST_REFUSALS:] = [f"`--json` lists {plural(len(rest), 'other refusal')}."]
    return [*partial_notes(cells), *refusals]
