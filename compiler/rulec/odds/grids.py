"""Arranges odds over one or two ranges of inputs as tables of chances or means."""

from collections.abc import Iterator
from fractions import Fraction

from rulec.diagnostics import Fault, listing
from rulec.immutable import immutable
from rulec.model.types import BOOL, Choice, Numeric, RowOf, Type, without_none
from rulec.odds.comparison import Comparison, merged
from rulec.odds.inquiry import Inquiry, field_paths
from rulec.odds.statistics import Figures


@immutable
class Series:
    """A column of a table, with its cells by their rows' words. `outcome` is what a chance is the chance of."""

    label: str
    cells: dict[str, Figures]
    outcome: object = True

    def figure(self, row: str) -> Fraction | None:
        cell = self.cells.get(row)
        if cell is None or not cell.odds.outcomes:
            return None
        return cell.mean if cell.is_numeric else cell.chance(self.outcome)


@immutable
class Grid:
    """`side` labels the side that has this table to itself. `down` and `across` are the labels of the ranges."""

    side: str
    caption: str
    is_mean: bool
    down: str
    across: str
    rows: list[str]
    columns: list[Series]


def grids_of(comparison: Comparison) -> list[Grid]:
    """Return one table with a column for each side or, where a side needs several columns, a table for each."""
    for inquiry in comparison.sides:
        _check_question(inquiry)
    grids = [_grid(*side) for side in zip(comparison.sides, comparison.labels, strict=True)]
    first = grids[0]
    is_one_column = all(_is_one_figure(inquiry.type) for inquiry in comparison.sides) and not first.across
    if len(grids) == 1 or not is_one_column or any(grid.caption != first.caption for grid in grids):
        return grids
    columns = [Series(grid.side, grid.columns[0].cells) for grid in grids]
    return [Grid("", first.caption, first.is_mean, first.down, "", merged(grid.rows for grid in grids), columns)]


def _grid(inquiry: Inquiry, side: str) -> Grid:
    (down, values), *others = inquiry.request.ranges.items()
    type_, rows = without_none(inquiry.type), [inquiry.words(value, down.type) for value in values]
    asked = inquiry.question.text if inquiry.of else "each result" if isinstance(type_, Choice) else "the result"
    is_mean = isinstance(type_, Numeric)
    caption = f"{'Mean' if is_mean else 'Chance'} of {'yes' if type_ == BOOL and not inquiry.of else asked}"
    across = others[0][0].label if others else ""
    return Grid(side, caption, is_mean, down.label, across, rows, list(_columns(inquiry, rows)))


def _columns(inquiry: Inquiry, rows: list[str]) -> Iterator[Series]:
    (_, values), *others = inquiry.request.ranges.items()
    type_, cells, named = without_none(inquiry.type), inquiry.cells, dict(zip(rows, values, strict=True))
    if others:
        across, columns = others[0]
        for column in columns:
            yield Series(inquiry.words(column, across.type), {row: cells[key, column] for row, key in named.items()})
        return
    by_row = {row: cells[key,] for row, key in named.items()}
    if isinstance(type_, Choice):
        members = (each for each in (None, *type_.members) if any(cell.chance(each) for cell in cells.values()))
        yield from (Series(inquiry.words(member, type_), by_row, member) for member in members)
    else:
        yield Series("Mean" if isinstance(type_, Numeric) else "Chance", by_row)


def _is_one_figure(type_: Type) -> bool:
    return without_none(type_) == BOOL or isinstance(without_none(type_), Numeric)


def _check_question(inquiry: Inquiry) -> None:
    type_ = without_none(inquiry.type)
    if _is_one_figure(type_) or isinstance(type_, Choice) and len(inquiry.request.ranges) == 1:
        return
    paths = [path for path in field_paths(inquiry.type) if path and _is_one_figure(path[-1].type)]
    hint = "Ask with `--of` for a number, or a comparison that is yes or no."
    if paths and inquiry.of is None:
        hint = f"Add `--of` with {listing(('.'.join(field.name for field in path) for path in paths), 'or')}."
    elif isinstance(type_, RowOf):
        hint = (
            f"Ask with `--of` about {listing((field.name for field in inquiry.program.pack.fields_of(type_)), 'or')}."
        )
    elif isinstance(type_, Choice):
        hint = f"Ask about one outcome: `--of '{inquiry.question.text} == \"{type_.members[0]}\"'`."
    raise Fault("type", "a table of odds needs a number, or a yes or no, for each cell", None, hint)
