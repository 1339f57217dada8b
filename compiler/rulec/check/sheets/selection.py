"""Reads what a line of `show` chooses: some `rows` of a table, or tables to print `together`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulec.diagnostics import AlreadyReported, Fault, did_you_mean, quoted
from rulec.model.intervals import holds
from rulec.model.pack import Table
from rulec.model.sheets import Shown
from rulec.model.table_dice import die_of, numbering_of, why_apart
from rulec.runtime import fold_name
from rulec.syntax.yaml.nodes import Node, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def read_rows(name: str, nodes: Sequence[Node], catalog: "Catalog") -> tuple[int, ...]:
    """Return the places of the rows that are named. A first key stands for every row that has it."""
    table = _whole_table(name, catalog)
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, row in enumerate(table.rows):
        for key in {_folded(text) for text in (row.keys[0].text, row.keys[0].label) if text}:
            places[key].append(index)
    # A sheet that a house rule inherits may name a row that the house rule took away.
    changes = (each for each in catalog.definitions.record if (each.section, each.name) == ("tables", table.name))
    is_reshaped = any(each.part == "whole" and each.action == "changed" or each.part == "row" for each in changes)
    own_files = {each.span.source.path for each in catalog.definitions.record if each.name == table.name}
    chosen: list[int] = []
    for node in nodes:
        found = places.get(_folded(written(node))) or _holding(table, written(node))
        if not found and not (is_reshaped and node.span.source.path not in own_files):
            raise _unknown(table, node)
        chosen += found
        catalog.uses.key(node, table.keys[0].type)
    if nodes and not chosen:
        raise _unknown(table, nodes[0])
    return tuple(dict.fromkeys(chosen))


def _whole_table(name: str, catalog: "Catalog") -> Table:
    table = catalog.whole_tables.get(name)
    # A fault in the rows leaves the table out, or leaves named rows without their weights.
    if table is None or table.choice and not table.weights:
        raise AlreadyReported
    return table


def _folded(text: str) -> str:
    return fold_name(text.replace("–", "-"))


def _holding(table: Table, text: str) -> list[int]:
    """On a roll table, a total stands for the row that it gives."""
    if not (table.roll and text.isdecimal() and len(text) < 20):
        return []
    keys = [row.keys[0] for row in table.rows]
    return [index for index, key in enumerate(keys) if not key.otherwise and holds(key.values, int(text))]


def _unknown(table: Table, node: Node) -> Fault:
    hint = did_you_mean(written(node), list(dict.fromkeys(row.keys[0].text for row in table.rows)))
    return Fault("unknown-name", f"`{table.name}` has no row {quoted(written(node))}", node.span, hint)


def check_together(members: Sequence[Shown], catalog: "Catalog") -> None:
    """Refuse tables that share no die. One that a house rule changed may pass, and then prints by itself."""
    changed = {each.name for each in catalog.definitions.record if each.section == "tables"}
    first: Table | None = None
    seen: set[str] = set()
    for shown in members:
        table, span = _whole_table(shown.name, catalog), shown.info.span
        if table.name in seen:
            raise Fault("duplicate", f"`{table.name}` is listed twice", span, "Remove one.")
        seen.add(table.name)
        if table.name in changed:
            continue
        if reason := why_apart(table):
            message = f"`{table.name}` cannot be printed together with others, since {reason}"
            raise Fault("shape", message, span, "Give it a line of its own.")
        first = first or table
        if die_of(table) != die_of(first):
            message = f"`{table.name}` is rolled with {_dice(table)}, but `{first.name}` with {_dice(first)}"
            raise Fault("shape", message, span, "Only tables that share a die go together. Give it a line of its own.")


def _dice(table: Table) -> str:
    return table.roll.text if table.roll else f"d{numbering_of(table).sides}"
