"""Renames and deletes a pack's own definitions."""

from collections.abc import Iterator

from rulec.check.namespace import KIND_OF_SECTION
from rulec.diagnostics import CompileError, Span, quoted
from rulec.editing.edits import Edit, Refused
from rulec.editing.organising.packs import packs_extending
from rulec.editing.organising.rewriting import Rewriting, as_laid_out, new_errors
from rulec.editing.outline import Item, items_at, outline_of, place_of
from rulec.editing.renaming import rename_definition
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document, Route
from rulec.editing.splicing.values import Braces
from rulec.immutable import immutable
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

_SUBJECTS = ("table", "rule", "option", "type", "grid", "chart")


@immutable
class Aftermath:
    """What deleting a definition does. It leaves `sheets`, and `broken` and `packs` get faults for lack of it."""

    sheets: list[str]
    broken: list[str]
    packs: list[str]


def rename_and_retitle(snapshot: Snapshot, section: str, name: str, new_name: str, title: str) -> list[Edit]:
    """With a blank title, the name is printed."""
    item, rewriting, title = _own_item(snapshot, section, name), Rewriting(snapshot), " ".join(title.split())
    if title != " ".join(item.title.split()):
        rewriting.change(item.place.path, lambda file: _retitled(file, [section, name], title))
    if new_name != name:
        rewriting.apply(rename_definition(rewriting.after, section, name, new_name))
    return rewriting.edits()


def _retitled(file: Document, route: Route, title: str) -> list[Edit]:
    node = file.get(route)
    if not title:
        return file.remove([*route, "title"])
    if isinstance(node, Map):
        return file.set([*route, "title"], title) if "title" in node else file.insert(route, title, key="title", at=0)
    if isinstance(node, Scalar) and node.text.strip() and route[0] in ("types", "options"):
        return file.set(route, Braces(title=title, type=node.text.strip()))
    raise Refused("Mend its text first, and then give it a title.")


def delete_definition(snapshot: Snapshot, section: str, name: str) -> list[Edit]:
    """Take a definition away, and the lines of the pack's sheets that show it."""
    return _without(snapshot, section, name)[0].edits()


def aftermath_of_deleting(snapshot: Snapshot, section: str, name: str, places: list[str]) -> Aftermath:
    """`places` are those of the project's packs."""
    rewriting, sheets = _without(snapshot, section, name)
    faults = [place_of(error.span) for error in new_errors(snapshot, rewriting.after) if error.span]
    # One message stands for many uses of a missing name, so the uses themselves are counted too.
    users = items_at(outline_of(snapshot), map(place_of, _uses(snapshot, section, name)))
    items = outline_of(rewriting.after)
    broken = {item.key for item in items_at(items, faults)} | {item.key for item in users if item.section != "sheets"}
    packs = [
        place
        for place in packs_extending(snapshot, places)
        if _breaks(Snapshot(place, snapshot.texts), Snapshot(place, rewriting.after.texts))
    ]
    return Aftermath(
        [item.label for item in items if item.section == "sheets" and item.name in sheets],
        [item.label for item in items if item.key in broken],
        packs,
    )


def _breaks(before: Snapshot, after: Snapshot) -> bool:
    try:
        return bool(new_errors(before, after))
    except CompileError:
        return False  # It could not be read before, either.


def _own_item(snapshot: Snapshot, section: str, name: str) -> Item:
    item = next((item for item in outline_of(snapshot) if (item.section, item.name) == (section, name)), None)
    if item is None:
        raise Refused(f"{quoted(name)} cannot be found. If the text has a fault, mend that first.")
    if not item.is_own:
        raise Refused(f"{quoted(name)} belongs to the game that this pack extends, so it is left as it is.")
    return item


def _uses(snapshot: Snapshot, section: str, name: str) -> list[Span]:
    uses = snapshot.compiled.program.pack.uses.all
    return [use.span for use in uses if (KIND_OF_SECTION[section], name) == (use.symbol.kind, use.symbol.name)]


def _without(snapshot: Snapshot, section: str, name: str) -> tuple[Rewriting, set[str]]:
    item, rewriting, sheets = _own_item(snapshot, section, name), Rewriting(snapshot), set()
    uses = {(span.source.path, span.start) for span in _uses(snapshot, section, name)}
    for path in (file.path for file in snapshot.files.files):
        # The last goes first, so that positions hold, and so that no alias outlives its anchor.
        for sheet, route in reversed(list(_lines_showing(snapshot.root(path), uses))):
            file = rewriting.document(path)
            if removable := _removable(file, route):
                rewriting.apply(file.remove(removable))
                sheets.add(sheet)
    rewriting.change(item.place.path, lambda file: _copies_written_out(file, section, name))
    rewriting.change(item.place.path, lambda file: file.remove([section, name], keep=0))
    try:
        rewriting.document(item.place.path)
    except Refused:
        raise Refused(f"A part of {quoted(name)} is copied elsewhere with `<<`. Write that copy out first.") from None
    return rewriting, sheets


def _copies_written_out(file: Document, section: str, name: str) -> list[Edit]:
    """Put what it stands for in place of each alias that points into a definition."""
    definitions = file.get([section])
    assert isinstance(definitions, Map)
    start, doomed = definitions.key(name).start, definitions.get(name)
    assert doomed

    def within(node: Node, route: Route) -> Iterator[Edit]:
        if route == [section, name]:
            return
        if start < node.start < doomed.end:
            yield from file.set(route, as_laid_out(node))
        elif isinstance(node, Map):
            for key, value in node:
                yield from within(value, [*route, key.text])
        elif isinstance(node, Seq):
            for at, item in enumerate(node.items):
                yield from within(item, [*route, at])

    return list(within(file.root, []))


def _lines_showing(root: Map | None, uses: set[tuple[str, int]]) -> Iterator[tuple[str, Route]]:
    """Yield the sheet and the route of each line of `show`, or name under `together`, that is one of the uses."""

    def is_use(node: Node | None) -> bool:
        return isinstance(node, Scalar) and any((node.source.path, node.start + quote) in uses for quote in (0, 1))

    def within(node: Node | None, route: Route) -> Iterator[Route]:
        if isinstance(node, Map):
            for key, value in node:
                yield from within(value, [*route, key.text])
        for at, line in enumerate(node.items if isinstance(node, Seq) else ()):
            subjects = [line.get(kind) for kind in _SUBJECTS] if isinstance(line, Map) else [line]
            if route[-1] in ("show", "together") and any(map(is_use, subjects)):
                yield [*route, at]
            else:
                yield from within(line, [*route, at])

    for start, owner in (([], root), (["change"], root and root.get("change"))):
        for name, sheet in owner.entries("sheets") if isinstance(owner, Map) else ():
            yield from ((name.text, route) for route in within(sheet, [*start, "sheets", name.text]))


def _removable(file: Document, route: Route) -> Route | None:
    """Widen a route to any line or panel that would be left empty.

    A sheet's last line stays, as a fault to mend, since a sheet with no lines would print everything.
    """
    while isinstance(siblings := file.get(route[:-1]), Seq) and isinstance(route[-1], int):
        if len(siblings.items) > 1:
            return route if route[-1] < len(siblings.items) else None
        route = route[:-2]
    return None
