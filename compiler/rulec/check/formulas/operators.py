"""The types that operators take and give."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rulec.check.formulas import references
from rulec.check.formulas.pool_notation import warn_of_pool_notation
from rulec.check.formulas.row_records import as_record, joint_type
from rulec.check.types.coercion import by_name, common_type, converted, cure, item_of, mismatch
from rulec.diagnostics import AlreadyReported, Fault
from rulec.model.expressions import Apply, Const, Expr, Logic, constant
from rulec.model.operators import BY_SPELLING, Op
from rulec.model.types import BOOL, INT, NOTHING, NUMBER, Choice, ListOf, Numeric, Type, describe
from rulec.syntax.formula import tree
from rulec.syntax.formula.tree import Term
from rulec.syntax.numbers import Number

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker


def check_unary(checker: "Checker", term: tree.Unary, expected: Type | None) -> Expr:
    if term.operator == "not":
        return Apply(BOOL, (checker.condition(term.operand),), Op.NOT)
    operand = checker.check(term.operand, _as_number(expected))
    type_ = numeric(operand, term.operand, f"`{term.operator}`")
    if term.operator == "+":
        return operand
    if isinstance(operand, Const) and isinstance(operand.value, Number):
        return constant(type_, -operand.value, term.text)
    return Apply(type_, (operand,), Op.NEGATE)


def numeric(expr: Expr, term: Term, user: str) -> Numeric:
    if expr.type == NOTHING:
        return INT
    if not isinstance(expr.type, Numeric):
        raise mismatch(f"{user} needs a number", expr.type, NUMBER, term.span, term.text)
    return Numeric(expr.type.whole, expr.type.measure)


def check_ordered(type_: Type, term: Term, user: str) -> None:
    if not isinstance(type_, (Numeric, Choice)) and type_ != NOTHING:
        raise mismatch(f"{user} needs a number or a member of a choice", type_, NUMBER, term.span, term.text)


def _as_number(expected: Type | None) -> Type | None:
    return expected if isinstance(expected, (Numeric, ListOf)) else None


def check_binary(checker: "Checker", term: tree.Binary, expected: Type | None) -> Expr:
    operator = term.operator
    if operator in ("and", "or"):
        left = checker.attempt(partial(checker.condition, term.left))
        right = checker.within(checker.scope.assuming(left, operator == "and")).condition(term.right)
        if left is None:
            raise AlreadyReported
        return Logic(BOOL, (left, right), "and" if operator == "and" else "or")
    if operator in ("==", "!=", "<", "<=", ">", ">="):
        sides = _compared(checker, [term.left, term.right], None if operator in ("==", "!=") else operator)
        warn_of_pool_notation(term, sides, checker.namespace)
        return Apply(BOOL, sides, BY_SPELLING[operator])
    if operator in ("in", "not in"):
        test = _membership(checker, term)
        return test if operator == "in" else Apply(BOOL, (test,), Op.NOT)
    if operator == "..":
        return _range(checker, term, item_of(expected))
    return _arithmetic(checker, term, _as_number(expected))


def _compared(
    checker: "Checker", terms: list[Term], ordering: str | None, expected: Type | None = None
) -> tuple[Expr, ...]:
    exprs, shared = checker.peers([(checker, term) for term in terms], expected, "these values")
    named = tuple(converted(expr, by_name(shared)) for expr in exprs)
    for expr, term in zip(named, terms, strict=True) if ordering else ():
        check_ordered(expr.type, term, f"`{ordering}`")
    return named


def _membership(checker: "Checker", term: tree.Binary) -> Expr:
    right = term.right
    if isinstance(right, tree.Binary) and right.operator == "..":
        return Apply(BOOL, _compared(checker, [term.left, right.left, right.right], ".."), Op.BETWEEN)
    if isinstance(right, tree.Items):
        value, *items = _compared(checker, [term.left, *right.items], None)
        shared = value.type
        for item in items:
            shared = common_type(shared, item.type) or shared
        return Apply(BOOL, (value, Apply(ListOf(shared), tuple(items), Op.ITEMS)), Op.IN)
    listed = checker.source(right)
    item_type = by_name(item_of(listed.type) or NOTHING)
    value = checker.check(term.left, item_type)
    if common_type(value.type, item_type) is None:
        raise mismatch(f"each item is {describe(item_type)}", value.type, item_type, term.left.span, term.left.text)
    return Apply(BOOL, (converted(value, item_type), converted(listed, item_type)), Op.IN)


def _range(checker: "Checker", term: tree.Binary, expected: Type | None) -> Expr:
    ends = _compared(checker, [term.left, term.right], "..", expected)
    for end, end_term in zip(ends, (term.left, term.right), strict=True):
        if isinstance(end.type, Numeric) and not end.type.whole:
            raise mismatch("a range needs whole numbers", end.type, INT, end_term.span, end_term.text)
    return Apply(ListOf(common_type(ends[0].type, ends[1].type) or INT), ends, Op.RANGE)


def _operands(checker: "Checker", term: tree.Binary, expected: Type | None) -> tuple[Expr, Expr]:
    terms = [term.left, term.right]
    lead = int(references.vagueness(checker, term.left) > references.vagueness(checker, term.right))
    first = checker.attempt(partial(checker.check, terms[lead], expected))
    if first is None and isinstance(terms[1 - lead], tree.Items):
        raise AlreadyReported
    guide = first.type if first else None
    has_context = isinstance(guide, Numeric) and guide.measure or item_of(guide) not in (None, NOTHING)
    second = checker.check(terms[1 - lead], by_name(guide) if guide and has_context else expected)
    if first is None:
        raise AlreadyReported
    return (second, first) if lead else (first, second)


def _arithmetic(checker: "Checker", term: tree.Binary, expected: Type | None) -> Expr:
    operator = term.operator
    left, right = _operands(checker, term, expected)
    if operator == "+" and isinstance(left.type, ListOf) and isinstance(right.type, ListOf):
        joined = joint_type(left.type, right.type)
        if joined is None:
            raise mismatch(
                f"the first is {describe(left.type)}", right.type, left.type, term.right.span, term.right.text
            )
        left, right = (as_record(checker.namespace, side, joined, term.span) for side in (left, right))
        return Apply(joined, (converted(left, joined), converted(right, joined)), Op.ADD)
    one, other = numeric(left, term.left, f"`{operator}`"), numeric(right, term.right, f"`{operator}`")
    if operator == "^":
        return Apply(_power_type(term, one, other, right), (left, right), Op.POWER)
    if one.measure and other.measure and (one.measure is not other.measure or operator == "*"):
        message = f"`{operator}` cannot mix `{one.measure.name}` with `{other.measure.name}`"
        if one.measure is other.measure:
            message = f"one `{one.measure.name}` cannot be multiplied by another"
        raise Fault("type", message, term.span, f"To drop a unit, divide by it: `… / 1{other.measure.suffixes[0]}`.")
    if operator in ("/", "mod") and isinstance(right, Const) and right.value == 0:
        raise Fault("value", "nothing can be divided by 0", term.right.span, "Check this number.")
    type_ = Numeric(one.whole and other.whole and operator != "/", one.measure or other.measure)
    cancels = operator == "/" and one.measure and other.measure
    return Apply(replace(type_, measure=None) if cancels else type_, (left, right), BY_SPELLING[operator])


def _power_type(term: tree.Binary, base: Numeric, power: Numeric, exponent: Expr) -> Numeric:
    if base.measure or power.measure:
        raise Fault("type", "`^` takes plain numbers, not measures", term.span, "To drop a unit, divide by it.")
    if not power.whole:
        message = "an exponent must be a whole number, but this may be a fraction"
        raise Fault("type", message, term.right.span, cure(power, INT, term.right.text))
    if base.whole and isinstance(exponent, Const) and isinstance(exponent.value, int) and exponent.value < 0:
        hint = f"Divide instead: `1 / {term.left.text}^{-exponent.value}`."
        raise Fault("type", "a whole number cannot take a negative exponent", term.right.span, hint)
    return base
