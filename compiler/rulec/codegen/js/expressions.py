"""Planned formulas as JavaScript expressions, which throw their dice in the order written."""

from collections.abc import Iterable
from typing import assert_never

from rulec.codegen.js import calls, loops, pools
from rulec.codegen.js.literals import is_too_large, literal
from rulec.codegen.js.operations import operation
from rulec.codegen.js.ranges import Ranges
from rulec.codegen.js.source import Code, Level, conditional
from rulec.codegen.js.unit import Scope, Unit
from rulec.codegen.plan.nodes import Checked, Invoke, Limit, Loop, Scored, SureItem
from rulec.model.expressions import Apply, Const, Expr, Logic, Pool, Var, When, is_op, within
from rulec.model.operators import Op
from rulec.model.types import Field


class Emitter(Scope):
    """Writes the planned formulas of one function. `dice` is a meter there if `metered`.

    A cell of the row that a column belongs to is read from `this`, unless it is given a name in `locals`.
    """

    def __init__(self, unit: Unit, inputs: Iterable[Field], formulas: Iterable[Expr], metered: bool) -> None:
        inside = list(within(*formulas))
        called = [expr.call.target for expr in inside if isinstance(expr, Invoke) and not expr.is_trusted]
        called += [table.name for table in map(unit.effects.fetched_table, inside) if table]
        super().__init__(unit, map(unit.names.function, called) if inside else None)
        self.metered = metered
        self.locals: dict[Var, str] = {}
        self.ranges = Ranges(unit.plan)

    def own_dice(self) -> Code:
        """Return code for the dice that a public function uses, given the `options` that its caller passed."""
        given = self.run("diceIn", "options")
        return self.run("metered", given) if self.metered else given

    def code(self, expr: Expr) -> Code:
        match expr:
            case Const():
                return literal(self, expr.value, expr.type)
            case Var(kind="option"):
                value = self.unit.pack.options[expr.name].value.value
                is_exported = not is_too_large(value)
                return Code(self.unit.names.option(expr.name)) if is_exported else literal(self, value, expr.type)
            case Var():
                return Code(self.locals.get(expr) or f"this.{expr.name}")
            case Apply():
                return operation(self, expr)
            case Logic():
                sign, level = ("&&", Level.AND) if expr.op == "and" else ("||", Level.OR)
                parts = (part.at(level if part.level == level else Level.EQUAL) for part in map(self.code, expr.args))
                return Code(f" {sign} ".join(parts), level)
            case When():
                result = self.code(expr.args[-1])
                for condition, then in reversed(expr.branches):
                    result = conditional(self.code(condition), self.code(then), result)
                return result
            case Loop():
                return loops.listed(self, expr)
            case Pool():
                return pools.faces(self, expr)
            case Scored():
                return pools.scored(self, expr)
            case SureItem(args=(items, place)):
                return Code(f"{self.code(items)}[{self.code(place)} - {expr.back + 1}]")
            case Checked():
                return self._checked(expr)
        assert isinstance(expr, Invoke)
        return calls.invoke(self, expr)

    def borrowed(self, items: Expr) -> Code:
        """Return code for a list that is read and then dropped, so that a table's own array need not be copied."""
        if isinstance(items, Checked) and items.limit is Limit.PASSES and is_op(items.args[0], Op.ROWS):
            return self.run("counted", "dice", self.borrowed(items.args[0]))
        return calls.rows(self, items) if is_op(items, Op.ROWS) else self.code(items)

    def _checked(self, expr: Checked) -> Code:
        (value,) = expr.args
        match expr.limit:
            case Limit.DIGITS:
                return self.code(value)  # Every number is held to its limit as it is worked out.
            case Limit.CHARACTERS:
                return self.run("sizedText", self.code(value))
            case Limit.VALUES if isinstance(value, Loop):
                return loops.collected(self, value)
            case Limit.VALUES:
                return self.run("contained", self.code(value))
            case Limit.PASSES:
                if numbers := loops.numbers_in(value):
                    return self.run("through", "dice", *map(self.code, numbers.args))
                return self.run("counted", "dice", self.code(value))
            case Limit.SCAN:
                return self.run("scanned", "dice", self.code(value))
            case _:
                assert_never(expr.limit)
