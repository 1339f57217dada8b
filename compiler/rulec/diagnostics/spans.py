"""A file's text, stretches of it, and where those stand in the file as it was saved.

The compiler reads tidied text: every line ends in a line feed, and accents are composed (Unicode's form NFC). Tidying
makes some stretches shorter or longer, so a `Source` also keeps the saved text and can map an offset back to it.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

_LINE_END = re.compile(r"\r\n?|\n")
# Only these can change their length. An accent may combine with the plain letter before it.
_MAY_RESIZE = re.compile(r"\r\n|[ -~]?[^\0-\x7f]+")


@dataclass(frozen=True, eq=False)
class Source:
    """`original` is the text as it was saved, without a byte order mark. It is None if tidying changed nothing."""

    path: str
    text: str
    original: str | None = field(default=None, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_END.split(self.text)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in _LINE_END.finditer(self.text))]

    @cached_property
    def saved(self) -> "Source":
        """The same file with its text as saved. It is only for a source that has an `original`."""
        assert self.original is not None
        return Source(self.path, self.original)

    def saved_offset(self, offset: int) -> int:
        """Return the offset in the saved text that stands for this one in the tidied text."""
        tidied, saved = self._checkpoints
        place = bisect_right(tidied, offset) - 1
        moved = saved[place] + offset - tidied[place]
        return min(moved, saved[place + 1]) if place + 1 < len(saved) else moved

    @cached_property
    def _checkpoints(self) -> tuple[list[int], list[int]]:
        """The offsets, in the tidied text and in the saved text, just after each stretch that changed its length."""
        tidied, saved = [0], [0]
        for found in _MAY_RESIZE.finditer(self.original or ""):
            end = found.start()
            for piece, length in _resized(found[0]):
                end += len(piece)
                if length != len(piece):
                    tidied.append(tidied[-1] + end - len(piece) - saved[-1] + length)
                    saved.append(end)
        return tidied, saved


def _resized(text: str) -> Iterator[tuple[str, int]]:
    """Cut text into pieces that are tidied apart from each other, and yield each with its tidied length."""
    if text == "\r\n":
        yield text, 1
        return
    start = 0
    if not unicodedata.is_normalized("NFC", text):
        for at, char in enumerate(text):
            if at and not unicodedata.combining(unicodedata.normalize("NFD", char)[0]):
                before = _composed(text[start:at])
                if _composed(before + char) == before + _composed(char):
                    yield text[start:at], len(before)
                    start = at
    yield text[start:], len(_composed(text[start:]))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `start` up to `end` of a source's tidied text.

    `line` and `column` count from 1 in the file as it was saved, so they are the ones that an editor shows.
    """

    source: Source
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def saved(self) -> "Span":
        """The same stretch, with its offsets and text taken from the file as it was saved."""
        source = self.source
        if source.original is None:
            return self
        return Span(source.saved, source.saved_offset(self.start), source.saved_offset(self.end))

    @property
    def line(self) -> int:
        saved = self.saved
        return bisect_right(saved.source.line_starts, saved.start)

    @property
    def column(self) -> int:
        return self.saved.offset_in_line + 1

    @property
    def line_text(self) -> str:
        """The tidied line on which the span starts."""
        return self.source.lines[bisect_right(self.source.line_starts, self.start) - 1]

    @property
    def offset_in_line(self) -> int:
        """Where the span starts in `line_text`."""
        starts = self.source.line_starts
        return self.start - starts[bisect_right(starts, self.start) - 1]

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


# This is the span of something that no file spells out.
NOWHERE = Span(Source("", ""))
