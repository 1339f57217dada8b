"""Amounts in formulas: `1 gp 5 sp`, `25%`, and the `3 Ale` of a list."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rulec.check.namespace import Namespace
from rulec.check.types.baskets import repeated
from rulec.diagnostics import Fault, did_you_mean, listing, quoted
from rulec.model.expressions import Const, Expr, constant
from rulec.model.types import PERCENT, Choice, Numeric, Type, is_whole
from rulec.runtime import show_number
from rulec.syntax.formula import tree
from rulec.syntax.numbers import exact


def amount_with_units(namespace: Namespace, term: tree.Amount, expected: Type | None) -> Const:
    if term.unit == "%" and not namespace.measures_with("%"):
        return constant(PERCENT, exact(Fraction(term.value, 100)), term.text)
    if term.unit == "%" and isinstance(expected, Numeric) and not (expected.measure or expected.whole):
        message = f"`%` is a unit of {listing(namespace.measures_with('%'))}, but a plain number is wanted here"
        raise Fault("type", message, term.span, f"For a share, write `{show_number(term.value)} / 100`.")
    parts = [(term.value, term.unit), *term.more]
    telling = next((unit for _, unit in parts if len(namespace.measures_with(unit)) == 1), term.unit)
    measure = namespace.measure_with(telling, expected, term.span).measure
    assert measure
    for _, unit in parts:
        if unit not in measure.units:
            hint = did_you_mean(unit, measure.units, f"Its units are {listing(measure.units)}.")
            raise Fault("unknown-name", f"`{measure.name}` has no unit {quoted(unit)}", term.span, hint)
    if len({measure.units[unit] for _, unit in parts}) < len(parts):
        raise Fault("value", f"{quoted(term.text)} has one unit twice", term.span, "Write each unit once.")
    value = exact(Fraction(sum(count * measure.units[unit] for count, unit in parts)))
    return constant(Numeric(isinstance(value, int), measure), value, term.text)


def with_amounts_spread(terms: Sequence[tree.Term], item: Type | None) -> list[tree.Term]:
    """In a list of members, write `3 Ale` out as three of them."""
    spread: list[tree.Term] = []
    for term in terms:
        members = None
        if isinstance(item, Choice) and isinstance(term, (tree.Amount, tree.Quote)):
            words = term.words if isinstance(term, tree.Quote) else term.text
            members = None if item.find(words) else repeated(words, item, len(spread), term.span)
        spread += (
            [term] if members is None else [tree.Quote(term.scalar, term.start, term.end, each) for each in members]
        )
    return spread


def warn_of_whole_percent(namespace: Namespace, term: tree.Binary, sides: Sequence[Expr]) -> None:
    """`d100 <= 25%` compares the roll with a quarter, and so never holds."""
    for share, other, written in ((sides[0], sides[1], term.left), (sides[1], sides[0], term.right)):
        is_share = isinstance(share.type, Numeric) and replace(share.type, low=None, high=None) == PERCENT
        if is_share and is_whole(other.type) and not other.type.percent and not isinstance(other, Const):
            message = "this compares a whole number with a percentage, and 100% is just 1"
            namespace.report.warn("type", message, term.span, f"Against a d100, write `100 * {written.text}`.")
