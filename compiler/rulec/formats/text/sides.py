"""Gives each row a line of its own, where columns stood side by side, were copied in turn, or ran on."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise, takewhile

from rulec.formats.grid.dice import dice_in, is_only_dice
from rulec.formats.text.keys import GAP, Keyed, piece, readings
from rulec.syntax.yaml.nodes import Scalar

_MAY_START_KEY = re.compile(r"(?<=\s)[(\[#]?\d")
_MOST_COLUMNS = 12
_MOST_NUMBERS = 40  # So many numbers in a line are tried as the key of a second column.
_LONGEST_KEY = 80


def one_row_to_a_line(lines: Sequence[Scalar]) -> list[Scalar]:
    result: list[Scalar] = []
    for is_filled, group in groupby(lines, lambda line: bool(line.text.strip())):
        block = _keys_with_results(list(group))
        for _ in range(_MOST_COLUMNS if is_filled else 0):
            left, right = _columns(block)
            if not right:
                break
            result += left
            block = right
        result += _run_on(block) if is_filled else block
    return result


def _keys_with_results(block: list[Scalar]) -> list[Scalar]:
    """Put each key above its result, where a PDF gave all of the keys first and then as many results."""
    rows = [next(iter(readings(line)), None) for line in block]
    start = next((at for at, row in enumerate(rows) if row), len(rows))
    keys = [row for row in takewhile(lambda row: row and not row.text.text, rows[start:]) if row]
    above, results = block[:start], block[start + len(keys) :]
    if above and is_only_dice(above[-1].text.strip()) and len(results) == len(keys) + 1:
        above, results = [*above, results[0]], results[1:]
    if len(keys) < 3 or len(results) != len(keys) or not all(b.follows(a) for a, b in pairwise(keys)):
        return block
    return [*above, *(line for pair in zip(block[start:], results, strict=False) for line in pair)]


def _inner_keys(line: Scalar, start: int, like: Keyed) -> Iterator[tuple[int, Keyed]]:
    """Yield each place after `start` where a row set off as `like` may begin."""
    for found in _MAY_START_KEY.finditer(line.text, start):
        at = found.start()
        is_apart = line.text[max(at - 2, 0) : at].isspace() or line.text[at - 1] == "\t"
        for row in readings(piece(line, at, at + _LONGEST_KEY)):
            is_like = row.mark == like.mark and re.search(r"[^\W\d]", row.text.text)
            if is_like and (is_apart or row.mark or row.text.text[0].isupper() or like.text.text[:1].islower()):
                yield at, row


def _text_start(line: Scalar, row: Keyed | None) -> int:
    return len(line.text) - len(row.text.text) + 1 if row else 0


def _columns(block: Sequence[Scalar]) -> tuple[list[Scalar], list[Scalar]]:
    """Cut a block into its first column and the rest. The rest is empty if there is one column."""
    rows = [next(iter(readings(line)), None) for line in block]
    keyed = [(at, row) for at, row in enumerate(rows) if row and not block[at].text.startswith(" " * 12)]
    if len(keyed) < 2:
        return [], []
    top, first = keyed[0]
    has_two_headers = top > 0 and len(list(dice_in(block[top - 1].text))) > 1
    last = max((below for (_, above), (_, below) in pairwise(keyed) if below.follows(above)), key=_high, default=first)
    cuts: dict[int, int] = {}
    right: list[Keyed] = []
    for at in range(top, len(block)):
        for cut, row in islice(_inner_keys(block[at], _text_start(block[at], rows[at]), first), _MOST_NUMBERS):
            is_second_list = row.low <= 2 and at == top and (has_two_headers or first.mark and row.low == first.low)
            if row.follows(right[-1]) if right else row.follows(last) or is_second_list:
                cuts[at] = cut
                right.append(row)
                break
    is_unit = len({row.text.text.split()[0] for row in right}) == 1 and right[0].text.text[0].islower()
    if len(right) < 2 or is_unit or min(cuts) > top + 2 or 3 * len(right) < len(keyed):
        return [], []
    edge = min(cuts.values())
    if has_two_headers:
        header = block[top - 1].text
        starts = [word.start() for word in re.finditer(r"\S+", header) if any(dice_in(word[0]))]
        gaps = [gap.end() for gap in GAP.finditer(header) if starts[1:] and starts[0] < gap.end() <= starts[1]]
        cuts[top - 1] = min(gaps, key=lambda at: abs(at - edge), default=starts[-1] if starts else len(header))
    for at in range(max(top - 2, 0) if has_two_headers else top, len(block)):
        gaps = [gap.end() for gap in GAP.finditer(block[at].text) if gap.end() >= edge - 2]
        cuts.setdefault(at, gaps[0] if gaps else len(block[at].text))
    left = [piece(line, 0, cuts.get(at)) for at, line in enumerate(block)]
    rest = [piece(block[at], cut) for at, cut in sorted(cuts.items())]
    return [line for line in left if line.text.strip()], [line for line in rest if line.text.strip()]


def _high(row: Keyed) -> int:
    return row.high


def _run_on(block: Sequence[Scalar]) -> Sequence[Scalar]:
    """Cut lines such as `1. Fog 2. Rain`, provided that the next line's key carries on from there."""
    result: list[Scalar] = []
    last: Keyed | None = None
    for line in block:
        row = next(iter(readings(line)), None)
        if row and (not last or row.follows(last)):
            last = row
        elif row and len(result) and row.mark == (last and last.mark):
            return block
        start = 0
        for at, inner in _inner_keys(line, _text_start(line, row), last) if last else ():
            if last and inner.follows(last) and at > start + len(last.key.text) + 1:
                result.append(piece(line, start, at))
                start, last = at, inner
        result.append(piece(line, start))
    return result if len(result) > len(block) + 1 else block
