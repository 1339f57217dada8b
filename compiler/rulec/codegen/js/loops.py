"""The code that goes through lists. An item's test and value are worked out before those of the next item."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulec.codegen.js import pools
from rulec.codegen.js.arithmetic import exact
from rulec.codegen.js.comparisons import is_path, order_of
from rulec.codegen.js.source import Code, Level, array, arrow, call, conditional, infix, method, string
from rulec.codegen.plan.nodes import Checked, Limit, Loop
from rulec.model.expressions import Apply, Expr, Pool, is_op
from rulec.model.operators import Op
from rulec.model.types import Numeric, innermost, is_whole

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter


def numbers_in(items: Expr) -> Apply | None:
    """Return the range of numbers that this list is, if it is one."""
    source = items.args[0] if is_counted(items) else items
    return source if is_op(source, Op.RANGE) and isinstance(source.args[0].type, Numeric) else None


def is_counted(items: Expr) -> bool:
    return isinstance(items, Checked) and items.limit is Limit.PASSES


@contextmanager
def item_of(emitter: "Emitter", loop: Loop) -> Iterator[str]:
    """Name the loop's item for as long as its body is being written."""
    emitter.ranges.note_items(loop.item, loop.args[0])
    name = emitter.locals[loop.item] = emitter.local(loop.item.name)
    yield name
    emitter.release(name)


def _parts(emitter: "Emitter", loop: Loop) -> tuple[Code, str, Code, Code | None]:
    """Return the loop's source, the name of its item, its body and any test."""
    source = emitter.borrowed(loop.args[0])
    with item_of(emitter, loop) as name:
        body, *tests = map(emitter.code, loop.args[1:])
    return source, name, body, tests[0] if tests else None


def listed(emitter: "Emitter", loop: Loop) -> Code:
    source, name, body, test = _parts(emitter, loop)
    if test and not (loop.may_stop_early or is_path(loop.args[1])):
        return method(source, "flatMap", arrow(name, conditional(test, array([body]), array([]))))
    kept = method(source, "filter", arrow(name, test)) if test else source
    return kept if test and body.text == name else method(kept, "map", arrow(name, body))


def collected(emitter: "Emitter", loop: Loop) -> Code:
    """Return a list that is refused as soon as it holds too many values."""
    source, name, body, test = _parts(emitter, loop)
    return emitter.run("gathered", source, arrow(name, body), *([arrow(name, test)] if test else []))


def _loop_in(items: Expr, may_stop_early: bool = False) -> Loop | None:
    return items if isinstance(items, Loop) and (items.may_stop_early or not may_stop_early) else None


def added(emitter: "Emitter", fold: Apply, total: Code, code: Code) -> Code:
    """Return the running total of a `sum` or `count` with one more item."""
    if not is_whole(fold.type):
        return emitter.run("add", total, code)
    return exact(emitter, fold, infix(total, "+", code, Level.SUM))


def total(emitter: "Emitter", fold: Apply) -> Code:
    (items,) = fold.args
    if isinstance(items, Pool):
        return pools.total(emitter, fold, items)
    if not isinstance(items, Loop):
        return emitter.run("wholeSum" if is_whole(fold.type) else "exactSum", emitter.code(items))
    so_far = Code(emitter.local("sum"))
    source, name, body, test = _parts(emitter, items)
    emitter.release(so_far.text)
    more = added(emitter, fold, so_far, body)
    return method(source, "reduce", arrow(f"{so_far}, {name}", conditional(test, more, so_far) if test else more), 0)


def quantified(emitter: "Emitter", fold: Apply) -> Code:
    """Return `any` or `all`. Items that can roll or refuse are all worked out, even once the answer is known."""
    how = "some" if fold.op is Op.ANY else "every"
    if not (loop := _loop_in(fold.args[0], may_stop_early=True)):
        return method(emitter.code(fold.args[0]), how, "Boolean")
    source, name, body, test = _parts(emitter, loop)
    return method(method(source, "filter", arrow(name, test)) if test else source, how, arrow(name, body))


def first(emitter: "Emitter", items: Expr) -> Code:
    loop = _loop_in(items, may_stop_early=True)
    if loop and len(loop.args) == 3 and loop.args[1] is loop.item:
        source, name, _, test = _parts(emitter, loop)
        return or_else(method(source, "find", arrow(name, test)), Code("null"))
    found = Code(f"{emitter.code(items).at(Level.ATOM)}[0]")
    return found if is_op(items, Op.ITEMS) and items.args else or_else(found, Code("null"))


def or_else(value: Code, fallback: Code) -> Code:
    # JavaScript does not let `??` stand beside `&&` or `||` without brackets.
    return Code(f"{value.at(Level.SIGN)} ?? {fallback.at(Level.SIGN)}", Level.CHOICE)


def extreme(emitter: "Emitter", expr: Apply) -> Code:
    (items,), name = expr.args, expr.op.traits.spelling
    if is_op(items, Op.ITEMS) and len(items.args) == 1:
        return emitter.code(items.args[0])
    if is_op(items, Op.ITEMS) and items.args and all(is_whole(arg.type) for arg in items.args):
        return call(f"Math.{name}", *map(emitter.code, items.args))
    return emitter.run("extremeOf", emitter.code(items), string(name), order_of(emitter, innermost(expr.type)))


def ordered(emitter: "Emitter", expr: Apply) -> Code:
    order = order_of(emitter, innermost(expr.type), is_falling=expr.op is Op.HIGHEST)
    result = method(emitter.code(expr.args[0]), "toSorted", order)
    return result if expr.op is Op.SORT else emitter.run("leading", result, emitter.code(expr.args[1]))
