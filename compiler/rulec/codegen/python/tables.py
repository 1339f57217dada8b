"""A table as its rows, a function that looks one up, and functions that roll on it."""

from collections.abc import Sequence

from rulec.codegen.meanings import roll_info
from rulec.codegen.python.dice import picked_index
from rulec.codegen.python.direct_index import direct_lookup
from rulec.codegen.python.documentation import documentation
from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import check_inputs, parameters, signature
from rulec.codegen.python.literals import annotation, literal, literals
from rulec.codegen.python.lookups import Finder
from rulec.codegen.python.operations import fetched
from rulec.codegen.python.source import Code, Function, Level, bracketed, call, comment, infix, string
from rulec.codegen.python.unit import Unit
from rulec.model.expressions import term_formula
from rulec.model.pack import Row, Table
from rulec.model.types import Field, ListOf, RowOf


class TableWriter:
    def __init__(self, unit: Unit, table: Table) -> None:
        self.unit, self.table = unit, table
        self.section = unit.tables[table.name]
        self.is_live = unit.effects.is_live(table)
        self._row_class = unit.names.row_class(table.name)
        rows = self._written_rows()
        kind = annotation(unit.top, ListOf(RowOf(table.name)))
        self.section.constants[:0] = [f"{unit.names.rows(table.name)}: {kind} = (", *rows, ")"]
        self.finder = Finder(unit.top, table)
        if self.is_live:
            self._add_live_rows()
        self.section.functions.append(self._lookup())
        if table.rollable:
            self.section.functions.append(self._roller())

    def _written_rows(self) -> list[str]:
        table, start = self.table, f"    {self._row_class}("
        columns = [
            literals(self.unit.top, [row.cells[place] for row in table.rows], field.type)
            for place, field in enumerate(table.stored)
        ]
        if table.choice:
            names = [string(row.keys[0].text) for row in table.rows]
            return [f"{start}{', '.join(cells)})," for cells in zip(names, *columns, strict=True)]
        lines = zip(table.rows, *columns, strict=True)
        return [f"{start}{', '.join(cells)}),  {comment(row.label)}" for row, *cells in lines]

    def _row(self, row: Row, emitter: Emitter) -> str:
        top, table, planned = self.unit.top, self.table, self.unit.plan.formulas_of(self.table)
        cells = [
            emitter.code(planned[row.live[place]]) if row.live and place in row.live else literal(top, cell, field.type)
            for place, (cell, field) in enumerate(zip(row.cells, table.stored, strict=True))
        ]
        return call(self._row_class, *([string(row.keys[0].text)] if table.choice else []), *cells).text

    def _add_live_rows(self) -> None:
        top, table = self.unit.top, self.table
        emitter = Emitter(self.unit, (), self.unit.plan.formulas_of(table).values(), metered=True)
        name = self.unit.names.live_rows(table.name)
        maker = f"{top.outside('Callable')}[[{top.helper('_Meter')}], {self._row_class}]"
        rows = [f"    {at}: lambda dice: {self._row(row, emitter)}," for at, row in enumerate(table.rows) if row.live]
        self.section.constants += [f"{name}: {top.outside('dict')}[{top.outside('int')}, {maker}] = {{", *rows, "}"]

    def _emitter(self, inputs: Sequence[Field], metered: bool) -> tuple[Emitter, list[str], list[str]]:
        emitter = Emitter(self.unit, inputs, (), metered)
        return emitter, *check_inputs(emitter, inputs)

    def _fetch(self, emitter: Emitter, index: str, keys: Sequence[str]) -> Code:
        row = fetched(emitter, self.table.name, index)
        if not self.unit.traced:
            return row
        (chosen,) = emitter.trace("row", self.table.name, index, *keys)
        return Code(f"({chosen}, _row := {row}, {emitter.trace('fetched', self.table.name, '_row')[0]})[1]")

    def _lookup(self) -> Function:
        table = self.table
        emitter, checks, keys = self._emitter(table.keys, self.is_live)
        index = emitter.local("indexes" if table.match == "all" else "index")
        found = self.finder.statements(emitter, keys, index)
        if table.match == "all":
            result = emitter.builtin("tuple", f"{self._fetch(emitter, '_index', keys)} for _index in {index}")
        else:
            result = self._fetch(emitter, index, keys)
        head = signature(self.unit.top, self.unit.names.function(table.name), table.keys, table.result_type)
        doc = documentation(self.unit.pack, table.info, table.keys)
        metering = [f"dice = {emitter.own_dice()}"] if self.is_live else []
        direct = direct_lookup(emitter, table, self.finder)
        return Function(head, doc, [*direct, *checks, *metering, *found, f"return {result}"])

    def _total(self, emitter: Emitter, modifier: str) -> Code:
        """Return code for the total of the table's roll."""
        assert self.table.roll
        total, *terms = (emitter.code(term_formula(term)) for term in self.table.roll.terms)
        for term in (*terms, Code(modifier)):
            total = infix(total, "+", term, Level.SUM)
        return total

    def _roller(self) -> Function:
        unit, table = self.unit, self.table
        emitter, checks, held = self._emitter(table.roll_inputs, unit.effects.roll_is_metered(table))
        body = [*checks, f"dice = {emitter.own_dice()}", *emitter.trace("roll", table.name)]
        if table.roll:
            keys = [f"{key}={key}" for key in held[:-1]]
            lookup = emitter.own(unit.names.function(table.name))
            result = call(lookup, self._total(emitter, held[-1]), *keys, *(["dice=dice"] if self.is_live else []))
        else:
            body.append(f"index = {picked_index(emitter, table)}")
            result = self._fetch(emitter, "index", ())
        head = signature(unit.top, unit.names.roller(table.name), table.roll_inputs, table.result_type)
        doc = documentation(unit.pack, roll_info(table), table.roll_inputs)
        return Function(head, doc, [*body, f"return {result}"])

    def add_rolls(self) -> None:
        """Add the private function behind `rolls(table, n)`."""
        unit, table, top = self.unit, self.table, self.unit.top
        emitter, checks, held = self._emitter(table.roll_inputs, metered=True)
        whole, index = top.outside("int"), emitter.local("index")
        draw = emitter.trace("roll", table.name)
        if table.roll:
            roll = emitter.local("roll")
            draw.append(f"{roll} = {self._total(emitter, held[-1])}")
            draw += self.finder.statements(emitter, [roll, *held[:-1]], index)
            draw += emitter.trace("row", table.name, index, roll, *held[:-1])
        else:
            draw += [f"{index} = {picked_index(emitter, table)}", *emitter.trace("row", table.name, index)]
        lost = sorted(set(range(len(table.rows))) - table.reachable)
        available = f"{len(table.reachable)} - (_skip not in {(-1, *lost)})"
        indexes = emitter.run("_draw_rows", "dice", string(table.name), "_n", "_different", "_draw", available, "_skip")
        row = fetched(emitter, table.name, "_index").text
        if unit.traced:
            row = f"(_row := {row}, {emitter.trace('fetched', table.name, '_row')[0]})[0]"
        body = [*checks, "", f"def _draw() -> {emitter.outside('int')}:"]
        body += [f"    {line}" for line in (*draw, f"return {index}")]
        body += ["", f"return {emitter.builtin('tuple', f'{row} for _index in {indexes}')}"]
        own = [f"_n: {whole}", f"_different: {top.outside('bool')} = False", f"_skip: {whole} = -1"]
        listed = ["*", *own, *parameters(top, table.roll_inputs), f"dice: {top.helper('_Meter')}"]
        name = unit.reserve(("rolls", table.name), f"rolls_{table.name}")
        head = bracketed(f"def {name}(", listed, f") -> {annotation(top, ListOf(RowOf(table.name)))}:")
        self.section.functions.append(Function(head, (), body))
