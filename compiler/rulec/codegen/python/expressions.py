"""Planned formulas as Python expressions, which throw their dice in the order written."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import assert_never

from rulec.codegen.plan.nodes import Checked, Invoke, Limit, Loop, Scored, SureItem
from rulec.codegen.python import dice
from rulec.codegen.python.inputs import positional_count
from rulec.codegen.python.literals import class_of, literal
from rulec.codegen.python.names import attribute
from rulec.codegen.python.operations import operation
from rulec.codegen.python.source import Code, Level, call, conditional
from rulec.codegen.python.unit import Scope, Unit
from rulec.model.expressions import Apply, Const, Expr, Logic, Pool, Var, When, is_op, within
from rulec.model.operators import Op
from rulec.model.types import Field, Numeric, Record, is_whole


class Emitter(Scope):
    """Writes the planned formulas of one function. `dice` is a meter there if `metered`."""

    def __init__(self, unit: Unit, inputs: Iterable[Field], formulas: Iterable[Expr], metered: bool) -> None:
        inside = list(within(*formulas))
        calls = [attribute(expr.call.target) for expr in inside if isinstance(expr, Invoke)]
        calls += [attribute(table.name) for table in map(unit.effects.fetched_table, inside) if table]
        super().__init__(unit, {"dice", "self", *(attribute(field.name) for field in inputs)}, calls)
        self.metered = metered
        self.locals: dict[Var, str] = {}
        # The fields of a step that was unpacked from a tuple each have a local of their own.
        self.fields: dict[tuple[Expr, str], str] = {}
        unit.style.read(inside)

    def own_dice(self) -> Code:
        """Return code for the dice that a public function uses, given the `dice` that its caller passed."""
        return (
            self.run("_metered", "dice") if self.metered else Code(f"dice or {self.helper('_SHARED_DICE')}", Level.OR)
        )

    def code(self, expr: Expr) -> Code:
        match expr:
            case Const(value=Fraction() as value) if value.denominator > 1:
                return Code(self.unit.fraction(value))
            case Const():
                return literal(self, expr.value, expr.type)
            case Var(kind="option"):
                return Code(self.own(self.unit.names.option(expr.name)))
            case Var():
                return Code(self.locals.get(expr) or f"self.{attribute(expr.name)}")
            case Apply():
                return operation(self, expr)
            case Logic():
                level = Level.AND if expr.op == "and" else Level.OR
                parts = (part.at(level if part.level == level else Level.NOT) for part in map(self.code, expr.args))
                return Code(f" {expr.op} ".join(parts), level)
            case When():
                result = self.code(expr.args[-1])
                for condition, then in reversed(expr.branches):
                    result = conditional(self.code(condition), self.code(then), result)
                return result
            case Loop():
                return self.builtin("tuple", f"[{self.generator(expr)}]")
            case Pool():
                return self.builtin("tuple", dice.faces(self, expr)) if dice.is_plain(expr) else dice.faces(self, expr)
            case Scored():
                return dice.scored(self, expr)
            case SureItem(args=(items, place)):
                return Code(f"{self.code(items)}[{self.code(place)} - {expr.back + 1}]")
            case Checked():
                return self._checked(expr)
        assert isinstance(expr, Invoke)
        if record := self.unit.tuple_result(expr):
            return call(class_of(self, record), f"*{self.invoke(expr)}")
        return self.invoke(expr)

    def generator(self, loop: Loop) -> str:
        source = self.iterable(loop.args[0])
        name = self.locals[loop.item] = self.local(loop.item.name)
        body, *tests = [self.code(arg) for arg in loop.args[1:]]
        self.release(name)
        return f"{body} for {name} in {source}" + "".join(f" if {test.at(Level.OR)}" for test in tests)

    def iterable(self, items: Expr) -> Code:
        """Return code for a list that is only looped over, so that a range or a pool need not become a tuple."""
        is_counted = isinstance(items, Checked) and items.limit is Limit.PASSES
        source = items.args[0] if is_counted else items
        if is_op(source, Op.RANGE) and isinstance(source.args[0].type, Numeric):
            low, high = map(self.code, source.args)
            if is_counted:
                return self.run("_through", "dice", low, high)
            return self.builtin("range", low, f"{high.at(Level.SUM)} + 1")
        code = dice.faces(self, source) if isinstance(source, Pool) else self.code(source)
        return self.run("_counted", "dice", code) if is_counted else code

    def _checked(self, expr: Checked) -> Code:
        (value,) = expr.args
        match expr.limit:
            case Limit.DIGITS:
                return self.run("_sized" if is_whole(expr.type) else "_sized_fraction", self.code(value))
            case Limit.CHARACTERS:
                return self.run("_sized_text", self.code(value))
            case Limit.VALUES if isinstance(value, Loop):
                return self.run("_collected", self.generator(value))
            case Limit.VALUES:
                return self.run("_contained", self.code(value))
            case Limit.PASSES:
                return self.builtin("tuple", self.iterable(expr))
            case Limit.SCAN:
                return self.run("_scanned", "dice", self.code(value))
            case _:
                assert_never(expr.limit)

    def arguments(self, names: Sequence[str], args: Sequence[Expr], in_order: Sequence[str]) -> list[str]:
        """Values go by position for as long as they follow the names `in_order`, and after that by name."""
        return [
            f"{self.code(arg)}"
            if names[: place + 1] == in_order[: place + 1]
            else f"{attribute(name)}={self.code(arg)}"
            for place, (name, arg) in enumerate(zip(names, args, strict=True))
        ]

    def invoke(self, expr: Invoke) -> Code:
        """Return the call itself. That of a rule's private function may give a tuple in place of a record."""
        unit, kind, target = self.unit, expr.call.kind, expr.call.target
        if kind == "rolls":
            skip = [] if expr.call.skip is None else [f"_skip={expr.call.skip}"]
            function = unit.reserve(("rolls", target), f"rolls_{target}")
            return call(function, *self.arguments(expr.names, expr.args, ()), *skip, "dice=dice")
        if kind == "draw":
            function = unit.reserve(("draw", target), f"draw_{target}")
            cards = call(function, *self.arguments(expr.names, expr.args, ()), "dice=dice")
            return cards if "_n" in expr.names else Code(f"{cards}[0]")
        if kind == "rule":
            function, fields = unit.names.function(target), unit.pack.rules[target].inputs
        elif kind == "lookup":
            function, fields = unit.names.function(target), unit.pack.tables[target].keys
        elif unit.plan.shortcuts and (row := dice.picked_row(self, unit.pack.tables[target])):
            return row
        else:
            function, fields = unit.names.roller(target), unit.pack.tables[target].roll_inputs
        names = tuple(field.name for field in fields)
        if expr.is_trusted:
            passed = ["dice" if expr.names == names else "dice=dice"] if expr.takes_dice else []
            return call(unit.private_function(target), *self.arguments(expr.names, expr.args, names), *passed)
        given = self.arguments(expr.names, expr.args, names[: positional_count(fields)])
        return call(self.own(function), *given, *(["dice=dice"] if expr.takes_dice else []))

    def field(self, expr: Apply) -> Code:
        (owner,) = expr.args
        if name := self.fields.get((owner, expr.name)):
            return Code(name)
        if isinstance(owner, Invoke) and isinstance(record := self.unit.tuple_result(owner), Record):
            return Code(f"{self.invoke(owner)}[{[field.name for field in record.fields].index(expr.name)}]")
        return Code(f"{self.code(owner).at(Level.ATOM)}.{attribute(expr.name)}")
