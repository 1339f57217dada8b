"""Chooses inputs on which to try a rule that has no telling example.

Each input gets a short list of values: its default, the numbers that the rule and its tables mention, the ends of its
range, and a few ordinary ones. Numbers that only one of the two packs mentions come first, since that is where their
results are likeliest to part. The same packs always give the same inputs in the same order.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, product
from math import ceil, floor, prod
from random import Random

from rulec.model.call_graph import entries_reached
from rulec.model.expressions import Const, Var
from rulec.model.pack import Pack, Rule, Table
from rulec.model.spelling import show_value
from rulec.model.types import (
    BOOL,
    DICE,
    TEXT,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    Value,
    Written,
    without_none,
)
from rulec.syntax.numbers import Number

_MOST_SETS = 120
_MOST_VALUES = 40
_ORDINARY = (3, 1, 5, 10, 2, 20, 0, 50, 100, -1)
# A number, and the name of its measure if it has one.
_Landmark = tuple[Number, str]
Given = dict[str, Written]


def chosen_inputs(packs: tuple[Pack, Pack], rules: tuple[Rule, Rule]) -> Iterator[tuple[Given, Given]]:
    """Yield what to give the old rule and the new. An input that is left out takes that side's own default."""
    chooser = _Chooser(packs, rules)
    olds, news = ({field.name: field for field in rule.inputs} for rule in rules)
    fields = {**olds, **news}
    choices: list[list[Written | None]] = []
    for name, field in fields.items():
        pack = packs[1] if name in news else packs[0]
        values = chooser.values(field.type, pack)
        if name in olds and name in news:
            shared = [value for value in values if _fits(value, olds[name].type)]
            values = shared or values
        has_default = all(side[name].default for side in (olds, news) if name in side)
        written = [Written(value, show_value(value, field.type, pack)) for value in values]
        choices.append([None, *written] if has_default else [*written])
    for picks in _combinations([len(each) for each in choices]):
        given = {name: each for name, own, at in zip(fields, choices, picks, strict=True) if (each := own[at])}
        yield (
            {name: given[name] for name in olds if name in given},
            {name: given[name] for name in news if name in given},
        )


def _combinations(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Yield the first value of each input, then vary one input at a time, and then several at once."""
    if not all(sizes):
        return
    first = (0,) * len(sizes)
    singly = (
        (*first[:place], pick, *first[place + 1 :])
        for pick in range(1, max(sizes, default=0))
        for place, size in enumerate(sizes)
        if pick < size
    )
    random = Random(0)
    mixed = (tuple(int(random.random() * size) for size in sizes) for _ in range(_MOST_SETS))
    rest = product(*map(range, sizes)) if prod(sizes) <= _MOST_SETS else mixed
    yield from islice(dict.fromkeys(chain([first], islice(singly, _MOST_SETS // 2), rest)), _MOST_SETS)


def _fits(value: Value, type_: Type) -> bool:
    item = without_none(type_)
    if value is None:
        return isinstance(type_, Maybe)
    if isinstance(item, Numeric) and isinstance(value, Number):
        is_inside = (item.low is None or item.low <= value) and (item.high is None or value <= item.high)
        return is_inside and (value.denominator == 1 or not item.whole)
    return value in item.members if isinstance(item, Choice) else True


class _Chooser:
    def __init__(self, packs: tuple[Pack, Pack], rules: tuple[Rule, Rule]) -> None:
        reached = [[rule, *entries_reached(pack, rule.formulas())] for pack, rule in zip(packs, rules, strict=True)]
        old, new = (
            dict.fromkeys(mark for entry in entries for mark in _landmarks(entry, pack))
            for pack, entries in zip(packs, reached, strict=True)
        )
        self._disputed = [mark for mark in {**new, **old} if mark not in old or mark not in new]
        self._disputed += _changed_rows(*packs, [each.name for each in reached[1]])
        self._agreed = [mark for mark in new if mark in old]
        self._texts = list(dict.fromkeys(text for entries in reached for entry in entries for text in _texts(entry)))

    def values(self, type_: Type, pack: Pack) -> list[Value]:
        match type_:
            case Maybe():
                return [*self.values(type_.item, pack), None]
            case Numeric():
                return self._numbers(type_)
            case Choice():
                return list(type_.members[:_MOST_SETS])
            case ListOf():
                items = self.values(type_.item, pack)
                return [tuple(items[:3]), *((item,) for item in items[: _MOST_VALUES - 2]), ()]
            case Record():
                return self._records(type_.fields, pack)
            case RowOf():
                return _rows(pack.tables[type_.table])
        if type_ == TEXT:
            return [*self._texts[:_MOST_VALUES], "text"]
        if type_ == DICE:
            return ["1d6", "2d6", "1d20"]
        return [False, True] if type_ == BOOL else [None]

    def _records(self, fields: Sequence[Field], pack: Pack) -> list[Value]:
        choices = [self.values(field.type, pack) for field in fields]
        picks = islice(_combinations([len(each) for each in choices]), _MOST_VALUES)
        return [{field.name: own[at] for field, own, at in zip(fields, choices, each, strict=True)} for each in picks]

    def _numbers(self, type_: Numeric) -> list[Value]:
        measure = type_.measure.name if type_.measure else ""
        disputed, agreed = (
            [number for number, unit in marks if unit in (measure, "")] for marks in (self._disputed, self._agreed)
        )
        ends = [end for end in (type_.low, type_.high) if end is not None]
        middle = [floor(Fraction(sum(ends), 2))] if len(ends) == 2 else []
        beside = [number + step for number in (*disputed, *agreed, *ends) for step in (1, -1)]
        numbers = [*disputed[:12], *middle, *_ORDINARY[:4], *agreed[:12], *ends, *_ORDINARY[4:], *beside]
        whole: list[Value] = [ceil(number) if type_.whole else number for number in numbers]
        return [number for number in dict.fromkeys(whole) if _fits(number, type_)][:_MOST_VALUES]


def _rows(table: Table) -> list[Value]:
    rows: list[Value] = []
    for row in table.rows[:_MOST_VALUES]:
        cells = {field.name: cell for field, cell in zip(table.stored, row.cells, strict=True)}
        rows.append({"name": row.label, **cells} if table.choice else cells)
    return rows


def _texts(entry: Table | Rule) -> Iterator[str]:
    if isinstance(entry, Table):
        yield from entry.choice.members if entry.choice else entry.texts
        return
    yield from (str(each.value) for each in entry.expressions if isinstance(each, Const) and each.type == TEXT)


def _landmarks(entry: Table | Rule, pack: Pack) -> Iterator[_Landmark]:
    for expr in entry.expressions:
        if isinstance(expr, Const):
            yield from _amount(expr.value, expr.type)
        elif isinstance(expr, Var) and expr.kind == "option":
            yield from _amount(pack.options[expr.name].value.value, expr.type)
    if isinstance(entry, Table):
        for place in range(len(entry.rows)):
            yield from _row_edges(entry, place)
        for row in entry.rows:
            for field, cell in zip(entry.stored, row.cells, strict=True):
                yield from _amount(cell, field.type)


def _amount(value: Value, type_: Type) -> Iterator[_Landmark]:
    if isinstance(item := without_none(type_), Numeric) and isinstance(value, Number):
        yield value, item.measure.name if item.measure else ""


def _row_edges(table: Table, place: int) -> Iterator[_Landmark]:
    """Yield a number at each end of the row that the row itself matches."""
    for field, key in zip(table.keys, table.rows[place].keys, strict=True):
        if isinstance(type_ := without_none(field.type), Numeric):
            measure = type_.measure.name if type_.measure else ""
            for (low, is_above), (high, is_included) in key.values:
                if not isinstance(high, float):
                    yield high if is_included else high - 1, measure
                if not isinstance(low, float):
                    yield low + is_above, measure


def _changed_rows(old: Pack, new: Pack, names: Sequence[str]) -> Iterator[_Landmark]:
    for name in names:
        if name in old.tables and name in new.tables:
            before = {row.label: row.cells for row in old.tables[name].rows}
            for place, row in enumerate(new.tables[name].rows):
                if before.get(row.label) != row.cells:
                    yield from _row_edges(new.tables[name], place)
