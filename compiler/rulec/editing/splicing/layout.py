"""Where each part of a YAML file is written.

The compiler's nodes hold what a file means: an alias is its anchor's node, and `<<` is expanded. Splicing needs the
places of the alias and the `<<` themselves, and of each item's dash, so it keeps those from the same parser's events.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml
from yaml.cyaml import CSafeLoader

_BEFORE_DASH = re.compile(r"(?:\s|#[^\n]*\n|&\S+\s)*")
_ANCHOR = re.compile(r"&[^\s,\[\]{}]+ *")


@dataclass
class Written:
    """`start` is after any anchor. `style` is a scalar's quote mark, or the `|` or `>` that opens it.

    An alias's `original` is what it repeats. `anchor_end` is where an anchor's name ends.
    """

    kind: Literal["scalar", "alias", "map", "list"]
    start: int
    end: int
    text: str = ""
    style: str = ""
    is_flow: bool = False
    entries: list["Entry"] = field(default_factory=list)
    anchor: str = ""
    anchor_end: int = 0
    original: "Written | None" = None

    def parts(self) -> Iterator["Written"]:
        """Yield this and all that is written within it, in order."""
        yield self
        for entry in self.entries:
            yield from entry.key.parts() if entry.key else ()
            yield from entry.value.parts()


@dataclass
class Entry:
    """A mapping's pair, or a list's item. It starts at its key or its dash."""

    start: int
    key: Written | None
    value: Written

    @property
    def end(self) -> int:
        return self.value.end


def layout_of(text: str) -> Written:
    """Return the layout of a text that the compiler has read without a fault in its YAML."""
    loader = CSafeLoader(text)
    loader.get_event()
    if not isinstance(loader.get_event(), yaml.DocumentStartEvent):
        return Written("scalar", len(text), len(text))
    return _written(loader.get_event(), loader, text, {})


def _written(event: Any, loader: Any, text: str, anchors: dict[str, Written]) -> Written:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        return Written("alias", start, end, original=anchors[str(event.anchor)])
    if event.anchor and (anchor := _ANCHOR.match(text, start)):
        written = anchors[event.anchor] = _value(event, min(anchor.end(), end), loader, text, anchors)
        written.anchor, written.anchor_end = event.anchor, start + 1 + len(event.anchor)
        return written
    return _value(event, start, loader, text, anchors)


def _value(event: Any, start: int, loader: Any, text: str, anchors: dict[str, Written]) -> Written:
    end = event.end_mark.index
    if isinstance(event, yaml.ScalarEvent):
        return Written("scalar", start, start + len(text[start:end].rstrip()), event.value, event.style or "")
    parts = []
    inner: Any
    while type(inner := loader.get_event()) not in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
        parts.append((inner.start_mark.index, _written(inner, loader, text, anchors)))
    is_flow, entries = bool(event.flow_style), list[Entry]()
    if isinstance(event, yaml.MappingStartEvent):
        entries = [Entry(at, key, value) for (at, key), (_, value) in zip(parts[::2], parts[1::2], strict=True)]
    else:
        for at, value in parts:
            gap = None if is_flow else _BEFORE_DASH.match(text, entries[-1].end if entries else start)
            entries.append(Entry(gap.end() if gap else at, None, value))
    kind: Literal["map", "list"] = "map" if isinstance(event, yaml.MappingStartEvent) else "list"
    if is_flow:
        return Written(kind, start, inner.end_mark.index, is_flow=True, entries=entries)
    return Written(kind, entries[0].start, entries[-1].end, entries=entries)
