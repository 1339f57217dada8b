"""The code for each operator and built-in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rulec.codegen.python import dice
from rulec.codegen.python.inputs import reading
from rulec.codegen.python.literals import class_of
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import Code, Level, call, conditional, infix, string, tuple_of
from rulec.codegen.python.text import Piece, sentence, shown
from rulec.model.expressions import Apply, Const, Each, Expr, Logic, Pool, Var, When, is_op, within
from rulec.model.operators import Op
from rulec.model.types import BOOL, NONE, TEXT, Choice, ListOf, Maybe, Numeric, Record, innermost, is_whole
from rulec.syntax.numbers import Number

if TYPE_CHECKING:
    from rulec.codegen.python.expressions import Emitter

Operation = Callable[["Emitter", Apply], Code]
_NEVER_FAIL = {
    Op.SUBTRACT,
    Op.NEGATE,
    Op.NOT,
    Op.EQUAL,
    Op.NOT_EQUAL,
    Op.LESS,
    Op.AT_MOST,
    Op.GREATER,
    Op.AT_LEAST,
    Op.IN,
    Op.BETWEEN,
    Op.ITEMS,
    Op.KNOWN,
    Op.LENGTH,
}
_SINGLETONS = ("None", "True", "False")
_SMALL_FACTOR = 10**6


def _number(expr: Expr) -> Number | None:
    return expr.value if isinstance(expr, Const) and isinstance(expr.value, Number) else None


def _is_path(expr: Expr) -> bool:
    """Whether it costs nothing to work out twice, or not at all."""
    is_part = is_op(expr, Op.FIELD, Op.KNOWN)
    return isinstance(expr, (Var, Const)) or is_part and _is_path(expr.args[0])


def _ranked(emitter: "Emitter", expr: Expr) -> Code:
    """A number as it is, and a member as its position."""
    code = emitter.code(expr)
    return Code(f"{emitter.unit.positions(expr.type)}[{code}]") if isinstance(expr.type, Choice) else code


def _ranking(emitter: "Emitter", expr: Expr) -> list[str]:
    choice = innermost(expr.type)
    return [f"key={emitter.unit.positions(choice)}.__getitem__"] if isinstance(choice, Choice) else []


def _divisor(emitter: "Emitter", expr: Expr) -> Code:
    return emitter.code(expr) if _number(expr) else emitter.run("nonzero", emitter.code(expr))


def _stream(emitter: "Emitter", items: Expr, alone: bool = True) -> str:
    """A list as the argument of a function that reads it once. `alone` if there is no other argument."""
    if not isinstance(items, Each):
        return emitter.scanned(items).text
    return emitter.generator(items) if alone else f"({emitter.generator(items)})"


def _may_stop_early(items: Expr) -> bool:
    """Whether skipping the later items could not skip a roll or a refusal."""
    return isinstance(items, Each) and all(
        isinstance(expr, (Var, Const, Logic, When)) or isinstance(expr, Apply) and expr.op in (*_NEVER_FAIL, Op.FIELD)
        for expr in within(*items.args[1:])
    )


def _add(emitter: "Emitter", expr: Apply) -> Code:
    total = infix(emitter.code(expr.args[0]), expr.op.traits.spelling, emitter.code(expr.args[1]), Level.SUM)
    return emitter.run("bulk", "dice", total) if isinstance(expr.type, ListOf) else total


def _multiply(emitter: "Emitter", expr: Apply) -> Code:
    product = infix(emitter.code(expr.args[0]), "*", emitter.code(expr.args[1]), Level.PRODUCT)
    factors = [factor for factor in map(_number, expr.args) if factor is not None]
    is_gentle = any(abs(factor.numerator) + factor.denominator < _SMALL_FACTOR for factor in factors)
    return product if is_gentle else emitter.run("sized", product)


def _power(emitter: "Emitter", expr: Apply) -> Code:
    return emitter.run("whole_power" if is_whole(expr.type) else "exact_power", *map(emitter.code, expr.args))


def _round(emitter: "Emitter", expr: Apply) -> Code:
    (value,) = expr.args
    if is_whole(value.type):
        return emitter.code(value)
    if is_op(value, Op.DIVIDE) and expr.op in (Op.FLOOR, Op.CEIL):
        top, bottom = emitter.code(value.args[0]), _divisor(emitter, value.args[1])
        if expr.op is Op.FLOOR:
            return infix(top, "//", bottom, Level.PRODUCT)
        return _negated(infix(_negated(top), "//", bottom, Level.PRODUCT))
    if expr.op is Op.ROUND:
        return emitter.run("round_away", emitter.code(value))
    return emitter.builtin("int" if expr.op is Op.TRUNC else expr.op.traits.spelling, emitter.code(value))


def _negated(code: Code) -> Code:
    return Code(f"-{code.at(Level.ATOM)}", Level.SIGN)


def _not(emitter: "Emitter", expr: Apply) -> Code:
    (test,) = expr.args
    if is_op(test, Op.IN):
        return _in(emitter, test, "not in")
    return Code(f"not {emitter.code(test).at(Level.SUM)}", Level.NOT)


def _in(emitter: "Emitter", expr: Apply, operator: str = "in") -> Code:
    return infix(emitter.code(expr.args[0]), operator, emitter.scanned(expr.args[1]), Level.COMPARE)


def _equal(emitter: "Emitter", expr: Apply) -> Code:
    left, right = map(emitter.scanned, expr.args)
    left, right = (right, left) if left.text in _SINGLETONS else (left, right)
    # Python warns of `1 is None`, so `is` is kept for what could be none, yes or no.
    by_identity = right.text in _SINGLETONS and all(
        isinstance(arg.type, Maybe) and not isinstance(arg, Const) or arg.type in (BOOL, NONE) for arg in expr.args
    )
    return infix(
        left,
        ("is" if expr.op is Op.EQUAL else "is not") if by_identity else expr.op.traits.spelling,
        right,
        Level.COMPARE,
    )


def _between(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (_ranked(emitter, arg) for arg in expr.args)
    if all(map(_is_path, expr.args[1:])):
        return Code(" <= ".join(part.at(Level.SUM) for part in (low, value, high)), Level.COMPARE)
    return emitter.run("between", value, low, high)


def _range(emitter: "Emitter", expr: Apply) -> Code:
    choice = expr.args[0].type
    if not isinstance(choice, Choice):
        return emitter.builtin("tuple", emitter.counted(expr))
    low, high = (_ranked(emitter, arg) for arg in expr.args)
    return Code(f"{emitter.unit.members(choice)}[{low} - 1 : {high}]")


def _rows(emitter: "Emitter", expr: Apply) -> Code:
    unit = emitter.unit
    table = unit.pack.tables[expr.name]
    if table.choice:
        return Code(unit.members(table.choice))
    if not unit.effects.is_live(table):
        return Code(unit.names.rows(table.name))
    indexes = emitter.run("through", "dice", 0, len(table.rows) - 1)
    return emitter.builtin("tuple", f"{fetched(emitter, table.name, '_index')} for _index in {indexes}")


def fetched(emitter: "Emitter", table: str, index: str) -> Code:
    """The row at an index, with its text worked out."""
    unit = emitter.unit
    if not unit.effects.is_live(unit.pack.tables[table]):
        return Code(f"{unit.names.rows(table)}[{index}]")
    live = unit.once(("live", table), f"{table.upper()}_LIVE", lambda _: None)
    return emitter.run("fetch_row", "dice", unit.names.rows(table), live, index)


def _cell(emitter: "Emitter", expr: Apply) -> Code:
    unit, (member,) = emitter.unit, expr.args
    assert isinstance(member.type, Choice)
    table = member.type.name
    if unit.effects.fetched_table(expr):
        row = call(emitter.own(unit.names.function(table)), emitter.code(member), "dice=dice").text
    else:

        def make(name: str) -> None:
            unit.tables[table].constants.append(f"{name} = {{row.name: row for row in {unit.names.rows(table)}}}")

        row = f"{unit.once(('named', table), f'{table.upper()}_BY_NAME', make)}[{emitter.code(member)}]"
    return Code(f"{row}.{attribute(expr.name)}")


def record_parts(emitter: "Emitter", expr: Apply) -> tuple[str, list[str]]:
    assert isinstance(expr.type, Record)
    return class_of(emitter, expr.type), emitter.arguments(expr.names, expr.args, ())


def _record(emitter: "Emitter", expr: Apply) -> Code:
    name, parts = record_parts(emitter, expr)
    return call(name, *parts)


def _known(emitter: "Emitter", expr: Apply) -> Code:
    code = emitter.code(expr.args[0])
    return code if _is_path(expr) else emitter.run("known", code)


def _text(emitter: "Emitter", expr: Apply) -> Code:
    pieces: list[Piece] = []
    for part in expr.args if expr.op is Op.TEXT else (expr,):
        if isinstance(part, Const):
            pieces.append(str(part.value))
        elif is_op(part, Op.SHOW):
            pieces += shown(emitter, emitter.scanned(part.args[0]), part.args[0].type)
        else:
            pieces.append(emitter.code(part))
    values = [part.args[0] if is_op(part, Op.SHOW) else part for part in expr.args]
    may_double = [
        each for each in values if not isinstance(each, Const) and not isinstance(each.type, (Numeric, Choice))
    ]
    text = sentence(emitter, pieces)
    return emitter.run("sized", text) if len(may_double) > 1 else text


def _clamp(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (_ranked(emitter, arg) for arg in expr.args)
    if isinstance(expr.type, Choice):
        return emitter.run("shifted", emitter.unit.members(expr.type), emitter.run("clamped", value, low, high))
    least, most = map(_number, expr.args[1:])
    if isinstance(least, int) and isinstance(most, int) and least <= most and is_whole(expr.type):
        return emitter.builtin("min", emitter.builtin("max", value, low), high)
    return emitter.run("clamped", value, low, high)


def extreme_of_two(emitter: "Emitter", expr: Expr, may_assign: bool = False) -> Code | None:
    """`min` or `max` of two whole numbers as a comparison, which is several times quicker than the call.

    One of them may be a longer formula if `may_assign`: Python forbids `:=` in parts of a comprehension.
    """
    items = expr.args[0] if is_op(expr, Op.MIN, Op.MAX) else None
    if not (is_op(items, Op.ITEMS) and len(items.args) == 2):
        return None
    first, second = sorted(items.args, key=lambda arg: isinstance(arg, (Var, Const)))
    is_short = isinstance(first, (Var, Const))
    if not (
        all(is_whole(arg.type) for arg in items.args) and isinstance(second, (Var, Const)) and (is_short or may_assign)
    ):
        return None
    assert isinstance(expr, Apply)
    value, other = emitter.code(first), emitter.code(second)
    held, tested = (value, value) if is_short else (Code("_amount"), Code(f"(_amount := {value})"))
    return conditional(infix(tested, ">" if expr.op is Op.MAX else "<", other, Level.COMPARE), held, other)


def _extreme(emitter: "Emitter", expr: Apply) -> Code:
    (items,) = expr.args
    if compared := extreme_of_two(emitter, expr):
        return compared
    if is_op(items, Op.ITEMS) and items.args:
        values = [emitter.code(arg) for arg in items.args]
        return (
            values[0]
            if len(values) == 1
            else emitter.builtin(expr.op.traits.spelling, *values, *_ranking(emitter, expr))
        )
    filled = emitter.run("filled", _stream(emitter, items, alone=False), string(expr.op.traits.spelling))
    return emitter.builtin(expr.op.traits.spelling, filled, *_ranking(emitter, expr))


def _sum(emitter: "Emitter", expr: Apply) -> Code:
    (items,) = expr.args
    if isinstance(items, Pool):
        return dice.total(emitter, items)
    if isinstance(expr.type, Numeric) and not expr.type.whole:
        return emitter.run("exact_sum", _stream(emitter, items))
    return emitter.builtin("sum", _stream(emitter, items))


def _yeses(emitter: "Emitter", expr: Apply) -> Code:
    (items,) = expr.args
    return emitter.builtin(
        expr.op.traits.spelling, _stream(emitter, items) if _may_stop_early(items) else emitter.scanned(items)
    )


def _first(emitter: "Emitter", expr: Apply) -> Code:
    (items,) = expr.args
    if is_op(items, Op.ITEMS) and items.args:
        # Through `iter`, older type checkers lose the types of a list that mixes whole numbers and fractions.
        return Code(f"{emitter.code(items)}[0]")
    lazy = _may_stop_early(items)
    stream = _stream(emitter, items, alone=False) if lazy else emitter.builtin("iter", emitter.code(items))
    return emitter.builtin("next", stream, "None")


def _sort(emitter: "Emitter", expr: Apply) -> Code:
    extras = [*_ranking(emitter, expr), *["reverse=True"] * (expr.op is Op.HIGHEST)]
    ordered = emitter.builtin("sorted", _stream(emitter, expr.args[0], alone=not extras), *extras)
    if expr.op is Op.SORT:
        return emitter.builtin("tuple", ordered)
    return emitter.run("leading", ordered, emitter.code(expr.args[1]))


def _join(emitter: "Emitter", expr: Apply) -> Code:
    items, separator = expr.args
    assert separator.type == TEXT
    return emitter.run("joined", emitter.scanned(items), emitter.code(separator))


def _default(emitter: "Emitter", expr: Apply) -> Code:
    value, fallback = map(emitter.code, expr.args)
    if all(map(_is_path, expr.args)) and not isinstance(expr.args[0], Const):
        return conditional(Code(f"{value} is None"), fallback, value)
    return emitter.run("or_else", value, fallback)


def _shift(emitter: "Emitter", expr: Apply) -> Code:
    assert isinstance(expr.type, Choice)
    position = infix(_ranked(emitter, expr.args[0]), "+", emitter.code(expr.args[1]), Level.SUM)
    return emitter.run("shifted", emitter.unit.members(expr.type), position)


def _order(emitter: "Emitter", expr: Apply) -> Code:
    return infix(_ranked(emitter, expr.args[0]), expr.op.traits.spelling, _ranked(emitter, expr.args[1]), Level.COMPARE)


OPERATIONS: dict[Op, Operation] = {
    **dict.fromkeys([Op.ADD, Op.SUBTRACT], _add),
    **dict.fromkeys([Op.EQUAL, Op.NOT_EQUAL], _equal),
    **dict.fromkeys([Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST], _order),
    **dict.fromkeys([Op.FLOOR, Op.CEIL, Op.ROUND, Op.TRUNC], _round),
    **dict.fromkeys([Op.MIN, Op.MAX], _extreme),
    **dict.fromkeys([Op.SUM, Op.COUNT], _sum),
    **dict.fromkeys([Op.ANY, Op.ALL], _yeses),
    **dict.fromkeys([Op.SORT, Op.HIGHEST, Op.LOWEST], _sort),
    **dict.fromkeys([Op.TEXT, Op.SHOW], _text),
    Op.MULTIPLY: _multiply,
    Op.DIVIDE: lambda emitter, expr: emitter.run("divide", *map(emitter.code, expr.args)),
    Op.MOD: lambda emitter, expr: infix(
        emitter.code(expr.args[0]), "%", _divisor(emitter, expr.args[1]), Level.PRODUCT
    ),
    Op.POWER: _power,
    Op.NEGATE: lambda emitter, expr: _negated(emitter.code(expr.args[0])),
    Op.ABS: lambda emitter, expr: (
        emitter.run("magnitude", emitter.code(expr.args[0]))
        if isinstance(expr.type, Numeric) and not expr.type.whole
        else emitter.builtin("abs", emitter.code(expr.args[0]))
    ),
    Op.NOT: _not,
    Op.IN: _in,
    Op.BETWEEN: _between,
    Op.RANGE: _range,
    Op.ITEMS: lambda emitter, expr: Code(tuple_of(emitter.scanned(arg, always=True) for arg in expr.args)),
    Op.INDEX: lambda emitter, expr: emitter.run("item_at", *map(emitter.code, expr.args)),
    Op.LENGTH: lambda emitter, expr: emitter.builtin("len", emitter.code(expr.args[0])),
    Op.ROWS: _rows,
    Op.FIELD: lambda emitter, expr: Code(f"{emitter.code(expr.args[0]).at(Level.ATOM)}.{attribute(expr.name)}"),
    Op.CELL: _cell,
    Op.RECORD: _record,
    Op.FIT: lambda emitter, expr: reading(emitter, emitter.scanned(expr.args[0]), expr.type, string(expr.name)),
    Op.KNOWN: _known,
    Op.ROLL: lambda emitter, expr: emitter.run("roll_notation", "dice", emitter.code(expr.args[0])),
    Op.CLAMP: _clamp,
    Op.FIRST: _first,
    Op.JOIN: _join,
    Op.DEFAULT: _default,
    Op.POSITION: lambda emitter, expr: _ranked(emitter, expr.args[0]),
    Op.SHIFT: _shift,
}
