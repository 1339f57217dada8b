"""Writes text as a YAML scalar, quoted unless both rulec and an editor would read it back unchanged."""

import json
import re
from collections.abc import Iterable

_NEVER_BARE = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`=~\s]|[:\s]$|:\s|\s#|^<<$|^(?i:null)$""")
_NOT_IN_BRACKETS = re.compile(r"[,\[\]{}?:]")
_SIGNED = re.compile(r"-\d[\w.+–/-]*")


def scalar(text: str, in_brackets: bool = False) -> str:
    is_bare = text and text.isprintable() and (not _NEVER_BARE.search(text) or _SIGNED.fullmatch(text))
    # Bare text with an open bracket or quote would look as if YAML had cut it at a comma.
    is_open = text.count("(") != text.count(")") or text.count('"') % 2
    if is_bare and not (in_brackets and (is_open or _NOT_IN_BRACKETS.search(text))):
        return text
    if text.isprintable() and '"' in text and "'" not in text:
        return f"'{text}'"
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)


def listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(scalar(text, in_brackets=True) for text in texts)}]"


def literally(text: str) -> str:
    """Escape each `$(`, so that it does not start a formula."""
    return text.replace("$(", "$$(")
