"""Picking named rows by their weights: with replacement for a roll, and without for `draw(table, …)`."""

from itertools import accumulate

from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.rows import each_fetched
from rulec.codegen.js.source import Code, Function, bracketed, call, docstring, string
from rulec.codegen.js.unit import Scope, Unit
from rulec.model.pack import Table


def _numbers(unit: Unit, table: Table, role: str, numbers: list[int]) -> str:
    def make(name: str) -> None:
        unit.tables[table.name].constants += bracketed(f"const {name} = [", list(map(str, numbers)), "];", packed=True)

    return unit.once((role, table.name), f"{table.name}_{role}".upper(), make)


def picked_index(scope: Scope, table: Table) -> Code:
    """Return code that rolls for the index of a named row."""
    assert table.choice
    ceilings = _numbers(scope.unit, table, "ceilings", list(accumulate(table.weights)))
    return call("dice.pick", scope.unit.members(table.choice), ceilings)


def add_draw(unit: Unit, table: Table) -> None:
    """Add the private function behind `draw(table, …)`."""
    assert table.choice
    emitter = Emitter(unit, (), (), metered=True)
    count, without, index, indexes = map(emitter.local, ("count", "without", "index", "indexes"))
    copies = _numbers(unit, table, "copies", list(table.weights))
    passed = ["dice", string(table.name), unit.members(table.choice), copies, count, without]
    body = bracketed(f"const {indexes} = {emitter.helper('deal')}(", passed, ");", packed=True)
    body += each_fetched(emitter, table, index, indexes, emitter.trace("card", table.name, index))
    name = unit.reserve(("draw", table.name), f"draw_{table.name}")
    head = f"function {name}({{ _n: {count} = 1, _without: {without} = [] }}, dice) {{"
    doc = docstring(f"Draw from {table.info.title}, without putting cards back.")
    unit.tables[table.name].functions.append(Function([head], doc, body))
