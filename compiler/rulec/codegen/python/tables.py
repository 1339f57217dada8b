"""A table as its rows, a function that looks one up, and functions that roll on it."""

from collections.abc import Sequence
from itertools import accumulate

from rulec.codegen.python.dice import written_total
from rulec.codegen.python.direct_index import shortcut
from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import check_inputs, parameters, signature
from rulec.codegen.python.literals import annotation, literal, literals
from rulec.codegen.python.lookups import Finder
from rulec.codegen.python.operations import fetched
from rulec.codegen.python.rules import documentation
from rulec.codegen.python.source import Code, Function, Level, bracketed, call, comment, docstring, infix, string
from rulec.codegen.python.unit import Unit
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
        top, table = self.unit.top, self.table
        cells = [
            emitter.code(row.live[place]) if row.live and place in row.live else literal(top, cell, field.type)
            for place, (cell, field) in enumerate(zip(row.cells, table.stored, strict=True))
        ]
        return call(self._row_class, *([string(row.keys[0].text)] if table.choice else []), *cells).text

    def _add_live_rows(self) -> None:
        top, table = self.unit.top, self.table
        emitter = Emitter(self.unit, (), table.live_formulas, metered=True)
        name = self.unit.once(("live", table.name), f"{table.name.upper()}_LIVE", lambda _: None)
        maker = f"{top.outside('Callable')}[[{top.helper('Meter')}], {self._row_class}]"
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
        doc = documentation(table.info, () if table.choice else table.keys)
        direct = shortcut(emitter, table, self.finder)
        return Function(head, doc, [*direct, *checks, *emitter.prepare_dice(), *found, f"return {result}"])

    def _pick(self) -> Code:
        unit, table = self.unit, self.table
        assert table.choice

        def make(name: str) -> None:
            ceilings = list(map(str, accumulate(table.weights)))
            self.section.constants += bracketed(f"{name} = (", ceilings, ")", packed=True)

        ceilings = unit.once(("ceilings", table.name), f"{table.name.upper()}_CEILINGS", make)
        return call("dice.pick", unit.members(table.choice), ceilings)

    def _total(self, emitter: Emitter, modifier: str) -> Code:
        assert self.table.roll
        return infix(written_total(emitter, self.table.roll.terms), "+", Code(modifier), Level.SUM)

    def _roller(self) -> Function:
        unit, table = self.unit, self.table
        emitter, checks, held = self._emitter(table.roll_inputs, unit.effects.roll_is_metered(table))
        body = [*checks, *emitter.prepare_dice(draws=True), *emitter.trace("roll", table.name)]
        if table.roll:
            keys = [f"{key}={key}" for key in held[:-1]]
            lookup = emitter.own(unit.names.function(table.name))
            result = call(lookup, self._total(emitter, held[-1]), *keys, *["dice=dice"] * self.is_live)
        else:
            body.append(f"index = {self._pick()}")
            result = self._fetch(emitter, "index", ())
        head = signature(unit.top, unit.names.roller(table.name), table.roll_inputs, table.result_type)
        doc = docstring(f"Roll {f'{table.roll.text} ' if table.roll else ''}on {table.info.title}.")
        return Function(head, doc, [*body, f"return {result}"])

    def add_rolls(self) -> None:
        """The private function behind `rolls(table, n)`."""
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
            draw += [f"{index} = {self._pick()}", *emitter.trace("row", table.name, index)]
        lost = sorted(set(range(len(table.rows))) - table.reachable)
        available = f"{len(table.reachable)} - (_skip not in {(-1, *lost)})"
        indexes = emitter.run("draw_rows", "dice", string(table.name), "_n", "_different", "_draw", available, "_skip")
        row = fetched(emitter, table.name, "_index").text
        if unit.traced:
            row = f"(_row := {row}, {emitter.trace('fetched', table.name, '_row')[0]})[0]"
        body = [*checks, "", f"def _draw() -> {emitter.outside('int')}:"]
        body += [f"    {line}" for line in (*draw, f"return {index}")]
        body += ["", f"return {emitter.builtin('tuple', f'{row} for _index in {indexes}')}"]
        own = [f"_n: {whole}", f"_different: {top.outside('bool')} = False", f"_skip: {whole} = -1"]
        listed = ["*", *own, *parameters(top, table.roll_inputs), f"dice: {top.helper('Meter')}"]
        name = unit.once(("rolls", table.name), f"rolls_{table.name}", lambda _: None)
        head = bracketed(f"def {name}(", listed, f") -> {annotation(top, ListOf(RowOf(table.name)))}:")
        self.section.functions.append(Function(head, (), body))
