"""Joins a first roll and a second one into a single roll, in the way that d66 joins two d6."""

import re
from dataclasses import replace
from math import lcm

from rulec.formats.grid.dice import Dice, choose_dice, dice_from, dice_in, heads_a_roll, is_only_dice, strip_dice
from rulec.formats.grid.keys import Run, ends, is_absent, is_key, is_key_column, read_keys, rises, spelled
from rulec.formats.grid.layout import Block, Line, filled
from rulec.model.intervals import holds

_SUB_ROW = re.compile(r"(\d+(?: ?[-–—] ?\d+)?)[.):]? +(.+)", re.DOTALL)
_SECOND = re.compile(r"(?:1st|2nd|3rd|first|second|third|then|sub)[- ]?(?:rolls?|die|dice|table)?", re.IGNORECASE)
_MOST_TOTALS = 20_000


def with_second_die(block: Block, hint: str, asked: Dice | None) -> Block:
    """Return the block with one key for both rolls, or unchanged if it has no second roll."""
    split = _with_second_beside(_with_sub_rows_apart(block))
    if len(split.headings) < 3 or not all(map(_is_roll, split.headings[:2])):
        return block
    if not (is_key_column(split.column(0)) and is_key_column(split.column(1))):
        return block
    groups = _groups(split)
    subkeys = [[row[1].text for row in rows if not _lacks_second(row)] for rows in groups]
    if max(map(len, subkeys)) < 2 or not all(is_key(text) for texts in subkeys for text in texts):
        return block
    firsts = [rows[0][0].text for rows in groups]
    chosen = choose_dice(firsts, _dice_heading(split.headings[0]), block.title, hint, asked)
    seconds = [_second_dice(split, rows, texts) for rows, texts in zip(groups, subkeys, strict=True)]
    used = {dice for dice, texts in zip(seconds, subkeys, strict=True) if texts}
    second = _common(used)
    if not chosen or not second or chosen[0].low < 0 or second.low < 1 or chosen[0].high * second.high > _MOST_TOTALS:
        return block
    if rises([text for texts in subkeys for text in texts]) and sum(map(bool, subkeys)) > 1:
        return block  # The second column runs on from row to row, so it is another die for the same results.
    first, base, rows = chosen[0], 10 ** len(str(second.high)), []
    for group, outer, dice, texts in zip(groups, first.keys(firsts), seconds, subkeys, strict=True):
        if not outer or not all(first.low <= end <= first.high for end in ends([outer])):
            return block
        if dice and not dice.spans(texts):
            return block
        tens = [_closed(run, first) for run in outer]
        if not dice:
            key = spelled([(low * base + second.low, high * base + second.high) for low, high in tens])
            rows += [[row[0].saying("" if at else key), *row[2:]] for at, row in enumerate(group)]
            continue
        scale, keys = second.high // dice.high, iter(dice.keys(texts))
        for row in _under_parent(group):
            units = [] if _lacks_second(row) else [_closed(run, dice) for run in next(keys)]
            starts = [face * base for low, high in tens for face in range(low, high + 1) if holds(first.totals, face)]
            runs = [(start + (low - 1) * scale + 1, start + high * scale) for start in starts for low, high in units]
            rows.append([row[1].saying(spelled(runs)), *row[2:]])
    # Each term is shifted by itself, so that `d4*10+d2` and then a d6 make `d4*100+d2*10+d6`.
    terms = re.findall(r"([-+]?[^-+*]+)(?:\*(\d+))?", {"d66": "d6*10+d6"}.get(first.notation, first.notation))
    shifted = "".join(f"{term}*{int(times or 1) * base}" for term, times in terms)
    joined = dice_from(f"{shifted}+{second.notation}")
    if not joined:
        return block
    guess = f"its {first.notation} and {second.notation} are one roll, so {first.high * base + second.low} is "
    guess += f"{first.high} and then {second.low}"
    if len(used) > 1:
        guess += f"; the {second.notation} stands in for its several second dice, with the same odds"
    return replace(split, headings=[joined.notation, *split.headings[2:]], rows=rows).told(guess)


def _is_roll(heading: str) -> bool:
    rest = strip_dice(heading)
    is_count = heading.casefold().rstrip(".") in ("#", "no", "nr", "number", "n", "range", "%")
    return not is_count and (not heading or is_only_dice(heading) or bool(_SECOND.fullmatch(rest)))


def _dice_heading(heading: str) -> str:
    return heading if heads_a_roll(heading) else ""


def _lacks_second(row: Line) -> bool:
    return is_absent(row[1].text) or row[1] is row[0]


def _groups(block: Block) -> list[list[Line]]:
    """Gather the rows that share a first key, which is repeated or left out after its first row."""
    groups: list[list[Line]] = []
    for row in block.rows:
        if groups and (is_absent(row[0].text) or row[0].text == groups[-1][0][0].text):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _second_dice(block: Block, rows: list[Line], texts: list[str]) -> Dice | None:
    """Return a group's second dice, which its first row may name, as in `Figurine (roll d8)`."""
    if not texts:
        return None
    words = " ".join(filled(rows[0][2:])) if _lacks_second(rows[0]) else ""
    chosen = choose_dice(texts, _dice_heading(block.headings[1]), words, "", None)
    return chosen[0] if chosen else None


def _common(used: set[Dice | None]) -> Dice | None:
    """Return the one second die, or a die whose faces each of several single dice can share out evenly."""
    if len(used) == 1:
        return used.copy().pop()
    sides = [dice.high for dice in used if dice and dice.notation == f"d{dice.high}"]
    return dice_from(f"d{lcm(*sides)}") if len(sides) == len(used) else None


def _closed(run: Run, dice: Dice) -> tuple[int, int]:
    return dice.low if run[0] is None else run[0], dice.high if run[1] is None else run[1]


def _under_parent(group: list[Line]) -> list[Line]:
    """If the first row only introduces the others, put its words before theirs."""
    parent, *rows = group
    if not _lacks_second(parent):
        return group
    return [
        [
            *row[:2],
            *(
                cell.saying(": ".join(dict.fromkeys(filled([over, cell]))))
                for over, cell in zip(parent[2:], row[2:], strict=True)
            ),
        ]
        for row in rows
    ]


def _with_second_beside(block: Block) -> Block:
    """Move the second roll next to the first if results stand between them, as in `d20 | Foe | d6 | Mood`."""
    places = [at for at, heading in enumerate(block.headings) if _is_roll(heading) and any(dice_in(heading))]
    if len(places) < 2 or places[0] or not 1 < (at := places[1]) < len(block.headings) - 1:
        return block
    groups = _groups(block)
    keys = [[row[at].text for row in group if not is_absent(row[at].text)] for group in groups]
    dice = next(dice_in(block.headings[at]))
    if max(map(len, keys)) < 2 or not all(dice.fits(texts) for texts in keys if texts):
        return block
    rows = []
    for group in groups:
        for row in group:
            between = [cell if cell.text else over for cell, over in zip(row[1:at], group[0][1:at], strict=True)]
            rows.append([row[0], row[at], *between, *row[at + 1 :]])
    headings = [block.headings[0], block.headings[at], *block.headings[1:at], *block.headings[at + 1 :]]
    return replace(block, headings=headings, rows=rows)


def _with_sub_rows_apart(block: Block) -> Block:
    """Give the second keys a column if they start the text of rows that have no key, as in `| – | 1-2 Griffon |`."""
    if len(block.headings) < 2 or not is_key_column(block.column(0)):
        return block
    found = [_SUB_ROW.fullmatch(row[1].text) if is_absent(row[0].text) else None for row in block.rows]
    keys = [each[1] for each in found if each]
    if len(keys) < 2 or ends(read_keys(keys[:1]))[:1] != [1] or not rises(keys[:2], unbroken=True):
        return block
    rows = [
        [row[0], row[1].saying(each[1] if each else ""), row[1].saying(each[2]) if each else row[1], *row[2:]]
        for row, each in zip(block.rows, found, strict=True)
    ]
    return replace(block, headings=[block.headings[0], "", *block.headings[1:]], rows=rows)
