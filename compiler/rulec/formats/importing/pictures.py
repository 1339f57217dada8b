"""Turns the pictures in imported rows into columns of type `image`, and warns of those that cannot be had."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rulec.diagnostics import Diagnostic, Fault, Report, Span, plural, quoted
from rulec.formats.grid.pictures import names_a_picture
from rulec.formats.pack.found import Cell, FoundPicture, FoundTable
from rulec.model.pictures import Picture
from rulec.syntax.rich import joined, sliced

# This returns a picture and its path in the new pack, or raises `CompileError` to say why it cannot.
Fetch = Callable[[FoundPicture], tuple[str, Picture]]
_Held = list[tuple[FoundPicture, str]]
_PICTURE = re.compile(r"!\[[^\[\]]*\]\(|!\[\[[^\[\]]*\.(?:png|jpe?g|svg|webp|gif)\b|<img\s", re.IGNORECASE)
_BY_HAND = "Put the files in the pack's folder, and name them in a column of type `image`."


def no_folder(found: FoundPicture) -> tuple[str, Picture]:
    raise Fault("lost", "the new pack has no folder to hold it", None, _BY_HAND)


def carry_pictures(tables: Iterable[FoundTable], fetch: Fetch, report: Report) -> dict[str, Picture]:
    """Give the tables their columns of pictures, and return the pictures by their paths in the pack."""
    pictures = {}
    for table in tables:
        if table.pictures is None:
            _warn_of_unread(table, report)
            continue
        held: _Held = []
        faults: defaultdict[str, list[Diagnostic]] = defaultdict(list)
        for found in table.pictures:
            trial = Report()
            with trial.recovering():
                if table.across:
                    raise Fault("lost", "a grid has only one value in each place", None, _BY_HAND)
                name, picture = fetch(found)
                pictures[name] = picture
                held.append((found, name))
            for fault in trial.in_order():
                faults[fault.hint].append(replace(fault, span=found.span))
        for hint, (first, *rest) in faults.items():
            message = f"{quoted(table.title)} loses {plural(1 + len(rest), 'picture')}: {first.message}"
            report.warn("lost", message, first.span, hint)
        if held:
            _add_columns(table, held)
    return pictures


def _add_columns(table: FoundTable, held: _Held) -> None:
    """A column with nothing but pictures changes its type. Pictures among words get a column of their own."""
    headings, cells = list(table.headings), [list(row.cells) for row in table.rows]
    keys = [list(row.keys) for row in table.rows]
    is_named = not (table.roll or table.by) and any(keys)
    bare = _bare_columns(table, held)
    if len(bare) == len(headings) and not is_named:
        # These words are all that a roll has to say.
        bare -= {each.column for each, _ in held if each.words and not names_a_picture(each.words)}
    cells = [["" if at in bare else cell for at, cell in enumerate(row)] for row in cells]
    columns: dict[tuple[int | None, str, int], int] = {(at, "", 1): at for at in bare}
    counts = Counter[tuple[int, int | None, str]]()
    for found, name in held:
        row = cells[found.row]
        counts[found.row, found.column, found.heading] += 1
        slot = found.column, found.heading, counts[found.row, found.column, found.heading]
        if slot not in columns:
            columns[slot] = len(headings)
            headings.append(_new_heading(found.heading or "Picture", headings))
            for each in cells:
                each.append("")
        if found.column is not None and found.column not in bare:
            row[found.column] = _without(found.words, row[found.column])
        elif found.column is None and is_named and not found.heading:
            keys[found.row][0] = _trimmed(found.words, keys[found.row][0]).strip() or keys[found.row][0]
        row[columns[slot]] = name
    table.headings, table.picture_columns = headings, set(columns.values())
    table.rows = [replace(row, keys=own, cells=rest) for row, own, rest in zip(table.rows, keys, cells, strict=True)]


def _bare_columns(table: FoundTable, held: _Held) -> set[int]:
    """Return the columns in which no cell has words but those that stand for its imported pictures."""
    words: defaultdict[tuple[int, int | None], str] = defaultdict(str)
    for found, _ in held:
        words[found.row, found.column] += found.words

    def is_bare(number: int, at: int) -> bool:
        cell = table.rows[number].cells[at]
        return isinstance(cell, str) and "".join(cell.split()).strip("-–—") == "".join(words[number, at].split()).strip(
            "-–—"
        )

    used = {found.column for found, _ in held if found.column is not None}
    return {at for at in used if all(is_bare(number, at) for number in range(len(table.rows)))}


def _new_heading(wish: str, headings: Sequence[str]) -> str:
    names = (wish, *(f"{wish} {number}" for number in range(2, len(headings) + 3)))
    return next(name for name in names if name not in headings)


def _without(words: str, cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _trimmed(words, cell)
    return [_trimmed(words, piece) if isinstance(piece, str) else piece for piece in cell]


def _trimmed(words: str, text: str) -> str:
    """Remove a picture's words if they only name its file or repeat the cell. Others may matter, as in `5 gold`."""
    places = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w) ?", text)) if words else []
    if len(places) < (1 if names_a_picture(words) else 2):
        return text
    place = places[-1] if places[-1].end() == len(text) else places[0]
    return joined(*sliced(text, [(0, place.start()), (place.end(), len(text))]))


def _warn_of_unread(table: FoundTable, report: Report) -> None:
    """Warn of pictures in a table that was read from a list, which has no cells to hold them."""
    if not table.place:
        return
    first, last = table.place
    source = first.source
    start = source.line_starts[first.line - 1]
    end = source.line_starts[last.line - 1] + len(source.lines[last.line - 1])
    # A page may be one long line, so the search is kept near the table.
    if found := _PICTURE.search(source.text, max(start, first.start - 200), min(end, last.end + 2000)):
        message = f"the pictures in the list {quoted(table.title)} are not imported"
        report.warn("lost", message, Span(source, *found.span()), _BY_HAND)
