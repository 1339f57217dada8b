"""How lines and panels are laid out when they are written anew."""

from collections.abc import Mapping

from rulec.editing.splicing.values import Value, inline, on_one_line
from rulec.syntax.typed_text import TypedText

_LONGEST = 90


def readably(written: TypedText) -> Value:
    """Use one line for what is short or a plain list, and a line for each part of what is long."""
    short = on_one_line(written)
    is_plain_list = isinstance(written, tuple) and all(isinstance(each, str) for each in written)
    if isinstance(written, str) or is_plain_list or len(inline(short, in_flow=False)) <= _LONGEST:
        return short
    if isinstance(written, Mapping):
        return {key: readably(part) for key, part in written.items()}
    return list(map(readably, written))


def panel_value(panel: Mapping[str, TypedText]) -> Value:
    return {key: list(map(readably, part)) if key == "show" else readably(part) for key, part in panel.items()}
