"""Lays out two-column pages for Homebrewery, which hides whatever runs past the foot of a page.

Heights are in lines of body text. Every estimate errs on the large side, for letter paper in the default theme.
"""

import textwrap
import unicodedata
from collections.abc import Sequence

from rulec.immutable import immutable

PAGE_LINES = 52
COLUMN_LETTERS = 46
PAGE_LETTERS = 96
_CELL_PADDING = 2


@immutable
class Block:
    """Markdown that is never split, with its own line ends. `resume` is put before it if it starts a column or page."""

    text: str
    height: float
    resume: "Block | None" = None

    def then(self, other: "Block") -> "Block":
        return Block(self.text + other.text, self.height + other.height, self.resume)


def _measured(text: str) -> str:
    """Replace each wide East Asian character by two letters, so that the text's length is its width."""
    return text if text.isascii() else "".join("xx" if unicodedata.east_asian_width(c) in "WF" else c for c in text)


def lines_in(text: str, width: int) -> int:
    lines = _measured(text).splitlines()
    return max(1, sum(1 if len(line) <= width else len(textwrap.wrap(line, width)) for line in lines))


def column_widths(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """Estimate widths as a browser would: each column gets its longest word, and a share of the rest by its need."""
    columns = [[_measured(cell) for cell in column] for column in zip(*rows, strict=True)]
    least = [max((len(word) for cell in column for word in cell.split()), default=1) for column in columns]
    wants = [max(0, max(map(len, column)) - own) for column, own in zip(columns, least, strict=True)]
    spare = max(0, width - _CELL_PADDING * len(columns) - sum(least))
    return [own + spare * want // max(1, sum(wants)) for own, want in zip(least, wants, strict=True)]


def fits(widths: Sequence[int], width: int) -> bool:
    return sum(widths) + _CELL_PADDING * len(widths) <= width


class Pages:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._top = 0.0  # This is the height already used above the columns now being filled.
        self._columns = [0.0]

    @property
    def text(self) -> str:
        return "\n\n".join(self._parts) + "\n"

    def add(self, blocks: Sequence[Block], wide: bool) -> None:
        """Add the blocks, keeping them together if they fit in one column."""
        whole = sum(block.height for block in blocks)
        self._make_room(whole if whole <= PAGE_LINES else blocks[0].height, wide)
        run = [blocks[0]]
        room = self._room(wide) - blocks[0].height
        for block in blocks[1:]:
            if block.height > room:
                self._put(run, wide)
                run = [block.resume.then(block) if block.resume else block]
                self._make_room(run[0].height, wide)
                room = self._room(wide) - run[0].height
            else:
                run.append(block)
                room -= block.height
        self._put(run, wide)

    def _room(self, wide: bool) -> float:
        return PAGE_LINES - self._top - (max(self._columns) if wide else self._columns[-1])

    def _make_room(self, height: float, wide: bool) -> None:
        if height <= self._room(wide) or self._room(wide=True) == PAGE_LINES:
            return
        if not wide and len(self._columns) == 1 and height <= PAGE_LINES - self._top:
            self._parts.append("\\column")
            self._columns.append(0)
        else:
            self._parts.append("\\page")
            self._top, self._columns = 0, [0]

    def _put(self, run: Sequence[Block], wide: bool) -> None:
        text, height = "".join(block.text for block in run).strip("\n"), sum(block.height for block in run)
        self._parts.append(f"{{{{wide\n\n{text}\n\n}}}}" if wide else text)
        if wide:
            self._top, self._columns = self._top + max(self._columns) + height, [0]
        else:
            self._columns[-1] += height
