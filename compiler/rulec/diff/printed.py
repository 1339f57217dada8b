"""The parts of a table that change its print and not its values: labels and footnote marks."""

from rulec.diff.meaning import Parts, Stated
from rulec.model.pack import Table
from rulec.model.types import TEXT, innermost
from rulec.syntax.footnotes import MARKS


def printed_parts(table: Table) -> Parts:
    parts: Parts = {}
    columns = [(place, field) for place, field in enumerate(table.stored) if innermost(field.type) != TEXT]
    for row in table.rows:
        for field, key in zip(table.keys, row.keys, strict=True):
            if key.label:
                name = f"{field.name} {key.text}" if len(row.keys) > 1 else key.text
                parts["prose", f"printed key of row {name}", ""] = Stated(key.label, key.label)
        for place, field in columns:
            text = row.texts[place]
            if isinstance(text, str) and (marks := text[len(text.rstrip(MARKS)) :]):
                parts["prose", f"footnote mark of {field.name} in row {row.label}", ""] = Stated(marks, marks)
    return parts
