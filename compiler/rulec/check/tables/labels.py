"""Reads `labels`, which print a row's key in the book's own words."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from rulec.check.tables.header import TableHead, is_numbered, rows_node
from rulec.check.tables.keys import KeyReader
from rulec.diagnostics import CompileError, Fault, Report, did_you_mean, quoted
from rulec.model.pack import Key, Row
from rulec.runtime import fold_name
from rulec.syntax.yaml.nodes import Map, Node, Scalar


def apply_labels(head: TableHead, readers: Sequence[KeyReader], rows: list[Row], report: Report) -> None:
    """Give each key its label. Keys are found by what they mean, so `01-05` is `1–5`. The list is changed in place."""
    parts = head.definition.parts
    if not isinstance(labels := parts.get("labels"), Map):
        return
    if is_numbered(rows_node(head.definition)):
        hint = "Give the table a `roll`, and write each row after its key."
        raise Fault("shape", "the rows of a plain list have no keys to label", parts.key("labels").span, hint)
    places: defaultdict[tuple[int, Hashable], list[int]] = defaultdict(list)
    for place, row in enumerate(rows):
        for axis, each in enumerate(row.keys):
            places[axis, _meaning(head, each)].append(place)
    for axes, key, label in label_entries(head, labels):
        with report.recovering():
            found = next((each for each in label_readings(head, readers, axes, key) if each in places), None)
            if found is None:
                hint = did_you_mean(key.text, dict.fromkeys(row.keys[axis].text for row in rows for axis in axes))
                raise Fault("unknown-name", f"`{head.name}` has no row {quoted(key.text)} to label", key.span, hint)
            if not (isinstance(label, Scalar) and label.text.strip()):
                raise Fault("shape", "a label is a piece of text", label.span, f"Write `{key.text}: its label`.")
            for place in places[found]:
                keys = list(rows[place].keys)
                if keys[found[0]].label:
                    raise Fault("duplicate", f"the row {quoted(key.text)} has two labels", key.span, "Remove one.")
                keys[found[0]] = replace(keys[found[0]], label=" ".join(label.text.split()))
                rows[place] = replace(rows[place], keys=tuple(keys))


def label_entries(head: TableHead, labels: Map) -> Iterator[tuple[Sequence[int], Scalar, Node]]:
    """Yield each label, after the keys that it may be for. Labels under a key's name are for that key alone."""
    names = [field.name for field in head.keys]
    for key, label in labels:
        if isinstance(label, Map) and key.text in names:
            yield from (([names.index(key.text)], *pair) for pair in label)
        else:
            yield range(len(names)), key, label


def label_readings(
    head: TableHead, readers: Sequence[KeyReader], axes: Sequence[int], key: Scalar
) -> Iterator[tuple[int, Hashable]]:
    for axis in axes:
        try:
            yield axis, fold_name(key.text) if head.choice else _meaning(head, readers[axis].read(key))
        except CompileError:
            continue  # It is no key of this type, but may be one of the next.


def _meaning(head: TableHead, key: Key) -> Hashable:
    return fold_name(key.text) if head.choice else (key.otherwise, key.values)
