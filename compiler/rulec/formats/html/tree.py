"""Parses HTML as a browser does, within limits, and tells where each part stands in its file."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from rulec.diagnostics import Fault, Source, Span
from rulec.formats.emphasis import Emphasis
from rulec.syntax.yaml.nodes import Scalar

_MOST_LEVELS = 200
_MOST_TAGS = 2_000_000
_MOST_OPEN_STYLES = 30
_MOST_CELLS = 2_000_000
_MOST_CHARACTERS = 32_000_000
_STYLE_OR_CELL = re.compile(
    r"<(/?)(b|big|code|em|font|i|s|small|strike|strong|tt|u|td|th|table)(?=[\s/>])([^<>]*)", re.IGNORECASE
)
_NOT_SHOWN = {"script", "style", "template", "noscript", "svg", "iframe", "select", "noembed", "noframes", "rp"}


@dataclass(slots=True, eq=False)
class Node:
    """An element, or a run of text if `tag` is blank. `at` is its offset in the HTML."""

    tag: str
    at: int
    text: str = ""
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    has_sections: bool = False  # A table or a heading is somewhere inside it.

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    @property
    def is_table(self) -> bool:
        return self.tag == "table" or self.get("role") in ("table", "grid")

    @property
    def is_heading(self) -> bool:
        return self.tag in ("h1", "h2", "h3", "h4", "h5", "h6")


class Tree:
    """Some HTML that starts on the line of `source` whose index is `first_line`."""

    def __init__(self, html: str, source: Source, first_line: int) -> None:
        self.emphasis = Emphasis()
        from justhtml import JustHTML  # This is slow to import, and most Markdown has no need of it.

        self._source, self._first_line = source, first_line
        self._starts = [0, *(found.end() for found in re.finditer("\n", html))]
        self._cells, self._characters = _MOST_CELLS, _MOST_CHARACTERS
        if html.count("<") > _MOST_TAGS:
            raise self._refusal(f"has more than the limit of {_MOST_TAGS:,} tags", 0, "Split it into smaller files.")
        self._check_open_styles(html)
        self.root = self._copied(JustHTML(html, sanitize=False, track_node_locations=True).root, 0, 0)

    def scalar(self, at: int, text: str) -> Scalar:
        """Return a text placed where the offset `at` of the HTML stands in the file."""
        line = bisect_right(self._starts, at) - 1
        index = min(self._first_line + line, len(self._source.lines) - 1)
        first = self._source.line_starts[index]
        last = first + len(self._source.lines[index])
        start = min(first + at - self._starts[line], last)
        return Scalar(self._source, start, min(start + len(text), last), text)

    def span(self, node: Node) -> Span:
        return self.scalar(node.at, f"<{node.tag}").span

    def spend(self, at: int, cells: int, characters: int = 0) -> None:
        """Count cells against the limit, since a few spans can fill any memory."""
        self._cells -= cells
        self._characters -= characters
        if self._cells < 0 or self._characters < 0:
            reason = f"spreads past the limit of {_MOST_CELLS:,} cells or 32 MB of text"
            raise self._refusal(reason, at, "Check its `rowspan` and `colspan`, or split it into smaller files.")

    def _refusal(self, reason: str, at: int, hint: str) -> Fault:
        return Fault("limit", f"this HTML {reason}", self.scalar(at, "<").span, hint)

    def _check_open_styles(self, html: str) -> None:
        """HTML repeats each unclosed style in every later paragraph, so many different ones cost quadratic time."""
        outside: list[list[tuple[str, str]]] = []
        styles: list[tuple[str, str]] = []
        for found in _STYLE_OR_CELL.finditer(html):
            is_end, tag = found[1], found[2].lower()
            if tag == "table" and not is_end:
                outside.append(styles.copy())
            elif tag in ("table", "td", "th"):
                if outside:
                    styles = outside.pop() if tag == "table" else outside[-1].copy()
            elif is_end:
                for style in [style for style in styles if style[0] == tag][-1:]:
                    styles.remove(style)
            elif (tag, found[3]) not in styles:
                styles.append((tag, found[3]))
            if len(styles) > _MOST_OPEN_STYLES:
                reason = f"leaves more than the limit of {_MOST_OPEN_STYLES} styles open"
                raise self._refusal(reason, found.start(), "Close tags such as `<b>` and `<font>`.")

    def _copied(self, parsed: Any, at: int, level: int) -> Node:
        at = parsed.origin_offset or at
        if level > _MOST_LEVELS:
            reason = f"is nested deeper than the limit of {_MOST_LEVELS} levels"
            raise self._refusal(reason, at, "Look for tags that are never closed.")
        node = Node(parsed.name, at, "", parsed.attrs or {})
        for child in parsed.children or ():
            if child.name == "#text":
                node.children.append(Node("", child.origin_offset or at, child.data))
            elif child.name[0].isalpha() and child.name not in _NOT_SHOWN:
                node.children.append(copy := self._copied(child, at, level + 1))
                node.has_sections = node.has_sections or copy.has_sections or copy.is_table or copy.is_heading
        return node
