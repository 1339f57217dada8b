"""The quick way into a large table: the row for each usual value, or each run of values, is found once, on import.

Keys that are exactly right go straight to their row. All others go on to the checks and the search.
"""

from rulec.codegen.plan.lookups import DirectIndex
from rulec.codegen.python.inputs import class_test
from rulec.codegen.python.lookups import Finder
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import comment, indented
from rulec.codegen.python.unit import Scope
from rulec.model.pack import Table
from rulec.model.types import Choice, Field, Maybe, without_none

_MOST_UNREAD = 16  # A few entries before a key's first value save a subtraction.


def direct_lookup(scope: Scope, table: Table, finder: Finder) -> list[str]:
    """Add the table's direct index, if it has one, and return the statements that open its lookup."""
    if not (direct := finder.plan.direct):
        return []
    guards = (_guard(scope, field, span) for field, span in zip(table.keys, direct.spans, strict=True))
    guard = " and ".join(filter(None, guards))
    write = _by_values if direct.width == 1 else _by_runs
    return write(scope, table, finder, direct, guard)


def _guard(scope: Scope, field: Field, span: range | None) -> str:
    """Return a test that the key has an entry. A member needs none, since a dict finds that out."""
    name = attribute(field.name)
    if isinstance(without_none(field.type), Choice):
        return ""
    test = class_test(scope, name, "is", field.type)
    return f"{test} and {span[0]} <= {name} <= {span[-1]}" if span else test


def _listed(top: Scope, field: Field, span: range | None) -> str:
    """Return code for the values of a key that get an entry."""
    if span:
        return top.builtin("range", *([span.start, span.stop] if span.start else [span.stop])).text
    if isinstance(choice := without_none(field.type), Choice):
        members = top.unit.members(choice)
        return f"(*{members}, None)" if isinstance(field.type, Maybe) else members
    return "(False, True)"


def _from(name: str, start: int) -> str:
    return f"{name} {'-' if start > 0 else '+'} {abs(start)}" if start else name


def _if_listed(entry: str, guard: str = "") -> list[str]:
    test = f"(_row := {entry}) is not None"
    return [f"if {guard} and {test}:" if guard else f"if {test}:", "    return _row"]


def _by_runs(scope: Scope, table: Table, finder: Finder, direct: DirectIndex, guard: str) -> list[str]:
    unit, top, span, width = scope.unit, scope.unit.top, direct.spans[0], direct.width
    assert span
    name, given = unit.private_name(f"{table.name}_DIRECT".upper()), attribute(table.keys[0].name)
    each = unit.reserve(("each", given), f"each_{given}")
    index, test = finder.expressions(top, [each], unit.reserve("found", "found"))
    if not direct.is_even:
        test += f" and {finder.in_one_band(top, each, f'{each} + {width - 1}')}"
    # Even runs must start where the rows do. Uneven ones start at 0 if that is near, to save a subtraction.
    start = 0 if not direct.is_even and 0 <= span.start <= _MOST_UNREAD * width else span.start
    loop = f"for {each} in {top.builtin('range', start, span.stop, width)}"
    unit.tables[table.name].constants += [
        comment(f"The row for each run of {width} values, found in advance."),
        f"{name} = {top.outside('tuple')}(",
        *indented([f"{unit.names.rows(table.name)}[{index}]", f"if {test}", "else None", loop]),
        ")",
    ]
    offset = f"({_from(given, start)})" if start else given
    return _if_listed(f"{name}[{offset} // {width}]", guard)


def _by_values(scope: Scope, table: Table, finder: Finder, direct: DirectIndex, guard: str) -> list[str]:
    """A last key that is a number indexes a tuple, and any other key a dict."""
    unit, top = scope.unit, scope.unit.top
    name, constants = unit.private_name(f"{table.name}_DIRECT".upper()), unit.tables[table.name].constants
    places = [attribute(field.name) for field in table.keys]
    each = [unit.reserve(("each", key), f"each_{key}") for key in places]
    index, test = finder.expressions(top, each, unit.reserve("found", "found"))
    rows, kind, span = unit.names.rows(table.name), unit.names.row_class(table.name), direct.spans[-1]
    constants.append(comment("The row for each usual value, found in advance."))
    lines = [f"{rows}[{index}]"]
    if span:
        start = 0 if 0 <= span.start <= _MOST_UNREAD else span.start
        places[-1] = _from(places[-1], start)
        opening = f"{top.outside('tuple')}("
        loop = f"for {each[-1]} in {_listed(top, table.keys[-1], range(start, span.stop))}"
        if len(each) == 1 and finder.plan.covers((span[0], span[-1])):
            constants += [f"{name} = {opening}", *indented([f"{rows}[{finder.sole_index(top, each[0])}]", loop]), ")"]
            return [f"if {guard}:", f"    return {name}[{places[0]}]"]
        kind = f"{top.outside('tuple')}[{kind} | None, ...]"
        lines = [opening, *indented([*lines, f"if {test}", "else None", loop]), ")"]
    for key, field, values in reversed(list(zip(each, table.keys, direct.spans, strict=True))[: -1 if span else None]):
        kind = f"{top.outside('dict')}[{top.outside('object')}, {kind}]"
        inside = [f"{key}: {lines[0]}", *lines[1:], f"for {key} in {_listed(top, field, values)}"]
        lines = ["{", *indented([*inside, f"if {test}"] if key == each[-1] else inside), "}"]
    constants += [f"{name}: {kind} = {lines[0]}", *lines[1:]]
    entry = name + "".join(f"[{place}]" for place in places)
    if len(each) == 1:
        return _if_listed(entry, guard)
    unlisted = f"except ({scope.outside('KeyError')}, {scope.outside('TypeError')}):"
    attempt = ["try:", *indented(_if_listed(entry) if span else [f"return {entry}"]), unlisted, "    pass"]
    return [f"if {guard}:", *indented(attempt)] if guard else attempt
