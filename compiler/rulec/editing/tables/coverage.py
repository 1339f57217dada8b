"""What the checker finds in one table, and the keys that would fill its gaps."""

from collections.abc import Collection, Sequence
from itertools import count

from rulec.check.tables.coverage import gaps_of
from rulec.check.tables.partition import Case
from rulec.check.tables.rows import read_table
from rulec.diagnostics import AlreadyReported, CompileError, Diagnostic, Report
from rulec.editing.tables.written import WrittenTable
from rulec.immutable import immutable
from rulec.model.bands import show_values
from rulec.model.intervals import BOTTOM, TOP, Intervals
from rulec.model.pack import Key, Table
from rulec.model.types import TEXT, Numeric, show_amount, without_none
from rulec.runtime import fold_name
from rulec.syntax.yaml.nodes import written


@immutable
class Gap:
    """`at` is where the missing row belongs. `keys` are its keys, or empty if one row cannot spell them."""

    at: int
    keys: tuple[str, ...]
    diagnostic: Diagnostic


class Coverage:
    """`table` is None if the checker gave up on it. `lines` has, for each of its rows, the written row's position."""

    def __init__(self, rows: WrittenTable) -> None:
        self._written, self.table = rows, None
        with rows.catalog.reporting_to(Report()) as report, report.recovering():
            self.table = read_table(rows.head, rows.catalog)
        self.diagnostics = report.diagnostics
        self.lines = self._lines(self.table) if self.table else []
        self.gaps: list[Gap] = []
        if self.table and (told := [each for each in self.diagnostics if each.code == "gap"]):
            for case, diagnostic in zip(gaps_of(self.table), told, strict=True):
                self.gaps.append(Gap(self._place(self.table, case), self._keys(self.table, case), diagnostic))

    def free_keys(self, number: int, at: int) -> list[tuple[str, ...]]:
        """Return keys for new rows at a position: those of a gap there, the next numbers, or a word to type over."""
        found = [gap.keys for gap in self.gaps if gap.keys and (gap.at == at or at == len(self._written.rows))]
        taken = {fold_name(text) for row in self._written.rows for text in row.key_texts}
        type_, others = without_none(self._written.keys[0].type), ("any",) * (len(self._written.keys) - 1)
        ends = [high for row in (self.table.rows if self.table else ()) for _, high in row.keys[0].values]
        if isinstance(type_, Numeric) and (ends := [end for end in ends if BOTTOM < end < TOP]):
            texts = (show_amount(each, type_) for each in count(int(max(ends)[0]) + max(ends)[1]))
        else:
            texts = (f"New row {each}" if each > 1 else "New row" for each in count(1))
        taken |= {fold_name(keys[0]) for keys in found}
        while len(found) < number:
            if fold_name(text := next(texts)) not in taken:
                found.append((text, *others))
        return found[:number]

    def _lines(self, table: Table) -> list[int]:
        """The checker's rows come in the written order, but one line may give several, and a faulty one none."""
        lines, line, rows = [], -1, self._written.rows
        for number, row in enumerate(table.rows):
            if not (row.joined or (table.across and number and _same_key(row.keys[0], table.rows[number - 1].keys[0]))):
                holding = (at for at in range(line + 1, len(rows)) if self._holds(at, row.keys[0]))
                line = next(holding, max(line, 0))
            lines.append(line)
        return lines

    def _holds(self, at: int, key: Key) -> bool:
        node = self._written.rows[at].keys[0]
        return node.source is key.source and node.start <= key.start <= node.end and key.text in written(node)

    def _place(self, table: Table, case: Case) -> int:
        """A gap lies beside the rows with the nearest keys, whether the table rises or falls."""
        rows = self._written.rows
        last = len(rows) - rows[-1].is_fallback
        starts = [
            (row.keys[0].values[0][0], line)
            for row, line in zip(table.rows, self.lines, strict=True)
            if row.keys[0].values and not row.otherwise
        ]
        if not starts or len(self._written.keys) > 1 or self._written.is_plain_list:
            return last
        is_falling, low = starts[0][0] > starts[-1][0], case[0][0][0]
        if below := [each for each in starts if each[0] <= low]:
            return max(below)[1] + (not is_falling)
        return min(starts)[1] + is_falling

    def _keys(self, table: Table, case: Case) -> tuple[str, ...]:
        keys = tuple(self._key(table, axis, case[axis]) for axis in range(len(self._written.keys)))
        taken: Collection[Sequence[str]] = {row.key_texts for row in self._written.rows}
        is_covered = table.across and any(row.keys[0].values == case[0] for row in table.rows)
        return keys if all(keys) and keys not in taken and not is_covered else ()

    def _key(self, table: Table, axis: int, values: Intervals) -> str:
        """Return the values as a key, if the checker reads that key back as just these values."""
        type_ = table.keys[axis].type
        text = (" | " if without_none(type_) == TEXT else ", ").join(show_values(values, type_, table))
        if text == "any value":
            return "any"
        try:
            key = self._written.reader.readers[axis].read(self._written.head.definition.key.saying(text))
        except (CompileError, AlreadyReported):
            return ""
        return text if key.values == values or without_none(type_) == TEXT and "any other" not in text else ""


def _same_key(one: Key, other: Key) -> bool:
    return one.source is other.source and one.start == other.start
