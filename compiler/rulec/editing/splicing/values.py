"""Writes new values as YAML. A value's Python type says how it is laid out."""

from collections.abc import Mapping
from typing import TypeAlias

from rulec.diagnostics import Span
from rulec.formats.pack.scalars import scalar
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import Node, Scalar, Seq, node_from

# A tuple is written in brackets and a `Braces` in braces. A list or any other mapping takes a line for each entry.
Value: TypeAlias = str | tuple["Value", ...] | list["Value"] | Mapping[str, "Value"]


class Braces(dict[str, Value]):
    """A mapping that is written on one line."""


def value_of(node: Node) -> Value:
    """Return what a node says, to be written on one line."""
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Seq):
        return tuple(map(value_of, node.items))
    return Braces({key.text: value_of(value) for key, value in node})


def on_one_line(value: Value) -> Value:
    if isinstance(value, Mapping):
        return Braces({key: on_one_line(part) for key, part in value.items()})
    return value if isinstance(value, str) else tuple(map(on_one_line, value))


def as_typed_text(value: Value) -> TypedText:
    """Return what a value says in the compiler's form, which has no layout."""
    if isinstance(value, Mapping):
        return {key: as_typed_text(part) for key, part in value.items()}
    return value if isinstance(value, str) else tuple(map(as_typed_text, value))


def node_of(value: Value, place: Span) -> Node:
    """Return the node that the compiler would read if the value were written at a place."""
    return node_from(as_typed_text(value), place)


def takes_lines(value: Value) -> bool:
    return bool(value) and not isinstance(value, str | tuple | Braces)


def inline(value: Value, *, in_flow: bool) -> str:
    if isinstance(value, str):
        return scalar(value, in_flow)
    if isinstance(value, Mapping):
        return "{" + ", ".join(entry_text(key, part, 0, in_flow=True) for key, part in value.items()) + "}"
    return f"[{', '.join(inline(part, in_flow=True) for part in value)}]"


def block(value: Value, column: int) -> str:
    """Write the entries one under another at this column. The first line has no indent of its own."""
    pairs = value.items() if isinstance(value, Mapping) else ((None, part) for part in value)
    return f"\n{' ' * column}".join(entry_text(key, part, column, in_flow=False) for key, part in pairs)


def entry_text(key: str | None, value: Value, column: int, *, in_flow: bool) -> str:
    """Write a pair, or with no key a list's item, that starts at this column."""
    lead = ("" if in_flow else "-") if key is None else f"{scalar(key, in_flow)}:"
    if in_flow or not takes_lines(value):
        return f"{lead} {inline(value, in_flow=in_flow)}".lstrip()
    gap = " " if key is None else f"\n{' ' * (column + 2)}"
    return f"{lead}{gap}{block(value, column + 2)}"
