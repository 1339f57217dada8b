"""Splits a table that has two keys into variants: one list of rows for each region, level or group."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise
from math import lcm
from os.path import commonprefix

from rulec.formats.grid.chances import shares_in, without_chance_words
from rulec.formats.grid.dice import dice_in, heads_a_roll, is_only_dice, names_a_roll, strip_dice
from rulec.formats.grid.keys import ends, is_absent, is_key, is_key_column, read_keys, spelled
from rulec.formats.grid.layout import Block, Line
from rulec.immutable import immutable

_USUAL_ENDS = {(1, 4), (1, 6), (1, 8), (1, 10), (1, 12), (1, 20), (1, 30), (1, 100), (1, 1000)}
_USUAL_ENDS |= {(2, 8), (2, 12), (2, 16), (2, 20), (3, 18), (11, 66)}


@immutable
class Variants:
    """The rows for each value of the key called `heading`. Each block has its other key in its first column."""

    heading: str
    blocks: dict[str, Block]


def range_columns(block: Block, hint: str) -> Variants | None:
    """Split a table that has a column of ranges for each region, all leading to the same results."""
    spans = {at: span for at in range(len(block.headings)) if (span := _span(block.column(at)))}
    if len(spans) < 2:
        return None
    highest = max(high for _, high in spans.values())
    named = [dice.high for dice in dice_in(f"{block.title} / {hint}")]
    if all(any(dice_in(block.headings[at])) for at in spans):
        places = list(spans)
    elif any(names_a_roll(block.headings[at]) for at in spans):
        return None
    elif highest in named or any(span in _USUAL_ENDS and span[1] == highest for span in spans.values()):
        places = [at for at, (_, high) in spans.items() if 10 * high >= 9 * highest]
    else:
        return None
    if len(places) < 2:
        return None
    # A column among these with a mistake in it is still one of them, and the checker will report the mistake.
    places = [at for at in range(len(block.headings)) if at in places or _is_beside(block, at, places)]
    rest = [at for at in range(len(block.headings)) if at not in places]
    columns = {tuple(block.column(at)) for at in places}
    has_ranges = any(not text.isdigit() for texts in columns for text in texts)
    if not rest or len(columns) < 2 or not has_ranges or places[-1] - places[0] >= len(places):
        return None
    heading, labels = _labels([block.headings[at] for at in places])
    if len(set(labels)) < len(labels) or not all(labels):
        return None
    blocks = {}
    for at, label in zip(places, labels, strict=True):
        rows = [[row[at], *(row[other] for other in rest)] for row in block.rows if not is_absent(row[at].text)]
        dice = next((dice.notation for dice in dice_in(block.headings[at])), "")
        blocks[label] = replace(block, headings=[dice, *(block.headings[other] for other in rest)], rows=rows)
    for row in block.rows:
        if all(is_absent(row[at].text) for at in places):
            blocks[labels[-1]].rows.append([row[places[-1]].saying("-"), *(row[other] for other in rest)])
    return Variants(heading, blocks)


def chance_columns(block: Block) -> Variants | None:
    """Split a table that has a column of chances for each region. The chances become faces of one die."""
    shares = {at: found for at in range(len(block.headings)) if (found := shares_in(block, at))}
    rest = [at for at in range(len(block.headings)) if at not in shares]
    if len({tuple(each) for each in shares.values()}) < 2 or not rest or is_key_column(block.column(rest[0])):
        return None
    heading, labels = _labels([without_chance_words(block.headings[at]) for at in shares])
    if len(set(labels)) < len(labels) or not all(labels):
        return None
    least = lcm(*(share.denominator for column in shares.values() for share in column))
    is_percent = any("%" in text for at in shares for text in (block.headings[at], *block.column(at)))
    sides = next((each for each in (100, 1000, 10_000) if is_percent and each % least == 0), least)
    headings = [f"d({sides})" if sides in (66, 666) else f"d{sides}", *(block.headings[at] for at in rest)]
    block, blocks = block.told(f"its chances are faces of a {headings[0]}"), {}
    is_never = [not any(each) for each in zip(*shares.values(), strict=True)]
    for (at, column), label in zip(shares.items(), labels, strict=True):
        tops = accumulate((int(share * sides) for share in column), initial=0)
        rows = [
            [row[at].saying(spelled([(low + 1, high)]) if high > low else "-"), *(row[other] for other in rest)]
            for row, (low, high), never in zip(block.rows, pairwise(tops), is_never, strict=True)
            if high > low or never and label == labels[-1]
        ]
        blocks[label] = replace(block, headings=headings, rows=rows)
    return Variants(heading, blocks)


def _is_beside(block: Block, at: int, places: list[int]) -> bool:
    texts = [text for text in block.column(at) if not is_absent(text)]
    if places[0] < at < places[-1]:
        return is_key_column(texts)
    is_ranges = is_key_column(texts) and bool(re.match(r"0*1\b", texts[0])) and _span(texts) is not None
    return is_ranges and at in (places[0] - 1, places[-1] + 1) and not all(text.isdigit() for text in texts)


def _span(texts: list[str]) -> tuple[int, int] | None:
    """Return the lowest and highest key, if the column mostly counts upwards without a gap."""
    texts = [text for text in texts if not is_absent(text)]
    if not texts or not is_key_column(texts[:9]):
        return None
    keys = read_keys(texts)
    bounds = sorted((min(values), max(values)) for key in keys if (values := ends([key])))
    joins = sum(low == high + 1 or (high % 10, low - high) == (6, 5) for (_, high), (low, _) in pairwise(bounds))
    if not bounds or 2 * joins < len(bounds) - 1 or bounds[0][0] not in (0, 1, 2, 3, 11):
        return None
    low, high = bounds[0][0], max(high for _, high in bounds)
    if low == 0:
        return (1, high + 1) if high in (9, 99) else None
    is_open = any(run[1] is None for key in keys for run in key)
    return (1, 100) if is_open and low == 1 and 50 < high <= 100 else (low, high)


def _labels(headings: list[str]) -> tuple[str, list[str]]:
    """Return the words that start every heading, as `Level` does in `Level 1-4`, and what is left of each."""
    words = [(strip_dice(heading) or heading).split() for heading in headings]
    shared = len(commonprefix(words)) if len(set(map(tuple, words))) > 1 else 0
    shared = min(shared, min(map(len, words)) - 1) if all(words) else 0
    heading = " ".join(words[0][:shared]).rstrip(":")
    return "column" if not heading or heads_a_roll(heading) else heading, [" ".join(each[shared:]) for each in words]


def key_columns(block: Block) -> Variants | None:
    """Split a table whose rows are told apart only by two keys together, such as a terrain and a roll."""
    last = len(block.headings) - 1
    if last < 2:
        return None
    pairs = [(last, 0)] if block.is_grouped and is_key_column(block.column(0)) else []
    if names_a_roll(block.headings[0]):
        pairs += [] if names_a_roll(block.headings[1]) else [(1, 0)]
    elif block.headings[0]:
        pairs += [(0, 1)]
    for outer, inner in pairs:
        rows = _filled_down(block.rows, 0)
        values = [(row[outer].text, row[inner].text) for row in rows]
        if all(all(pair) for pair in values) and _are_two_keys(values, block.headings[inner], outer == last):
            order = [inner, *(at for at in range(last + 1) if at not in (outer, inner))]
            blocks: dict[str, Block] = {}
            for row in rows:
                if row[outer].text not in blocks:
                    blocks[row[outer].text] = replace(block, headings=[block.headings[at] for at in order], rows=[])
                blocks[row[outer].text].rows.append([row[at] for at in order])
            return Variants(block.headings[outer] or "column", blocks)
    return None


def _filled_down(rows: list[Line], at: int) -> list[Line]:
    result: list[Line] = []
    for row in rows:
        result.append([*row[:at], result[-1][at], *row[at + 1 :]] if result and not row[at].text else row)
    return result


def _are_two_keys(values: list[tuple[str, str]], heading: str, is_group: bool) -> bool:
    outers, inners = ({pair[at] for pair in values} for at in (0, 1))
    if len(outers) < 2 or len(outers) == len(values):
        return False
    if len(set(values)) < len(values) and not names_a_roll(heading):
        return False
    if not is_key_column(inner for _, inner in values):
        is_words = bool(heading) and not any(text[0].isdigit() for text in inners) and not is_only_dice(heading)
        return is_words and len(inners) > 1 and len(values) == len(outers) * len(inners)
    keys: dict[str, list[str]] = {}
    for outer, inner in values:
        keys.setdefault(outer, []).append(inner)
    starts = [min(ends(read_keys(texts)), default=None) for texts in keys.values()]
    starts_again = 2 * starts.count(starts[0]) > len(starts) and len(set(starts)) < len(starts)
    if names_a_roll(heading) or is_group:
        return starts_again
    return starts_again and all(map(is_key, inners)) and all(map(_span, keys.values()))
