"""Writes the lines of a list as HTML's or Markdown's own. `words` writes the text of one line."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rulec.syntax.rich import BULLET, Rich, RichLine
from rulec.wording.quoting import list_marker, markdown_runs

Words = Callable[[RichLine], str]


def html_blocks(lines: Sequence[RichLine], words: Words) -> str:
    """Write lines of which only some may be in lists."""
    groups = ((is_list, list(group)) for is_list, group in groupby(lines, key=lambda line: line.depth > 0))
    return "".join(html_list(group, words) if is_list else "<br>".join(map(words, group)) for is_list, group in groups)


def html_list(lines: Sequence[RichLine], words: Words, attributes: str = "") -> str:
    written, open_ = "", list[str]()
    for line in lines:
        tag = "ul" if line.marker == BULLET else "ol"
        while len(open_) > line.depth or line.marker and len(open_) == line.depth and open_[-1] != tag:
            written += f"</li></{open_.pop()}>"
        if not line.marker:
            written += "<br>"
        else:
            if len(open_) == line.depth:
                written += "</li>"
            else:
                written += f"<{tag}{'' if open_ else attributes}>"
                open_.append(tag)
            written += "<li>" if tag == "ul" else f'<li value="{line.marker[:-1]}">'
        written += words(line)
    return written + "".join(f"</li></{tag}>" for tag in reversed(open_))


def markdown_paragraph(text: str, quote: Callable[[str], str]) -> str:
    if isinstance(text, Rich) and all(line.depth for line in text.lines):
        return markdown_list(text.lines, lambda line: markdown_runs(line.runs, quote))
    return quote(text)


def markdown_list(lines: Sequence[RichLine], words: Words) -> str:
    """Markdown numbers items in order whatever they say, so a list with other numbers is written as text."""
    if not _counts_up(lines):
        return "<br>".join(
            list_marker(line).replace(". ", "\\. ").replace(") ", "\\) ") + words(line) for line in lines
        )
    written, indents = [], [0]
    for line in lines:
        if line.marker:
            marker = "-" if line.marker == BULLET else line.marker
            indents[line.depth :] = [indents[line.depth - 1] + len(marker) + 1]
            written.append(f"{' ' * indents[line.depth - 1]}{marker} {words(line)}")
        else:
            written.append(f"\n{' ' * indents[line.depth]}{words(line)}")
    return "\n".join(written)


def _counts_up(lines: Sequence[RichLine]) -> bool:
    last: dict[int, int] = {}
    for line in lines:
        last = {depth: number for depth, number in last.items() if depth <= line.depth}
        if line.marker[:-1]:
            number = int(line.marker[:-1])
            # Only the outermost list may start at another number than 1.
            if number - 1 != last.get(line.depth, 0 if line.depth > 1 else number - 1):
                return False
            last[line.depth] = number
    return True
