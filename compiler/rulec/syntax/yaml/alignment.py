"""Finds where each character of a scalar's text stands in the file.

YAML drops quotes, expands escapes, and folds the blanks between lines. It never adds, drops or reorders a visible
character otherwise. So the visible characters of the text pair off, in order, with the visible characters and escapes
between the quotes. In `"say \\"hi\\""`, the fourth visible character is `"`, and it pairs with the escape `\\"`.
"""

import re
import sys
from collections.abc import Iterator

_OPENING = re.compile(r"""(?:&\S+\s+)?(?:(?P<quote>["'])|[|>][^\n]*\n)?""")
_TOKENS = {
    "": re.compile(r"\S"),
    "'": re.compile(r"''|\S"),
    '"': re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|\S", re.DOTALL),
}
_ESCAPES = {"0": "\0", "a": "\a", "b": "\b", "e": "\x1b", **dict.fromkeys("tnvfrN_LP", " ")}

# The offsets at which each character starts, and those at which each ends.
Alignment = tuple[list[int], list[int]]


def align(written: str, text: str) -> Alignment | None:
    """Return where each character of `text` is in `written`, or None if `written` does not spell that text."""
    opening = _OPENING.match(written)
    assert opening
    # A scalar that was cut out of a quoted one has no opening of its own, so each kind of quoting is tried.
    for start, quote in ((opening.end(), opening["quote"] or ""), (0, ""), (0, '"'), (0, "'")):
        if found := _paired(_visible(written, start, quote), text, start):
            return found
    return None


def _visible(written: str, start: int, quote: str) -> Iterator[tuple[str, int, int]]:
    """Yield each visible character that the text spells, with the start and end of its spelling."""
    for token in _TOKENS[quote].finditer(written, start):
        char = token[0][-1]
        if len(token[0]) > 2:
            char = chr(min(int(token[0].lstrip("\\xuU"), 16), sys.maxunicode))
        elif len(token[0]) == 2:
            char = _ESCAPES.get(char, char)
        if not char.isspace():
            yield char, *token.span()


def _paired(visible: Iterator[tuple[str, int, int]], text: str, end: int) -> Alignment | None:
    starts, ends = [], []
    for char in text:
        start = end  # A blank has no width, and stands just after the character before it.
        if not char.isspace():
            spelled, start, end = next(visible, ("", 0, 0))
            if spelled != char:
                return None
        starts.append(start)
        ends.append(end)
    return [*starts, end], [*ends, end]
