"""Finds the title, the header and the rows among a grid's cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulec.diagnostics import Report, plural, quoted
from rulec.formats.grid.columns import column_type
from rulec.formats.grid.dice import heads_a_roll, is_only_dice
from rulec.formats.grid.headers import joined_header, spans_some_columns
from rulec.formats.grid.keys import ends, is_key, is_key_column, rises, runs_of
from rulec.syntax.yaml.nodes import Scalar

Line = list[Scalar]
_PADDING = " \t\n\r\u200b\ufeff\xa0\u3000"
_SHARE = re.compile(r"[\d.,]+ ?%|\d+[- ]in[- ]\d+")
_LIST_HEADINGS = re.compile(r"(result|name|item|entry|entrie|text|value|description|option|outcome)s?", re.IGNORECASE)


@dataclass
class Block:
    """One table's cells. Every row is as long as `headings`, which are blank if there is no header."""

    title: str
    headings: list[str]
    rows: list[Line]
    notes: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    is_grouped: bool = False  # The last column holds the headings that stood among the rows.

    def column(self, at: int) -> list[str]:
        return [row[at].text for row in self.rows]

    def keeping(self, columns: Sequence[int]) -> "Block":
        rows = [cells for row in self.rows if filled(cells := [row[at] for at in columns])]
        return Block(self.title, [self.headings[at] for at in columns], rows, [*self.notes], [*self.guesses])

    def told(self, guess: str) -> "Block":
        return replace(self, guesses=[*self.guesses, guess])


def filled(line: Sequence[Scalar]) -> list[str]:
    return [cell.text for cell in line if cell.text]


def is_spanned(line: Sequence[Scalar]) -> bool:
    """Return whether one cell fills the line. Three or more copies of the same words count as one cell."""
    if len(line) < 2 or not line[0].text or line[0].text != line[1].text:
        return False
    if line[0] is line[1]:
        return all(cell is line[0] or not cell.text for cell in line)
    return len(line) > 2 and all(cell.text == line[0].text for cell in line) and line[0].text[0].isalpha()


def is_figures(texts: Sequence[str]) -> bool:
    return column_type(texts) != "text"


def tidied(lines: Sequence[Line]) -> list[Line]:
    """Trim the cells, pad the rows to one length, and drop empty rows and columns."""
    # A cell that spans several places stays one object.
    changed = {
        id(cell): cell.saying(text)
        for line in lines
        for cell in line
        if (text := cell.text.strip(_PADDING)) != cell.text
    }
    trimmed = [[changed.get(id(cell), cell) for cell in line] for line in lines]
    used = sorted({at for line in trimmed for at, cell in enumerate(line) if cell.text})
    return [[line[at] if at < len(line) else line[-1].saying("") for at in used] for line in trimmed if filled(line)]


def unfenced(lines: list[Line]) -> list[Line]:
    """Drop the Markdown code fence that a table copied from a chat or forum may stand in."""
    is_fenced = len(lines) > 2 and all(re.fullmatch(r"```\w*", "".join(filled(lines[at]))) for at in (0, -1))
    return lines[1:-1] if is_fenced else lines


def stacked(lines: list[Line]) -> Iterator[list[Line]]:
    """Split the lines into tables. A new one starts where a title or header is followed by keys that start again."""
    start, last, highest, is_grouped = 0, 0, None, False
    for at, line in enumerate(lines):
        if len(line) < 2 or not (values := ends([runs_of(line[0].text)])):
            continue
        between = [index for index in range(last + 1, at) if lines[index][0].text]
        if highest is None:
            # A heading between the header and the first row shows that the headings below start groups of rows.
            is_grouped = at > 1 and _is_lone(lines[at - 1]) and not _is_lone(lines[at - 2])
        elif is_grouped and len(between) == 1 and _is_lone(lines[between[0]]):
            pass
        elif between and 0 < min(values) <= min(highest - 1, 11):
            heading = lines[between[-1]]
            if heads_a_roll(heading[0].text) or _is_lone(heading) or min(values) == 1:
                yield tidied(lines[start : between[0]])
                start = between[0]
        last, highest = at, max(values)
    yield tidied(lines[start:]) if start else lines


def _is_lone(line: Line) -> bool:
    return len(filled(line)) == 1 or is_spanned(line)


def find_block(lines: list[Line], title: str, headed: bool | None, report: Report) -> Block:
    """Split one table's lines into title, header and rows. `headed` is None unless the format marks its headers."""
    count = _lines_above(lines, headed)
    if count and spans_some_columns(lines[count - 1]) and joined_header(lines[count - 1 :]):
        count -= 1
    above = [" ".join(" ".join(dict.fromkeys(filled(line))).split()) for line in lines[:count]]
    lines = tidied(lines[count:]) if count else lines
    block = Block(above[0] if above else title, [""] * len(lines[0]), lines, above[1:])
    if above:
        block = block.told("its title is the line above it")
    if headed is not False and (joined := joined_header(lines)):
        twice = [_folded(line) for line in lines[:2]]
        lines, headed = [joined, *(line for line in lines[2:] if _folded(line) not in twice)], True
        block = replace(block, rows=lines).told("its header has two lines")
    elif _lies_sideways(lines):
        lines = [list(column) for column in zip(*lines, strict=True)]
        block = replace(block, headings=[""] * len(lines[0]), rows=lines).told("turned upright")
        headed = None
    if not _has_header(block, headed):
        return block.told("no header") if headed is None and "turned upright" not in block.guesses else block
    header = [" ".join(cell.text.split()) for cell in lines[0]]
    rows = [row for row in lines[1:] if len(row) == 1 or _folded(row) != _folded(lines[0])]
    if repeats := len(lines) - 1 - len(rows):
        block = block.told(f"{plural(repeats, 'repeat')} of the header left out")
    if not headed and rows and not is_key_column(row[0].text for row in rows):
        block = block.told(f"the row that starts {quoted(filled(lines[0])[0])} is its header")
    _warn_of_strays(header, rows, report)
    return replace(block, headings=header, rows=rows)


def _folded(line: Line) -> list[str]:
    return [cell.text.casefold() for cell in line]


def _lines_above(lines: list[Line], headed: bool | None) -> int:
    """Return how many of the first lines are a title or remarks."""
    if len(lines[0]) == 1:
        texts = [line[0].text for line in lines[:-1][:3]]
        is_open = headed is None and not is_figures(texts[1:])
        return next((at for at, text in enumerate(texts) if is_open and _heads_a_list(text, "")), 0)
    width = max(len(filled(line)) for line in lines)
    first = (at for at in range(len(lines) - 1) if not _is_remark(lines[at], lines[at + 1], width, bool(headed)))
    return next(first, len(lines) - 1 if len(filled(lines[-1])) > 1 else 0)


def _is_remark(line: Line, below: Line, width: int, headed: bool) -> bool:
    """Return whether a line is a title or remark. A title can fill merged cells, and a header can be one cell."""
    words, under = filled(line), below[0].text
    if is_key(words[0]):
        return len(words) == 1 and is_only_dice(under)
    if is_spanned(line) and len(set(filled(below))) > 1 and not is_key(under):
        return True
    if len(words) > 1:
        return is_only_dice(under) and (len(set(words)) == 1 or len(words) < len(filled(below)))
    if line[0].text:
        is_sideways = width > 2 and rises(filled(below), unbroken=True)
        return is_sideways or not (is_only_dice(words[0]) and is_key(under))
    return not (is_key(under) or headed or width == 2 and is_figures([below[1].text]))


def _lies_sideways(lines: list[Line]) -> bool:
    if len(lines) < 2:
        return False
    corner, first = lines[0][0].text, [line[0].text for line in lines]
    keys = filled(lines[0][0 if is_key(corner) else 1 :])
    if len(keys) < 2 or not all(map(is_key, keys)):
        return False
    if is_key(corner):
        return not is_key_column(first[1:2]) or rises(keys, unbroken=True) and not rises(first, unbroken=True)
    return not is_key_column(first[1:]) and (heads_a_roll(corner) or rises(keys) and (len(lines) == 2 or not corner))


def _heads_a_list(text: str, title: str) -> bool:
    return bool(
        is_only_dice(text)
        or _LIST_HEADINGS.fullmatch(text)
        or text.casefold().rstrip("s") == title.casefold().rstrip("s")
    )


def _has_header(block: Block, headed: bool | None) -> bool:
    first, body = block.rows[0], replace(block, rows=block.rows[1:])
    if not body.rows:
        return bool(headed or len(first) > 1 and is_only_dice(first[0].text)) and not is_key(first[0].text)
    if len(first) == 1:
        if headed is None and is_figures(body.column(0)):
            return not is_figures([first[0].text])
        return _heads_a_list(first[0].text, block.title) if headed is None else headed
    if is_key_column(body.column(0)) or is_key(first[0].text) and not headed:
        return not is_key(first[0].text)
    if headed:
        return True
    if any(all(_SHARE.fullmatch(text) for text in block.column(at)) for at in range(len(first))):
        return False
    figures = [cell.text for at, cell in enumerate(first) if cell.text and is_figures(body.column(at))]
    if figures:
        return not all(is_figures([text]) and not is_only_dice(text) for text in figures) and (
            headed is None or not any(text[0].isdigit() for text in figures) and len(body.rows) > 1
        )
    return headed is None or bool(_LIST_HEADINGS.fullmatch(first[0].text))


def _warn_of_strays(header: Sequence[str], rows: Sequence[Line], report: Report) -> None:
    width = max(at for at, heading in enumerate(header) if heading) + 1
    strays = [cell for row in rows for cell in row[width:] if cell.text]
    if width > 1 and strays and sum(bool(filled(row[width:])) for row in rows) < len(rows):
        hint = "Give the column a heading. If the text belongs to the cell before, it was split at a separator."
        message = "this row has more cells than the header; they are kept in a column of their own"
        report.warn("import", message, strays[0].span, hint)
