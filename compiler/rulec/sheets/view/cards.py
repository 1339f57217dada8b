"""A table as cards: one for each row, or for each copy of it, and one for what is said of the whole table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from rulec.diagnostics import Fault
from rulec.model.cards import CardPlan
from rulec.model.pack import Table
from rulec.model.sheets import Shown
from rulec.model.types import TEXT, without_none
from rulec.sheets.view.card_parts import RowWorker
from rulec.sheets.view.parts import MARK, CardView, Entry, Line, PictureCell, TableView
from rulec.sheets.view.tables import UNNAMED, deck_note
from rulec.syntax.footnotes import split_mark
from rulec.wording.values import NOTHING_HERE

MOST_CARDS = 2000
_PLAIN_HEADINGS = (UNNAMED, "Description", "Detail", "Details", "Text")
_EMPTY = ("", NOTHING_HERE)
# A column gives the titles if most of its cells are this short, and even then no cell longer than `_LONGEST` does.
_SHORT, _LONGEST = 40, 70


def table_cards(entry: Entry, table: Table, shown: Shown, worker: RowWorker, untouched: Collection[int]) -> list[Entry]:
    """Deal out a table's entry, which must have a line for each row shown. Its own card goes ahead of the rows'.

    The cards of the `untouched` rows do not bear the table's house-rule mark.
    """
    assert entry.table
    view, plan = entry.table, shown.cards
    places = range(len(view.rows)) if view.across else shown.rows or range(len(table.rows))
    counts = [
        worker.copies(plan.copies, at) if plan.copies else table.weights[at] if table.deck else 1 for at in places
    ]
    if (plan.copies or table.deck) and sum(counts) > MOST_CARDS:
        message = f"`{entry.name}` has {sum(counts):,} cards, and the limit for a printed deck is {MOST_CARDS:,}"
        raise Fault("limit", message, entry.span, "Use fewer copies, or write `copies: 1` to print each card once.")
    faces = _Faces(entry, view, table, shown)
    cards: list[Entry] = []
    footnotes: set[str] = set()
    changes = dict.fromkeys([entry.changes])
    printed: defaultdict[int, list[int]] = defaultdict(list)
    for spot in view.spots:
        printed[spot.row].append(spot.at)
    for line, (row, at, count) in enumerate(zip(view.rows, places, counts, strict=True)):
        parts = [found for part in plan.parts if count and (found := worker.part(part, at))]
        changes.update(dict.fromkeys(part.changes for part in parts))
        marks = {split_mark(cell)[1] for cell in row} - {""}
        own = tuple(note for note in entry.notes if note.partition(" ")[0] in marks)
        footnotes.update(own)
        face = replace(faces.of(row, printed[line]), notes=own)
        if at in untouched and not view.across:
            face = replace(face, marks=tuple(mark for mark in face.marks if not mark.startswith(MARK)))
        cards += _copies(_with_parts(face, parts), count)
    entry = replace(entry, notes=tuple(note for note in entry.notes if note not in footnotes))
    # Printed cards are plainly a deck, so the note that says so earns no card by itself.
    notes = set(entry.notes) - {deck_note(sum(table.weights[at] for at in places) if table.deck else 0)}
    told = _without_repeats(changes)
    return (
        [replace(entry, table=None, changes=told), *cards]
        if entry.about or notes and "notes" not in shown.hidden or told
        else cards
    )


class _Faces:
    """Shares out the cells of a row among a card's title, art, stat line and lines."""

    def __init__(self, entry: Entry, view: TableView, table: Table, shown: Shown) -> None:
        self._entry, self._view, self._is_drawn = entry, view, table.deck
        names = () if view.across else shown.columns or table.column_names
        places = {name: at for at, name in enumerate(names, view.keys)}
        self._stats = [places[name] for name in shown.cards.stats]
        self._is_rolled = bool(table.roll) and not table.choice
        self._is_stated = bool(shown.cards.title)
        self._title = _title_column(view, table, places, shown.cards)

    def of(self, row: Sequence[str], places: Sequence[int]) -> Entry:
        entry, view, at = self._entry, self._view, self._title
        if at is not None and not (
            _is_words(row[at]) and (self._is_stated or _is_short(row[at], _LONGEST) or at < view.keys)
        ):
            at = None
        # A bare number, or one key of several, says nothing without its label.
        keys = ", ".join(
            f"{view.header[key]}: {row[key]}" if view.keys > 1 or view.aligns[key] == "right" else row[key]
            for key in range(view.keys)
            if key != at and _is_words(row[key])
        )
        rest = [each for each in range(view.keys, len(row)) if each not in (at, *self._stats) and _is_words(row[each])]
        if at is not None:
            title = " ".join(row[at].split())
        elif self._is_rolled and rest:
            title = entry.title  # A roll is no name, so it keeps to the corner, as on the cards that have one.
        else:
            title, keys = keys, ""
        lines = tuple(Line(_label(view.header[each], len(rest)), row[each]) for each in rest)
        stats = tuple(Line(view.header[each], row[each]) for each in self._stats if _is_words(row[each]))
        art = tuple(
            replace(cell.picture, alt=title or cell.picture.alt) for cell in row if isinstance(cell, PictureCell)
        )
        about = (f"{view.across}:",) if view.across and lines else ()
        card = CardView(keys, stats, art, is_drawn=self._is_drawn, rows=tuple(places))
        face = Entry(title, entry.span, entry.marks, about, steps=lines, source=entry.source, name=entry.name)
        return replace(face, kicker=entry.title, card=card)


def _title_column(view: TableView, table: Table, places: dict[str, int], plan: CardPlan) -> int | None:
    """Return the column that was asked for, or else that of the rows' names, or else the first of short text."""
    if plan.title:
        return places[plan.title]
    free = {name: at for name, at in places.items() if name not in plan.stats}
    for at in free.values():
        if view.header[at].casefold() == "name":
            return at
    if table.choice or view.keys == 1 and not table.roll and view.aligns[0] == "left":
        return view.keys - 1
    texts = {column.field.name for column in table.columns if without_none(column.field.type) == TEXT}
    # Text that is still to be rolled is something to do, and not a name.
    texts -= {table.stored[place].name for row in table.rows for place in row.live or ()}
    for at in (at for name, at in free.items() if name in texts):
        if 2 * sum(_is_words(row[at]) and _is_short(row[at], _SHORT) for row in view.rows) > len(view.rows):
            return at
    return None


def _label(heading: str, lines: int) -> str:
    """A card's only text needs no label that just says it is the text."""
    return "" if lines == 1 and heading in _PLAIN_HEADINGS else f"{heading}:"


def _is_words(cell: str) -> bool:
    return cell.strip() not in _EMPTY and not isinstance(cell, PictureCell)


def _is_short(cell: str, most: int) -> bool:
    return len(cell) <= most and "\n" not in cell.strip()


def _with_parts(face: Entry, parts: Iterable[Entry]) -> list[Entry]:
    """Put the parts on the card. It holds one grid and one chart, so another starts a card of the same title."""
    cards = [face]
    for part in parts:
        if part.table and cards[-1].table or part.chart and cards[-1].chart:
            cards.append(replace(face, about=(), steps=(), card=CardView()))
        card = cards[-1]
        is_after_figure = bool(card.table or card.chart) and not (part.table or part.chart)
        cards[-1] = replace(
            card,
            marks=tuple(dict.fromkeys((*card.marks, *part.marks))),
            about=card.about if is_after_figure else (*card.about, *part.about),
            notes=(*card.notes, *(part.about if is_after_figure else ()), *part.notes),
            table=card.table or part.table,
            chart=card.chart or part.chart,
        )
    return cards


def _copies(cards: Iterable[Entry], count: int) -> Iterator[Entry]:
    for entry in cards:
        assert entry.card
        for number in range(1, count + 1):
            yield replace(entry, card=replace(entry.card, copies=count, copy=number))


def _without_repeats(accounts: Iterable[tuple[Line, ...]]) -> tuple[Line, ...]:
    """Join the accounts of house rules. Each starts at a line with no indent, and several parts may give the same."""
    told: list[tuple[Line, ...]] = []
    for line in (line for lines in accounts for line in lines):
        if line.depth and told:
            told[-1] += (line,)
        else:
            told.append((line,))
    return tuple(line for lines in dict.fromkeys(told) for line in lines)
