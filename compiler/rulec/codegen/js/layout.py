"""Breaks a long statement over several lines, at the places that a programmer would choose."""

import re
from collections.abc import Iterable, Iterator

from rulec.codegen.js.source import INDENT, WIDTH

_MARK = re.compile(r'"(?:\\.|[^"\\])*"|[`()\[\]{}]|//|, | (?:\?|:|&&|\|\||=>) ')
_IN_TEMPLATE = re.compile(r"\\.|`|\$\{")
_DEEPEST = 8  # Code that is nested further than this gains nothing from more lines.


def fitted(body: Iterable[str]) -> list[str]:
    """Return the lines of a function's body, with the long ones broken."""
    return [part for line in body for part in _folded(line)]


def _folded(line: str) -> list[str]:
    """Return the line as it is if it fits, or has no good place to break."""
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    if len(INDENT + line) <= WIDTH or len(indent) > _DEEPEST * len(INDENT):
        return [line]
    parts = _at_operators(text) or _inside_brackets(text)
    return [each for part in parts for each in _folded(indent + part)] if parts else [line]


def _outer_marks(text: str, start: int = 0) -> Iterator[tuple[str, int, int]]:
    """Yield each separator and pair of brackets that lies in no other, with its span. A closing bracket is the last."""
    depth, opened, place = 0, start, start
    while (found := _MARK.search(text, place)) and found[0] != "//":
        mark, place = found[0], found.end()
        if mark == "`":
            place = _template_end(text, place)
        elif mark in "([{":
            opened, depth = opened if depth else found.start(), depth + 1
        elif mark in ")]}":
            if depth < 2:
                yield (text[opened], opened, place) if depth else (mark, found.start(), place)
            depth = max(depth - 1, 0)
        elif not depth and mark[0] != '"':
            yield mark.strip(), found.start(), place


def _template_end(text: str, place: int) -> int:
    while (found := _IN_TEMPLATE.search(text, place)) and found[0] != "`":
        is_blank = found[0] == "${"
        place = (
            next(end for mark, _, end in _outer_marks(text, found.end()) if mark == "}") if is_blank else found.end()
        )
    return found.end() if found else len(text)


def _at_operators(text: str) -> list[str]:
    """Break after an arrow, or before each part of a choice, or else after each `||` or `&&`."""
    marks = list(_outer_marks(text))
    if arrows := [end for mark, _, end in marks if mark == "=>"]:
        body = text[arrows[0] :]
        return [text[: arrows[0] - 1], INDENT + body] if len(body) > 1 and not text.startswith(("? ", ": ")) else []
    if cuts := [start + 1 for mark, start, _ in marks if mark in ("?", ":")]:
        first, *rest = (text[start:end].rstrip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
        return [first, *(INDENT + part for part in rest)]
    for operator in ("||", "&&"):
        if cuts := [end for mark, _, end in marks if mark == operator and end < len(text)]:
            first, *rest = (text[start:end].rstrip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
            is_statement = text.endswith(";")
            return [first, *(INDENT * is_statement + part for part in rest)]
    return []


def _inside_brackets(text: str) -> list[str]:
    """Put what the widest pair of brackets holds on lines of its own."""
    pairs = [(start, end) for mark, start, end in _outer_marks(text) if mark in "([{"]
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0], default=(0, 0))
    inside = text[start + 1 : end - 1].strip()
    if end - start < WIDTH // 4:
        return []
    cuts = [after for mark, _, after in _outer_marks(inside) if mark == ","]
    items = [inside[first:last].rstrip() for first, last in zip([0, *cuts], [*cuts, len(inside)], strict=True)]
    if cuts and text[start - 1 : start + 1] != " (":
        items[-1] += ","
    return [text[: start + 1], *(INDENT + item for item in items), text[end - 1 :]]
