"""What the grid shows of a table: its cells as written, and beside them what the compiler makes of them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from rulec.check.pack import COVERAGE_FAULTS
from rulec.check.tables.header import split_names
from rulec.diagnostics import CompileError, Report, Span, listing
from rulec.diagnostics.wording import capital
from rulec.editing.edits import Refused, in_sentences
from rulec.editing.outline import Place, place_of
from rulec.editing.snapshot import Snapshot
from rulec.editing.tables.coverage import Coverage
from rulec.editing.tables.written import WrittenRow, WrittenTable
from rulec.editing.typed_values import text_of
from rulec.immutable import immutable
from rulec.model.types import BOOL, Choice, Field, Numeric, Type, describe, in_words, without_none
from rulec.pipeline import Compiler
from rulec.runtime import fold_name
from rulec.sheets.view.chances import VARIES, table_chances
from rulec.syntax.yaml.nodes import Map, Scalar, written
from rulec.wording.values import value_words

Kind = Literal["number", "key", "cell", "formula", "chance"]
_MOST_CHOICES = 500


@immutable
class GridColumn:
    """A `number` counts the rows of a plain list. `declared` is a cell's type or a formula, as it is written."""

    kind: Kind
    name: str
    label: str
    about: str = ""
    declared: str = ""
    choices: tuple[str, ...] = ()
    is_numeric: bool = False


@immutable
class Remark:
    severity: str
    text: str


@dataclass
class GridRow:
    """`remarks` and `was` are by column. `was` has what the base says wherever a house rule differs."""

    mark: str
    cells: list[str]
    places: list[Place]
    remarks: dict[int, Remark] = field(default_factory=dict)
    was: dict[int, str] = field(default_factory=dict)
    defaults: dict[int, str] = field(default_factory=dict)
    is_added: bool = False


@immutable
class Note:
    """A gap or an overlap, which is shown before the row `at`. A row with `keys` would fill the gap."""

    at: int
    text: str
    keys: tuple[str, ...] = ()


@dataclass
class Grid:
    """`settings` has those of `title` and `roll` that can be changed. `remarks` are about no one row."""

    name: str
    is_own: bool
    is_across: bool
    settings: dict[str, str]
    columns: list[GridColumn]
    rows: list[GridRow]
    types: list[str]
    notes: list[Note] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def rows_at(self, places: Sequence[Place]) -> list[int]:
        """Return the positions of the rows that are written at these places."""
        return [at for at, row in enumerate(self.rows) if any(_meet(own, it) for own in row.places for it in places)]


def grid_of(snapshot: Snapshot, name: str) -> Grid:
    """Raises Refused if the table cannot be shown."""
    table = WrittenTable(snapshot, name)
    coverage, columns = Coverage(table), columns_of(table)
    settings = {"title": table.parts.text("title") or in_words(name)}
    settings |= {"roll": table.parts.text("roll")} if "roll" in table.parts else {}
    rows = [_row(table, columns, row) for row in table.rows]
    grid = Grid(name, table.is_own, bool(table.across), settings, columns, rows, _types(table))
    _add_faults(grid, table, coverage)
    _add_formulas(grid, table, coverage)
    _add_chances(grid, table, coverage)
    if not table.is_own:
        with suppress(Refused):
            _compare(grid, table, WrittenTable(snapshot, name, in_base=True))
    return grid


def columns_of(table: WrittenTable) -> list[GridColumn]:
    """Return the keys, the columns in their written order, and then the chance if rows are rolled for."""
    head, declared = table.head, {key.text: node for key, node in table.parts.entries("columns")}
    kind: Kind = "number" if table.is_plain_list else "key"
    roll = head.roll.text if head.roll else ""
    columns = [
        GridColumn(kind, key.name, key.label if axis or not roll else roll, describe(key.type))
        for axis, key in enumerate(table.keys)
    ]
    if head.choice or head.roll:
        about = "the row's name" if head.choice else "a roll or a range, such as `3`, `4-6` or `7+`"
        columns[0] = replace(columns[0], about=about)
    stored = {each.name: each for each in head.stored}
    for name in () if table.across else head.column_names:
        node = declared.get(name)
        parts = node if isinstance(node, Map) else table.parts.holding([])
        if name in stored:
            type_ = node.text.strip() if isinstance(node, Scalar) else parts.text("type") if node else "text"
            columns.append(_stored(stored[name], name, stored[name].label, type_))
        else:
            formula = parts.text("formula")
            columns.append(GridColumn("formula", name, parts.text("label") or in_words(name), formula, formula))
    columns += [_stored(head.stored[0], key, key, "") for key in table.across]
    if head.roll or head.choice:
        columns.append(GridColumn("chance", "chance", "Chance"))
    return columns


def _stored(field: Field, name: str, label: str, declared: str) -> GridColumn:
    is_numeric = isinstance(without_none(field.type), Numeric)
    return GridColumn("cell", name, label, describe(field.type), declared, _choices(field.type), is_numeric)


def _choices(type_: Type) -> tuple[str, ...]:
    inner = without_none(type_)
    return inner.members[:_MOST_CHOICES] if isinstance(inner, Choice) else ("yes", "no") if inner == BOOL else ()


def _types(table: WrittenTable) -> list[str]:
    """Return the pack's own names for what a column may hold."""
    named = [choice.name for choice in table.catalog.choices() if choice.table]
    return [*table.catalog.types, *named]


def _positions(columns: Sequence[GridColumn]) -> list[int]:
    """Return the grid's column for each key and then each stored cell."""
    return [at for at, column in enumerate(columns) if column.kind in ("number", "key", "cell")]


def _row(table: WrittenTable, columns: Sequence[GridColumn], row: WrittenRow) -> GridRow:
    names = split_names(row.keys[0]) if table.head.choice and isinstance(row.keys[0], Scalar) else row.keys[:1]
    places = [place_of(name.span) for name in names]
    shown = GridRow(table.mark(row), [""] * len(columns), places)
    defaults = [*[None] * len(row.keys), *(each.default for each in table.fields)]
    texts = [*row.key_texts, *map(text_of, row.values)]
    for at, text, default in zip(_positions(columns), texts, defaults, strict=True):
        shown.cells[at] = text
        if default and not text:
            shown.defaults[at] = default.text
    return shown


class _Finder:
    """Finds the row and column in which a span starts."""

    def __init__(self, table: WrittenTable, columns: Sequence[GridColumn]) -> None:
        stretches = []
        for line, row in enumerate(table.rows):
            stretches.append((row.holder.source.path, row.holder.start, -row.holder.end, line, 0))
            for at, node in zip(_positions(columns), (*row.keys, *row.cells), strict=True):
                if node and columns[at].kind != "number":
                    stretches.append((node.source.path, node.start, -node.end, line, at))
        self._stretches = sorted(stretches)

    def cell(self, span: Span | None) -> tuple[int, int] | None:
        if span and (after := bisect_right(self._stretches, (span.source.path, span.start, 1))):
            path, _, minus_end, line, at = self._stretches[after - 1]
            if path == span.source.path and span.start <= -minus_end:
                return line, at
        return None


def _add_faults(grid: Grid, table: WrittenTable, coverage: Coverage) -> None:
    finder = _Finder(table, grid.columns)
    grid.notes = [Note(gap.at, _sentence(gap.diagnostic.message), gap.keys) for gap in coverage.gaps]
    # Only a check of the whole pack reads the YAML itself, and works out the formula columns.
    further = [each for each in table.snapshot.compiled.diagnostics if finder.cell(each.span)]
    unique = {(str(each.span), each.message): each for each in (*further, *coverage.diagnostics) if each.code != "gap"}
    for each in sorted(unique.values(), key=lambda each: each.severity == "error"):
        remark, own = Remark(each.severity, in_sentences(each)), finder.cell(each.span)
        if own is None:
            grid.remarks.append(remark)
            continue
        for line, at in filter(None, (own, *(finder.cell(mark.span) for mark in each.marks))):
            grid.rows[line].remarks[at] = remark
        if each.code == "overlap":
            grid.notes.append(Note(own[0] + 1, _sentence(each.message)))


def _add_formulas(grid: Grid, table: WrittenTable, coverage: Coverage) -> None:
    wanted = [(at, column.name) for at, column in enumerate(grid.columns) if column.kind == "formula"]
    if not wanted:
        return
    program = table.snapshot.compiled.program
    if table.name not in program.pack.tables and coverage.table:
        program = Compiler().sound_part(table.snapshot.files, Report(), COVERAGE_FAULTS) or program
    if checked := program.pack.tables.get(table.name):
        types = {column.field.name: column.field.type for column in checked.columns}
        values = [program.row_values(checked, index) for index in range(len(checked.rows))]
        for at, name in wanted:
            grid.columns[at] = replace(grid.columns[at], is_numeric=isinstance(without_none(types[name]), Numeric))
            texts = [value_words(row[name], types[name], program.pack) for row in values]
            for line, found in _by_line(coverage, texts):
                grid.rows[line].cells[at] = " | ".join(found if len(set(found)) > 1 else found[:1])


def _add_chances(grid: Grid, table: WrittenTable, coverage: Coverage) -> None:
    checked = coverage.table
    if not (checked and checked.rows and (checked.roll or any(checked.weights))):
        return
    try:
        chances = table_chances(table.snapshot.compiled.program, checked)
    except CompileError:
        return
    grid.remarks += [Remark("note", note) for note in chances.notes]
    for line, found in _by_line(coverage, chances.cells):
        each = " each" if checked.choice and len(found) > 1 else ""
        grid.rows[line].cells[-1] = found[0] + each if len(set(found)) == 1 else VARIES


def _by_line(coverage: Coverage, texts: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    lines: dict[int, list[str]] = {}
    for line, text in zip(coverage.lines, texts, strict=False):
        lines.setdefault(line, []).append(text)
    return iter(lines.items())


def _compare(grid: Grid, table: WrittenTable, base: WrittenTable) -> None:
    """Mark what the open pack's house rules have changed."""
    before: dict[str, list[WrittenRow]] = {}
    for row in base.rows:
        for name in _names(base, row):
            before.setdefault(name, []).append(row)
    positions = _positions(grid.columns)[len(table.keys) :]
    for row, shown in zip(table.rows, grid.rows, strict=True):
        olds = [_taken(before.get(name, []), row) for name in _names(table, row)]
        shown.is_added = olds[0] is None
        cells = dict(zip(base.columns, map(text_of, olds[0].values), strict=True)) if olds[0] else {}
        for at, name in zip(positions, table.columns, strict=True):
            if olds[0] and cells.get(name, "") != shown.cells[at]:
                shown.was[at] = cells.get(name, "")
    if lost := [_label(base, row, name) for name, rows in before.items() for row in rows]:
        grid.remarks.append(Remark("note", f"Your house rules take away {listing(lost)}."))


def _taken(candidates: list[WrittenRow], row: WrittenRow) -> WrittenRow | None:
    """Of the base's rows with one key, take the one with the same cells, or else the first."""
    place = next((at for at, each in enumerate(candidates) if each.values == row.values), 0)
    return candidates.pop(place) if candidates else None


def _names(table: WrittenTable, row: WrittenRow) -> list[str]:
    if table.head.choice:
        return [fold_name(name.text) for name in split_names(row.keys[0])]
    return [text_of(row.values[0]) if table.is_plain_list and row.cells else table.mark(row)]


def _label(table: WrittenTable, row: WrittenRow, name: str) -> str:
    if table.head.choice:
        return next(written(each) for each in split_names(row.keys[0]) if fold_name(each.text) == name)
    return name


def _sentence(message: str) -> str:
    return f"{capital(message)}."


def _meet(one: Place, other: Place) -> bool:
    return one.path == other.path and one.start < other.end and other.start < one.end
