"""Plans the formulas of one function: where each limit is checked, and which checks can be left out.

A product is held to the limit on digits where its chain of sums ends, so `a * b + c` is checked once. A sum of whole
numbers adds hardly a digit, so it is checked only when it is kept: returned, carried by a walk, or put into a list, a
record or text. Until then it is called loose. A check is left out only where the bounds of a formula prove it needless.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulec.codegen.plan.nodes import Checked, Invoke, Limit, Loop, Scored, SureItem
from rulec.model.bounds import Bounds, bounds_of, bounds_of_items, bounds_of_type, is_within
from rulec.model.expressions import Apply, Call, Const, Each, Expr, Logic, Pool, Var, When, constant, is_op, within
from rulec.model.operators import Fails, Growth, Op
from rulec.model.types import (
    INT,
    TEXT,
    Choice,
    Field,
    ListOf,
    Numeric,
    Record,
    RowOf,
    Type,
    innermost,
    is_whole,
    without_none,
)
from rulec.runtime import TOO_LARGE

if TYPE_CHECKING:
    from rulec.codegen.plan.functions import Plan

_CHAINED = (Op.ADD, Op.SUBTRACT, Op.NEGATE)
# These make a list, record or text out of their arguments.
_KEEPING = (Op.ITEMS, Op.RECORD, Op.SHOW, Op.RANGE, Op.COUNTED)
# These read a list from end to end, or copy it, beyond the folds that do.
_SCANNING = (Op.EQUAL, Op.NOT_EQUAL, Op.IN, Op.SHOW, Op.FIT, Op.JOIN, Op.UNIQUE, Op.ITEMS, Op.RECORD)
_MOST_SCORED_SIDES = 100


class FormulaPlanner:
    """With `is_repeated`, the function may run very many times in one call, so it is planned as if in a loop."""

    def __init__(self, plan: "Plan", is_metered: bool, is_repeated: bool = False) -> None:
        self._plan, self._is_metered, self._loops = plan, is_metered, int(is_repeated)
        self._known: dict[Expr, Bounds] = {}
        self._steps_within_limit: set[Var] = set()
        self.tallies: set[Var] = set()
        # These loop variables count up to the length of a list.
        self._places_in: dict[Expr, Expr] = {}
        self._sure: set[Expr] = set()

    @contextmanager
    def looping(self) -> Iterator[None]:
        self._loops += 1
        yield
        self._loops -= 1

    def bounds(self, expr: Expr) -> Bounds:
        return bounds_of(expr, self._known)

    def step(self, var: Var, expr: Expr) -> Expr:
        """Plan a step, and note what is known of its value."""
        planned = self.value(expr) if isinstance(var.type, Numeric) else self.kept(expr)
        self._known[var] = self.bounds(expr)
        if not self._is_loose(expr):
            self._steps_within_limit.add(var)
        return planned

    def source(self, item: Var, items: Expr, is_counted: bool = True) -> Expr:
        """Plan what a loop goes through. Unless it `is_counted` here, the loop counts its own passes."""
        planned = self._range(items) if _is_range(items) else self.value(items)
        self._known[item] = bounds_of_items(items, self._known)
        if _is_range(items) and is_op(items.args[1], Op.LENGTH) and items.args[1].args[0] not in self.tallies:
            self._places_in[item] = items.args[1].args[0]
        return Checked(items.type, (planned,), Limit.PASSES) if is_counted else planned

    def _range(self, numbers: Expr) -> Expr:
        """From a constant start, the limit on passes ends a loop long before its numbers grow too large."""
        return numbers.given(map(self.value if isinstance(numbers.args[0], Const) else self.kept, numbers.args))

    def kept(self, expr: Expr) -> Expr:
        """Plan a value that outlives its formula, and so must be within the limit on digits."""
        if isinstance(expr, When):
            return self._cases(expr, is_kept=True)
        planned = self.value(expr)
        return Checked(expr.type, (planned,), Limit.DIGITS) if self._is_loose(expr) else planned

    def value(self, expr: Expr) -> Expr:
        planned = self._unfinished(expr)
        return Checked(expr.type, (planned,), Limit.DIGITS) if self._ends_in_check(expr) else planned

    def _unfinished(self, expr: Expr) -> Expr:
        """Plan all of the formula but the check at the end of its chain."""
        match expr:
            case Const() | Var():
                return expr
            case When():
                return self._cases(expr, is_kept=not isinstance(expr.type, Numeric))
            case Each():
                return self._loop(expr)
            case Call():
                return self._call(expr)
            case Apply():
                return self._operation(expr)
        assert isinstance(expr, (Logic, Pool))
        return expr.given(self.value(arg) for arg in expr.args)

    def _cases(self, expr: When, is_kept: bool) -> When:
        result = self.kept if is_kept else self.value
        cases = [part for test, then in expr.branches for part in (self.value(test), result(then))]
        return expr.given([*cases, result(expr.args[-1])])

    def _loop(self, each: Each) -> Expr:
        source = self.source(each.item, each.args[0])
        with self.looping():
            parts = (self.kept(each.args[1]), *map(self.value, each.args[2:]))
        has_checks = any(isinstance(expr, Checked) for expr in within(*parts))
        is_idle = not (has_checks or self._plan.effects.rolls(*each.args[1:]) or self._may_refuse(*each.args[1:]))
        loop = Loop(each.type, (source, *parts), each.item, may_stop_early=is_idle)
        is_bulky = _can_double(each) or without_none(each.args[1].type) == TEXT
        return Checked(each.type, (loop,), Limit.VALUES) if is_bulky else loop

    def _operation(self, expr: Apply) -> Expr:
        if _is_range(expr):
            return Checked(expr.type, (expr.given(map(self.kept, expr.args)),), Limit.PASSES)
        if shortcut := self._scored(expr) or self._sure_item(expr):
            return shortcut
        planned: Expr = expr.given(self._argument(expr, place) for place in range(len(expr.args)))
        if expr.op is Op.ADD and isinstance(expr.type, ListOf):
            planned = Checked(expr.type, (planned,), Limit.SCAN)
        if expr.op is Op.TEXT and any(map(_may_be_long, expr.args)):
            return Checked(expr.type, (planned,), Limit.CHARACTERS)
        return Checked(expr.type, (planned,), Limit.VALUES) if _can_double(expr) else planned

    def _argument(self, expr: Apply, place: int) -> Expr:
        arg, op = expr.args[place], expr.op
        if op in _CHAINED and is_whole(expr.type):
            return self._unfinished(arg)
        if op in (Op.MIN, Op.MAX, Op.SUM, Op.IN) and is_op(arg, Op.ITEMS) and isinstance(innermost(arg.type), Numeric):
            return arg.given(map(self.value, arg.args))  # These values are only compared or added, and never kept.
        planned = (
            self.kept(arg)
            if op in _KEEPING or not isinstance(expr.type, Numeric) and op is Op.DEFAULT
            else self.value(arg)
        )
        return self._scanned(arg, planned) if op in _SCANNING or op.traits.folds and op is not Op.LENGTH else planned

    def _scanned(self, items: Expr, planned: Expr) -> Expr:
        """Reading a whole list has a cost only where it may happen many times. A fresh list has paid already."""
        is_fresh = isinstance(items, (Each, Pool)) or is_op(items, Op.ITEMS, Op.ADD, Op.RANGE)
        if self._is_metered and self._loops and isinstance(items.type, ListOf) and not is_fresh:
            return Checked(items.type, (planned,), Limit.SCAN)
        return planned

    def _call(self, call: Call) -> Invoke:
        plan, effects = self._plan, self._plan.effects
        if call.kind != "rule":
            args = tuple(map(self.value, call.args))
            return Invoke(
                call.type, args, call, call.names, False, bool(effects.fetched_table(call)) or effects.draws(call)
            )
        rule = plan.pack.rules[call.target]
        inputs, given = {field.name: field for field in rule.inputs}, dict(zip(call.names, call.args, strict=True))
        planned = {
            name: self._scanned(arg, self.value(arg) if isinstance(inputs[name].type, Numeric) else self.kept(arg))
            for name, arg in given.items()
        }
        if not plan.shortcuts:
            takes_dice = effects.rule_is_metered(rule) or effects.draws(call)
            return Invoke(call.type, tuple(planned.values()), call, call.names, False, takes_dice)
        function = plan.function(rule)
        self._known[call] = function.bounds
        is_trusted = all(self._fits(arg, inputs[name]) for name, arg in given.items())
        if is_trusted:
            defaults = {each.name: constant(each.type, each.default.value) for each in rule.inputs if each.default}
            planned = {**planned, **{name: value for name, value in defaults.items() if name not in planned}}
            # Values are worked out as written, but that order shows only if two of them can roll or refuse.
            if sum(effects.rolls(arg) or self._may_refuse(arg) for arg in call.args) < 2:
                planned = {name: planned[name] for name in inputs}
        return Invoke(call.type, tuple(planned.values()), call, tuple(planned), is_trusted, function.takes_dice)

    def _fits(self, arg: Expr, field: Field) -> bool:
        wanted = innermost(field.type)
        if not isinstance(wanted, Numeric) or isinstance(arg, Const) and arg.value in (None, ()):
            return True
        bounds = self.bounds(arg) if isinstance(arg.type, Numeric) else bounds_of_type(innermost(arg.type))
        return is_within(bounds, *bounds_of_type(wanted))

    def _sure_item(self, expr: Apply) -> SureItem | None:
        """Recognise `items[n]` or `items[n - 1]` in a loop such as `for n in 2..len(items)`."""
        if expr.op is not Op.INDEX or not isinstance(expr.args[0], Var):
            return None
        (items, place), back = expr.args, 0
        if is_op(place, Op.SUBTRACT) and isinstance(step := place.args[1], Const) and isinstance(step.value, int):
            place, back = place.args[0], step.value
        is_sure = self._places_in.get(place) is items and 0 <= back < self.bounds(place)[0]
        if not is_sure:
            return None
        self._sure.add(expr)
        return SureItem(expr.type, (items, place), back)

    def _scored(self, fold: Apply) -> Scored | None:
        """Recognise a total or count over plain dice, in which each die's share depends only on its face."""
        each = fold.args[0] if fold.op in (Op.SUM, Op.COUNT) and is_whole(fold.type) else None
        if not (self._plan.shortcuts and isinstance(each, Each) and isinstance(pool := each.args[0], Pool)):
            return None
        sides = pool.args[1].value if isinstance(pool.args[1], Const) else None
        if not (pool.plain and not pool.keep and isinstance(sides, int) and sides <= _MOST_SCORED_SIDES):
            return None
        self._known[each.item] = 1, sides
        _, body, *tests = each.args
        score = When(INT, (tests[0], body, constant(INT, 0))) if tests else body
        if not all(self._is_fixed(expr, each.item) for expr in within(score)):
            return None
        return Scored(fold.type, (self.value(pool.args[0]),), sides, each.item, self.kept(score))

    def _is_fixed(self, expr: Expr, face: Var) -> bool:
        """Say whether this one operation is sure to succeed, and reads nothing that can differ between calls."""
        plan = self._plan
        match expr:
            case Var():
                return expr is face
            case Call(kind="lookup", args=(key,)):
                table = plan.pack.tables[expr.target]
                is_plain = not plan.effects.is_live(table) and len(table.stored) == len(table.columns)
                return is_plain and self._fits(key, table.keys[0]) and plan.lookup(table).covers(self.bounds(key))
            case Apply(op=Op.FIELD):
                return isinstance(expr.args[0].type, RowOf)
            case Apply() if expr.op.traits.fails is Fails.NEVER and expr.op not in (Op.CELL, Op.ROWS):
                return not isinstance(expr.type, (ListOf, Record)) or expr.op is Op.ITEMS
        is_small = not isinstance(expr.type, Numeric) or is_within(self.bounds(expr), -(10**9), 10**9)
        return isinstance(expr, (When, Logic)) or isinstance(expr, Const) and is_small

    def _may_refuse(self, *formulas: Expr) -> bool:
        unsure = (expr for expr in within(*formulas) if expr not in self._sure)
        return any(map(self._plan.refusals.operation_may_refuse, unsure))

    def _is_proved_short(self, expr: Expr) -> bool:
        return is_whole(expr.type) and is_within(self.bounds(expr), 1 - TOO_LARGE, TOO_LARGE - 1)

    def _ends_in_check(self, expr: Expr) -> bool:
        """Say whether this is a chain that holds a product, or any sum or product of fractions."""
        if not (is_op(expr, Op.MULTIPLY, *_CHAINED) and isinstance(expr.type, Numeric)):
            return False
        if not expr.type.whole:
            return expr.op is not Op.NEGATE
        holds_product = expr.op is Op.MULTIPLY or any(map(self._ends_in_check, expr.args))
        return holds_product and not self._is_proved_short(expr)

    def _is_loose(self, expr: Expr) -> bool:
        """Say whether a number may be past the limit even after `value` has planned it."""
        if not isinstance(expr.type, Numeric) or self._is_proved_short(expr) or self._ends_in_check(expr):
            return False
        match expr:
            case Var(kind="input"):
                return True  # A plain whole number is let in without a look at its length.
            case Var(kind="step"):
                return expr not in self._steps_within_limit and expr not in self.tallies
            case When():
                return any(map(self._is_loose, (*expr.args[1::2], expr.args[-1])))
            case Apply(op=Op.SUM, args=(Pool(),)) | Apply(op=Op.DIVIDE | Op.POWER | Op.COUNT | Op.LENGTH | Op.POSITION):
                return False  # Quotients and powers are checked as they are worked out, and the rest are short.
            case Apply(op=Op.MIN | Op.MAX, args=(Apply(op=Op.ITEMS, args=items),)):
                return any(map(self._is_loose, items))
            case Apply(op=Op.FLOOR | Op.CEIL, args=(Apply(op=Op.DIVIDE, args=(top, bottom)),)):
                # A target may divide and round in one step, without the quotient in between.
                return self._is_loose(top) or not is_whole(bottom.type)
            case Apply():
                return expr.op.traits.grows is not Growth.NONE or any(map(self._is_loose, expr.args))
        return False


def _is_range(expr: Expr) -> bool:
    return is_op(expr, Op.RANGE) and isinstance(expr.args[0].type, Numeric)


def _may_be_long(piece: Expr) -> bool:
    value = piece.args[0] if is_op(piece, Op.SHOW) else piece
    return not isinstance(value, Const) and not isinstance(value.type, (Numeric, Choice))


def _can_double(expr: Expr) -> bool:
    """Say whether this makes a list or record out of others that hold more. Step after step, that has no bound."""
    if not (isinstance(expr, Each) or is_op(expr, Op.ITEMS, Op.ADD, Op.RECORD)):
        return False
    if isinstance(expr.type, Record):
        return sum(any(map(_parts, _parts(part))) for part in _parts(expr.type)) > 1
    return any(isinstance(item, ListOf) or any(map(_parts, _parts(item))) for item in _parts(expr.type))


def _parts(type_: Type) -> list[Type]:
    type_ = without_none(type_)
    if isinstance(type_, Record):
        return [without_none(field.type) for field in type_.fields]
    return [without_none(type_.item)] if isinstance(type_, ListOf) else []
