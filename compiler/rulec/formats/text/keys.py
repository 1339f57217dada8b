"""Finds the key at the start of a line of text, however it is set off."""

import re

from rulec.formats.grid.keys import ends, runs_of
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Scalar

_TIGHT = r"\d{1,7}(?:(?:[-‐‑‒–—―−~]|--)\d{1,7})?"
_LOOSE = r"[-−]?\d{1,7}(?: {0,2}(?:[-‐‑‒–—―−~]|--|to|\.\.) {0,2}[-−]?\d{1,7})?"
_OPEN = r"(?:\+| (?:or|and) (?:less|more|lower|higher|under|over|below|above|up)\b)"
_RANGE = rf"(?:[<>≤≥]=? ?)?{_LOOSE}(?:(?:, ?| or | & ){_TIGHT}){{0,20}}{_OPEN}?"
_BEFORE = r"\s*+(?:[-*•·▪◦>] +)?(?:\*\*|\[b\])?[(\[#]?"
_AFTER = (
    r"%?(?:\*\*|\[/b\])?(?P<mark> ?(?:\.{2,}+|…++|(?:\. ){2,}+)|\.\)|[.:](?!\d)|[)\]]:?|\s++[-–—=:|→]>?(?=\s)"
    r"|[-–—](?=\s|[A-Z])|(?=\s|$))(?:\*\*|\[/b\])?\s*+(?:[-–—] +)?"
)
GAP = re.compile(r" ?\t\s*+| {2}\s*+")
_CELL_GAP = re.compile(rf"{GAP.pattern}| \| |\.{{4,}}")
_READINGS = [re.compile(rf"{_BEFORE}(?P<key>{key}){_AFTER}") for key in (_RANGE, _TIGHT)]


@immutable
class Keyed:
    """A line read as a key and its text. `mark` is the punctuation between them, and is blank for mere space."""

    key: Scalar
    text: Scalar
    mark: str
    low: int
    high: int

    @property
    def is_range(self) -> bool:
        return not self.key.text.isdecimal()

    def follows(self, above: "Keyed") -> bool:
        """Return whether this key comes next: 7 after 6, 21 after the 16 of a d66, or 00 after 99."""
        if self.low == 0 and above.high in (9, 99, 999):
            return True
        is_d66 = above.high > 10 and (above.high % 10, self.low - above.high) == (6, 5)
        is_d666 = above.high > 100 and (above.high % 100, self.low - above.high) == (66, 45)
        return self.low == above.high + 1 or is_d66 or is_d666


def piece(line: Scalar, start: int, end: int | None = None) -> Scalar:
    """Return a stretch of a line, with its own place in the file."""
    text = line.text[start:end]
    first = min(line.start + start, line.end)
    return Scalar(line.source, first, min(first + len(text), line.end), text)


def readings(line: Scalar) -> list[Keyed]:
    """Return the ways to read a line as a row. `1 - 3 wolves` has two, with the keys `1 - 3` and `1`."""
    found: dict[str, Keyed] = {}
    for pattern in _READINGS:
        match = pattern.match(line.text)
        if match and match["key"] not in found and (values := ends([runs_of(match["key"])])):
            key, text = piece(line, *match.span("key")), piece(line, match.end())
            mark = re.sub("[–—]", "-", match["mark"].strip()[:1])
            found[key.text] = Keyed(key, text, mark, min(values), max(values))
    return list(found.values())


def cells_of(line: Scalar) -> list[Scalar]:
    """Cut a line at its tabs, bars, dot leaders and runs of spaces."""
    edges = [0, *(edge for gap in _CELL_GAP.finditer(line.text) for edge in gap.span()), len(line.text)]
    cells = [piece(line, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return [cell.saying(cell.text.strip()) for cell in cells if cell.text.strip()]
