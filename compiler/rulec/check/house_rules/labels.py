"""A house rule's changes to the labels of a table's rows."""

from collections.abc import Callable, Hashable, Sequence

from rulec.check.house_rules.ledger import Editor, with_part
from rulec.check.house_rules.row_lines import word
from rulec.check.tables.header import TableHead, split_names
from rulec.check.tables.labels import label_entries, label_readings
from rulec.check.tables.rows import RowReader
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

_Target = tuple[int, Hashable]


def changed_labels(editor: Editor, reader: RowReader, parts: Map, change: Map) -> Map:
    """`reader` reads the table as it was, and `parts` has its new rows. A label goes when its row goes."""
    head, old, new = reader.head, reader.head.definition.parts.get("labels"), change.get("labels")
    if not (isinstance(old, Map) and "remove" in change or isinstance(new, Map)):
        return parts
    before, after = (_finder(reader, head, each) for each in (head.definition.parts, parts))
    kept: dict[Hashable, tuple[int | None, Scalar, Node]] = {}
    for labels in (each for each in (old, new) if isinstance(each, Map)):
        for axes, key, label in label_entries(head, labels):
            target = after(axes, key) if labels is new else before(axes, key)
            if labels is old and target and after([target[0]], key) is None:
                continue
            if labels is new and target:
                if not editor.may(("labels", str(target)), f"the label of `{key.text}`", key, label):
                    continue
                was = kept.pop(target, None)
                editor.note("setting", key, "labels", was and was[2], label, key.text)
                if written(label) == "none":
                    continue
            kept[target or key] = (target[0] if target else axes[0] if len(axes) == 1 else None, key, label)
    at = new or old
    assert isinstance(at, Map)
    pairs = [
        (key, label) if axis is None else (word(key, head.keys[axis].name), at.holding([(key, label)]))
        for axis, key, label in kept.values()
    ]
    return with_part(parts, word(at, "labels"), at.holding(pairs))


def _finder(reader: RowReader, head: TableHead, parts: Map) -> Callable[[Sequence[int], Scalar], _Target | None]:
    """Return a function that finds which key of these rows a label is for."""
    rows = parts.get("rows")
    assert isinstance(rows, (Map, Seq))
    present = {
        reading
        for keys, _ in reader.lines(rows)
        for axis, key in enumerate(keys)
        if isinstance(key, Scalar)
        for name in (split_names(key) if head.choice else [key])
        for reading in label_readings(head, reader.readers, [axis], name)
    }
    return lambda axes, key: next(
        (each for each in label_readings(head, reader.readers, axes, key) if each in present), None
    )
