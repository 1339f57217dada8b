"""Decides which text is Markdown. Each file follows its own pack, so a house rule and its base may differ."""

from collections.abc import Sequence
from typing import TypeVar

from rulec.check.definitions import Definitions
from rulec.diagnostics import Report, Span
from rulec.model.types import TEXT, ListOf, Record, Type, Value, without_none
from rulec.syntax.markup import Form, read_around, read_markup, seems_marked
from rulec.syntax.rich import Rich

T = TypeVar("T")


class Markup:
    """Takes the marks out of prose and cells, so that results hold only the words. `is_used` says if any had a form."""

    def __init__(self, definitions: Definitions) -> None:
        self._markdown, self._undecided = definitions.markdown_files, definitions.undecided_files
        self._seeming: list[Span] = []
        self.is_used = False

    def is_markdown(self, span: Span) -> bool:
        return span.source in self._markdown

    def matters(self, value: Value) -> bool:
        """Say quickly whether a cell is worth reading."""
        return "**" in str(value) or bool(self._markdown)

    def text(self, text: str, span: Span) -> str:
        if not self._reads(text, span):
            return text
        words = read_markup(text)
        self.is_used |= isinstance(words, Rich)
        return words

    def around(self, parts: Sequence[str | T], span: Span) -> tuple[Sequence[str | T], Form | None]:
        """Read the text around some `$(…)`."""
        if not self._reads("".join(part if isinstance(part, str) else "x" for part in parts), span):
            return parts, None
        pieces, form = read_around(parts)
        self.is_used |= form is not None
        return pieces, form

    def cell(self, value: Value, type_: Type, span: Span) -> Value:
        """Read each text in a cell. One that holds `$(…)` is left until its formulas have been found."""
        inner = without_none(type_)
        if inner == TEXT and isinstance(value, str):
            return value if "$(" in value else self.text(value, span)
        if isinstance(inner, ListOf) and isinstance(value, tuple):
            return tuple(self.cell(item, inner.item, span) for item in value)
        if isinstance(inner, Record) and type(value) is dict:
            return {field.name: self.cell(value[field.name], field.type, span) for field in inner.fields}
        return value

    def tell(self, report: Report) -> None:
        """Tell a pack that has not chosen, once, that its stars will be printed."""
        if self._seeming:
            first = min(self._seeming, key=lambda span: (span.source.path, span.start))
            hint = "For bold, italics and lists, add `markup: markdown`. To keep the stars, add `markup: plain`."
            report.warn("markup", "this pack's `**` will be printed as typed, and not as bold", first, hint)

    def _reads(self, text: str, span: Span) -> bool:
        """Say whether the text is Markdown, and note it if it only looks so."""
        if span.source in self._undecided and seems_marked(text):
            self._seeming.append(span)
        return self.is_markdown(span)
