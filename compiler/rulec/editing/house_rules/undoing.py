"""Finds the request that takes back one of the differences that `rulec.diff` lists."""

from rulec.diff.findings import Changed, Edit
from rulec.editing.house_rules.requests import DropRulePart, DropTablePart, RemoveColumn, Request, RestoreRow
from rulec.model.pack import Row, Table
from rulec.syntax.yaml.nodes import Map, Node


def undoing(changed: Changed, edit: Edit, change: Map) -> Request | None:
    """Return None for a difference that only follows from another, or that cannot go alone."""
    if "replace" in change:
        return None
    if isinstance(changed.before, Table) and isinstance(changed.after, Table):
        return _in_table(changed.before, changed.after, edit, change)
    if changed.section != "rules" or edit.old is None or edit.new is None:
        return None
    routes: dict[str, list[tuple[str, ...]]] = {
        "step": [("steps", edit.key)],
        "input": [("inputs", edit.key, edit.column)],
        "result": [("returns", edit.key)] if edit.key else [("formula",), ("returns",)],
        "prose": [(edit.key,)],
    }
    return next((DropRulePart(changed.name, each) for each in routes.get(edit.part, ()) if _has(change, each)), None)


def _in_table(old: Table, new: Table, edit: Edit, change: Map) -> Request | None:
    name = new.info.name
    if edit.part == "column" and edit.old is None:
        return RemoveColumn(name, edit.key)
    if edit.part in ("setting", "prose") and edit.key in change:
        return DropTablePart(name, (edit.key,))
    if edit.part not in ("row", "cell", "key") or not any(part in change for part in ("remove", "rows", "add")):
        return None
    before, after = _position(old, edit.before), _position(new, edit.after)
    if edit.part != "cell":
        return RestoreRow(name, before, after)
    stored = [field.name for field in new.stored]
    if edit.column and edit.column not in stored or not stored or not isinstance(edit.after, Row):
        return None
    place = stored.index(edit.column) if edit.column else 0
    return RestoreRow(name, before, after, new.rows.index(edit.after) % new.across if new.across else place)


def _position(table: Table, row: object) -> int | None:
    return table.rows.index(row) // (table.across or 1) if isinstance(row, Row) else None


def _has(node: Node | None, route: tuple[str, ...]) -> bool:
    for step in route:
        node = node.get(step) if isinstance(node, Map) else None
    return node is not None
