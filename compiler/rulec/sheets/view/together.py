"""Tables that share a die, printed as one table with a column for each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rulec.diagnostics import listing
from rulec.model.bands import edges_of, owners
from rulec.model.intervals import Interval, union
from rulec.model.pack import Info, Pack, Table
from rulec.model.table_dice import die_of, totals_by_row, why_apart
from rulec.runtime import DiceTerm
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.numbering import totals_words
from rulec.sheets.view.parts import Entry, Line, Section, Spot, TableView
from rulec.sheets.view.tables import UNNAMED
from rulec.syntax.rich import joined
from rulec.wording.values import NOTHING_HERE

# A table, and the entry that it would have by itself, with a line for each of its rows.
Member = tuple[Table, Entry]
# For each table, the row that one line shows, if any.
_Found = Sequence[int | None]
_MOST_IN_TITLE = 4
# Lists are suggested for one table only while it stays within about this many characters across.
_WIDEST_SUGGESTED = 100
_LONGEST_SHORT_CELL = 30


def together_entries(info: Info, members: Sequence[Member]) -> list[Entry]:
    """Return one entry, unless a house rule has given some table other dice. That table then prints by itself."""
    groups: defaultdict[object, list[Member]] = defaultdict(list)
    for table, entry in members:
        groups[table.name if why_apart(table) else die_of(table)].append((table, entry))
    largest, own = max(groups.values(), key=len), entry_of(info)
    entries = [_merged(group) if len(group) > 1 else group[0][1] for group in groups.values() if group is not largest]
    first = _merged(largest) if len(largest) > 1 else largest[0][1]
    first = replace(
        first,
        title=own.title if own.title and len(largest) > 1 else first.title,
        span=own.span,
        about=(*own.about, *first.about),
        notes=(*first.notes, *own.notes),
        source=own.source or first.source,
    )
    return [first, *entries]


def _merged(members: Sequence[Member]) -> Entry:
    entries = [entry for _, entry in members]
    views = [entry.table for entry in entries if entry.table]
    header, aligns = [views[0].header[0]], [views[0].aligns[0]]
    for entry, view in zip(entries, views, strict=True):
        labels = view.header[1:]
        # The first column takes the title if it holds names, or has no heading of its own.
        is_plain = len(labels) == 1 or view.keys > 1 or labels[0] == UNNAMED
        header += [entry.title if is_plain and not at else f"{entry.title}: {each}" for at, each in enumerate(labels)]
        aligns += view.aligns[1:]
    tables = [table for table, _ in members]
    lines = list(_lines(tables, views))
    rows = tuple((key, *_cells(views, found)) for key, found in lines)
    spots = tuple(_spots(tables, views, [found for _, found in lines]))
    places = tuple(place for view in views for place in view.places)
    titles = [entry.title for entry in entries]
    titles = titles if len(titles) <= _MOST_IN_TITLE else [*titles[: _MOST_IN_TITLE - 1], "more"]
    each = "column" if len(header) == len(members) + 1 else "table"
    return Entry(
        listing(titles, quote=False),
        entries[0].span,
        marks=tuple(dict.fromkeys(mark for entry in entries for mark in entry.marks)),
        table=TableView(tuple(header), rows, tuple(aligns), places=places, spots=spots),
        notes=(f"Roll separately for each {each}.", *_notes(entries)),
        source=_source(entries),
        changes=tuple(line for entry in entries for line in _changes(entry)),
        members=tuple(table.name for table, _ in members),
    )


def _lines(tables: Sequence[Table], views: Sequence[TableView]) -> Iterator[tuple[str, _Found]]:
    """Yield each line's key and rows. A new line starts at every total where any of the tables starts a new row."""
    totals = [totals_by_row(table) for table in tables]
    keys = [[each.get(index, ()) for index in range(len(view.rows))] for each, view in zip(totals, views, strict=True)]
    if all(each == keys[0] for each in keys) and all(keys[0]) and all(table.match == "one" for table in tables):
        # The rows already line up, so the keys print as they were written.
        yield from ((row[0], [index] * len(views)) for index, row in enumerate(views[0].rows))
        return
    edges = edges_of(values for each in keys for values in each)
    bands = zip(pairwise(edges), zip(*(owners(each, edges) for each in keys), strict=True), strict=True)
    rolled = ((band, found) for band, found in bands if any(index is not None for index in found))
    for found, run in groupby(rolled, key=lambda pair: pair[1]):
        stretches: list[Interval] = [band for band, _ in run]
        yield totals_words(union(stretches)), found
    # Rows that no roll gives come last, as they would be lost otherwise.
    for place, each in enumerate(keys):
        for index in (index for index, values in enumerate(each) if not values):
            yield NOTHING_HERE, [index if at == place else None for at in range(len(views))]


def _spots(tables: Sequence[Table], views: Sequence[TableView], lines: Sequence[_Found]) -> Iterator[Spot]:
    start = 1
    for place, (table, view) in enumerate(zip(tables, views, strict=True)):
        columns = range(start, start := start + len(view.header) - 1)
        for line, found in enumerate(lines):
            if (index := found[place]) is not None:
                yield from (Spot(table.name, index, line, column) for column in columns)


def _cells(views: Sequence[TableView], found: _Found) -> Iterator[str]:
    for view, index in zip(views, found, strict=True):
        yield from [NOTHING_HERE] * (len(view.header) - 1) if index is None else view.rows[index][1:]


def _notes(entries: Sequence[Entry]) -> Iterator[str]:
    """What every table says is said once. Anything else is said under its table's title."""
    said = [(*entry.about, *entry.notes) for entry in entries]
    shared = [text for text in said[0] if all(text in texts for texts in said)]
    yield from shared
    for entry, texts in zip(entries, said, strict=True):
        yield from (joined(f"{entry.title}: ", text) for text in texts if text not in shared)


def _source(entries: Sequence[Entry]) -> str:
    if len({entry.source for entry in entries}) == 1:
        return entries[0].source
    return "; ".join(f"{entry.source} ({entry.title})" for entry in entries if entry.source)


def _changes(entry: Entry) -> list[Line]:
    lines = [replace(line, depth=line.depth + 1) for line in entry.changes]
    return [Line(f"{entry.title}:", ""), *lines] if lines else []


def together_hint(panel: Section, pack: Pack) -> str:
    """Suggest `together` for the largest set of a panel's short lists that share a die, if it has two or more."""
    lists: defaultdict[tuple[DiceTerm, ...], dict[str, int]] = defaultdict(dict)
    for entry in panel.entries:
        table, view = pack.tables.get(entry.name), entry.table
        # A list has its numbers and one more column. Named rows that are not rolled have no numbers.
        if table and view and len(view.header) == 2 and (table.roll or view.keys == 2) and not why_apart(table):
            width, found = max(len(row[1]) for row in view.rows), lists[die_of(table)]
            if width <= _LONGEST_SHORT_CELL and sum(found.values()) + width <= _WIDEST_SUGGESTED:
                found[table.name] = width + 2
    names = max(map(list, lists.values()), key=len, default=[])
    if len(names) < 2:
        return ""
    return f"Lists that share a die take less room as one table: `- together: [{', '.join(names)}]`."
