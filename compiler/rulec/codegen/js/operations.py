"""The code for each operator and built-in."""

from typing import TYPE_CHECKING, assert_never

from rulec.codegen.js import arithmetic, calls, comparisons, loops
from rulec.codegen.js.arithmetic import are_plain, constant_number
from rulec.codegen.js.comparisons import is_path, ranked
from rulec.codegen.js.inputs import reading
from rulec.codegen.js.source import Code, Level, array, call, infix, member, method, string
from rulec.codegen.js.text import Piece, sentence, shown
from rulec.model.expressions import Apply, Const, is_op
from rulec.model.operators import Op
from rulec.model.types import Choice, ListOf, Numeric, is_whole

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter

_WORD_HELPERS = {
    Op.A: "withArticle",
    Op.PLURAL: "pluralOf",
    Op.COUNTED: "withCount",
    Op.CAPITAL: "withCapital",
    Op.LOWER: "inLowerCase",
    Op.UPPER: "inUpperCase",
}


def operation(emitter: "Emitter", expr: Apply) -> Code:
    args, code = expr.args, emitter.code
    match expr.op:
        case Op.ADD | Op.SUBTRACT | Op.MULTIPLY:
            return arithmetic.binary(emitter, expr) if isinstance(expr.type, Numeric) else _joined(emitter, expr)
        case Op.DIVIDE:
            return emitter.run("divide", *map(code, args))
        case Op.MOD:
            return arithmetic.remainder(emitter, expr)
        case Op.POWER:
            return emitter.run("wholePower" if is_whole(expr.type) else "exactPower", *map(code, args))
        case Op.NEGATE:
            return arithmetic.negative(emitter, args[0])
        case Op.NOT:
            return comparisons.negation(emitter, args[0])
        case Op.EQUAL | Op.NOT_EQUAL | Op.LESS | Op.AT_MOST | Op.GREATER | Op.AT_LEAST:
            return comparisons.compared(emitter, expr)
        case Op.IN:
            return comparisons.contained(emitter, expr)
        case Op.BETWEEN:
            return comparisons.between(emitter, expr)
        case Op.RANGE:
            return _members_between(emitter, expr)
        case Op.INDEX:
            return emitter.run("itemAt", *map(code, args))
        case Op.ROLL:
            return emitter.run("rollNotation", "dice", code(args[0]))
        case Op.ITEMS:
            return array(map(code, args))
        case Op.RECORD:
            return calls.record(emitter, expr)
        case Op.ROWS:
            return method(calls.rows(emitter, expr), "slice")
        case Op.FIELD:
            return member(code(args[0]), expr.name)
        case Op.CELL:
            return calls.cell(emitter, expr)
        case Op.FIT:
            return reading(emitter, code(args[0]), expr.type, string(expr.name))
        case Op.KNOWN | Op.MEMBER | Op.SHORTHAND:
            return code(args[0])
        case Op.SHOW | Op.TEXT:
            return _text(emitter, expr)
        case Op.ABS:
            return call("Math.abs", code(args[0])) if is_whole(expr.type) else emitter.run("magnitude", code(args[0]))
        case Op.FLOOR | Op.CEIL | Op.ROUND | Op.TRUNC:
            return arithmetic.rounded(emitter, expr)
        case Op.CLAMP:
            return _clamp(emitter, expr)
        case Op.MIN | Op.MAX:
            return loops.extreme(emitter, expr)
        case Op.MOST | Op.LEAST:
            return emitter.run("itemWith", *map(code, args), string(expr.op.traits.spelling))
        case Op.ONLY:
            return Code(f"{code(args[0]).at(Level.ATOM)}[0]")
        case Op.SUM | Op.COUNT:
            return loops.total(emitter, expr)
        case Op.ANY | Op.ALL:
            return loops.quantified(emitter, expr)
        case Op.FIRST:
            return loops.first(emitter, args[0])
        case Op.LENGTH:
            return member(emitter.borrowed(args[0]), "length")
        case Op.SORT | Op.HIGHEST | Op.LOWEST:
            return loops.ordered(emitter, expr)
        case Op.JOIN:
            return emitter.run("joined" if len(args) == 2 else "joinedWithLast", *map(code, args))
        case Op.A | Op.PLURAL | Op.COUNTED | Op.CAPITAL | Op.LOWER | Op.UPPER:
            return emitter.run(_WORD_HELPERS[expr.op], *map(code, args))
        case Op.PICK | Op.SHUFFLE:
            return emitter.run(
                "pickedItem" if expr.op is Op.PICK else "shuffledItems", "dice", emitter.borrowed(args[0])
            )
        case Op.UNIQUE:
            items = code(args[0])
            return (
                emitter.run("uniqueRows", items, string(expr.name)) if expr.name else emitter.run("uniqueItems", items)
            )
        case Op.DEFAULT:
            # A fallback is worked out even where it is not needed, which shows if it rolls or refuses.
            return loops.or_else(*map(code, args)) if is_path(args[1]) else emitter.run("orElse", *map(code, args))
        case Op.POSITION:
            return ranked(emitter, args[0])
        case Op.SHIFT:
            assert isinstance(expr.type, Choice)
            position = infix(ranked(emitter, args[0]), "+", code(args[1]), Level.SUM)
            return emitter.run("shifted", emitter.unit.members(expr.type), position)
        case _:
            assert_never(expr.op)


def _joined(emitter: "Emitter", expr: Apply) -> Code:
    """Return two lists, or two texts, end to end."""
    if not isinstance(expr.type, ListOf):
        return infix(emitter.code(expr.args[0]), "+", emitter.code(expr.args[1]), Level.SUM)
    parts: list[object] = []
    for arg in expr.args:
        parts += map(emitter.code, arg.args) if is_op(arg, Op.ITEMS) else [f"...{emitter.code(arg).at(Level.ATOM)}"]
    return array(parts)


def _members_between(emitter: "Emitter", expr: Apply) -> Code:
    """A range of numbers is always counted, so it is written along with that check and never comes here."""
    choice = expr.args[0].type
    assert isinstance(choice, Choice)
    low, high = (ranked(emitter, arg) for arg in expr.args)
    return method(Code(emitter.unit.members(choice)), "slice", f"{low} - 1", high)


def _text(emitter: "Emitter", expr: Apply) -> Code:
    pieces: list[Piece] = []
    for part in expr.args if expr.op is Op.TEXT else (expr,):
        if isinstance(part, Const):
            pieces.append(str(part.value))
        elif is_op(part, Op.SHOW) and isinstance(named := part.args[0], Const) and isinstance(named.type, Choice):
            pieces.append(str(named.value))
        elif is_op(part, Op.SHOW):
            pieces += shown(emitter, emitter.code(part.args[0]), part.args[0].type)
        else:
            pieces.append(emitter.code(part))
    return sentence(pieces)


def _clamp(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (ranked(emitter, arg) for arg in expr.args)
    if isinstance(expr.type, Choice):
        return emitter.run("shifted", emitter.unit.members(expr.type), emitter.run("clamped", value, low, high))
    least, most = map(constant_number, expr.args[1:])
    if least is not None and most is not None and least <= most and are_plain(*expr.args):
        return call("Math.min", call("Math.max", value, low), high)
    return emitter.run("clamped", value, low, high)
