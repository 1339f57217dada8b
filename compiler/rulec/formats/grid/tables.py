"""Makes tables of a grid of cells, from a spreadsheet or from Markdown."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.dice import (
    Dice,
    asked_for,
    choose_dice,
    dice_in,
    heads_a_roll,
    is_only_dice,
    modifier_for,
    without_dice,
)
from rulec.formats.grid.folds import unfolded
from rulec.formats.grid.keys import Run, as_written, ends, is_key, is_key_column, read_keys, rises, runs_of, spelled
from rulec.formats.grid.layout import Block, filled, find_block, is_figures, stacked, tidied
from rulec.formats.grid.rows import refuse_dates, with_rows_joined
from rulec.formats.pack.found import FoundRow, FoundTable, Options
from rulec.syntax.yaml.nodes import Scalar

_WEIGHT = re.compile(r"weights?|weighting|chances?|odds|frequency|probability|likelihood", re.IGNORECASE)
_CALENDAR = re.compile(r"\b(date|day|when)\b", re.IGNORECASE)


def read_grid(
    lines: list[list[Scalar]], title: str, hint: str, options: Options, report: Report, headed: bool | None = None
) -> list[FoundTable]:
    """Return the tables in a grid. `hint` may name their dice, and `headed` says if the first line is a header."""
    asked, tables = asked_for(options.roll), []
    for number, part in enumerate(filter(None, stacked(tidied(lines)))):
        with report.recovering():
            block = find_block(part, title, None if number else headed, report)
            if not block.rows:
                report.warn("import", "this header has no rows under it", part[0][0].span, "Add rows, or remove it.")
                continue
            tables += [_table(each, hint, asked, report) for each in unfolded(block) if each.rows]
    if len(tables) == 1 and tables[0].title != without_dice(title):
        # A title typed above the header changes what is printed, not what the table is called.
        tables[0].name = without_dice(title)
    return tables


def _table(block: Block, hint: str, asked: Dice | None, report: Report) -> FoundTable:
    if len(block.headings) > 1 and not any(block.column(0)):
        # The key column is empty, so drop it and keep its heading as a hint about the dice.
        hint, block = f"{block.headings[0]} / {hint}", block.keeping(range(1, len(block.headings)))
    block = _with_key_first(block)
    heading, keys = block.headings[0], block.column(0)
    is_calendar = _CALENDAR.search(heading) and not any(map(runs_of, keys))
    is_keyed = is_key_column(keys) or is_only_dice(heading) and any(dice_in(heading)) and any(map(is_key, keys))
    if len(block.headings) == 1 or not is_keyed or is_calendar:
        return _unnumbered(block, hint, asked, report)
    refuse_dates([row[0] for row in block.rows], not heading or heads_a_roll(heading))
    corner = [part.strip() for part in re.split(r"[\\/]", heading, maxsplit=1)] if _is_grid(block) else [heading]
    chosen = choose_dice(keys, corner[0], block.title, hint, asked)
    if not chosen and _is_labels(keys) and not _is_grid(block):
        return _unnumbered(block, hint, asked, report)
    block = with_rows_joined(block, report)
    keys = block.column(0)
    runs = chosen[0].keys(keys) if chosen else read_keys(keys, 0)
    table = _found(block, _spellings(keys, runs), 1)
    if chosen:
        table.roll, table.modifier = chosen[0].notation, modifier_for(chosen[0], runs, heading)
        table.guesses.append(f"rolled with {table.roll}, from {chosen[1]}")
        if table.modifier:
            table.guesses.append(f"takes a modifier of {table.modifier}, to reach every row")
        if runs != read_keys(keys, 0):
            table.guesses.append(f"zero stands for {chosen[0].high}")
    else:
        is_roll = heads_a_roll(corner[0])
        table.by = {"total" if is_roll or not corner[0] else _cased(corner[0]): "int"}
        table.guesses.append(f"looked up by {quoted(next(iter(table.by)))}, as it names no dice (--roll gives some)")
    return _as_grid(table, block, corner[1:], hint) if _is_grid(block) else table


def _spellings(texts: Sequence[str], runs: Sequence[Sequence[Run]]) -> list[str]:
    return [spelled(key) or as_written(text) for text, key in zip(texts, runs, strict=True)]


def _cased(heading: str) -> str:
    return heading.capitalize()


def _found(block: Block, keys: Sequence[str], first: int) -> FoundTable:
    """Make a table from the keys and the block's columns from index `first` onwards."""
    rows = [
        FoundRow([keys[at]] if keys else [], [cell.text for cell in row[first:]]) for at, row in enumerate(block.rows)
    ]
    headings = [_cased(heading) for heading in block.headings[first:]]
    if len(headings) > 1:
        headings[1:] = [heading or f"Detail {at}".removesuffix(" 1") for at, heading in enumerate(headings[1:], 1)]
    return FoundTable(without_dice(block.title), headings, rows, notes=block.notes, guesses=[*block.guesses])


def _named(block: Block) -> FoundTable:
    heading = _cased(block.headings[0])
    return replace(_found(block, block.column(0), 1), heading="" if heading == "Name" else heading)


def _with_key_first(block: Block) -> Block:
    """Reorder the columns so that a column of rolls comes first, or a leading column of weights comes last."""
    order = range(len(block.headings))
    if len(order) > 1 and _WEIGHT.fullmatch(block.headings[0]) and _weights(block, 0):
        return block.keeping([*order[1:], 0])
    may_roll = not block.headings[0] or heads_a_roll(block.headings[0]) or rises(block.column(0))
    for at in () if may_roll and is_key_column(block.column(0)) else order[1:]:
        heading = block.headings[at]
        is_roll = heading.casefold() == "roll" or is_only_dice(heading) and any(dice_in(heading))
        if is_roll and is_key_column(block.column(at)):
            return block.keeping([at, *order[:at], *order[at + 1 :]])
    return block


def _is_labels(keys: Sequence[str]) -> bool:
    """Return whether the keys are row names, as single numbers far apart, such as years or prices, usually are."""
    values = ends(map(runs_of, keys))
    is_lone = all(re.fullmatch(r"[\d,./ ]+", key) for key in keys)
    return is_lone and (not all(map(runs_of, keys)) or max(values) - min(values) >= 2 * len(keys))


def _is_grid(block: Block) -> bool:
    return len(block.headings) > 2 and rises(block.headings[1:])


def _as_grid(table: FoundTable, block: Block, names: Sequence[str], hint: str) -> FoundTable:
    across = _spellings(block.headings[1:], read_keys(block.headings[1:]))
    named = [dice.notation for dice in dice_in(f"{block.headings[0]} {block.title} {hint}")]
    if "d66" in named and across == [row.keys[0] for row in table.rows] == list("123456"):
        rows = [FoundRow([f"{row.keys[0]}{at}"], [cell]) for row in table.rows for at, cell in enumerate(row.cells, 1)]
        guesses = [*block.guesses, "rolled with d66, the first die down and the second across"]
        return replace(table, roll="d66", by={}, headings=[""], rows=rows, guesses=guesses)
    name = _cased(names[0]) if names and names[0] and not is_only_dice(names[0]) else "column"
    table.by[f"{name} across" if name in table.by else name] = "int"
    table.guesses.append(f"a grid, with {quoted(name)} across")
    return replace(table, across=across, headings=[""] * len(across))


def _weights(block: Block, at: int) -> list[str]:
    texts = [text.removesuffix("%").strip() for text in block.column(at)]
    is_whole = all(re.fullmatch(r"0|[1-9][0-9]{0,8}", text) for text in texts)
    return texts if is_whole and any(map(int, texts)) else []


def _weight_column(block: Block) -> int | None:
    """Return the index of the column of chances. Beside other numbers, `Weight` means how heavy a thing is."""
    columns = range(1, len(block.headings))
    for at in columns:
        if _WEIGHT.fullmatch(block.headings[at]) and _weights(block, at):
            others = [block.column(other) for other in columns if other != at]
            is_priced = any(all(text[:1].isdigit() for text in texts) or is_figures(texts) for texts in others)
            return None if is_priced and block.headings[at].casefold() == "weight" else at
    return None


def _can_name(texts: Sequence[str]) -> bool:
    folded = {re.sub(r"[\W_]+", "", text.casefold()) for text in texts} - {""}
    return len(folded) == len(texts) and all(
        len(text) < 80 and text.isprintable() and "|" not in text for text in texts
    )


def _unnumbered(block: Block, hint: str, asked: Dice | None, report: Report) -> FoundTable:
    if all(row[0].text or len(filled(row)) == 1 and not is_figures(filled(row)) for row in block.rows):
        block = with_rows_joined(block, report, is_numbered=False)
    weight = _weight_column(block)
    if weight is not None:
        return _weighted(block, weight)
    heading, is_list = block.headings[0], len(block.headings) == 1
    named = [*dice_in(heading), *dice_in(block.title)]
    if is_only_dice(heading) and any(dice_in(heading)) and is_list:
        block = replace(block, headings=[""])
    for dice in [*([asked] if asked else []), *named, *(dice_in(hint) if is_list else ())]:
        if faces := dice.faces(len(block.rows)):
            return replace(_found(block.told(f"numbered for {dice.notation}"), faces, 0), roll=dice.notation)
    if is_list and (unfit := named or ([asked] if asked else [])):
        message = f"{len(block.rows):,} rows do not fit {unfit[0].notation}, so each row is as likely as the others"
        report.warn("import", message, block.rows[0][0].span, "Check for a missing row, or give the rows keys.")
    if is_list:
        return _found(block.told("a plain list"), [], 0)
    if len(block.rows) == 1 and block.rows[0][0].text[:1].isdigit():
        return _found(block.told("one row of figures"), [], 0)
    if _can_name(block.column(0)):
        if not any(block.headings) and len(block.headings) == 2 and is_figures(block.column(1)):
            block = replace(block, headings=["", "Value"])
        return _named(block.told("named rows"))
    numbers = [str(at + 1) for at in range(len(block.rows))]
    table = _found(block.told("numbered, as its first column cannot give each row a name of its own"), numbers, 0)
    return replace(table, roll=_die_of(len(numbers)))


def _die_of(sides: int) -> str:
    return f"d({sides})" if sides in (66, 666) else f"d{sides}"


def _weighted(block: Block, at: int) -> FoundTable:
    weights = _weights(block, at)
    block = block.told(f"picked by {quoted(block.headings[at].lower())}")
    if _can_name(block.column(0)):
        rows = [
            [*row[:at], row[at].saying(text), *row[at + 1 :]] for row, text in zip(block.rows, weights, strict=True)
        ]
        return replace(_named(replace(block, rows=rows)), weight=_cased(block.headings[at]))
    tops = list(accumulate(map(int, weights), initial=0))
    keys = [spelled([(low + 1, high)]) if high > low else "-" for low, high in pairwise(tops)]
    rest = replace(
        block,
        headings=[*block.headings[:at], *block.headings[at + 1 :]],
        rows=[[*row[:at], *row[at + 1 :]] for row in block.rows],
    )
    return replace(_found(rest, keys, 0), roll=_die_of(tops[-1]))
