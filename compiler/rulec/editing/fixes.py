"""Turns a hint that spells out the right text, such as "Did you mean `might`?", into an edit."""

import re
from collections.abc import Iterator

from rulec.diagnostics import Diagnostic, Span
from rulec.editing.edits import Edit
from rulec.formats.pack.scalars import scalar
from rulec.immutable import immutable

_QUOTED = re.compile(r"`([^`]+)`")
_OFFER = re.compile(r"(?:Did you mean|^Call it) (`[^`]+`(?:(?:, | or )`[^`]+`)*)(?:[?.]|, with the digit)")
_WRITE = re.compile(r"Write `([^`]+)`\.")


@immutable
class Fix:
    """Writes `text` at each place that the message names."""

    text: str
    edits: tuple[Edit, ...]


def fixes_for(diagnostic: Diagnostic) -> tuple[Fix, ...]:
    if diagnostic.span is None:
        return ()
    spans = [diagnostic.span, *(mark.span for mark in diagnostic.marks if mark.label.startswith("and here"))]
    fixes = []
    for text in _offered(diagnostic, diagnostic.span):
        edits = [_edit(diagnostic, span, text) for span in spans]
        if edits[0] and "…" not in text:
            fixes.append(Fix(text, tuple(dict.fromkeys(filter(None, edits)))))
    return tuple(fixes)


def _offered(diagnostic: Diagnostic, span: Span) -> Iterator[str]:
    if offer := _OFFER.search(diagnostic.hint):
        yield from _QUOTED.findall(offer[1])
    elif write := _WRITE.fullmatch(diagnostic.hint):
        # Such a hint is often just an example. It is meant literally if it is a name, or the same words respaced.
        text = write[1].removeprefix(span.line_text[: span.offset_in_line].lstrip())
        is_name = diagnostic.code == "unknown-name" and text.isidentifier()
        if is_name or text != span.text and re.findall(r"\w+", text) == re.findall(r"\w+", span.text) != []:
            yield text


def _edit(diagnostic: Diagnostic, span: Span, text: str) -> Edit | None:
    """A message may point at more than the wrong word, as at all of `bonsu = 2`. It then quotes the word."""
    if diagnostic.code not in ("unknown-name", "missing"):
        is_quoted = diagnostic.code == "gap" and span.text[:1] in ("'", '"')
        return Edit.at(span, f'"{text}"' if is_quoted else text)
    for word in reversed(_QUOTED.findall(diagnostic.message)):
        if found := re.search(rf"(?<![^\W\d]){re.escape(word)}(?!\w)", span.text):
            wrong = Span(span.source, span.start + found.start(), span.start + found.end())
            if span.source.text[wrong.start - 1 : wrong.start] in ("'", '"'):
                return Edit.at(wrong, text.strip('"'))
            return Edit.at(wrong, text if text.startswith('"') else scalar(text, in_brackets=True))
    return None
