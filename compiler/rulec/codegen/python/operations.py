"""The code for each operator and built-in."""

from typing import TYPE_CHECKING, assert_never

from rulec.codegen.plan.nodes import Checked, Limit, Loop
from rulec.codegen.python import dice
from rulec.codegen.python.inputs import positional_count, reading
from rulec.codegen.python.literals import class_of
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import Code, Level, call, conditional, infix, string, tuple_of
from rulec.codegen.python.text import Piece, sentence, shown
from rulec.model.expressions import Apply, Const, Expr, Pool, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, NONE, Choice, Maybe, Record, innermost, is_whole
from rulec.syntax.numbers import Number

if TYPE_CHECKING:
    from rulec.codegen.python.expressions import Emitter

_SINGLETONS = ("None", "True", "False")
_OPPOSITES = {
    Op.EQUAL: Op.NOT_EQUAL,
    Op.NOT_EQUAL: Op.EQUAL,
    Op.LESS: Op.AT_LEAST,
    Op.AT_LEAST: Op.LESS,
    Op.GREATER: Op.AT_MOST,
    Op.AT_MOST: Op.GREATER,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def operation(emitter: "Emitter", expr: Apply) -> Code:
    args, code, spelling = expr.args, emitter.code, expr.op.traits.spelling
    match expr.op:
        case Op.ADD | Op.SUBTRACT:
            return infix(code(args[0]), spelling, code(args[1]), Level.SUM)
        case Op.MULTIPLY:
            return infix(code(args[0]), "*", code(args[1]), Level.PRODUCT)
        case Op.DIVIDE:
            return emitter.run("_divide", *map(code, args))
        case Op.MOD:
            return infix(code(args[0]), "%", _divisor(emitter, args[1]), Level.PRODUCT)
        case Op.POWER:
            return emitter.run("_whole_power" if is_whole(expr.type) else "_exact_power", *map(code, args))
        case Op.NEGATE:
            return _negative(code(args[0]))
        case Op.NOT:
            return negation(emitter, args[0])
        case Op.EQUAL | Op.NOT_EQUAL:
            return _equal(emitter, expr)
        case Op.LESS | Op.AT_MOST | Op.GREATER | Op.AT_LEAST:
            return _compared(expr, _ranked(emitter, args[0]), spelling, _ranked(emitter, args[1]))
        case Op.IN:
            return infix(code(args[0]), "in", code(args[1]), Level.COMPARE)
        case Op.BETWEEN:
            return _between(emitter, expr)
        case Op.RANGE:
            return _members_between(emitter, expr)
        case Op.INDEX:
            return emitter.run("_item_at", *map(code, args))
        case Op.ROLL:
            return emitter.run("_roll_notation", "dice", code(args[0]))
        case Op.ITEMS:
            return Code(tuple_of(map(code, args)))
        case Op.RECORD:
            name, parts = record_parts(emitter, expr)
            return call(name, *parts)
        case Op.ROWS:
            return _rows(emitter, expr)
        case Op.FIELD:
            return emitter.field(expr)
        case Op.CELL:
            return _cell(emitter, expr)
        case Op.FIT:
            return reading(emitter, code(args[0]), expr.type, string(expr.name))
        case Op.KNOWN:
            return code(args[0]) if _is_path(expr) else emitter.run("_known", code(args[0]))
        case Op.SHOW | Op.TEXT:
            return _text(emitter, expr)
        case Op.ABS:
            return (
                emitter.builtin("abs", code(args[0]))
                if is_whole(expr.type)
                else emitter.run("_magnitude", code(args[0]))
            )
        case Op.FLOOR | Op.CEIL | Op.ROUND | Op.TRUNC:
            return _round(emitter, expr)
        case Op.CLAMP:
            return _clamp(emitter, expr)
        case Op.MIN | Op.MAX:
            return _extreme(emitter, expr)
        case Op.MOST | Op.LEAST:
            return emitter.run("_item_with", *map(code, args), string(spelling))
        case Op.ONLY:
            emitter.unit.style.silence("RUF015")  # A list of one item is quicker to make than a generator.
            return Code(f"{_all_of(emitter, args[0])}[0]")
        case Op.SHORTHAND:
            return code(args[0])
        case Op.SUM | Op.COUNT:
            return _sum(emitter, expr)
        case Op.ANY | Op.ALL:
            return emitter.builtin(spelling, (_stream if _may_stop_early(args[0]) else _all_of)(emitter, args[0]))
        case Op.FIRST:
            return _first(emitter, args[0])
        case Op.LENGTH:
            return emitter.builtin("len", code(args[0]))
        case Op.SORT | Op.HIGHEST | Op.LOWEST:
            return _sort(emitter, expr)
        case Op.JOIN:
            return emitter.run("_joined", *map(code, args))
        case Op.DEFAULT:
            return _default(emitter, expr)
        case Op.POSITION:
            return _ranked(emitter, args[0])
        case Op.SHIFT:
            return _shift(emitter, expr)
        case _:
            assert_never(expr.op)


def negation(emitter: "Emitter", test: Expr) -> Code:
    """Return the opposite of a condition, as a programmer would write it."""
    if is_op(test, Op.NOT):
        return emitter.code(test.args[0])
    if is_op(test, Op.IN):
        return infix(emitter.code(test.args[0]), "not in", emitter.code(test.args[1]), Level.COMPARE)
    if is_op(test, *_OPPOSITES):
        return operation(emitter, Apply(BOOL, test.args, _OPPOSITES[test.op]))
    return Code(f"not {emitter.code(test).at(Level.SUM)}", Level.NOT)


def record_parts(emitter: "Emitter", expr: Apply) -> tuple[str, list[str]]:
    """Return the record's class, and the arguments that make it."""
    record = expr.type
    assert isinstance(record, Record)
    in_order = tuple(field.name for field in record.fields[: positional_count(record.fields)])
    return class_of(emitter, record), emitter.arguments(expr.names, expr.args, in_order)


def fetched(emitter: "Emitter", table: str, index: str) -> Code:
    """Return the row at an index, with its text worked out."""
    unit = emitter.unit
    if not unit.effects.is_live(unit.pack.tables[table]):
        return Code(f"{unit.names.rows(table)}[{index}]")
    return emitter.run("_fetch_row", "dice", unit.names.rows(table), unit.names.live_rows(table), index)


def two_to_compare(expr: Expr) -> tuple[Expr, Expr] | None:
    """Return the whole numbers of a `min` or `max` of two, if the second can be a plain name or number."""
    items = expr.args[0] if is_op(expr, Op.MIN, Op.MAX) else None
    if not (is_op(items, Op.ITEMS) and len(items.args) == 2 and all(is_whole(arg.type) for arg in items.args)):
        return None
    first, second = sorted(items.args, key=lambda arg: isinstance(arg, Var) + 2 * isinstance(arg, Const))
    return (first, second) if isinstance(second, (Var, Const)) else None


def extreme_of_two(emitter: "Emitter", expr: Expr, first: Expr, second: Expr) -> Code:
    """A comparison is several times quicker than a call of `min` or `max`."""
    emitter.unit.style.silence("FURB136")
    one, other = emitter.code(first), emitter.code(second)
    return conditional(infix(one, ">" if is_op(expr, Op.MAX) else "<", other, Level.COMPARE), one, other)


def _number(expr: Expr) -> Number | None:
    return expr.value if isinstance(expr, Const) and isinstance(expr.value, Number) else None


def _is_path(expr: Expr) -> bool:
    """Say whether the formula costs nothing to work out twice, or not at all."""
    return isinstance(expr, (Var, Const)) or is_op(expr, Op.FIELD, Op.KNOWN) and _is_path(expr.args[0])


def _ranked(emitter: "Emitter", expr: Expr) -> Code:
    """Return a number as it is, and a member as its position."""
    code = emitter.code(expr)
    return Code(f"{emitter.unit.positions(expr.type)}[{code}]") if isinstance(expr.type, Choice) else code


def _ranking(emitter: "Emitter", expr: Expr) -> list[str]:
    choice = innermost(expr.type)
    return [f"key={emitter.unit.positions(choice)}.__getitem__"] if isinstance(choice, Choice) else []


def _divisor(emitter: "Emitter", expr: Expr) -> Code:
    return emitter.code(expr) if _number(expr) else emitter.run("_nonzero", emitter.code(expr))


def _stream(emitter: "Emitter", items: Expr, alone: bool = True) -> str:
    """Return a list as the argument of a function that reads it once. It is `alone` if there is no other argument."""
    if isinstance(items, Loop):
        return emitter.generator(items) if alone else f"({emitter.generator(items)})"
    is_made_here = isinstance(items, Pool) or isinstance(items, Checked) and items.limit is Limit.PASSES
    return emitter.iterable(items).text if is_made_here else emitter.code(items).text


def _all_of(emitter: "Emitter", items: Expr) -> str:
    """Return a list whose items are all worked out, even if its reader stops early."""
    if isinstance(items, Loop):
        emitter.unit.style.silence("C419")
        return f"[{emitter.generator(items)}]"
    return emitter.code(items).text


def _may_stop_early(items: Expr) -> bool:
    return isinstance(items, Loop) and items.may_stop_early


def _negative(code: Code) -> Code:
    return Code(f"-{code.at(Level.ATOM)}", Level.SIGN)


def _round(emitter: "Emitter", expr: Apply) -> Code:
    (value,) = expr.args
    if is_whole(value.type):
        return emitter.code(value)
    if is_op(value, Op.DIVIDE) and expr.op in (Op.FLOOR, Op.CEIL):
        top, bottom = emitter.code(value.args[0]), _divisor(emitter, value.args[1])
        if expr.op is Op.FLOOR:
            return infix(top, "//", bottom, Level.PRODUCT)
        return _negative(infix(_negative(top), "//", bottom, Level.PRODUCT))
    if expr.op is Op.ROUND:
        return emitter.run("_round_away", emitter.code(value))
    return emitter.builtin("int" if expr.op is Op.TRUNC else expr.op.traits.spelling, emitter.code(value))


def _compared(expr: Apply, left: Code, sign: str, right: Code) -> Code:
    """A constant or an option goes on the right, where Python's style has it."""
    first = expr.args[0]
    if (
        isinstance(first, Const)
        or isinstance(first, Var)
        and first.kind == "option"
        and not isinstance(expr.args[1], Const)
    ):
        return infix(right, _MIRRORED[sign], left, Level.COMPARE)
    return infix(left, sign, right, Level.COMPARE)


def _equal(emitter: "Emitter", expr: Apply) -> Code:
    left, right = map(emitter.code, expr.args)
    # Python warns of `1 is None`, so `is` is kept for what could be none, yes or no.
    by_identity = (left.text in _SINGLETONS or right.text in _SINGLETONS) and all(
        isinstance(arg.type, Maybe) and not isinstance(arg, Const) or arg.type in (BOOL, NONE) for arg in expr.args
    )
    if not by_identity:
        if "None" in (left.text, right.text):
            emitter.unit.style.silence("E711")
        return _compared(expr, left, expr.op.traits.spelling, right)
    left, right = (right, left) if left.text in _SINGLETONS else (left, right)
    return infix(left, "is" if expr.op is Op.EQUAL else "is not", right, Level.COMPARE)


def _between(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (_ranked(emitter, arg) for arg in expr.args)
    if all(map(_is_path, expr.args[1:])):
        return Code(" <= ".join(part.at(Level.SUM) for part in (low, value, high)), Level.COMPARE)
    return emitter.run("_between", value, low, high)


def _members_between(emitter: "Emitter", expr: Apply) -> Code:
    """A range of numbers is always counted, so it is written along with that check and never comes here."""
    choice = expr.args[0].type
    assert isinstance(choice, Choice)
    low, high = (_ranked(emitter, arg) for arg in expr.args)
    return Code(f"{emitter.unit.members(choice)}[{low} - 1 : {high}]")


def _rows(emitter: "Emitter", expr: Apply) -> Code:
    unit = emitter.unit
    table = unit.pack.tables[expr.name]
    if table.choice:
        return Code(unit.members(table.choice))
    if not unit.effects.is_live(table):
        return Code(unit.names.rows(table.name))
    indexes = emitter.run("_through", "dice", 0, len(table.rows) - 1)
    return emitter.builtin("tuple", f"{fetched(emitter, table.name, '_index')} for _index in {indexes}")


def _cell(emitter: "Emitter", expr: Apply) -> Code:
    unit, (member,) = emitter.unit, expr.args
    assert isinstance(member.type, Choice)
    table = member.type.name
    if unit.effects.fetched_table(expr):
        row = call(emitter.own(unit.names.function(table)), emitter.code(member), "dice=dice").text
    else:
        row = f"{unit.rows_by_name(table)}[{emitter.code(member)}]"
    return Code(f"{row}.{attribute(expr.name)}")


def _text(emitter: "Emitter", expr: Apply) -> Code:
    pieces: list[Piece] = []
    for part in expr.args if expr.op is Op.TEXT else (expr,):
        if isinstance(part, Const):
            pieces.append(str(part.value))
        elif is_op(part, Op.SHOW) and isinstance(member := part.args[0], Const) and isinstance(member.type, Choice):
            pieces.append(str(member.value))
        elif is_op(part, Op.SHOW):
            pieces += shown(emitter, emitter.code(part.args[0]), part.args[0].type)
        else:
            pieces.append(emitter.code(part))
    return sentence(emitter, pieces)


def _clamp(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (_ranked(emitter, arg) for arg in expr.args)
    if isinstance(expr.type, Choice):
        return emitter.run("_shifted", emitter.unit.members(expr.type), emitter.run("_clamped", value, low, high))
    least, most = map(_number, expr.args[1:])
    if isinstance(least, int) and isinstance(most, int) and least <= most and is_whole(expr.type):
        return emitter.builtin("min", emitter.builtin("max", value, low), high)
    return emitter.run("_clamped", value, low, high)


def _extreme(emitter: "Emitter", expr: Apply) -> Code:
    (items,), name = expr.args, expr.op.traits.spelling
    if (pair := two_to_compare(expr)) and isinstance(pair[0], (Var, Const)):
        return extreme_of_two(emitter, expr, *pair)
    if is_op(items, Op.ITEMS) and items.args:
        values = [emitter.code(arg) for arg in items.args]
        return values[0] if len(values) == 1 else emitter.builtin(name, *values, *_ranking(emitter, expr))
    filled = emitter.run("_filled", _stream(emitter, items, alone=False), string(name))
    return emitter.builtin(name, filled, *_ranking(emitter, expr))


def _sum(emitter: "Emitter", expr: Apply) -> Code:
    (items,) = expr.args
    if isinstance(items, Pool):
        return dice.total(emitter, items)
    stream = _stream(emitter, items)
    return emitter.builtin("sum", stream) if is_whole(expr.type) else emitter.run("_exact_sum", stream)


def _first(emitter: "Emitter", items: Expr) -> Code:
    if is_op(items, Op.ITEMS) and items.args:
        # Through `iter`, older type checkers lose the types of a list that mixes whole numbers and fractions.
        return Code(f"{emitter.code(items)}[0]")
    if _may_stop_early(items):
        return emitter.builtin("next", _stream(emitter, items, alone=False), "None")
    return emitter.builtin("next", emitter.builtin("iter", emitter.code(items)), "None")


def _sort(emitter: "Emitter", expr: Apply) -> Code:
    extras = [*_ranking(emitter, expr), *(["reverse=True"] if expr.op is Op.HIGHEST else [])]
    ordered = emitter.builtin("sorted", _stream(emitter, expr.args[0], alone=not extras), *extras)
    if expr.op is Op.SORT:
        return emitter.builtin("tuple", ordered)
    return emitter.run("_leading", ordered, emitter.code(expr.args[1]))


def _default(emitter: "Emitter", expr: Apply) -> Code:
    value, fallback = map(emitter.code, expr.args)
    if all(map(_is_path, expr.args)) and not isinstance(expr.args[0], Const):
        return conditional(Code(f"{value} is None"), fallback, value)
    return emitter.run("_or_else", value, fallback)


def _shift(emitter: "Emitter", expr: Apply) -> Code:
    assert isinstance(expr.type, Choice)
    position = infix(_ranked(emitter, expr.args[0]), "+", emitter.code(expr.args[1]), Level.SUM)
    return emitter.run("_shifted", emitter.unit.members(expr.type), position)
