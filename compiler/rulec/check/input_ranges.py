"""Reads an input that is given as a range: `1..12`, `small..huge`, `10..60 ft by 10`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rulec.check.types.literals import read_value
from rulec.diagnostics import Fault
from rulec.model.types import Choice, Field, Numeric, Value, without_none
from rulec.syntax.numbers import Number, exact, split_number
from rulec.syntax.yaml.nodes import Scalar

MOST_CELLS = 1000
_RANGE = re.compile(r"(.*?)\.\.(.*?)(?: by (.*))?", re.DOTALL)


def read_range(written: Scalar, field: Field) -> Sequence[Value] | None:
    """Return the values of a range, or None if the text is a single value."""
    type_, found = without_none(field.type), _RANGE.fullmatch(written.text)
    if not found or not isinstance(type_, (Numeric, Choice)) or isinstance(type_, Choice) and type_.find(written.text):
        return None
    if not found[1].strip() or not found[2].strip() or found[2].startswith("."):
        raise Fault("value", "a range needs two ends, with two dots between", written.span, "Write it like `1..12`.")

    def part(start: int, end: int) -> Scalar:
        return Scalar(written.source, written.start + start, written.start + end, written.text[start:end].strip())

    if isinstance(type_, Choice):
        ends = part(*found.span(1)), part(found.start(2), found.end())
        first, last = (type_.positions[str(read_value(end, type_, field.name))] - 1 for end in ends)
        return type_.members[first : last + 1] if first <= last else type_.members[last : first + 1][::-1]
    parts = [part(*found.span(group)) for group in (1, 2, 3) if found[group] is not None]
    return _amounts(written, parts, type_, field.name)


def _amounts(written: Scalar, parts: Sequence[Scalar], type_: Numeric, name: str) -> list[Value]:
    """A unit written once holds for every part, and the step is one of that unit unless `by` says otherwise."""
    written_units = [number[1] for part in parts if (number := split_number(part.text)) and number[1]]
    known = type_.measure.units if type_.measure else {}
    # Of several units, as in `5..6 ft 2 in`, a bare number takes the first, and the step is one of the smallest.
    units = [each for text in written_units for each in ([text] if text in known else re.split(r" ?\d[\d./]* ?", text))]
    unit = units[0] if units else ""
    least = min(units, key=lambda each: known.get(each, 0)) if len(units) > len(written_units) else unit

    def amount(part: Scalar, text: str, as_type: Numeric) -> Number:
        is_bare = (number := split_number(text)) and not number[1]
        value = read_value(
            Scalar(part.source, part.start, part.end, f"{text} {unit}" if is_bare else text), as_type, name
        )
        assert isinstance(value, (int, Fraction))
        return value

    first, last = (amount(part, part.text, type_) for part in parts[:2])
    step = amount(parts[-1], parts[2].text if len(parts) > 2 else f"1 {least}", replace(type_, low=None, high=None))
    if step <= 0:
        raise Fault("value", "the step of a range must be more than 0", parts[-1].span, "Write it like `10..60 by 10`.")
    count = abs(Fraction(last - first)) // step + 1
    if count > MOST_CELLS:
        message = f"this range has more values than the limit of {MOST_CELLS:,}"
        raise Fault("limit", message, written.span, f'Narrow it, or take longer steps: `{name}="0..5000 by 100"`.')
    return [exact(Fraction(first + place * (step if first <= last else -step))) for place in range(count)]
