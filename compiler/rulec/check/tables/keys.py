"""Reads the keys of a table's rows into the sets of values that they match."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulec.check.types.literals import amount_from, amount_hint, flag_from, says_none
from rulec.diagnostics import AlreadyReported, Fault, Report, did_you_mean, quoted
from rulec.model.intervals import (
    BOTTOM,
    EVERYTHING,
    ONLY_NONE,
    TOP,
    Interval,
    Intervals,
    complement,
    from_stretch,
    holds,
    union,
    whole_span,
)
from rulec.model.pack import Key, Roll, Row
from rulec.model.totals import totals
from rulec.model.types import BOOL, TEXT, UNKNOWN, Choice, Field, Maybe, Numeric, describe, without_none
from rulec.syntax.keys import Stretch, parse_key
from rulec.syntax.numbers import Number
from rulec.syntax.text_keys import parse_text_key, seeming_lists
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Node, Scalar

_PLAIN = re.compile(r"([1-9][0-9]{0,17})(?:[-–]([1-9][0-9]{0,17}))?")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d+[-. /]+({_MONTHS})\w*([-. /]+\d+)?|({_MONTHS})\w*[-. /]+\d+|\d+([-/.])\d+\4\d+( [\d:]+)?", re.IGNORECASE
)


def looks_like_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip()))


def key_at(node: Scalar, values: Intervals, otherwise: bool = False) -> Key:
    return Key(node.text.strip(), node.source, node.start, node.end, values, otherwise)


class KeyReader:
    """Reads the keys of one `by` field, or of the roll. `texts` gathers the table's text keys."""

    def __init__(self, field: Field, roll: Roll | None, texts: dict[str, int]) -> None:
        self.field, self.roll, self.texts = field, roll, texts
        self.type = without_none(field.type)
        self.whole = not isinstance(self.type, Numeric) or self.type.whole
        self._known: dict[str, Intervals] = {}

    def read(self, node: Node) -> Key:
        if not isinstance(node, Scalar):
            hint = 'List several values with commas, in quotes: `"1, 8, 16"`.'
            raise Fault("key", f"a key for `{self.field.name}` must be a single piece of text", node.span, hint)
        text = node.text
        if self.whole and (plain := _PLAIN.fullmatch(text)) and isinstance(self.type, Numeric):
            low, high = int(plain[1]), int(plain[2] or plain[1])
            if low <= high:
                return Key(text, node.source, node.start, node.end, (((low, 0), (high + 1, 0)),))
        if text.strip().lower() == "otherwise" and self._value(text) is None:
            return key_at(node, EVERYTHING, otherwise=True)
        if text not in self._known:
            self._known[text] = self._values(node)
        return key_at(node, self._known[text])

    def _value(self, text: str) -> Number | None:
        if isinstance(self.type, Choice):
            member = self.type.find(text)
            return None if member is None else self.type.positions[member]
        if isinstance(self.type, Numeric):
            top = 10 ** len(text) if text in ("00", "000") else 0
            if top and self.roll and holds(plain := totals(self.roll.terms), top) and not holds(plain, 0):
                return top
            return None if ", " in text else amount_from(text, self.type)  # In a key, a comma makes a list.
        flag = flag_from(text) if self.type == BOOL else None
        return None if flag is None else 1 + flag

    def _values(self, node: Scalar) -> Intervals:
        text = node.text.strip()
        if self.type == UNKNOWN:
            raise AlreadyReported
        if self._value(text) is None:
            if text.lower() == "any":
                return EVERYTHING
            if self.roll and text in DASHES:
                return ()
            if isinstance(self.field.type, Maybe) and (says_none(node) or text.lower() == "not none"):
                return ONLY_NONE if says_none(node) else complement(ONLY_NONE)
        if self.type == TEXT:
            return self._text_values(text)
        listed = re.fullmatch(r"none, (.+)|(.+), none", text) if isinstance(self.field.type, Maybe) else None
        parsed = parse_key(listed[1] or listed[2] if listed else text, self._value)
        if parsed is None:
            raise self._unreadable(node)
        stretches, negated = parsed
        values = union([*(self._interval(node, stretch) for stretch in stretches), *(ONLY_NONE if listed else ())])
        return complement(values) if negated else values

    def _text_values(self, text: str) -> Intervals:
        key, intervals = parse_text_key(text), list[Interval]()
        for each in key.texts:
            if isinstance(self.field.type, Maybe) and each.lower() == "none":
                intervals += ONLY_NONE
            else:
                position = self.texts.setdefault(each, len(self.texts) + 1)
                intervals.append(whole_span(position, position))
        return complement(union(intervals)) if key.negated else union(intervals)

    def _interval(self, node: Scalar, stretch: Stretch) -> Interval:
        low, high = stretch.low, stretch.high
        if low is not None and high is not None and low > high:
            ends = re.fullmatch(r"(\d+)(\D+)(\d+)", node.text)
            hint = "Write the lower end first" + (f": `{ends[3]}{ends[2]}{ends[1]}`." if ends else ".")
            if ends and not int(ends[3]) and self.roll:
                hint = f"If the `{ends[3]}` stands for the die's highest face, write that number in full."
            raise Fault("key", f"the range {quoted(node.text)} runs backwards", node.span, hint)
        interval = from_stretch(stretch, self.whole)
        if interval[0] >= interval[1] or self.whole and low == high and not isinstance(low, int):
            message = f"`{self.field.name}` is a whole number, so {quoted(node.text)} matches nothing"
            raise Fault("key", message, node.span, "Write a range with a dash, such as `1–2`.")
        return interval

    def _unreadable(self, node: Scalar) -> Fault:
        text, type_ = node.text.strip(), self.type
        if isinstance(type_, Choice):
            wrong = next((part for part in text.split(", ") if parse_key(part, self._value) is None), text)
            hint = did_you_mean(wrong, type_.members)
            return Fault("unknown-name", f"`{type_.name}` has no member {quoted(wrong)}", node.span, hint)
        hint = "Write a value, a range such as `1–5`, `10+`, `up to 10`, `any` or `otherwise`."
        if looks_like_date(text):
            hint = "A spreadsheet seems to have turned a range such as `1-2` into a date. Type the range again."
        elif type_ == BOOL:
            hint = "Write `yes`, `no` or `any`."
        elif re.search(r"\d,\d", text):
            hint = f"In a list, put a space after each comma: `{text.replace(',', ', ')}`. Write decimals with a point."
        elif isinstance(type_, Numeric) and type_.measure and (amount := re.search(r"[\d.]+ ?[^\W\d]+$", text)):
            hint = amount_hint(amount[0], type_)
        message = f"{quoted(text)} cannot be read as a key: `{self.field.name}` is {describe(type_)}"
        return Fault("key", message, node.span, hint)


def warn_of_seeming_lists(rows: Sequence[Row], axis: int, report: Report) -> None:
    """In a key of type `text`, `Medium, Low` is one text, and matches neither word."""
    keys = [row.keys[axis] for row in reversed(rows)]
    by_text = {key.text: key for key in keys if key.values not in (EVERYTHING, ONLY_NONE)}
    for text, hint in seeming_lists(by_text):
        report.warn("key", f"{quoted(text)} is read as one text, not as a list", by_text[text].span, hint)


def _rekeyed(row: Row, values: Intervals) -> Row:
    return replace(row, keys=(replace(row.keys[0], values=values),))


def form_steps(rows: list[Row]) -> None:
    """Make open-ended rows meet end to end: beside `up to 10`, `up to 50` means over 10 and up to 50.

    Rows with only a lower bound are treated likewise. The list is changed in place.
    """
    open_ended = [
        (index, values[0])
        for index, row in enumerate(rows)
        if len(values := row.keys[0].values) == 1 and (values[0][0] == BOTTOM or values[0][1] == TOP)
    ]
    tops = sorted({high for _, (low, high) in open_ended if low == BOTTOM and high != TOP})
    bottoms = sorted({low for _, (low, high) in open_ended if high == TOP and low > BOTTOM})
    below, above = dict(zip(tops[1:], tops, strict=False)), dict(pairwise(bottoms))
    for index, (low, high) in open_ended:
        if low == BOTTOM and high in below:
            rows[index] = _rekeyed(rows[index], ((below[high], high),))
        elif high == TOP and low in above:
            rows[index] = _rekeyed(rows[index], ((low, above[low]),))


def extent(rows: Sequence[Row], axis: int) -> Intervals:
    """Return the interval from the lowest key to the highest, leaving aside none, `any`, `not …` and `otherwise`."""
    keys = [values for row in rows if (values := row.keys[axis].values) and values[0][0] >= BOTTOM]
    return ((min(values[0][0] for values in keys), max(values[-1][1] for values in keys)),) if keys else ()
