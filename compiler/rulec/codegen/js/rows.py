"""A table's rows: those that are written out, those whose text holds formulas, and the class for formula columns."""

import re
from collections.abc import Sequence

from rulec.codegen.js.calls import fetched
from rulec.codegen.js.documentation import echo
from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.literals import is_too_large, literal, literals, row_class, row_of
from rulec.codegen.js.source import (
    Code,
    arrow,
    block,
    bracketed,
    comment,
    docstring,
    entry,
    indented,
    object_of,
    string,
)
from rulec.codegen.js.unit import Unit
from rulec.model.expressions import Assign
from rulec.model.pack import Row, Table
from rulec.model.types import NONE, ListOf, Maybe, Record, RowOf, without_none

_DICE = re.compile(r"\bdice(\.\w+\(|[,)]| })")


def add_rows(unit: Unit, table: Table) -> None:
    """Add the array of the table's rows, and all that it takes to make them."""
    kind = _class(unit, table) if row_class(unit.top, table) else []
    rows = [f"const {unit.names.rows(table.name)} = [", *indented(_written_rows(unit, table))]
    # A formula may already have asked for a constant that is made from the rows, so they go first.
    unit.tables[table.name].constants[:0] = [*kind, *rows, f"].map({unit.top.helper('frozen')});"]
    if unit.effects.is_live(table):
        _add_live_rows(unit, table)


def fetching(emitter: Emitter, table: Table, index: str) -> tuple[list[str], str]:
    """Return any statements that fetch the row at an index, and then code for the row."""
    code = fetched(emitter, table.name, index).text
    if not emitter.unit.traced:
        return [], code
    row = emitter.local("row")
    return [f"const {row} = {code};", *emitter.trace("fetched", table.name, row)], row


def each_fetched(emitter: Emitter, table: Table, index: str, indexes: str, first: Sequence[str]) -> list[str]:
    """Return statements that give a list of rows. Each is fetched, after the statements `first`, as its index comes."""
    rows = emitter.local("rows")
    lines, row = fetching(emitter, table, index)
    loop = block(f"for (const {index} of {indexes})", [*first, *lines, f"{rows}.push({row});"])
    return [f"const {rows} = [];", *loop, f"return {rows};"]


def _written_rows(unit: Unit, table: Table) -> list[str]:
    top = unit.top
    columns = [[f"name: {string(row.keys[0].text)}" for row in table.rows]] if table.choice else []
    for place, field in enumerate(table.stored):
        key = entry(field.name, "")
        columns.append([key + cell for cell in literals(top, [row.cells[place] for row in table.rows], field.type)])
    start, end = (f"new {kind}({{ ", " })") if (kind := row_class(top, table)) else ("{ ", " }")
    lines = []
    for row, *cells in zip(table.rows, *columns, strict=True):
        text = f"{start}{', '.join(cells)}{end}"
        if "whole(" in text and is_too_large(row.cells):
            text = _row(unit, table, row, {}).text
        lines.append(f"{text}," if table.choice else f"{text}, {comment(row.label)}")
    return lines


def _row(unit: Unit, table: Table, row: Row, worked: dict[int, Code]) -> Code:
    """Return code for a row, given code for those of its cells that are `worked` out."""
    top = unit.top
    cells: list[tuple[str, object]] = [("name", string(row.keys[0].text))] if table.choice else []
    late = []
    for place, (cell, field) in enumerate(zip(row.cells, table.stored, strict=True)):
        code = worked.get(place) or literal(top, cell, field.type)
        if place not in worked and is_too_large(cell):
            late.append((field.name, arrow("", code)))
            code = Code("null")
        cells.append((field.name, code))
    if late and _hides_to_json(table):
        return Code(f"new {row_class(top, table)}({object_of(cells)}, {object_of(late)})")
    made = row_of(top, table, object_of(cells))
    return top.run("withLateCells", made, object_of(late)) if late else made


def _hides_to_json(table: Table) -> bool:
    """Say whether a column takes the name of the method that would give JSON the table's formula columns."""
    return any(column.formula for column in table.columns) and any(field.name == "toJSON" for field in table.fields)


def _add_live_rows(unit: Unit, table: Table) -> None:
    planned = unit.plan.formulas_of(table)
    emitter = Emitter(unit, (), planned.values(), metered=True)
    lines = []
    for index, row in enumerate(table.rows):
        if row.live:
            worked = {place: emitter.code(planned[formula]) for place, formula in row.live.items()}
            made = _row(unit, table, row, worked)
            lines.append(f"[{index}, {arrow('dice' if _uses_dice(made) else '', made)}],")
    unit.tables[table.name].constants += [
        f"const {unit.names.live_rows(table.name)} = new Map([",
        *indented(lines),
        "]);",
    ]


def _uses_dice(code: Code) -> bool:
    return bool(_DICE.search(code.text))


def _class(unit: Unit, table: Table) -> list[str]:
    top = unit.top
    formulas = [column.formula for column in table.columns if column.formula]
    columns = unit.private_name(f"{table.name}_columns".upper())
    listed = bracketed(f"const {columns} = [", [string(field.name) for field in table.fields], "];", packed=True)
    kept = {each: f"#{each.var.name}Value" for each in formulas}
    taken, making = "cells", [f"super(cells, {columns});"]
    if _hides_to_json(table):
        taken = "cells, late"
        making.append(f"{top.run('showFormulaColumns', 'this', columns, 'late')};")
    body = [*(f"{name};" for name in kept.values()), "", *block(f"constructor({taken})", making)]
    for formula, name in kept.items():
        body += ["", *_getter(unit, table, formula, f"this.{name}")]
    head = f"class {row_class(top, table)} extends {top.helper('FormulaRow')}"
    return [*listed, "", *docstring(f"A row of {table.info.title}."), *block(head, body), ""]


def _getter(unit: Unit, table: Table, formula: Assign, kept: str) -> Sequence[str]:
    """Write a column that is worked out when it is first read, and then kept."""
    value, name, type_ = unit.plan.formulas_of(table)[formula.value], formula.var.name, formula.var.type
    emitter = Emitter(unit, (), [value], unit.effects.are_metered([formula.value]))
    code = emitter.code(value)
    if isinstance(without_none(type_), (ListOf, Record, RowOf)):
        code = emitter.run("frozen", code)
    if emitter.metered or isinstance(type_, Maybe) or type_ == NONE:
        meter = [f"const dice = {emitter.run('metered', 'null')};"] if emitter.metered and _uses_dice(code) else []
        body = [*block(f"if ({kept} === undefined)", [*meter, f"{kept} = {code};"]), f"return {kept};"]
    else:
        body = [f"return ({kept} ??= {code});"]
    # A class may have no getter that is plainly called `constructor`.
    spelled = name if name.isidentifier() and name != "constructor" else f"[{string(name)}]"
    return [*echo(formula), *block(f"get {spelled}()", body)]
