"""Turns a value into the text of a cell or field, and what is typed there back into a value."""

from rulec.check.types.literals import says_none
from rulec.diagnostics import CompileError, Report, quoted
from rulec.editing.edits import Refused
from rulec.editing.splicing.values import Value, inline, value_of
from rulec.model.types import BOOL, DICE, Choice, Field, ListOf, Maybe, Numeric, Record, Type, show_amount, without_none
from rulec.syntax.decoding import decode, tidy
from rulec.syntax.yaml.nodes import Scalar
from rulec.syntax.yaml.reader import read_yaml


def text_of(value: Value) -> str:
    return value if isinstance(value, str) else inline(value, in_flow=False)


def value_from(typed: str, type_: Type) -> Value:
    """Text stays text, unless the type has parts. A list may be typed without its brackets. Raises Refused."""
    text, inner = tidy(typed).strip(), without_none(type_)
    source = decode("", text.encode(errors="replace"), "utf-8")
    if not isinstance(inner, ListOf | Record):
        return source.text
    if says_none(Scalar(source, 0, 0, text)):
        return () if isinstance(type_, ListOf) else text
    if not text.startswith(("[", "{")):
        if isinstance(inner, Record) and not {",", ":"} & set(text):
            return text  # This names a row that stands for the record.
        text = f"{{{text}}}" if isinstance(inner, Record) and ":" in text else f"[{text}]"
    try:
        node = read_yaml(decode("", text.encode(errors="replace"), "utf-8"), report := Report())
        report.raise_errors()
    except CompileError as error:
        raise Refused(f"{quoted(typed)} cannot be read: {error.diagnostics[0].message}.") from None
    return value_of(node)


def starting_value(field: Field) -> Value:
    """Return a sound value for a cell that nobody has filled in yet."""
    if field.default:
        return value_from(field.default.text, field.type)
    match field.type:
        case Maybe():
            return "none"
        case Numeric(low=low, high=high):
            least = 0 if low is None else max(0, low)
            return show_amount(least if high is None else min(least, high), field.type)
        case Choice():
            return field.type.members[0]
        case ListOf():
            return ()
        case Record():
            return tuple(map(starting_value, field.type.fields))
    return "no" if field.type == BOOL else "0" if field.type == DICE else ""
