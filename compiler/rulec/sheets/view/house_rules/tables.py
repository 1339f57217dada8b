"""Words the findings about a table that are not about its cells: how it is rolled, and its footnote marks."""

from collections.abc import Iterator, Sequence

from rulec.diagnostics.wording import capital
from rulec.diff.findings import Edit
from rulec.diff.printed import label_key, mark_key
from rulec.model.pack import Pack, Row, Table
from rulec.model.types import DICE
from rulec.sheets.view.parts import Line
from rulec.sheets.view.rules import type_words
from rulec.wording.values import member_words, value_words

_SETTINGS = {"roll": "Roll", "match": "Use", "outside": "Past either end"}
_MEANINGS = {
    "match": {"one": "the one row that fits", "first": "the first row that fits", "all": "every row that fits"},
    "outside": {"clamp": "the nearest row", "error": "no result"},
}
_DECK = "a deck, from which a drawn card stays out"
_NO_DECK = "a table, on which a row can come up again"


def setting_line(edit: Edit, old: tuple[Pack, Table], new: tuple[Pack, Table]) -> Line:
    if edit.key == "deck":
        return Line("Now:", f"{_DECK if new[1].deck else _NO_DECK}. It was {'a deck' if old[1].deck else 'a table'}.")
    if edit.key == "weight":
        return Line("Chance of each row:", f"{_weighting(old[1])} → {_weighting(new[1])}")
    if edit.key == "modifier":
        was, now = (type_words(each.roll.modifier.type, pack) if each.roll else "none" for pack, each in (old, new))
        return Line("The modifier may be:", f"{was} → {now}")

    def words(text: str | None) -> str:
        if text is None:
            return "none"
        return value_words(text, DICE, new[0]) if edit.key == "roll" else _MEANINGS.get(edit.key, {}).get(text, text)

    return Line(f"{_SETTINGS.get(edit.key, capital(edit.key))}:", f"{words(edit.old)} → {words(edit.new)}")


def _weighting(table: Table) -> str:
    labels = [field.label for field in table.fields if field.name == table.weight]
    return f"by its {labels[0]}" if labels else "equal" if len(set(table.weights)) <= 1 else "as listed"


def already_shown(edits: Sequence[Edit], old: Table, new: Table) -> set[str]:
    """Return the keys of the findings about marks and printed keys that the changed rows and cells show anyway."""
    shown: set[str] = set()
    for edit in edits:
        for table, row in ((old, edit.before), (new, edit.after)):
            if isinstance(row, Row):
                shown.update(_shown_by(edit, table, row))
    for table, other in ((old, new), (new, old)):
        fields = [field for field in table.stored if field.name not in other.column_names]
        shown.update(mark_key(field, row) for field in fields for row in table.rows)
    return shown


def _shown_by(edit: Edit, table: Table, row: Row) -> Iterator[str]:
    for field in table.stored:
        if edit.part != "cell" or edit.column in ("", field.name):
            yield mark_key(field, row)
    if edit.part != "cell":
        yield from (label_key(field, key, row) for field, key in zip(table.keys, row.keys, strict=True))


def mark_lines(edits: Sequence[Edit], old: Table, new: Table) -> dict[str, Line]:
    """Word each change to a footnote mark, by the key of its finding."""
    wanted = {edit.key: edit for edit in edits if edit.part == "prose"}
    lines = {}
    for table in (old, new) if wanted else ():
        for row in table.rows:
            for field in table.stored:
                if edit := wanted.get(mark_key(field, row)):
                    column = f", {field.label}" if len(table.columns) > 1 else ""
                    lines[edit.key] = Line(f"{member_words(row.label)}{column}:", _mark_words(edit))
    return lines


def _mark_words(edit: Edit) -> str:
    if edit.old and edit.new:
        return f"footnote mark {edit.old} → {edit.new}"
    return f"gains the footnote mark {edit.new}" if edit.new else f"loses the footnote mark {edit.old}"
