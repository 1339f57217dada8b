"""Keeps a file's aliases working after the lines that hold their anchors have moved."""

import yaml
from yaml.cyaml import CSafeLoader

from rulec.editing.splicing.aliases import said_by
from rulec.editing.splicing.layout import layout_of
from rulec.editing.splicing.values import inline


def with_anchors_first(text: str, before: str) -> str:
    """Write a value out, with its anchor, at any alias that now comes first. `before` is the text as it was."""
    while stray := _first_stray(text):
        name, start, end, anchor = stray
        original = next(part for part in layout_of(before).parts() if part.anchor == name)
        if anchor is not None:
            ahead, after = text[:anchor], text[anchor + len(name) + 1 :].lstrip(" ")
            text = (ahead.rstrip(" ") if after.startswith("\n") else ahead) + after
        text = f"{text[:start]}&{name} {inline(said_by(original), in_flow=True)}{text[end:]}"
    return text


def _first_stray(text: str) -> tuple[str, int, int, int | None] | None:
    """Return the name and extent of the first alias that has no anchor before it, and where any later anchor is."""
    met, stray = set[str](), None
    for event in yaml.parse(text, CSafeLoader):
        if not (name := getattr(event, "anchor", None)):
            continue
        assert event.start_mark and event.end_mark
        if not isinstance(event, yaml.AliasEvent):
            if stray and stray[0] == name:
                return *stray, event.start_mark.index
            met.add(name)
        elif name not in met and not stray:
            stray = name, event.start_mark.index, event.end_mark.index
    return (*stray, None) if stray else None
