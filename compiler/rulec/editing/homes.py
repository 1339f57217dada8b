"""Chooses which of a pack's own files takes something new."""

from rulec.editing.snapshot import Snapshot
from rulec.syntax.yaml.nodes import Map, Node


def file_for(snapshot: Snapshot, section: str, in_editor: str | None) -> str:
    """Choose the pack's file that takes a new definition: the open one, unless such things are kept in others."""
    own = [file.path for file in snapshot.files.files]
    holding = [path for path in own if (root := snapshot.root(path)) and section in root] or own
    if in_editor in holding:
        return str(in_editor)
    return own[0] if holding is own else holding[-1]


def file_for_change(snapshot: Snapshot, section: str, name: str) -> str:
    """Choose the file that changes this definition already, or else one with changes most like it, or the first."""

    def likeness(path: str) -> int:
        node: Node | None = snapshot.root(path)
        for depth, step in enumerate(("change", section, name)):
            if (node := node.get(step) if isinstance(node, Map) else None) is None:
                return depth
        return 3

    return max((file.path for file in snapshot.files.files), key=likeness)
