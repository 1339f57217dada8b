"""Which of the linter's rules a module silences.

The emitter writes ordinary Python, but a formula keeps the shape that its designer gave it, and some shapes are ones
that a linter would rewrite. A rule is silenced only in a module that has such a formula.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from rulec.codegen.plan.nodes import Invoke, Loop
from rulec.model.expressions import Apply, Const, Expr, Logic, Var, When, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, ListOf

_COMPARISONS = (Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST, Op.BETWEEN)
_SORTS = (Op.SORT, Op.HIGHEST, Op.LOWEST)


class Style:
    def __init__(self) -> None:
        # A designer's text is never wrapped. RUF100 would complain of a rule that this linter has not turned on.
        self.silenced = {"E501", "RUF100"}

    def silence(self, *rules: str) -> None:
        self.silenced.update(rules)

    def read(self, exprs: Iterable[Expr]) -> None:
        for expr in exprs:
            self.silence(*_rules_against(expr))

    def read_names(self, names: Iterable[str]) -> None:
        for name in names:
            if name in ("l", "I", "O"):
                self.silence("E741", "E742", "E743")
            if not name.isascii():
                self.silence("PLC2401")


def _rules_against(expr: Expr) -> Iterator[str]:
    """Yield the rules that this one operation may break."""
    args = expr.args
    if isinstance(expr, When):
        yield from _rules_against_cases(expr)
    elif isinstance(expr, Logic):
        if any(isinstance(arg, Const) for arg in args):
            yield from ("SIM222", "SIM223")
        if _share_a_side(args, Op.EQUAL if expr.op == "or" else Op.NOT_EQUAL):
            yield from ("PLR1714", "SIM109")
        if expr.op == "and" and _share_a_side(args, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST):
            yield "PLR1716"
    elif is_op(expr, *_COMPARISONS):
        if sum(isinstance(arg, Const) for arg in args) > 1:
            yield "PLR0133"
        if _repeats([_shape(arg) for arg in args]):
            yield "PLR0124"
        if is_op(args[0], Op.ITEMS, Op.NEGATE, Op.ADD, Op.SUBTRACT, Op.MULTIPLY) and _is_constant(args[0]):
            yield "SIM300"
    elif is_op(expr, Op.NEGATE, Op.CEIL) and any(is_op(inner, Op.NEGATE, Op.CEIL) for inner in (*args, *args[0].args)):
        yield "B002"
    elif isinstance(expr, Loop) and args[1] is expr.item and len(args) == 2:
        yield "C416"
    elif is_op(expr, Op.ADD) and isinstance(expr.type, ListOf):
        yield "RUF005"
    elif is_op(expr, *_SORTS) and (isinstance(args[0], Loop) or is_op(args[0], Op.ITEMS, *_SORTS)):
        yield "C414"


def _rules_against_cases(cases: When) -> Iterator[str]:
    results = [*cases.args[1::2], cases.args[-1]]
    if any(_shape(one) == _shape(other) for one, other in pairwise(results)):
        yield from ("RUF034", "SIM114")
    if len(results) > 3 and all(is_op(test, Op.EQUAL) for test, _ in cases.branches[:3]):
        yield "SIM116"
    if cases.type == BOOL and all(isinstance(result, Const) for result in results[-2:]):
        yield from ("SIM103", "SIM210", "SIM211")
    tests = [_shape(test.args[0] if is_op(test, Op.NOT) else test) for test, _ in cases.branches]
    if cases.type == BOOL and not set(tests).isdisjoint(map(_shape, results)):
        yield from ("FURB110", "SIM212")
    if any(is_op(test, *_COMPARISONS) and _shape(then) in map(_shape, test.args) for test, then in cases.branches):
        yield "FURB136"


def _share_a_side(tests: Sequence[Expr], *comparisons: Op) -> bool:
    sides = (side for test in tests if is_op(test, *comparisons) for side in test.args)
    return _repeats([_shape(side) for side in sides if not isinstance(side, Const)])


def _is_constant(expr: Expr) -> bool:
    return isinstance(expr, Const) or isinstance(expr, Apply) and all(map(_is_constant, expr.args))


def _shape(expr: Expr, depth: int = 4) -> Hashable:
    """Return something that is equal for formulas that are written alike. Only their outer parts are looked at."""
    if isinstance(expr, Var):
        return expr
    if isinstance(expr, Const):
        return repr(expr.value)
    label = (expr.op, expr.name) if isinstance(expr, Apply) else expr.call.target if isinstance(expr, Invoke) else None
    return label, tuple(_shape(arg, depth - 1) for arg in expr.args if depth)


def _repeats(shapes: Sequence[Hashable]) -> bool:
    return len(set(shapes)) < len(shapes)
