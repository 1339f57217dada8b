"""Keeps a file's aliases working after the lines that hold their anchors have moved or gone."""

from collections.abc import Iterator

import yaml
from yaml.cyaml import CSafeLoader

from rulec.editing.arranging.spelling import on_one_line
from rulec.editing.splicing.layout import Written, layout_of
from rulec.editing.splicing.document import Document
from rulec.editing.splicing.values import inline
from rulec.syntax.yaml.nodes import Map, Node, Seq, typed_text


def with_anchors_first(text: str, path: str, before: str) -> str:
    """Write a value out, with its anchor, at any alias that now comes first. `before` is the text as it was."""
    values: dict[str, Node] | None = None
    while stray := _first_stray(text):
        name, start, end, anchor = stray
        values = values or dict(_aliased(layout_of(before), Document(path, before).root, before))
        if name not in values:
            break
        if anchor is not None:
            ahead, after = text[:anchor], text[anchor + len(name) + 1 :].lstrip(" ")
            text = (ahead.rstrip(" ") if after.startswith("\n") else ahead) + after
        text = f"{text[:start]}&{name} {inline(on_one_line(typed_text(values[name])), in_flow=True)}{text[end:]}"
    return text


def _first_stray(text: str) -> tuple[str, int, int, int | None] | None:
    """Return the name and extent of the first alias that has no anchor before it, and where any later anchor is."""
    met, stray = set[str](), None
    for event in yaml.parse(text, CSafeLoader):
        if not (name := getattr(event, "anchor", None)):
            continue
        if not isinstance(event, yaml.AliasEvent):
            if stray and stray[0] == name:
                return *stray, event.start_mark.index
            met.add(name)
        elif name not in met and not stray:
            assert event.start_mark and event.end_mark
            stray = name, event.start_mark.index, event.end_mark.index
    return (*stray, None) if stray else None


def _aliased(written: Written, node: Node | None, text: str) -> Iterator[tuple[str, Node]]:
    if written.kind == "alias" and node is not None:
        yield text[written.start + 1 : written.end], node
    for at, entry in enumerate(written.entries):
        if isinstance(node, Seq):
            yield from _aliased(entry.value, node.items[at], text)
        elif isinstance(node, Map) and entry.key:
            yield from _aliased(entry.value, node.get(entry.key.text), text)
