"""A table as its rows, a function that looks one up, and functions that roll on it."""

from collections.abc import Sequence

from rulec.codegen.js.calls import fetched
from rulec.codegen.js.picks import picked_index
from rulec.codegen.js.documentation import documentation
from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.inputs import check_fields, check_inputs, signature
from rulec.codegen.js.lookups import Finder
from rulec.codegen.js.names import camel
from rulec.codegen.js.rows import add_rows, each_fetched, fetching
from rulec.codegen.js.source import Code, Function, arrow, block, bracketed, call, docstring, guarded, string
from rulec.codegen.js.unit import Scope, Unit
from rulec.codegen.meanings import roll_info
from rulec.model.expressions import Apply, Var, term_formula
from rulec.model.operators import Op
from rulec.model.pack import Table
from rulec.model.types import INT

_ROLLS_LOCALS = ("count", "different", "skip", "draw", "index", "indexes")


class TableWriter:
    def __init__(self, unit: Unit, table: Table) -> None:
        self.unit, self.table = unit, table
        self.section = unit.tables[table.name]
        self.is_live = unit.effects.is_live(table)
        add_rows(unit, table)
        self.finder = Finder(unit.top, table)
        self._index = "indexes" if table.match == "all" else "index"
        # A table with a roll is searched from several places, so its search is a function of its own.
        self._search = self._add_search() if table.roll else ""
        self.section.functions.append(self._lookup())
        if table.rollable:
            self.section.functions.append(self._roller())

    def _add_search(self) -> str:
        scope, name = Scope(self.unit, ()), self.unit.private_name(camel(f"find_{self.table.name}"))
        keys = [scope.local(field.name) for field in self.table.keys]
        index = scope.local(self._index)
        body = _returning(self.finder.statements(scope, keys, index), index)
        doc = docstring(f"Return the {'indexes of the rows' if self.table.match == 'all' else 'index of the row'}.")
        self.section.functions.append(Function([f"function {name}({', '.join(keys)}) {{"], doc, body))
        return name

    def _finding(self, scope: Scope, keys: Sequence[str], index: str) -> list[str]:
        if self._search:
            return [f"const {index} = {call(self._search, *keys)};"]
        return self.finder.statements(scope, keys, index)

    def _giving(self, emitter: Emitter, keys: Sequence[str]) -> list[str]:
        """Return the statements that find the row, or the rows, for checked keys and return them."""
        table, index = self.table, emitter.local(self._index)
        lines = self._finding(emitter, keys, index)
        if table.match != "all":
            return [*lines, *self._giving_row(emitter, index, keys)]
        each = emitter.local("index")
        if not self.unit.traced:
            return [*lines, f"return {index}.map({arrow(each, fetched(emitter, table.name, each))});"]
        return [*lines, *each_fetched(emitter, table, each, index, emitter.trace("row", table.name, each, *keys))]

    def _giving_row(self, emitter: Emitter, index: str, keys: Sequence[str]) -> list[str]:
        lines, row = fetching(emitter, self.table, index)
        return [*emitter.trace("row", self.table.name, index, *keys), *lines, f"return {row};"]

    def _lookup(self) -> Function:
        unit, table = self.unit, self.table
        emitter = Emitter(unit, table.keys, (), self.is_live)
        checks, keys = check_inputs(emitter, table.keys, table.name)
        metering = [f"const dice = {emitter.own_dice()};"] if self.is_live else []
        head = signature(unit.top, unit.names.function(table.name), table.keys, self.is_live)
        doc = documentation(unit.pack, table.info, table.keys)
        return Function(head, doc, [*checks, "", *metering, *self._giving(emitter, keys)])

    def _rolling(self, emitter: Emitter, modifier: str) -> tuple[str, str]:
        """Return a statement that rolls the table's dice and adds the modifier, and the local that holds the total."""
        assert self.table.roll
        added = Var(self.table.roll.modifier.type, (), "modifier", "", "input")
        emitter.locals[added] = modifier
        total, *terms = map(term_formula, self.table.roll.terms)
        for term in (*terms, added):
            total = Apply(INT, (total, term), Op.ADD)
        roll = emitter.local("roll")
        return f"const {roll} = {emitter.code(total)};", roll

    def _roller(self) -> Function:
        unit, table = self.unit, self.table
        emitter = Emitter(unit, table.roll_inputs, (), unit.effects.roll_is_metered(table))
        checks, held = check_inputs(emitter, table.roll_inputs, unit.names.python.roller(table.name))
        body = [*checks, "", f"const dice = {emitter.own_dice()};", *emitter.trace("roll", table.name)]
        if table.roll:
            rolling, roll = self._rolling(emitter, held[-1])
            # Looking up a row that holds formulas costs a pass, however it is reached.
            body += [rolling, *(["dice.spend(1);"] if self.is_live else []), *self._giving(emitter, [roll, *held[:-1]])]
        else:
            index = emitter.local("index")
            body += [f"const {index} = {picked_index(emitter, table)};", *self._giving_row(emitter, index, ())]
        head = signature(unit.top, unit.names.roller(table.name), table.roll_inputs)
        return Function(head, documentation(unit.pack, roll_info(table), table.roll_inputs), body)

    def add_rolls(self) -> None:
        """Add the private function behind `rolls(table, n)`."""
        unit, table = self.unit, self.table
        emitter = Emitter(unit, table.roll_inputs, (), metered=True)
        checks, held = check_fields(emitter, table.roll_inputs, "inputs")
        count, different, skip, draw, index, indexes = map(emitter.local, _ROLLS_LOCALS)
        lines = emitter.trace("roll", table.name)
        if table.roll:
            rolling, roll = self._rolling(emitter, held[-1])
            keys = [roll, *held[:-1]]
            lines += [rolling, *self._finding(emitter, keys, index), *emitter.trace("row", table.name, index, *keys)]
        else:
            lines += [f"const {index} = {picked_index(emitter, table)};", *emitter.trace("row", table.name, index)]
        body, kept = [f"const {{ _n: {count}, _different: {different} = false, _skip: {skip} = -1 }} = inputs;"], []
        body += checks
        if unit.traced:
            # A draw that follows one which was not kept is a reroll.
            waiting = emitter.local("waiting")
            body.append(f"let {waiting} = false;")
            lines[:0] = [*guarded(waiting, *emitter.trace("again", table.name)), f"{waiting} = true;"]
            kept = [f"{waiting} = false;"]
        body += block(f"function {draw}()", _returning(lines, index))
        passed = ["dice", string(table.name), count, different, draw, self._available(skip).text, skip]
        body += bracketed(f"const {indexes} = {emitter.helper('drawRows')}(", passed, ");", packed=True)
        body += each_fetched(emitter, table, index, indexes, kept)
        name = unit.reserve(("rolls", table.name), f"rolls_{table.name}")
        doc = docstring(f"Roll several times on {table.info.title}.")
        self.section.functions.append(Function([f"function {name}(inputs, dice) {{"], doc, body))

    def _available(self, skip: str) -> Code:
        """Return code for how many rows can come up, once the row `skip` is left out."""
        reachable = len(self.table.reachable)
        lost = sorted(set(range(len(self.table.rows))) - self.table.reachable)
        skips_none = f"{[-1, *lost]}.includes({skip})" if lost else f"{skip} < 0"
        return Code(f"{skips_none} ? {reachable} : {reachable - 1}")


def _returning(lines: Sequence[str], name: str) -> list[str]:
    """Add a statement that returns a constant. If the last line only defines it, that line returns its value."""
    start = f"const {name} = "
    if lines[-1].startswith(start):
        return [*lines[:-1], f"return {lines[-1].removeprefix(start)}"]
    return [*lines, f"return {name};"]
