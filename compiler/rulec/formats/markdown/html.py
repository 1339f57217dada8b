"""Finds where an HTML table inside Markdown starts and ends."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt

_START = re.compile(r"^<table\b|>\s*<table\b|<table\b[^<>]*>\s*(?:<|$)", re.IGNORECASE)
_PARSER = MarkdownIt("commonmark")


def starts_html_table(line: str) -> bool:
    return "<" in line and not line.startswith(("|", "#")) and bool(_START.search(re.sub(r"`[^`]*`", "", line)))


def html_end(lines: Sequence[str], start: int) -> int:
    """Return the line after the table. One that is never closed ends at a heading that is in none of its cells."""
    depth, in_cell = 0, False
    for at in range(start, len(lines)):
        line = lines[at].lower()
        if re.match(r"#{1,6} ", line) and not in_cell:
            return at
        depth += line.count("<table") - line.count("</table")
        in_cell = bool(re.search(r"<t[dh]\b[^<>]*>$", line)) if line else in_cell
        if depth <= 0:
            return at + 1
    return len(lines)


def as_html(lines: Sequence[str]) -> str:
    """Return a table's HTML, line for line. What follows an empty line is Markdown until the next tag."""
    quoted = re.compile(r"^(?: *> ?)+" if lines[0].lstrip().startswith(">") else "^")
    html, is_markdown = [], False
    for line in (quoted.sub("", line) for line in lines):
        is_markdown = not line.strip() or is_markdown and not line.lstrip().startswith("<")
        html.append((_PARSER.renderInline(line).replace("\n", " ")) if is_markdown else line)
    return "\n".join(html)
