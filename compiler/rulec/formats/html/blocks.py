"""Cuts HTML into its tables and the stretches of text between them, each with the headings above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulec.diagnostics import Report
from rulec.formats.html.cells import grid_of, is_header, only_lays_out, row_groups
from rulec.formats.html.tree import Node, Tree
from rulec.formats.html.words import BLOCKS, is_furniture, line_of, start_of, styled_words_of, words_of
from rulec.formats.text.keys import readings
from rulec.syntax.decoding import tidy
from rulec.syntax.rich import runs_of, with_emphasis_of
from rulec.syntax.yaml.nodes import Scalar

_CAPTIONS = ("figcaption", "summary", "legend")
_LONGEST_CAPTION = 80


@dataclass
class HtmlGrid:
    """A table's cells. `headings` are its caption and the headings above it, the nearest first."""

    lines: list[list[Scalar]]
    headed: bool | None
    headings: list[str]


@dataclass
class HtmlText:
    """Lines of text under the same headings, with a blank line between paragraphs."""

    lines: list[Scalar]
    headings: list[str]


class BlockFinder:
    def __init__(self, tree: Tree, report: Report) -> None:
        self.tree, self.report = tree, report
        self.blocks: list[HtmlGrid | HtmlText] = []
        self.title = ""
        self.top_headings: list[str] = []
        self._headings: dict[int, str] = {}
        self._caption = ""
        self._text: HtmlText | None = None
        self._inline: list[Node] = []
        self._is_after_list = False
        self._walk(tree.root)
        self._end_paragraph()

    def _walk(self, parent: Node) -> None:
        for node in parent.children:
            if node.tag == "title":
                self.title = self.title or line_of(node.children)
            elif node.tag == "br":
                self._end_line(node.at)
            elif node.tag in BLOCKS or node.tag in ("td", "th") or node.is_table:
                self._end_paragraph()
                self._block(node)
                self._end_paragraph(node.tag != "div")
            elif node.has_sections or _has_lines(node) and not is_furniture(node) or node.tag == "head":
                self._walk(node)
            else:
                self._inline.append(node)

    def _block(self, node: Node) -> None:
        if node.is_heading:
            self._heading(int(node.tag[1]), line_of(node.children).rstrip(":"))
            self._tables_within(node)
        elif node.is_table:
            self._table(node)
        elif node.tag == "ol" or node.tag == "ul" and not node.has_sections:
            self._list(node)
        elif node.tag == "dl" and not node.has_sections:
            self._definitions(node)
        elif node.tag == "pre" and not node.has_sections:
            at = start_of(node)
            for line in _verbatim(node).split("\n"):
                self._add(self.tree.scalar(at, tidy(line).rstrip()))
                at += len(line) + 1
        elif node.has_sections and (captions := [child for child in node.children if child.tag in _CAPTIONS]):
            # A figure's caption names its table, even from below.
            self._caption = line_of(captions[0].children)
            self._walk(Node("div", node.at, children=[child for child in node.children if child is not captions[0]]))
        else:
            self._walk(node)

    def _heading(self, level: int, text: str) -> None:
        if text:
            self._headings = {above: words for above, words in self._headings.items() if above < level} | {level: text}
            self._text, self._caption = None, ""
            self.top_headings += [text] if level == 1 else []

    def _add(self, line: Scalar) -> None:
        if line.text and self._is_after_list:
            # More rows may follow a list, but other text is no part of its last item.
            self._text, self._is_after_list = self._text if readings(line) else None, False
        if self._text is None:
            self._text = HtmlText([], [*reversed(self._headings.values())])
            self.blocks.append(self._text)
        if line.text or self._text.lines and self._text.lines[-1].text:
            self._text.lines.append(line)

    def _end_line(self, at: int) -> None:
        nodes, self._inline = [node for node in self._inline if node.tag or node.text], []
        text = line_of(nodes)
        shown = [node for node in nodes if node.tag or node.text.strip(" \t\n:\xa0")]
        self._add(self.tree.scalar(start_of(shown[0]) if shown else at, text))
        if text:
            self._caption = text.rstrip(":") if len(text) <= _LONGEST_CAPTION and all(map(_is_bold, shown)) else ""

    def _end_paragraph(self, is_spaced: bool = False) -> None:
        if any(node.tag or node.text.strip() for node in self._inline):
            self._end_line(self._inline[0].at)
        self._inline = []
        if is_spaced and self._text and self._text.lines:
            self._add(self._text.lines[-1].saying(""))

    def _table(self, table: Node) -> None:
        groups = row_groups(table)
        rows = [row for group in groups for row in group if row]
        captions = [line_of(child.children) for child in table.children if child.tag == "caption"]
        self._caption = next(filter(None, captions), self._caption)
        if not rows or only_lays_out(table, rows):
            self._walk(Node("div", table.at, children=[child for child in table.children if child.tag != "caption"]))
            return
        headings = [text for text in (self._caption, *reversed(self._headings.values())) if text]
        self.blocks.append(HtmlGrid(grid_of(groups, self.tree), is_header(rows[0]) or None, headings))
        self._text, self._caption = None, ""
        for cell in (cell for row in rows for cell in row if cell.has_sections):
            self._tables_within(cell)

    def _tables_within(self, parent: Node) -> None:
        for node in parent.children:
            if node.is_table:
                message = "this table is inside a row, which shows it as text and does not roll on it"
                hint = "It is also imported by itself. To roll on it, put `$(its_name)` in that row."
                self.report.warn("import", message, self.tree.span(node), hint)
                self._table(node)
            elif node.has_sections:
                self._tables_within(node)

    def _list(self, parent: Node) -> None:
        """Write each item as one line, with the number or bullet that a browser gives it."""
        items: list[Node] = []
        for child in parent.children:
            if child.tag == "li" or not items and line_of([child]):
                items.append(Node("li", child.at, "", child.attributes, [child]))
            elif items:
                items[-1].children.append(child)
        lines = [self.tree.scalar(start_of(item), line_of(item.children)) for item in items]
        for line, item in zip(lines, items, strict=True):
            self.tree.emphasis.note(line, with_emphasis_of(runs_of(styled_words_of(item.children)), line.text))
        keys = [row for line in lines for row in readings(line)[:1]]
        # Items that run `1-4 Fog`, `5-6 Sun` have keys of their own, but `1 rat`, `2 wolves` do not.
        has_keys = len(keys) == len(lines) and any(key.is_range for key in keys)
        has_keys = has_keys and all(below.follows(above) for above, below in pairwise(keys))
        step = -1 if "reversed" in parent.attributes else 1
        number = _number(parent.get("start"), len(items) if step < 0 else 1)
        for item, line in zip(items, lines, strict=True):
            number = _number(item.get("value"), number)
            mark = "" if has_keys else f"{number}. " if parent.tag == "ol" else "• "
            self._add(line.saying(mark + line.text))
            number += step
        self._caption, self._is_after_list = "", True
        self._tables_within(parent)

    def _definitions(self, parent: Node) -> None:
        entries: list[list[Node]] = []
        for node in (each for child in parent.children for each in (child.children if child.tag == "div" else [child])):
            if node.tag == "dt" or not entries or entries[-1][0].tag != "dt":
                entries.append([])
            entries[-1].append(node)
        for entry in entries:
            if text := line_of(entry):
                self._add(self.tree.scalar(start_of(entry[0]), text))
        self._is_after_list = True


def _number(written: str, otherwise: int) -> int:
    return int(written) if re.fullmatch(r" *-?[0-9]{1,9} *", written) else otherwise


def _all(node: Node) -> Sequence[Node]:
    found = [node]
    for each in found:
        found += each.children
    return found


def _has_lines(node: Node) -> bool:
    return any(each.tag == "br" or each.tag in BLOCKS for each in _all(node))


def _is_bold(node: Node) -> bool:
    if node.tag in ("b", "strong") or re.search(r"font-weight: *(?:bold|[6-9]00)", node.get("style")):
        return True
    return all(map(_is_bold, node.children)) if node.tag else not words_of([node])


def _verbatim(node: Node) -> str:
    return "\n" if node.tag == "br" else node.text + "".join(map(_verbatim, node.children))
