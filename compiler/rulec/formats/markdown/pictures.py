"""Finds the pictures in a Markdown cell: Markdown's own, Obsidian's embeds, and HTML's."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from markdown_it.token import Token

_SOURCE = re.compile(r"""<img\b.*?\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE | re.DOTALL)


def pictures_in(tokens: Iterable[Token]) -> Iterator[tuple[str, str]]:
    """Yield each picture's address, and the words that the cell's text has in its place."""
    for token in tokens:
        if token.type == "image":
            yield str(token.attrs["src"]), token.content
        elif token.type == "embed":
            yield token.meta["file"], token.content
        elif token.type == "html_inline" and (found := _SOURCE.match(token.content)):
            yield unescape(found[1] or found[2] or found[3] or ""), ""
