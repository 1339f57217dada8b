"""Divides a Markdown file into its tables and the passages between them, each with the headings above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulec.diagnostics import Report, Source
from rulec.formats.grid.dice import dice_in
from rulec.formats.homebrewery.marks import is_brew
from rulec.formats.markdown.cells import CellReader
from rulec.formats.markdown.html import as_html, html_end, starts_html_table
from rulec.formats.markdown.pandoc import CAPTION, DrawnCell, DrawnTable, drawn_table
from rulec.formats.markdown.pipes import RULE, margin, pipe_rows
from rulec.formats.text.keys import readings
from rulec.syntax.yaml.nodes import Scalar

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
# These lines only lay out the page, for Homebrewery, Jekyll or a browser. They are blanked, since the parser would let
# them hide a table or become one of its rows.
_LAYOUT = re.compile(
    r"\{\{[^\s{}|]*|(\}\} *)+|\\(page|column)\w*( *\{.*\})?|:+|:{3,} *[\w{].*|\{[:.#][^|]*\}"
    r"|(</?(div|details|center|br)\b[^>]*> *)+"
)
_BLOCK_ID = re.compile(r"\^([A-Za-z0-9_-]+)")
_CAPTION = re.compile(r"(?:\*\*|__)([^*]+?):?(?:\*\*|__):?|\[![\w-]+\][-+]? +(.+)")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_DEFINITION = re.compile(r"\$?\[[^\W\d][^\[\]]*\]:|\[\^\w+\]:|\[\d+\]: *<?https?:")
_ATTRIBUTES = re.compile(r"\{[:.#][^{}]*\}$")


@dataclass
class Part:
    """A stretch of the file's lines. `headings` are the section headings above it, the nearest first."""

    start: int
    end: int
    headings: list[str]


@dataclass
class MarkdownTable(Part):
    lines: list[list[Scalar]]
    headed: bool | None
    block_id: str = ""
    has_caption: bool = False

    def continues(self, earlier: "MarkdownTable") -> bool:
        """Return whether this table repeats the earlier one's header, under the same heading plus `(continued)`."""
        is_titled = bool(earlier.headings) and self.headings[:1] == [f"{earlier.headings[0]} (continued)"]
        return is_titled and [cell.text for cell in self.lines[0]] == [cell.text for cell in earlier.lines[0]]


@dataclass
class HtmlTable(Part):
    html: str


@dataclass
class Passage(Part):
    """Text that may hold lists, without its markup. If it `is_code`, it is only checked for tables."""

    lines: list[Scalar]
    is_code: bool


class BlockFinder:
    def __init__(self, source: Source, first_line: int, cells: CellReader, report: Report) -> None:
        self.source, self.cells, self.report = source, cells, report
        self.tables: list[MarkdownTable] = []
        self.prose: list[str] = []
        self.top_headings: list[str] = []
        self._html: list[HtmlTable] = []
        self._headings: dict[int, str] = {}
        self._sections: dict[int, list[str]] = {}
        self._numbers: dict[int, int] = {}
        self._caption = (-1, "")
        self._in_brew = is_brew(source.text)
        self._taken, self._code = set(range(first_line)), set[int]()
        self._bare = [line[margin(line) :].strip() for line in source.lines]
        self._is_layout = [bool(_LAYOUT.fullmatch(line) or _BLOCK_ID.fullmatch(line)) for line in self._bare]
        kept = [
            "" if at < first_line else line[: margin(line)] if self._is_layout[at] else line
            for at, line in enumerate(source.lines)
        ]
        self._foreign = dict(self._foreign_tables(kept))
        for start, (end, _) in self._foreign.items():
            # The parser sees a horizontal rule in place of a table that it does not know.
            kept[start:end] = ["***", *[""] * (end - start - 1)]
        self._read(_BLOCKS.parse("\n".join(kept), cells.links))

    def parts(self) -> list[Part]:
        return sorted([*self.tables, *self._html, *self._passages()], key=lambda part: part.start)

    def paragraph_above(self, part: Part) -> str:
        """Return the words just above a table, or above its caption."""
        lines: list[str] = []
        for at in reversed(range(part.start)):
            if at in self._taken or at in self._code or lines and not self._bare[at]:
                break
            if self._bare[at] and not self._is_layout[at] and not _CAPTION.fullmatch(self._bare[at]):
                lines.append(self._bare[at])
        return self.cells.plain(" ".join(reversed(lines)))

    def _foreign_tables(self, lines: Sequence[str]) -> Iterator[tuple[int, tuple[int, DrawnTable | None]]]:
        """Yield the first line and the end of each table, outside code, that is drawn with dashes or is in HTML."""
        at, fence, in_comment = 0, "", False
        while at < len(lines):
            line, end = self._bare[at] if lines[at] else "", at + 1
            if fence:
                fence = "" if line.startswith(fence) and not line.strip(fence[0]) else fence
            elif in_comment or line.startswith("<!--"):
                in_comment = "-->" not in line
            elif opened := _FENCE.fullmatch(line):
                fence = opened[1] or opened[2]
            elif starts_html_table(line):
                yield at, (end := html_end(self._bare, at), None)
            elif table := drawn_table(lines, at):
                yield at, (end := table.end, table)
            at = end

    def _read(self, tokens: Sequence[Token]) -> None:
        for at, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if token.type == "heading_open":
                self._heading(int(token.tag[1]), tokens[at + 1].content, start, end)
            elif token.type == "table_open":
                self._pipe_table(self._header_start(start), end)
            elif token.type == "hr" and start in self._foreign:
                self._foreign_table(start, *self._foreign[start])
            elif token.type == "paragraph_open" and start not in self._taken:
                is_header = tokens[min(at + 3, len(tokens) - 1)].type == "table_open" and bool(self._bare[end])
                self._paragraph(start, self._header_start(end) if is_header else end, tokens[at + 1].content)
            elif token.type in ("ordered_list_open", "bullet_list_open") and not token.level:
                self._list(tokens, at, start, end)
            elif token.type == "fence" or token.type == "html_block" and token.content.lstrip().startswith("<!--"):
                self._code.update(range(start, end))

    def _heading(self, level: int, markdown: str, start: int, end: int) -> None:
        if "\n" in markdown or end - start > 1 and any(row.mark for row in readings(self._line(start, markdown))):
            # A rule directly under a list's rows makes a heading of them.
            return
        text = self._title(markdown)
        self._headings = {above: words for above, words in self._headings.items() if above < level} | {level: text}
        self._taken.update(range(start, end))
        self._sections[end] = self._above(-1)
        if level == 1:
            self.top_headings.append(text)

    def _title(self, markdown: str) -> str:
        return " ".join(self.cells.plain(_ATTRIBUTES.sub("", markdown)).split()).rstrip(":")

    def _paragraph(self, start: int, end: int, markdown: str) -> None:
        """Read a paragraph, recovering table rows that the parser missed after an empty line or a malformed divider."""
        lines = range(start, end)
        rules = [at for at in lines[1:] if RULE.fullmatch(self._bare[at])]
        first = next((at for at in lines if re.match(r"\|.*\|", self._bare[at])), end)
        first = max(start, self._header_start(rules[0] - 1)) if rules else first
        if first > start:
            self.prose.append(markdown)
            if caption := CAPTION.fullmatch(" ".join(self._bare[start:first])):
                self._pandoc_caption(start, first, self._title(caption[1]))
            elif caption := _CAPTION.fullmatch(self._bare[first - 1]) or CAPTION.fullmatch(self._bare[first - 1]):
                self._caption = (first, self._title(caption[caption.lastindex or 0]))
        if first < end and not rules and self.tables and self._is_empty(self.tables[-1].end, first):
            self.tables[-1].lines += pipe_rows(self.source, range(first, end), 0, self.cells, self._in_brew)
            self.tables[-1].end, self.tables[-1].block_id = end, self._id_after(end)
            self._taken.update(range(first, end))
        elif first < end:
            self._pipe_table(first, end)

    def _pandoc_caption(self, start: int, end: int, text: str) -> None:
        """Give a caption to the table above it, or else keep it for the table below."""
        if self.tables and not self.tables[-1].has_caption and self._is_empty(self.tables[-1].end, start):
            self.tables[-1].headings.insert(0, text)
            self.tables[-1].has_caption = True
            self._taken.update(range(start, end))
        else:
            self._caption = (end, text)

    def _header_start(self, at: int) -> int:
        """Return the first line of the header whose last line is `at`. Homebrewery allows several."""
        while at and at - 1 not in self._taken and re.fullmatch(r"\|.*\|", self._bare[at - 1]):
            at -= 1
        return at

    def _is_empty(self, start: int, end: int) -> bool:
        return start <= end and all(self._is_layout[at] or not self._bare[at] for at in range(start, end))

    def _has_caption(self, start: int) -> bool:
        return self._caption[0] >= 0 and self._is_empty(self._caption[0], start)

    def _above(self, start: int) -> list[str]:
        caption = [self._caption[1]] if self._has_caption(start) else []
        return [text for text in (*caption, *reversed(self._headings.values())) if text]

    def _pipe_table(self, start: int, end: int) -> None:
        caption = CAPTION.fullmatch(self._bare[end - 1]) if end - start > 2 and "|" not in self._bare[end - 1] else None
        end -= bool(caption)
        rule = next((at for at in range(start + 1, end) if RULE.fullmatch(self._bare[at])), None)
        header = range(start, rule or start + 1)
        body = range(header.stop + bool(rule), end)
        rows = [at for at in body if not ("---" in self._bare[at] and RULE.fullmatch(self._bare[at]))]
        lines = pipe_rows(self.source, [*header, *rows], 1, self.cells, self._in_brew)
        headed = any(cell.text for cell in lines[0]) if rule else None
        if headed is False and len(rows) > 1 and self._is_bold(rows[0]) and not self._is_bold(rows[1]):
            headed = True
        self._add(start, end, lines, headed)
        if caption:
            self._pandoc_caption(end, end + 1, self._title(caption[1]))

    def _foreign_table(self, start: int, end: int, drawn: DrawnTable | None) -> None:
        if not drawn:
            self._html.append(HtmlTable(start, end, self._above(start), as_html(self.source.lines[start:end])))
            self._taken.update(range(start, end))
            return
        cells: dict[DrawnCell, Scalar] = {}
        for number, row in enumerate(drawn.rows):
            for cell in (cell for cell in row if cell not in cells):
                written = self._line(cell.line, cell.markdown, cell.column)
                cells[cell] = self.cells.read(written, is_header=bool(drawn.headed) and not number)
        for at in drawn.crooked:
            message = "this line does not keep to the table's columns, so its words may be in the wrong cells"
            self.report.warn("import", message, self._line(at, "").span, "Line its cells up with the dashes.")
        lines = [[cells[cell] for cell in row] for row in drawn.rows]
        self._add(start, end, lines, drawn.headed and any(cell.text for cell in lines[0]))

    def _add(self, start: int, end: int, lines: list[list[Scalar]], headed: bool | None) -> None:
        table = MarkdownTable(
            start, end, self._above(start), lines, headed, self._id_after(end), self._has_caption(start)
        )
        self._taken.update(range(start, end))
        if self.tables and table.continues(self.tables[-1]):
            self.tables[-1].lines += lines[1:]
            self.tables[-1].end = end
        else:
            self.tables.append(table)

    def _is_bold(self, at: int) -> bool:
        return all(cell.startswith(("**", "__")) for cell in map(str.strip, self._bare[at].split("|")) if cell)

    def _id_after(self, end: int) -> str:
        after = next((self._bare[at] for at in range(end, len(self._bare)) if self._bare[at]), "")
        return after[1:] if _BLOCK_ID.fullmatch(after) else ""

    def _line(self, at: int, text: str, column: int = 0) -> Scalar:
        start, length = self.source.line_starts[at], len(self.source.lines[at])
        return Scalar(self.source, start + min(column, length), start + length, text)

    def _list(self, tokens: Sequence[Token], first: int, start: int, end: int) -> None:
        """Read a list without keys as a table, if it has an id for Obsidian or its heading names a fitting die."""
        items, numbers, inner = list[tuple[int, list[str]]](), [], []
        for token in _until_closed(tokens, first):
            if token.type == "list_item_open" and token.level == 1:
                items.append(((token.map or [start])[0], []))
                numbers += [int(token.info)] if token.info else []
            elif token.type == "inline":
                items[-1][1].extend(token.content.split("\n"))
            elif token.type == "ordered_list_open" and token.map:
                inner.append(token.map[0])
            elif token.type == "table_open":
                return
        if len(set(numbers)) == 1:
            # Markdown counts on from the first number, so authors may give every item the same one.
            self._numbers |= {at: number for number, (at, _) in enumerate(items, numbers[0])}
        end = next(at + 1 for at in reversed(range(start, end)) if at == start or not self._is_empty(at, at + 1))
        texts = [self._line(start, text) for at, item in items for text in item[bool(numbers) :]]
        is_keyed = any(row.mark or row.is_range for text in texts for row in readings(text)[:1])
        is_counted = len(set(numbers)) < 2 or numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        named = [dice for heading in self._above(start)[:1] for dice in dice_in(heading)]
        fits = any(dice.faces(len(items)) for dice in named)
        is_ranged = any(row.is_range and row.mark for text in texts for row in readings(text)[:1])
        if is_counted and not is_ranged and (fits and (numbers or not is_keyed) or self._id_after(end)):
            self._add(start, end, [[self.cells.read(self._line(at, " ".join(item)))] for at, item in items], False)
            for at in inner:
                message = "this list is inside a row, which shows it as text and does not roll on it"
                self.report.warn("import", message, self._line(at, "").span, "Give it a heading that names its die.")

    def _passages(self) -> Iterator[Passage]:
        headings: list[str] = []
        for (is_taken, is_code), group in groupby(
            range(len(self._bare)), lambda at: (at in self._taken, at in self._code)
        ):
            numbers = list(group)
            headings = next((self._sections[at] for at in reversed(numbers) if at in self._sections), headings)
            if not is_taken and not self._is_empty(numbers[0], numbers[-1] + 1):
                lines = [line for at in numbers for line in self._without_markup(at, is_code)]
                if numbers[0] in self._sections and headings:
                    lines.insert(0, self._line(numbers[0] - 1, f"# {headings[0]}"))
                yield Passage(numbers[0], numbers[-1] + 1, headings, lines, is_code)

    def _without_markup(self, at: int, is_code: bool) -> list[Scalar]:
        is_shown = not (self._is_layout[at] or _DEFINITION.match(self._bare[at]))
        line = "" if not is_shown else re.sub(r"^(?: *> ?)+", "", self.source.lines[at]).rstrip().removesuffix("\\")
        line = re.sub(r"\d+", str(self._numbers[at]), line, count=1) if at in self._numbers else line
        indent = line[: len(line) - len(line.lstrip())]
        text = line.strip() if is_code else self.cells.read(self._line(at, line)).text
        return [self._line(at, (indent + each).rstrip()) for each in text.split("\n")]


def _until_closed(tokens: Sequence[Token], first: int) -> Iterator[Token]:
    for at in range(first + 1, len(tokens)):
        if tokens[at].level == tokens[first].level:
            return
        yield tokens[at]
