"""Prints odds over one or two ranges of inputs, as a table of chances or means."""

from collections.abc import Sequence
from fractions import Fraction

from rich.console import RenderableType
from rich.table import Column, Table

from rulec.cli.commands.odds.wording import caveats, chance_words, deviation_words, mean_words, plain, print_blocks
from rulec.diagnostics import plural
from rulec.odds.comparison import Comparison
from rulec.odds.grids import Grid, grids_of
from rulec.odds.statistics import Figures
from rulec.wording.values import NOTHING_HERE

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


def cell_words(figures: Figures | None, outcome: object = True) -> str:
    if figures is None:
        return NOTHING_HERE
    if not figures.odds.outcomes:
        return "refused"
    if figures.is_numeric and figures.mean is None:
        return "none"
    text = mean_words(figures) if figures.is_numeric else chance_words(figures, figures.chance(outcome))
    return f"*{text}" if _is_partial(figures) else text


def _is_partial(figures: Figures) -> bool:
    is_sometimes_none = figures.is_numeric and 0 < figures.chance(None) < 1
    return bool(figures.odds.outcomes and figures.odds.errors) or is_sometimes_none


def notes_on(cells: Sequence[Figures]) -> list[str]:
    notes = []
    if partial := next(filter(_is_partial, cells), None):
        meaning = "the mean leaves those out" if partial.is_numeric else "the chance is out of all rolls"
        notes.append(f"* Some rolls give no value here, and {meaning}.")
    worst: dict[str, tuple[Fraction, Figures]] = {}
    for figures in cells:
        for message, chance in figures.odds.errors.items():
            if message not in worst or chance > worst[message][0]:
                worst[message] = chance, figures
    for message, (chance, figures) in list(worst.items())[:_MOST_REFUSALS]:
        notes.append(f"Refused up to {chance_words(figures, chance)} of the time: {message}")
    if len(worst) > _MOST_REFUSALS:
        notes.append(f"`--json` lists {plural(len(worst) - _MOST_REFUSALS, 'other refusal')}.")
    return notes
