"""Every value that a template prints passes through one of these, so text stays text."""

import html
import re
from dataclasses import fields

from rulec.sheets.view.parts import Line

_TYPST_SPECIAL = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]')
# Besides CommonMark's own: GitHub's tables, maths and emoji, and Obsidian's tags, highlights and comments.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&$~#{}^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=[\w+-]+:)|^[-+](?=[-\s]|$)")
_MARKDOWN_NUMBERING = re.compile(r"^(\d+)([.)])(?=\s|$)")


class Quoted(str):
    """HTML or Markdown whose text has been quoted already."""

    __slots__ = ()


def for_typst(value: object) -> str:
    """A literal, for use in code and never in markup."""
    if isinstance(value, str):
        return '"' + _TYPST_SPECIAL.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", value.replace("\ufeff", "")) + '"'
    if isinstance(value, (tuple, list)):
        return f"({''.join(f'{for_typst(item)}, ' for item in value)})"
    if isinstance(value, Line):
        return f"({', '.join(f'{each.name}: {for_typst(getattr(value, each.name))}' for each in fields(value))})"
    return _text(value).lower()


def for_html(value: object) -> str:
    return value if isinstance(value, Quoted) else html.escape(_text(value))


def for_markdown(value: object) -> str:
    if isinstance(value, Quoted):
        return value
    escaped = _MARKDOWN_NUMBERING.sub(r"\1\\\2", _MARKDOWN_SPECIAL.sub(r"\\\g<0>", _text(value).strip()))
    return "<br>".join(escaped.splitlines())


def _text(value: object) -> str:
    text = str(value)  # An undefined name fails here, with Jinja's own message.
    if not isinstance(value, (str, int, float)):
        raise TypeError(f"a template cannot print a {type(value).__name__}")
    return text
