"""Reads single cells of a table's named rows, for values that name a row before the whole table is checked."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from rulec.check.tables.header import TableHead, rows_node, split_names
from rulec.check.tables.rows import RowReader
from rulec.check.types.literals import read_field_value
from rulec.check.types.row_names import RowNames
from rulec.diagnostics import AlreadyReported, Report
from rulec.model.types import Value
from rulec.syntax.yaml.nodes import Node

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


class NamedRows:
    """A fault in a row is left for the table's own check to report."""

    def __init__(self, head: TableHead, catalog: "Catalog") -> None:
        self._reader, self._rows = RowReader(head, catalog), dict[str, Node]()
        with catalog.reporting_to(Report()) as trial, trial.recovering():
            for keys, cells in self._reader.lines(rows_node(head.definition)):
                self._rows |= {name.text.strip(): cells for name in split_names(keys[0])}

    def cells(self, row: str, columns: Collection[str]) -> dict[str, Value]:
        reader = self._reader
        if row in self._rows:
            with Report().recovering():
                pairs = zip(reader.head.stored, reader.cell_nodes(self._rows[row]), strict=True)
                rows = RowNames(reader.catalog)
                return {
                    field.name: read_field_value(node, field, rows) for field, node in pairs if field.name in columns
                }
        raise AlreadyReported
