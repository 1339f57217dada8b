"""The parts of a table that change its print and not its values: labels and footnote marks."""

from rulec.diff.meaning import Parts, Stated
from rulec.model.pack import Key, Row, Table
from rulec.model.types import TEXT, Field, innermost
from rulec.syntax.footnotes import MARKS


def label_key(field: Field, key: Key, row: Row) -> str:
    return f"printed key of row {field.name} {key.text}" if len(row.keys) > 1 else f"printed key of row {key.text}"


def mark_key(field: Field, row: Row) -> str:
    return f"footnote mark of {field.name} in row {row.label}"


def printed_parts(table: Table) -> Parts:
    parts: Parts = {}
    columns = [(place, field) for place, field in enumerate(table.stored) if innermost(field.type) != TEXT]
    for row in table.rows:
        for field, key in zip(table.keys, row.keys, strict=True):
            if key.label:
                parts["prose", label_key(field, key, row), ""] = Stated(key.label, key.label)
        for place, field in columns:
            text = row.texts[place]
            if isinstance(text, str) and (marks := text[len(text.rstrip(MARKS)) :]):
                parts["prose", mark_key(field, row), ""] = Stated(marks, marks)
    return parts
