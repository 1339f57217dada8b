"""Escapes text for HTML and Markdown. Every value that their templates print passes through here."""

import html
import re
from collections.abc import Callable, Sequence

from rulec.syntax.rich import Rich, RichLine, Run

# Besides CommonMark's own: GitHub's tables, maths and emoji, and Obsidian's tags, highlights and comments.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&$~#{}^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=[\w+-]+:)|^[-+](?=[-\s]|$)")
_MARKDOWN_NUMBERING = re.compile(r"^(\d+)([.)])(?=\s|$)")


class Quoted(str):
    """HTML or Markdown whose text has been quoted already."""

    __slots__ = ()


def for_html(value: object) -> str:
    if isinstance(value, Rich):
        return "<br>".join(list_marker(line) + html_runs(line.runs) for line in value.lines)
    return value if isinstance(value, Quoted) else html.escape(printable_text(value))


def for_markdown(value: object) -> str:
    if isinstance(value, Quoted):
        return value
    if isinstance(value, Rich):
        return "<br>".join(for_markdown_line(line) for line in value.lines)
    escaped = _MARKDOWN_NUMBERING.sub(r"\1\\\2", _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable_text(value).strip()))
    return "<br>".join(escaped.splitlines())


def html_runs(runs: Sequence[Run], quote: Callable[[str], str] = html.escape) -> str:
    return "".join(_tagged(quote(run.text), run) for run in runs)


def markdown_runs(runs: Sequence[Run], quote: Callable[[str], str] = for_markdown) -> str:
    """Write emphasis with stars, or with tags where Markdown would not read stars as emphasis."""
    written = ""
    for at, run in enumerate(runs):
        core = run.text.strip()
        left, _, right = run.text.partition(core) if core else (run.text, "", "")
        words = quote(core)
        if core and (run.bold or run.italic):
            before = bool(left) or not at or _parts(runs[at - 1], -1, words[0])
            after = bool(right) or at == len(runs) - 1 or _parts(runs[at + 1], 0, words[-1])
            stars = "*" * (2 * run.bold + run.italic)
            words = f"{stars}{words}{stars}" if before and after else _tagged(words, run)
        written += f"{left}{words}{right}"
    return written.strip()


def for_markdown_line(line: RichLine, quote: Callable[[str], str] = for_markdown) -> str:
    """Write a line for a place that cannot hold a list, such as a table's cell."""
    return _MARKDOWN_NUMBERING.sub(r"\1\\\2", list_marker(line)) + markdown_runs(line.runs, quote)


def _parts(neighbour: Run, side: int, inner: str) -> bool:
    """Say whether stars would be read as emphasis between that end of a run and the character `inner`."""
    outer = neighbour.text[side:][:1] or " "
    return outer.isspace() or not (neighbour.bold or neighbour.italic) and (inner.isalnum() or outer in ".,;:!?()")


def _tagged(written: str, run: Run) -> str:
    written = f"<em>{written}</em>" if run.italic else written
    return f"<strong>{written}</strong>" if run.bold else written


def list_marker(line: RichLine) -> str:
    """Return what starts a line of a list that is written as text. Em spaces indent it, since they do not collapse."""
    return "\u2003" * (line.depth - 1) + (f"{line.marker} " if line.marker else "\u2003") if line.depth else ""


def printable_text(value: object) -> str:
    """Return a text or number as text, and refuse any other value."""
    text = str(value)  # An undefined name fails here, with Jinja's own message.
    if not isinstance(value, (str, int, float)):
        raise TypeError(f"a template cannot print a {type(value).__name__}")
    return text
