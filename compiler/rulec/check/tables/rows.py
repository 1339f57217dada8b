"""Reads a table's rows, in whichever of the four ways they are written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from math import lcm
from typing import TYPE_CHECKING

from rulec.check.pictures import with_cell_pictures
from rulec.check.tables.brackets import ListedCells, refuse_bracketed_list, warn_of_lost_brackets
from rulec.check.tables.coverage import prove
from rulec.check.tables.footnotes import unmarked
from rulec.check.tables.header import TableHead, is_numbered, rows_node, split_names
from rulec.check.tables.keys import KeyReader, form_steps, key_at, warn_of_seeming_lists
from rulec.check.tables.labels import apply_labels
from rulec.check.types.literals import match_fields, read_field_value, read_flag
from rulec.check.types.row_names import RowNames
from rulec.check.use_log import may_hold_names
from rulec.diagnostics import (
    AlreadyReported,
    CompileError,
    Diagnostic,
    Fault,
    Span,
    as_one,
    did_you_mean,
    listing,
    plural,
    quoted,
)
from rulec.model.expressions import Apply
from rulec.model.intervals import whole_span
from rulec.model.pack import Column, Key, Row, Table
from rulec.model.types import TEXT, Field, ListOf, Numeric, Record, Type, Value, innermost, without_none
from rulec.runtime import MOST_SIDES
from rulec.syntax.numbers import Number
from rulec.syntax.rich import Rich
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, is_blank, typed_text, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

# A row's keys, and its cells in any of the ways that cells are written.
_Line = tuple[Sequence[Node], Node]
_MOST_FAULTS = 50


def read_table(head: TableHead, catalog: "Catalog") -> Table:
    """Return the table without its examples. Its keys are proved even if some cell is at fault."""
    definition, report = head.definition, catalog.report
    columns: list[Column] = []
    for name in head.column_names:
        with report.recovering():
            columns.append(catalog.column(head, name, definition.key.span))
    info = catalog.info(head.name, definition.key.span, definition.parts)
    reader = RowReader(head, catalog)
    try:
        rows = reader.read_all()
    finally:
        reader.report_misfits()
    if reader.keys_sound:
        with report.recovering():
            apply_labels(head, reader.readers, rows, report)
    clamp = definition.parts.text("outside") == "clamp"
    if len(head.keys) == 1 and head.match == "one" and not head.choice:
        form_steps(rows)
    for axis, field in enumerate(head.keys):
        if without_none(field.type) == TEXT:
            warn_of_seeming_lists(rows, axis, report)
    across = len(definition.parts.items("across"))
    table = Table(info, head.keys, tuple(columns), tuple(rows), head.choice, head.roll, (), head.match, clamp, across)
    table = replace(table, texts=tuple(reader.texts), reachable=frozenset(range(len(rows))))
    table = with_cell_pictures(table, catalog)
    with report.recovering():
        table = replace(table, chances=read_flag(definition.parts, "chances"))
    with report.recovering():
        table = replace(table, deck=read_flag(definition.parts, "deck"))
    weight = definition.parts.scalar("weight")
    for field in head.stored:
        if weight and weight.text == field.name:
            catalog.uses.name(weight, "column", field.span)
    if head.choice and reader.cells_sound:
        weights = _read_weights(head, rows)
        return replace(table, weights=weights, reachable=frozenset(i for i, weight in enumerate(weights) if weight))
    return replace(table, reachable=prove(table, report)) if reader.keys_sound and not head.choice else table


class SplitRow(Seq):
    """A listed row that is known to be its keys, and then all of its cells as one item."""


class RowReader:
    def __init__(self, head: TableHead, catalog: "Catalog") -> None:
        self.head, self.catalog = head, catalog
        self.row_names = RowNames(catalog)
        self.texts: dict[str, int] = {}
        self.readers = [KeyReader(key, None if axis else head.roll, self.texts) for axis, key in enumerate(head.keys)]
        self.keys_sound = self.cells_sound = True
        self.faults = 0
        self.rows: list[Row] = []
        self.misfits: dict[tuple[int, str], list[Diagnostic]] = {}
        self.owner = f"`{head.name}`"
        # Most columns can hold neither a formula nor a name, so a large table is spared looking for them.
        self.text_columns = [place for place, field in enumerate(head.stored) if holds_text(field.type)]
        self.name_columns = [place for place, field in enumerate(head.stored) if may_hold_names(field.type)]
        self.name_keys = [axis for axis, field in enumerate(head.keys) if may_hold_names(field.type)]

    def failed(self, error: Exception) -> None:
        if isinstance(error, CompileError):
            self.faults += 1
            self.catalog.report.add(error.diagnostics)
        else:
            self.catalog.report.skipped += 1
        if self.faults >= _MOST_FAULTS:
            raise AlreadyReported

    def report_misfits(self) -> None:
        """Where every cell of a column is wrong in the same way, the one mistake is the column's type."""
        for group in self.misfits.values():
            self.catalog.report.add([as_one(group, "and here")] if len(group) >= len(self.rows) else group)

    def read_all(self) -> list[Row]:
        rows = rows_node(self.head.definition)
        # A key written twice is often a slip for the very key that would be missed.
        self.keys_sound = not (isinstance(rows, Map) and rows.lost_keys)
        written_cells = []
        for keys, cells in self.lines(rows):
            written_cells.append(cells)
            try:
                if self.head.choice:
                    for place, name in enumerate(split_names(keys[0])):
                        position = len(self.rows) + 1
                        self.add((key_at(name, (whole_span(position, position),)),), cells, joined=place > 0)
                else:
                    for axis in self.name_keys:
                        self.catalog.uses.key(keys[axis], self.head.keys[axis].type)
                    self.add(tuple(map(KeyReader.read, self.readers, keys)), cells)
            except (CompileError, AlreadyReported) as error:
                self.keys_sound = False
                self.failed(error)
        warn_of_lost_brackets(self.head, written_cells, written_cells, self.catalog.report)
        for row in self.rows[:-1]:
            if row.keys[0].otherwise and all(key.otherwise for key in row.keys):
                raise Fault("key", "`otherwise` must be the last row", row.span, "Move it to the end.")
        return self.rows

    def lines(self, rows: Seq | Map) -> Iterator[_Line]:
        keys, parts = len(self.head.keys), self.head.definition.parts
        if "across" in parts:
            yield from self.grid_lines(rows, parts.items("across"))
        elif keys > 1 and (isinstance(rows, Map) or is_numbered(rows)):
            shape = ", ".join(field.name for field in (*self.head.keys, *self.head.stored))
            hint = f"Write each row as `- [{shape}]`. With two keys and one column, `across` makes a grid."
            raise Fault("shape", f"{self.owner} has {keys} keys, so its rows are lists", parts.key("rows").span, hint)
        elif isinstance(rows, Map):
            yield from (((key,), cells) for key, cells in rows.pairs)
        elif is_numbered(rows):
            for number, item in enumerate(rows.items, 1):
                if isinstance(item, Map) and item.pairs and item.pairs[0][0].text[:1].isdigit():
                    hint = "Remove the `- ` from the start of each row."
                    raise Fault("shape", "rows that have keys do not start with `- `", item.span, hint)
                yield (Scalar(item.source, item.start, item.end, str(number)),), item
        else:
            refuse_bracketed_list(self.head, rows)
            yield from filter(None, map(self.listed_line, rows.items))

    def listed_line(self, row: Node) -> _Line | None:
        keys = len(self.head.keys)
        items = row.items if isinstance(row, Seq) else []
        if isinstance(row, SplitRow):
            return items[:-1], items[-1]
        if items and len(items) == 1 + len(self.head.stored) and written(items[0]).lower() == "otherwise":
            items = [items[0]] * keys + items[1:]
        if len(items) < keys:
            shape = ", ".join(field.name for field in (*self.head.keys, *self.head.stored))
            self.keys_sound = False
            self.failed(Fault("shape", "this row lacks some of its keys", row.span, f"Write it as `- [{shape}]`."))
            return None
        # Until the count is right, there is no telling which value is a key.
        self.keys_sound &= len(items) <= keys + len(self.head.stored)
        alone = len(items) == keys + 1 and _holds_all_cells(items[-1], self.head.stored)
        return items[:keys], items[-1] if alone else ListedCells(row.source, row.start, row.end, items[keys:])

    def grid_lines(self, rows: Seq | Map, across: list[Node]) -> Iterator[_Line]:
        if len(self.head.keys) != 2 or len(self.head.stored) != 1 or not isinstance(rows, Map):
            hint = "Give it two keys and one column, and write each row as `key: [cell, cell]`."
            raise Fault("shape", f"{self.owner} cannot be a grid", self.head.definition.parts.key("across").span, hint)
        for key, line in rows:
            cells = line.items if isinstance(line, Seq) else [line]
            if len(cells) == len(across):
                for second, cell in zip(across, cells, strict=True):
                    yield (
                        (key, second),
                        ListedCells(cell.source, cell.start, cell.end, [cell]) if isinstance(cell, Map) else cell,
                    )
            else:
                message = f"this row has {plural(len(cells), 'cell')}, but `across` has {len(across)}"
                self.keys_sound = False
                self.failed(
                    Fault("shape", message, line.span, f"Give one for each of {listing(map(written, across))}.")
                )

    def is_one_record(self, cells: Map) -> bool:
        """With one column, whether a mapping is the cell itself and not cells by column."""
        (field,) = self.head.stored
        return isinstance(without_none(field.type), Record) and field.name not in cells

    def cell_nodes(self, cells: Node) -> Sequence[Node | None]:
        stored = self.head.stored
        if isinstance(cells, Seq) and len(cells.items) == len(stored) > 1:
            return cells.items
        if len(stored) == 1 and _is_whole_cell(cells, stored[0]):
            return (cells,)
        return match_fields(cells, stored, self.owner, "column")

    def add(self, keys: tuple[Key, ...], cells: Node, joined: bool = False) -> None:
        try:
            typed = nodes = self.cell_nodes(cells)
            try:
                values = tuple(map(read_field_value, nodes, self.head.stored, repeat(self.row_names)))
            except CompileError:
                nodes = self.without_marks(typed)
                values = tuple(map(read_field_value, nodes, self.head.stored, repeat(self.row_names)))
        except (CompileError, AlreadyReported):
            self.add_faulty(keys, cells, joined)
            return
        for place in self.text_columns:
            if self.catalog.markup.matters(values[place]) and not self.head.stored[place].picture_home:
                cell = self.catalog.markup.cell(values[place], self.head.stored[place].type, self.origin(nodes, place))
                values = (*values[:place], cell, *values[place + 1 :])
        row = _row(keys, values, typed, joined)
        for place in self.text_columns:
            if "$(" in str(values[place]):
                from rulec.check.tables.formulas import with_formulas

                row = with_formulas(self, row, nodes)
                break
        if self.catalog.markup.is_used:
            row = replace(row, texts=tuple(_unmarked_text(row, place) for place in range(len(values))))
        self.rows.append(row)
        for place in self.name_columns:
            if node := nodes[place]:
                self.catalog.uses.value(node, self.head.stored[place].type)
        if isinstance(cells, Map) and cells not in typed:
            self.note_columns(cells)

    def origin(self, nodes: Sequence[Node | None], place: int) -> Span:
        """Return where a cell's text was written. If the cell is left out or empty, that is at its column's default."""
        node = nodes[place]
        return self.head.stored[place].span if node is None or is_blank(node) else node.span

    def without_marks(self, nodes: Sequence[Node | None]) -> Sequence[Node | None]:
        return [node and unmarked(node, field.type) for node, field in zip(nodes, self.head.stored, strict=True)]

    def note_columns(self, cells: Map) -> None:
        for field in self.head.stored:
            for key, _ in cells.pairs:
                if key.text == field.name:
                    self.catalog.uses.name(key, "column", field.span)

    def add_faulty(self, keys: tuple[Key, ...], cells: Node, joined: bool) -> None:
        """Go through the cells one by one, so as to report every fault."""
        stored = self.head.stored
        nodes: Sequence[Node | None] = (None,) * len(stored)
        values: list[Value] = [None] * len(stored)
        errors: list[Exception] = []
        try:
            nodes = self.without_marks(self.cell_nodes(cells))
        except CompileError as error:
            errors.append(error)
        for place, node in enumerate(() if errors else nodes):
            try:
                values[place] = read_field_value(node, stored[place], self.row_names)
            except CompileError as error:
                for misfit in error.diagnostics:
                    self.misfits.setdefault((place, misfit.hint), []).append(misfit)
                self.faults += 1
                errors.append(AlreadyReported())
            except AlreadyReported as error:
                errors.append(error)
        for each in errors:
            self.cells_sound = False
            self.failed(each)
        self.rows.append(_row(keys, tuple(values), nodes, joined))


def _row(keys: tuple[Key, ...], values: tuple[Value, ...], nodes: Sequence[Node | None], joined: bool) -> Row:
    """Make a row that keeps the text and place of each cell, and lets go of its node."""
    texts: list[TypedText | None] = []
    places: list[object] = []
    for node in nodes:
        if type(node) is Scalar:  # Nearly every cell is one, so it is worth sparing the call.
            texts.append(node.text.strip())
        else:
            texts.append(None if node is None else typed_text(node))
        at = keys[0] if node is None else node
        places += (at.source, at.start, at.end)
    return Row(keys, values, tuple(texts), tuple(places), None, joined)


def _unmarked_text(row: Row, place: int) -> TypedText | None:
    """Whatever quotes a cell as it was typed, such as a list of changes, shows no Markdown."""
    cell, typed, live = row.cells[place], row.texts[place], (row.live or {}).get(place)
    has_form = isinstance(cell, Rich) or isinstance(live, Apply) and live.markup
    return str(cell) if has_form and typed is not None else typed


def _holds_all_cells(node: Node, stored: Sequence[Field]) -> bool:
    """Whether the one value after a listed row's keys is its cells, and not just the first of them."""
    if len(stored) <= 1:
        return bool(stored) and isinstance(node, Seq)
    return not isinstance(node, Scalar) and not isinstance(without_none(stored[0].type), (ListOf, Record))


def _is_whole_cell(node: Node, field: Field) -> bool:
    """With one column, whether a list or mapping is the cell itself and not a row of one cell."""
    if isinstance(node, Scalar):
        return True
    type_ = without_none(field.type)
    if isinstance(node, Map):
        return field.name not in node and (isinstance(type_, Record) or type_ == TEXT)
    if isinstance(type_, (ListOf, Record)):
        nested = isinstance(type_, ListOf) and isinstance(without_none(type_.item), (ListOf, Record))
        return nested or len(node.items) != 1 or isinstance(node.items[0], Scalar)
    # A link such as `[[Goblin]]` is refused as a whole, so that the hint quotes all of its brackets.
    return type(node) is Seq and len(node.items) == 1 and isinstance(node.items[0], Seq) and type_ == TEXT


def holds_text(type_: Type) -> bool:
    item = innermost(type_)
    return any(holds_text(field.type) for field in item.fields) if isinstance(item, Record) else item == TEXT


def _read_weights(head: TableHead, rows: Sequence[Row]) -> tuple[int, ...]:
    node = head.definition.parts.scalar("weight")
    if node is None:
        return (1,) * len(rows)
    numeric = {field.name: place for place, field in enumerate(head.stored) if isinstance(field.type, Numeric)}
    if node.text in head.column_names and node.text not in numeric:
        hint = "Name a column of type `int`, with a cell in every row and no `formula`."
        raise Fault("type", f"the column `{node.text}` does not hold written numbers to weigh by", node.span, hint)
    if node.text not in numeric:
        hint = did_you_mean(
            node.text, numeric, "Add a column of type `int`, with a cell in every row, and name it here."
        )
        raise Fault(
            "unknown-name", f"`{head.name}` has no column of numbers called {quoted(node.text)}", node.span, hint
        )
    weights = [weight for row in rows if isinstance(weight := row.cells[numeric[node.text]], Number)]
    for row, weight in zip(rows, weights, strict=True):
        if weight < 0 or not any(weights):
            raise Fault("value", "no weight may be below 0, and one must be above it", row.span, "Correct the weight.")
    scale = lcm(*(weight.denominator for weight in weights))
    if sum(weights) * scale > MOST_SIDES:
        raise Fault(
            "limit", f"these weights come to more than the limit of {MOST_SIDES:,}", node.span, "Scale them down."
        )
    return tuple(int(weight * scale) for weight in weights)
