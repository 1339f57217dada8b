"""Makes a table of rows that have no numbers for keys: a plain list, named rows, or rows with chances."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import gcd, lcm

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.chances import Chances, find_chances
from rulec.formats.grid.dice import Dice, dice_in, is_only_dice, without_dice
from rulec.formats.grid.keys import spelled
from rulec.formats.grid.layout import Block, filled, is_figures
from rulec.formats.grid.rows import with_rows_joined
from rulec.formats.pack.found import FoundRow, FoundTable


def found_table(block: Block, keys: Sequence[str], first: int) -> FoundTable:
    """Make a table from the keys and the block's columns from index `first` onwards."""
    rows = [
        FoundRow([keys[at]] if keys else [], [cell.text for cell in row[first:]], [cell.start for cell in row])
        for at, row in enumerate(block.rows)
    ]
    headings = block.headings[first:]
    if len(headings) > 1:
        headings[1:] = [heading or f"Detail {at}".removesuffix(" 1") for at, heading in enumerate(headings[1:], 1)]
    return FoundTable(without_dice(block.title), headings, rows, notes=block.notes, guesses=[*block.guesses])


def can_name(texts: Sequence[str]) -> bool:
    folded = {re.sub(r"[\W_]+", "", text.casefold()) for text in texts} - {"", "none"}
    return len(folded) == len(texts) and all(
        len(text) < 80 and text.isprintable() and "|" not in text for text in texts
    )


def _named(block: Block) -> FoundTable:
    heading = block.headings[0]
    return replace(found_table(block, block.column(0), 1), heading="" if heading == "Name" else heading)


def unnumbered(block: Block, hint: str, asked: Dice | None, report: Report) -> FoundTable:
    nameless = [filled(row) for row in block.rows if not row[0].text]
    if nameless and all(len(words) == 1 and not is_figures(words) for words in nameless):
        block = with_rows_joined(block, report, is_numbered=False)
    if chances := find_chances(block, report):
        return _weighted(block, chances)
    heading, is_list = block.headings[0], len(block.headings) == 1
    named = [*dice_in(heading), *dice_in(block.title)]
    if is_only_dice(heading) and any(dice_in(heading)) and is_list:
        block = replace(block, headings=[""])
    for dice in [*([asked] if asked else []), *named, *(dice_in(hint) if is_list else ())]:
        if faces := dice.faces(len(block.rows)):
            return replace(found_table(block.told(f"numbered for {dice.notation}"), faces, 0), roll=dice.notation)
    if is_list and (unfit := named or ([asked] if asked else [])):
        message = f"{len(block.rows):,} rows do not fit {unfit[0].notation}, so each row is as likely as the others"
        report.warn("import", message, block.rows[0][0].span, "Check for a missing row, or give the rows keys.")
    if is_list:
        return found_table(block.told("a plain list"), [], 0)
    if len(block.rows) == 1 and block.rows[0][0].text[:1].isdigit() and can_name(block.headings):
        rows = [[cell.saying(name), cell] for name, cell in zip(block.headings, block.rows[0], strict=True)]
        return _named(replace(block, headings=["", "Value"], rows=rows).told("one row of figures, named by its header"))
    if can_name(block.column(0)):
        if not any(block.headings) and len(block.headings) == 2 and is_figures(block.column(1)):
            block = replace(block, headings=["", "Value"])
        return _named(block.told("named rows"))
    if len(block.headings) > 2 and can_name(block.column(1)) and not any(text[0].isdigit() for text in block.column(1)):
        block = block.keeping([1, 0, *range(2, len(block.headings))])
        return _named(block.told(f"named by {quoted(block.headings[0] or 'its second column')}"))
    numbers = [str(at + 1) for at in range(len(block.rows))]
    block = block.told("looked up by row number, as no column gives each row a name of its own (--roll gives dice)")
    return replace(found_table(block, numbers, 0), by={"row": "int"})


def _weighted(block: Block, chances: Chances) -> FoundTable:
    at, block = chances.at, block.told(chances.guess)
    if at and can_name(block.column(0)):
        rows = [
            [*row[:at], row[at].saying(text), *row[at + 1 :]]
            for row, text in zip(block.rows, chances.texts, strict=True)
        ]
        headings = [*block.headings[:at], chances.heading, *block.headings[at + 1 :]]
        return replace(_named(replace(block, headings=headings, rows=rows)), weight=chances.heading)
    # Rows without names of their own can only carry their chances as faces of a die.
    scale = lcm(*(weight.denominator for weight in chances.weights))
    faces = [int(weight * scale) for weight in chances.weights]
    if scale > 1 and sum(faces) == scale and 100 % scale == 0 and "%" in chances.heading:
        faces = [face * 100 // scale for face in faces]
    elif scale > 1:
        divisor = gcd(*faces)
        faces = [face // divisor for face in faces]
    tops = list(accumulate(faces, initial=0))
    keys = [spelled([(low + 1, high)]) if high > low else "-" for low, high in pairwise(tops)]
    rest = replace(
        block,
        headings=[*block.headings[:at], *block.headings[at + 1 :]],
        rows=[[*row[:at], *row[at + 1 :]] for row in block.rows],
    )
    return replace(found_table(rest, keys, 0), roll=f"d({tops[-1]})" if tops[-1] in (66, 666) else f"d{tops[-1]}")
