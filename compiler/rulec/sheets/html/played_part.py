"""Decides which of a sheet's entries play, and how much of the pack its page holds for them."""

from collections import defaultdict
from dataclasses import replace

from rulec.model.pack import Pack
from rulec.model.players import players_view
from rulec.model.pruning import needed_for
from rulec.model.sheets import Shown
from rulec.sheets.view.parts import Sheet


def played_part(sheet: Sheet) -> tuple[set[str], Pack]:
    """Return the names of the rules and tables that play, and the pack with no more than those need.

    Players are not shown the columns or rows that their sheet leaves off a table. It plays with only the columns that
    are printed. It does not play if rows are left off, or if another entry needs it whole.
    """
    pack = sheet.pack
    names = {name for entry in sheet.entries for name in entry.names if name in pack.entries}
    printed = _printed_in_part(sheet)
    whole = needed_for(pack, names - printed.keys())
    trimmed = {name for name, columns in printed.items() if columns and name in names and name not in whole.tables}
    names = names - printed.keys() | trimmed
    if not trimmed:
        return names, whole
    tables = dict(pack.tables)
    for name in trimmed:
        table = tables[name]
        tables[name] = replace(table, secret_columns=frozenset(table.column_names) - printed[name] - {table.weight})
    view = players_view(replace(pack, tables=tables, sheets={}, lineage=None))
    names &= view.entries.keys()
    return names, needed_for(view, names)


def _printed_in_part(sheet: Sheet) -> dict[str, set[str]]:
    """Return each table that a players' sheet prints only part of, with the columns that it prints for every row."""
    plan = sheet.pack.sheets.get(sheet.name)
    rows: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for panel in plan.panels if plan and plan.for_players else ():
        for item in panel.items:
            if isinstance(item, Shown) and item.section == "tables":
                table = sheet.pack.tables[item.name]
                for column in item.columns or ("", *table.column_names):
                    rows[item.name][column].update(item.rows or range(len(table.rows)))
    found = {}
    for name, by_column in rows.items():
        table = sheet.pack.tables[name]
        columns = {column for column, places in by_column.items() if len(places) == len(table.rows)}
        if not columns or not columns.issuperset(table.column_names):
            found[name] = columns
    return found
