"""Checks a table's formulas: its formula columns, and the `$(…)` in its cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rulec.check.formulas.checker import Checker
from rulec.check.formulas.scope import Binding, Scope
from rulec.check.rules.drafts import read_draft
from rulec.check.rules.steps import check_step
from rulec.check.tables.header import TableHead
from rulec.check.tables.rows import RowReader, holds_text
from rulec.check.types.coercion import by_name, converted
from rulec.check.types.literals import match_fields
from rulec.diagnostics import AlreadyReported, Span
from rulec.model.expressions import Apply, Const, Expr, Var, as_typed, constant, located
from rulec.model.operators import Op
from rulec.model.pack import Column, Row
from rulec.model.types import TEXT, UNKNOWN, Field, ListOf, Record, Type, Value, without_none
from rulec.syntax.formula.parser import parse_text
from rulec.syntax.names import check_name
from rulec.syntax.yaml.nodes import Node, Scalar, Seq

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def read_formula_column(table: TableHead, name: str, catalog: "Catalog") -> Column:
    key, node = next(pair for pair in table.definition.parts.entries("columns") if pair[0].text == name)
    check_name(name, key.span, "a column")
    draft = read_draft(key, node, catalog)
    visible = [*(table.keys if table.choice else ()), *table.stored]
    visible += [
        catalog.column(table, each, use.span).field for each, use in draft.needs.items() if each in table.column_names
    ]
    cells = [Var(field.type, (), field.name, field.label, "cell", span=field.span) for field in visible]
    names = {var.name: Binding(var, var.span, "column") for var in cells}
    step = check_step(Checker(catalog, Scope(names, step=name, later=table.column_names, in_table=True)), draft)
    if step.value.type == UNKNOWN:
        raise AlreadyReported
    type_ = by_name(step.var.type)
    step = replace(
        step, var=replace(step.var, type=type_), value=located(converted(step.value, type_), draft.term.span)
    )
    return Column(Field(name, type_, key.span, None, draft.label, draft.about, draft.type_names), step)


def with_formulas(reader: RowReader, row: Row, nodes: Sequence[Node | None]) -> Row:
    """Check the formulas in a row's text. They see its other cells, and its `name`."""
    head, catalog, stored = reader.head, reader.catalog, reader.head.stored
    worded = [place for place in reader.text_columns if "$(" in str(row.cells[place])]
    known = {field: row.cells[place] for place, field in enumerate(stored) if place not in worded}
    known |= {head.keys[0]: row.keys[0].text} if head.choice else {}
    names = {field.name: Binding(constant(field.type, value), field.span, "column") for field, value in known.items()}
    checker = Checker(catalog, Scope(names, row=(head.name, len(reader.rows)), in_table=True))
    cells, live = list(row.cells), {}
    for place in worded:
        key = row.keys[0]
        node = nodes[place] or Scalar(key.source, key.start, key.end, str(row.cells[place]))
        read = partial(_sentence, catalog, checker, reader.origin(nodes, place))
        expr = checker.attempt(partial(_worded, read, node, stored[place].type, row.cells[place]))
        if isinstance(expr, Const):
            cells[place] = expr.value
        elif expr:
            live[place] = located(expr, node.span)
            if catalog.markup.is_markdown(reader.origin(nodes, place)):
                cells[place] = as_typed(expr)
    return replace(row, cells=tuple(cells), live=live or None)


def _sentence(catalog: "Catalog", checker: Checker, origin: Span, node: Scalar) -> Expr:
    """Check a text that holds `$(…)`. Its marks are read first, so what the formulas give is never Markdown."""
    term = parse_text(node.saying(node.text.rstrip()))
    parts, form = catalog.markup.around(term.parts, origin)
    expr = checker.check(replace(term, parts=list(parts)))
    if form is None:
        return expr
    return replace(expr, markup=form) if isinstance(expr, Apply) else constant(TEXT, form.text)


def _worded(read: Callable[[Scalar], Expr], node: Node | None, type_: Type, value: Value) -> Expr:
    inner = without_none(type_)
    if "$(" not in str(value) or not holds_text(type_) or node is None:
        return constant(type_, value)
    if isinstance(inner, ListOf) and isinstance(node, Seq) and isinstance(value, tuple):
        items = (_worded(read, item, inner.item, part) for item, part in zip(node.items, value, strict=True))
        return Apply(inner, tuple(items), Op.ITEMS)
    if isinstance(inner, Record) and isinstance(value, dict):
        parts = zip(inner.fields, match_fields(node, inner.fields, inner.name, "field"), strict=True)
        args = (_worded(read, part, field.type, value[field.name]) for field, part in parts)
        return Apply(inner, tuple(args), Op.RECORD, names=tuple(value))
    if inner == TEXT and isinstance(node, Scalar):
        return read(node)
    return constant(type_, value)
