"""Finds where a result differs from what an example expects."""

from collections.abc import Iterator, Mapping

from rulec.diagnostics import plural
from rulec.execute.program import Program
from rulec.model.spelling import show_value
from rulec.model.types import DICE, TEXT, Choice, ListOf, Record, RowOf, Type, Value, without_none
from rulec.runtime import parse_dice

_MOST_SHOWN = 200


def differences(program: Program, expected: Value, actual: Value, type_: Type, path: str = "") -> Iterator[str]:
    """Yield a clause for each part that differs. An expected record holds only the fields to be tested."""
    pack, type_ = program.pack, without_none(type_)
    if isinstance(expected, Mapping) and isinstance(actual, str) and isinstance(type_, Choice):
        cells = program.row_values(pack.tables[type_.name], type_.positions[actual] - 1)
        actual, type_ = {"name": actual, **cells}, RowOf(type_.name, type_)
    where = f"`{path}`" if path else "the result"
    if isinstance(expected, Mapping) and isinstance(actual, Mapping) and isinstance(type_, (Record, RowOf)):
        types = {field.name: field.type for field in pack.fields_of(type_)}
        for name, part in expected.items():
            yield from differences(program, part, actual[name], types[name], f"{path}.{name}" if path else name)
    elif isinstance(expected, tuple) and isinstance(actual, tuple) and isinstance(type_, ListOf):
        if len(expected) != len(actual):
            wanted, found = plural(len(expected), "item"), shown(program, actual, type_)
            yield f"{where} should have {wanted}, {shown(program, expected, type_)}, but has {len(actual):,}, {found}"
        else:
            for place, pair in enumerate(zip(expected, actual, strict=True), 1):
                yield from differences(program, *pair, type_.item, f"{path or 'result'}[{place}]")
    elif not _same(expected, actual, type_):
        yield f"{where} should be {shown(program, expected, type_)}, but is {shown(program, actual, type_)}"


def shown(program: Program, value: Value, type_: Type) -> str:
    text = show_value(value, type_, program.pack)
    text = text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}…"
    return f'"{text.strip()}"' if isinstance(value, str) and without_none(type_) == TEXT else text


def is_part_of(part: str, message: str) -> bool:
    """Return whether the message holds this text, ignoring case, line breaks and the backticks around a name."""
    return _bare(part) in _bare(message)


def _bare(text: str) -> str:
    return " ".join(text.replace("`", "").casefold().split())


def _same(expected: Value, actual: Value, type_: Type) -> bool:
    if isinstance(expected, str) and isinstance(actual, str):
        return parse_dice(expected) == parse_dice(actual) if type_ == DICE else expected.strip() == actual.strip()
    return expected == actual
