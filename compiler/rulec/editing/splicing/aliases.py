"""Keeps a file's aliases sound while the parts that they repeat are removed or moved."""

from collections.abc import Iterator, Sequence

from rulec.editing.splicing.layout import Written
from rulec.editing.splicing.values import Braces, Value, inline

Stretch = tuple[int, int]


def said_by(written: Written) -> Value:
    """Return what a part says, with every alias in it written out."""
    written = written.original or written
    if written.kind == "scalar":
        return written.text
    if written.kind == "list":
        return tuple(said_by(entry.value) for entry in written.entries)
    return Braces({str(said_by(entry.key)): said_by(entry.value) for entry in written.entries if entry.key})


def handed_on(top: Written, gone: Sequence[Written]) -> Iterator[tuple[Stretch, str]]:
    """Where an anchor goes and its aliases stay, yield the text that makes the first of them the anchor."""
    lost = {id(part): part for written in gone for part in written.parts() if part.anchor or part.original}
    if not any(part.anchor for part in lost.values()):
        return
    orphans: dict[int, list[Written]] = {}
    for part in top.parts():
        if id(part.original) in lost and id(part) not in lost:
            orphans.setdefault(id(part.original), []).append(part)
    for original, (first, *others) in orphans.items():
        anchor = f"&{lost[original].anchor} " if others else ""
        yield (first.start, first.end), anchor + inline(said_by(first), in_flow=True)


def passes_its_anchor(values: Sequence[Written]) -> bool:
    """Return whether, with these parts in this order, some alias would stand before its anchor."""
    parts = [part for written in values for part in written.parts()]
    places = {id(part): place for place, part in enumerate(parts)}
    return any(places.get(id(part.original), -1) > place for place, part in enumerate(parts))
