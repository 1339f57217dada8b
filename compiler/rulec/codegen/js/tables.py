"""A table as its rows, a function that looks one up, and functions that roll on it."""

import re
from collections.abc import Callable, Sequence

from rulec.codegen.js.calls import fetched
from rulec.codegen.js.documentation import documentation
from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.inputs import check_fields, checks, signature, unpack_inputs
from rulec.codegen.js.lookups import Finder
from rulec.codegen.js.names import camel
from rulec.codegen.js.picks import picked_index
from rulec.codegen.js.rows import add_rows, each_fetched, fetching
from rulec.codegen.js.source import Code, Function, arrow, block, bracketed, call, docstring, guarded, string
from rulec.codegen.js.unit import Scope, Unit
from rulec.codegen.meanings import roll_info
from rulec.model.expressions import Apply, Var, term_formula
from rulec.model.operators import Op
from rulec.model.pack import Table
from rulec.model.types import INT, Field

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
        self._add_lookup()
        if table.rollable:
            self._add_roller()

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

    def _add_public(
        self, kind: str, emitter: Emitter, fields: Sequence[Field], work: Callable[[list[str]], list[str]]
    ) -> None:
        """Add the function that looks up or rolls. `work` gives its statements, from the locals of its inputs."""
        unit, table, is_roll = self.unit, self.table, kind == "roll"
        takes_dice, owner = is_roll or self.is_live, unit.names.python.roller(table.name) if is_roll else table.name
        name = unit.names.roller(table.name) if is_roll else unit.names.function(table.name)
        head = signature(unit.top, name, fields, takes_dice)
        doc = documentation(unit.pack, roll_info(table) if is_roll else table.info, fields)
        unpacking, held = unpack_inputs(emitter, fields, owner)
        checking = checks(emitter, fields, held)
        if (kind, table.name) not in unit.table_calls:
            own_dice = [f"const dice = {emitter.own_dice()};"] if takes_dice else []
            self.section.functions.append(Function(head, doc, [*unpacking, *checking, "", *own_dice, *work(held)]))
            return
        private = unit.private_table_function(kind, table.name)
        given = [*held, emitter.run("diceIn", "options")] if takes_dice else held
        # Only the private function converts the inputs, so here they never change.
        unpacking = [re.sub(r"^let \{", "const {", line) for line in unpacking]
        self.section.functions.append(Function(head, doc, [*unpacking, f"return {call(private, *given)};"]))
        metering = [f"dice = {emitter.run('metered', 'dice')};"] if emitter.metered else []
        head = bracketed(f"function {private}(", [*held, "dice"] if takes_dice else held, ") {")
        self.section.functions.append(Function(head, (), [*checking, *metering, *work(held)]))

    def _add_lookup(self) -> None:
        emitter = Emitter(self.unit, self.table.keys, (), self.is_live)
        self._add_public("lookup", emitter, self.table.keys, lambda keys: self._giving(emitter, keys))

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

    def _add_roller(self) -> None:
        table = self.table
        emitter = Emitter(self.unit, table.roll_inputs, (), self.unit.effects.roll_is_metered(table))
        self._add_public("roll", emitter, table.roll_inputs, lambda held: self._rolling_once(emitter, held))

    def _rolling_once(self, emitter: Emitter, held: Sequence[str]) -> list[str]:
        table, body = self.table, emitter.trace("roll", self.table.name)
        if not table.roll:
            index = emitter.local("index")
            return [*body, f"const {index} = {picked_index(emitter, table)};", *self._giving_row(emitter, index, ())]
        rolling, roll = self._rolling(emitter, held[-1])
        # Looking up a row that holds formulas costs a pass, however it is reached.
        body += [rolling, *(["dice.spend(1);"] if self.is_live else [])]
        return [*body, *self._giving(emitter, [roll, *held[:-1]])]

    def add_rolls(self) -> None:
        """Add the private function behind `rolls(table, n)`."""
        unit, table = self.unit, self.table
        emitter = Emitter(unit, table.roll_inputs, (), metered=True)
        checking, held = check_fields(emitter, table.roll_inputs, "inputs")
        count, different, skip, draw, index, indexes = map(emitter.local, _ROLLS_LOCALS)
        lines = emitter.trace("roll", table.name)
        if table.roll:
            rolling, roll = self._rolling(emitter, held[-1])
            keys = [roll, *held[:-1]]
            lines += [rolling, *self._finding(emitter, keys, index), *emitter.trace("row", table.name, index, *keys)]
        else:
            lines += [f"const {index} = {picked_index(emitter, table)};", *emitter.trace("row", table.name, index)]
        body, kept = [f"const {{ _n: {count}, _different: {different} = false, _skip: {skip} = -1 }} = inputs;"], []
        body += checking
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
