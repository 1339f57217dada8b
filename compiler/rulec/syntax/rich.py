"""Text with emphasis and lists. As a string it is the plain words, so code that ignores its form still reads it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

BULLET = "•"


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False


class RichLine(NamedTuple):
    """One line. In a list, `depth` counts from 1, and an item's first line has a `marker`: a bullet, or as in `3.`."""

    runs: tuple[Run, ...]
    depth: int = 0
    marker: str = ""

    @property
    def words(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def plain(self) -> str:
        if not self.depth:
            return self.words
        return "  " * (self.depth - 1) + f"{self.marker or ' '} {self.words}"


class Rich(str):
    """Any string method gives plain text. Use `joined` to add to a text and keep its form."""

    lines: tuple[RichLine, ...]

    def __new__(cls, lines: Iterable[RichLine]) -> Self:
        lines = tuple(lines)
        self = super().__new__(cls, "\n".join(line.plain for line in lines))
        self.lines = lines
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[RichLine, ...]]]:
        return type(self), (self.lines,)


def lines_of(text: str) -> tuple[RichLine, ...]:
    return text.lines if isinstance(text, Rich) else tuple(RichLine((Run(line),)) for line in text.split("\n"))


def joined(*texts: str) -> str:
    """Put texts end to end, keeping their emphasis and lists. A list always starts on a line of its own."""
    if not any(isinstance(text, Rich) for text in texts):
        return "".join(texts)
    lines = [RichLine(())]
    for text in texts:
        first, *rest = lines_of(text)
        if not first.depth:
            lines[-1] = lines[-1]._replace(runs=lines[-1].runs + first.runs)
        elif lines[-1].words:
            lines.append(first)
        else:
            lines[-1] = first
        lines += rest
    return Rich(lines)


def inserted(text: str, at: int, words: str) -> str:
    """Put words into a text, in the style of what stands just before them. `at` counts its plain characters."""
    if not isinstance(text, Rich):
        return text[:at] + words + text[at:]
    lines = []
    for line in text.lines:
        at -= len(line.plain) - len(line.words)
        runs = []
        for run in line.runs:
            runs.append(run._replace(text=inserted(run.text, at, words)) if 0 < at <= len(run.text) else run)
            at -= len(run.text)
        lines.append(line._replace(runs=tuple(runs)))
        at -= 1
    return type(text)(lines)
