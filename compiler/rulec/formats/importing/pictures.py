"""Warns of the pictures in imported tables, whose files an import neither copies nor downloads."""

import re
from collections.abc import Iterable

from rulec.diagnostics import Report, Span, quoted
from rulec.formats.pack.found import FoundTable

_PICTURE = re.compile(r"!\[[^\[\]]*\]\(|!\[\[[^\[\]]*\.(?:png|jpe?g|svg|webp|gif)\b|<img\s", re.IGNORECASE)


def warn_of_pictures(tables: Iterable[FoundTable], report: Report) -> None:
    for table in tables:
        if not table.place:
            continue
        first, last = table.place
        source = first.source
        start = source.line_starts[first.line - 1]
        end = source.line_starts[last.line - 1] + len(source.lines[last.line - 1])
        # A page may be one long line, so the search is kept near the table.
        if found := _PICTURE.search(source.text, max(start, first.start - 200), min(end, last.end + 2000)):
            hint = "Put their files in the pack's folder, and name them in a column of type `image`."
            span = Span(source, *found.span())
            report.warn("lost", f"the pictures in {quoted(table.title)} are not imported", span, hint)
