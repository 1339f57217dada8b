"""Formulas as Python expressions, which roll their dice in the order written."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from rulec.codegen.python import dice
from rulec.codegen.python.inputs import positional_count
from rulec.codegen.python.literals import literal
from rulec.codegen.python.names import attribute
from rulec.codegen.python.operations import OPERATIONS
from rulec.codegen.python.source import Code, Level, call, conditional
from rulec.codegen.python.unit import Scope, Unit
from rulec.model.effects import can_double
from rulec.model.expressions import Apply, Call, Const, Each, Expr, Logic, Pool, Var, When, is_op, within
from rulec.model.operators import Op
from rulec.model.types import TEXT, Field, ListOf, Numeric, without_none


class Emitter(Scope):
    """Writes the formulas of one function. `dice` is a meter there if `metered`."""

    def __init__(self, unit: Unit, inputs: Iterable[Field], formulas: Iterable[Expr], metered: bool) -> None:
        inside = list(within(*formulas))
        calls = [attribute(expr.target) for expr in inside if isinstance(expr, Call)]
        calls += [attribute(table.name) for table in map(unit.effects.fetched_table, inside) if table]
        super().__init__(unit, {"dice", "self", *(attribute(field.name) for field in inputs)}, calls)
        self.metered = metered
        self.locals: dict[Var, str] = {}
        self._draws = any(isinstance(expr, Pool) for expr in inside)
        self._has_small_pool = any(map(dice.is_small_total, inside))
        self.has_random = False
        self._loops = 0

    def prepare_dice(self, draws: bool = False) -> list[str]:
        if self.metered:
            return [f"dice = {self.run('metered', 'dice')}"]
        lines = [f"dice = dice or {self.helper('SHARED_DICE')}"] if draws or self._draws else []
        self.has_random = self._has_small_pool
        return [*lines, f"{dice.RANDOM} = dice._unwatched"] if self.has_random else lines

    @contextmanager
    def looping(self) -> Iterator[None]:
        self._loops += 1
        yield
        self._loops -= 1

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
                code = OPERATIONS[expr.op](self, expr)
                return self.run("contained", code) if can_double(expr) else code
            case Logic():
                level = Level.AND if expr.op == "and" else Level.OR
                inner = [self.code(arg) for arg in expr.args]
                parts = (part.at(level if part.level == level else Level.NOT) for part in inner)
                return Code(f" {expr.op} ".join(parts), level)
            case When():
                result = self.code(expr.args[-1])
                for condition, then in reversed(expr.branches):
                    result = conditional(self.code(condition), self.code(then), result)
                return result
            case Each():
                is_bulky = can_double(expr) or without_none(expr.args[1].type) == TEXT
                generator = self.generator(expr)
                return self.run("collected", generator) if is_bulky else self.builtin("tuple", generator)
            case Pool():
                return dice.faces(self, expr)
        assert isinstance(expr, Call)
        return self._call(expr)

    def generator(self, each: Each) -> str:
        source = self.counted(each.args[0])
        name = self.locals[each.item] = self.local(each.item.name)
        with self.looping():
            body, *tests = [self.code(arg) for arg in each.args[1:]]
        self.release(name)
        return f"{body} for {name} in {source}" + "".join(f" if {test.at(Level.OR)}" for test in tests)

    def counted(self, source: Expr, lazily: bool = False) -> Code:
        """What a loop goes through, with its passes counted. A range is never made into a list."""
        if is_op(source, Op.RANGE) and isinstance(source.args[0].type, Numeric):
            low, high = map(self.code, source.args)
            if not lazily:
                return self.run("through", "dice", low, high)
            items = self.builtin("range", low, f"{high.at(Level.SUM)} + 1")
        else:
            items = self.code(source)
        return self.run("counted_lazily" if lazily else "counted", "dice", items)

    def scanned(self, items: Expr, always: bool = False) -> Code:
        """A list that is read from end to end, which has a cost where it may happen many times."""
        is_counted = isinstance(items, (Each, Pool)) or is_op(items, Op.ITEMS, Op.ADD, Op.RANGE)
        costs = self.metered and (always or self._loops) and isinstance(items.type, ListOf) and not is_counted
        return self.run("bulk", "dice", self.code(items)) if costs else self.code(items)

    def arguments(self, names: Sequence[str], args: Sequence[Expr], fields: Sequence[Field]) -> list[str]:
        in_order = [field.name for field in fields[: positional_count(fields)]]
        return [
            ("" if list(names[: place + 1]) == in_order[: place + 1] else f"{attribute(name)}=")
            + self.scanned(arg, always=True).text
            for place, (name, arg) in enumerate(zip(names, args, strict=True))
        ]

    def _call(self, expr: Call) -> Code:
        pack, names, effects = self.unit.pack, self.unit.names, self.unit.effects
        if expr.kind == "rolls":
            skip = [] if expr.skip is None else [f"_skip={expr.skip}"]
            function = self.unit.once(("rolls", expr.target), f"rolls_{expr.target}", lambda _: None)
            return call(function, *self.arguments(expr.names, expr.args, ()), *skip, "dice=dice")
        if expr.kind == "rule":
            function, fields = names.function(expr.target), pack.rules[expr.target].inputs
        elif expr.kind == "lookup":
            function, fields = names.function(expr.target), pack.tables[expr.target].keys
        else:
            function, fields = names.roller(expr.target), pack.tables[expr.target].roll_inputs
        counts = (
            effects.rule_is_metered(pack.rules[expr.target]) if expr.kind == "rule" else effects.fetched_table(expr)
        )
        passed = ["dice=dice"] if counts or effects.draws(expr) else []
        return call(self.own(function), *self.arguments(expr.names, expr.args, fields), *passed)
