"""Code that picks a named row by its weight."""

from itertools import accumulate

from rulec.codegen.js.source import Code, bracketed, call
from rulec.codegen.js.unit import Scope, Unit
from rulec.model.pack import Table


def row_numbers(unit: Unit, table: Table, role: str, numbers: list[int]) -> str:
    """Return the name of a constant that has a number for each row."""

    def make(name: str) -> None:
        unit.tables[table.name].constants += bracketed(f"const {name} = [", list(map(str, numbers)), "];", packed=True)

    return unit.once((role, table.name), f"{table.name}_{role}".upper(), make)


def picked_index(scope: Scope, table: Table) -> Code:
    """Return code that rolls for the index of a named row."""
    assert table.choice
    ceilings = row_numbers(scope.unit, table, "ceilings", list(accumulate(table.weights)))
    return call("dice.pick", scope.unit.members(table.choice), ceilings)
