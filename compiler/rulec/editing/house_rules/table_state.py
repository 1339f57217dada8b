"""A base's table, and what the pack's own change has made of its rows so far. The compiler's merge does the reading."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby

from rulec.check.definitions import Definition
from rulec.check.house_rules.merge import short_of_change
from rulec.check.house_rules.new_columns import new_columns, stored_ones, widened
from rulec.check.house_rules.row_lines import Line, word
from rulec.check.house_rules.table_changes import TableRows
from rulec.check.types.literals import read_field_value
from rulec.diagnostics import AlreadyReported, CompileError
from rulec.editing.edits import Refused, in_sentences
from rulec.editing.house_rules.draft import Draft, trimmed
from rulec.editing.splicing.values import Value, node_of, value_of
from rulec.immutable import immutable
from rulec.model.types import TEXT, Maybe, without_none
from rulec.syntax.markup import read_markup, write_markup
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written


@immutable
class Row:
    """`id` is a base row's position in the base, and higher for any other. `stated` has the cells that are ours."""

    id: int
    keys: tuple[str, ...]
    meaning: Hashable
    cells: Mapping[str, Value]
    stated: frozenset[str] = frozenset()


class TableState:
    """`written` gives, for each entry of a part of the change, the ids of the rows that it is about.

    A table that the pack replaces has no base rows, and the rows of the new table count as added.
    """

    def __init__(self, draft: Draft) -> None:
        self.name, change = draft.name, draft.get()
        editor, catalog = short_of_change(draft.snapshot.files, "tables", draft.name)
        if draft.name not in catalog.tables:
            raise Refused(f"The base has no table `{draft.name}`.")
        key, whole = catalog.tables[draft.name].key, draft.get("replace")
        self.is_replaced = whole is not None
        if whole is not None:
            catalog.tables[draft.name] = Definition(key, whole)
        parts = Definition(key, change or key).parts
        try:
            self.head = catalog.table(draft.name, key.span)
            base = self.head.definition.parts
            self.table = TableRows(editor, self.head, catalog, parts.text("match", base.text("match", "one")))
            if stored := stored_ones(new_columns(self.head, parts)):
                self.table.widen(widened(self.head, stored))
            self.names, self.is_grid = self.table.names, bool(self.table.across)
            fields = self.table.head.stored * (len(self.names) if self.is_grid else 1)
            self.fields = dict(zip(self.names, fields, strict=True))
            has_keys = isinstance(parts.get("add"), Map) or any(name in base for name in ("roll", "by"))
            self.is_plain = self.table.is_list and (self.is_replaced or not has_keys)
            self._markdown_files = {source.path for source in catalog.definitions.markdown_files}
            self._path = draft.path
            self._read(parts, base)
            editor.report.raise_errors()
        except CompileError as error:
            raise Refused(f"First mend `{draft.name}`: {error.diagnostics[0].message}.") from None
        except AlreadyReported:
            raise Refused(f"First mend the faults in `{draft.name}`.") from None

    @property
    def keeps_written_order(self) -> bool:
        """Whether new rows go last. Otherwise the compiler puts them in order of their keys."""
        return self.is_plain or self.is_replaced or bool(self.head.choice) or self.table.match != "one"

    def meaning(self, keys: Sequence[str]) -> Hashable:
        if self.is_plain:
            return None
        try:
            return tuple(self.table.meaning(word(self.head.definition.key, key), at) for at, key in enumerate(keys))
        except CompileError as error:
            raise Refused(in_sentences(error.diagnostics[0])) from None

    def cell(self, row: Row, name: str) -> Value:
        """Return what to write for a cell. If the row leaves it out, a blank will do unless that would mean none."""
        field = self.fields[name]
        return row.cells.get(name, field.default.text if field.default and isinstance(field.type, Maybe) else "")

    def typed(self, row: Row, name: str, value: Value) -> Value:
        """The grid shows a base's Markdown with its marks, which a pack without Markdown would print as they are."""
        if self._path in self._markdown_files or not isinstance(value, str) or row.id >= len(self.table.before):
            return value
        old = self.table.cells(self.table.before[row.id].cells, partial=False).get(name)
        is_marked = old is not None and self._in_our_markup(old, name) != value_of(old)
        return "".join(read_markup(value)) if is_marked and "$(" not in value else value

    def reading(self, row: Row, name: str) -> str:
        """Return a text that is the same for two cells if they mean the same, as `1 mile` and `5280 ft` do."""
        node = node_of(trimmed(self.cell(row, name)), self.head.definition.key.span)
        try:
            return repr(read_field_value(node, self.fields[name]))
        except (CompileError, AlreadyReported):
            return f"as written: {written(node)}"

    def summary(self, rows: Sequence[Row]) -> object:
        """Return what rows mean, with their order only where the house rule decides it."""
        keys = (row.keys if self.head.choice else row.meaning for row in rows)
        meant = [(key, *(self.reading(row, name) for name in self.names)) for key, row in zip(keys, rows, strict=True)]
        return meant if self.keeps_written_order else Counter(meant)

    def differences(self, one: Row, other: Row) -> list[str]:
        unlike = (name for name in self.names if one.cells.get(name) != other.cells.get(name))
        return [name for name in unlike if self.reading(one, name) != self.reading(other, name)]

    def _read(self, change: Map, base: Map) -> None:
        table = self.table
        # A line keeps its `keys` object through every change, so that tells which row it is.
        ids = {id(line.keys): number for number, line in enumerate(table.before)}
        self.base = [] if self.is_replaced else [self._row(number, line) for number, line in enumerate(table.before)]
        self.list_texts = [table.text(line) for line in table.before] if table.is_list else []
        self.written: dict[str, list[list[int]]] = {"remove": []}
        if (removals := change.get("remove")) is not None:
            items = removals.items if isinstance(removals, Seq) else []
            is_one_row = not items or table.width > 1 and len(items) > 1 and all(type(i) is Scalar for i in items)
            for item in [removals] if is_one_row else [Seq(i.source, i.start, i.end, [i]) for i in items]:
                there = {id(line.keys) for line in table.lines}
                table.remove(item)
                self.written["remove"].append([ids[each] for each in there - {id(line.keys) for line in table.lines}])
            if is_one_row:
                self.written["remove"] = []
        if (changes := change.get("rows")) is not None:
            table.change(changes)
        for line in (line for line in table.lines if id(line.keys) not in ids):
            # One base removed this row, and changing it has brought it back.
            ids[id(line.keys)] = len(self.base)
            self.base.append(Row(len(self.base), tuple(map(written, line.keys)), line.meaning, {}))
        self.written["rows"] = _by_entry(changes, [(line.cells, ids[id(line.keys)]) for line in table.lines])
        if (additions := change.get("add")) is not None:
            table.add(additions)
        added = table.lines if self.is_replaced else [line for line in table.lines if id(line.keys) not in ids]
        added = sorted(added, key=lambda line: line.keys[0].start)
        ids |= {id(line.keys): number for number, line in enumerate(added, len(self.base))}
        additions = base.get("rows") if self.is_replaced else additions
        self.written["add"] = _by_entry(additions, [(line.keys[0], ids[id(line.keys)]) for line in added])
        if (order := change.get("order")) is not None:
            table.order(order)
        runs = groupby(table.lines, key=lambda line: line.group or id(line))
        self.lines = [[self._row(ids[id(line.keys)], line) for line in run] for _, run in runs]
        self.rows = [row for line in self.lines for row in line]

    def _row(self, number: int, line: Line) -> Row:
        nodes = self.table.cells(line.cells, partial=False)
        cells = {name: self._in_our_markup(node, name) for name, node in nodes.items()}
        stated = frozenset(name for name, node in nodes.items() if node.source.path == self._path)
        return Row(number, tuple(map(written, line.keys)), None if self.is_plain else line.meaning, cells, stated)

    def _in_our_markup(self, node: Node, name: str) -> Value:
        """A base's words may be copied into the pack, where stars need not mean what they did."""
        value, field = value_of(node), self.fields[name]
        was_markdown, is_markdown = (path in self._markdown_files for path in (node.source.path, self._path))
        is_words = without_none(field.type) == TEXT and not field.picture_home
        if was_markdown == is_markdown or not is_words or not isinstance(value, str) or "$(" in value:
            return value
        return write_markup(value) if is_markdown else "".join(read_markup(value))


def _by_entry(part: Node | None, rows: Sequence[tuple[Node, int]]) -> list[list[int]]:
    """Share out rows among a part's entries, by where a node of each row is written."""
    if not isinstance(part, (Map, Seq)):
        return []
    starts = [key.start for key, _ in part] if isinstance(part, Map) else [item.start for item in part.items]
    found: list[list[int]] = [[] for _ in starts]
    for node, number in rows:
        if starts and node.source.path == part.source.path and starts[0] <= node.start <= part.end:
            found[bisect_right(starts, node.start) - 1].append(number)
    return found
