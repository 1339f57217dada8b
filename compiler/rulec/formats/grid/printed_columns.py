"""Finds the type of a column whose cells have footnote marks, percent signs or several units."""

import re
from collections.abc import Sequence

from rulec.formats.grid.columns import column_type
from rulec.formats.grid.measures import known_worths
from rulec.formats.pack.found import Cell, FoundMeasure
from rulec.runtime import read_measure
from rulec.syntax.footnotes import split_mark
from rulec.syntax.typed_text import DASHES


def printed_type(cells: Sequence[Cell]) -> tuple[str | FoundMeasure, bool]:
    """Return the column's type, and for a measure whether some cell is empty."""
    texts = [split_mark(cell)[0] for cell in cells if isinstance(cell, str)]
    if (plain := column_type(cells)) != "text" or len(texts) < len(cells):
        return plain, False
    filled = [text for text in texts if text and text not in DASHES]
    if filled and all(text.endswith("%") for text in filled):
        # With a comma in it, `1,250%` is far more likely a decimal than a share of over a thousand.
        digits = [text.removesuffix("%").strip() for text in texts]
        kind = column_type(digits) if all(re.fullmatch(r"[^,d]+%", text) for text in filled) else "text"
        return re.sub(r"\bint\b", "number", kind), False
    if measure := _mixed_measure(filled):
        return measure, len(filled) < len(texts)
    return column_type(texts), False


def _mixed_measure(texts: Sequence[str]) -> FoundMeasure | None:
    """A column is taken for a measure only if some cell has several units, and the worth of each is known."""
    units = [re.findall(r"[^\W\d_]+", text) for text in texts]
    if not all(units) or all(len(each) == 1 for each in units) or any("," in text for text in texts):
        return None
    worths = known_worths(list(dict.fromkeys(unit for each in units for unit in each)))
    if not worths or any(read_measure(text, worths) is None for text in texts):
        return None
    return FoundMeasure(tuple(worths.items()), whole=False, mixed=True)
