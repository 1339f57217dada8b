"""Escapes text for HTML and Markdown. Every value that their templates print passes through here."""

import html
import re

# Besides CommonMark's own: GitHub's tables, maths and emoji, and Obsidian's tags, highlights and comments.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&$~#{}^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=[\w+-]+:)|^[-+](?=[-\s]|$)")
_MARKDOWN_NUMBERING = re.compile(r"^(\d+)([.)])(?=\s|$)")


class Quoted(str):
    """HTML or Markdown whose text has been quoted already."""

    __slots__ = ()


def for_html(value: object) -> str:
    return value if isinstance(value, Quoted) else html.escape(printable_text(value))


def for_markdown(value: object) -> str:
    if isinstance(value, Quoted):
        return value
    escaped = _MARKDOWN_NUMBERING.sub(r"\1\\\2", _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable_text(value).strip()))
    return "<br>".join(escaped.splitlines())


def printable_text(value: object) -> str:
    """Return a text or number as text, and refuse any other value."""
    text = str(value)  # An undefined name fails here, with Jinja's own message.
    if not isinstance(value, (str, int, float)):
        raise TypeError(f"a template cannot print a {type(value).__name__}")
    return text
