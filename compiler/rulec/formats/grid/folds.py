"""Separates columns printed side by side to save paper, which are either one folded list or several tables."""

import re
from dataclasses import replace
from itertools import pairwise

from rulec.formats.grid.dice import dice_in, heads_a_roll, is_only_dice
from rulec.formats.grid.keys import ends, is_key_column, read_keys, rises, runs_of
from rulec.formats.grid.layout import Block, Line, filled, is_figures

_NUMBERED = re.compile(r"(\d+(?: ?[-–—] ?\d+)?)[.):] +(.+)", re.DOTALL)
_LOW_AND_HIGH = re.compile(
    r"(roll |range )?(min(imum)?|from|low|start)\|(roll |range )?(max(imum)?|to|high|end)", re.IGNORECASE
)


def unfolded(block: Block) -> list[Block]:
    block = _with_numbers_apart(_with_ends_joined(block))
    width = len(block.headings)
    for size in range(1, width // 2 + 1):
        if width % size == 0 and _is_folded(block, size):
            return [_unfold(block, size).told(f"unfolded from {width // size} runs of columns")]
    starts = [at for at in range(width - 1) if _starts_a_table(block, at)]
    if len(starts) < 2 or starts[0] or any(right - left < 2 for left, right in pairwise(starts)):
        return [block]
    parts = [block.keeping(range(left, right)) for left, right in pairwise([*starts, width])]
    return [replace(part, title=part.headings[1] or part.title).told("it stood beside another table") for part in parts]


def _with_ends_joined(block: Block) -> Block:
    """Merge leading `Min` and `Max` columns into one column of ranges."""
    if len(block.headings) < 3 or not _LOW_AND_HIGH.fullmatch("|".join(block.headings[:2])):
        return block
    if not is_key_column(block.column(0)):
        return block
    rows = [[row[0].saying(" to ".join(dict.fromkeys(filled(row[:2])))), *row[2:]] for row in block.rows]
    for at, end, words in ((0, 0, "or less"), (-1, 1, "or more")):
        # A blank end means an open range only if no other row leaves that end blank.
        if rows[at][0].text and not block.rows[at][end].text and block.column(end).count("") == 1:
            rows[at][0] = rows[at][0].saying(f"{rows[at][0].text} {words}")
    return replace(block, headings=["", *block.headings[2:]], rows=rows).told("its first two columns are ranges")


def _with_numbers_apart(block: Block) -> Block:
    """Split the numbers off as keys if every cell reads like `3. Fog`."""
    if not all(_NUMBERED.fullmatch(text) for row in block.rows for text in filled(row)):
        return block
    rows = [
        [cell.saying(_NUMBERED.sub(part, cell.text)) for cell in row for part in (r"\1", r"\2")] for row in block.rows
    ]
    pairs = [(each, "") if is_only_dice(each) else ("", each) for each in block.headings]
    return replace(block, headings=[each for pair in pairs for each in pair], rows=rows)


def _keys_at(block: Block, at: int) -> list[str]:
    return [text for text in block.column(at) if text]


def _is_folded(block: Block, size: int) -> bool:
    starts = range(0, len(block.headings), size)
    headings = [[heading.casefold() for heading in block.headings[at : at + size]] for at in starts]
    if any(any(each) and each != headings[0] for each in headings):
        return False
    repeats = any(headings[1])
    if is_key_column(block.column(0)):
        if size == 1 or not all(is_key_column(block.column(at)) or not _keys_at(block, at) for at in starts):
            return False
        keys = [row[0].text for row in _unfold(block, size).rows if row[0].text]
        firsts = [runs_of(text) for at in starts for text in _keys_at(block, at)[:1]]
        if repeats or len(set(firsts)) < len(firsts):
            return len(set(firsts)) == len(firsts)
        # Allow a few keys out of sequence, which are reported later. With more, the column holds results and not keys.
        values = ends(read_keys(keys))
        follows = sum(rises(pair, unbroken=True) for pair in pairwise(keys))
        return bool(values) and (rises(keys, unbroken=True) or 4 * follows >= 3 * (len(keys) - 1) - 1 > 4)
    if repeats:
        return True
    if size == 1:
        count = sum(len(filled(row)) for row in block.rows)
        return any(dice.faces(count) for dice in dice_in(f"{block.title} {block.headings[0]}"))
    shapes = {tuple(is_figures(block.column(at + step)) for step in range(size)) for at in starts}
    return len(shapes) == 1 and not min(shapes)[0] and any(min(shapes))


def _unfold(block: Block, size: int) -> Block:
    """Stack the groups of `size` columns into one list, reading downwards unless the keys rise across the page."""
    starts = range(0, len(block.headings), size)
    down: list[Line] = [row[at : at + size] for at in starts for row in block.rows if filled(row[at : at + size])]
    across = [row[at : at + size] for row in block.rows for at in starts if filled(row[at : at + size])]
    rows = across if rises([row[0].text for row in across]) else down
    return replace(block, headings=block.headings[:size], rows=rows)


def _starts_a_table(block: Block, at: int) -> bool:
    keys, heading = _keys_at(block, at), block.headings[at]
    if heading:
        is_like_first = any(dice_in(heading)) or heading.casefold() == block.headings[0].casefold()
        is_another = is_like_first and is_only_dice(heading) and rises(keys)
        return heads_a_roll(heading) and is_key_column(keys) and (not at or is_another)
    return len(keys) > 1 and rises(keys, unbroken=True) and ends(read_keys(keys))[0] == 1
