"""Works out a column's type from its cells. A column that is in any doubt stays text."""

import re
from collections.abc import Sequence

from rulec.check.types.literals import read_dice
from rulec.diagnostics import Report, Source
from rulec.formats.pack.found import Cell
from rulec.syntax.numbers import split_number
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Scalar


def _is_number(text: str) -> bool:
    """Return whether a cell is clearly a number. `1,000` is, but `007` may be a code and `1/2` may be two values."""
    found = split_number(text)
    return bool(found and not found[1] and not re.match(r"[-+−]?0\d|\d+/\d+$", text) and len(text) < 30)


def _is_dice(text: str) -> bool:
    with Report().recovering():
        if re.fullmatch(r"(?!0\d)[\dd%F +×x*-]+", text):
            return bool(read_dice(Scalar(Source("", text), 0, len(text), text), ""))
    return False


def column_type(cells: Sequence[Cell]) -> str:
    texts = [cell.strip() for cell in cells if isinstance(cell, str)]
    filled = [text for text in texts if text and text not in DASHES]
    if len(texts) < len(cells) or not filled:
        return "text"
    ending = " or none" if len(filled) < len(texts) else ""
    if all(map(_is_number, filled)):
        is_whole = all(isinstance(found[0], int) for found in map(split_number, filled) if found)
        kind = f"{'int' if is_whole else 'number'}{ending}"
        return f"{{type: {kind}, signed: yes}}" if any(text.startswith("+") for text in filled) else kind
    return f"dice{ending}" if all(map(_is_dice, filled)) and any("d" in text for text in filled) else "text"
