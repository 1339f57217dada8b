"""Joins a header of two lines, such as a line of units or a heading over several columns, into one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulec.formats.grid.dice import is_only_dice
from rulec.formats.grid.keys import is_absent, is_key
from rulec.syntax.yaml.nodes import Scalar

_UNIT = re.compile(r"[(\[]?(?:in )?([^\d()\[\]]{1,12})[)\]]?")
_AMOUNT = re.compile(r"[-+−<>≤≥~]?[\d½¼¾]")


def spans_some_columns(line: Sequence[Scalar]) -> bool:
    """Return whether a cell spans several columns, but not the whole line."""
    return any(cell.text and cell is after for cell, after in pairwise(line)) and any(
        cell is not line[0] for cell in line
    )


def joined_header(lines: Sequence[list[Scalar]]) -> list[Scalar] | None:
    """Return the first two lines as one header, or None if the second line is a row."""
    if len(lines) < 3 or len(lines[0]) < 2 or is_key(lines[0][0].text):
        return None
    upper, lower, *rows = lines
    if _is_units(upper, lower, rows):
        return [_with_unit(above, below) for above, below in zip(upper, lower, strict=True)]
    if not _is_second_line(upper, lower, rows):
        return None
    header, over = [], ""
    for above, below in zip(upper, lower, strict=True):
        over = above.text or over
        parts = [below.text] if is_only_dice(below.text) and not is_only_dice(over) else [over, below.text]
        header.append(below.saying(" ".join(dict.fromkeys(filter(None, parts)))) if below.text else above)
    return header


def _with_unit(above: Scalar, below: Scalar) -> Scalar:
    unit = _UNIT.fullmatch(below.text)
    if not unit or below.text == above.text or _says_units(below.text):
        return above
    return above.saying(f"{above.text} ({unit[1]})")


def _says_units(text: str) -> bool:
    return is_absent(text) or text.casefold().strip("():") in ("unit", "units")


def _holds_amounts(rows: Sequence[list[Scalar]], at: int) -> bool:
    texts = [row[at].text for row in rows if not is_absent(row[at].text)]
    return 2 * sum(bool(_AMOUNT.match(text)) for text in texts) > len(texts)


def _is_units(upper: list[Scalar], lower: list[Scalar], rows: Sequence[list[Scalar]]) -> bool:
    places = [at for at, cell in enumerate(lower) if not _says_units(cell.text) and cell.text != upper[at].text]
    if not places or not rows[0][0].text or spans_some_columns(upper):
        return False
    if places == [0] and not (lower[0].text.islower() and all(row[0].text[:1].isdigit() for row in rows)):
        return False  # A word alone in the first column is more often a group's heading.
    if 0 in places and (is_only_dice(upper[0].text) or lower[0] is lower[1] or len(lower[0].text) > 6):
        return False
    if any(cell.text and not above.text for above, cell in zip(upper, lower, strict=True)):
        return False
    return all(_UNIT.fullmatch(lower[at].text) and _holds_amounts(rows, at) for at in places)


def _is_second_line(upper: list[Scalar], lower: list[Scalar], rows: Sequence[list[Scalar]]) -> bool:
    if lower[0].text and lower[0] is lower[-1]:
        return False
    if spans_some_columns(upper):
        is_split = any(
            upper[at] is upper[at + 1] and lower[at].text != lower[at + 1].text for at in range(len(upper) - 1)
        )
        is_corner = not lower[0].text or lower[0].text == upper[0].text or not upper[0].text
        is_over_amounts = not any(is_key(cell.text) for cell in lower) and _holds_amounts(rows, 0)
        return is_split and (is_corner or is_over_amounts)
    # Without merged cells, a heading over several columns is typed once and followed by blanks, or typed in each.
    has_room = any(
        below.text and above.text in ("", before.text)
        for before, above, below in zip(upper, upper[1:], lower[1:], strict=False)
    )
    return has_room and lower[0].text in ("", upper[0].text) and bool(upper[0].text and rows[0][0].text)
