"""Finds how the rest of a rule uses a value. The less of it is used, the more outcomes can merge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from rulec.model.expressions import Apply, Assign, Call, Each, Expr, Statement, Var, formulas_in, is_op, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule
from rulec.model.types import Numeric, innermost

# A use of a list is the fold that reads it, or else says whether its order matters.
Use = Apply | Literal["ordered", "unordered"]


def is_fold(expr: Expr) -> bool:
    return isinstance(expr, Apply) and expr.op.traits.folds


def drops_repeats(expr: Expr) -> bool:
    """Say whether this is `unique` over whole items, which keeps the same items whatever their order."""
    return is_op(expr, Op.UNIQUE) and not expr.name


def fields_read(var: Var, formulas: Iterable[Expr]) -> frozenset[str] | None:
    """Return the fields of the record `var` that the formulas read, or None if they use it whole."""
    inside = list(within(*formulas))
    names = [expr.name for expr in inside if is_op(expr, Op.FIELD) and expr.args[0] is var]
    return frozenset(names) if len(names) == sum(expr is var for expr in inside) else None


class ListUses:
    """Finds how lists are used. `keeps_order` tells whether formulas run on each item make the order matter."""

    def __init__(self, pack: Pack, keeps_order: Callable[[Sequence[Expr]], bool]) -> None:
        self._pack, self._keeps_order = pack, keeps_order
        self._inputs: dict[tuple[str, str], bool] = {}

    def of(self, var: Var, later: Sequence[Statement], result_is_ordered: bool = True) -> list[Use]:
        """Return every use of the list `var` in the `later` statements, the last of which gives the result."""
        uses: list[Use] = []
        for place, statement in enumerate(later):
            formulas = [formula for formula in formulas_in([statement]) if any(each is var for each in within(formula))]
            ordered = True
            if formulas and isinstance(statement, Assign) and _passes_on(statement.value, var):
                rest = later[place + 1 :]
                onward = self.of(statement.var, rest, result_is_ordered)
                ordered = "ordered" in onward or self.folds_need_order(onward) if rest else result_is_ordered
            uses += [use for formula in formulas for use in self._uses(formula, var, ordered)]
        return uses

    def folds_need_order(self, uses: Iterable[Use]) -> bool:
        return self._keeps_order([use.args[0] for use in uses if isinstance(use, Apply)])

    def is_ordered_argument(self, expr: Expr, place: int) -> bool:
        if isinstance(expr, Call) and expr.kind == "rule":
            return self._is_ordered_input(self._pack.rules[expr.target], expr.names[place])
        if is_op(expr, Op.PICK, Op.SHUFFLE) or isinstance(expr, Call) and expr.kind == "draw":
            return False
        return not (is_fold(expr) and place == 0 or is_op(expr, Op.IN) and place == 1)

    def _is_ordered_input(self, rule: Rule, name: str) -> bool:
        if (rule.name, name) not in self._inputs:
            var = next(var for var in rule.variables if var.name == name)
            uses = self.of(var, (*rule.body, rule.result))
            # An input with bounds is checked item by item, and refuses the first that is outside them.
            is_checked = isinstance(item := innermost(var.type), Numeric) and item.bounded
            if is_checked and self._keeps_order([Apply(var.type, (var,), Op.FIT)]):
                uses.append("ordered")
            self._inputs[rule.name, name] = "ordered" in uses or self.folds_need_order(uses)
        return self._inputs[rule.name, name]

    def _uses(self, expr: Expr, var: Var, ordered: bool) -> Iterator[Use]:
        if expr is var:
            yield "ordered" if ordered else "unordered"
        elif isinstance(expr, Apply) and is_fold(expr) and _only_source(expr, var):
            yield expr
        else:
            for place, arg in enumerate(expr.args):
                is_passed = isinstance(expr, Each) and place == 0 or is_op(expr, Op.ADD) or drops_repeats(expr)
                is_ordered = ordered if is_passed else self.is_ordered_argument(expr, place)
                is_looped = isinstance(expr, Each) and place == 0
                yield from self._uses(arg, var, is_ordered or is_looped and self._keeps_order(expr.args[1:]))


def _passes_on(expr: Expr, var: Var) -> bool:
    """Return whether the formula only copies, joins, maps or thins the list, so that its order carries through."""
    if is_op(expr, Op.ADD):
        return any(_passes_on(arg, var) for arg in expr.args)
    return expr is var or (isinstance(expr, Each) or drops_repeats(expr)) and _passes_on(expr.args[0], var)


def _only_source(fold: Apply, var: Var) -> bool:
    """Return whether the fold reads `var` exactly once, as its list or as the source of its comprehension."""
    source = fold.args[0]
    while isinstance(source, Each):
        source = source.args[0]
    return source is var and sum(each is var for each in within(fold)) == 1
