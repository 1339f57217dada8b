"""Pairs the rows of two tables, and says which were changed, added or removed."""

from collections import deque
from collections.abc import Hashable, Iterator
from functools import partial

from rulec.diff.findings import Edit
from rulec.diff.meaning import MayRoll, of_formula, of_value, reordering, spelled_text
from rulec.diff.pairing import Identity, by_label, pair_rows
from rulec.execute.program import Program
from rulec.model.intervals import EVERYTHING, ONLY_NONE, intersection, whole_span
from rulec.model.pack import Key, Row, Table
from rulec.model.spelling import show_value
from rulec.model.types import BOOL, Choice, Field, Numeric, without_none
from rulec.runtime import fold_name
from rulec.syntax.text_keys import parse_text_key


def paired_rows(old: Table, new: Table) -> dict[Row, Row]:
    """Return, for each new row that has one, the old row that it stands for."""
    shared = [field.name for field in new.stored if field.name in _places(old)]

    def cells(table: Table, row: Row) -> Hashable:
        # Two rows are a pair whatever the order in which their cells roll.
        return tuple(_cell(table, row, _places(table)[name], lambda _: False) for name in shared)

    ways: list[Identity] = [lambda table, row: (_keys(table, row), cells(table, row)), _keys, by_label]
    if _is_resized_list(old, new):
        ways = [cells, *ways]
    pairs = pair_rows(old, new, ways if old.choice or new.choice else [*ways, cells])
    return {new.rows[place]: old.rows[was] for place, was in pairs.items()}


def row_edits(old_side: Program, old: Table, new_side: Program, new: Table, may_roll: MayRoll) -> list[Edit]:
    """The edits are in the order of the table, with each removed row where it used to stand."""
    pairs = paired_rows(old, new)
    kept, old_places = set(pairs.values()), {row: place for place, row in enumerate(old.rows)}
    gone = deque(row for row in old.rows if row not in kept)
    order = [old_places[pairs[row]] for row in new.rows if row in pairs]
    # The rows of a plain list close up when one goes, which changes none of them.
    only_closes_up = _is_resized_list(old, new) and order == sorted(order)
    edits: list[Edit] = []
    next_kept = deque([*order, len(old.rows)])
    for place, row in enumerate(new.rows):
        before = pairs.get(row)
        while gone and old_places[gone[0]] < next_kept[0] and (before or not _starts_before(row, gone[0], new)):
            edits.append(_removal(old, gone.popleft()))
        if before is None:
            edits.append(Edit("row", row.label, None, _cells_text(new, row), after=row))
            continue
        next_kept.popleft()
        # A step such as `up to 50` also moves when its neighbour does, which is listed already.
        if before.label != row.label and _keys(old, before) != _keys(new, row) and not only_closes_up:
            edits.append(Edit("key", _cells_text(new, row), before.label, row.label, "", before, row))
        edits += _cell_edits(_Cells(old_side, old, old_places[before]), _Cells(new_side, new, place), may_roll)
    edits += [_removal(old, row) for row in gone]
    if new.choice or new.match != "one":
        labels = {before: row.label for row, before in pairs.items()}
        was = [labels[row] for row in old.rows if row in labels]
        edits += reordering("rows", was, (row.label for row in new.rows if row in pairs))
    return edits


class _Cells:
    """The cells of one row by column, whether they are stored or worked out."""

    def __init__(self, program: Program, table: Table, index: int) -> None:
        self.table, self.row, self._pack = table, table.rows[index], program.pack
        self.fields = {column.field.name: column.field for column in table.columns}
        self.places, self._values = _places(table), program.row_values(table, index)

    def meaning(self, name: str, may_roll: MayRoll) -> Hashable:
        if name in self.places:
            return _cell(self.table, self.row, self.places[name], may_roll)
        return of_value(self._values[name], self.fields[name].type)

    def is_live(self, name: str) -> bool:
        return self.places.get(name) in (self.row.live or ())

    def text(self, name: str) -> str:
        return self.table.cell_text(self.row, self.places[name]) if name in self.places else self.value_text(name)

    def value_text(self, name: str) -> str:
        if self.row.live and (formula := self.row.live.get(self.places.get(name, -1))):
            return spelled_text(formula)
        return show_value(self._values[name], self.fields[name].type, self._pack)


def _cell_edits(old: _Cells, new: _Cells, may_roll: MayRoll) -> Iterator[Edit]:
    for name in new.fields:
        column = name if len(new.fields) > 1 else ""
        if name not in old.fields:
            if name in new.places and new.row.texts[new.places[name]] is not None:
                yield Edit("cell", new.row.label, None, new.text(name), column, old.row, new.row)
        elif old.meaning(name, may_roll) != new.meaning(name, may_roll):
            texts = old.text(name), new.text(name)
            if texts[0] == texts[1]:
                texts = old.value_text(name), new.value_text(name)
            if texts[0] == texts[1] and old.is_live(name) and new.is_live(name):
                continue  # Only something that its `$(…)` reads has changed, and that is listed in its own place.
            yield Edit("cell", new.row.label, *texts, column, old.row, new.row)


def _removal(table: Table, row: Row) -> Edit:
    return Edit("row", row.label, _cells_text(table, row), None, before=row)


def _starts_before(added: Row, removed: Row, table: Table) -> bool:
    new, old = ([low for key in row.keys for low, _ in key.values[:1]] for row in (added, removed))
    return not table.choice and new < old


def _is_resized_list(old: Table, new: Table) -> bool:
    """Return whether both are plain lists, numbered from 1, and one is longer. Their rows are known by their cells."""
    rows = (pair for table in (old, new) for pair in enumerate(table.rows, 1))
    is_rolled = bool(old.roll and new.roll)
    return is_rolled and len(old.rows) != len(new.rows) and all(row.label == str(number) for number, row in rows)


def _places(table: Table) -> dict[str, int]:
    return {field.name: place for place, field in enumerate(table.stored)}


def _cell(table: Table, row: Row, place: int, may_roll: MayRoll) -> Hashable:
    if row.live and place in row.live:
        return of_formula(row.live[place], may_roll)
    return of_value(row.cells[place], table.stored[place].type)


def _cells_text(table: Table, row: Row) -> str:
    texts = {field.name: table.cell_text(row, place) for place, field in enumerate(table.stored)}
    return ", ".join(f"{name} {text}" if len(texts) > 1 else text for name, text in texts.items() if text)


def _keys(table: Table, row: Row) -> Hashable:
    return fold_name(row.label) if table.choice else tuple(map(partial(_key, table), table.keys, row.keys))


def _key(table: Table, field: Field, key: Key) -> Hashable:
    """Members and texts are held as positions, which shift when another is added."""
    type_ = without_none(field.type)
    if key.otherwise:
        return "otherwise"
    if isinstance(type_, Numeric):
        return key.values
    if isinstance(type_, Choice):
        spans = intersection((whole_span(1, len(type_.members)),), key.values)
        members = (member for low, high in spans for member in type_.members[int(low[0]) - 1 : int(high[0]) - 1])
        return frozenset(map(fold_name, members)), intersection(ONLY_NONE, key.values)
    is_catch_all = key.values in (EVERYTHING, ONLY_NONE)
    return key.values if type_ == BOOL or is_catch_all else parse_text_key(key.text).meaning
