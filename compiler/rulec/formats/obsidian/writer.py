"""Writes one note for Obsidian, whose tables the Dice Roller plugin can roll."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from rulec.diagnostics import Report
from rulec.execute.program import Program
from rulec.formats.export.flat import FlatTable, cell_beside_pictures, flatten, without_overlaps
from rulec.formats.export.losses import report_losses
from rulec.formats.export.picture_files import PictureFiles
from rulec.formats.export.pieces import Cell, Piece, PlainDice, TableRoll, joined
from rulec.formats.export.pipes import after_table, before_table, heading_of, pipe_head, pipe_row
from rulec.formats.export.plain import credit_lines, lowest_weights, plain_name, plain_names
from rulec.formats.obsidian.nesting import MOST_SIDES, Share, nested, small_dice
from rulec.model.pack import Table
from rulec.model.pictures import Picture
from rulec.runtime import DiceTerm
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.parts import PictureCell
from rulec.sheets.view.tables import table_entry
from rulec.syntax.rich import Rich
from rulec.wording.lists import markdown_paragraph
from rulec.wording.quoting import for_markdown
from rulec.wording.values import NOTHING_HERE

_TARGET = "Obsidian"
# A die with this many sides would be mistaken for several d6 read as digits.
_AMBIGUOUS_SIDES = (66, 666)
_MOST_PARTS = 500
_Links = Mapping[str, str]


def write(program: Program, report: Report) -> dict[str, bytes]:
    pack = program.pack
    flats = [without_overlaps(flat) for flat in flatten(program, report)]
    note = plain_name(pack.name, "tables")
    ids = dict(zip((flat.name for flat in flats), plain_names(flat.name.lower() for flat in flats), strict=True))
    links = {name: _link(note, id_) for name, id_ in ids.items()}
    report_losses(pack, flats, _TARGET, report, rolls=lambda piece: bool(_roller(piece, links)), keeps_lookups=True)
    by_table: dict[Table, list[FlatTable]] = {}
    for flat in flats:
        by_table.setdefault(flat.table, []).append(flat)
    blocks: list[str] = []
    pictures = PictureFiles(pack)
    for table in pack.tables.values():
        blocks += [] if table.rollable else _lookup(program, table, pictures)
        for flat in by_table.get(table, ()):
            blocks += _rollable(flat, note, ids[flat.name], links, pictures, report)
    if not blocks:
        return {}
    head = entry_of(pack.info)
    opening = [f"# {_quoted(head.title)}", *map(_prose, (*head.about, *head.notes, *credit_lines(pack)))]
    return {f"{note}.md": ("\n\n".join([*opening, *blocks]) + "\n").encode(errors="replace")} | pictures.files


def _quoted(text: str) -> str:
    """Escape text, with entities for backticks and `$`, which the plugin interprets even after a backslash."""
    return re.sub(r"\\(.)", lambda found: f"&#{ord(found[1])};" if found[1] in "`$" else found[0], for_markdown(text))


def _embed(picture: Picture, pictures: PictureFiles) -> str:
    """Obsidian finds a file by its name alone, so the note and its pictures can be moved apart."""
    pictures.add(picture)
    return f"![[{picture.file}]]"


def _lookup(program: Program, table: Table, pictures: PictureFiles) -> Iterator[str]:
    def written(cell: str) -> str:
        return _embed(cell.picture, pictures) if isinstance(cell, PictureCell) else _quoted(cell)

    entry = table_entry(program, table)
    assert entry.table
    yield f"## {_quoted(heading_of(entry))}"
    yield from map(_prose, before_table(entry))
    yield "\n".join([pipe_head(entry.table, _quoted), *(pipe_row(map(written, row)) for row in entry.table.rows)])
    yield from map(_quoted, after_table(entry))


def _link(note: str, id_: str) -> str:
    return f"`dice: [[{note}^{id_}]]`"


def _rollable(
    flat: FlatTable, note: str, id_: str, links: _Links, pictures: PictureFiles, report: Report
) -> Iterator[str]:
    entry = replace(entry_of(flat.table.info), title=flat.title)
    heading = _quoted(flat.headings[0]) or "Result"
    cells = [
        " ".join([_cell(cell_beside_pictures(flat, row), links), *(_embed(each, pictures) for each in row.pictures)])
        for row in flat.rows
    ]
    offset = 1 - flat.rows[0].low if flat.rows[0].low < 0 else 0
    dice = _notation((*flat.terms, DiceTerm(offset)))
    # A second star would set the heading in italics.
    if dice and dice.count("*") < 2:
        ranges = [(row.low + offset, row.high + offset) for row in flat.rows]
        tables, ids = [_pipe_table(dice, heading, ranges, cells)], [id_]
        change = "it reads no number below 0" if offset else ""
    else:
        parts = _parts(flat, report)
        # No table's own id has two hyphens in a row.
        ids = [id_, *(f"{id_}--{number}" for number in range(2, len(parts) + 1))]
        rollers = [_link(note, each) for each in ids]
        tables = [_part_table(part, heading, cells, rollers) for part in parts]
        dice = f"1d{_ranges(parts[0])[-1][1]}" if len(parts) == 1 else f"{len(parts)} nested tables"
        change = "it cannot be relied on to roll those dice alike"
    if change and flat.table.roll:
        message = f"{_TARGET} rolls `{flat.name}` on {dice} in place of {flat.table.roll.text}, since {change}"
        report.warn("lost", message, flat.table.info.span, "The rows are renumbered to match their odds.")
    yield f"## {_quoted(heading_of(entry))}"
    yield from map(_prose, entry.about)
    yield from (tables[0], f"^{id_}", links[flat.name])
    yield from map(_quoted, after_table(entry))
    for number, (table, part_id) in enumerate(zip(tables[1:], ids[1:], strict=True), 2):
        yield from (f"### {_quoted(flat.title)}, part {number}", table, f"^{part_id}")


def _parts(flat: FlatTable, report: Report) -> list[list[Share]]:
    """Return the table as parts that take one die each. Its odds are rounded only if they need too many."""
    weights = [row.weight for row in flat.rows]
    parts = nested(weights, max(_MOST_PARTS, 3 * len(weights)))
    if parts is None:
        parts = nested(lowest_weights(weights, flat, _TARGET, report, MOST_SIDES**2), 3 * len(weights) + MOST_SIDES)
    assert parts
    return parts


def _ranges(part: Sequence[Share]) -> list[tuple[int, int]]:
    scale = 2 if sum(share.faces for share in part) in _AMBIGUOUS_SIDES else 1
    return [(low + 1, high) for low, high in pairwise(accumulate((share.faces * scale for share in part), initial=0))]


def _part_table(part: Sequence[Share], heading: str, cells: Sequence[str], rollers: Sequence[str]) -> str:
    ranges = _ranges(part)
    texts = [(rollers if share.is_part else cells)[share.index] for share in part]
    return _pipe_table(f"1d{ranges[-1][1]}", heading, ranges, texts)


def _pipe_table(dice: str, heading: str, ranges: Sequence[tuple[int, int]], cells: Sequence[str]) -> str:
    keys = (str(low) if low == high else f"{low}-{high}" for low, high in ranges)
    rows = [(f"dice: {dice}", heading), (":---:", ":---"), *zip(keys, cells, strict=True)]
    return "\n".join(map(pipe_row, rows))


def _in_small_dice(terms: Sequence[DiceTerm]) -> Iterator[DiceTerm]:
    """Replace each die that is too large, where possible, by smaller ones that are read like digits."""
    for term in terms:
        if not isinstance(term.die, int) or term != DiceTerm(term.times, term.count, term.die):
            yield term
            continue
        place = 1
        for sides in small_dice(term.die) or (term.die,):
            yield DiceTerm(term.times * place, term.count, sides)
            if place > 1:
                yield DiceTerm(-term.times * place * term.count)
            place *= sides


def _notation(terms: Sequence[DiceTerm]) -> str:
    """Return the dice in the plugin's notation, or "" if it would roll them differently or not at all."""
    parts = []
    terms = list(_in_small_dice(terms))
    for term in (term for term in terms if term.die and term.times):
        is_odd = isinstance(term.die, int) and (term.die in _AMBIGUOUS_SIDES or term.die > MOST_SIDES)
        if is_odd or term.explode or term.reroll or term.reroll_once or len(term.keep) > 1 or term.count < 1:
            return ""
        if any(not 0 < many < term.count or term.die in ("F", "66", "666") for _, many in term.keep):
            return ""
        pools = [(f"{term.count}d{term.die}" + "".join(f"{how}{many}" for how, many in term.keep), 1)]
        if term.die in ("66", "666"):
            pools = [(f"{term.count}d6", 10**place) for place in reversed(range(len(str(term.die))))]
        for pool, factor in pools:
            times = abs(term.times) * factor
            parts.append(("-" if term.times < 0 else "+") + pool + (f"*{times}" if times > 1 else ""))
    constant = sum(term.times for term in terms if term.die is None)
    text = "".join(parts) + (f"{constant:+}" if constant else "")
    return text[1:] if parts and text.startswith("+") else ""


def _roller(piece: Piece, links: _Links) -> str:
    if isinstance(piece, PlainDice) and (dice := _notation(piece.terms)):
        return f"`dice: {dice}`"
    if isinstance(piece, TableRoll) and piece.target in links and not piece.rerolls:
        return ", ".join([links[piece.target]] * piece.times)
    return ""


def _piece(text: str) -> str:
    """Escape some of a cell's text, and keep the spaces at its ends."""
    if not isinstance(text, Rich):
        return _quoted(f"x{text}x")[1:-1]
    return " " * text.startswith(" ") + _quoted(text) + " " * text.endswith(" ")


def _prose(text: str) -> str:
    return markdown_paragraph(text, _quoted)


def _cell(cell: Cell, links: _Links) -> str:
    """Write a cell with its rolls. An empty cell becomes a dash, because the plugin would drop it."""
    worded = [(piece if isinstance(piece, str) or _roller(piece, links) else piece.words,) for piece in cell]
    text = ""
    for piece in joined(worded, ""):
        if isinstance(piece, str):
            text += _piece(piece)
        else:
            text += ("<wbr>" if text.endswith("`") else "") + _roller(piece, links)
    return text.strip().removesuffix("<br>") or NOTHING_HERE
