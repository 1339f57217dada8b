"""Reads and writes the Markdown of a pack that says `markup: markdown`: emphasis and lists, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from rulec.immutable import immutable
from rulec.syntax.rich import BULLET, Rich, RichLine, Run, lines_of, rich_of, runs_of, sliced, split_at

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# This noncharacter stands for a `$(…)` while the text around it is read. Markdown takes it for a letter.
HOLE = "\ufdef"
DEEPEST_LIST = 3
T = TypeVar("T")
_MAY_BE_MARKED = re.compile(r"[*_\\\n]")
_INLINE = re.compile(r"[*_\\]")
_ITEM = re.compile(r"( *)([-+*]|\d{1,9}[.)]) +(?=\S)")
# Markdown would read `d6*10 or d4*100` as italics, and drop both signs.
_TIMES = re.compile(rf"(?<=\d)\*(?=[^\W_]|\()|(?<=[^\W_]|[){HOLE}])\*(?=[\d{HOLE}])")
_BOLD_WORDS = re.compile(r"(?<![\w*])\*\*[^\W_][^*\n]*(?<!\s)\*\*(?![\w*])")


@immutable
class Form:
    """The emphasis and lists of a text that is made of pieces. `places` says which piece fills each hole."""

    text: str
    places: tuple[int, ...]

    def filled(self, pieces: Sequence[str]) -> str:
        """Put words in the holes. They add the emphasis around them to their own, and are never read as Markdown."""
        words = (pieces[place] for place in self.places)
        lines = []
        for line in lines_of(self.text):
            lines.append(line._replace(runs=()))
            for run in line.runs:
                for part in _with_holes_filled(run, words):
                    first, *rest = part.text.split("\n")
                    lines[-1] = lines[-1]._replace(runs=(*lines[-1].runs, part._replace(text=first)))
                    lines += [RichLine((part._replace(text=each),), line.depth) for each in rest]
        return rich_of(lines)


def _with_holes_filled(run: Run, words: Iterator[str]) -> Iterator[Run]:
    for at, text in enumerate(run.text.split(HOLE)):
        for own in runs_of(next(words)) if at else ():
            yield Run(own.text, own.bold or run.bold, own.italic or run.italic)
        yield run._replace(text=text)


def seems_marked(text: str) -> bool:
    return "**" in text and bool(_BOLD_WORDS.search(text))


def read_markup(text: str) -> str:
    """Return the words without their marks. They are `Rich` if they have any emphasis or list."""
    if not _MAY_BE_MARKED.search(text):
        return text
    return rich_of(RichLine(_runs(words), depth, marker) for words, depth, marker in _listed(text.split("\n")))


def read_around(parts: Sequence[str | T]) -> tuple[list[str | T], Form | None]:
    """Read the text that stands around formulas. Return its parts without their marks, and its form if it has one."""
    holes = [part for part in parts if not isinstance(part, str)]
    text = read_markup("".join(part.replace(HOLE, "") if isinstance(part, str) else HOLE for part in parts).strip())
    pieces: list[str | T] = []
    for words, hole in zip(split_at(HOLE, text), [*holes, None], strict=True):
        pieces += [words] if words else []
        pieces += [] if hole is None else [hole]
    places = tuple(place for place, piece in enumerate(pieces) if not isinstance(piece, str))
    return pieces, Form(text, places) if isinstance(text, Rich) else None


def write_markup(text: str) -> str:
    """Return Markdown that reads back as these words and their emphasis. Lines that look like a list become one."""
    if not isinstance(text, Rich) and not _INLINE.search(text):
        return text
    return "\n".join(map(_written, lines_of(text)))


def _written(line: RichLine) -> str:
    """Escape only if that is needed. Where Markdown cannot spell some emphasis, keep the words without it."""
    item = _ITEM.match(line.words)
    start = item.end() if item else 0
    body = sliced(Rich([line]), [(start, len(line.words))])[0]
    runs = runs_of(body)
    tries = ("".join(_starred(quote(run.text), run) for run in runs) for quote in (str, _escaped))
    spelled = (each for each in tries if _letters(_runs(each)) == _letters(runs))
    return line.words[:start] + next(spelled, _escaped(body))


def _escaped(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def _starred(written: str, run: Run) -> str:
    stars, core = "*" * (2 * run.bold + run.italic), written.strip()
    return written.replace(core, f"{stars}{core}{stars}", 1) if core else written


def _letters(runs: Sequence[Run]) -> list[Run]:
    return [Run(letter) if letter.isspace() else run._replace(text=letter) for run in runs for letter in run.text]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "escape"]).disable("normalize")


def _runs(line: str) -> tuple[Run, ...]:
    if not _INLINE.search(line):
        return (Run(line),)
    runs, open_ = [], {"strong": 0, "em": 0}
    for token in _parser().parseInline(_TIMES.sub(r"\\*", line))[0].children or ():
        if token.tag in open_:
            open_[token.tag] += token.nesting
        else:
            runs.append(Run(token.content, open_["strong"] > 0, open_["em"] > 0))
    return tuple(runs)


def _listed(lines: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    """Yield each line's words, depth and marker.

    A line end always ends a paragraph, as in a pack without Markdown, so only an indented line continues an item.
    A list needs two items, since a lone `- 2 to hit` or `* At night` is a sign or a footnote.
    """
    at = 0
    while at < len(lines):
        end = _list_end(lines, at)
        if sum(bool(_ITEM.match(line)) for line in lines[at:end]) > 1:
            yield from _items(lines[at:end])
        else:
            yield from ((line, 0, "") for line in lines[at:end])
        at = end


def _list_end(lines: Sequence[str], start: int) -> int:
    """Return where the list that starts on this line ends. Its outermost items all have one kind of marker."""
    first, end = _ITEM.match(lines[start]), start + 1
    if not first:
        return end
    for at in range(end, len(lines)):
        line, item = lines[at], _ITEM.match(lines[at])
        if not line.strip():
            continue
        if not (line.startswith(first[1] + "  ") or item and item[2][-1] == first[2][-1]):
            break
        end = at + 1
    return end


def _items(lines: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    # For each open list: its indent, the marker typed on its last item, and that item's number.
    levels: list[tuple[int, str, int]] = []
    for line in filter(str.strip, lines):
        item, indent = _ITEM.match(line), len(line) - len(line.lstrip(" "))
        while len(levels) > 1 and indent < levels[-1][0] + (0 if item else 2):
            levels.pop()
        if not item:
            yield line.strip(), len(levels), ""
            continue
        is_nested = not levels or indent >= levels[-1][0] + 2 and len(levels) < DEEPEST_LIST
        indent, last, count = (indent, "", 0) if is_nested else levels.pop()
        # Numbers may be a die's, so they are kept. Only a number that is repeated counts up.
        number = count + 1 if item[2] == last else int(item[2][:-1] or 0)
        levels.append((indent, item[2], number))
        yield line[item.end() :].rstrip(), len(levels), f"{number}{item[2][-1]}" if item[2][:-1] else BULLET
