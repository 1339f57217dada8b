"""Finds the columns that are written in percentages, so that their values print that way wherever they go."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.definitions import Definition
from rulec.check.tables.header import TableHead, read_head, rows_node
from rulec.check.tables.rows import RowReader
from rulec.check.types.literals import says_none
from rulec.diagnostics import Report
from rulec.model.types import as_percent, is_plain_number
from rulec.syntax.footnotes import split_mark
from rulec.syntax.yaml.nodes import written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def read_head_with_percents(definition: Definition, catalog: "Catalog") -> TableHead:
    head = read_head(definition, catalog)
    # These are the columns that may still be percentages, each with whether one has been seen there.
    columns = {at: False for at, field in enumerate(head.stored) if is_plain_number(field.type)}
    if not columns:
        return head
    # Any fault in the rows is reported when they are read in earnest.
    with catalog.reporting_to(Report()) as trial, trial.recovering():
        reader = RowReader(head, catalog)
        for _, cells in reader.lines(rows_node(definition)):
            nodes = reader.cell_nodes(cells)
            for at in list(columns):
                text = split_mark(written(node))[0] if (node := nodes[at]) else ""
                if text.endswith("%"):
                    columns[at] = True
                elif text != "0" and not says_none(definition.key.saying(text)):
                    del columns[at]
            if not columns:
                break
    fields = enumerate(head.stored)
    stored = (replace(field, type=as_percent(field.type)) if columns.get(at) else field for at, field in fields)
    return replace(head, stored=tuple(stored))
