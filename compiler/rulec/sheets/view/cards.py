"""A sheet as a deck: every entry is one card, so a table becomes a card for each row, or for each copy of it."""

from collections.abc import Iterator
from dataclasses import replace

from rulec.diagnostics import Fault, plural
from rulec.model.pack import Pack, Table
from rulec.sheets.view.parts import Entry, Line, Section, TableView
from rulec.wording.values import NOTHING_HERE

MOST_CARDS = 2000
_EMPTY = ("", NOTHING_HERE)


def deck_note(size: int) -> str:
    return f"A deck of {plural(size, 'card')}. A card that is drawn stays out until a reshuffle."


def as_cards(section: Section, pack: Pack) -> Section:
    cards: list[Entry] = []
    for entry in section.entries:
        if entry.table and isinstance(pack.entries.get(entry.name), Table):
            cards += _table_cards(entry, entry.table)
        else:
            cards.append(entry)
    return replace(section, entries=tuple(cards))


def _table_cards(entry: Entry, table: TableView) -> Iterator[Entry]:
    """What is said of the whole table goes on a card of its own, ahead of the rows."""
    # Printed cards are plainly a deck, so the note that says so earns no card by itself.
    notes = set(entry.notes) - {deck_note(sum(copies for _, copies in table.cards))}
    if entry.about or notes or entry.changes:
        yield replace(entry, table=None)
    for row in _copies(entry, table) if table.cards else table.rows:
        title, used = _heading(table, row)
        shown = [at for at, cell in enumerate(row) if at not in used and cell.strip() not in _EMPTY]
        lines = tuple(Line(f"{table.header[at]}:", row[at]) for at in shown)
        about = (f"{table.across}:",) if table.across and lines else ()
        yield Entry(
            title, entry.span, entry.marks, about, steps=lines, source=entry.source, kicker=entry.title, name=entry.name
        )


def _copies(entry: Entry, table: TableView) -> list[tuple[str, ...]]:
    if (size := sum(copies for _, copies in table.cards)) > MOST_CARDS:
        message = f"`{entry.name}` has {size:,} cards, and the limit for a printed deck is {MOST_CARDS:,}"
        raise Fault("limit", message, entry.span, "Use fewer copies, or remove `deck: yes` to print each card once.")
    return [card for card, copies in table.cards for _ in range(copies)]


def _heading(table: TableView, row: tuple[str, ...]) -> tuple[str, range]:
    """Return a card's title, which is the row's name or else its keys, and the columns that it was made from."""
    for at, label in enumerate(table.header):
        if label.casefold() == "name" and row[at].strip() not in _EMPTY:
            return str(row[at]), range(at, at + 1)
    keys = range(table.keys)
    if table.keys == 1 and table.aligns[0] == "left":
        return row[0], keys
    # A bare number, or one key of several, says nothing without its label.
    return ", ".join(f"{table.header[at]}: {row[at]}" for at in keys), keys
