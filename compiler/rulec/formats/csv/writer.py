"""Writes a CSV file for each table, which a spreadsheet opens without changing a cell."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import accumulate, pairwise

from rulec.diagnostics import Report, listing, plural
from rulec.execute.program import Program
from rulec.formats.csv.apostrophes import marked
from rulec.formats.export.flat import flatten
from rulec.formats.export.picture_files import PictureFiles
from rulec.formats.grid.keys import is_key_column
from rulec.model.pack import Pack, Table
from rulec.model.spelling import show_value
from rulec.model.types import TEXT, Numeric, in_words, is_whole, without_none
from rulec.syntax.footnotes import split_mark
from rulec.syntax.names import DEVICES

_LONGEST_CELL = 32_767
_NOTHING = "—"


def write(program: Program, report: Report) -> dict[str, bytes]:
    pack = program.pack
    settled = _settled_keys(program)
    files: dict[str, bytes] = {}
    pictures = PictureFiles(pack)
    taken = set(DEVICES)  # Windows reserves these names, and ignores case in file names.
    for table in pack.tables.values():
        name = table.name
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        text = StringIO()
        lines = [list(map(marked, line)) for line in _lines(program, table, settled.get(table), pictures)]
        csv.writer(text).writerows(lines)
        if any(len(cell) > _LONGEST_CELL for line in lines for cell in line):
            message = f"a cell of `{table.name}` is longer than the {_LONGEST_CELL:,} characters that Excel holds"
            report.warn("lost", message, table.info.span, "The file has all of it. Shorten it before using Excel.")
        # Without the byte-order mark, Excel reads the file in a legacy encoding.
        files[f"{name}.csv"] = text.getvalue().encode("utf-8-sig", "replace")
        for loss, hint in _losses(table, table in settled):
            report.warn("lost", f"CSV cannot hold {loss}", table.info.span, hint)
    if pack.rules:
        message = f"CSV cannot hold {plural(len(pack.rules), 'rule')}: {listing(pack.rules)}"
        report.warn("lost", message, None, "`rulec build` prints rules on a reference sheet.")
    if parts := _other_parts(pack):
        hint = "Pass on any credit and licence with the files." if pack.credit or pack.license else "Keep the pack."
        report.warn("lost", f"CSV cannot hold the pack's {listing(parts, quote=False)}", None, hint)
    return files | pictures.files


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


def _settled_keys(program: Program) -> dict[Table, list[str]]:
    """Return the totals that really select each row, for tables that use `match: first` or `outside: clamp`."""
    tables = program.pack.tables.values()
    wanted = {each for each in tables if each.roll and len(each.keys) == 1 and (each.match == "first" or each.clamp)}
    settled = {}
    for flat in flatten(program, Report()) if wanted else ():
        if flat.table in wanted and not any(term.explode for term in flat.terms):
            spans: list[list[str]] = [[] for _ in flat.table.rows]
            for row in flat.rows:
                spans[row.index].append(_span(row.low, row.high))
            settled[flat.table] = [", ".join(each) or _NOTHING for each in spans]
    return settled


def _is_weighted(table: Table) -> bool:
    return len(set(table.weights)) > 1


def _needs_a_die(table: Table) -> bool:
    """Return whether named rows need a column of rolls: they are weighted, or their names would be read as rolls."""
    return _is_weighted(table) or bool(table.weights) and is_key_column(row.label for row in table.rows)


def _has_whole_keys(table: Table) -> bool:
    return all(is_whole(key.type) and not key.type.measure for key in table.keys)


def _lines(program: Program, table: Table, settled: Sequence[str] | None, pictures: PictureFiles) -> list[list[str]]:
    key_headings = [field.label for field in table.keys]
    if table.roll:
        key_headings[0] = table.roll.text
    keys = [[key] for key in settled] if settled else [[key.text for key in row.keys] for row in table.rows]
    cells = [_cells(program, table, index, pictures) for index in range(len(table.rows))]
    if table.across and len(table.columns) == 1:
        width = table.across
        lines = [[keys[at][0], *(each[0] for each in cells[at : at + width])] for at in range(0, len(keys), width)]
        return [[" \\ ".join(key_headings), *(each[1] for each in keys[:width])], *lines]
    if _needs_a_die(table):
        ends = [0, *accumulate(table.weights)]
        # `d66` and `d666` would be read as digits.
        key_headings.insert(0, f"d({ends[-1]})" if ends[-1] in (66, 666) else f"d{ends[-1]}")
        for own, (below, high) in zip(keys, pairwise(ends), strict=True):
            own.insert(0, _span(below + 1, high) if high > below else _NOTHING)
    headings = [*key_headings, *(column.field.label for column in table.columns)]
    return [headings, *(own + rest for own, rest in zip(keys, cells, strict=True))]


def _cells(program: Program, table: Table, index: int, pictures: PictureFiles) -> list[str]:
    row, values = table.rows[index], program.row_values(table, index)
    places = {field: place for place, field in enumerate(table.stored)}
    cells = []
    for column in table.columns:
        field, place = column.field, places.get(column.field)
        value = values[field.name]
        if picture := table.pictures.get((index, field.name)):
            cells.append(pictures.add(picture))
        elif place is not None and place in (row.live or ()):
            cells.append(table.cell_text(row, place))
        elif value is None:
            cells.append(_NOTHING + ("" if place is None else split_mark(table.cell_text(row, place))[1]))
        elif place is None or without_none(field.type) == TEXT:
            cells.append(show_value(value, field.type, program.pack))
        else:
            cells.append(table.cell_text(row, place))
    return cells


def _losses(table: Table, is_settled: bool) -> Iterator[tuple[str, str]]:
    name = f"`{table.name}`"
    if live := sum(bool(row.live) for row in table.rows):
        yield f"the `$(…)` in {plural(live, 'row')} of {name}", "Each is written as it stands, and is only text there."
    if worked := [column.field.name for column in table.columns if column.formula]:
        yield f"the formula of {listing(worked)} in {name}", "Each row has the value that was worked out for it."
    kept = "The keys are the totals that give each row with no modifier, so those odds are the same."
    if table.match != "one":
        hint = kept if is_settled and table.match == "first" else "Its rows may overlap: add that line after an import."
        yield f"`match: {table.match}` of {name}", hint
    if table.clamp:
        yield f"`outside: clamp` of {name}", kept if is_settled else "A value past the first or last row has no row."
    if table.roll and isinstance(modifier := table.roll.modifier.type, Numeric) and modifier.bounded:
        yield f"the `modifier` of {name}", "Every row is written, but the heading names only the dice."
    if len(table.keys) > 1 and not (table.across and _has_whole_keys(table)):
        further = listing(field.name for field in table.keys[1:])
        yield f"that {name} is also looked up by {further}", "Keys look like other columns: add `by` after an import."
    if any(key.label for row in table.rows for key in row.keys):
        yield f"the `labels` of {name}", "Each row has its key, so that it can still be looked up."
    if table.deck:
        yield f"that {name} is a deck", "Add `deck: yes` after an import."
    if _is_weighted(table):
        yield f"the weights of {name} as weights", "A first column gives each row its share of a die, at the same odds."


def _other_parts(pack: Pack) -> list[str]:
    tables = pack.tables.values()
    infos = [pack.info, *(table.info for table in tables)]
    parts = {
        "credit": pack.credit,
        "licence": pack.license,
        "options": pack.options,
        "types": pack.types,
        "sheets": pack.sheets,
        "table titles": any(table.info.title.casefold() != in_words(table.name).casefold() for table in tables),
        "descriptions": any(info.about for info in infos),
        "sources": any(info.source for info in infos),
        "notes": any(info.notes for info in infos),
        "emphasis": pack.has_markup,
        "examples": any(table.examples for table in tables),
    }
    return [name for name, is_there in parts.items() if is_there]
