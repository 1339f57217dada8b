"""Divides a very long handout into volumes, because Typst holds a whole document in memory until it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

from rulec.sheets.view.parts import Entry, Section, Sheet, TableView, Volume

# Bulk is counted in short table cells, each of which takes Typst about 25 kB. Two volumes are typeset at once.
MOST_IN_ONE_FILE, MOST_IN_A_VOLUME = 16_000, 7_500
# Typst lays a document out once more if its cells give page numbers, and keeps every layout.
PAGE_NUMBER_FACTOR = 1.6
_HEADING_BULK = 4
_CHARACTERS_TO_A_CELL = 60

# An entry, after the place of its section in the sheet.
_Placed = tuple[int, Entry]


def volumes_of(sheet: Sheet) -> list[Sheet]:
    """Return the volumes of a sheet, which are of about the same length, or none if it fits in one file."""
    factor = PAGE_NUMBER_FACTOR if sheet.pointed_to else 1
    if sheet.layout != "handout" or sum(map(_bulk, sheet.entries)) * factor <= MOST_IN_ONE_FILE:
        return []
    most = MOST_IN_A_VOLUME / factor
    shares = _shared_out(
        [(at, part) for at, each in enumerate(sheet.sections) for one in each.entries for part in _parts(one, most)],
        most,
    )
    if len(shares) < 2:
        return []
    homes = {entry.anchor: number for number, share in enumerate(shares, 1) for _, entry in share}
    needs = [
        {anchor: homes[anchor] for _, entry in share for anchor in _pointed_to(entry) if homes[anchor] != number}
        for number, share in enumerate(shares, 1)
    ]
    sought = {anchor for each in needs for anchor in each}
    volumes, last_section = [], -1
    for number, (share, elsewhere) in enumerate(zip(shares, needs, strict=True), 1):
        own = tuple(entry.anchor for _, entry in share if entry.anchor in sought)
        volumes.append(
            replace(
                sheet,
                subtitle=f"{sheet.subtitle}, volume {number} of {len(shares)}",
                sections=tuple(_sections(sheet, share, last_section)),
                has_contents=True,
                volume=Volume(number, f"{sheet.name}.vol-{number:02}.pdf", elsewhere, own),
            )
        )
        last_section = share[-1][0]
    return volumes


def guide_to(sheet: Sheet, volumes: Sequence[Sheet]) -> Sheet:
    """Return the short sheet that takes the long one's file name, and says what each volume holds."""
    rows = tuple(
        (str(each.volume.number), _title_at(each, 0), _title_at(each, -1), each.volume.file)
        for each in volumes
        if each.volume
    )
    table = TableView(("Volume", "From", "To", "File"), rows, ("right", "left", "left", "left"))
    about = (f"This is printed in {len(volumes)} volumes. Each starts with its own contents.",)
    entry = Entry("Volumes", sheet.head.span, about=about, table=table, anchor="volumes")
    return replace(sheet, sections=(Section("", "", (entry,), columns=1),), has_contents=False)


def _title_at(volume: Sheet, end: int) -> str:
    section = volume.sections[end]
    titles = [entry.title for entry in section.entries if entry.title] or [""]
    return ": ".join(filter(None, (section.title, titles[end])))


def _shared_out(entries: Sequence[_Placed], most: float) -> list[list[_Placed]]:
    bulks = [_bulk(entry) for _, entry in entries]
    even = sum(bulks) / ceil(sum(bulks) / most)
    shares: list[list[_Placed]] = []
    held = 0.0
    for each, bulk in zip(entries, bulks, strict=True):
        if not shares or held >= even or held + bulk > most:
            shares.append([])
            held = 0
        shares[-1].append(each)
        held += bulk
    return shares


def _sections(sheet: Sheet, share: Sequence[_Placed], begun: int) -> Iterator[Section]:
    """`begun` is the place of the section that the volume before ended in."""
    for at, group in groupby(share, key=lambda each: each[0]):
        section = replace(sheet.sections[at], entries=tuple(entry for _, entry in group))
        yield replace(section, title=_continued(section.title), about=()) if at == begun else section


def _parts(entry: Entry, most: float) -> Iterator[Entry]:
    """Cut a table that is too long for one volume. Its prose goes with the first part, and its notes with each."""
    table = entry.table
    if not table or _bulk(entry) <= most or not table.rows:
        yield entry
        return
    bulks = [_text_bulk(row) for row in table.rows]
    even = sum(bulks) / ceil(sum(bulks) / most)
    starts, held = [0], 0.0
    for at, bulk in enumerate(bulks):
        if held >= even:
            starts.append(at)
            held = 0
        held += bulk
    for start, end in zip(starts, [*starts[1:], len(bulks)], strict=True):
        part = replace(entry, table=_rows_of(table, start, end))
        if start:
            # No anchor that is made from a title holds a colon.
            part = replace(part, title=_continued(entry.title), anchor=f"{entry.anchor}:{start}", about=(), inputs=())
        yield part if end == len(bulks) else replace(part, steps=(), example=(), changes=())


def _rows_of(table: TableView, start: int, end: int) -> TableView:
    pointers = tuple(replace(each, row=each.row - start) for each in table.pointers if start <= each.row < end)
    # A character that no font has is reported by the part that prints it.
    cells = {cell for row in table.rows[start:end] for cell in row}
    places = tuple(place for place in table.places if place.text in cells)
    return replace(table, rows=table.rows[start:end], pointers=pointers, places=places)


def _pointed_to(entry: Entry) -> Iterator[str]:
    return (each.anchor for each in (entry.table.pointers if entry.table else ()))


def _continued(title: str) -> str:
    return title and f"{title} (continued)"


def _bulk(entry: Entry) -> float:
    lines = (*entry.inputs, *entry.steps, *entry.example, *entry.changes)
    bulk = _HEADING_BULK + _text_bulk([*entry.about, *entry.notes, *(line.label + line.text for line in lines)])
    if entry.table:
        bulk += sum(map(_text_bulk, (entry.table.header, *entry.table.rows)))
    # A bar is drawn as a row of three cells.
    return bulk + (3 * len(entry.chart.bars) if entry.chart else 0)


def _text_bulk(texts: Sequence[str]) -> float:
    return len(texts) + sum(map(len, texts)) / _CHARACTERS_TO_A_CELL
