"""Makes tables of a grid of cells, from a spreadsheet or from Markdown."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulec.diagnostics import Report, quoted
from rulec.formats.grid.chances import heads_chances, is_price_list, leads_with_chances
from rulec.formats.grid.decimal_commas import respell_numbers
from rulec.formats.grid.dice import (
    Dice,
    asked_for,
    choose_dice,
    counts_rows,
    dice_in,
    heads_a_roll,
    is_only_dice,
    may_not_be_rolled,
    modifier_for,
    names_a_roll,
    without_dice,
)
from rulec.formats.grid.folds import unfolded
from rulec.formats.grid.groups import with_groups, without_foot
from rulec.formats.grid.keys import Run, as_written, ends, is_key, is_key_column, read_keys, rises, runs_of, spelled
from rulec.formats.grid.layout import Block, find_block, is_figures, stacked, tidied, unfenced
from rulec.formats.grid.measures import measured_keys
from rulec.formats.grid.one_column import with_cells_apart
from rulec.formats.grid.pictures import place_pictures, with_file_names_last
from rulec.formats.grid.regions import regions
from rulec.formats.grid.rows import refuse_dates, with_dittos_filled, with_rows_joined
from rulec.formats.grid.second_die import with_second_die
from rulec.formats.grid.unnumbered import can_name, found_table, unnumbered
from rulec.formats.grid.variants import Variants, chance_columns, key_columns, range_columns
from rulec.formats.pack.found import FoundRow, FoundTable, Options
from rulec.syntax.yaml.nodes import Scalar

_CALENDAR = re.compile(r"\b(date|day|when)\b", re.IGNORECASE)


def read_grid(
    lines: list[list[Scalar]], title: str, hint: str, options: Options, report: Report, headed: bool | None = None
) -> list[FoundTable]:
    """Return the tables in a grid. `hint` may name their dice, and `headed` says if the first line is a header."""
    asked, tables = asked_for(options.roll), []
    parts: list[list[list[Scalar]]] = []
    for region in regions(with_file_names_last(lines), report):
        region = with_cells_apart(unfenced(tidied(region)), report)
        respell_numbers(region, "", report)
        parts += filter(None, stacked(region))
    for number, part in enumerate(parts):
        with report.recovering():
            block = find_block(part, title, None if number else headed, report)
            if not block.rows:
                report.warn("import", "this header has no rows under it", part[0][0].span, "Add rows, or remove it.")
                continue
            cells = sorted((cell for line in part for cell in line if cell.text), key=lambda cell: cell.start)
            place = (cells[0].span, cells[-1].span) if cells else None
            tables += [replace(each, place=place) for each in _tables(without_foot(block), hint, asked, report)]
    if len(tables) == 1 and tables[0].title != without_dice(title):
        # A title typed above the header changes what is printed, not what the table is called.
        tables[0].name = without_dice(title)
    place_pictures(tables, lines, report)
    return tables


def _tables(block: Block, hint: str, asked: Dice | None, report: Report) -> list[FoundTable]:
    block = with_groups(with_dittos_filled(block), report)
    while (joined := with_second_die(block, hint, asked)) is not block:
        block = joined
    if variants := range_columns(block, hint) or chance_columns(block):
        return _by_variant(variants, hint, asked, report)
    tables = []
    for each in unfolded(block):
        if variants := key_columns(each):
            tables += _by_variant(variants, hint, asked, report)
        elif each.rows:
            tables.append(_table(each, hint, asked, report))
    return tables


def _by_variant(variants: Variants, hint: str, asked: Dice | None, report: Report) -> list[FoundTable]:
    """Make one table with a second key, or a table for each variant if they are rolled with different dice."""
    labels, blocks = list(variants.blocks), list(variants.blocks.values())
    if not is_key_column(blocks[0].column(0)):
        members = list(dict.fromkeys(text for block in blocks for text in block.column(0)))
        tables = [replace(found_table(each, each.column(0), 1), by={each.headings[0]: members}) for each in blocks]
    else:
        tables = [_numbered(each, hint, asked, report) for each in blocks]
        own = {table.roll for table in tables}
        is_named = any(dice_in(blocks[0].headings[0]))
        usual = own & {"d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "d66"}
        if not is_named and len(own) > 1 and len(usual) == 1:
            # A column that stops short of the others has a gap, and not a die of its own.
            shared = usual.pop()
            blocks = [replace(each, headings=[shared, *each.headings[1:]]) for each in blocks]
            tables = [_numbered(each, hint, asked, Report()) for each in blocks]
    first = tables[0]
    keys = [spelled(key) for key in read_keys(labels, 0)]
    is_numbers = all(keys) and not _is_labels(labels)
    if any((each.roll, each.modifier) != (first.roll, first.modifier) for each in tables) or not (
        is_numbers or can_name(labels)
    ):
        return [replace(each, title=f"{each.title}: {label}") for label, each in zip(labels, tables, strict=True)]
    rows = [
        FoundRow([*row.keys, key] if first.roll else [key, *row.keys], row.cells, row.starts)
        for key, table in zip(keys if is_numbers else labels, tables, strict=True)
        for row in table.rows
    ]
    name = f"{variants.heading} across" if variants.heading in first.by else variants.heading
    notes = list(dict.fromkeys(note for table in tables for note in table.notes))
    guesses = [*first.guesses, f"has rows for each {quoted(name)}"]
    return [
        replace(first, by={name: "int" if is_numbers else labels, **first.by}, rows=rows, notes=notes, guesses=guesses)
    ]


def _table(block: Block, hint: str, asked: Dice | None, report: Report) -> FoundTable:
    if len(block.headings) > 1 and not any(block.column(0)):
        # The key column is empty, so drop it and keep its heading as a hint about the dice.
        hint, block = f"{block.headings[0]} / {hint}", block.keeping(range(1, len(block.headings)))
    if leads_with_chances(block):
        return unnumbered(block.keeping([*range(1, len(block.headings)), 0]), hint, asked, report)
    block = _with_key_first(block)
    if heads_chances(block.headings[0]) and is_key_column(keys := [text.replace("%", "") for text in block.column(0)]):
        # Ranges under `Chance` are rolls.
        rows = [[row[0].saying(key), *row[1:]] for key, row in zip(keys, block.rows, strict=True)]
        block = replace(block, headings=["Roll", *block.headings[1:]], rows=rows)
    heading, keys = block.headings[0], block.column(0)
    if len(block.headings) > 1 and not names_a_roll(heading) and (measured := measured_keys(block, report)):
        name = heading or "amount"
        table = found_table(block.told(f"looked up by {quoted(name)}"), measured.keys, 1)
        return replace(table, by={name: measured.type}, match=measured.match)
    is_calendar = _CALENDAR.search(heading) and not any(map(runs_of, keys))
    is_keyed = is_key_column(keys) or is_only_dice(heading) and any(dice_in(heading)) and any(map(is_key, keys))
    is_stat_line = len(keys) == 1 and keys[0].isdigit() and heading and not heads_a_roll(heading)
    if len(block.headings) == 1 or not is_keyed or is_calendar or is_stat_line:
        return unnumbered(block, hint, asked, report)
    return _numbered(block, hint, asked, report, may_be_named=True)


def _numbered(block: Block, hint: str, asked: Dice | None, report: Report, may_be_named: bool = False) -> FoundTable:
    heading, keys = block.headings[0], block.column(0)
    refuse_dates([row[0] for row in block.rows], not heading or heads_a_roll(heading))
    is_grid = may_be_named and _is_grid(block)
    corner = [part.strip() for part in re.split(r"[\\/]", heading, maxsplit=1)] if is_grid else [heading]
    chosen = choose_dice(keys, corner[0], block.title, hint, asked)
    if chosen and chosen[1] == "its keys" and may_be_named and _is_in_doubt(block):
        if not is_price_list(block):
            message = f"these keys are read as numbers to look up, though they could be rolls of {chosen[0].notation}"
            report.warn("import", message, block.rows[0][0].span, f"To roll, head their column `{chosen[0].notation}`.")
        chosen = None
    if not chosen and may_be_named and _is_labels(keys) and not is_grid:
        return unnumbered(block, hint, asked, report)
    block = with_rows_joined(block, report)
    keys = block.column(0)
    runs = chosen[0].keys(keys) if chosen else read_keys(keys, 0)
    table = found_table(block, _spellings(keys, runs), 1)
    if chosen:
        table.roll, table.modifier = chosen[0].notation, modifier_for(chosen[0], runs, heading)
        table.guesses.append(f"rolled with {table.roll}, from {chosen[1]}")
        if table.modifier:
            table.guesses.append(f"takes a modifier of {table.modifier}, to reach every row")
        if runs != read_keys(keys, 0):
            table.guesses.append(f"zero stands for {chosen[0].high}")
    else:
        is_roll = heads_a_roll(corner[0]) and not counts_rows(corner[0]) and corner[0].casefold() != "range"
        table.by = {"total" if is_roll or not corner[0] else corner[0]: "int"}
        table.guesses.append(f"looked up by {quoted(next(iter(table.by)))}, as it names no dice (--roll gives some)")
    return _as_grid(table, block, corner[1:], hint) if is_grid else table


def _is_in_doubt(block: Block) -> bool:
    """Return whether the header leaves it open that the keys are not rolls."""
    heading, keys = block.headings[0], block.column(0)
    if heading or not any(block.headings):
        return may_not_be_rolled(heading, keys)
    # Figures under a blank corner are often a table of levels.
    return all(map(str.isdigit, keys)) and all(is_figures(block.column(at)) for at in range(1, len(block.headings)))


def _spellings(texts: Sequence[str], runs: Sequence[Sequence[Run]]) -> list[str]:
    return [spelled(key) or as_written(text) for text, key in zip(texts, runs, strict=True)]


def _with_key_first(block: Block) -> Block:
    """Reorder the columns so that a column of rolls comes first."""
    order = range(len(block.headings))
    may_roll = not block.headings[0] or heads_a_roll(block.headings[0]) or rises(block.column(0))
    for at in () if may_roll and is_key_column(block.column(0)) else order[1:]:
        if names_a_roll(block.headings[at]) and is_key_column(block.column(at)):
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
        rows = [
            FoundRow([f"{row.keys[0]}{at}"], [cell], row.starts[at : at + 1])
            for row in table.rows
            for at, cell in enumerate(row.cells, 1)
        ]
        guesses = [*block.guesses, "rolled with d66, the first die down and the second across"]
        return replace(table, roll="d66", by={}, headings=[""], rows=rows, guesses=guesses)
    name = names[0] if names and names[0] and not is_only_dice(names[0]) else "column"
    table.by[f"{name} across" if name in table.by else name] = "int"
    table.guesses.append(f"a grid, with {quoted(name)} across")
    return replace(table, across=across, headings=[""] * len(across))
