"""The private function behind `draw(table, …)`."""

from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.literals import annotation
from rulec.codegen.python.operations import fetched
from rulec.codegen.python.source import Function, bracketed, string
from rulec.codegen.python.unit import Unit
from rulec.model.pack import Table
from rulec.model.types import TEXT, ListOf, RowOf


def add_draw(unit: Unit, table: Table) -> None:
    assert table.choice
    top, section = unit.top, unit.tables[table.name]
    emitter = Emitter(unit, (), (), metered=True)

    def make(name: str) -> None:
        section.constants += bracketed(f"{name} = (", list(map(str, table.weights)), ")", packed=True)

    copies = unit.once(("copies", table.name), f"{table.name.upper()}_COPIES", make)
    indexes = emitter.run("_deal", "dice", string(table.name), unit.members(table.choice), copies, "_n", "_without")
    row = fetched(emitter, table.name, "_index").text
    if unit.traced:
        (chosen,), (filled,) = emitter.trace("card", table.name, "_index"), emitter.trace("fetched", table.name, "_row")
        row = f"({chosen}, _row := {row}, {filled})[1]"
    own = [f"_n: {top.outside('int')} = 1", f"_without: {annotation(top, ListOf(TEXT))} = ()"]
    name = unit.reserve(("draw", table.name), f"draw_{table.name}")
    listed = ["*", *own, f"dice: {top.helper('_Meter')}"]
    head = bracketed(f"def {name}(", listed, f") -> {annotation(top, ListOf(RowOf(table.name)))}:")
    section.functions.append(
        Function(head, (), [f"return {emitter.builtin('tuple', f'{row} for _index in {indexes}')}"])
    )
