"""What the name at the cursor means: the way to its definition, and to renaming it."""

from rulec.check.namespace import KIND_OF_SECTION
from rulec.check.use_log import name_span
from rulec.diagnostics import CompileError, quoted
from rulec.editing.edits import Edit, Refused
from rulec.editing.language.spots import Route, spot_at
from rulec.editing.outline import Place, place_of
from rulec.editing.renaming import rename_at
from rulec.editing.snapshot import Snapshot
from rulec.model.uses import Kind, Symbol
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

_KIND_UNDER: dict[str, Kind] = {
    "inputs": "input",
    "by": "input",
    "steps": "step",
    "start": "step",
    "columns": "column",
    "fields": "field",
    "returns": "field",
}


def symbol_at(snapshot: Snapshot, path: str, offset: int) -> Symbol | None:
    """Return what is used or defined at an offset. The checker's index has only the names that something uses."""
    try:
        used = snapshot.compiled.program.pack.uses.at(path, offset)
    except CompileError:
        return None
    if used:
        return used
    found = entry_at(snapshot.root(path), offset)
    if found is None:
        return None
    route, key, _ = found
    kind = KIND_OF_SECTION.get(str(route[0])) if len(route) == 1 else None
    is_changed = route[:1] == ("change",) and "add" not in route and "replace" not in route
    if len(route) > 2 and not is_changed and {"sheets", "rows", "examples"}.isdisjoint(route):
        kind = "member" if route[-1] == "one_of" else _KIND_UNDER.get(str(route[-1]))
    if route[::2] == ("tables", "rows") and len(route) == 3:
        table = snapshot.compiled.program.pack.tables.get(str(route[1]))
        kind = "member" if table and table.choice and key.text in table.choice.positions else None
    return Symbol(kind, key.text.strip(), name_span(key)) if kind else None


def entry_at(node: Node | None, offset: int, route: Route = ()) -> tuple[Route, Scalar, Node] | None:
    """Return the key or list item at an offset, between the route to what holds it and its value."""
    entries: list[tuple[str | int, Node, Node]] = []
    if isinstance(node, Map):
        entries = [(key.text, key, value) for key, value in node]
    elif isinstance(node, Seq):
        entries = [(number, item, item) for number, item in enumerate(node.items)]
    for step, key, value in entries:
        if isinstance(key, Scalar) and key.span.saved.start <= offset <= key.span.saved.end:
            return route, key, value
        if value.span.saved.start <= offset <= value.span.saved.end:
            return entry_at(value, offset, (*route, step))
    return None


def definition_at(snapshot: Snapshot, path: str, offset: int) -> Place | None:
    """Return where the name at an offset is defined. For a name under `extends`, that is the top of the base."""
    if symbol := symbol_at(snapshot, path, offset):
        return place_of(symbol.span)
    spot = spot_at(snapshot, path, offset, is_head=True)
    if spot is None or spot.route[:1] != ("extends",):
        return None
    number = spot.route[1] if len(spot.route) == 2 and isinstance(spot.route[1], int) else 0
    try:
        pack = next(pack for pack in snapshot.packs if pack.files[0].path == path)
        return Place(pack.bases[number].files[0].path, 0, 0)
    except (CompileError, StopIteration, IndexError):
        return None


def name_to_rename(snapshot: Snapshot, path: str, offset: int) -> tuple[str, Place]:
    """Return the name at an offset and the place of its definition. Raises Refused."""
    symbol = _renamable(snapshot, path, offset)
    return symbol.name, place_of(symbol.span)


def rename_symbol(snapshot: Snapshot, place: Place, name: str, new_name: str) -> list[Edit]:
    """Rename what `name_to_rename` found. Raises Refused."""
    symbol = _renamable(snapshot, place.path, place.start)
    if symbol.name != name:
        raise Refused(f"The text has changed, and {quoted(name)} is no longer where it was. Try again.")
    return rename_at(snapshot, symbol.span, new_name, f"{'an' if symbol.kind[0] in 'io' else 'a'} {symbol.kind}")


def _renamable(snapshot: Snapshot, path: str, offset: int) -> Symbol:
    symbol = symbol_at(snapshot, path, offset)
    if symbol is None:
        raise Refused("Put the cursor in the name of a table, rule, option, input, step, column or member.")
    if symbol.is_implicit:
        raise Refused(f"{quoted(symbol.name.lstrip('_'))} is one of rulec's own words, so it keeps its name.")
    if all(file.path != symbol.span.source.path for file in snapshot.files.files):
        raise Refused(f"{quoted(symbol.name)} belongs to the game that this pack extends, so it keeps its name.")
    return symbol
