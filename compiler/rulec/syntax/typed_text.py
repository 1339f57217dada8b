"""A value as the designer typed it, kept as plain data once the YAML has been read."""

from collections.abc import Mapping
from typing import TypeAlias

# A single value is its text. What was typed in brackets or on several lines keeps its parts: `[5 ft, 1 mile]` is
# `("5 ft", "1 mile")`.
TypedText: TypeAlias = str | tuple["TypedText", ...] | Mapping[str, "TypedText"]

# Any of these, standing alone, means "nothing here".
DASHES = frozenset("-‐‑‒–—―−")


def one_line(typed: TypedText) -> str:
    """Write a value on one line, much as it was typed."""
    if isinstance(typed, str):
        return typed
    if isinstance(typed, tuple):
        return f"[{', '.join(map(one_line, typed))}]"
    return "{" + ", ".join(f"{name}: {one_line(part)}" for name, part in typed.items()) + "}"
