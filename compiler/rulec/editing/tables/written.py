"""A table's rows as they are written, each with the way to its keys and cells. The checker's own reader finds them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from rulec.check.tables.brackets import ListedCells
from rulec.check.tables.header import is_numbered, rows_node
from rulec.check.tables.rows import RowReader, SplitRow
from rulec.diagnostics import AlreadyReported, CompileError, quoted
from rulec.editing.catalogs import catalog_of
from rulec.editing.edits import Refused
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import Value, value_of
from rulec.editing.typed_values import text_of
from rulec.immutable import immutable
from rulec.model.types import Field
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

Steps = tuple[str | int, ...]
# A row's cells are one bare value, a list in the order of the columns, or a mapping by column.
Form = Literal["bare", "ordered", "named"]
_FAULTY = "the text has a fault"


class Unreadable(Refused):
    """A table cannot be shown as a grid. The arguments are its name and the reason."""

    def __str__(self) -> str:
        return f"The table {quoted(self.args[0])} cannot be shown: {self.args[1]}."


@immutable
class WrittenRow:
    """`holder` is the node at `route` that has the cells. In an ordered one, `skipped` keys come before them.

    `cells` has None for each that is left out.
    """

    keys: Sequence[Node]
    cells: Sequence[Node | None]
    route: Steps
    holder: Node
    form: Form
    skipped: int = 0

    @property
    def values(self) -> list[Value]:
        return ["" if cell is None else value_of(cell) for cell in self.cells]

    @property
    def key_texts(self) -> tuple[str, ...]:
        return tuple(map(written, self.keys))

    @property
    def is_nested(self) -> bool:
        """Whether the cells are the last item of a listed row, and do not follow a colon or a dash."""
        return self.route[-2] != "rows"

    @property
    def is_bracketed(self) -> bool:
        text = self.holder.span.text
        return text.startswith(("[", "{", "&")) and text.endswith(("]", "}"))

    @property
    def is_fallback(self) -> bool:
        return all(text.lower() == "otherwise" for text in self.key_texts)


class WrittenTable:
    """Raises Unreadable if the table's keys and columns cannot be read. Faulty rows are read as far as they go."""

    def __init__(self, snapshot: Snapshot, name: str, *, in_base: bool = False) -> None:
        self.snapshot, self.name = snapshot, name
        self.catalog = catalog_of(snapshot.files.base() if in_base else snapshot.files)
        if name not in self.catalog.tables:
            raise Unreadable(name, _FAULTY)
        definition = self.catalog.tables[name]
        try:
            self.head = self.catalog.table(name, definition.key.span)
        except (CompileError, AlreadyReported):
            raise Unreadable(name, self._why_unreadable()) from None
        self.parts, self.node = definition.parts, rows_node(definition)
        self.path = definition.key.source.path
        self.route: Steps = ("tables", name)
        self.rows_route: Steps = (*self.route, "rows")
        self.reader = RowReader(self.head, self.catalog)
        self.across = [written(key) for key in self.parts.items("across")]
        self.is_plain_list = is_numbered(self.node)
        self.keys = self.head.keys[:1] if self.across else self.head.keys
        if not self._is_well_shaped():
            raise Unreadable(name, "its rows are not laid out to fit its keys")
        # A grid's one column is repeated under each key along the top.
        self.fields: Sequence[Field] = self.head.stored * (len(self.across) or 1)
        self.columns = self.across or [field.name for field in self.fields]
        self.rows = self._rows()

    @cached_property
    def document(self) -> Document:
        return Document(self.path, self.snapshot.text(self.path))

    @property
    def is_own(self) -> bool:
        return any(file.path == self.path for file in self.snapshot.files.files)

    def mark(self, row: WrittenRow) -> str:
        """Return the text by which a row is known: its keys, or in a plain list its cells."""
        return " / ".join(map(text_of, row.values) if self.is_plain_list else row.key_texts)

    def _why_unreadable(self) -> str:
        key, node = (definition := self.catalog.tables[self.name]).key, definition.node
        errors = [each for each in self.catalog.report.diagnostics if each.severity == "error"]
        own = [
            each
            for each in errors
            if each.span and each.span.source is key.source and key.start <= each.span.start <= node.end
        ]
        return next((each.message for each in (*own, *errors)), _FAULTY)

    def _is_well_shaped(self) -> bool:
        if "across" in self.parts:
            sizes = len(self.head.keys), len(self.head.stored)
            return sizes == (2, 1) and isinstance(self.node, Map) and bool(self.across)
        return len(self.keys) == 1 or not (isinstance(self.node, Map) or self.is_plain_list)

    def _rows(self) -> list[WrittenRow]:
        if isinstance(self.node, Map):
            pairs = enumerate(self.node.pairs)
            return [self._row([key], cells, (*self.rows_route, at)) for at, (key, cells) in pairs]
        if self.is_plain_list:
            return [
                self._row([Scalar(item.source, item.start, item.end, str(at + 1))], item, (*self.rows_route, at))
                for at, item in enumerate(self.node.items)
            ]
        return [self._listed_row(item, (*self.rows_route, at)) for at, item in enumerate(self.node.items)]

    def _listed_row(self, item: Node, route: Steps) -> WrittenRow:
        line = self.reader.listed_line(item) if isinstance(item, Seq) else None
        if line is None or not isinstance(item, Seq):
            raise Unreadable(self.name, f"the row {quoted(written(item))} lacks some of its keys")
        keys, cells = line
        if isinstance(cells, ListedCells) and not isinstance(item, SplitRow):
            skipped = len(item.items) - len(cells.items)
            return WrittenRow(keys, self._padded(cells.items), route, item, "ordered", skipped)
        return self._row(keys, cells, (*route, len(item.items) - 1))

    def _row(self, keys: Sequence[Node], cells: Node, route: Steps) -> WrittenRow:
        if isinstance(cells, Scalar) or self._is_one_cell(cells):
            return WrittenRow(keys, self._padded([cells]), route, cells, "bare")
        if isinstance(cells, Map):
            return WrittenRow(keys, [cells.get(name) for name in self.columns], route, cells, "named")
        return WrittenRow(keys, self._padded(cells.items), route, cells, "ordered")

    def _is_one_cell(self, cells: Node) -> bool:
        if self.across:
            return isinstance(cells, Map)
        try:
            return len(self.fields) == 1 and self.reader.cell_nodes(cells)[0] is cells
        except CompileError:
            return False

    def _padded(self, cells: Sequence[Node]) -> list[Node | None]:
        return [*cells, *[None] * len(self.fields)][: len(self.fields)]
