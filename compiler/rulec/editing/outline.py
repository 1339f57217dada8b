"""A pack's definitions and their places. They are read from the YAML, so a faulty definition is listed too."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from os.path import commonprefix

from rulec.check.definitions import KINDS
from rulec.diagnostics import CompileError, Span
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.model.types import in_words
from rulec.syntax.yaml.nodes import Map, Node, Scalar


@immutable
class Place:
    """A stretch of a file's editor text."""

    path: str
    start: int
    end: int


def place_of(span: Span) -> Place:
    return Place(span.source.path, span.saved.start, span.saved.end)


def place_of_entry(key: Scalar, node: Node) -> Place:
    """Return the place of a key together with its value. An alias's value may be written before its key."""
    place = place_of(key.span)
    return replace(place, end=max(place.end, node.span.saved.end))


@immutable
class Item:
    """`section` is the key that it stands under, such as `tables`. `change` is the pack's own house rule for it."""

    section: str
    name: str
    title: str
    place: Place
    is_own: bool
    change: Place | None = None

    @property
    def key(self) -> str:
        return f"{self.section}/{self.name}"

    @property
    def label(self) -> str:
        return self.title or in_words(self.name)


def outline_of(snapshot: Snapshot) -> list[Item]:
    """Return the pack's own definitions and then those of its bases, each in the order that they are written."""
    items: dict[tuple[str, str], Item] = {}
    changes: dict[tuple[str, str], Place] = {}
    for pack in snapshot.packs:
        is_own = pack is snapshot.files
        for root in filter(None, (snapshot.root(file.path) for file in pack.files)):
            for section, key, node in _definitions(root):
                title = node.text("title") if isinstance(node, Map) else ""
                items.setdefault((section, key.text), Item(section, key.text, title, place_of_entry(key, node), is_own))
            if is_own and isinstance(change := root.get("change"), Map):
                changes |= {
                    (section, key.text): place_of_entry(key, node) for section, key, node in _definitions(change)
                }
    return [replace(item, change=changes.get(key)) for key, item in items.items()]


def unreadable_files(snapshot: Snapshot, paths: Iterable[str]) -> set[str]:
    """Return those of these files whose definitions cannot be listed just now, though they may well be there."""
    try:
        read = [file.path for pack in snapshot.packs for file in pack.files]
    except CompileError:
        return set(paths)
    # While the first file cannot be read, nothing says which packs are extended.
    has_lost_bases = _is_unreadable(snapshot, read[0])
    return {path for path in paths if (_is_unreadable(snapshot, path) if path in read else has_lost_bases)}


def _is_unreadable(snapshot: Snapshot, path: str) -> bool:
    return snapshot.root(path) is None and bool(snapshot.text(path).strip())


def with_remembered(items: Sequence[Item], earlier: Sequence[Item], unreadable: Collection[str]) -> list[Item]:
    """Return the items, with those that unreadable files last had, in the order that they had then."""
    now = {item.key: item for item in items}
    kept = []
    for item in earlier:
        found = now.pop(item.key, item if item.place.path in unreadable else None)
        if found and item.change and item.change.path in unreadable:
            found = replace(found, change=item.change)
        kept += [found] if found else []
    return [*kept, *now.values()]


def moved(place: Place, before: str, after: str) -> Place:
    """Return where a place is once its file's text has changed in one stretch."""
    if place.start <= len(commonprefix([before, after])):
        return replace(place, end=min(place.end, len(after)))
    start, end = (max(0, offset + len(after) - len(before)) for offset in (place.start, place.end))
    return Place(place.path, start, end)


def items_at(items: Iterable[Item], places: Iterable[Place]) -> list[Item]:
    """Return the items that have one of these places within their definition or their change."""
    starts = sorted((place.path, place.start) for place in places)

    def holds_one(place: Place | None) -> bool:
        if place is None:
            return False
        return bisect_left(starts, (place.path, place.start)) < bisect_left(starts, (place.path, place.end))

    return [item for item in items if holds_one(item.place) or holds_one(item.change)]


def _definitions(root: Map) -> Iterator[tuple[str, Scalar, Node]]:
    return ((section, key, node) for section in KINDS for key, node in root.entries(section))
