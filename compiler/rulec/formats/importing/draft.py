"""An imported pack's text, cut into tables so that some can be moved to a file of their own."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from rulec.diagnostics import Diagnostic, Mark, Source, Span
from rulec.immutable import immutable

_TABLES = "\ntables:\n"
# The writer puts each value on one line, so only a table's name is indented by exactly two spaces.
_TABLE_START = re.compile(r"^(?=  \S)", re.MULTILINE)


@immutable
class Draft:
    """`head` is all that comes before the first table, and `tables` has each table's YAML by name."""

    path: str
    head: str
    tables: dict[str, str]

    @cached_property
    def source(self) -> Source:
        return Source(self.path, self.head + "\n".join(self.tables.values()))

    @cached_property
    def _owners(self) -> list[str]:
        """The name of the table on each line, or "" in the head."""
        owners = [""] * self.head.count("\n")
        for name, text in self.tables.items():
            owners += [name] * (text.count("\n") + 1)
        return owners

    @cached_property
    def _first_lines(self) -> dict[str, int]:
        return {name: at for at, name in reversed(list(enumerate(self._owners)))}

    def table_at(self, span: Span | None) -> str:
        return self._owners[span.line - 1] if span else ""

    def only(self, names: Collection[str]) -> "Draft":
        return replace(self, tables={name: text for name, text in self.tables.items() if name in names})

    def moved(self, diagnostic: Diagnostic, target: "Draft") -> Diagnostic:
        """Point a message about one of these tables at the same table in `target`."""

        def place(span: Span) -> Span:
            name = self.table_at(span)
            line = span.line - 1 - self._first_lines[name] + target._first_lines[name]
            start = target.source.line_starts[line] + span.offset_in_line
            return Span(target.source, start, start + span.end - span.start)

        marks = [Mark(place(m.span), m.label) for m in diagnostic.marks if self.table_at(m.span) in target.tables]
        return replace(diagnostic, span=diagnostic.span and place(diagnostic.span), marks=tuple(marks))


def draft_of(path: str, text: str) -> Draft:
    """Cut up the text that `write_pack` made."""
    head, _, body = text.partition(_TABLES)
    parts = _TABLE_START.split(body)[1:]
    return Draft(
        path, head + _TABLES, {part.partition("\n")[0].strip(" :"): part.rstrip("\n") + "\n" for part in parts}
    )
