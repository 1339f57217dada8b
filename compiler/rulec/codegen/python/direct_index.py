"""A quicker way into a table: the row for each usual value, or each run of values, is found once, on import.

Keys that are exactly right go straight to their row. All others go on to the checks and the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, gcd, prod

from rulec.codegen.python.inputs import class_test
from rulec.codegen.python.lookups import Finder
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import comment, indented
from rulec.codegen.python.unit import Scope
from rulec.model.intervals import Intervals
from rulec.model.pack import Table
from rulec.model.types import BOOL, Choice, Field, Maybe, Numeric, without_none

# Every entry costs time on import, so a table gets them in proportion to its rows.
_FREE_ENTRIES, _ENTRIES_PER_ROW, _MOST_ENTRIES = 128, 20, 10_000
_MOST_UNREAD = 16  # Entries before a key's first value, which save a subtraction.
_FEW_ROWS = 32  # A search among fewer is as quick as finding a run.
_RUNS_PER_ROW = 4  # With fewer, too many runs hold the end of a row.


@dataclass(frozen=True)
class _Values:
    """The values of one key that get an entry. `listed` is code for them, and `guard` a test of the caller's."""

    count: int
    listed: str
    guard: str = ""
    span: range = range(0)
    stride: int = 1  # Within the span, rows start and stop only a multiple of this from its start.


def _whole_edges(keys: Sequence[Intervals]) -> set[int]:
    """The first whole number at or after each place where a row starts or stops."""
    cuts = {cut for values in keys for each in values for cut in each}
    return {floor(value) + 1 if side else ceil(value) for value, side in cuts if not isinstance(value, float)}


def _whole_numbers(edges: set[int], type_: Numeric) -> range:
    """Those from the first row's start to the last row's end, as far as the key allows them."""
    start, stop = min(edges, default=0), max(edges, default=0)
    start = start if type_.low is None else max(start, ceil(type_.low))
    return range(start, max(start, stop if type_.high is None else min(stop, floor(type_.high) + 1)))


def _range(top: Scope, start: int, stop: int) -> str:
    return top.builtin("range", *([start, stop] if start else [stop])).text


def _values(scope: Scope, field: Field, keys: Sequence[Intervals]) -> _Values:
    unit = scope.unit
    name, item = attribute(field.name), without_none(field.type)
    if isinstance(item, Choice):
        members = unit.members(item)
        return _Values(len(item.members), f"(*{members}, None)" if isinstance(field.type, Maybe) else members)
    if item == BOOL:
        return _Values(2, "(False, True)", class_test(scope, name, "is", field.type))
    if not isinstance(item, Numeric) or not (span := _whole_numbers(edges := _whole_edges(keys), item)):
        return _Values(0, "")
    guard = f"{class_test(scope, name, 'is', field.type)} and {span[0]} <= {name} <= {span[-1]}"
    stride = gcd(*(edge - span.start for edge in edges if edge in span)) or 1
    return _Values(span.stop - span.start, _range(unit.top, span.start, span.stop), guard, span, stride)


def _from(name: str, start: int) -> str:
    return f"{name} {'-' if start > 0 else '+'} {abs(start)}" if start else name


def shortcut(scope: Scope, table: Table, finder: Finder) -> list[str]:
    """The statements that open the table's lookup, if it is worth having any."""
    if table.choice or table.match == "all" or scope.unit.traced or scope.unit.effects.is_live(table):
        return []
    axes = [_values(scope, field, keys) for field, keys in zip(table.keys, finder.claims.keys, strict=True)]
    most = min(_FREE_ENTRIES + _ENTRIES_PER_ROW * len(table.rows), _MOST_ENTRIES)
    count = prod(axis.count for axis in axes)
    if count > most and len(axes) == 1 and axes[0].span:
        return _by_runs(scope, table, finder, axes[0], most)
    return _by_values(scope, table, finder, axes) if 0 < count <= most else []


def _by_runs(scope: Scope, table: Table, finder: Finder, axis: _Values, most: int) -> list[str]:
    """For one key with too many numbers to list. A run that holds the end of a row has no entry."""
    is_even = axis.count <= axis.stride * most
    if len(table.rows) < _FEW_ROWS or (not is_even and len(table.rows) * _RUNS_PER_ROW > most):
        return []
    unit, top, span = scope.unit, scope.unit.top, axis.span
    width = axis.stride if is_even else -(-axis.count // most)
    name, given = unit.private_name(f"{table.name}_DIRECT".upper()), attribute(table.keys[0].name)
    each = unit.once(("each", given), f"each_{given}", lambda _: None)
    index, test = finder.expressions(top, [each], unit.once("found", "found", lambda _: None))
    test += "" if is_even else f" and {finder.in_one_band(top, each, f'{each} + {width - 1}')}"
    loop = f"for {each} in {top.builtin('range', span.start, span.stop, width)}"
    unit.tables[table.name].constants += [
        comment(f"The row for each run of {width} values, found in advance."),
        f"{name} = {top.outside('tuple')}(",
        *indented([f"{unit.names.rows(table.name)}[{index}]", f"if {test}", "else None", loop]),
        ")",
    ]
    offset = f"({_from(given, span.start)})" if span.start else given
    return _if_listed(f"{name}[{offset} // {width}]", axis.guard)


def _if_listed(entry: str, guard: str = "") -> list[str]:
    return [f"if {guard and f'{guard} and '}(_row := {entry}) is not None:", "    return _row"]


def _by_values(scope: Scope, table: Table, finder: Finder, axes: list[_Values]) -> list[str]:
    unit, top = scope.unit, scope.unit.top
    name, constants = unit.private_name(f"{table.name}_DIRECT".upper()), unit.tables[table.name].constants
    given = [attribute(field.name) for field in table.keys]
    each = [unit.once(("each", key), f"each_{key}", lambda _: None) for key in given]
    index, test = finder.expressions(top, each, unit.once("found", "found", lambda _: None))
    rows = unit.names.rows(table.name)
    guard = " and ".join(axis.guard for axis in axes if axis.guard)
    constants.append(comment("The row for each usual value, found in advance."))

    # A last key that is a number indexes a tuple, and any other key a dict.
    kind, span, places = unit.names.row_class(table.name), axes[-1].span, list(given)
    if span:
        start = 0 if 0 <= span.start <= _MOST_UNREAD else span.start
        places[-1] = _from(places[-1], start)
        opening, loop = f"{top.outside('tuple')}(", f"for {each[-1]} in {_range(top, start, span.stop)}"
        if len(axes) == 1 and finder.covers(span):
            constants += [f"{name} = {opening}", *indented([f"{rows}[{finder.sole_index(top, each[0])}]", loop]), ")"]
            return [f"if {guard}:", f"    return {name}[{places[0]}]"]
        kind = f"{top.outside('tuple')}[{kind} | None, ...]"
        lines = [opening, *indented([f"{rows}[{index}]", f"if {test}", "else None", loop]), ")"]
    else:
        lines = [f"{rows}[{index}]"]
    for key, axis in reversed(list(zip(each, axes, strict=True))[: -1 if span else None]):
        kind = f"{top.outside('dict')}[{top.outside('object')}, {kind}]"
        inside = [f"{key}: {lines[0]}", *lines[1:], f"for {key} in {axis.listed}"]
        lines = ["{", *indented([*inside, f"if {test}"] if key == each[-1] else inside), "}"]
    constants += [f"{name}: {kind} = {lines[0]}", *lines[1:]]
    entry = name + "".join(f"[{place}]" for place in places)
    if len(axes) == 1 and span:
        return _if_listed(entry, guard)
    unlisted = f"except ({scope.outside('KeyError')}, {scope.outside('TypeError')}):"
    attempt = ["try:", *indented(_if_listed(entry) if span else [f"return {entry}"]), unlisted, "    pass"]
    return [f"if {guard}:", *indented(attempt)] if guard else attempt
