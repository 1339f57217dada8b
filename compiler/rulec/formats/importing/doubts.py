"""Works out which tables the readers' warnings are about."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulec.diagnostics import Diagnostic
from rulec.formats.pack.found import FoundTable


def doubts_by_table(tables: Sequence[FoundTable], messages: Sequence[Diagnostic]) -> Iterator[list[Diagnostic]]:
    """Yield the messages on each table's lines. A table that has no `place` gets those that quote its title."""
    placed = sorted(((each.span.source.path, each.span.line), at) for at, each in enumerate(messages) if each.span)
    places = [place for place, _ in placed]
    quoting: defaultdict[str, list[Diagnostic]] = defaultdict(list)
    for message in messages:
        for words in set(message.message.split("`")[1::2]):
            quoting[words].append(message)
    for table in tables:
        if table.place:
            first, last = ((span.source.path, span.line) for span in table.place)
            yield [messages[at] for _, at in placed[bisect_left(places, first) : bisect_right(places, last)]]
        else:
            yield quoting[table.title] if tables[1:2] else [*messages]
