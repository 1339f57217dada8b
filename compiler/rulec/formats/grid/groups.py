"""Finds the lines of a table that are not rows: group headings, totals and footnotes."""

import re
from dataclasses import replace
from fractions import Fraction

from rulec.diagnostics import Report, listing, quoted
from rulec.formats.grid.chances import chance_of, heads_chances
from rulec.formats.grid.keys import is_absent, is_key, is_key_column
from rulec.formats.grid.layout import Block, Line, filled, is_spanned
from rulec.syntax.numbers import split_number

_MARKS = "[*†‡§¹²³⁴⁵]"
_FOOTNOTE = re.compile(rf"{_MARKS}|(?:notes?|source):", re.IGNORECASE)
_MARKED = re.compile(rf"(.*[\d+]) ?({_MARKS}{{1,3}})")
_TOTAL = re.compile(r"(?:(?:grand )?total[es]?|sum|summ[ae]|suma|gesamt|razem|итого|всего|totalt):?", re.IGNORECASE)


def without_foot(block: Block) -> Block:
    """Make notes of the footnotes and the line of totals that end a table."""
    if len(block.headings) < 2:
        return block
    rows, notes = [*block.rows], []
    while len(rows) > 1 and (_is_footnote(rows[-1]) or _is_total(rows[-1], rows[:-1])):
        notes.append(" ".join(dict.fromkeys(filled(rows.pop()))))
    if notes:
        block = replace(block, rows=rows, notes=[*block.notes, *reversed(notes)]).told("its foot is kept as notes")
    return _with_marks_moved(block)


def _is_footnote(row: Line) -> bool:
    words = filled(row)
    return not is_key(words[0]) and (is_spanned(row) or len(words) == 1 and bool(_FOOTNOTE.match(words[0])))


def _amount(text: str) -> Fraction:
    found = split_number(text)
    return (chance_of(text) if "%" not in text else None) or Fraction(found[0] if found else 0)


def _is_total(row: Line, above: list[Line]) -> bool:
    """Return whether a row adds up those above. The word is not enough, since `Total` is also a degree of cover."""
    words = [text for text in filled(row) if not text[0].isdigit() and not is_absent(text)]
    if len(words) > 1 or words and not _TOTAL.fullmatch(words[0]) or len(above) < 2:
        return False
    if not words:
        return not row[0].text and [text.replace(" ", "") for text in filled(row)] == ["100%"]
    if is_key(row[0].text) and is_key_column(each[0].text for each in above) and "%" not in row[0].text:
        return _amount(row[0].text) == 100 == sum(_amount(each[0].text) for each in above)
    for at, cell in enumerate(row):
        if total := _amount(cell.text):
            added = sum(_amount(each[at].text) for each in above)
            if 50 * abs(added - total) <= abs(total) or total == 100 and "%" in cell.text:
                return True
    return False


def _with_marks_moved(block: Block) -> Block:
    """Move a footnote's mark from a key, as in `6*`, to the end of the row's first cell."""
    found = [_MARKED.fullmatch(text) for text in block.column(0)]
    if not any(found) or not is_key_column(
        each[1] if each else row[0].text for each, row in zip(found, block.rows, strict=True)
    ):
        return block
    rows = [
        [row[0].saying(each[1]), row[1].saying(row[1].text + each[2]), *row[2:]] if each else row
        for each, row in zip(found, block.rows, strict=True)
    ]
    return replace(block, rows=rows)


def with_groups(block: Block, report: Report) -> Block:
    """Turn the headings among the rows into a last column, `Group`."""
    starts = _heading_lines(block, report)
    if not starts:
        return block
    rows, group = [], block.rows[0][0].saying("")
    for at, row in enumerate(block.rows):
        if at in starts:
            cell = next(cell for cell in row if cell.text)
            # A heading straight under another is a part of it.
            text = f"{group.text}: {cell.text}" if at - 1 in starts else cell.text
            group = cell.saying(text.removesuffix(":"))
        else:
            rows.append([*row, group])
    names = listing(dict.fromkeys(row[-1].text for row in rows if row[-1].text))
    grouped = replace(block, headings=[*block.headings, "Group"], rows=rows, is_grouped=True)
    return grouped.told(f"grouped under the headings {names}")


def _heading_lines(block: Block, report: Report) -> set[int]:
    rows = block.rows
    if len(block.headings) < 2:
        return set()
    spanned = {at for at, row in enumerate(rows) if is_spanned(row) and not is_key(row[0].text)}
    lone = {at for at, row in enumerate(rows) if filled(row) == [row[0].text] and _could_head(row[0].text)}
    last = max(set(range(len(rows))) - spanned - lone, default=0)
    spanned, lone = ({at for at in each if at < last} for each in (spanned, lone))
    if spanned or not lone:
        return spanned
    others = [row for at, row in enumerate(rows) if at not in lone]
    if is_key_column(row[0].text for row in others):
        return lone if 0 in lone else set()
    # A row may just have blank cells, so a heading needs some further sign.
    is_marked = all(rows[at][0].text.endswith(":") or rows[at][0].text.isupper() for at in lone)
    has_figures = 2 * sum(any(cell.text[:1].isdigit() for cell in row[1:]) for row in others) > len(others)
    is_regular = len(lone) > 1 and len(lone) <= len(others) and (has_figures or len(block.headings) > 2)
    if 0 in lone and (is_marked or is_regular):
        return lone
    # Where every other row is full, a lone word stands out. One blank cell below the top is too little to go by.
    if not has_figures or len(others) < 2 or any(map(heads_chances, block.headings)):
        return set()
    is_full = all(cell.text for row in others for cell in row[:3])
    is_heading = is_marked or 0 in lone or is_full and len(block.headings) > 2
    if not is_marked and (is_heading or is_full):
        cell, readings = rows[min(lone)][0], ["a heading over the rows below", "a row with blank cells"]
        taken, other = readings if is_heading else reversed(readings)
        hint = "End a heading with a colon. In a row, put a dash in a blank cell."
        report.warn("import", f"{quoted(cell.text)} is read as {taken}, though it could be {other}", cell.span, hint)
    return lone if is_heading else set()


def _could_head(text: str) -> bool:
    return len(text) < 80 and not (is_key(text) or is_absent(text) or re.fullmatch(r"\d\S*|(?i:otherwise)", text))
