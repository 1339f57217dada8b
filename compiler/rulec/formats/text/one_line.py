"""Reads a table that is written as a sentence, such as `Roll a d6: 1-3 rain, 4-6 sun`."""

import re

from rulec.formats.grid.dice import dice_in
from rulec.formats.text.instructions import dice_asked_for
from rulec.formats.text.keys import Keyed, piece, readings
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Scalar

_FIRST_KEY = re.compile(r"(?:[:.,]|\)|\s[-–—])\s+(?:on an? )?(?=\d)", re.IGNORECASE)
_NEXT_KEY = re.compile(r"(?:[,;.]|\s[/|])\s+(?:(?:and|or) )?(?:on an? )?(?=\d)", re.IGNORECASE)
_NEXT_SENTENCE = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_LONGEST_LINE = 2000


@immutable
class OneLine:
    """`before` and `after` are the words on each side of the rows."""

    before: str
    dice: str
    rows: list[list[Scalar]]
    after: str


def table_in(line: Scalar) -> OneLine | None:
    """Return the table in a line, provided that its keys cover the dice that it names."""
    for first in _FIRST_KEY.finditer(line.text, 0, 200 if len(line.text) < _LONGEST_LINE else 0):
        before = line.text[: first.start() + 1].strip()
        named = [*dice_in(dice_asked_for(before) or before)]
        if len(named) == 1 and (rows := _rows(piece(line, first.end()))):
            last, *after = _NEXT_SENTENCE.split(rows[-1].text.text, maxsplit=1)
            texts = [*(row.text for row in rows[:-1]), rows[-1].text.saying(last.removesuffix("."))]
            if len(rows) > 1 and all(text.text for text in texts) and named[0].fits([row.key.text for row in rows]):
                cells = [[row.key, text] for row, text in zip(rows, texts, strict=True)]
                return OneLine(before, dice_asked_for(before) or named[0].notation, cells, "".join(after))
    return None


def _rows(line: Scalar) -> list[Keyed]:
    rows, start = readings(line)[:1], 0
    for cut in _NEXT_KEY.finditer(line.text) if rows else ():
        above, below = readings(piece(line, start, cut.start()))[:1], readings(piece(line, cut.end()))[:1]
        if above and below and above[0].text.text and below[0].follows(above[0]):
            rows[-1:], start = above + below, cut.end()
    return rows
