"""Text with emphasis and lists. As a string it is the plain words, so code that ignores its form still reads it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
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

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.lines,), vars(self)


def lines_of(text: str) -> tuple[RichLine, ...]:
    return text.lines if isinstance(text, Rich) else tuple(RichLine((Run(line),)) for line in text.split("\n"))


def rich_of(lines: Iterable[RichLine]) -> str:
    """Return the lines as one text, which is an ordinary string if it has no emphasis and no list."""
    text = Rich(line._replace(runs=merged(line.runs)) for line in lines)
    has_form = any(line.depth or any(run.bold or run.italic for run in line.runs) for line in text.lines)
    return text if has_form else str(text)


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    groups = groupby((run for run in runs if run.text), key=lambda run: (run.bold, run.italic))
    return tuple(Run("".join(run.text for run in group), *style) for style, group in groups)


def from_runs(runs: Iterable[Run]) -> str:
    """Return the text of runs that may hold line ends."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *rest = run.text.split("\n")
        lines[-1].append(run._replace(text=first))
        lines += [[run._replace(text=each)] for each in rest]
    return rich_of(RichLine(tuple(line)) for line in lines)


def runs_of(text: str) -> list[Run]:
    """Return all of a text as runs. Line ends and the markers of lists are plain characters among them."""
    runs: list[Run] = []
    for number, line in enumerate(lines_of(text)):
        runs += [Run("\n" * bool(number) + line.plain.removesuffix(line.words)), *line.runs]
    return [run for run in runs if run.text]


def sliced(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """Cut out each stretch of characters with its emphasis."""
    if not isinstance(text, Rich):
        return [text[start:end] for start, end in spans]
    runs = runs_of(text)
    starts = [0, *accumulate(len(run.text) for run in runs)]

    def between(start: int, end: int) -> Iterator[Run]:
        for at in range(bisect_right(starts, start) - 1, min(bisect_left(starts, end), len(runs))):
            yield runs[at]._replace(text=runs[at].text[max(start - starts[at], 0) : end - starts[at]])

    return [from_runs(between(start, end)) for start, end in spans]


def split_at(letter: str, text: str) -> list[str]:
    if letter not in text:
        return [text]
    edges = [-1, *(at for at, each in enumerate(text) if each == letter), len(text)]
    return sliced(text, [(start + 1, end) for start, end in pairwise(edges)])


def paragraphs_of(text: Rich) -> tuple[str, ...]:
    """Each line is a paragraph, except that a list stays together."""
    found: list[str] = []
    for is_list, group in groupby(text.lines, key=lambda line: line.depth > 0):
        lines = list(group)
        found += [Rich(lines)] if is_list else [stripped(rich_of([line])) for line in lines if line.words.strip()]
    return tuple(found)


def stripped(text: str, strip: Callable[[str], str] = str.strip) -> str:
    plain = strip(text)
    if plain == text:
        return text
    start = text.index(plain)
    return sliced(text, [(start, start + len(plain))])[0]


def with_emphasis_of(runs: Iterable[Run], text: str) -> str:
    """Give `text` the emphasis of runs that differ from it only in spacing. If they differ in more, it stays plain."""
    runs = list(runs)
    if not any(run.bold or run.italic for run in runs):
        return text
    styles = [run for run in runs for letter in run.text if not letter.isspace()]
    if len(styles) != sum(not letter.isspace() for letter in text):
        return text
    letters, at = [], 0
    for letter in text:
        is_inside = 0 < at < len(styles) and styles[at - 1][1:] == styles[at][1:]
        letters.append(styles[at]._replace(text=letter) if is_inside or not letter.isspace() else Run(letter))
        at += not letter.isspace()
    return from_runs(letters)


def joined_by(between: str, texts: Iterable[str]) -> str:
    return joined(*[part for text in texts for part in (between, text)][1:])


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
