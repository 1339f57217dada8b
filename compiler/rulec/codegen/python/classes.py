"""Records and rows as frozen dataclasses, each after those that it holds."""

from collections.abc import Sequence

from rulec.codegen.meanings import record_about
from rulec.codegen.python.documentation import echo
from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import positional_count, stored_fields
from rulec.codegen.python.literals import annotation, class_of, literal
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import Class, Function, bracketed, comment, docstring, string
from rulec.codegen.python.unit import Scope, Unit
from rulec.model.expressions import Assign
from rulec.model.pack import Table
from rulec.model.types import Field, Record, RowOf, innermost


def all_classes(unit: Unit) -> list[Class]:
    classes: dict[Record | RowOf, Class] = {}

    def add(type_: Record | RowOf) -> None:
        type_ = RowOf(type_.table) if isinstance(type_, RowOf) else type_
        if type_ not in classes:
            for field in stored_fields(unit.pack, type_):
                if isinstance(held := innermost(field.type), (Record, RowOf)):
                    add(held)
            classes[type_] = _class(unit, type_)

    for name in unit.pack.tables:
        add(RowOf(name))
    for record in unit.names.records:
        add(record)
    return list(classes.values())


def _class(unit: Unit, type_: Record | RowOf) -> Class:
    pack = unit.pack
    scope = Scope(unit, {attribute(field.name) for field in pack.fields_of(type_)})
    fields = stored_fields(pack, type_)
    lines = [
        f"{attribute(field.name)}: {annotation(scope, field.type)}"
        + _default(scope, field, type_)
        + (f"  {comment(field.about)}" if field.about else "")
        for field in fields
    ]
    properties, has_constructor = [], isinstance(type_, Record) and type_.origin == "rule"
    if isinstance(type_, RowOf):
        table = pack.tables[type_.table]
        properties = [_property(scope, table, column.formula) for column in table.columns if column.formula]
    else:
        if positional_count(fields) < len(fields):
            lines.insert(positional_count(fields), f"_: {scope.outside('KW_ONLY')}")
        if has_constructor:
            properties = [_constructor(scope, fields)]
    decorator = f"@{unit.top.outside('dataclass')}(frozen=True{', init=False' if has_constructor else ''})"
    return Class(class_of(unit.top, type_), decorator, docstring(record_about(pack, type_)), lines, properties)


def _constructor(scope: Scope, fields: Sequence[Field]) -> Function:
    """A rule makes its record on every call, and a frozen dataclass's own constructor takes three times as long."""
    names = [attribute(field.name) for field in fields]
    listed = [f"{name}: {annotation(scope, field.type)}" for name, field in zip(names, fields, strict=True)]
    this, values = "_self" if "self" in names else "self", scope.local("values")
    body = [f"{values} = {this}.__dict__", *(f"{values}[{string(name)}] = {name}" for name in names)]
    return Function(bracketed("def __init__(", [this, *listed], ") -> None:"), (), body)


def _default(scope: Scope, field: Field, owner: Record | RowOf) -> str:
    if field.default and isinstance(owner, Record):
        value = literal(scope, field.default.value, field.type).text
        if "(" in value[1:]:
            scope.unit.style.silence("RUF009")  # Such a default cannot be changed, so it is safe to share.
        return f" = {value}"
    # Every class has an `mro`, which a dataclass would take for the field's default.
    return f" = {scope.builtin('field')}" if attribute(field.name) == "mro" else ""


def _property(scope: Scope, table: Table, formula: Assign) -> Function:
    """Write a column that is worked out when it is first read, since it may call rules that are defined later."""
    unit, value = scope.unit, scope.unit.plan.formulas_of(table)[formula.value]
    emitter = Emitter(unit, (), [value], unit.effects.are_metered([formula.value]))
    kind = annotation(scope, formula.var.type)
    kind = string(kind) if isinstance(innermost(formula.var.type), (Record, RowOf)) else kind
    head = [f"@{scope.outside('cached_property')}", f"def {attribute(formula.var.name)}(self) -> {kind}:"]
    meter = [f"dice = {emitter.run('_metered', 'None')}"] if emitter.metered else []
    return Function(head, (), [*meter, *echo(formula), f"return {emitter.code(value)}"])
