"""A pack's definitions and their places. They are read from the YAML, so a faulty definition is listed too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulec.check.definitions import KINDS
from rulec.editing.snapshot import Snapshot
from rulec.syntax.yaml.nodes import Map, Node, Scalar


@dataclass(frozen=True)
class Place:
    """A stretch of a file's editor text."""

    path: str
    start: int
    end: int


@dataclass(frozen=True)
class Item:
    """`section` is the key that it stands under, such as `tables`. `change` is the pack's own house rule for it."""

    section: str
    name: str
    title: str
    place: Place
    is_own: bool
    change: Place | None = None


def outline_of(snapshot: Snapshot) -> list[Item]:
    """Return the pack's own definitions and then those of its bases, each in the order that they are written."""
    items: dict[tuple[str, str], Item] = {}
    changes: dict[tuple[str, str], Place] = {}
    for pack in snapshot.packs:
        is_own = pack is snapshot.files
        for root in filter(None, (snapshot.root(file.path) for file in pack.files)):
            for section, key, node in _definitions(root):
                title = node.text("title") if isinstance(node, Map) else ""
                items.setdefault((section, key.text), Item(section, key.text, title, _place(key, node), is_own))
            if is_own and isinstance(change := root.get("change"), Map):
                changes |= {(section, key.text): _place(key, node) for section, key, node in _definitions(change)}
    return [replace(item, change=changes.get(key)) for key, item in items.items()]


def _definitions(root: Map) -> Iterator[tuple[str, Scalar, Node]]:
    return ((section, key, node) for section in KINDS for key, node in root.entries(section))


def _place(key: Scalar, node: Node) -> Place:
    start = key.span.saved.start
    return Place(key.source.path, start, max(key.span.saved.end, node.span.saved.end))
