"""Tells the lines that start a list's rows from wrapped lines and page numbers that also start with a number."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulec.formats.grid.dice import dice_in, is_only_dice
from rulec.formats.text.keys import Keyed, readings
from rulec.syntax.yaml.nodes import Scalar

Row = tuple[int, Keyed]  # The index of a line, and how it is read.
_MOST_LINES_IN_A_ROW = 60
_MOST_LINES_AT_A_GAP = 12


def is_header(text: str) -> bool:
    """Return whether a line is a header that starts with its die, as `d6 Result` and `Roll (2d6)` do."""
    words = text.strip(" \t\f#*_").split()
    if not words or len(text) > 200 or not any(dice_in(" ".join(words[:2]))):
        return False
    is_phrase = len(words) > 1 and words[1][0].islower() and not any(dice_in(words[1]))
    return is_only_dice(words[0]) and not is_phrase and not words[-1].endswith((".", ","))


class RunFinder:
    """Finds the runs of rows whose keys belong to one list."""

    def __init__(self, lines: Sequence[Scalar]) -> None:
        self.lines = lines
        self.readings = [readings(line) for line in lines]

    def run_from(self, start: int) -> list[Row]:
        """Return the rows of the list that starts at this line, or nothing if none does."""
        if not self.readings[start]:
            return []
        run = [(start, self._reading(start, None))]
        while row := self._next(run):
            run.append(row)
        return run

    def _reading(self, at: int, above: Keyed | None) -> Keyed:
        """Choose between the keys `1 - 3` and `1` by the next key, or else by how the row above is set off."""
        loose, tight = self.readings[at][0], self.readings[at][-1]
        if loose is tight or not loose.text.text:
            return loose
        below = next(filter(None, self.readings[at + 1 : at + _MOST_LINES_AT_A_GAP]), [])
        for each in (loose, tight):
            if any(row.follows(each) for row in below):
                return each
        return tight if above and above.mark == tight.mark != loose.mark else loose

    def _ahead(self, at: int, last: Keyed) -> tuple[list[Row], list[Row]]:
        """Return the next two lines that look like rows, and the doubtful ones before the first of them."""
        likely: list[Row] = []
        doubtful: list[Row] = []
        indent = _indent(self.lines[at].text) + max(len(last.key.text), 2)
        for index in range(at + 1, min(at + _MOST_LINES_IN_A_ROW, len(self.lines))):
            if not self.readings[index]:
                continue
            row = self._reading(index, last)
            is_nested = _indent(self.lines[index].text) > indent and not row.follows(last)
            if not is_nested and _looks_like(row, last):
                likely.append((index, row))
                if len(likely) == 2:
                    break
            elif not likely and not is_nested:
                doubtful.append((index, row))
        return likely, doubtful

    def _next(self, run: Sequence[Row]) -> Row | None:
        (at, last), first = run[-1], run[0][1]
        likely, doubtful = self._ahead(at, last)
        one, two = [*(row for _, row in likely), None, None][:2]
        if one and one.follows(last):
            is_better = (
                two and two.follows(last) and two.mark == last.mark and (one.mark != last.mark or _is_stray(one))
            )
            is_page = not one.text.text and not two and not self._has_text_below(likely[0][0])
            return None if is_page else likely[1] if is_better else likely[0]
        for index, row in reversed(doubtful):
            is_ended = self.lines[index - 1].text.rstrip().endswith((".", "!", "?"))
            is_apart = "  " in self.lines[index].text.strip() or "\t" in self.lines[index].text
            is_last = row.text.text and row.mark == last.mark and (is_ended or is_apart or index == at + 1)
            if row.follows(last) and (one and one.follows(row) or is_last):
                return index, row
        if not one:
            return None
        if last.follows(one) and (len(run) == 1 or last.high < first.low):
            return likely[0]
        if two and two.follows(last) and not (one.text.text and last.low <= one.low <= last.high + 1):
            return likely[1]
        between = [line.text for line in self.lines[at + 1 : likely[0][0]]]
        is_new = one.low <= first.low and (bool(between) or one.low < last.low or len(run) == 1) and one.low != 0
        is_new = is_new or bool(between) and one.low <= min(last.high, 11) and one.low < last.low
        is_far = len(between) > _MOST_LINES_AT_A_GAP or one.low <= last.high and any(map(is_header, between))
        is_odd = (not one.text.text or between and one.mark != last.mark) and not (two and two.follows(one))
        is_odd = is_odd or between and not one.mark and one.low > 10 * last.high + 100
        return None if is_new or is_far or is_odd else likely[0]

    def _has_text_below(self, at: int) -> bool:
        return any(line.text.strip() for line in self.lines[at + 1 : at + 4])


def _indent(text: str) -> int:
    return len(re.split(r"[^ ]", text.expandtabs(4), maxsplit=1)[0])


def _is_stray(row: Keyed) -> bool:
    return not row.mark and (not row.text.text or row.text.text[0].islower())


def _looks_like(row: Keyed, last: Keyed) -> bool:
    if row.mark and row.mark == last.mark:
        return True
    if not row.text.text:
        return not last.text.text or row.is_range
    if not row.mark and row.text.text[0].islower():
        return not last.mark and last.text.text[:1].islower() or row.is_range and row.follows(last)
    return bool(last.text.text) or row.follows(last)


def is_a_list(rows: Sequence[Keyed], names_dice: bool) -> bool:
    """Return whether the numbers are keys. Those of `2 goblins` and `5 rats` are part of the text."""
    steps = sum(below.follows(above) or above.follows(below) for above, below in pairwise(rows))
    is_rising = all(below.low > above.high for above, below in pairwise(rows))
    is_counting = any(_is_stray(row) for row in rows if row.text.text) and not any(row.is_range for row in rows)
    if len(rows) < 2:
        return names_dice and rows[0].is_range and rows[0].low == 1
    if is_counting:
        return steps == len(rows) - 1 and (rows[0].low == 1 or len(rows) > 4)
    is_marked = bool(rows[0].mark) or any(row.is_range for row in rows)
    return 2 * steps >= len(rows) - 1 or names_dice and is_rising or is_marked and is_rising and rows[0].low <= 1
