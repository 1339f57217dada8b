"""Finds the tables in a Markdown file, each with the headings above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulec.diagnostics import Report, Source, Span
from rulec.formats.grid.dice import dice_in
from rulec.formats.markdown.cells import CellReader
from rulec.syntax.yaml.nodes import Scalar

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
# These lines only lay out the page, for Homebrewery, Jekyll or a browser. They are blanked, since the parser would let
# them hide a table or become one of its rows.
_LAYOUT = re.compile(
    r"\{\{[^\s{}|]*|(\}\} *)+|\\(page|column)\w*( *\{.*\})?|:+|\{[:.#][^|]*\}|(</?(div|details|center|br)\b[^>]*> *)+"
)
_BLOCK_ID = re.compile(r"\^([A-Za-z0-9_-]+)")
_MARGIN = re.compile(r"[>\s]*(?:(?:[-*+]|\d+[.)]) +(?=\|))?")
_RULE = re.compile(r"(?=.*\|)(?=.*[-–—])[-–—:|+\s]+")
_CELL = re.compile(r"((?:\\\||\[\[[^\[\]]*\]\]|[^|])*)(?:\||$)")
_CAPTION = re.compile(r"(?:\*\*|__)([^*]+?):?(?:\*\*|__):?|(?:Table:|\[![\w-]+\][-+]?) +(.+)")


@dataclass
class MarkdownTable:
    """A table found in Markdown. `headings` are the section headings above it, the nearest first."""

    lines: list[list[Scalar]]
    headed: bool | None
    headings: list[str]
    end: int
    block_id: str = ""

    def continues(self, earlier: "MarkdownTable") -> bool:
        """Return whether this table repeats the earlier one's header, under the same heading plus `(continued)`."""
        is_titled = bool(earlier.headings) and self.headings[:1] == [f"{earlier.headings[0]} (continued)"]
        return is_titled and [cell.text for cell in self.lines[0]] == [cell.text for cell in earlier.lines[0]]


class BlockFinder:
    def __init__(self, source: Source, first_line: int, cells: CellReader, report: Report) -> None:
        self.source, self.cells, self.report = source, cells, report
        self.tables: list[MarkdownTable] = []
        self.prose: list[str] = []
        self.top_headings: list[str] = []
        self._headings: dict[int, str] = {}
        self._caption = (-1, "")
        self._bare = [line[_margin(line) :].strip() for line in source.lines]
        self._is_layout = [bool(_LAYOUT.fullmatch(line) or _BLOCK_ID.fullmatch(line)) for line in self._bare]
        kept = [
            "" if at < first_line else line[: _margin(line)] if self._is_layout[at] else line
            for at, line in enumerate(source.lines)
        ]
        self._read(_BLOCKS.parse("\n".join(kept), cells.links))

    def _read(self, tokens: Sequence[Token]) -> None:
        for at, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if token.type == "heading_open":
                self._heading(int(token.tag[1]), tokens[at + 1].content)
            elif token.type == "table_open":
                self._table(start, end)
            elif token.type == "paragraph_open":
                self._paragraph(start, end, tokens[at + 1].content)
            elif token.type == "ordered_list_open" and not token.level:
                self._numbered_list(tokens, at, end)
            elif token.type in ("fence", "code_block", "html_block"):
                self._warn_if_table(token, start, end)

    def _heading(self, level: int, markdown: str) -> None:
        text = " ".join(self.cells.plain(re.sub(r"\{[:.#][^{}]*\}$", "", markdown)).split()).rstrip(":")
        self._headings = {above: words for above, words in self._headings.items() if above < level} | {level: text}
        if level == 1:
            self.top_headings.append(text)

    def _paragraph(self, start: int, end: int, markdown: str) -> None:
        """Read a paragraph, recovering table rows that the parser missed after an empty line or a malformed divider."""
        lines = range(start, end)
        rules = [at for at in lines[1:] if _RULE.fullmatch(self._bare[at])]
        first = rules[0] - 1 if rules else next((at for at in lines if re.match(r"\|.*\|", self._bare[at])), end)
        if first > start:
            self.prose.append(markdown)
            if caption := _CAPTION.fullmatch(self._bare[first - 1]):
                self._caption = (first, self.cells.plain(caption[1] or caption[2]))
        if first < end and not rules and self.tables and self._is_empty(self.tables[-1].end, first):
            self.tables[-1].lines += [self._cells(at) for at in range(first, end)]
            self.tables[-1].end, self.tables[-1].block_id = end, self._id_after(end)
        elif first < end:
            self._table(first, end)

    def _is_empty(self, start: int, end: int) -> bool:
        return all(self._is_layout[at] or not self._bare[at] for at in range(start, end))

    def _above(self, start: int) -> list[str]:
        caption = [self._caption[1]] if self._caption[0] >= 0 and self._is_empty(self._caption[0], start) else []
        return [text for text in (*caption, *reversed(self._headings.values())) if text]

    def _table(self, start: int, end: int) -> None:
        has_rule = start + 1 < end and bool(_RULE.fullmatch(self._bare[start + 1]))
        body = range(start + 1 + has_rule, end)
        rows = [at for at in body if not (_RULE.fullmatch(self._bare[at]) and "---" in self._bare[at])]
        lines = [self._cells(at, is_header=at == start) for at in (start, *rows)]
        headed = any(cell.text for cell in lines[0]) if has_rule else None
        if headed is False and len(rows) > 1 and self._is_bold(rows[0]) and not self._is_bold(rows[1]):
            headed = True
        table = MarkdownTable(lines, headed, self._above(start), end, self._id_after(end))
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

    def _cells(self, at: int, is_header: bool = False) -> list[Scalar]:
        """Split a line into cells. The parser's are not used, since it drops any beyond the header's width."""
        line, offset = self.source.lines[at].rstrip(), self.source.line_starts[at]
        cells = []
        for found in _CELL.finditer(line, _margin(line) + self._bare[at].startswith("|")):
            markdown = found[1].replace("\\|", "|")
            start = offset + found.start() + len(found[1]) - len(found[1].lstrip())
            text = self.cells.plain(markdown) if is_header else self.cells.marked(markdown)
            cells.append(Scalar(self.source, start, start + len(found[1].strip()), text))
        return cells

    def _numbered_list(self, tokens: Sequence[Token], first: int, end: int) -> None:
        """Read a numbered list as a table if its heading names a die with a face for each item."""
        start, items = (tokens[first].map or [0])[0], list[list[str]]()
        for token in _until_closed(tokens, first):
            if token.type == "list_item_open" and token.level == 1:
                items.append([])
            elif token.type == "inline":
                items[-1].append(token.content)
        headings = self._above(start)
        if headings and any(dice.faces(len(items)) for dice in dice_in(headings[0])):
            at = self.source.line_starts[start]
            lines = [
                [Scalar(self.source, at, at, self.cells.marked(" ".join(item).replace("\n", " ")))] for item in items
            ]
            self.tables.append(MarkdownTable(lines, False, headings, end, self._id_after(end)))

    def _warn_if_table(self, token: Token, start: int, end: int) -> None:
        at = self.source.line_starts[start]
        place = Span(self.source, at, at + len(self.source.lines[start]))
        if token.type == "html_block" and "<table" in token.content.lower():
            hint = "Write it with `|` between the cells, or paste it into a spreadsheet and import that."
            self.report.warn("import", "this table is written in HTML, so it is left out", place, hint)
        elif any(_RULE.fullmatch(line) for line in self._bare[start:end]):
            hint = "To import it, move it out, unindented, with an empty line above it."
            self.report.warn("import", "the table in this block of code or HTML is left out", place, hint)


def _margin(line: str) -> int:
    found = _MARGIN.match(line)
    return found.end() if found else 0


def _until_closed(tokens: Sequence[Token], first: int) -> Iterator[Token]:
    for at in range(first + 1, len(tokens)):
        if tokens[at].level == tokens[first].level:
            return
        yield tokens[at]
