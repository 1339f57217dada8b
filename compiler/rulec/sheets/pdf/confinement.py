"""Keeps a pack's own Typst from loading anything, and leads Typst's errors back to the template.

Packages come only through the keywords `import` and `include`. Those are spelt with an escape, which is the same word
in text and in strings and an error in code. What could make code out of a string is put out of reach.
"""

import re
from collections.abc import Sequence

from rulec.diagnostics import Fault, Source, Span
from rulec.immutable import immutable

_KEYWORD = re.compile(r"(?<![A-Za-z])i(?=(?:mport|nclude)(?![A-Za-z_-]))")
_ESCAPED = r"\u{69}"
_WITHHELD = ("eval", "bibliography", "plugin", "read", "path")
_PRELUDE = "".join(f'#let {name}(..any) = panic("a template cannot use `{name}`");' for name in _WITHHELD)
# A PDF/UA document needs a title, and a date would change its bytes.
_PRELUDE += "#let std = (:);#set document(title: TITLE, date: none);#set text(font: FONTS)\n"
_PLACE = re.compile(r"sheet\.typ:(\d+):(\d+)")
STOPPED = "this template takes too long by the clock, or needs too much memory, and was stopped"
HINT = "Correct the template, or remove it from the sheet's `templates`."


def confined(text: str, title: str, fonts: str, bleed: float = 0) -> str:
    """Return `text` made safe, with one line added at the top. `title` and `fonts` are Typst literals."""
    prelude = re.sub("TITLE|FONTS", lambda found: title if found[0] == "TITLE" else fonts, _PRELUDE)
    return f"#set page(bleed: {bleed}pt);" + prelude + _KEYWORD.sub(lambda _: _ESCAPED, text)


def line_of(template: Source, number: int) -> Span:
    at = min(max(number, 1), len(template.lines)) - 1
    line, start = template.lines[at], template.line_starts[at]
    return Span(template, start + len(line) - len(line.lstrip()), start + len(line))


@immutable
class Origin:
    """For each line of a Typst document, the line of the template that wrote it, or 0."""

    template: Source
    lines: Sequence[int]

    def fault(self, text: str, message: str, diagnostic: str) -> Fault:
        first = re.split(r"^error: ", diagnostic, flags=re.MULTILINE)[:2][-1]
        places = [int(line) - 1 for line, _ in _PLACE.findall(first)]
        at = next((each for each in places if any(self.lines[each : each + 1])), None)
        if at is not None and re.search(r"(?:[#{(;=]|^)\s*\\u\{69\}", text.split("\n")[at]):
            message = "a template cannot import packages or include files"
        elif re.search("file not found|project root|failed to load", message):
            message = "a template cannot read files"
        span = line_of(self.template, 1 if at is None else self.lines[at])
        message = message if message == STOPPED else f"this template could not be typeset: {message[:300]}"
        return Fault("template", message, span, HINT)
