"""Changes to a table. Rows are found by what their keys mean, so `01-05` is `1–5`."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from rulec.check.catalog import Catalog
from rulec.check.house_rules.labels import changed_labels
from rulec.check.house_rules.ledger import Editor, changed_field, with_part
from rulec.check.house_rules.new_columns import check_filled, new_columns, stored_ones, widened, with_columns
from rulec.check.house_rules.ordering import RowOrder
from rulec.check.house_rules.row_lines import Line, as_keyed_rows, as_plain_list, word
from rulec.check.house_rules.twins import Twins, repeated_text
from rulec.check.tables.brackets import ListedCells, warn_of_lost_brackets
from rulec.check.tables.header import TableHead, is_numbered, rows_node, split_names
from rulec.check.tables.keys import KeyReader
from rulec.check.tables.rows import RowReader
from rulec.diagnostics import AlreadyReported, CompileError, Fault, Report, listing, quoted
from rulec.model.intervals import BOTTOM, EVERY_NUMBER, EVERYTHING, ONLY_NONE, TOP, intersection
from rulec.model.types import TEXT, Numeric
from rulec.runtime import fold_name
from rulec.syntax.text_keys import parse_text_key
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, written

_SETTINGS = ("roll", "modifier", "match", "outside", "weight", "deck", "chances")


def changed_table(editor: Editor, change: Map, catalog: Catalog) -> Map:
    """Return a table's definition with the change applied. `catalog` knows the table as it was before."""
    try:
        head = catalog.table(editor.name, change.span)
    except AlreadyReported:
        raise CompileError(catalog.report.diagnostics) from None
    parts = editor.settings(head.definition.parts, change, _SETTINGS)
    added = new_columns(head, change)
    stored = stored_ones(added)
    if stored or any(name in change for name in ("remove", "rows", "add", "order")):
        rows = TableRows(editor, head, catalog, parts.text("match", "one"))
        errors = editor.report.errors
        if stored:
            rows.widen(widened(head, stored))
        for work, name in ((rows.remove, "remove"), (rows.change, "rows"), (rows.add, "add"), (rows.order, "order")):
            with editor.report.recovering():
                if (node := change.get(name)) is not None:
                    work(node)
        for column in stored if editor.report.errors == errors else ():
            lacking = [line for line in rows.lines if column[0].text not in rows.cells(line.cells, partial=False)]
            check_filled(head, column, lacking, catalog)
        parts = rows.written_into(parts, change)
    parts = changed_labels(editor, RowReader(head, catalog), parts, change)
    parts = with_columns(editor, parts, change, added)
    for key, new in (pair for pair in change.entries("columns") if pair not in added):
        columns = parts.get("columns")
        with editor.report.recovering():
            if not isinstance(columns, Map) or (old := columns.get(key.text)) is None:
                raise editor.missing("column", key, head.column_names)
            catalog.uses.redefine(key, "column", columns.key(key.text))
            if editor.may(("columns", key.text), f"the column `{key.text}`", key, new):
                editor.note("setting", key, "columns", old, new, key.text)
                parts = with_part(parts, parts.key("columns"), with_part(columns, key, changed_field(old, new)))
    return parts


class TableRows:
    """A table's rows while one pack changes them. `before` keeps them as that pack found them."""

    def __init__(self, editor: Editor, head: TableHead, catalog: Catalog, match: str) -> None:
        """`match` is the table's setting once this change is made."""
        self.editor, self.head, self.catalog, self.match = editor, head, catalog, match
        self.reader = RowReader(head, catalog)
        self.across = head.definition.parts.items("across")
        self.width = 1 if self.across else len(head.keys)
        self.names = list(map(written, self.across)) or [field.name for field in head.stored]
        self.twins = Twins(head, self.names, self.cells)
        self.original = rows_node(head.definition)
        self.is_list = is_numbered(self.original)
        with catalog.reporting_to(Report()) as trial, trial.recovering():
            self.lines = self.read(self.original)
        if trial.errors:
            raise CompileError(trial.diagnostics)
        catalog.report = editor.report
        self.past = editor.ledger.past[head.name]
        if self.is_list:
            entries = self.past.entries if self.past.rows is self.original else map(self.entry, self.lines)
            self.lines = [replace(line, entry=entry) for line, entry in zip(self.lines, entries, strict=True)]
        self.before = list(self.lines)

    def widen(self, head: TableHead) -> None:
        """Make room for new columns. Each row's cells are named, so that none can be taken for a new column's."""
        self.lines = [replace(line, cells=self.by_name(line.cells)) for line in self.lines]
        self.before = list(self.lines)
        self.head, self.reader = head, RowReader(head, self.catalog)
        self.names = [field.name for field in head.stored]
        self.twins = Twins(head, self.names, self.cells)

    def by_name(self, at: Node) -> Map:
        pairs = [(word(cell, name), cell) for name, cell in self.cells(at, partial=False).items()]
        return Map(at.source, at.start, at.end, pairs)

    def text(self, line: Line) -> str:
        return next(map(written, self.cells(line.cells, partial=False).values()), "")

    def entry(self, line: Line) -> str:
        return self.text(line).casefold()

    def listed(self, key: Node, cells: Node, verb: str) -> Line:
        """Find the row of a plain list that has this text, or this number."""
        text = written(key)
        if not text.isdecimal():
            same = [line for line in self.lines if self.entry(line) == text.casefold()]
            same = same or [line for line in self.lines if line.entry == text.casefold()]
            if len(same) > 1:
                raise repeated_text(self.head.name, key, same, verb)
            return Line(
                [key], cells, same[0].meaning if same else None, entry=(same[0].entry if same else text.casefold())
            )
        if rival := next((each for each in self.past.resized_by if each not in self.editor.layer.beneath), None):
            message = f"`{rival.name}` adds or removes rows of `{self.head.name}`, so row {text} may be another row now"
            raise Fault("conflict", message, key.span, f"In `{self.editor.layer.name}`, name the row by its text.")
        wanted = self.line([key], cells)
        return replace(wanted, entry=next((line.entry for line in self.lines if line.meaning == wanted.meaning), ""))

    def as_spelled(self, wanted: Line, verb: str) -> Line:
        """On 2d6, `10-12` means the row `10+`, unless some row is `10-12` itself."""
        roll = self.head.roll
        if not roll or self.twins.fitting(wanted, [line for line in self.lines if line.meaning == wanted.meaning]):
            return wanted

        def rolled(line: Line) -> object:
            key = self.reader.readers[0].read(line.keys[0])
            values = () if key.otherwise else intersection(key.values, roll.totals)
            return values and (values, [self.meaning(key, axis) for axis, key in enumerate(line.keys) if axis])

        same = self.twins.fitting(
            wanted, [line for line in self.lines if rolled(wanted) and rolled(line) == rolled(wanted)]
        )
        if len(same) > 1:
            raise self.twins.ambiguous(wanted.label, wanted.keys[0].span, same, verb)
        return replace(wanted, meaning=same[0].meaning) if same else wanted

    def meaning(self, key: Node, axis: int) -> Hashable:
        if self.head.choice:
            return fold_name(written(key))
        reader: KeyReader = self.reader.readers[axis]
        read = reader.read(key)
        if read.otherwise:
            return "otherwise"
        # The positions that stand for texts differ from one pack of a stack to the next.
        if reader.type == TEXT and read.values not in (EVERYTHING, EVERY_NUMBER, ONLY_NONE):
            return parse_text_key(read.text).meaning
        return read.values

    def line(self, keys: Sequence[Node], cells: Node, group: int | None = None) -> Line:
        for key, field in zip(keys, self.head.keys, strict=False):
            self.catalog.uses.key(key, field.type)
        return Line(keys, cells, tuple(self.meaning(key, axis) for axis, key in enumerate(keys)), group)

    def read(self, rows: Node) -> list[Line]:
        if isinstance(rows, Scalar) or not (rows.items if isinstance(rows, Seq) else rows.pairs):
            raise Fault("shape", "rows are needed here", rows.span, "Write them as the table itself does.")
        if self.across and isinstance(rows, Map):
            return [self.line([key], cells) for key, cells in rows]
        if self.across or self.width > 1 and (isinstance(rows, Map) or is_numbered(rows)):
            shape = ", ".join(field.name for field in (*self.head.keys, *self.head.stored))
            hint = "Write each as `key: [cell, cell]`." if self.across else f"Write each as `- [{shape}]`."
            raise Fault("shape", f"these are not written like the rows of `{self.head.name}`", rows.span, hint)
        found = list(self.reader.lines(rows))
        if not self.head.choice:
            return [self.line(keys, cells) for keys, cells in found]
        return [self.line([name], cells, id(keys[0])) for keys, cells in found for name in split_names(keys[0])]

    def find(self, wanted: Line, verb: str) -> int:
        places = [place for place, line in enumerate(self.lines) if line.meaning == wanted.meaning]
        first, last = wanted.keys[0], wanted.keys[-1]
        key = Scalar(first.source, first.start, max(first.end, last.end), wanted.label)
        if not places:
            known = [self.text(line) if wanted.meaning is None else line.label for line in self.lines]
            raise self.editor.missing("row", key, known, verb)
        sharing = [self.lines[place] for place in places]
        fitting = self.twins.fitting(wanted, sharing)
        if not fitting:
            raise self.twins.unmatched(key.text, key.span, sharing)
        if len(fitting) > 1:
            raise self.twins.ambiguous(key.text, key.span, fitting, verb)
        return next(place for place in places if self.lines[place] is fitting[0])

    def named(self, node: Node) -> list[Line]:
        """The rows that an item of `remove` or `order` names: by their keys, which some cells may follow."""
        items = node.items if isinstance(node, Seq) else [node]
        if isinstance(node, Map) and len(node.pairs) == 1:
            items = list(node.pairs[0])
        if written(node).strip("[]") == "otherwise":
            items = items * self.width
        keys, cells = items[: self.width], items[self.width :]
        if len(keys) < self.width or not all(isinstance(key, Scalar) for key in keys) or (cells and self.head.choice):
            shape = ", ".join(field.name for field in self.head.keys[: self.width])
            hint = f"Write `remove: [{f'[{shape}]' if self.width > 1 else shape}]`."
            raise Fault("shape", f"a row of `{self.head.name}` is named by its keys", node.span, hint)
        if self.head.choice:
            return [self.line([name], node) for name in split_names(keys[0])]
        named_cells = self.twins.named_cells(cells)
        if self.is_list:
            return [replace(self.listed(keys[0], node, "remove"), named_cells=named_cells)]
        return [self.as_spelled(replace(self.line(keys, node), named_cells=named_cells), "remove")]

    def remove(self, node: Node) -> None:
        items = node.items if isinstance(node, Seq) else [node]
        is_one_row = len(items) >= self.width > 1 and all(isinstance(item, Scalar) for item in items)
        for item in [node] if is_one_row else items:
            with self.editor.report.recovering():
                for wanted in self.named(item):
                    self.remove_row(wanted, item)

    def remove_row(self, wanted: Line, item: Node) -> None:
        is_gone = self.is_disputed_and_gone(wanted)
        if self.editor.may(wanted.target, f"the row {quoted(wanted.label)}", item, None) and not is_gone:
            place = self.find(wanted, "remove")
            line = self.lines.pop(place)
            self.past.removed[wanted.target] = place, line
            self.editor.note("row", item, line.label, line.cells, None)

    def is_disputed_and_gone(self, wanted: Line) -> bool:
        """Return whether one base removed the row while another changed it."""
        is_there = any(line.meaning == wanted.meaning for line in self.lines)
        return not is_there and wanted.target in self.past.removed and self.editor.can_settle(wanted.target)

    def restored(self, wanted: Line) -> Line:
        place, line = self.past.removed[wanted.target]
        if self.is_list:
            place, line = len(self.lines), replace(self.numbered([line.cells])[0], entry=line.entry)
        self.lines.insert(place, replace(line, group=None))
        self.editor.note("row", wanted.keys[0], line.label, None, line.cells)
        return replace(wanted, meaning=line.meaning)

    def change(self, node: Node) -> None:
        if isinstance(node, Seq) and node.items and is_numbered(node):
            hint = "Write `key: new cells`. For a whole new table, use `replace`."
            raise Fault("shape", "each row to change needs its key", node.span, hint)
        if self.across and isinstance(node, Seq):
            listed = filter(None, map(self.reader.listed_line, node.items))
            lines = [self.line(keys[:1], _mapping(keys[1], _only(cells))) for keys, cells in listed]
        elif self.is_list and isinstance(node, Map):
            lines = [self.listed(key, cells, "change") for key, cells in node]
        else:
            lines = [self.as_spelled(line, "change") for line in self.read(node)]
        if not self.across:
            new, old = ([line.cells for line in each] for each in (lines, self.before))
            warn_of_lost_brackets(self.head, new, old, self.editor.report)
        for wanted in lines:
            with self.editor.report.recovering():
                self.change_cells(self.restored(wanted) if self.is_disputed_and_gone(wanted) else wanted)

    def cells(self, node: Node, partial: bool) -> dict[str, Node]:
        """Return a row's cells by their column, or in a grid by the key along the top."""
        names = self.names
        if isinstance(node, Map) and self.across:
            known = {self.meaning(key, 1): name for key, name in zip(self.across, names, strict=True)}
            for key in (key for key, _ in node if self.meaning(key, 1) not in known):
                raise self.editor.missing("column", key, names)
            return {known[self.meaning(key, 1)]: cell for key, cell in node}
        if isinstance(node, Map) and partial and (len(names) > 1 or not self.reader.is_one_record(node)):
            for key in (key for key, _ in node if key.text not in names):
                raise self.editor.missing("written column", key, names)
            self.reader.note_columns(node)
            return {key.text: cell for key, cell in node}
        found = (node.items if isinstance(node, Seq) else [node]) if self.across else self.reader.cell_nodes(node)
        if len(found) != len(names):
            raise Fault("shape", "this row has the wrong number of cells", node.span, f"Give {listing(names)}.")
        return {name: cell for name, cell in zip(names, found, strict=True) if cell is not None}

    def change_cells(self, wanted: Line) -> None:
        what = f"the row {quoted(wanted.label)}"
        new = self.cells(wanted.cells, partial=True)
        new = {name: cell for name, cell in new.items() if self.editor.may((*wanted.target, name), what, cell, cell)}
        if not new:
            return
        place = self.find(wanted, "change")
        line = self.lines[place]
        old = self.cells(line.cells, partial=False)
        for name, cell in new.items():
            self.editor.note("cell", cell, line.label, old.get(name) or word(cell, ""), cell, name)
        merged, at = old | new, wanted.cells
        cells: Node = Map(at.source, at.start, at.end, [(word(cell, name), cell) for name, cell in merged.items()])
        cells = Seq(at.source, at.start, at.end, list(merged.values())) if self.across else cells
        self.lines[place] = replace(line, cells=cells, group=None)

    def numbered(self, items: Sequence[Node]) -> list[Line]:
        last = max(len(self.before), *(int(line.label) for line in self.lines if line.label.isdecimal()), 0)
        lines = [self.line([word(item, str(number))], item) for number, item in enumerate(items, last + 1)]
        return [replace(line, entry=self.entry(line)) for line in lines]

    def add(self, node: Node) -> None:
        if isinstance(node, Scalar) or isinstance(node, Seq) and node.items and is_numbered(node):
            if not self.is_list:
                raise Fault("shape", "each new row needs its key", node.span, "Write it as the table's own rows are.")
            lines = self.numbered(node.items if isinstance(node, Seq) else [node])
        else:
            lines = self.read(node)
        # Named rows have no order of keys, and under any other `match` the order decides the result.
        is_ordered = not self.head.choice and self.match == "one"
        order = RowOrder(self.reader.readers[: self.width], self.before) if is_ordered else None
        for line in lines:
            if self.editor.may(line.target, f"the row {quoted(line.label)}", line.keys[0], line.cells):
                # Rows that are never rolled may repeat.
                is_there = () not in (line.meaning or ()) and any(each.meaning == line.meaning for each in self.lines)
                if is_there and self.match == "one":
                    message = f"`{self.head.name}` has the row {quoted(line.label)} already"
                    hint = "To change it, put it under `rows` and not under `add`."
                    raise Fault("duplicate", message, line.keys[0].span, hint)
                self.editor.note("row", line.keys[0], line.label, None, line.cells)
                self.lines.insert(order.place_for(line, self.lines) if order else len(self.lines), line)
        self.lines.sort(key=lambda line: line.meaning == ("otherwise",) * self.width and not self.head.choice)

    def order(self, node: Node) -> None:
        """The rows that are named take each other's places, so naming some leaves the rest where they are."""
        if not self.head.choice:
            raise Fault("shape", "`order` is only for a table of named rows", node.span, "Remove it.")
        items = node.items if isinstance(node, Seq) else [node]
        places = [self.find(wanted, "move") for item in items for wanted in self.named(item)]
        if len(set(places)) < len(places):
            raise Fault("duplicate", "`order` names a row twice", node.span, "Name each row once.")
        if self.editor.may(("order",), "the order", node, node):
            before = word(node, f"[{', '.join(self.lines[place].label for place in sorted(places))}]")
            for place, line in zip(sorted(places), [self.lines[each] for each in places], strict=True):
                self.lines[place] = line
            self.editor.note("order", node, "", before, node)

    def written_into(self, parts: Map, change: Map) -> Map:
        at, lines = self.original, self.lines
        has_own_die = self.is_list and "roll" not in parts and "by" not in parts
        if not lines:
            raise Fault("shape", f"this leaves `{self.head.name}` with no rows", change.span, "Keep or add a row.")
        if self.is_list and all(line.label.isdecimal() and not isinstance(line.cells, Seq) for line in lines):
            lines = sorted(lines, key=lambda line: int(line.label))
            if has_own_die or [int(line.label) for line in lines] == list(range(1, len(lines) + 1)):
                return with_part(parts, parts.key("rows"), self.closed_up(lines))
        if has_own_die:
            ends = [high for line in lines for _, (high, _) in self.reader.readers[0].read(line.keys[0]).values]
            size = max([int(end) - 1 for end in ends if end != TOP[0]], default=len(self.before))
            parts = with_part(parts, word(at, "roll"), word(at, f"d({size})" if size in (66, 666) else f"d{size}"))
        if "remove" in change:
            self.warn_of_lost_ends(parts, change.key("remove"))
        return with_part(parts, parts.key("rows"), as_keyed_rows(at, lines))

    def closed_up(self, lines: Sequence[Line]) -> Seq:
        """A plain list has a die of its own size, so it closes up and the die follows."""
        if [line.meaning for line in lines] != [line.meaning for line in self.before]:
            self.past.resized_by.append(self.editor.layer)
        self.past.rows = rows = as_plain_list(self.original, lines)
        self.past.entries = [line.entry or self.entry(line) for line in lines]
        return rows

    def warn_of_lost_ends(self, parts: Map, place: Node) -> None:
        """Without bounds, gaps are sought only between the keys, so the loss of `over 50 ft` would pass unseen."""
        reader = self.reader.readers[0]
        if self.head.roll or self.width > 1 or not isinstance(reader.type, Numeric):
            return
        if parts.text("outside") == "clamp" or parts.text("match") == "all":
            return

        def reaching(lines: Sequence[Line], end: object) -> list[Line]:
            spans = [(line, span) for line in lines for span in reader.read(line.keys[0]).values]
            return [line for line, (low, high) in spans if end in (max(low, BOTTOM), high)]

        for end, bound, side in ((BOTTOM, reader.type.low, "lowest"), (TOP, reader.type.high, "highest")):
            if bound is None and (lost := reaching(self.before, end)) and not reaching(self.lines, end):
                message = f"without {quoted(lost[0].label)}, no row of `{self.head.name}` covers the {side} values"
                hint = "Cover them with a row under `add`, or write `outside: clamp` to use the nearest row."
                self.editor.report.warn("gap", message, place.span, hint)


def _mapping(key: Node, value: Node) -> Map:
    return Map(value.source, value.start, value.end, [(word(key, written(key)), value)])


def _only(cells: Node) -> Node:
    return cells.items[0] if isinstance(cells, ListedCells) and len(cells.items) == 1 else cells
