"""The values that an input runs through along the axis of a chart."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from rulec.check.queries import given_text, read_input_range
from rulec.diagnostics import Fault, quoted
from rulec.model.types import Choice, Field, Numeric, Value, show_amount, without_none
from rulec.project.plots.parts import round_step
from rulec.syntax.numbers import Number, exact

_STEPS, _MOST_WHOLE, _MOST_SPANNED = 10, 24, 200


def range_of(field: Field, text: str, now: Value) -> tuple[Sequence[Value], str]:
    """Return the values and how they are written. With no text, they lie around the input's value `now`."""
    usual, spelling = _usual(field, now)
    if not text.strip() or not spelling:
        return usual, spelling
    if (values := read_input_range(given_text(field.name, text.strip()), field)) is None:
        raise Fault("value", f"{quoted(text.strip())} is not a range", None, f"Write it like `{spelling}`.")
    return values, text.strip()


def _usual(field: Field, now: Value) -> tuple[Sequence[Value], str]:
    type_ = without_none(field.type)
    if isinstance(type_, Choice):
        members = type_.members[:_MOST_WHOLE]
        return members, f"{members[0]}..{members[-1]}"
    if not isinstance(type_, Numeric):
        return (False, True), ""
    first, last, step = _amounts(type_, Fraction(now) if isinstance(now, Number) else Fraction(0))
    values = [exact(first + place * step) for place in range((last - first) // step + 1)]
    spelling = f"{show_amount(values[0], type_)}..{show_amount(values[-1], type_)}"
    is_step_plain = step == 1 and not type_.percent and not (type_.measure and type_.measure.mixed)
    return values, spelling if is_step_plain else f"{spelling} by {show_amount(exact(step), type_).removeprefix('+')}"


def _amounts(type_: Numeric, now: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """Return a first value, a last and a step: the whole of a short range, and otherwise ten round steps."""
    low, high = type_.low, type_.high
    least = Fraction(1, 10) if type_.percent else Fraction(1)
    if low is not None and high is not None and low < high and high - low <= _MOST_WHOLE * least:
        return Fraction(low), Fraction(high), least if type_.whole else round_step(Fraction(high - low, _STEPS))
    if low is not None and high is not None and low < high and high - low <= _MOST_SPANNED * least:
        return Fraction(low), Fraction(high), round_step(Fraction(high - low, _MOST_WHOLE))
    step = least if abs(now) <= 2 * _STEPS * least else round_step(abs(now) / (_STEPS // 2))
    first = (floor(now / step) - _STEPS // 2) * step
    if high is not None:
        first = min(first, (floor(high / step) - _STEPS) * step)
    if low is not None:
        first = max(first, Fraction(low))
    elif now > 0 and not type_.signed:
        first = max(first, Fraction(0))
    last = first + _STEPS * step
    return first, last if high is None else min(last, Fraction(high)), step
