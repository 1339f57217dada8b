"""Columns that a house rule adds to a table."""

from collections.abc import Sequence
from dataclasses import replace

from rulec.check.catalog import Catalog
from rulec.check.house_rules.ledger import Editor, as_parts, with_part
from rulec.check.house_rules.row_lines import Line, word
from rulec.check.tables.header import TableHead
from rulec.check.types.declarations import read_field
from rulec.diagnostics import Fault, Report, closest, listing, plural
from rulec.model.types import TEXT, Field, Maybe, Written
from rulec.syntax.yaml.nodes import Map, Node, Scalar

NewColumn = tuple[Scalar, Node]


def new_columns(head: TableHead, change: Map) -> list[NewColumn]:
    """Return the new names under `columns` that say what they hold. Any other is taken for a slip."""
    return [
        (key, node)
        for key, node in change.entries("columns")
        if key.text not in head.column_names
        and any(part in as_parts(node, "type") for part in ("type", "one_of", "formula"))
    ]


def stored_ones(columns: Sequence[NewColumn]) -> list[NewColumn]:
    return [(key, node) for key, node in columns if "formula" not in as_parts(node, "type")]


def with_columns(editor: Editor, parts: Map, change: Map, columns: Sequence[NewColumn]) -> Map:
    """Return the table's definition with the new columns last. A table with no `columns` keeps its `result`."""
    for key, node in columns:
        if editor.may(("columns", key.text), f"the column `{key.text}`", key, node):
            editor.note("setting", key, "columns", None, node, key.text)
        at = change.key("columns")
        old = parts.get("columns") or Map(at.source, at.start, at.end, [(word(at, "result"), word(at, "text"))])
        assert isinstance(old, Map)
        parts = with_part(parts, parts.key("columns") if "columns" in parts else at, with_part(old, key, node))
    return parts


def widened(head: TableHead, columns: Sequence[NewColumn]) -> TableHead:
    """Return a head by which to tell a row's cells apart. Their values are read later, with the merged table."""
    if "across" in head.definition.parts:
        hint = "Make a table of its own for these values, or use `replace`."
        raise Fault("shape", f"`{head.name}` is a grid, so it has only one written column", columns[0][0].span, hint)
    fields = tuple(Field(key.text, TEXT, key.span, Written("", "")) for key, _ in columns)
    return replace(
        head, stored=head.stored + fields, column_names=(*head.column_names, *(each.name for each in fields))
    )


def check_filled(head: TableHead, column: NewColumn, lacking: Sequence[Line], catalog: Catalog) -> None:
    """Refuse a new column that has no default, if some rows have no cell for it."""
    key, node = column
    field = None
    # Its type may be one that the house rule defines. The merged table's own check then finds what is lacking.
    with catalog.reporting_to(Report()) as trial, trial.recovering():
        field = read_field(key, node, catalog, prose=False)
    if lacking and field and not field.default and not isinstance(field.type, Maybe):
        rows = f"{plural(len(lacking), 'row')}: {listing(line.label for line in lacking)}"
        hint = f"Give the column a `default`, or fill it in: `rows: {{{lacking[0].label}: {{{key.text}: …}}}}`."
        if len(lacking[0].keys) > 1:
            hint = f"Give the column a `default`, or fill it in under `rows`, with `{{{key.text}: …}}` after the keys."
        if meant := closest(key.text, head.column_names):
            hint += f" To change the column `{meant}`, spell it so."
        raise Fault("shape", f"the new column `{key.text}` has no value in {rows}", key.span, hint)
