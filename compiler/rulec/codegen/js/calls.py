"""The code that calls a rule or a table, reads a table's rows, or makes a record."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rulec.codegen.js.literals import literal
from rulec.codegen.js.picks import picked_index
from rulec.codegen.js.source import Code, Level, arrow, call, entry, member, method, object_of
from rulec.codegen.plan.nodes import Checked, Invoke
from rulec.model.expressions import Apply, Expr, within
from rulec.model.types import Choice, Record

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter


def invoke(emitter: "Emitter", expr: Invoke) -> Code:
    unit, kind, target = emitter.unit, expr.call.kind, expr.call.target
    values = list(map(emitter.code, expr.args))
    if expr.is_trusted:
        names = [field.name for field in unit.pack.rules[target].inputs]
        function, passed = unit.private_function(target), ["dice"] if expr.takes_dice else []
        if list(expr.names) == names:
            return call(function, *values, *passed)
        held = _held(emitter, expr.names)
        return _in_written_order(held, call(function, *(held[name] for name in names), *passed), values)
    given = list(zip(expr.names, values, strict=True))
    if kind == "rolls":
        skip = [] if expr.call.skip is None else [("_skip", Code(str(expr.call.skip)))]
        return call(unit.reserve(("rolls", target), f"rolls_{target}"), object_of([*given, *skip]), "dice")
    if kind == "draw":
        cards = call(unit.reserve(("draw", target), f"draw_{target}"), object_of(given), "dice")
        return cards if "_n" in expr.names else Code(f"{cards}[0]")
    if (
        kind == "roll"
        and unit.plan.shortcuts
        and (table := unit.pack.tables[target]).choice
        and not unit.effects.is_live(table)
    ):
        return fetched(emitter, target, picked_index(emitter, table))
    if (kind, target) in unit.table_calls:
        return _table_call(emitter, expr, values)
    function = unit.names.roller(target) if kind == "roll" else unit.names.function(target)
    return call(function, object_of(given), *(["{ dice }"] if expr.takes_dice else []))


def _table_call(emitter: "Emitter", expr: Invoke, values: Sequence[Code]) -> Code:
    """Look up or roll through the table's private function, which spares making an object of the inputs."""
    unit, kind, table = emitter.unit, expr.call.kind, emitter.unit.pack.tables[expr.call.target]
    fields = table.roll_inputs if kind == "roll" else table.keys

    def passing(given: Mapping[str, object]) -> Code:
        defaults = (each for each in fields if each.name not in given)
        every = {each.name: literal(emitter, each.default.value, each.type) for each in defaults if each.default}
        passed = [{**every, **given}[each.name] for each in fields] + (["dice"] if expr.takes_dice else [])
        return call(unit.private_table_function(kind, table.name), *passed)

    if list(expr.names) == [each.name for each in fields if each.name in expr.names]:
        return passing(dict(zip(expr.names, values, strict=True)))
    held = _held(emitter, expr.names)
    return _in_written_order(held, passing(held), values)


def _held(emitter: "Emitter", names: Sequence[str]) -> dict[str, str]:
    held = {name: emitter.local(name) for name in names}
    for local in held.values():
        emitter.release(local)
    return held


def _in_written_order(held: dict[str, str], use: Code, values: Sequence[Code]) -> Code:
    """Work the values out as they were written, and then use them in another order."""
    return call(arrow(", ".join(held.values()), use).at(Level.ATOM), *values)


def record_entries(emitter: "Emitter", expr: Apply) -> list[str]:
    """Return a record's properties, unless its values must be worked out in an order other than that of its fields."""
    assert isinstance(expr.type, Record)
    written = [name for name, arg in zip(expr.names, expr.args, strict=True) if _has_effects(emitter, arg)]
    if written != [field.name for field in expr.type.fields if field.name in written]:
        return []
    return _entries(emitter, expr.type, dict(zip(expr.names, map(emitter.code, expr.args), strict=True)))


def _has_effects(emitter: "Emitter", expr: Expr) -> bool:
    """Say whether a planned formula may roll, refuse or count against a limit."""
    plan = emitter.unit.plan
    return any(isinstance(part, (Invoke, Checked)) for part in within(expr)) or (
        plan.effects.rolls(expr) or plan.refusals.may_refuse(expr)
    )


def _entries(emitter: "Emitter", type_: Record, given: Mapping[str, object]) -> list[str]:
    defaults = {
        field.name: literal(emitter, field.default.value, field.type)
        for field in type_.fields
        if field.default and field.name not in given
    }
    return [entry(field.name, given.get(field.name) or defaults[field.name]) for field in type_.fields]


def record(emitter: "Emitter", expr: Apply) -> Code:
    assert isinstance(expr.type, Record)
    if entries := record_entries(emitter, expr):
        return Code(f"{{ {', '.join(entries)} }}")
    held = _held(emitter, expr.names)
    made = Code(f"{{ {', '.join(_entries(emitter, expr.type, held))} }}")
    return _in_written_order(held, made, list(map(emitter.code, expr.args)))


def fetched(emitter: "Emitter", table: str, index: object) -> Code:
    """Return the row at an index, with its text worked out."""
    unit = emitter.unit
    if not unit.effects.is_live(unit.pack.tables[table]):
        return Code(f"{unit.names.rows(table)}[{index}]")
    return emitter.run("fetchRow", "dice", unit.names.rows(table), unit.names.live_rows(table), index)


def rows(emitter: "Emitter", expr: Apply) -> Code:
    """Return a table as a list. It may be the module's own array, which must never reach a caller."""
    unit = emitter.unit
    table = unit.pack.tables[expr.name]
    if table.choice:
        return Code(unit.members(table.choice))
    if not unit.effects.is_live(table):
        return Code(unit.names.rows(table.name))
    indexes = emitter.run("through", "dice", 0, len(table.rows) - 1)
    return method(indexes, "map", arrow("index", fetched(emitter, table.name, "index")))


def cell(emitter: "Emitter", expr: Apply) -> Code:
    unit, (named,) = emitter.unit, expr.args
    assert isinstance(named.type, Choice)
    table = unit.pack.tables[named.type.name]
    if unit.effects.fetched_table(expr):
        row = call(unit.names.function(table.name), object_of([(table.keys[0].name, emitter.code(named))]), "{ dice }")
    else:
        row = Code(f"{unit.rows_by_name(table.name)}.get({emitter.code(named)})")
    return member(row, expr.name)
