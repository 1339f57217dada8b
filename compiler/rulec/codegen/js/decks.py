"""The private function behind `draw(table, …)`."""

from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.picks import row_numbers
from rulec.codegen.js.rows import each_fetched
from rulec.codegen.js.source import Function, bracketed, docstring, string
from rulec.codegen.js.unit import Unit
from rulec.model.pack import Table


def add_draw(unit: Unit, table: Table) -> None:
    assert table.choice
    emitter = Emitter(unit, (), (), metered=True)
    count, without, index, indexes = map(emitter.local, ("count", "without", "index", "indexes"))
    copies = row_numbers(unit, table, "copies", list(table.weights))
    passed = ["dice", string(table.name), unit.members(table.choice), copies, count, without]
    body = bracketed(f"const {indexes} = {emitter.helper('deal')}(", passed, ");", packed=True)
    body += each_fetched(emitter, table, index, indexes, emitter.trace("card", table.name, index))
    name = unit.reserve(("draw", table.name), f"draw_{table.name}")
    head = f"function {name}({{ _n: {count} = 1, _without: {without} = [] }}, dice) {{"
    doc = docstring(f"Draw from {table.info.title}, without putting cards back.")
    unit.tables[table.name].functions.append(Function([head], doc, body))
