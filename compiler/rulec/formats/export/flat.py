"""Flattens rollable tables to the form that other tools use: dice, and rows with closed ranges and integer weights."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, product
from math import lcm, prod

from rulec.diagnostics import Report, listing, plural
from rulec.execute.program import Program
from rulec.formats.export.pictures import picture_columns, row_pictures
from rulec.formats.export.pieces import Cell, joined, pieces_of
from rulec.immutable import immutable
from rulec.model.bands import edges_of, labels_of, show_values, values_of
from rulec.model.claims import Claims, claims_of, shares_of
from rulec.model.intervals import Intervals, intersection, whole_span
from rulec.model.pack import Roll, Table
from rulec.model.pictures import Picture
from rulec.odds.budget import TooLarge
from rulec.odds.questions import DEPTH
from rulec.odds.tables.row_chances import roll_totals
from rulec.runtime import DiceTerm
from rulec.sheets.view.tables import row_texts
from rulec.wording.values import NOTHING_HERE

MOST_VARIANTS = 200
# A run is a start and an exclusive stop in `Totals.values`, and the index of the row that those totals select.
_Run = tuple[int, int, int]


@immutable
class Totals:
    """The totals that can come up, in order. `below[n]` counts the ways to roll the first n of them."""

    values: Sequence[int]
    below: Sequence[int]


@immutable
class FlatRow:
    """A row whose `low` and `high` are possible totals. `index` is its source row, which may give several of these."""

    low: int
    high: int
    weight: int
    cells: tuple[Cell, ...]
    index: int
    pictures: tuple[Picture, ...] = ()


@immutable
class FlatTable:
    """A table with rows in rising order and one row for each total, unless it is `overlapping` (`match: all`).

    A table with extra keys becomes several of these, whose `name` includes the keys' values. `headings` has an entry
    for each cell of a row.
    """

    table: Table
    name: str
    title: str
    terms: tuple[DiceTerm, ...]
    totals: Totals
    headings: tuple[str, ...]
    rows: tuple[FlatRow, ...]
    overlapping: bool = False

    @property
    def total_weight(self) -> int:
        return self.totals.below[-1]


def flatten(program: Program, report: Report) -> list[FlatTable]:
    """Flatten every rollable table, and warn of rows or tables that are left out and of odds that are not exact."""
    known: dict[str, Totals] = {}
    flats: list[FlatTable] = []
    for table in (table for table in program.pack.tables.values() if table.rollable):
        claims = claims_of(table)
        if (count := prod(map(len, _axes(table, claims)))) > MOST_VARIANTS:
            message = f"`{table.name}` is left out: its keys make {count:,} tables, and the most is {MOST_VARIANTS}"
            report.warn("lost", message, table.info.span, "Split it into tables with fewer keys.")
            continue
        try:
            if table.roll and table.roll.text not in known:
                known[table.roll.text] = _totals(program, table, table.roll)
        except TooLarge:
            message = f"`{table.name}` is left out: its dice are too many for their odds to be worked out"
            report.warn("lost", message, table.info.span, "Roll it with fewer or smaller dice.")
            continue
        made = list(_rolled(program, table, claims, known[table.roll.text]) if table.roll else _named(program, table))
        _report_changes(table, made, report)
        flats += map(_with_pictures, made) if table.pictures else made
    return flats


def without_overlaps(flat: FlatTable) -> FlatTable:
    """Return the table with one row for each total, which joins the cells of all the matching rows or is blank."""
    if not flat.overlapping:
        return flat
    values = flat.totals.values
    runs = [(bisect_left(values, row.low), bisect_right(values, row.high), at) for at, row in enumerate(flat.rows)]
    rows = []
    for start, stop, found in _bands(runs, len(values)):
        given = sorted((flat.rows[at] for at in found), key=lambda row: row.index)
        columns = range(len(flat.headings))
        cells = tuple(joined([row.cells[at] for row in given if row.cells[at]], "; ") for at in columns)
        merged = _row(flat.totals, start, stop, cells, given[0].index if given else -1)
        rows.append(replace(merged, pictures=tuple(each for row in given for each in row.pictures)))
    return replace(flat, rows=tuple(rows), overlapping=False)


def one_cell(flat: FlatTable, row: FlatRow) -> Cell:
    """Join a row into one cell: its first cell, and then each other non-empty cell after its heading."""
    labelled = enumerate(zip(flat.headings, row.cells, strict=True))
    filled = ((at, heading, cell) for at, (heading, cell) in labelled if cell and (not at or cell != (NOTHING_HERE,)))
    return joined([(f"{heading}: ", *cell) if at else cell for at, heading, cell in filled], "; ")


def cell_beside_pictures(flat: FlatTable, row: FlatRow) -> Cell:
    """Return `one_cell` for a tool that shows pictures, which has no use for the names of their files."""
    return () if row.pictures and not picture_columns(flat.table) else one_cell(flat, row)


def _with_pictures(flat: FlatTable) -> FlatTable:
    return replace(flat, rows=tuple(replace(row, pictures=row_pictures(flat.table, row.index)) for row in flat.rows))


def _die(sides: int) -> Totals:
    return Totals(range(1, sides + 1), range(sides + 1))


def _totals(program: Program, table: Table, roll: Roll) -> Totals:
    if isinstance(sides := roll.terms[0].die, int) and roll.terms == (DiceTerm(1, 1, sides),):
        return _die(sides)
    odds = roll_totals(program, table, roll).outcomes
    ways = lcm(*(chance.denominator for chance in odds.values()))
    weights = (chance.numerator * (ways // chance.denominator) for chance in odds.values())
    return Totals(list(odds), [0, *accumulate(weights)])


def _row(totals: Totals, start: int, stop: int, cells: tuple[Cell, ...], index: int) -> FlatRow:
    weight = totals.below[stop] - totals.below[start]
    return FlatRow(totals.values[start], totals.values[stop - 1], weight, cells, index)


def _cells(program: Program, table: Table) -> list[tuple[Cell, ...]]:
    """Return the cells of each row, with its keys before its columns."""
    fields = (*table.keys, *(column.field for column in table.columns))
    places = [fields.index(field) for field in table.stored]
    rows = []
    for row, texts in zip(table.rows, row_texts(program, table), strict=True):
        live = {places[place]: pieces_of(expr, program.pack) for place, expr in (row.live or {}).items()}
        rows.append(tuple(live.get(at, (text,) if text else ()) for at, text in enumerate(texts)))
    return rows


def _named(program: Program, table: Table) -> Iterator[FlatTable]:
    fields, cells = table.fields, _cells(program, table)
    # A column of weights is dropped, because the ranges carry the same information.
    weights = [(str(weight),) for weight in table.weights]
    kept = [at for at, field in enumerate(fields) if field.name != "weight" or [row[at] for row in cells] != weights]
    kept = [at for at in kept if fields[at].name not in picture_columns(table)]
    ends = [0, *accumulate(table.weights)]
    rows = tuple(
        FlatRow(start + 1, stop, stop - start, tuple(cells[index][at] for at in kept), index)
        for index, (start, stop) in enumerate(pairwise(ends))
        if stop > start
    )
    if rows:
        headings = tuple(fields[at].label for at in kept)
        yield FlatTable(table, table.name, _title(table), (DiceTerm(1, 1, ends[-1]),), _die(ends[-1]), headings, rows)


def _title(table: Table) -> str:
    return " ".join(table.info.title.split())


def _rolled(program: Program, table: Table, claims: Claims, totals: Totals) -> Iterator[FlatTable]:
    assert table.roll
    kept = [at for at, name in enumerate(table.column_names) if name not in picture_columns(table)]
    cells = [tuple(row[len(table.keys) + at] for at in kept) for row in _cells(program, table)]
    headings, overlapping = tuple(table.columns[at].field.label for at in kept), table.match == "all"
    for choice in product(*_axes(table, claims)):
        fitting = [
            place
            for place in range(len(claims.rows))
            if all(intersection(band, keys[place]) for (_, band), keys in zip(choice, claims.keys[1:], strict=True))
        ]
        runs = _runs(shares_of(claims, fitting, table.match), totals)
        rows = tuple(_row(totals, start, stop, cells[index], index) for start, stop, index in runs)
        words = ", ".join(words for words, _ in choice)
        name, title = (f"{each} ({words})" if words else each for each in (table.name, _title(table)))
        if rows:
            yield FlatTable(table, name, title, table.roll.terms, totals, headings, rows, overlapping)


def _axes(table: Table, claims: Claims) -> list[list[tuple[str, Intervals]]]:
    return [list(_choices(table, axis, claims.keys[axis])) for axis in range(1, len(table.keys))]


def _choices(table: Table, axis: int, keys: Sequence[Intervals]) -> Iterator[tuple[str, Intervals]]:
    """Yield the label and values of each member, or each band of numbers, of the key at `axis`."""
    field = table.keys[axis]
    possible, labels = values_of(field.type), labels_of(field.type, table) or ()
    members = tuple(whole_span(place, place) for place in range(1, len(labels) + 1))
    for band in pairwise(edges_of(keys, possible, members)):
        if intersection((band,), possible) and (phrases := show_values((band,), field.type, table)):
            yield " ".join(f"{field.label}: {', '.join(phrases)}".split()), (band,)


def _runs(shares: Mapping[int, Intervals], totals: Totals) -> list[_Run]:
    """Convert each row's ranges to runs. Two ranges of a row merge if no possible total lies between them."""
    runs: list[_Run] = []
    for index, share in shares.items():
        for low, high in share:
            start, stop = bisect_left(totals.values, low[0]), bisect_left(totals.values, high[0])
            if runs and runs[-1][1:] == (start, index):
                start = runs.pop()[0]
            if start < stop:
                runs.append((start, stop, index))
    return sorted(runs, key=lambda run: (run[0], run[2]))


def _bands(runs: Sequence[_Run], count: int) -> Iterator[tuple[int, int, list[int]]]:
    """Split the range from 0 to `count` at every run's ends, and yield each part with the rows that cover it."""
    runs = [run for run in runs if run[0] < run[1]]
    waiting, covering = sorted(runs, reverse=True), list[_Run]()
    for start, stop in pairwise(sorted({0, count, *(edge for run in runs for edge in run[:2])})):
        covering = [run for run in covering if run[1] > start]
        while waiting and waiting[-1][0] == start:
            covering.append(waiting.pop())
        yield start, stop, [run[2] for run in covering]


def _report_changes(table: Table, flats: Sequence[FlatTable], report: Report) -> None:
    kept = {row.index for flat in flats for row in flat.rows}
    if missing := [row for index, row in enumerate(table.rows) if index not in kept]:
        labels = listing(row.label for row in missing)
        message = (
            f"`{table.name}` loses {plural(len(missing), 'row')} that a roll with no modifier never gives: {labels}"
        )
        report.warn("lost", message, missing[0].span, "The other rows keep their odds. `--to csv` keeps every row.")
    if flats and table.roll and any(key.label for row in table.rows for key in row.keys):
        message = f"`{table.name}` loses its `labels`"
        report.warn("lost", message, table.info.span, "Each row stands under the totals that give it.")
    if flats and table.roll and any(term.explode for term in table.roll.terms):
        message = f"the dice of `{table.name}` explode, and are followed for only {DEPTH} more rolls"
        hint = f"Its ranges stop at {flats[0].totals.values[-1]}, so the odds of the rarest totals may differ."
        report.warn("lost", message, table.info.span, hint)
